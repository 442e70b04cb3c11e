//! Reads the value of a TOML string, closed or not, and remembers where each part of it stands in the file.

use std::ops::Range;

/// The value of a string or a key.
pub struct Contents {
    pub value: String,
    runs: Vec<Run>,
}

/// Text without escapes, or one escaped character.
struct Run {
    in_value: Range<usize>,
    in_file: Range<usize>,
}

impl Contents {
    /// Reads the token at `range` of `text`. A bare one is its own value.
    pub fn of(text: &str, range: &Range<usize>) -> Contents {
        let inside = Contents::inside(text, range);
        let has_escapes = text[range.clone()].starts_with('"');
        let mut contents = Contents {
            value: String::new(),
            runs: Vec::new(),
        };
        let mut start = inside.start;
        while has_escapes && let Some((plain, escape)) = text[start..inside.end].split_once('\\') {
            let backslash = start + plain.len();
            let (letter, length) = unescape(escape);
            contents.push(plain, start..backslash);
            start = backslash + 1 + length;
            if let Some(letter) = letter {
                contents.push(letter.encode_utf8(&mut [0; 4]), backslash..start);
            }
        }
        contents.push(&text[start..inside.end], start..inside.end);
        contents
    }

    fn push(&mut self, text: &str, in_file: Range<usize>) {
        let in_value = self.value.len()..self.value.len() + text.len();
        self.value.push_str(text);
        self.runs.push(Run { in_value, in_file });
    }

    /// The part of the token at `range` that is between its quotes.
    pub fn inside(text: &str, range: &Range<usize>) -> Range<usize> {
        let token = &text[range.clone()];
        for quotes in ["\"\"\"", "'''", "\"", "'"] {
            if let Some(rest) = token.strip_prefix(quotes) {
                let start = range.start + quotes.len();
                return start..start + rest.strip_suffix(quotes).unwrap_or(rest).len();
            }
        }
        range.clone()
    }

    /// Where `range` of the value stands in the file.
    pub fn locate(&self, range: &Range<usize>) -> Range<usize> {
        let after = self
            .runs
            .partition_point(|run| run.in_value.start <= range.start);
        let first = &self.runs[after - 1];
        let start = first.in_file.start + (range.start - first.in_value.start);
        if range.is_empty() {
            return start..start;
        }
        let last = &self.runs[self
            .runs
            .partition_point(|run| run.in_value.end < range.end)];
        start..last.in_file.end - (last.in_value.end - range.end)
    }
}

/// What the escape after a backslash stands for, and its length. An escaped line break stands for nothing.
fn unescape(escape: &str) -> (Option<char>, usize) {
    let code = |digits: usize| {
        let number = u32::from_str_radix(escape.get(1..=digits)?, 16).ok()?;
        Some((Some(char::from_u32(number)?), 1 + digits))
    };
    let known = match escape.chars().next() {
        Some(quoted @ ('"' | '\\')) => Some((Some(quoted), 1)),
        Some('n') => Some((Some('\n'), 1)),
        Some('b' | 't' | 'f' | 'r' | 'e') => Some((Some(' '), 1)),
        Some('x') => code(2),
        Some('u') => code(4),
        Some('U') => code(8),
        Some(' ' | '\t' | '\n') => Some((None, escape.len() - escape.trim_ascii_start().len())),
        _ => None,
    };
    known.unwrap_or((Some('\\'), 0))
}
