//! Typed commands: line editing, the status line and paging.

use std::io::{self, Write};
use std::time::Duration;

use crossterm::style::Stylize;
use crossterm::{cursor, execute};
use rustyline::error::ReadlineError;

use super::editor::{Editor, Paging};
use super::keyboard::{Key, Keyboard};
use super::layout;
use super::notices::Notices;
use super::size::size;
use crate::cli::session::{Input, Session};
use crate::world::Stock;
use crate::{Event, InputMode, Reply};

/// The rows that a page leaves for the prompt, the status line and the gap above them.
const PROMPT_ROWS: usize = 3;
/// A paste is over when nothing more of it has come for this long.
const PASTE_GAP: Duration = Duration::from_millis(100);

/// Plays until the game is over, or with the reply in hand when it turns to single keys.
pub fn play(
    session: &mut Session,
    reply: Reply,
    editor: &mut Editor,
    keyboard: &mut Keyboard,
) -> io::Result<Option<Reply>> {
    // A world of keys is here only for its opening questions, and notices would keep its editor from being emptied.
    let notices = if session.is_watching() && session.game.view().keys().is_empty() {
        editor.notices()
    } else {
        None
    };
    editor.type_ahead(keyboard.typed_ahead.drain(..));
    let next = match play_lines(session, reply, editor, notices.as_ref()) {
        Ok(next) => next,
        Err(ReadlineError::Eof | ReadlineError::Interrupted) => None,
        Err(error) => return Err(io::Error::other(error)),
    };
    if next.is_none() {
        keyboard.discard_until_idle(PASTE_GAP);
        return Ok(None);
    }
    if notices.is_none() {
        editor.empty_buffer()?;
    }
    keyboard.typed_ahead.extend(editor.take_typed_ahead());
    if session.takes_key("enter") {
        keyboard.skip_repeats(Key::ENTER)?;
    }
    Ok(next)
}

fn play_lines(
    session: &mut Session,
    mut reply: Reply,
    editor: &mut Editor,
    notices: Option<&Notices>,
) -> rustyline::Result<Option<Reply>> {
    while !session.wants_keys() {
        editor.set_completer(session.game.view().completer());
        page(editor, &lines(&reply), &session.message(Stock::More))?;
        if session.is_over() {
            return Ok(None);
        }
        let line = match read(editor, session, &reply, notices) {
            Err(error) if is_bad_encoding(&error) => String::new(),
            line => line?,
        };
        if session.wants_blank_line() {
            writeln!(io::stdout())?;
        }
        reply = session.play(Input::Line(&line)).unwrap_or(reply);
    }
    Ok(Some(reply))
}

fn is_bad_encoding(error: &ReadlineError) -> bool {
    matches!(error, ReadlineError::Io(error) if error.kind() == io::ErrorKind::InvalidData)
}

fn lines(reply: &Reply) -> Vec<String> {
    // A board leaves room for a couple of lines of words, so that a move needs no paging.
    layout::lines(
        reply.events().iter(),
        (size().0, size().1.saturating_sub(PROMPT_ROWS + 2)),
    )
}

/// The status line under `reply`, with its line break, or nothing.
fn status_line(session: &mut Session, reply: &Reply) -> String {
    let is_captioned =
        |event: &Event| matches!(event, Event::Board(view) if !view.caption.is_empty());
    if session.game.view().input_mode() == InputMode::OpeningQuestion
        || reply.events().iter().any(is_captioned)
        || size().0 < 4
    {
        return String::new();
    }
    let status =
        layout::wrap(&session.game.view().status(), size().0.saturating_sub(2)).swap_remove(0);
    let status = status.trim_end_matches([' ', '|']);
    if status.is_empty() {
        String::new()
    } else {
        format!("{}\n", format!(" {status} ").reverse())
    }
}

/// Reads a line under the status line, which is then taken out again so that it does not fill the scrollback.
fn read(
    editor: &mut Editor,
    session: &mut Session,
    reply: &Reply,
    notices: Option<&Notices>,
) -> rustyline::Result<String> {
    let (columns, _) = size();
    let prompt = reply.prompt();
    let mut status = status_line(session, reply);
    write!(io::stdout(), "\n{status}")?;
    let describe = |session: &mut Session, reloaded: &Reply| {
        status = status_line(session, reloaded);
        format!("\n{}\n\n{status}", lines(reloaded).join("\n"))
    };
    let line = match notices {
        Some(notices) => notices.during(session, describe, || editor.read_line(prompt))?,
        None => editor.read_line(prompt)?,
    };
    // After a resize, a control character or a list of completions, there is no knowing where the status line is.
    let has_moved =
        size().0 != columns || line.contains(char::is_control) || editor.has_listed_completions();
    if !status.is_empty() && !has_moved {
        delete_line_above(layout::rows_filled(&[prompt, &line].concat(), columns))?;
    }
    Ok(line)
}

/// Deletes the line above the last so many `rows`, unless it has scrolled out of the window.
fn delete_line_above(rows: usize) -> io::Result<()> {
    const DELETE_LINE: &str = "\x1b[M";
    if rows + 1 >= size().1 {
        return Ok(());
    }
    execute!(
        io::stdout(),
        cursor::MoveToPreviousLine(rows as u16 + 1),
        crossterm::style::Print(DELETE_LINE),
        cursor::MoveToNextLine(rows as u16)
    )
}

/// Writes `lines`, and waits for a key after each screenful until the player asks for the rest.
fn page(editor: &mut Editor, lines: &[String], more: &str) -> rustyline::Result<()> {
    let screenful = size().1.saturating_sub(PROMPT_ROWS).max(PROMPT_ROWS);
    let mut paging = Paging::NextPage;
    for (index, line) in lines.iter().enumerate() {
        if paging == Paging::NextPage && index > 0 && index % screenful == 0 {
            paging = match editor.wait_at_more(more) {
                Err(error) if is_bad_encoding(&error) => Paging::NextPage,
                paging => paging?,
            };
        }
        writeln!(io::stdout(), "{line}")?;
    }
    Ok(())
}
