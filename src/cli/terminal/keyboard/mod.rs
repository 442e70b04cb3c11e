//! Reads single keys.
//!
//! crossterm's reader is not used, for two reasons. It drops the keypad's centre key on most terminals, and it reads
//! ahead into a buffer of its own, where the line editor could not reach what the player had typed.

#[cfg(unix)]
mod unix;
#[cfg(any(windows, test))]
mod windows;

use std::collections::VecDeque;
use std::io;
use std::time::Duration;

#[cfg(unix)]
use unix::read_key;
#[cfg(windows)]
use windows::read_key;

/// A key that is held down starts to repeat within this time. X11 has the longest usual delay, at 660 ms.
pub const REPEAT_DELAY: Duration = Duration::from_millis(700);

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Key {
    /// A character. Enter is a line feed.
    Text(char),
    /// A key that types nothing, by its name in `[keys]`.
    Named(&'static str),
    /// Ctrl-C or Ctrl-D.
    Interrupt,
    /// A key that a world cannot use.
    Other,
}

impl Key {
    pub const ENTER: Key = Key::Text('\n');

    /// The key that sends `character` to a terminal.
    fn sending(character: char) -> Key {
        match character {
            '\r' => Key::ENTER,
            '\x03' | '\x04' => Key::Interrupt,
            '\x08' | '\x7f' => Key::Named("backspace"),
            '\x1b' => Key::Named("escape"),
            _ if character.is_control() => Key::Other,
            _ => Key::Text(character),
        }
    }

    /// The name by which `[keys]` knows the key.
    pub fn name(self) -> Option<String> {
        match self {
            Key::Text(' ') => Some("space".into()),
            Key::ENTER => Some("enter".into()),
            Key::Text(character) => Some(character.into()),
            Key::Named(name) => Some(name.into()),
            Key::Interrupt | Key::Other => None,
        }
    }
}

#[derive(Default)]
pub struct Keyboard {
    /// Keys that have been taken from the terminal but not yet played, the oldest first.
    pub typed_ahead: VecDeque<Key>,
}

impl Keyboard {
    /// The next key, if one is pressed within `timeout`.
    pub fn next(&mut self, timeout: Duration) -> io::Result<Option<Key>> {
        match self.typed_ahead.pop_front() {
            Some(key) => Ok(Some(key)),
            None => read_key(timeout),
        }
    }

    /// Drops the repeats of `held`, until it is let go or another key is pressed. That other key is kept.
    pub fn skip_repeats(&mut self, held: Key) -> io::Result<()> {
        while let Some(key) = self.next(REPEAT_DELAY)? {
            if key != held {
                self.typed_ahead.push_front(key);
                break;
            }
        }
        Ok(())
    }

    /// Drops all input until there has been none for the length of `pause`, so that the shell does not get it.
    pub fn discard_until_idle(&mut self, pause: Duration) {
        while let Ok(Some(_)) = self.next(pause) {}
    }
}
