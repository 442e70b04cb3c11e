//! Located errors: what went wrong, where, and what to try.

#[cfg(feature = "tools")]
mod finding;
pub mod limits;
#[cfg(feature = "tools")]
mod mention;
mod problem;
mod render;
mod sources;
mod suggest;
mod warning;

#[cfg(feature = "tools")]
pub use finding::{Edit, Finding, Location};
#[cfg(feature = "tools")]
pub use mention::{Mentions, Name, NameKind, Scope};
pub use problem::Problem;
pub use render::{printable, render};
pub use sources::{Sources, Span};
pub use suggest::{closest, did_you_mean};
pub use warning::{EncodingDoubt, Warning};

/// An exported page is only ever given a world that has been checked, so its module leaves out the advice on mistakes.
pub const GIVES_ADVICE: bool = !cfg!(all(feature = "utf8-only", target_family = "wasm"));

/// A cure that is certain: `text` in place of `span`.
#[derive(Clone, Debug)]
#[cfg_attr(not(feature = "tools"), expect(dead_code))]
pub struct Fix {
    pub span: Span,
    pub text: String,
}

/// One problem at one location in the source.
#[derive(Clone, Debug)]
pub struct Diagnostic {
    pub problem: Problem,
    pub span: Span,
    pub hint: Option<String>,
    pub fix: Option<Box<Fix>>,
    /// A second location that explains the first, such as an earlier declaration.
    pub related: Option<(Span, &'static str)>,
}

impl Diagnostic {
    /// The name by which a world can allow it, if it is only a warning.
    pub fn warning_name(&self) -> Option<&'static str> {
        if let Problem::Warning(warning) = &self.problem {
            Some(warning.name())
        } else {
            None
        }
    }

    pub fn hint(mut self, hint: impl Into<Option<String>>) -> Self {
        if GIVES_ADVICE {
            self.hint = hint.into().or(self.hint);
        }
        self
    }

    pub fn fix(mut self, span: Span, text: impl Into<String>) -> Self {
        let text = text.into();
        self.fix = Some(Box::new(Fix { span, text }));
        self
    }

    pub fn related(mut self, span: Span, label: &'static str) -> Self {
        self.related = Some((span, label));
        self
    }
}

impl Problem {
    pub fn at(self, span: Span) -> Diagnostic {
        Diagnostic {
            hint: self.default_hint().filter(|_| GIVES_ADVICE),
            fix: None,
            problem: self,
            span,
            related: None,
        }
    }
}

/// The diagnostics of one run. It stops collecting a little past the number that can be shown.
#[derive(Debug, Default)]
pub struct Report {
    found: Vec<Diagnostic>,
    #[cfg(feature = "tools")]
    mentions: Option<Mentions>,
}

impl Report {
    /// Records `diagnostic`, unless it is about a stand-in for a value that was already reported.
    pub fn add(&mut self, diagnostic: Diagnostic) {
        let repeated = |other: &Diagnostic| {
            other.span == diagnostic.span && other.problem == diagnostic.problem
        };
        let is_cascading = diagnostic.span == Span::STAND_IN && !self.is_empty();
        if !self.is_full() && !is_cascading && !self.found.iter().any(repeated) {
            self.found.push(diagnostic);
        }
    }

    pub fn is_empty(&self) -> bool {
        self.found.is_empty()
    }

    pub fn len(&self) -> usize {
        self.found.len()
    }

    /// Takes out all but the first `kept` diagnostics.
    pub fn split_off(&mut self, kept: usize) -> Vec<Diagnostic> {
        self.found.split_off(kept)
    }

    /// Whether further diagnostics would go unseen, so that working out hints is wasted.
    pub fn is_full(&self) -> bool {
        self.found.len() > limits::DIAGNOSTICS
    }

    /// The diagnostics in source order.
    pub fn finish(mut self) -> Vec<Diagnostic> {
        self.found.sort_by_key(|diagnostic| diagnostic.span.start);
        self.found
    }
}

/// A number with its noun, in the plural if need be: "1 room", "2 rooms", "2 replies".
#[cfg(feature = "tools")]
pub fn count(number: usize, noun: &str) -> String {
    match noun.strip_suffix('y') {
        _ if number == 1 => format!("1 {noun}"),
        Some(stem) => format!("{number} {stem}ies"),
        None => format!("{number} {noun}s"),
    }
}
