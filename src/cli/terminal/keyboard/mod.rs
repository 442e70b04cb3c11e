//! Reads single keys.
//!
//! crossterm's reader is not used, for two reasons. It drops the keypad's centre key on most terminals, and it reads
//! ahead into a buffer of its own, where the line editor could not reach what the player had typed.

mod key;
#[cfg(unix)]
mod unix;
#[cfg(any(windows, test))]
mod windows;

use std::collections::VecDeque;
use std::io;
use std::time::Duration;

pub use key::Key;
#[cfg(unix)]
use unix::read_key;
#[cfg(windows)]
use windows::read_key;

/// A key that is held down starts to repeat within this time. X11 has the longest usual delay, at 660 ms.
pub const REPEAT_DELAY: Duration = Duration::from_millis(700);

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
