//! `advent solve`: finds a walkthrough, and proves that a world can always be won or shows how it cannot.
//!
//! `explore` runs the real engine to learn what each command does. `model` turns that into variables and
//! transitions. `prove` reasons about all their states at once, and `search` finds paths and replays them.

mod blame;
mod budget;
mod explore;

mod model;
mod prove;
mod reasons;
mod search;
mod soft_locks;
mod solver;
mod undecided;
mod unreachable;

pub use budget::{Budget, Stage, Undecided};
pub use search::Path;

use std::collections::BTreeSet;

use explore::StaticFacts;
use model::Model;

use crate::diagnostic::Diagnostic;
use crate::game::World;
use crate::world::words::FunctionWord;
use crate::world::{Element, Role};

/// How far counters are followed past the numbers that they are compared with, try by try.
const MARGINS: [i64; 3] = [1, 8, 120];

#[derive(Clone, Debug)]
pub struct SoftLock {
    pub path: Path,
    pub reason: String,
}

#[derive(Clone, Debug)]
pub struct NamedEnding {
    pub id: String,
    pub won: bool,
    pub path: Path,
}

/// A room, thing, rule or ending that no play can reach.
#[derive(Clone, Debug)]
pub struct Unreachable {
    /// An id; for a rule, event or topic, its location in the source.
    pub name: String,
    pub description: String,
}

/// What is known of a world. What is not known is `None`.
#[derive(Debug, Default)]
pub struct Solution {
    pub winnable: Option<bool>,
    pub walkthrough: Option<Path>,
    pub endings: Vec<NamedEnding>,
    pub soft_lock_free: Option<bool>,
    pub soft_locks: Vec<SoftLock>,
    pub unreachable: Vec<Unreachable>,
    pub faults: Vec<(Diagnostic, Option<Path>)>,
    /// How many states were counted, of the variables that bear on the ending.
    pub states: Option<f64>,
    /// Whether a list, which does several things in one turn, could change a verdict. Only play settles that one.
    pub assumes_single_commands: bool,
    /// Why something is not known.
    pub undecided: Option<String>,
}

/// Finds out what it can within `budget`. `seed` is the first that is tried for a path.
pub fn solve(world: &World, seed: u64, budget: &Budget) -> Solution {
    let facts = StaticFacts::of(&world.compiled);
    let mut solution = Solution::default();
    for margin in MARGINS {
        budget.enter(Stage::Reading);
        solution.assumes_single_commands = false;
        let model = explore::explore(&world.compiled, &facts, margin, budget)
            .and_then(|found| Model::new(&world.compiled, found, budget));
        let result = model.and_then(|model| {
            solver::Solver::new(world, &model, seed, budget, &mut solution).run()
        });
        let wants_wider = matches!(result, Ok(Some(_)));
        solution.undecided = result.unwrap_or_else(Some).map(|Undecided(reason)| reason);
        if !wants_wider {
            break;
        }
    }
    if solution.walkthrough.is_none() && solution.winnable != Some(false) {
        budget.enter(Stage::Walkthrough);
        let guesses = guesses(world, solution.assumes_single_commands);
        let player = search::search_by_playing(world, seed, &guesses, budget)
            .ok()
            .flatten();
        solution.winnable = solution.winnable.or(player.as_ref().map(|_| true));
        solution.walkthrough = player.map(|player| player.path);
        if solution.assumes_single_commands
            && solution.winnable.is_some()
            && solution.soft_lock_free == Some(false)
        {
            solution.undecided = None;
        }
    }
    solution
}

/// Commands with the numbers and texts that rules name, which no list of commands gives away; and perhaps lists.
fn guesses(world: &World, with_lists: bool) -> Vec<String> {
    let mut game = crate::game::Game::unopened(world);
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
                .map(|noun| crate::engine::Noun::of(noun.unwrap_or_default()));
            let action = crate::engine::Action {
                verb: trigger.verb,
                nouns,
                number: trigger.number,
                typed: trigger.text.as_deref().map(Into::into),
                ..Default::default()
            };
            game.inspector()
                .parse(|parser| parser.spell(&action))
                .ok()?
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
