//! Turns a file's bytes into text, however an editor saved them.

use unicode_normalization::{UnicodeNormalization, is_nfc};

/// The characters of Windows-1252 from 0x80 to 0x9F. The rest are as in Unicode.
const WINDOWS_1252: &str = "€\u{81}‚ƒ„…†‡ˆ‰Š‹Œ\u{8d}Ž\u{8f}\u{90}‘’“”•–—˜™š›œ\u{9d}žŸ";

/// Reads UTF-8, UTF-16 or Windows-1252 as text with `\n` line ends, composed accents and no byte-order mark.
pub fn decode(bytes: Vec<u8>) -> String {
    let mut text = match bytes[..] {
        [0xff, 0xfe, ..] | [1..=255, 0, ..] => utf16(&bytes, u16::from_le_bytes),
        [0xfe, 0xff, ..] | [0, 1..=255, ..] => utf16(&bytes, u16::from_be_bytes),
        _ => String::from_utf8(bytes).unwrap_or_else(|error| mixed(error.as_bytes())),
    };
    let marks = text.len() - text.trim_start_matches('\u{feff}').len();
    text.drain(..marks);
    if text.contains('\r') {
        text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace('\r', "\n");
    }
    // An old end-of-file mark, and the padding that some editors leave.
    text.truncate(text.trim_end_matches(['\u{1a}', '\0']).len());
    if text.is_ascii() || is_nfc(&text) { text } else { text.nfc().collect() }
}

fn utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> String {
    let units: Vec<u16> = bytes.as_chunks().0.iter().copied().map(unit).collect();
    String::from_utf16_lossy(&units)
}

/// UTF-8 where it is valid, and Windows-1252 for each byte where it is not.
fn mixed(bytes: &[u8]) -> String {
    let legacy =
        |&byte: &u8| WINDOWS_1252.chars().nth(usize::from(byte).wrapping_sub(0x80)).unwrap_or(char::from(byte));
    bytes.utf8_chunks().flat_map(|chunk| chunk.valid().chars().chain(chunk.invalid().iter().map(legacy))).collect()
}
