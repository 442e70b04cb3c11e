//! Turns a file's bytes into text, however an editor saved them.

use encoding_rs::WINDOWS_1252;
use unicode_normalization::{UnicodeNormalization, is_nfc};

use crate::diagnostic::EncodingDoubt;

/// An exported page is given text that is decoded and composed already, so its module leaves out the tables for that.
const IS_ALWAYS_UTF8: bool = cfg!(all(feature = "utf8-only", target_family = "wasm"));

/// A file's text, with its own line ends.
pub struct Decoded {
    pub text: String,
    /// Why the text may not be what its author wrote, and the offset of the first character in doubt.
    #[cfg_attr(not(feature = "tools"), expect(dead_code))]
    pub doubt: Option<(EncodingDoubt, usize)>,
}

impl Decoded {
    /// Reads UTF-8 if all the bytes are valid. Otherwise it follows a byte-order mark, or else reads Windows-1252.
    pub fn new(bytes: Vec<u8>) -> Decoded {
        let not_utf8 = match String::from_utf8(bytes) {
            Ok(text) => return Decoded { text, doubt: None },
            Err(_) if IS_ALWAYS_UTF8 => {
                return Decoded {
                    text: String::new(),
                    doubt: None,
                };
            }
            Err(error) => error,
        };
        let (text, encoding, is_malformed) = WINDOWS_1252.decode(not_utf8.as_bytes());
        let doubt = if encoding == WINDOWS_1252 {
            // Each byte has become one character.
            let first_invalid = text.char_indices().nth(not_utf8.utf8_error().valid_up_to());
            first_invalid.map(|(offset, _)| (EncodingDoubt::Windows1252, offset))
        } else if is_malformed {
            text.find(char::REPLACEMENT_CHARACTER)
                .map(|offset| (EncodingDoubt::Malformed(encoding.name()), offset))
        } else {
            None
        };
        Decoded {
            text: text.into_owned(),
            doubt,
        }
    }
}

/// A file's text in the form that [`normalise`] gives.
pub fn decode(bytes: Vec<u8>) -> String {
    normalise(Decoded::new(bytes).text)
}

/// `text` with `\n` line ends, composed accents and no byte-order mark.
pub fn normalise(mut text: String) -> String {
    let marks = text.len() - text.trim_start_matches('\u{feff}').len();
    text.drain(..marks);
    if text.contains('\r') {
        text = text
            .replace("\r\r\n", "\n")
            .replace("\r\n", "\n")
            .replace('\r', "\n");
    }
    // An old end-of-file mark, and the padding that some editors leave.
    text.truncate(text.trim_end_matches(['\u{1a}', '\0']).len());
    if IS_ALWAYS_UTF8 || text.is_ascii() || is_nfc(&text) {
        text
    } else {
        text.nfc().collect()
    }
}
