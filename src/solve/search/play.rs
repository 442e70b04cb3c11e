//! Looks for a win by playing the real game under one seed, for worlds that the solver cannot model.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};
use std::hash::BuildHasher;

use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use super::Player;
use crate::engine::{Outcome, Slot, State};
use crate::game::{Ending, Game, World};
use crate::solve::budget::{Attempt, Budget};
use crate::world::{Id, Quality};

/// The most states that are played from.
const MOST_STATES: usize = 150_000;

struct Visit {
    /// Taken once it has been played from.
    state: Option<State>,
    parent: usize,
    input: String,
    /// How many times on the way here the vars, the score or what has fired took a new form.
    progress: usize,
}

/// A hash of the slots that `counts`.
fn digest(game: &Game, counts: impl Fn(Slot) -> bool) -> u64 {
    let values: Vec<_> = game
        .state
        .changed()
        .into_iter()
        .filter(|&slot| counts(slot))
        .map(|slot| (slot, game.get(slot), game.state.text(&game.world, slot)))
        .collect();
    FxBuildHasher.hash_one(values)
}

/// Three turns in four go to the state with the most progress, in the place least tried; the fourth is breadth first.
pub fn search_by_playing(
    world: &World,
    seed: u64,
    guesses: &[String],
    budget: &Budget,
) -> Attempt<Option<Player>> {
    let start = Player::start(world, seed);
    let mut game = start.game.clone();
    game.record.window = crate::engine::Window {
        rows: 1,
        columns: 1,
    };
    let mut visits = vec![Visit {
        state: Some(game.state.clone()),
        parent: 0,
        input: String::new(),
        progress: 0,
    }];
    let (mut deepest, mut oldest) = (
        BinaryHeap::<(usize, Reverse<usize>, Reverse<usize>)>::new(),
        VecDeque::from([0]),
    );
    let (mut seen, mut stages, mut tried) = (
        FxHashSet::default(),
        FxHashMap::default(),
        FxHashMap::default(),
    );
    for turn in 0..MOST_STATES {
        let next = if turn % 4 == 0 {
            oldest.pop_front()
        } else {
            deepest.pop().map(|(.., Reverse(index))| index)
        };
        let Some(index) = next.or_else(|| oldest.pop_front()) else {
            break;
        };
        let Some(state) = visits[index].state.take() else {
            continue;
        };
        budget.hold(visits.len() * (400 + 96 * state.changed().len()))?;
        game.state = state.clone();
        game.forget_input();
        for input in game.commands().into_iter().chain(guesses.iter().cloned()) {
            budget.spend(32)?;
            game.state = state.clone();
            game.forget_input();
            let reply = if game.world.keys.is_empty() {
                Some(game.step(&input))
            } else {
                game.press(&input)
            };
            let Some(outcome) = reply
                .map(|reply| reply.outcome())
                .filter(|_| !game.has_quit())
            else {
                continue;
            };
            if game.ending() == Some(Ending::Win) {
                return Ok(replay(start, &visits, index, input));
            }
            let is_new = matches!(outcome, Outcome::Done | Outcome::Question)
                && game.ending().is_none()
                && seen.insert(digest(&game, bears_on_play));
            if is_new {
                let stage = digest(&game, |slot| {
                    matches!(slot, Slot::Var(_) | Slot::Score | Slot::Fired(_))
                });
                let progress = *stages.entry(stage).or_insert(visits[index].progress + 1);
                let times = tried
                    .entry((stage, game.get(Slot::Holder(Id::PLAYER))))
                    .or_insert(0_usize);
                *times += 1;
                deepest.push((progress, Reverse(*times), Reverse(visits.len())));
                oldest.push_back(visits.len());
                game.state.forget_history();
                visits.push(Visit {
                    state: Some(game.state.clone()),
                    parent: index,
                    input,
                    progress,
                });
            }
        }
    }
    Ok(None)
}

fn bears_on_play(slot: Slot) -> bool {
    !matches!(
        slot,
        Slot::Turns | Slot::Previous | Slot::Quality(_, Quality::Met | Quality::Visited)
    )
}

/// Plays the inputs that led to a win afresh, and keeps them only if they win again.
fn replay(mut player: Player, visits: &[Visit], last: usize, winning: String) -> Option<Player> {
    let back = std::iter::successors(Some(last), |&index| Some(visits[index].parent))
        .take_while(|&index| index != 0);
    let inputs: Vec<&str> = std::iter::once(winning.as_str())
        .chain(back.map(|index| visits[index].input.as_str()))
        .collect();
    for input in inputs.into_iter().rev() {
        player.input(input);
    }
    (player.game.ending() == Some(Ending::Win)).then_some(player)
}
