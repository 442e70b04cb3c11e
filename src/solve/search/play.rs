//! Looks for a win by playing the real game under one seed, for worlds that the solver cannot model.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};
use std::hash::BuildHasher;

use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use super::Player;
use crate::engine::{Outcome, Slot, State};
use crate::game::view::InputMode;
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
fn digest(state: &State, world: &crate::world::World, counts: impl Fn(Slot) -> bool) -> u64 {
    let values: Vec<_> = state
        .changed()
        .into_iter()
        .filter(|&slot| counts(slot))
        .map(|slot| (slot, state.get(world, slot), state.text(world, slot)))
        .collect();
    FxBuildHasher.hash_one(values)
}

/// The states that have been met, and the order in which they are played from.
#[derive(Default)]
struct Frontier {
    visits: Vec<Visit>,
    /// Indices into `visits`, by most progress, then by how few states of that progress share the player's holder.
    deepest: BinaryHeap<(usize, Reverse<usize>, Reverse<usize>)>,
    oldest: VecDeque<usize>,
    seen: FxHashSet<u64>,
    /// The progress of each form that the vars, the score and what has fired have taken.
    stages: FxHashMap<u64, usize>,
    /// How many states there are for each such form and each holder of the player.
    crowding: FxHashMap<(u64, i64), usize>,
}

impl Frontier {
    /// Three turns in four are best first, and the fourth is breadth first.
    fn pop(&mut self, turn: usize) -> Option<usize> {
        if !turn.is_multiple_of(4)
            && let Some((.., Reverse(index))) = self.deepest.pop()
        {
            return Some(index);
        }
        self.oldest.pop_front()
    }

    /// Adds `state`, which `input` has led to from `parent`, if it is new.
    fn add(&mut self, state: &State, world: &crate::world::World, parent: usize, input: String) {
        if !self.seen.insert(digest(state, world, bears_on_play)) {
            return;
        }
        let stage = digest(state, world, |slot| {
            matches!(slot, Slot::Var(_) | Slot::Score | Slot::Fired(_))
        });
        let progress = *self
            .stages
            .entry(stage)
            .or_insert(self.visits[parent].progress + 1);
        let crowd = self
            .crowding
            .entry((stage, state.get(world, Slot::Holder(Id::PLAYER))))
            .or_default();
        *crowd += 1;
        self.deepest
            .push((progress, Reverse(*crowd), Reverse(self.visits.len())));
        self.oldest.push_back(self.visits.len());
        let mut state = state.clone();
        state.forget_history();
        self.visits.push(Visit {
            state: Some(state),
            parent,
            input,
            progress,
        });
    }
}

/// Tries the commands that the game offers, and `guesses`, until one wins.
pub fn search_by_playing(
    world: &World,
    seed: u64,
    guesses: &[String],
    budget: &Budget,
) -> Attempt<Option<Player>> {
    let start = Player::start(world, seed);
    let mut game = start.game.clone();
    let mut frontier = Frontier::default();
    frontier.visits.push(Visit {
        state: Some(game.state().clone()),
        parent: 0,
        input: String::new(),
        progress: 0,
    });
    frontier.oldest.push_back(0);
    for turn in 0..MOST_STATES {
        let Some(index) = frontier.pop(turn) else {
            break;
        };
        let Some(state) = frontier.visits[index].state.take() else {
            continue;
        };
        budget.hold(frontier.visits.len() * (400 + 96 * state.changed().len()))?;
        game.inspector().set_state(state.clone());
        for input in game
            .view()
            .commands_with_spoilers()
            .into_iter()
            .chain(guesses.iter().cloned())
        {
            budget.spend(32)?;
            let outcome = play_from(&state, &input, &mut game);
            if game.ending() == Some(Ending::Win) {
                return Ok(replay(start, &frontier.visits, index, input));
            }
            if matches!(outcome, Some(Outcome::Done | Outcome::Question)) && game.ending().is_none()
            {
                frontier.add(game.state(), &world.compiled, index, input);
            }
        }
    }
    Ok(None)
}

/// Gives none if the input does nothing, or quits.
fn play_from(state: &State, input: &str, game: &mut Game) -> Option<Outcome> {
    game.inspector().set_state(state.clone());
    let reply = if game.view().input_mode() != InputMode::Key {
        game.step(input)
    } else {
        game.press(input)?
    };
    (!game.view().has_quit()).then(|| reply.outcome())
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
