//! Single keys: the board is redrawn in place, with the latest words and the keys under it.

use std::io::{self, Write};

use crossterm::style::{Print, Stylize};
use crossterm::terminal::{self, BeginSynchronizedUpdate, Clear, ClearType, EndSynchronizedUpdate};
use crossterm::{cursor, queue};

use super::guard::Guard;
use super::keyboard::{Key, Keyboard, REPEAT_DELAY};
use super::size::{reported_size, size};
use super::{key_help, layout};
use crate::cli::session::{Input, Session};
use crate::cli::watch;
use crate::world::Stock;
use crate::{BoardView, Event, Window};
use crate::{Game, Reply};

/// The lines kept free for the game's words, so that a board does not change size as they come and go.
const LEAST_WORD_ROWS: usize = 2;

/// The parts of the screen, from the top.
struct Frame {
    /// The board and its caption.
    board: Vec<String>,
    words: Vec<String>,
    /// How many lines of `words` can be shown at once.
    word_rows: usize,
    keys: Vec<String>,
}

/// What calls for a new frame.
enum Change {
    Pressed(Key),
    Resized,
    Reloaded(Reply),
}

/// Plays until the game is over, or with the reply in hand when it turns to typed input.
pub fn play(
    session: &mut Session,
    mut reply: Reply,
    guard: &Guard,
    keyboard: &mut Keyboard,
) -> io::Result<Option<Reply>> {
    terminal::enable_raw_mode()?;
    guard.enter_full_screen()?;
    let mut pages_read = 0;
    let mut last_key = Key::Other;
    while !session.is_over() && session.wants_keys() && last_key != Key::Interrupt {
        let drawn_size = reported_size();
        let frame = Frame::new(&session.game, &reply);
        let has_more = frame
            .as_ref()
            .is_some_and(|frame| frame.has_more(pages_read));
        draw(&screen(session, frame.as_ref(), pages_read))?;
        match next_change(session, keyboard, drawn_size)? {
            Change::Resized => pages_read = 0,
            Change::Reloaded(reloaded) => {
                reply = reloaded;
                pages_read = 0;
            }
            Change::Pressed(key) => {
                last_key = key;
                let Some(name) = key.name() else { continue };
                // No move is made on a board that cannot be seen, or past words that have not been.
                let has_seen_all = frame.is_some() && !has_more;
                if has_seen_all || quits(&session.game, &name) {
                    if let Some(next) = session.play(Input::Key(&name)) {
                        reply = next;
                        pages_read = 0;
                    }
                } else if has_more {
                    pages_read += 1;
                }
            }
        }
    }
    guard.leave_full_screen();
    if session.wants_keys() {
        print_last_frame(&session.game, &reply)?;
        keyboard.discard_until_idle(REPEAT_DELAY);
        return Ok(None);
    }
    keyboard.skip_repeats(last_key)?;
    terminal::disable_raw_mode()?;
    let is_interrupted = keyboard.typed_ahead.contains(&Key::Interrupt);
    Ok(if is_interrupted { None } else { Some(reply) })
}

/// The lines to draw: a page of the frame, or with no frame a request for a larger window.
fn screen(session: &Session, frame: Option<&Frame>, pages_read: usize) -> Vec<String> {
    match frame {
        Some(frame) => frame.page(pages_read, &session.message(Stock::More)),
        None => {
            let (columns, _) = size();
            layout::wrap(
                &session.message(Stock::WindowTooSmall),
                columns.saturating_sub(1),
            )
        }
    }
}

/// Whether the key called `name` ends the game.
fn quits(game: &Game, name: &str) -> bool {
    let command = game.view().command_for_key(name);
    let keys = game.view().keys();
    keys.iter()
        .any(|key| key.quits && command == Some(&key.command))
}

