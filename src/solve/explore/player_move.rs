//! What a player can do with one command.

use std::sync::Arc;

use super::amounts::{self};
use super::static_facts::names_of;
use crate::engine::query::topics::{self, Closeness};
use crate::engine::turn::command::{self, Steps};
use crate::engine::{Action, Outcome, Query, Slot, Turn};
use crate::world::{Comparison, Element, Numbered, QuestionId, VerbId, World};

/// The text that no rule names.
pub const WRONG_TEXT: &str = "never mind";

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum PlayerMove {
    Act(Action),
    /// Typing this at the open question.
    Answer(QuestionId, Arc<str>),
    /// Typing anything else at it, which drops it.
    Dismiss,
}

impl PlayerMove {
    /// Plays the move as a game would. It is refused if a question stands in its way.
    pub fn perform(&self, steps: Steps, turn: &mut Turn) -> Outcome {
        match self {
            PlayerMove::Act(action)
                if is_open(turn, None) && amounts::are_there(action, &mut turn.query()) =>
            {
                command::act(turn, action, steps)
            }
            PlayerMove::Answer(question, typed) if is_open(turn, Some(*question)) => {
                answer(turn, *question, typed, steps)
            }
            PlayerMove::Dismiss if !is_open(turn, None) && command::drop_question(turn) => {
                Outcome::Done
            }
            _ => Outcome::Refused,
        }
    }

    /// Whether the open question might take the line for something else than this answer or dismissal.
    pub fn may_be_misread(&self, query: &mut Query) -> bool {
        let world = query.world;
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
                let open = topics::open_question(query);
                open.is_some_and(|open| {
                    !matches!(
                        topics::catch_all(query, &world.questions[open].choices),
                        Ok(None)
                    )
                })
            }
        }
    }

    pub fn verb(&self) -> Option<VerbId> {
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

/// Whether the open question is this one, or with none, whether no question is open.
fn is_open(turn: &mut Turn, question: Option<QuestionId>) -> bool {
    let number = question.map_or(0, QuestionId::number);
    turn.world.questions.is_empty() || turn.store.test(Slot::Question, Comparison::Equal, number)
}

fn answer(turn: &mut Turn, question: QuestionId, typed: &str, steps: Steps) -> Outcome {
    match topics::answer(&mut turn.query(), question, typed, Closeness::Partly) {
        Ok(Some(choice)) => command::answer(turn, question, choice, typed, steps),
        Ok(None) => Outcome::Refused,
        Err(stop) => command::stopped(turn, stop),
    }
}
