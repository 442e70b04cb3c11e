//! Puts questions, takes their answers, and comes back to those that stay.

use super::{Turn, acting, memory, statements};
use crate::engine::query::evaluate;
use crate::engine::query::questions::{self, Stack};
use crate::engine::query::topics::{self, Choice};
use crate::engine::{Flow, Narration, Slot};
use crate::world::{Numbered, QuestionId};

/// Puts a question in the place of all that are open.
pub fn ask(turn: &mut Turn, question: QuestionId) -> Flow {
    close_all(turn);
    put(turn, &[question])
}

pub fn close_all(turn: &mut Turn) {
    if turn.world.index.has_lasting_questions {
        take_stack(turn);
    }
    turn.store.set(Slot::Question, 0);
}

/// Fires one of an NPC's topics.
pub fn discuss(turn: &mut Turn, topic: &Choice) -> Flow {
    fire(turn, topic)?;
    topic
        .topic
        .then
        .map_or(Ok(()), |question| ask(turn, question))
}

/// Fires a choice of `question`, which is the open one, and puts whatever follows.
pub fn answer(turn: &mut Turn, question: QuestionId, choice: &Choice) -> Flow {
    let mut stack = questions::stack_under(&mut turn.query(), question);
    clear(turn, &stack);
    fire(turn, choice)?;
    if !turn.world.questions[question].stays {
        stack.pop();
    }
    if choice.topic.leaves {
        stack.pop();
    }
    let has_asked_another = !stack.is_empty() && questions::open(&mut turn.query()).is_some();
    if has_asked_another {
        stack.clear();
    }
    if let Some(next) = choice.topic.then {
        close_all(turn);
        stack.truncate(
            stack
                .iter()
                .position(|&open| open == next)
                .unwrap_or(stack.len()),
        );
        stack.push(next);
    }
    put(turn, &stack)
}

/// Drops the open questions, so that the player can do something else. One with a `while` stays, with those beneath it.
/// This gives false if one insists.
pub fn drop_open(turn: &mut Turn) -> bool {
    let Some(top) = questions::open(&mut turn.query()) else {
        return true;
    };
    if questions::insists(&mut turn.query(), top) {
        return false;
    }
    let stack = take_stack(turn);
    let lasts = |&question: &QuestionId| turn.world.questions[question].open_while.is_some();
    let kept = stack.iter().rposition(lasts).map_or(0, |last| last + 1);
    store(turn, &stack[..kept]);
    true
}

/// Closes each question whose `while` has failed, with those above it, and one that stays but has no choice left.
pub fn close_finished(turn: &mut Turn) -> Flow {
    if !turn.world.index.has_lasting_questions {
        return Ok(());
    }
    let stack = take_stack(turn);
    let all = &turn.world.questions;
    let query = &mut turn.query();
    let query = &mut query.without_rng();
    let mut kept = 0;
    while kept < stack.len() && evaluate::holds(query, &all[stack[kept]].open_while)? {
        kept += 1;
    }
    while kept > 0
        && all[stack[kept - 1]].stays
        && !topics::is_any_open(query, &all[stack[kept - 1]].choices)?
    {
        kept -= 1;
    }
    if kept == stack.len() {
        store(turn, &stack);
        return Ok(());
    }
    put(turn, &stack[..kept])
}

fn fire(turn: &mut Turn, choice: &Choice) -> Flow {
    let reaction = &choice.topic.reaction;
    memory::remember_in(turn, reaction, choice.memory());
    statements::run_with(turn, &reaction.body, choice.member.as_slice())
}

/// Opens these questions, and puts the last.
fn put(turn: &mut Turn, stack: &[QuestionId]) -> Flow {
    store(turn, stack);
    match stack.last() {
        Some(&top) => acting::as_player(turn, |turn| turn.tell(Narration::Question(top))),
        None => Ok(()),
    }
}

fn store(turn: &mut Turn, stack: &[QuestionId]) {
    for pair in stack.windows(2) {
        turn.store.set(Slot::Beneath(pair[1]), pair[0].number());
    }
    if let Some(top) = stack.last() {
        turn.store.set(Slot::Question, top.number());
    }
}

/// Closes the open questions, and gives them.
fn take_stack(turn: &mut Turn) -> Stack {
    let query = &mut turn.query();
    let stack = questions::open(query)
        .map(|top| questions::stack_under(query, top))
        .unwrap_or_default();
    clear(turn, &stack);
    stack
}

fn clear(turn: &mut Turn, stack: &[QuestionId]) {
    for &question in stack.iter().skip(1) {
        turn.store.set(Slot::Beneath(question), 0);
    }
    turn.store.set(Slot::Question, 0);
}
