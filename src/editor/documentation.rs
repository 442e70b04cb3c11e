//! The text of a hover or of a completion, in the markup that the editor shows.

use serde_json::{Value, json};

use crate::diagnostic::printable;

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Markup {
    #[default]
    Plain,
    Markdown,
}

impl Markup {
    /// The first of an editor's list of formats.
    pub fn preferred(formats: &Value) -> Markup {
        if formats[0] == "markdown" {
            Markup::Markdown
        } else {
            Markup::Plain
        }
    }
}

enum Paragraph {
    /// The manual's own Markdown.
    Prose(String),
    /// Code, or anything from a world, which must never be read as markup.
    Source(String),
}

#[derive(Default)]
pub struct Documentation(Vec<Paragraph>);

/// The most characters of a world's text that are shown.
const LONGEST_SOURCE: usize = 1_000;

impl Documentation {
    pub fn prose(mut self, text: &str) -> Self {
        if !text.is_empty() {
            self.0.push(Paragraph::Prose(text.into()));
        }
        self
    }

    pub fn source(mut self, text: &str) -> Self {
        let text = text.trim();
        let shown = match text.char_indices().nth(LONGEST_SOURCE) {
            Some((end, _)) => format!("{}…", &text[..end]),
            None => text.into(),
        };
        if !shown.is_empty() {
            self.0.push(Paragraph::Source(printable(&shown).into()));
        }
        self
    }

    pub fn then(mut self, more: Documentation) -> Self {
        self.0.extend(more.0);
        self
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The protocol's `MarkupContent`.
    pub fn content(&self, markup: Markup) -> Value {
        let paragraphs = self.0.iter().map(|paragraph| match paragraph {
            Paragraph::Source(text) if markup == Markup::Markdown => fenced(text),
            Paragraph::Prose(text) | Paragraph::Source(text) => text.clone(),
        });
        let kind = if markup == Markup::Markdown {
            "markdown"
        } else {
            "plaintext"
        };
        json!({ "kind": kind, "value": Vec::from_iter(paragraphs).join("\n\n") })
    }
}

/// A code block whose fence is longer than any run of backticks in it.
fn fenced(text: &str) -> String {
    let longest = text
        .split(|letter| letter != '`')
        .map(str::len)
        .max()
        .unwrap_or(0);
    let fence = "`".repeat(longest.max(2) + 1);
    format!("{fence}\n{text}\n{fence}")
}
