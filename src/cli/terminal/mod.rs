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
mod size;
mod styled;

use std::io;

use super::console::enable_escape_codes;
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
