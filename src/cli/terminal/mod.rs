//! Play at a terminal: typed commands, or single keys.

mod bindings;
mod completion;
mod editor;
mod guard;
mod key_help;
mod keyboard;
mod keys;
mod layout;
mod lines;
mod notices;

use std::io;

use super::session::Session;
use crate::Reply;

pub fn play(session: &mut Session, mut reply: Reply) -> io::Result<()> {
    enable_escape_codes();
    let guard = guard::Guard::new()?;
    let mut editor = editor::Editor::new().map_err(io::Error::other)?;
    let mut keyboard = keyboard::Keyboard::default();
    loop {
        let next = if session.wants_keys() {
            keys::play(session, reply, &guard, &mut keyboard)?
        } else {
            lines::play(session, reply, &mut editor, &mut keyboard)?
        };
        let Some(next) = next else { return Ok(()) };
        reply = next;
    }
}

/// Turns on escape codes, which the old Windows console has off, and says whether the terminal takes them.
pub fn enable_escape_codes() -> bool {
    cfg_select! {
        windows => { crossterm::ansi_support::supports_ansi() }
        _ => { true }
    }
}

/// The size that the terminal reports, which may be zero. Unlike `size` this never runs `tput`, so it can be polled.
fn reported_size() -> (u16, u16) {
    cfg_select! {
        unix => { crossterm::terminal::window_size().map_or((0, 0), |size| (size.columns, size.rows)) }
        _ => { crossterm::terminal::size().unwrap_or_default() }
    }
}

/// The terminal's columns and rows. One that reports no size is taken to be 80 by 24.
fn size() -> (usize, usize) {
    let (columns, rows) = crossterm::terminal::size().unwrap_or_default();
    (
        if columns == 0 { 80 } else { columns.into() },
        if rows == 0 { 24 } else { rows.into() },
    )
}
