//! Looks for a win by playing the real game under one seed, with the commands that it offers.
//!
//! This is for the worlds that have no relaxation, such as those with boards.

use std::cmp::Reverse;
use std::collections::{BTreeSet, BinaryHeap, VecDeque};

use rustc_hash::{FxHashMap, FxHashSet};

use super::simulator::{self, digest};
use super::{Path, Player};
use crate::engine::{Outcome, Slot, State};
use crate::game::view::InputMode;
use crate::game::{Ending, Game, World};
use crate::solve::budget::{Attempt, Budget};
use crate::world::words::FunctionWord;
use crate::world::{Element, Id, Quality, Role};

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
        self.visits.push(Visit {
            state: Some(state.without_history()),
            parent,
            input,
            progress,
        });
    }
}

/// Tries the commands that the game offers, and some guesses, until one wins.
pub fn search(
    world: &World,
    seed: u64,
    with_lists: bool,
    budget: &Budget,
) -> Attempt<Option<Path>> {
    let guesses = guesses(world, with_lists);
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
                return Ok(Some(start.path.with_commands(inputs(
                    &frontier.visits,
                    index,
                    input,
                ))));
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
    let is_a_memory = matches!(
        slot,
        Slot::Quality(_, Quality::Met | Quality::Visited | Quality::Moved)
    );
    slot == Slot::Generator || simulator::bears_on_play(slot) && !is_a_memory
}

/// The inputs that have led to the visit `last`, and then the `winning` one.
fn inputs(visits: &[Visit], last: usize, winning: String) -> Vec<String> {
    let back = std::iter::successors(Some(last), |&index| Some(visits[index].parent))
        .take_while(|&index| index != 0);
    let mut inputs = vec![winning];
    inputs.extend(back.map(|index| visits[index].input.clone()));
    inputs.reverse();
    inputs
}

/// Commands with the numbers and texts that rules name, which no list of commands gives away; and perhaps lists.
fn guesses(world: &World, with_lists: bool) -> Vec<String> {
    let triggers = world
        .compiled
        .rules
        .all
        .iter()
        .flat_map(|rule| &rule.triggers)
        .filter(|trigger| trigger.number.is_some() || trigger.text.is_some());
    let spelled = triggers
        .filter(|_| world.compiled.keys.is_empty())
        .filter_map(|trigger| {
            let nouns = [trigger.noun, trigger.second]
                .map(|target| {
                    target.and_then(|target| target.things(&world.compiled).first().copied())
                })
                .map(|noun| crate::engine::Noun::of(noun.unwrap_or_default()));
            let action = crate::engine::Action {
                verb: trigger.verb,
                nouns,
                number: trigger.number,
                typed: trigger.text.as_deref().map(Into::into),
                ..Default::default()
            };
            crate::command::spell::plainest(&action, &world.compiled)
        });
    let mut guesses: Vec<String> = spelled.collect();
    let compiled = &world.compiled;
    if with_lists && compiled.keys.is_empty() {
        let all = compiled
            .words
            .meanings
            .iter()
            .filter(|(_, meaning)| **meaning == FunctionWord::All)
            .map(|(word, _)| word)
            .min();
        let ruled = compiled
            .rules
            .all
            .iter()
            .flat_map(|rule| &rule.triggers)
            .filter_map(|trigger| trigger.verb);
        for verb in ruled.collect::<BTreeSet<_>>() {
            let first = compiled.verbs[verb]
                .patterns
                .first()
                .map(|&pattern| &compiled.grammar.patterns[pattern]);
            if let Some([Element::Word(words), Element::Slot(Role::Noun, _)]) =
                first.map(|first| &first.elements[..])
            {
                guesses.extend(all.map(|all| format!("{} {all}", words[0])));
            }
        }
    }
    guesses
}
