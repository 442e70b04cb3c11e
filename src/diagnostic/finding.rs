//! A diagnostic as the tools report it, which needs no sources to be read.

use super::{Diagnostic, Fix, Sources, Span, render};

/// An error, a warning or a fault in a world.
///
/// Its fields can quote the world's text as it is, control characters included. [`Finding::render`] leaves those out.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Finding {
    /// If it is only a warning, the name by which a world can allow it.
    pub warning: Option<&'static str>,
    /// What is wrong.
    pub message: String,
    /// What to try.
    pub hint: Option<String>,
    /// Where it starts, if it is in a file.
    pub start: Option<Location>,
    /// The place just past its end.
    pub end: Option<Location>,
    /// The cure, where it is certain.
    pub fix: Option<Edit>,
    /// A second place that explains it, with its label.
    #[cfg_attr(not(feature = "tools"), expect(dead_code))]
    pub(crate) related: Option<(Location, &'static str)>,
    plain: String,
    coloured: String,
}

/// A change to one of a world's files, whose line ends are counted as one character each.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Edit {
    /// The first character to replace.
    pub start: Location,
    /// The place just past the last. For an insertion it is the same as `start`.
    pub end: Location,
    /// What to put there.
    pub text: String,
}

/// A place in a world's source.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Location {
    /// The file's path.
    pub file: String,
    /// The line, counted from 1.
    pub line: usize,
    /// The character within the line, counted from 1.
    pub column: usize,
}

impl Finding {
    pub(crate) fn new(diagnostic: &Diagnostic, sources: &Sources) -> Finding {
        let locate = |start| {
            let position = sources.position(Span { start, end: start })?;
            Some(Location {
                file: position.file.name.clone(),
                line: position.line,
                column: position.column,
            })
        };
        let edit = |fix: &Fix| {
            Some(Edit {
                start: locate(fix.span.start)?,
                end: locate(fix.span.end)?,
                text: fix.text.clone(),
            })
        };
        Finding {
            fix: diagnostic.fix.as_deref().and_then(edit),
            warning: diagnostic.warning_name(),
            message: diagnostic.problem.to_string(),
            hint: diagnostic.hint.clone(),
            start: locate(diagnostic.span.start),
            end: locate(diagnostic.span.end),
            related: diagnostic
                .related
                .and_then(|(span, label)| Some((locate(span.start)?, label))),
            plain: render(diagnostic, sources, false),
            coloured: render(diagnostic, sources, true),
        }
    }

    /// The message with its source line, a caret and its hint. With `colour`, it has a terminal's escape codes.
    pub fn render(&self, colour: bool) -> &str {
        if colour { &self.coloured } else { &self.plain }
    }
}
