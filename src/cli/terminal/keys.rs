//! Single keys: the board is redrawn in place, with the latest words and the keys under it.

use std::io::{self, Write};
use std::time::Duration;

use crossterm::event::{self, Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers};
use crossterm::style::{Print, Stylize};
use crossterm::terminal::{BeginSynchronizedUpdate, Clear, ClearType, EndSynchronizedUpdate};
use crossterm::{cursor, queue};

use super::guard::Guard;
use super::{key_help, layout, size};
use crate::cli::play::{Input, Sitting};
use crate::cli::watch;
use crate::engine::{BoardView, Output, Window};
use crate::world::Stock;
use crate::{Game, Reply};

/// The lines kept free for the game's words, so that a board does not change size as they come and go.
const WORDS: usize = 2;

/// The parts of the screen, from the top.
struct Frame {
    /// The board and its caption.
    board: Vec<String>,
    words: Vec<String>,
    /// How many lines of `words` can be shown at once.
    room: usize,
    keys: Vec<String>,
}

/// Plays until the game is over, or with the reply in hand when it turns to typed input.
pub fn play(sitting: &mut Sitting, mut reply: Reply, guard: &Guard) -> io::Result<Option<Reply>> {
    guard.enter_full_screen()?;
    // Resizes are heard only from the first poll on, so that comes before the first frame.
    event::poll(Duration::ZERO)?;
    let mut pages_read = 0;
    while !sitting.is_over() && sitting.wants_keys() {
        let frame = Frame::new(&mut sitting.game, &reply);
        let has_more = frame.as_ref().is_some_and(|frame| frame.has_more(pages_read));
        draw(&match &frame {
            Some(frame) => frame.screen(pages_read, &sitting.game.stock(Stock::More)),
            None => layout::wrap(&sitting.game.stock(Stock::WindowTooSmall), size().0.saturating_sub(1)),
        })?;
        if let Some(reloaded) = reload_before_event(sitting)? {
            (reply, pages_read) = (reloaded, 0);
            continue;
        }
        let key = match event::read()? {
            Event::Key(key) if is_interrupt(key) => break,
            Event::Key(key) => name(key),
            Event::Resize(..) => {
                pages_read = 0;
                None
            }
            _ => None,
        };
        // No move is made on a board that cannot be seen, or past words that have not been.
        match key {
            Some(key) if frame.is_some() && !has_more || sitting.game.quits_on(&key) => {
                (reply, pages_read) = sitting.play(Input::Key(&key)).map_or((reply, pages_read), |next| (next, 0));
            }
            Some(_) if has_more => pages_read += 1,
            _ => {}
        }
    }
    guard.leave_full_screen();
    if !sitting.wants_keys() {
        return Ok(Some(reply));
    }
    let last = match Frame::new(&mut sitting.game, &reply) {
        Some(frame) => [frame.board, frame.words].concat(),
        None => layout::lines(reply.pieces(), size()),
    };
    last.iter().try_for_each(|line| writeln!(io::stdout(), "{line}")).map(|()| None)
}

/// Waits for an event, unless a watched world changes first.
fn reload_before_event(sitting: &mut Sitting) -> io::Result<Option<Reply>> {
    while sitting.is_watching() && !event::poll(watch::INTERVAL)? {
        if let Some(reply) = sitting.reload() {
            return Ok(Some(reply));
        }
    }
    Ok(None)
}

impl Frame {
    /// There is none if the window is too small. The last column is left empty, as clearing there eats a character.
    fn new(game: &mut Game, reply: &Reply) -> Option<Frame> {
        let (columns, rows) = (size().0.saturating_sub(1), size().1);
        let pieces = reply.pieces().filter(|piece| !matches!(piece, Output::Board(_)));
        let words = layout::lines(pieces.skip_while(|piece| **piece == Output::Gap), (columns, rows));
        let view = view(game, reply);
        key_help::choices(&game.world, columns).find_map(|keys| {
            let free = rows.checked_sub(keys.len() + WORDS)?;
            let board = view.as_ref().map_or(Some(Vec::new()), |view| layout::fitted(view, (columns, free)))?;
            Some(Frame { room: WORDS + free - board.len(), board, words: words.clone(), keys })
        })
    }

    /// The words after the first `pages`. A page leaves its last line for the sign that there are more.
    fn unread(&self, pages: usize) -> &[String] {
        self.words.get(pages * (self.room - 1)..).unwrap_or_default()
    }

    fn has_more(&self, pages_read: usize) -> bool {
        self.unread(pages_read).len() > self.room
    }

    fn screen(&self, pages_read: usize, more: &str) -> Vec<String> {
        let mut words = self.unread(pages_read).to_vec();
        if self.has_more(pages_read) {
            words.splice(self.room - 1.., [more.reverse().to_string()]);
        }
        words.resize((words.len() + 1).clamp(WORDS, self.room), String::new());
        [&self.board[..], &words, &self.keys].concat()
    }
}

/// The board that the reply shows, or else the player's. Of the player's, there is as much as the window could hold.
fn view(game: &mut Game, reply: &Reply) -> Option<BoardView> {
    const MOST: u32 = 500;
    let side = |cells: usize, least: u32| (cells as u32).clamp(least, MOST);
    let (usual, (columns, rows)) = (Window::default(), size());
    let own = game.board(Window { rows: side(rows, usual.rows), columns: side(columns, usual.columns) });
    let shown = reply.output.iter().rev().find_map(|piece| match piece {
        Output::Board(view) => Some((**view).clone()),
        _ => None,
    });
    match shown {
        Some(shown) if shown.player.is_none() => Some(shown),
        shown => own.or(shown),
    }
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

fn is_interrupt(key: KeyEvent) -> bool {
    key.modifiers.contains(KeyModifiers::CONTROL) && matches!(key.code, KeyCode::Char('c' | 'd'))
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
