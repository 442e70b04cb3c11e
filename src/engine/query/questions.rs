//! The questions that are open. One is put, and those that stay wait beneath it.

use smallvec::SmallVec;

use super::Query;
use super::topics::{self, Choice};
use super::wording::Closeness;
use crate::engine::{Flow, Slot};
use crate::world::{Numbered, QuestionId};

/// Open questions, the outermost first. None is there twice.
pub type Stack = SmallVec<[QuestionId; 4]>;

/// The question that is waiting for an answer.
pub fn open(query: &mut Query) -> Option<QuestionId> {
    QuestionId::from_number(query.store.get(Slot::Question))
}

/// `top`, and those beneath it.
pub fn stack_under(query: &mut Query, top: QuestionId) -> Stack {
    let mut stack = Stack::from_slice(&[top]);
    while query.world.index.has_lasting_questions
        && let Some(outer) = QuestionId::from_number(query.store.get(Slot::Beneath(stack[0])))
        && !stack.contains(&outer)
    {
        stack.insert(0, outer);
    }
    stack
}

/// The choice that `typed` picks as an answer: one that it matches at least as well as `least`, or else a catch-all.
pub fn answer<'w>(
    query: &mut Query<'_, 'w>,
    question: QuestionId,
    typed: &str,
    least: Closeness,
) -> Flow<Option<Choice<'w>>> {
    let choices = &query.world.questions[question].choices;
    match topics::best_match(query, choices, typed, least)? {
        Some((choice, _)) => Ok(Some(choice)),
        None => topics::catch_all(query, choices),
    }
}

/// Whether the question, or one beneath it, must be answered before anything else is done. One that cannot be answered
/// never insists.
pub fn insists(query: &mut Query, top: QuestionId) -> bool {
    let questions = &query.world.questions;
    stack_under(query, top)
        .into_iter()
        .any(|question| questions[question].insist)
        && topics::is_any_open(query, &questions[top].choices).unwrap_or(false)
}
