//! Text with its tags resolved.

use super::{Expr, Type, VariationId};
use crate::diagnostic::Span;

#[derive(Clone, Debug, Default)]
pub struct Template {
    pub parts: Box<[Part]>,
    /// Where it is written, if it is a whole string of the source.
    pub span: Span,
}

impl Template {
    pub fn new(parts: impl Into<Box<[Part]>>) -> Self {
        Template {
            parts: parts.into(),
            span: Span::STAND_IN,
        }
    }

    pub fn plain(text: impl Into<Box<str>>) -> Self {
        Template::new([Part::Prose(text.into())])
    }

    pub fn written_at(self, span: Span) -> Self {
        Template { span, ..self }
    }

    /// The text, if it is the same in every state.
    pub fn constant(&self) -> Option<&str> {
        match &self.parts[..] {
            [] => Some(""),
            [Part::Prose(text)] => Some(text),
            _ => None,
        }
    }
}

/// Appends prose, without the doubled spaces and empty lines that a skipped `{if}` leaves behind.
pub fn append_prose(text: &mut String, mut prose: &str) {
    if prose.starts_with(' ') && text.ends_with([' ', '\n']) {
        prose = prose.trim_start_matches(' ');
    }
    while let Some(rest) = prose.strip_prefix('\n') {
        text.truncate(text.trim_end_matches(' ').len());
        if !text.ends_with("\n\n") {
            text.push('\n');
        }
        prose = rest;
    }
    text.push_str(prose);
}

#[derive(Clone, Debug)]
pub enum Part {
    Prose(Box<str>),
    Value(Expr, Type),
    /// Text whose first letter is made a capital.
    Capital(Expr),
    /// The first branch whose condition holds. An `else` has the condition `true`.
    Choice(Vec<(Expr, Template)>),
    /// One of these variants, as the count of its showings decides.
    Varying(VariationId, Vec<Template>),
    Styled(Style, Template),
    /// Prose that keeps its spaces and line breaks.
    Verbatim(Box<str>),
}

/// How varying text moves on from one variant to the next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sequence {
    FirstTime,
    InOrder,
    InTurn,
    OneOf,
}

impl Sequence {
    pub fn tag(self) -> &'static str {
        match self {
            Sequence::FirstTime => "first time",
            Sequence::InOrder => "in order",
            Sequence::InTurn => "in turn",
            Sequence::OneOf => "one of",
        }
    }
}

/// One varying tag of one owner. Each thing of a kind has its own.
#[derive(Debug)]
pub struct Variation {
    pub sequence: Sequence,
    /// What saves know it by: its owner, a hash of its text, and its place among the owner's that are the same.
    pub key: String,
    pub span: Span,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Style {
    Bold,
    Italics,
    FixedWidth,
}

impl Style {
    pub fn tag(self) -> &'static str {
        match self {
            Style::Bold => "in bold",
            Style::Italics => "in italics",
            Style::FixedWidth => "in fixed width",
        }
    }
}
