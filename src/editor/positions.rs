//! Converts between the editor's positions and offsets into the text that the compiler reads.
//!
//! The editor counts lines, and UTF-16 code units within them. The compiler counts bytes of the text as
//! [`normalise`](crate::source::normalise) gives it: with `\n` line ends, composed accents and no byte-order mark.

use std::iter::once;

use unicode_normalization::char::canonical_combining_class;
use unicode_normalization::{IsNormalized, UnicodeNormalization, is_nfc_quick};

#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Position {
    pub line: u32,
    pub character: u32,
}

/// A run of plain ASCII within one line, perhaps empty, in which a byte is a code unit.
struct Run {
    offset: usize,
    start: Position,
    length: usize,
}

/// The runs of a text, in order. Between each and the next is a line end, or one character that is not ASCII.
pub struct Positions(Vec<Run>);

impl Positions {
    /// `written` is the text as the editor has it.
    pub fn of(written: &str) -> Positions {
        let mut rest = written.trim_start_matches('\u{feff}');
        let mut start = Position {
            line: 0,
            character: code_units(&written[..written.len() - rest.len()]),
        };
        let mut offset = 0;
        let mut runs = Vec::new();
        loop {
            let length = plain_length(rest);
            runs.push(Run {
                offset,
                start,
                length,
            });
            rest = &rest[length..];
            offset += length;
            start.character += length as u32;
            if rest.is_empty() {
                return Positions(runs);
            }
            if let Some((line_end, lines)) = line_end(rest) {
                rest = &rest[line_end.len()..];
                offset += 1;
                start = Position {
                    line: start.line + lines,
                    character: 0,
                };
            } else {
                let cluster = first_cluster(rest);
                rest = &rest[cluster.len()..];
                offset += cluster.nfc().map(char::len_utf8).sum::<usize>();
                start.character += code_units(cluster);
            }
        }
    }

    pub fn position(&self, offset: usize) -> Position {
        let after = self.0.partition_point(|run| run.offset <= offset);
        let run = &self.0[after.saturating_sub(1)];
        let within = offset.saturating_sub(run.offset).min(run.length);
        Position {
            character: run.start.character + within as u32,
            ..run.start
        }
    }

    /// A position past the end of its line stands for that end.
    pub fn offset(&self, position: Position) -> usize {
        let after = self.0.partition_point(|run| run.start <= position);
        let run = &self.0[after.saturating_sub(1)];
        if run.start.line < position.line {
            return run.offset + run.length;
        }
        let within = position.character.saturating_sub(run.start.character);
        run.offset + run.length.min(within as usize)
    }
}

fn code_units(text: &str) -> u32 {
    text.encode_utf16().count() as u32
}

/// The line end that `text` starts with, and how many lines the editor takes it for.
fn line_end(text: &str) -> Option<(&'static str, u32)> {
    let line_ends = [("\r\r\n", 2), ("\r\n", 1), ("\r", 1), ("\n", 1)];
    line_ends.into_iter().find(|(end, _)| text.starts_with(end))
}

/// The length of the run that `text` starts with. A letter that an accent follows is no part of it.
fn plain_length(text: &str) -> usize {
    let is_plain = |byte: &u8| byte.is_ascii() && !b"\r\n".contains(byte);
    let length = text.bytes().take_while(is_plain).count();
    if text[length..].starts_with(may_compose) {
        length.saturating_sub(1)
    } else {
        length
    }
}

/// The first character, with the accents that follow it.
fn first_cluster(text: &str) -> &str {
    let next = text
        .char_indices()
        .skip(1)
        .find(|&(_, letter)| !may_compose(letter));
    &text[..next.map_or(text.len(), |(at, _)| at)]
}

/// Whether normalisation may join `letter` to the character before it.
fn may_compose(letter: char) -> bool {
    canonical_combining_class(letter) != 0 || is_nfc_quick(once(letter)) == IsNormalized::Maybe
}
