//! `wait 10 minutes` and `wait until 9`: ordinary turns of waiting, as one step of undo.

use super::session::Session;
use super::turns;
use crate::command::times;
use crate::engine::narrator::Passage;
use crate::engine::query::sight;
use crate::engine::turn::command;
use crate::engine::{Action, Event, Flow, Narrator, Outcome, Slot};
use crate::world::{DAY, GameCommand, Id, Quality, Stock};

/// `mark` is from before any open question was dropped.
pub fn wait(session: &mut Session, mark: usize, command: GameCommand, text: &str) -> Flow<Outcome> {
    let now = session.get(Slot::Time);
    let Some(minutes) = times::minutes_to_wait(command, text, now, &session.world.words) else {
        session.roll_back(mark);
        let message = if command == GameCommand::WaitUntil {
            Stock::BadTime
        } else {
            Stock::BadDuration
        };
        return session.answer(Outcome::NotUnderstood, message, &[]);
    };
    if command == GameCommand::WaitUntil && minutes == 0 {
        session.roll_back(mark);
        return session.answer(Outcome::Refused, Stock::TimeNow, &[]);
    }
    let company = people_in_sight(session)?;
    let start = session.writer.events.len();
    let outcome = wait_a_turn(session, mark)?;
    if outcome != Outcome::Done {
        return Ok(outcome);
    }
    // That time passes has been said once, which is enough.
    session.writer.begin_passage(Passage::Unaccounted);
    let outcome = keep_waiting(session, now, now + minutes.min(DAY), &company);
    session.writer.end_passage();
    session.state.join_turns_since(mark);
    keep_last_board(&mut session.writer.events, start);
    if session.is_live() {
        session.tell(Stock::TimeNow, &[])?;
    }
    outcome
}

/// Goes on until the moment `end`, or until something calls for the player's attention.
fn keep_waiting(session: &mut Session, mut before: i64, end: i64, company: &[Id]) -> Flow<Outcome> {
    loop {
        let now = session.get(Slot::Time);
        let is_over =
            now >= end || now == before || !session.is_live() || session.stack.is_half_spent();
        if is_over || session.is_interrupted_by_question() || people_in_sight(session)? != company {
            return Ok(Outcome::Done);
        }
        before = now;
        match wait_a_turn(session, session.state.mark())? {
            Outcome::Done => {}
            // The turns so far stand, so the wait as a whole was not refused.
            Outcome::Refused => return Ok(Outcome::Done),
            other => return Ok(other),
        }
    }
}

fn wait_a_turn(session: &mut Session, mark: usize) -> Flow<Outcome> {
    let wait = Action::of_verb(session.world.grammar.jobs.wait, &session.world);
    turns::take_turn(session, mark, |turn, steps| {
        command::act(turn, &wait, steps)
    })
}

fn people_in_sight(session: &mut Session) -> Flow<Vec<Id>> {
    let in_sight = session
        .read(sight::in_sight)?
        .into_iter()
        .map(|thing| thing.id);
    Ok(in_sight
        .filter(|&id| session.world.has(id, Quality::Npc))
        .collect())
}

/// Each turn on a board has drawn it.
fn keep_last_board(events: &mut Vec<Event>, start: usize) {
    let mut told = events.split_off(start);
    let last = told
        .iter()
        .rfind(|event| matches!(event, Event::Board(_)))
        .cloned();
    told.retain(|event| !matches!(event, Event::Board(_)));
    events.extend(last.into_iter().chain(told));
}
