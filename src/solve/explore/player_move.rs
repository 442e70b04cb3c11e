//! What a player can do with one command.

use std::sync::Arc;

use super::amounts::{self};
use super::static_facts::names_of;
use crate::engine::{Action, Closeness, Engine, Flow, Outcome, Slot, Stop};
use crate::world::{Comparison, Element, World};

/// The text that no rule names.
pub const WRONG_TEXT: &str = "never mind";

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum PlayerMove {
    Act(Action),
    /// Typing this at the open question.
    Answer(usize, Arc<str>),
    /// Typing anything else at it, which drops it.
    Dismiss,
}

impl PlayerMove {
    /// Plays the move as a game would. It is refused if a question stands in its way.
    pub fn perform(&self, engine: &mut Engine) -> Outcome {
        let is_open = |engine: &mut Engine, question: i64| {
            engine
                .store
                .test(Slot::Question, Comparison::Equal, question)
        };
        let outcome = match self {
            PlayerMove::Act(action) if engine.world.questions.is_empty() || is_open(engine, 0) => {
                let is_possible = amounts::are_there(action, engine);
                Ok(if is_possible {
                    engine.act(std::slice::from_ref(action), false, 0)
                } else {
                    Outcome::Refused
                })
            }
            PlayerMove::Answer(question, typed) if is_open(engine, *question as i64 + 1) => {
                answer(engine, *question, typed)
            }
            PlayerMove::Dismiss if !is_open(engine, 0) => dismiss(engine),
            _ => Ok(Outcome::Refused),
        };
        outcome.unwrap_or_else(|stop: Stop| engine.stopped(stop))
    }

    /// Whether the open question might take the line for something else than this answer or dismissal.
    pub fn may_be_misread(&self, engine: &mut Engine) -> bool {
        let world = engine.world;
        match self {
            PlayerMove::Act(_) => false,
            PlayerMove::Answer(question, typed) => {
                let choices = &world.questions[*question].choices;
                let is_exact = choices
                    .iter()
                    .flat_map(names_of)
                    .any(|name| world.words.same(&name, typed));
                let first = typed.split(' ').next().unwrap_or_default();
                let is_command = world.grammar.candidates(first).any(|pattern| {
                    let is_bare = pattern.elements.len() == 1
                        && matches!(pattern.elements[0], Element::Word(_));
                    is_bare && world.verbs[pattern.verb].game_command.is_some()
                });
                let is_number = first.parse::<i64>().is_ok()
                    && choices.iter().any(|choice| choice.label.is_some());
                !is_exact && (is_command || is_number)
            }
            // A choice that takes any text lets only `go back` and `again` through, and those may do more.
            PlayerMove::Dismiss => {
                let open = (engine.store.get(Slot::Question) as usize).checked_sub(1);
                open.is_some_and(|open| {
                    !matches!(engine.catch_all(&world.questions[open].choices), Ok(None))
                })
            }
        }
    }

    pub fn verb(&self) -> Option<usize> {
        if let PlayerMove::Act(action) = self {
            action.verb
        } else {
            None
        }
    }

    pub fn takes_time(&self, world: &World) -> bool {
        match self {
            PlayerMove::Act(action) => action.verb.is_some_and(|verb| !world.verbs[verb].free),
            PlayerMove::Answer(..) => true,
            PlayerMove::Dismiss => false,
        }
    }
}

fn answer(engine: &mut Engine, question: usize, typed: &str) -> Flow<Outcome> {
    let choices = &engine.world.questions[question].choices;
    let named = engine.best_topic(choices, typed, Closeness::Partly)?;
    let choice = if named.is_some() {
        named
    } else {
        engine.catch_all(choices)?
    };
    Ok(choice.map_or(Outcome::Refused, |choice| {
        engine.answer(question, choice, typed, 0)
    }))
}

fn dismiss(engine: &mut Engine) -> Flow<Outcome> {
    let question = &engine.world.questions[engine.store.get(Slot::Question) as usize - 1];
    for choice in question.choices.iter().filter(|_| question.insist) {
        if engine.is_ready(&choice.reaction)? {
            return Ok(Outcome::Refused);
        }
    }
    engine.store.set(Slot::Question, 0);
    Ok(Outcome::Done)
}
