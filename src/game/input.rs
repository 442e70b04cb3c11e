//! Decides what a line is (an answer, a choice or a chain of commands), and plays it.

use super::clarification::{self, PendingCommand};
use super::sentence::{self, Typed};
use super::session::Session;
use super::{conversation, knowledge, opening};
use crate::command::{Line, Picks, chain};
use crate::diagnostic::limits;
use crate::engine::query::text;
use crate::engine::{Flow, Outcome};
use crate::world::Stock;

pub fn read_line(session: &mut Session, text: &str) -> Flow<Outcome> {
    let pending = session.pending.take();
    session.has_quit = false;
    if text.len() > limits::LINE_BYTES {
        return session.answer(Outcome::NotUnderstood, Stock::LineTooLong, &[]);
    }
    if let Some(var) = session.memory.asking {
        return opening::answer_ask(session, var, text);
    }
    let line = Line::new(text, &session.world.words);
    if line.tokens.iter().all(|token| token.is_punctuation()) {
        session.pending = pending;
        return tell_line_is_empty(session);
    }
    let may_be_an_answer =
        pending.is_some() || session.question().is_some() || session.memory.menu.is_some();
    if may_be_an_answer && let Some(outcome) = take_as_answer(session, &line, pending.as_ref())? {
        return Ok(outcome);
    }
    play_chain(session, &line, &Picks::new(), pending.as_ref())
}

/// Plays a line that the game has put together, such as a command with the player's answer added.
pub fn play_text(session: &mut Session, text: &str, picks: &Picks) -> Flow<Outcome> {
    if text.len() > limits::LINE_BYTES {
        return session.answer(Outcome::NotUnderstood, Stock::LineTooLong, &[]);
    }
    let line = Line::new(text, &session.world.words);
    play_chain(session, &line, picks, None)
}

/// Tries the line on the parser's own question, the world's open question and the menu of topics, in that order.
fn take_as_answer(
    session: &mut Session,
    line: &Line,
    pending: Option<&PendingCommand>,
) -> Flow<Option<Outcome>> {
    let tokens = line.trimmed(&session.world.words);
    if let Some(pending) = pending
        && let Some(outcome) = clarification::try_answer(session, pending, line, tokens)?
    {
        return Ok(Some(outcome));
    }
    if let Some(outcome) = conversation::try_answer(session, line, tokens)? {
        return Ok(Some(outcome));
    }
    conversation::try_menu(session, tokens)
}

/// Plays each command of the line, until one fails. `earlier` is the line that `oops` would mend.
fn play_chain(
    session: &mut Session,
    line: &Line,
    picks: &Picks,
    earlier: Option<&PendingCommand>,
) -> Flow<Outcome> {
    let mut outcome = Outcome::NotUnderstood;
    for sentence in session.parse(picks, |parser| chain::sentences(parser, line))? {
        knowledge::notice(session);
        let typed = Typed {
            line,
            sentence: &sentence,
            picks,
            earlier,
        };
        outcome = sentence::play(session, &typed)?;
        if outcome != Outcome::Done
            || !session.is_live()
            || session.is_interrupted_by_question()
            || session.is_asking()
        {
            break;
        }
    }
    if outcome == Outcome::NotUnderstood
        && session.writer.events.is_empty()
        && session.ending().is_none()
    {
        return tell_line_is_empty(session);
    }
    Ok(outcome)
}

fn tell_line_is_empty(session: &mut Session) -> Flow<Outcome> {
    let reason = session.read(|query| text::stock(query, Stock::EmptyLine, &[]))?;
    session.answer(
        Outcome::NotUnderstood,
        Stock::NotUnderstood,
        &[reason.into()],
    )
}
