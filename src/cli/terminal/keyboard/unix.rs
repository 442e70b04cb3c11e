//! Keys from a Unix terminal. Bytes are read one at a time, so that none is taken beyond the end of a key.

use std::io;
use std::time::Duration;

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::io::retry_on_intr;
use rustix::stdio::stdin;

use super::key::Key;

const ESCAPE: u8 = 0x1b;
/// How long to wait for the next byte of a key. An escape that nothing follows in this time is the Escape key.
const BYTE_TIMEOUT: Duration = Duration::from_millis(50);

pub fn read_key(timeout: Duration) -> io::Result<Option<Key>> {
    match read_byte(timeout)? {
        None => Ok(None),
        Some(ESCAPE) => read_escaped().map(Some),
        Some(first) => read_character(first).map(Some),
    }
}

fn read_byte(timeout: Duration) -> io::Result<Option<u8>> {
    let timeout = Timespec::try_from(timeout).map_err(io::Error::other)?;
    let mut terminal = [PollFd::from_borrowed_fd(stdin(), PollFlags::IN)];
    if retry_on_intr(|| poll(&mut terminal, Some(&timeout)))? == 0 {
        return Ok(None);
    }
    let mut byte = [0];
    match retry_on_intr(|| rustix::io::read(stdin(), &mut byte))? {
        0 => Err(io::ErrorKind::UnexpectedEof.into()),
        _ => Ok(Some(byte[0])),
    }
}

/// Reads the rest of a UTF-8 character, whose first byte has a leading one for each byte in it.
fn read_character(first: u8) -> io::Result<Key> {
    let mut bytes = vec![first];
    for _ in 1..first.leading_ones() {
        bytes.extend(read_byte(BYTE_TIMEOUT)?);
    }
    let character = str::from_utf8(&bytes)
        .ok()
        .and_then(|text| text.chars().next());
    Ok(character.map_or(Key::Other, Key::sending))
}

/// Reads what follows an escape.
fn read_escaped() -> io::Result<Key> {
    match read_byte(BYTE_TIMEOUT)? {
        None | Some(ESCAPE) => Ok(Key::Named("escape")),
        Some(b'[' | b'O') => read_sequence(),
        // A character typed with Alt.
        Some(first) => read_character(first).map(|_| Key::Other),
    }
}

/// Reads the parameters and the final byte of a control sequence.
fn read_sequence() -> io::Result<Key> {
    let mut parameters = String::new();
    while let Some(byte) = read_byte(BYTE_TIMEOUT)? {
        // The Linux console starts its function keys with a second bracket.
        if byte.is_ascii_digit() || b";:[".contains(&byte) {
            parameters.push(byte.into());
        } else {
            return Ok(sequence_key(&parameters, byte));
        }
    }
    Ok(Key::Other)
}

fn sequence_key(parameters: &str, final_byte: u8) -> Key {
    // The modifiers are 1 for none and 2 for Shift. A key with any other is not the world's.
    let (number, modifiers) = parameters.split_once(';').unwrap_or((parameters, "1"));
    if !matches!(modifiers, "1" | "2") {
        return Key::Other;
    }
    match (number, final_byte) {
        ("" | "1", b'A') => Key::Named("up"),
        ("" | "1", b'B') => Key::Named("down"),
        ("" | "1", b'C') => Key::Named("right"),
        ("" | "1", b'D') => Key::Named("left"),
        ("" | "1", b'H') | ("1" | "7", b'~') => Key::Named("home"),
        ("" | "1", b'F') | ("4" | "8", b'~') => Key::Named("end"),
        ("5", b'~') => Key::Named("page_up"),
        ("6", b'~') => Key::Named("page_down"),
        // As sent by xterm, by the Linux console and PuTTY, by rxvt, and by kitty.
        ("" | "1", b'E') | ("", b'G' | b'u') | ("57427", b'~' | b'u') => Key::Named("centre"),
        _ => Key::Other,
    }
}