/// Waits for a key, for the window to differ from `drawn_size`, or for a watched world to change.
fn next_change(
    session: &mut Session,
    keyboard: &mut Keyboard,
    drawn_size: (u16, u16),
) -> io::Result<Change> {
    loop {
        if let Some(key) = keyboard.next(watch::INTERVAL)? {
            return Ok(Change::Pressed(key));
        }
        if reported_size() != drawn_size {
            return Ok(Change::Resized);
        }
        if let Some(reply) = session.reload() {
            return Ok(Change::Reloaded(reply));
        }
    }
}

/// Leaves the board and the game's last words on the ordinary screen, which is still in raw mode.
fn print_last_frame(game: &Game, reply: &Reply) -> io::Result<()> {
    let lines = match Frame::new(game, reply) {
        Some(frame) => [frame.board, frame.words].concat(),
        None => layout::lines(reply.events().iter(), size()),
    };
    for line in lines {
        write!(io::stdout(), "{line}\r\n")?;
    }
    Ok(())
}

impl Frame {
    /// There is none if the window is too small. The last column is left empty, as clearing there eats a character.
    fn new(game: &Game, reply: &Reply) -> Option<Frame> {
        let (columns, rows) = (size().0.saturating_sub(1), size().1);
        let events = reply
            .events()
            .iter()
            .filter(|event| !matches!(event, Event::Board(_)));
        let words = layout::lines(
            events.skip_while(|event| **event == Event::Gap),
            (columns, rows),
        );
        let view = board_to_show(game, reply);
        key_help::layouts(&game.view().keys(), columns).find_map(|keys| {
            let free = rows.checked_sub(keys.len() + LEAST_WORD_ROWS)?;
            let board = match &view {
                Some(view) => layout::fitted(view, (columns, free))?,
                None => Vec::new(),
            };
            Some(Frame {
                word_rows: LEAST_WORD_ROWS + free - board.len(),
                board,
                words: words.clone(),
                keys,
            })
        })
    }

    /// The words after the first `pages`. A page leaves its last line for the sign that there are more.
    fn unread(&self, pages: usize) -> &[String] {
        self.words
            .get(pages * (self.word_rows - 1)..)
            .unwrap_or_default()
    }

    fn has_more(&self, pages_read: usize) -> bool {
        self.unread(pages_read).len() > self.word_rows
    }

    fn page(&self, pages_read: usize, more: &str) -> Vec<String> {
        let mut words = self.unread(pages_read).to_vec();
        if self.has_more(pages_read) {
            words.splice(self.word_rows - 1.., [more.reverse().to_string()]);
        }
        words.resize(
            (words.len() + 1).clamp(LEAST_WORD_ROWS, self.word_rows),
            String::new(),
        );
        [&self.board[..], &words, &self.keys].concat()
    }
}

/// The board that the reply shows, or else the player's. Of the player's, there is as much as the window could hold.
fn board_to_show(game: &Game, reply: &Reply) -> Option<BoardView> {
    const LONGEST_SIDE: u32 = 500;
    let side = |cells: usize, least: u32| (cells as u32).clamp(least, LONGEST_SIDE);
    let usual = Window::default();
    let (columns, rows) = size();
    let own = game.view().board(Window {
        rows: side(rows, usual.rows),
        columns: side(columns, usual.columns),
    });
    match reply.last_board().cloned() {
        Some(shown) if shown.player.is_none() => Some(shown),
        shown => own.or(shown),
    }
}

fn draw(lines: &[String]) -> io::Result<()> {
    let mut frame = Vec::new();
    queue!(frame, BeginSynchronizedUpdate)?;
    for (row, line) in (0..).zip(lines.iter().take(size().1)) {
        queue!(
            frame,
            cursor::MoveTo(0, row),
            Print(line),
            Clear(ClearType::UntilNewLine)
        )?;
    }
    queue!(
        frame,
        Clear(ClearType::FromCursorDown),
        EndSynchronizedUpdate
    )?;
    let mut output = io::stdout().lock();
    output.write_all(&frame).and_then(|()| output.flush())
}
