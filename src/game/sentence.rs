//! Reads one sentence of a line, and carries out its command.

use std::ops::Range;

use super::clarification::{self, PendingCommand};
use super::session::Session;
use super::{commands, conversation, pronouns, repairs, turns, walking};
use crate::command::{
    Command, Line, ParseError, Picks, Sentence, SpareCopies, Token, extent, parse,
};
use crate::engine::turn::{command, is_decided_by_world};
use crate::engine::{Action, Flow, Narrator, Noun, Outcome};
use crate::world::{GameCommand, Stock};

/// A sentence, with what came before it.
pub struct Typed<'a, 'l> {
    pub line: &'a Line<'l>,
    pub sentence: &'a Sentence,
    pub picks: &'a Picks,
    /// The line that `oops` would mend.
    pub earlier: Option<&'a PendingCommand>,
}

impl<'l> Typed<'_, 'l> {
    pub fn tokens(&self) -> &[Token<'l>] {
        self.sentence.tokens(self.line)
    }

    /// Its bytes in the line.
    pub fn range(&self) -> Range<usize> {
        extent(self.tokens())
    }
}

/// What the parser has made of a sentence.
pub struct Reading {
    pub result: Result<Command, ParseError>,
    spare_copies: Vec<SpareCopies>,
    unknown_name: Vec<Token<'static>>,
}

pub fn play(session: &mut Session, typed: &Typed) -> Flow<Outcome> {
    let Reading {
        result,
        spare_copies,
        unknown_name,
    } = read(session, typed)?;
    let mut command = match result {
        Ok(command) => command,
        Err(error) => return fail(session, typed, error, &unknown_name),
    };
    let start = session.writer.bookmark();
    let outcome = carry_out(session, typed, &mut command, &spare_copies)?;
    if outcome == Outcome::Refused
        && let Command::Act {
            actions,
            is_list: false,
            ..
        } = &command
    {
        return repairs::after_refusal(session, typed, &actions[0], start);
    }
    Ok(outcome)
}

/// As [`play`], with no repair.
pub fn play_as_it_stands(session: &mut Session, typed: &Typed) -> Flow<Outcome> {
    let reading = read(session, typed)?;
    match reading.result {
        Ok(mut command) => carry_out(session, typed, &mut command, &reading.spare_copies),
        Err(error) => clarification::report(session, error, typed.line.text, typed.picks),
    }
}

/// Reads the sentence as it stands, and leniently if a name in it then means nothing.
pub fn read(session: &mut Session, typed: &Typed) -> Flow<Reading> {
    let strict = read_once(session, typed, false)?;
    if strict
        .result
        .as_ref()
        .is_err_and(ParseError::is_about_a_name)
    {
        return read_once(session, typed, true);
    }
    Ok(strict)
}

fn read_once(session: &mut Session, typed: &Typed, is_lenient: bool) -> Flow<Reading> {
    let (mut reading, doubt) = session.parse(typed.picks, |parser| {
        parser.is_lenient = is_lenient;
        let reading = Reading {
            result: parse::sentence(parser, typed.line, typed.sentence),
            spare_copies: std::mem::take(&mut parser.spare_copies),
            unknown_name: std::mem::take(&mut parser.unknown_name),
        };
        (reading, parser.doubt.take())
    });
    if let (Some(doubt), Ok(Command::Act { actions, .. })) = (doubt, &reading.result)
        && is_unruled_order(session, actions)?
    {
        reading.result = Err(doubt);
    }
    Ok(reading)
}

