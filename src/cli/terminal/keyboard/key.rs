//! A key, whichever system it was read from.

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
    pub(super) fn sending(character: char) -> Key {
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
