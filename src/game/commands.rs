//! Commands about the game. They take no turn and match no rule.

use super::clarification::{Clarification, PendingCommand};
use super::session::Session;
use super::{conversation, input, opening, saving, text_map, waiting, walking};
use crate::engine::query::listing;
use crate::engine::{Flow, Outcome, Slot};
use crate::world::{Element, GameCommand, Pattern, Stock, WordList};

/// `text` is what follows the command's word. `earlier` is the line before this one, if it was not understood.
pub fn obey(
    session: &mut Session,
    command: GameCommand,
    text: &str,
    earlier: Option<&PendingCommand>,
) -> Flow<Outcome> {
    match command {
        GameCommand::Again => again(session),
        GameCommand::Oops => oops(session, text, earlier),
        GameCommand::Undo => undo(session),
        // The generator runs on, so the next game differs, and a seeded one still repeats.
        GameCommand::Restart => opening::start(session, session.get(Slot::Generator) as u64),
        GameCommand::Save => saving::save_named(session, text),
        GameCommand::Restore => saving::restore_named(session, text),
        GameCommand::Saves => saving::list(session),
        GameCommand::Help => help(session),
        GameCommand::Score => session.answer(Outcome::Done, Stock::Score, &[]),
        GameCommand::About => {
            let settings = &session.world.settings;
            let credits = [
                settings.title.as_str().into(),
                settings.author.as_deref().unwrap_or_default().into(),
            ];
            session.answer(Outcome::Done, Stock::About, &credits)
        }
        GameCommand::Exits => {
            let exits = session.read(listing::exits)?;
            session.answer(Outcome::Done, Stock::Exits, &[exits.into()])
        }
        GameCommand::Map => text_map::show(session),
        GameCommand::GoBack | GameCommand::GoTo => in_turns(session, walking::walk_back),
        GameCommand::WaitFor | GameCommand::WaitUntil => in_turns(session, |session, mark| {
            waiting::wait(session, mark, command, text)
        }),
        GameCommand::Quit => {
            session.has_quit = true;
            session.answer(Outcome::Done, Stock::Quit, &[])
        }
    }
}

/// Plays a command that comes to ordinary turns, unless something stands in the way. `play` is given the mark from before.
fn in_turns(
    session: &mut Session,
    play: impl FnOnce(&mut Session, usize) -> Flow<Outcome>,
) -> Flow<Outcome> {
    let mark = session.state.mark();
    match conversation::obstacle(session)? {
        Some(outcome) => Ok(outcome),
        None => play(session, mark),
    }
}

/// The library's help goes on to name the world's hints, if it has any.
fn help(session: &mut Session) -> Flow<Outcome> {
    session.tell(Stock::Help, &[])?;
    let world = session.world.clone();
    let is_the_worlds = |pattern: &Pattern| {
        let has_a_rule = world.rules.own_naming(pattern.verb).next().is_some();
        pattern.elements.len() == 1 && (has_a_rule || world.verbs[pattern.verb].declared.is_some())
    };
    let is_typed = |pattern: &&Pattern| matches!(pattern.elements[0], Element::Word(_));
    let word = world.words.listed(WordList::Hint).find(|word| {
        world
            .grammar
            .candidates(word)
            .filter(is_typed)
            .any(is_the_worlds)
    });
    if let Some(word) = word.filter(|_| !world.has_reworded(Stock::Help)) {
        session.tell(Stock::HelpWithHints, &[word.into()])?;
    }
    Ok(Outcome::Done)
}

fn again(session: &mut Session) -> Flow<Outcome> {
    // It is taken out while it plays, so that no saved text can make `again` repeat itself.
    let last = std::mem::take(&mut session.memory.last_command);
    if last.text.is_empty() {
        return session.answer(Outcome::Refused, Stock::NothingToRepeat, &[]);
    }
    let outcome = input::play_text(session, &last.text, &last.picks);
    if session.memory.last_command.text.is_empty() {
        session.memory.last_command = last;
    }
    outcome
}

fn oops(session: &mut Session, word: &str, earlier: Option<&PendingCommand>) -> Flow<Outcome> {
    let Some(PendingCommand {
        text,
        picks,
        needs: Clarification::Correction { wrong, .. },
    }) = earlier
    else {
        return session.answer(Outcome::Refused, Stock::NothingToCorrect, &[]);
    };
    input::play_text(
        session,
        &[&text[..wrong.start], word, &text[wrong.end..]].concat(),
        picks,
    )
}

fn undo(session: &mut Session) -> Flow<Outcome> {
    if !session.world.settings.undo {
        return session.answer(Outcome::Refused, Stock::UndoIsOff, &[]);
    }
    if !session.state.undo(&session.world) {
        return session.answer(Outcome::Refused, Stock::NothingToUndo, &[]);
    }
    session.has_quit = false;
    session.memory.close_menu();
    session.tell(Stock::Undone, &[])?;
    reorient(session)
}

/// Shows the player where they are after a jump in time, and repeats any question that is open.
pub fn reorient(session: &mut Session) -> Flow<Outcome> {
    if let Some(var) = session.memory.asking {
        return opening::ask_from(session, var);
    }
    session.narrate(|writer, query| writer.reorient(query))?;
    session.writer.repeats_question = true;
    Ok(Outcome::Done)
}
