//! Plays idly or at random, in the hope of getting stuck.

use indexmap::IndexMap;
use rand::Rng;
use rand::rngs::Xoshiro256PlusPlus;

use super::hopeless::is_hopeless;
use super::simulator::{Line, is_won};
use super::successors::{Arrival, Field, Visitor};
use super::{Path, Player};
use crate::engine::{Outcome, State};
use crate::solve::budget::{Attempt, Budget};
use crate::solve::relax::room_of_player;
use crate::world::Id;

/// The most turns of waiting for a deadline, and of one random walk.
const LONGEST_WAIT: usize = 2_000;
const LONGEST_WALK: usize = 400;
/// A random walk asks the relaxation after each so many commands.
const COMMANDS_PER_CHECK: usize = 16;

/// What comes of doing nothing.
pub enum Idleness {
    /// Even the relaxation cannot win any more.
    DeadEnd(Path),
    /// The game is lost with the next turn, whatever is done.
    Deadline(Path),
}

/// A path from where `player` is to each other room that can be walked to.
pub fn walks_from(field: &mut Field, player: &Player) -> Vec<Path> {
    let state = player.snapshot();
    let mut walks = Walks(IndexMap::from([(
        room_of_player(&state, field.world),
        Vec::new(),
    )]));
    field.expand(&state, None, true, &mut walks);
    let path = |lines: Vec<Line>| {
        let walk = lines.iter().map(|line| line.to_string());
        let commands = player.path.commands.iter().cloned().chain(walk);
        player.path.with_commands(commands.collect())
    };
    walks.0.into_values().skip(1).map(path).collect()
}

/// The first way that is found to each room.
struct Walks(IndexMap<Id, Vec<Line>>);

impl Visitor for Walks {
    fn wants(
        &mut self,
        field: &mut Field,
        arrival: Arrival,
        state: &State,
        _: &[i64],
        _: usize,
    ) -> bool {
        matches!(arrival, Arrival::Walked | Arrival::Acted)
            && !self.0.contains_key(&room_of_player(state, field.world))
    }

    fn visit(&mut self, field: &mut Field, _: Arrival, state: &State, _: &[i64], lines: Vec<Line>) {
        self.0.insert(room_of_player(state, field.world), lines);
    }
}

pub fn wait_it_out(
    field: &mut Field,
    player: &Player,
    budget: &Budget,
) -> Attempt<Option<Idleness>> {
    let mut state = player.snapshot();
    let mut path = player.path.clone();
    for _ in 0..LONGEST_WAIT {
        field.spend(budget)?;
        let Some(idle) = field.idle_move(&mut state) else {
            break;
        };
        let line = field.simulator.line(&state, &idle);
        let before = state.without_history();
        field.simulator.play(&mut state, &idle);
        if is_won(&state, field.world).is_some() {
            state = before;
            let is_stuck = field.may_win(&state) && is_hopeless(field, &state, budget)?;
            if is_stuck {
                return Ok(Some(Idleness::Deadline(path)));
            }
            break;
        }
        path.commands.extend(line.map(|line| line.to_string()));
    }
    Ok((!field.may_win(&state)).then_some(Idleness::DeadEnd(path)))
}

/// Leaves out each command of the `walkthrough` in turn, as a forgetful player would, and goes on with the rest until one
/// fails. It gives the paths that come to a dead end.
pub fn forget_each_step(
    field: &mut Field,
    mut player: Player,
    walkthrough: &Path,
    budget: &Budget,
) -> Attempt<Vec<Path>> {
    let mut dead_ends = Vec::new();
    for (step, forgotten) in walkthrough.commands.iter().enumerate() {
        let mut forgetful = player.clone();
        let goes_on = |command: &&String| {
            let outcome = forgetful.input(command);
            matches!(outcome, Outcome::Done | Outcome::Question)
        };
        let rest = walkthrough.commands[step + 1..].iter();
        let played = rest.take_while(goes_on).count();
        field.simulator.work += 3 * (played + 1) * field.simulator.turn_cost;
        if forgetful.is_playing() && !field.may_win(forgetful.game.state()) {
            forgetful.path.commands.truncate(step + played);
            dead_ends.push(forgetful.path);
        }
        field.spend(budget)?;
        player.input(forgotten);
    }
    Ok(dead_ends)
}

/// Takes one random walk from where `player` is, and gives it if it comes to a dead end.
pub fn wander(
    field: &mut Field,
    player: &Player,
    random: &mut Xoshiro256PlusPlus,
    budget: &Budget,
) -> Attempt<Option<Path>> {
    let mut state = player.snapshot();
    let mut path = player.path.clone();
    let mut below = |count: usize| random.next_u32() as usize % count;
    // Some walks dawdle, and so see what time brings.
    let patience = below(4);
    for step in 1..=LONGEST_WALK {
        field.spend(budget)?;
        let mut moves = field.single_moves(&state);
        if field.facts.counts_turns && below(4) < patience {
            moves = Vec::from_iter(field.idle_move(&mut state));
        }
        let mut has_moved = false;
        while !has_moved && !moves.is_empty() {
            let player_move = moves.swap_remove(below(moves.len()));
            let (mark, line) = (state.mark(), field.simulator.line(&state, &player_move));
            has_moved = line.is_some()
                && field.simulator.play(&mut state, &player_move) == Outcome::Done
                && is_won(&state, field.world).is_none();
            if has_moved {
                path.commands.extend(line.map(|line| line.to_string()));
            } else {
                state.roll_back(field.world, mark);
            }
        }
        if (!has_moved || step % COMMANDS_PER_CHECK == 0) && !field.may_win(&state) {
            return Ok(Some(path));
        }
        if !has_moved {
            break;
        }
    }
    Ok(None)
}
