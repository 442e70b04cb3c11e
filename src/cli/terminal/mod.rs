//! Play at a terminal: typed commands, or single keys.

mod completion;
mod guard;
mod key_help;
mod keys;
mod layout;
mod lines;
mod notices;

use std::io;

use super::play::Sitting;
use crate::Reply;

pub fn play(sitting: &mut Sitting, mut reply: Reply) -> io::Result<()> {
    let guard = guard::Guard::new()?;
    loop {
        let next =
            if sitting.wants_keys() { keys::play(sitting, reply, &guard)? } else { lines::play(sitting, reply)? };
        let Some(next) = next else { return Ok(()) };
        reply = next;
    }
}

/// The terminal's columns and rows. One that reports no size is taken to be 80 by 24.
fn size() -> (usize, usize) {
    let (columns, rows) = crossterm::terminal::size().unwrap_or_default();
    (if columns == 0 { 80 } else { columns.into() }, if rows == 0 { 24 } else { rows.into() })
}
