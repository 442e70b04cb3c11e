//! Finds the cures for mistakes that beginners make. It runs only for a world that has failed.

mod names;
mod quoted_vars;
mod scripts;
mod triggers;

pub use scripts::with_translation;
pub use triggers::with_ids;

use super::checker::Checker;
use crate::diagnostic::{Diagnostic, Sources, Span};
use crate::source::{Documents, Text};

/// Adds what can only be told once all the errors are known.
pub fn add_to(diagnostics: &mut Vec<Diagnostic>, documents: &Documents, sources: &Sources) {
    quoted_vars::blame(diagnostics, documents, sources);
    names::cure(diagnostics, documents, sources);
}

/// The mistakes that `compile` finds in a text that is in no file.
fn mistakes_in<T>(
    checker: &mut Checker,
    text: &str,
    compile: &dyn Fn(&mut Checker, &Text) -> T,
) -> Vec<Diagnostic> {
    let text = Text {
        value: text.into(),
        span: Span::STAND_IN,
    };
    let kept = std::mem::take(checker.report);
    checker.without_findings(|checker| drop(compile(checker, &text)));
    std::mem::replace(checker.report, kept).finish()
}
