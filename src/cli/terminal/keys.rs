//! Single keys: the board is redrawn in place, with the latest words and the keys under it.

use std::io::{self, Write};

use crossterm::event::{self, Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers};
use crossterm::style::{Print, Stylize};
use crossterm::terminal::{BeginSynchronizedUpdate, Clear, ClearType, EndSynchronizedUpdate};
use crossterm::{cursor, queue};

use super::guard::Guard;
use super::{layout, size};
use crate::Reply;
use crate::cli::play::{Input, Sitting};
use crate::diagnostic::printable;
use crate::engine::{BoardView, Output, Window};
use crate::world::Stock;

/// The lines kept free for the game's words, so that a board does not change size as they come and go.
const WORDS: usize = 2;

/// Plays until the game is over, or with the reply in hand when it turns to typed input.
pub fn play(sitting: &mut Sitting, mut reply: Reply, guard: &Guard) -> io::Result<Option<Reply>> {
    guard.enter_full_screen()?;
    while !sitting.is_over() && sitting.wants_keys() {
        let frame = frame(sitting, &reply, true);
        let fits = frame.is_some();
        draw(&frame.unwrap_or_else(|| layout::wrap(&sitting.game.stock(Stock::WindowTooSmall), size().0)))?;
        match event::read()? {
            Event::Key(key)
                if key.modifiers.contains(KeyModifiers::CONTROL) && matches!(key.code, KeyCode::Char('c' | 'd')) =>
            {
                break;
            }
            Event::Key(key) => {
                let is_safe = |name: &String| fits || sitting.game.quits_on(name);
                reply = name(key).filter(is_safe).and_then(|name| sitting.play(Input::Key(&name))).unwrap_or(reply);
            }
            _ => {}
        }
    }
    guard.leave_full_screen();
    if !sitting.wants_keys() {
        return Ok(Some(reply));
    }
    let last = frame(sitting, &reply, false).unwrap_or_else(|| layout::lines(reply.pieces(), size().0));
    last.iter().try_for_each(|line| writeln!(io::stdout(), "{line}")).map(|()| None)
}

fn draw(lines: &[String]) -> io::Result<()> {
    let mut frame = Vec::new();
    queue!(frame, BeginSynchronizedUpdate)?;
    for (row, line) in (0..).zip(lines.iter().take(size().1)) {
        queue!(frame, cursor::MoveTo(0, row), Print(line), Clear(ClearType::UntilNewLine))?;
    }
    queue!(frame, Clear(ClearType::FromCursorDown), EndSynchronizedUpdate)?;
    let mut output = io::stdout().lock();
    output.write_all(&frame).and_then(|()| output.flush())
}

/// The whole screen, unless the window is too small for it. The last column is left empty, as clearing there eats a character.
fn frame(sitting: &mut Sitting, reply: &Reply, with_keys: bool) -> Option<Vec<String>> {
    let (columns, rows) = (size().0.saturating_sub(1), size().1);
    let keys = textwrap::Options::new(columns.max(2)).word_separator(textwrap::WordSeparator::AsciiSpace);
    let keys: Vec<String> = textwrap::wrap(&key_help(&sitting.game.world.keys), keys)
        .iter()
        .map(|line| line.replace('\u{a0}', " "))
        .collect();
    let mut screen = Vec::new();
    let mut words = layout::lines(reply.pieces().filter(|piece| !matches!(piece, Output::Board(_))), columns);
    let shown = reply
        .output
        .iter()
        .rev()
        .find_map(|piece| if let Output::Board(view) = piece { Some((**view).clone()) } else { None });
    if let Some(view) = sitting.game.board(Window::default()).or(shown) {
        let caption = layout::caption(&view, columns);
        let room = rows.checked_sub(caption.len() + keys.len() + WORDS)?;
        screen = [fitted(sitting, view, columns, room)?, caption].concat();
    }
    if with_keys {
        let room = rows.checked_sub(screen.len() + keys.len())?;
        words.drain(..words.len().saturating_sub(room));
        words.resize(words.len().max(WORDS.min(room)), String::new());
        words.extend(keys.into_iter().map(|line| line.dim().to_string()));
    }
    Some([screen, words].concat())
}

/// The board's lines within `columns` by `rows`. A board that is too large to see whole is cut down to fit.
fn fitted(sitting: &mut Sitting, view: BoardView, columns: usize, rows: usize) -> Option<Vec<String>> {
    const FEWEST: usize = 5;
    let (lines, width) = layout::board(&view);
    if width <= columns && lines.len() <= rows {
        return Some(lines);
    }
    let border = usize::from(view.grid);
    let across = columns.saturating_sub(border) / ((width - border) / view.columns).max(1);
    let down = rows.saturating_sub(border) / (1 + border);
    let can_scroll = !view.is_whole || view.squares.len() > 20 * 20;
    let window =
        (can_scroll && across.min(down) >= FEWEST).then_some(Window { rows: down as u32, columns: across as u32 })?;
    Some(layout::board(&sitting.game.board(window)?).0)
}

/// "8,↑ north  2,↓ south": each command, with its keys.
fn key_help(keys: &[(String, String)]) -> String {
    let mut commands: Vec<(&str, Vec<&str>)> = Vec::new();
    for (key, command) in keys {
        let arrows = [
            ("up", "↑"),
            ("down", "↓"),
            ("left", "←"),
            ("right", "→"),
            ("page_up", "PgUp"),
            ("page_down", "PgDn"),
            ("home", "Home"),
            ("end", "End"),
        ];
        let shown = arrows.iter().find(|(name, _)| name == key).map_or(key.as_str(), |(_, arrow)| arrow);
        match commands.iter_mut().find(|(known, _)| known == command) {
            Some((_, keys)) => keys.extend((key != "centre").then_some(shown)),
            None => commands.push((command, vec![shown])),
        }
    }
    let entries = commands.iter().map(|(command, keys)| format!("{} {command}", keys.join(",")).replace(' ', "\u{a0}"));
    printable(&entries.collect::<Vec<_>>().join("  ")).into()
}

/// The name by which `[keys]` knows a key.
fn name(key: KeyEvent) -> Option<String> {
    if key.kind == KeyEventKind::Release || key.modifiers.intersects(KeyModifiers::CONTROL | KeyModifiers::ALT) {
        return None;
    }
    Some(String::from(match key.code {
        KeyCode::Char(' ') => "space",
        KeyCode::Char(letter) => return Some(letter.into()),
        KeyCode::Up => "up",
        KeyCode::Down => "down",
        KeyCode::Left => "left",
        KeyCode::Right => "right",
        KeyCode::Home => "home",
        KeyCode::End => "end",
        KeyCode::PageUp => "page_up",
        KeyCode::PageDown => "page_down",
        KeyCode::KeypadBegin => "centre",
        KeyCode::Enter => "enter",
        KeyCode::Backspace => "backspace",
        KeyCode::Esc => "escape",
        _ => return None,
    }))
}
