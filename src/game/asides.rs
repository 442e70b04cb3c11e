//! A tester's lines, which are no part of the game: notes, and the commands that keep a transcript.
//!
//! They give way wherever a world has a meaning of its own for the same words.

use super::clarification::Clarification;
use super::session::Session;
use crate::diagnostic::limits;
use crate::engine::query::topics;
use crate::engine::query::wording::Closeness;
use crate::world::words::{mentions, phrase};
use crate::world::{Element, Numbered, Pattern, Role, Type, WordList};

/// A front end carries these out, because the game has no files.
pub enum ScriptCommand {
    /// With the folded word that the player gave as a name, if any.
    On(#[cfg_attr(not(feature = "cli"), expect(dead_code))] Option<String>),
    Off,
}

pub fn is_note(session: &Session, line: &str) -> bool {
    let Some(rest) = line.trim().strip_prefix('*') else {
        return false;
    };
    // Where any text is an answer, `*` and `*this*` may well be one, but hardly `* a remark`.
    let is_plainly_a_note = rest.starts_with(char::is_whitespace);
    line.len() <= limits::LINE_BYTES
        && (is_plainly_a_note || !takes_any_text(session))
        && !is_the_worlds(session, line)
}

pub fn script_command(session: &Session, line: &str) -> Option<ScriptCommand> {
    if line.len() > limits::LINE_BYTES {
        return None;
    }
    let (words, folded) = (&session.world.words, phrase(line));
    let command = if words.is_listed(WordList::ScriptOff, &folded) {
        ScriptCommand::Off
    } else if words.is_listed(WordList::ScriptOn, &folded) {
        ScriptCommand::On(None)
    } else {
        let (command, name) = line.trim().rsplit_once(' ')?;
        let starts_so = |own: &str| folded.starts_with(own) && phrase(command) == own;
        if !words.listed(WordList::ScriptOn).any(starts_so) {
            return None;
        }
        ScriptCommand::On(Some(phrase(name)))
    };
    let is_taken =
        takes_any_text(session) || completes_with_text(session) || is_the_worlds(session, line);
    (!is_taken).then_some(command)
}

/// Whether the line starts with a word of a verb's or a thing's, or is an answer to the world's open question.
fn is_the_worlds(session: &Session, line: &str) -> bool {
    let (world, folded) = (&session.world, phrase(line));
    let first = folded.split(' ').next().unwrap_or_default();
    let mut names = world.things().flat_map(|(_, thing)| &thing.phrases);
    world.grammar.by_first_word.contains_key(first)
        || world.words.directions.contains_key(first)
        || names.any(|name| mentions(name, first))
        || picks_a_choice(session, line, Closeness::Exact)
}

/// Whether the world would take any line at all: for a var, as an answer, or by a pattern that is just `{text}`.
fn takes_any_text(session: &Session) -> bool {
    let world = &session.world;
    if let Some(var) = session.memory.asking {
        let var = world.vars.get(var.index());
        return var.is_some_and(|var| var.variable.kind == Type::Text);
    }
    let is_only_text =
        |pattern: &Pattern| matches!(pattern.elements[..], [Element::Slot(Role::Text, _)]);
    world.grammar.candidates("").any(is_only_text)
        || picks_a_choice(session, "", Closeness::Anything)
}

fn picks_a_choice(session: &Session, line: &str, least: Closeness) -> bool {
    session.question().is_some_and(|question| {
        session.peek(|query| {
            let choices = &query.world.questions[question].choices;
            matches!(topics::best_match(query, choices, line, least), Ok(Some(_)))
        })
    })
}

/// Whether the parser has asked for the words that finish a command, as it does after a bare `say`.
fn completes_with_text(session: &Session) -> bool {
    session.pending.as_ref().is_some_and(|pending| {
        matches!(&pending.needs, Clarification::Completion(unfinished) if unfinished.role == Role::Text)
    })
}
