//! Shows that a state cannot be won by trying all that can follow it, where that is little, as it is at a deadline.

use rustc_hash::FxHashSet;

use super::simulator::{TIMELESS, bears_on_play, digest, is_won};
use super::successors::Field;
use crate::engine::{Outcome, Slot, State};
use crate::solve::budget::{Attempt, Budget};
use crate::solve::explore::PlayerMove;
use crate::solve::relax::Variable;
use crate::world::{Access, Id, VerbId, World};

const MOST_STATES: usize = 200;

/// False if `start` can be won, and also if that is too much to tell.
pub fn is_hopeless(field: &mut Field, start: &State, budget: &Budget) -> Attempt<bool> {
    let world = field.world;
    if field.facts.loses_track_of_inputs {
        return Ok(false);
    }
    let reads_turns = field
        .relaxation
        .index_of(Variable::Slot(Slot::Turns))
        .is_some();
    let counts = |slot| bears_on_play(slot) || slot == Slot::Turns && reads_turns;
    let mut seen = FxHashSet::default();
    // A state in the middle of a list has the list's verb.
    let mut pending: Vec<(State, Option<VerbId>)> = vec![(start.without_history(), None)];
    while let Some((mut state, listing)) = pending.pop() {
        if !seen.insert((digest(&state, world, counts), listing)) {
            continue;
        }
        let (mark, [luck, turns]) = (
            state.mark(),
            [Slot::Generator, Slot::Turns].map(|slot| state.get(world, slot)),
        );
        for player_move in every_move(field, &state, listing) {
            if field.simulator.play(&mut state, &player_move) != Outcome::Done {
                continue;
            }
            let has_drawn = state.get(world, Slot::Generator) != luck;
            match is_won(&state, world) {
                _ if has_drawn || seen.len() > MOST_STATES => return Ok(false),
                Some(true) => return Ok(false),
                Some(false) => {}
                None => pending.push((state.without_history(), None)),
            }
            state.roll_back(world, mark);
            if matches!(&player_move, PlayerMove::Act(action) if action.nouns[0].id != Id::NOWHERE)
            {
                field
                    .simulator
                    .play_steps(&mut state, &player_move, TIMELESS);
                state.set(world, Slot::Turns, turns);
                if is_won(&state, world).is_none() {
                    pending.push((state.without_history(), player_move.verb()));
                }
                state.roll_back(world, mark);
            }
        }
        field.spend(budget)?;
    }
    Ok(true)
}

fn every_move(field: &mut Field, state: &State, listing: Option<VerbId>) -> Vec<PlayerMove> {
    let mut moves = field.fillings.answers(state, &mut field.simulator);
    for command in &field.relaxation.offers.commands {
        if listing.is_none_or(|listed| may_share_a_list(listed, command.verb, field.world)) {
            moves.extend(field.fillings.of(command, state, &mut field.simulator));
        }
    }
    moves
}

/// A list of things that must be held also takes each of them, and a rule may make much of that.
fn may_share_a_list(listed: VerbId, next: Option<VerbId>, world: &World) -> bool {
    let Some(next) = next else { return false };
    let takes_first = |verb: VerbId| world.verbs[verb].access[0] == Access::Held;
    let take = world.grammar.jobs.take;
    next == listed || next == take && takes_first(listed) || listed == take && takes_first(next)
}
