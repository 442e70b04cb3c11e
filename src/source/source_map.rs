//! Finds where a part of a TOML string's value stands in the file, past any escapes.

use std::ops::Range;

use toml_parser::decoder::{Encoding, StringBuilder};

use super::Text;
use crate::diagnostic::{Sources, Span};

pub struct SourceMap {
    whole: Span,
    /// Runs that stand unchanged in the file: their offset in the value, and in the quoted source.
    runs: Vec<(usize, usize)>,
}

impl SourceMap {
    pub fn of(text: &Text, sources: &Sources) -> Self {
        let raw = sources.text(text.span);
        let encoding = match raw.as_bytes() {
            [b'"', b'"', b'"', ..] => Encoding::MlBasicString,
            [b'\'', b'\'', b'\'', ..] => Encoding::MlLiteralString,
            [b'"', ..] => Encoding::BasicString,
            [b'\'', ..] => Encoding::LiteralString,
            _ => {
                return SourceMap {
                    whole: text.span,
                    runs: vec![(0, 0)],
                };
            }
        };
        let mut recorder = Recorder {
            raw,
            length: 0,
            raw_end: 1,
            runs: Vec::new(),
        };
        let token = toml_parser::Raw::new_unchecked(
            raw,
            Some(encoding),
            toml_parser::Span::new_unchecked(0, raw.len()),
        );
        let _string = token.decode_scalar(&mut recorder, &mut ());
        SourceMap {
            whole: text.span,
            runs: recorder.runs,
        }
    }

    /// The location in the file of `range` in the string's value.
    pub fn span(&self, range: Range<usize>) -> Span {
        let in_file = |offset: usize| {
            let run = self
                .runs
                .partition_point(|&(start, _)| start <= offset)
                .saturating_sub(1);
            let (start, raw_start) = self.runs.get(run).copied().unwrap_or((0, 1));
            self.whole
                .start
                .saturating_add((raw_start + offset.saturating_sub(start)) as u32)
                .min(self.whole.end)
        };
        Span {
            start: in_file(range.start),
            end: in_file(range.end),
        }
    }
}

/// Notes where each piece of a string came from, as the TOML parser decodes it.
struct Recorder<'s> {
    raw: &'s str,
    /// The length of the value so far.
    length: usize,
    /// Where in `raw` the last piece ended.
    raw_end: usize,
    runs: Vec<(usize, usize)>,
}

impl<'s> StringBuilder<'s> for Recorder<'s> {
    fn clear(&mut self) {
        self.length = 0;
        self.runs.clear();
    }

    fn push_str(&mut self, piece: &'s str) -> bool {
        // A piece is a slice of `raw`, unless the parser made it up, as it does for a line break.
        let offset = piece.as_ptr().addr().wrapping_sub(self.raw.as_ptr().addr());
        let start = if offset <= self.raw.len() {
            offset
        } else {
            self.raw_end
        };
        self.runs.push((self.length, start));
        self.length += piece.len();
        self.raw_end = start + piece.len();
        true
    }

    fn push_char(&mut self, escaped: char) -> bool {
        self.runs.push((self.length, self.raw_end));
        self.length += escaped.len_utf8();
        self.raw_end += 2;
        true
    }
}
