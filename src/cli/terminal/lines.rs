//! Typed commands: line editing, the status line and paging.

use std::io::{self, Write};

use crossterm::event::{self, Event, KeyCode, KeyEventKind, KeyModifiers};
use crossterm::style::Stylize;
use crossterm::{cursor, execute, terminal};
use rustyline::error::ReadlineError;
use rustyline::history::DefaultHistory;
use rustyline::{CompletionType, Config, Editor};
use unicode_width::UnicodeWidthChar;

use super::completion::Words;
use super::notices::Notices;
use super::{layout, size};
use crate::Reply;
use crate::cli::play::{Input, Sitting};
use crate::engine::Output;
use crate::world::Stock;

/// The rows that a page leaves for the prompt, the status line and the gap above them.
const BELOW: usize = 3;

/// Plays until the game is over, or with the reply in hand when it turns to single keys.
pub fn play(sitting: &mut Sitting, mut reply: Reply) -> io::Result<Option<Reply>> {
    let config = Config::builder().auto_add_history(true).completion_type(CompletionType::List).build();
    let mut editor: Editor<Words, DefaultHistory> = Editor::with_config(config).map_err(io::Error::other)?;
    let notices = sitting.is_watching().then(|| editor.create_external_printer().ok()).flatten().map(Notices::new);
    loop {
        if sitting.wants_keys() {
            return Ok(Some(reply));
        }
        page(&lines(&reply), &sitting.game.stock(Stock::More))?;
        if sitting.is_over() {
            return Ok(None);
        }
        let (verbs, nouns) = if sitting.game.is_asking() { Default::default() } else { sitting.game.vocabulary() };
        editor.set_helper(Some(Words { verbs, nouns, ..Words::default() }));
        let line = match read(&mut editor, sitting, &reply, notices.as_ref()) {
            Ok(line) => line,
            Err(ReadlineError::Eof | ReadlineError::Interrupted) => return Ok(None),
            Err(ReadlineError::Io(error)) if error.kind() == io::ErrorKind::InvalidData => String::new(),
            Err(error) => return Err(io::Error::other(error)),
        };
        if sitting.game.world.settings.blank_line {
            writeln!(io::stdout())?;
        }
        reply = sitting.play(Input::Line(&line)).unwrap_or(reply);
    }
}

fn lines(reply: &Reply) -> Vec<String> {
    // A board leaves room for a couple of lines of words, so that a move needs no paging.
    layout::lines(reply.pieces(), (size().0, size().1.saturating_sub(BELOW + 2)))
}

/// The status line under `reply`, with its line break, or nothing.
fn status_line(sitting: &mut Sitting, reply: &Reply) -> String {
    let is_captioned = |piece: &Output| matches!(piece, Output::Board(view) if !view.caption.is_empty());
    if sitting.game.is_asking() || reply.output.iter().any(is_captioned) || size().0 < 4 {
        return String::new();
    }
    let status = layout::wrap(&sitting.game.status(), size().0.saturating_sub(2)).swap_remove(0);
    let status = status.trim_end_matches([' ', '|']);
    if status.is_empty() { String::new() } else { format!("{}\n", format!(" {status} ").reverse()) }
}

/// Reads a line under the status line, which is then taken out again so that it does not fill the scrollback.
fn read(
    editor: &mut Editor<Words, DefaultHistory>,
    sitting: &mut Sitting,
    reply: &Reply,
    notices: Option<&Notices>,
) -> rustyline::Result<String> {
    let (mut output, columns, prompt) = (io::stdout(), size().0, reply.prompt.as_str());
    let mut status = status_line(sitting, reply);
    write!(output, "\n{status}")?;
    let describe = |sitting: &mut Sitting, reloaded: &Reply| {
        status = status_line(sitting, reloaded);
        format!("\n{}\n\n{status}", lines(reloaded).join("\n"))
    };
    let line = match notices {
        Some(notices) => notices.during(sitting, describe, || editor.readline(prompt))?,
        None => editor.readline(prompt)?,
    };
    if status.is_empty() {
        return Ok(line);
    }
    let rows = rows_filled(&[prompt, &line].concat(), columns);
    let listed_completions = editor.helper().is_some_and(|words| words.has_listed.get());
    if size().0 == columns && rows + 1 < size().1 && !line.contains(char::is_control) && !listed_completions {
        let delete_line = crossterm::style::Print("\x1b[M");
        execute!(
            output,
            cursor::MoveToPreviousLine(rows as u16 + 1),
            delete_line,
            cursor::MoveToNextLine(rows as u16)
        )?;
    }
    Ok(line)
}

/// The rows that `text` and the cursor after it take. A wide character that does not fit starts the next row.
fn rows_filled(text: &str, columns: usize) -> usize {
    let (rows, used) = text.chars().filter_map(|letter| letter.width()).fold((1, 0), |(rows, used), width| {
        if used + width > columns { (rows + 1, width) } else { (rows, used + width) }
    });
    rows + usize::from(used == columns)
}

/// Writes `lines`, and waits for a key after each screenful. `q` shows the rest at once.
fn page(lines: &[String], more: &str) -> io::Result<()> {
    let mut output = io::stdout();
    let mut screenful = size().1.saturating_sub(BELOW).max(BELOW);
    for (index, line) in lines.iter().enumerate() {
        if index > 0 && index % screenful == 0 {
            terminal::enable_raw_mode()?;
            execute!(output, crossterm::style::PrintStyledContent(more.reverse()))?;
            let skips = wait_for_key();
            execute!(output, cursor::MoveToColumn(0), terminal::Clear(terminal::ClearType::CurrentLine))?;
            terminal::disable_raw_mode()?;
            screenful = if skips? { usize::MAX } else { screenful };
        }
        writeln!(output, "{line}")?;
    }
    Ok(())
}

/// Whether the key asks to stop paging.
fn wait_for_key() -> io::Result<bool> {
    loop {
        if let Event::Key(key) = event::read()?
            && key.kind == KeyEventKind::Press
        {
            return Ok(
                matches!(key.code, KeyCode::Char('q') | KeyCode::Esc) || key.modifiers.contains(KeyModifiers::CONTROL)
            );
        }
    }
}