/// Answers a sentence that is no command. It may cancel a question, or come to something with a repair.
fn fail(
    session: &mut Session,
    typed: &Typed,
    error: ParseError,
    unknown_name: &[Token<'static>],
) -> Flow<Outcome> {
    let range = typed.range();
    let is_cancellation = session.world.words.cancels(&typed.line.text[range.clone()]);
    if is_cancellation && typed.earlier.is_some_and(PendingCommand::is_a_question) {
        return session.answer(Outcome::Done, Stock::Cancelled, &[]);
    }
    let mark = session.state.mark();
    if let Some(outcome) = conversation::obstacle(session)? {
        return Ok(outcome);
    }
    let has_menu = session
        .memory
        .menu
        .as_ref()
        .is_some_and(|menu| menu.is_open);
    if is_cancellation && (has_menu || session.state.mark() > mark) {
        session.memory.close_menu();
        return session.answer(Outcome::Done, Stock::Cancelled, &[]);
    }
    session.roll_back(mark);
    if let Some(outcome) = repairs::after_failure(session, typed, &error, unknown_name)? {
        return Ok(outcome);
    }
    if let ParseError::NotHere(thing) = error {
        pronouns::remember_nouns(session, &[Action::about(Noun::of(thing))], typed.tokens());
    }
    let (rest, picks) = (
        &typed.line.text[range.start..],
        shifted(typed.picks, range.start),
    );
    clarification::report(session, error.shifted(range.start), rest, &picks)
}

/// `spare_copies` are those that the parser might have chosen in place of the command's nouns.
pub fn carry_out(
    session: &mut Session,
    typed: &Typed,
    command: &mut Command,
    spare_copies: &[SpareCopies],
) -> Flow<Outcome> {
    let mark = session.state.mark();
    if !leaves_questions_open(session, command)?
        && let Some(outcome) = conversation::obstacle(session)?
    {
        return Ok(outcome);
    }
    if is_repeatable(command) {
        let range = typed.range();
        let last = &mut session.memory.last_command;
        last.picks = shifted(typed.picks, range.start);
        last.text.replace_range(.., &typed.line.text[range]);
    }
    let (actions, is_list) = match command {
        Command::Act {
            actions,
            is_list,
            notes,
        } => {
            for note in notes.drain(..) {
                session.say(note)?;
            }
            (actions, *is_list)
        }
        Command::GoTo(room) => return walking::walk_to(session, mark, *room),
        Command::Game(command, text) => {
            return commands::obey(session, *command, text, typed.earlier);
        }
    };
    if let [action] = &mut actions[..]
        && !spare_copies.is_empty()
    {
        turns::choose_copy(session, action, spare_copies)?;
    }
    pronouns::remember_nouns(session, actions, typed.tokens());
    turns::take_turn_about(
        session,
        mark,
        actions[0].nouns[0].id,
        |turn, steps| match &actions[..] {
            [action] if !is_list => command::act(turn, action, steps),
            _ => command::act_on_each(turn, actions, steps),
        },
    )
}

/// Whether it is a command about the game, or only looks something up, as the library's own `time` and `notes` do.
fn leaves_questions_open(session: &mut Session, command: &Command) -> Flow<bool> {
    let action = match command {
        Command::Game(..) => return Ok(true),
        Command::Act { actions, .. } if actions.len() == 1 => &actions[0],
        _ => return Ok(false),
    };
    let is_a_look_up = action
        .verb
        .is_some_and(|verb| session.world.verbs[verb].is_a_look_up());
    Ok(is_a_look_up && !session.turn(|turn| is_decided_by_world(turn, action))?)
}

/// Whether the command is an order that none of the world's rules takes.
fn is_unruled_order(session: &mut Session, actions: &[Action]) -> Flow<bool> {
    match actions {
        [action]
            if action.verb == Some(session.world.grammar.jobs.order) && action.order.is_none() =>
        {
            Ok(!session.turn(|turn| is_decided_by_world(turn, action))?)
        }
        _ => Ok(false),
    }
}

/// Whether `again` should repeat it.
fn is_repeatable(command: &Command) -> bool {
    match command {
        Command::Act { .. } | Command::GoTo(_) => true,
        Command::Game(command, _) => matches!(
            command,
            GameCommand::GoBack | GameCommand::WaitFor | GameCommand::WaitUntil
        ),
    }
}

/// The same picks, for the line without its first `cut` bytes.
fn shifted(picks: &Picks, cut: usize) -> Picks {
    picks
        .iter()
        .filter_map(|&(at, thing)| Some((at.checked_sub(cut)?, thing)))
        .collect()
}
