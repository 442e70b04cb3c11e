//! What a player can do with one command.

use std::sync::Arc;

use super::amounts;
use super::choices::Member;
use super::static_facts::names_of;
use crate::command::spell;
use crate::engine::query::topics::Choice;
use crate::engine::query::wording::Closeness;
use crate::engine::query::{questions, topics};
use crate::engine::turn::command::{self, Steps};
use crate::engine::turn::questions::drop_open;
use crate::engine::{Action, Order, Outcome, Query, Slot, Turn};
use crate::world::{Comparison, Element, Numbered, Quality, QuestionId, VerbId, World};

/// The text that no rule names.
pub const WRONG_TEXT: &str = "never mind";

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum PlayerMove {
    Act(Action),
    /// Typing this at the open question.
    Answer(QuestionId, Arc<str>),
    /// Picking the choice with this index, by its number.
    Choose(QuestionId, usize, Option<Member>),
    /// Typing "never mind" at it, which drops it.
    Dismiss,
}

impl PlayerMove {
    /// Plays the move as a game would. It is refused if a question stands in its way.
    pub fn perform(&self, steps: Steps, turn: &mut Turn) -> Outcome {
        match self {
            PlayerMove::Act(action)
                if lets_act(&mut turn.query()) && can_be_named(action, &mut turn.query()) =>
            {
                command::act(turn, action, steps)
            }
            PlayerMove::Choose(question, ..) if is_open(turn, Some(*question)) => {
                self.choose(turn, *question, steps)
            }
            PlayerMove::Answer(question, typed) if is_open(turn, Some(*question)) => {
                answer(turn, *question, typed, steps)
            }
            PlayerMove::Dismiss if !is_open(turn, None) && drop_open(turn) => Outcome::Done,
            _ => Outcome::Refused,
        }
    }

    /// The choice that it picks by number, if it does.
    pub fn choice<'w>(&self, world: &'w World) -> Option<Choice<'w>> {
        let &PlayerMove::Choose(question, index, member) = self else {
            return None;
        };
        let member = member.map(|member| match member {
            Member::Thing(id) => id.into(),
            Member::Number(number) => number.into(),
        });
        let topic = &world.questions[question].choices[index];
        Some(Choice { topic, member })
    }

    fn choose(&self, turn: &mut Turn, question: QuestionId, steps: Steps) -> Outcome {
        let Some(choice) = self.choice(turn.world) else {
            return Outcome::Refused;
        };
        let query = &mut turn.query();
        match choice
            .exists(query)
            .and_then(|exists| Ok(exists && choice.is_open(query)?))
        {
            Ok(true) => command::answer(turn, question, &choice, "", steps),
            Ok(false) => Outcome::Refused,
            Err(stop) => command::stopped(turn, stop),
        }
    }

    /// Whether the open question might take the line for something else than this move.
    pub fn may_be_misread(&self, query: &mut Query) -> bool {
        let world = query.world;
        match self {
            PlayerMove::Act(action) => {
                may_be_an_answer(action, world)
                    && !query.store.test(Slot::Question, Comparison::Equal, 0)
            }
            PlayerMove::Choose(question, index, _) => {
                let choices = &world.questions[*question].choices;
                let has_numbers = choices
                    .iter()
                    .flat_map(names_of)
                    .any(|name| name.parse::<i64>().is_ok());
                has_numbers || choices[*index].label.is_none()
            }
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
                let open = questions::open(query);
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
            PlayerMove::Answer(question, _) | PlayerMove::Choose(question, ..) => {
                !world.questions[*question].free
            }
            PlayerMove::Dismiss => false,
        }
    }
}

/// Whether no question is open, or only one that stays open across other commands.
fn lets_act(query: &mut Query) -> bool {
    let all = &query.world.questions;
    let allows = |number| {
        QuestionId::from_number(number)
            .is_none_or(|top| all[top].open_while.is_some())
            .into()
    };
    if !all.is_empty() && query.store.classify(Slot::Question, &allows) == 0 {
        return false;
    }
    let may_insist = all
        .iter()
        .any(|question| question.insist && (question.stays || question.open_while.is_some()));
    !may_insist || questions::open(query).is_none_or(|top| !questions::insists(query, top))
}

/// Whether the parser has the piles that `action` names, and the room that it sends someone to.
fn can_be_named(action: &Action, query: &mut Query) -> bool {
    match action.order.as_deref() {
        Some(&Order::GoTo(room)) => query.is(room, Quality::Visited),
        _ => amounts::are_there(action, query),
    }
}

/// Whether a question that stays open across other commands might take the words of `action` for an answer.
fn may_be_an_answer(action: &Action, world: &World) -> bool {
    let lasting = world
        .questions
        .iter()
        .filter(|question| question.open_while.is_some());
    lasting
        .flat_map(|question| &question.choices)
        .any(|choice| {
            let is_its_line = |name: &String| {
                spell::plainest(action, world).is_none_or(|line| world.words.same(name, &line))
            };
            action.typed.is_some() || choice.catches_all || names_of(choice).iter().any(is_its_line)
        })
}

/// Whether the open question is this one, or with none, whether no question is open.
fn is_open(turn: &mut Turn, question: Option<QuestionId>) -> bool {
    let number = question.map_or(0, QuestionId::number);
    turn.world.questions.is_empty() || turn.store.test(Slot::Question, Comparison::Equal, number)
}

fn answer(turn: &mut Turn, question: QuestionId, typed: &str, steps: Steps) -> Outcome {
    match questions::answer(&mut turn.query(), question, typed, Closeness::Partly) {
        Ok(Some(choice)) => command::answer(turn, question, &choice, typed, steps),
        Ok(None) => Outcome::Refused,
        Err(stop) => command::stopped(turn, stop),
    }
}
