//! Decides what a line is (an answer, a choice or a chain of commands), and plays it.

use super::clarification::{self, PendingCommand};
use super::session::Session;
use super::{commands, conversation, knowledge, opening, turns, walking};
use crate::command::{Command, Line, Picks, Sentence, extent};
use crate::diagnostic::limits;
use crate::engine::query::text;
use crate::engine::turn::command;
use crate::engine::{Action, Flow, Outcome};
use crate::world::{GameCommand, Stock};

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
    if line.tokens.iter().all(|token| token.is_mark()) {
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
    for sentence in session.parse(picks, |parser| parser.sentences(line))? {
        knowledge::notice(session);
        outcome = play_sentence(session, line, &sentence, picks, earlier)?;
        if outcome != Outcome::Done
            || !session.is_live()
            || session.question().is_some()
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

fn play_sentence(
    session: &mut Session,
    line: &Line,
    sentence: &Sentence,
    picks: &Picks,
    earlier: Option<&PendingCommand>,
) -> Flow<Outcome> {
    let parsed = session.parse(picks, |parser| parser.parse(line, sentence));
    let mark = session.state.mark();
    if !matches!(parsed, Ok(Command::Game(..)))
        && let Some(outcome) = conversation::obstacle(session)?
    {
        return Ok(outcome);
    }
    let range = extent(sentence.tokens(line));
    let command = match parsed {
        Ok(command) => command,
        Err(error) => {
            let rest = &line.text[range.start..];
            return clarification::report(
                session,
                error.shifted(range.start),
                rest,
                &shifted(picks, range.start),
            );
        }
    };
    if is_repeatable(&command) {
        let last = &mut session.memory.last_command;
        last.text.clear();
        last.text.push_str(&line.text[range.clone()]);
        last.picks = shifted(picks, range.start);
    }
    match command {
        Command::Act {
            actions,
            is_list,
            notes,
        } => act(session, mark, &actions, is_list, notes),
        Command::GoTo(room) => walking::walk_to(session, room),
        Command::Game(command, text) => commands::obey(session, command, &text, earlier),
    }
}

/// `notes` say which things the parser has supplied.
fn act(
    session: &mut Session,
    mark: usize,
    actions: &[Action],
    is_list: bool,
    notes: Vec<String>,
) -> Flow<Outcome> {
    turns::remember_nouns(session, actions);
    for note in notes {
        session.say(note)?;
    }
    turns::take_turn(session, mark, |turn, steps| match actions {
        [action] if !is_list => command::act(turn, action, steps),
        _ => command::act_on_each(turn, actions, steps),
    })
}

/// Whether `again` should repeat it.
fn is_repeatable(command: &Command) -> bool {
    match command {
        Command::Act { .. } | Command::GoTo(_) => true,
        Command::Game(command, _) => *command == GameCommand::GoBack,
    }
}

/// The same picks, for the line without its first `cut` bytes.
fn shifted(picks: &Picks, cut: usize) -> Picks {
    picks
        .iter()
        .filter_map(|&(at, thing)| Some((at.checked_sub(cut)?, thing)))
        .collect()
}
