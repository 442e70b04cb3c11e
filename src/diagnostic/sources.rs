//! The text of every loaded file, with offsets that run on from each file to the next.

use std::ops::Range;

/// A stretch of source. Each file has its own range of offsets, so a span needs no file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Span {
    pub start: u32,
    pub end: u32,
}

impl Span {
    /// The span of a value that is in no file, such as the blank that replaces a value of the wrong kind.
    pub const STAND_IN: Span = Span {
        start: u32::MAX,
        end: u32::MAX,
    };

    pub fn new(base: u32, range: Range<usize>) -> Self {
        Span {
            start: base + range.start as u32,
            end: base + range.end as u32,
        }
    }
}

impl Default for Span {
    fn default() -> Self {
        Span::STAND_IN
    }
}

#[derive(Debug)]
pub struct File {
    pub name: String,
    pub text: String,
    /// The offset of its first byte.
    pub base: u32,
    line_starts: std::sync::OnceLock<Vec<u32>>,
}

/// Where a span starts, in lines and columns counted from 1.
pub struct Position<'a> {
    pub file: &'a File,
    pub line: usize,
    pub column: usize,
    pub line_text: &'a str,
    /// The part of `line_text` that the span covers.
    pub within_line: Range<usize>,
}

#[derive(Debug, Default)]
pub struct Sources {
    files: Vec<File>,
}

impl Sources {
    #[cfg(feature = "tools")]
    pub fn files(&self) -> impl Iterator<Item = &File> {
        self.files.iter()
    }

    /// The offset at which the next file will start.
    pub fn end(&self) -> u32 {
        self.files
            .last()
            .map_or(0, |last| last.base + last.text.len() as u32 + 1)
    }

    pub fn add(&mut self, name: String, text: String) -> &File {
        let base = self.end();
        self.files.push(File {
            name,
            text,
            base,
            line_starts: Default::default(),
        });
        &self.files[self.files.len() - 1]
    }

    fn file(&self, span: Span) -> Option<&File> {
        let after = self.files.partition_point(|file| file.base <= span.start);
        let file = self.files.get(after.checked_sub(1)?)?;
        ((span.start - file.base) as usize <= file.text.len()).then_some(file)
    }

    /// The source text under `span`.
    pub fn text(&self, span: Span) -> &str {
        let slice = |file: &File| {
            (span.start - file.base) as usize..span.end.saturating_sub(file.base) as usize
        };
        self.file(span)
            .and_then(|file| file.text.get(slice(file)))
            .unwrap_or_default()
    }

    pub fn position(&self, span: Span) -> Option<Position<'_>> {
        let file = self.file(span)?;
        let starts = file.line_starts.get_or_init(|| {
            let breaks = file.text.match_indices('\n').map(|(at, _)| at as u32 + 1);
            std::iter::once(0).chain(breaks).collect()
        });
        let offset = span.start - file.base;
        let line = starts.partition_point(|&start| start <= offset);
        let line_start = starts[line - 1] as usize;
        let line_end = starts
            .get(line)
            .map_or(file.text.len(), |&next| next as usize - 1);
        let line_text = &file.text[line_start..line_end];
        let start = line_text.floor_char_boundary(offset as usize - line_start);
        let end =
            line_text.ceil_char_boundary(start + span.end.saturating_sub(span.start) as usize);
        let column = line_text[..start].chars().count() + 1;
        Some(Position {
            file,
            line,
            column,
            line_text,
            within_line: start..end,
        })
    }

    /// `file:line:column`.
    pub fn location(&self, span: Span) -> String {
        let describe = |at: Position| format!("{}:{}:{}", at.file.name, at.line, at.column);
        self.position(span).map(describe).unwrap_or_default()
    }
}
