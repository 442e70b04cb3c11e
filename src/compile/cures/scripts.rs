//! Scripts and conditions that are in another language.

use super::mistakes_in;
use crate::compile::checker::Checker;
use crate::diagnostic::{Diagnostic, GIVES_ADVICE, Problem};
use crate::source::Text;
use crate::source::translation::{self, Language};

/// Gives what `compile` makes of `text`. If that has mistakes and a translation has none, they become one, with its cure.
pub fn with_translation<T>(
    checker: &mut Checker,
    text: &Text,
    language: Language,
    compile: &dyn Fn(&mut Checker, &Text) -> T,
) -> T {
    let before = checker.report.len();
    let compiled = compile(checker, text);
    if !GIVES_ADVICE || checker.report.len() == before {
        return compiled;
    }
    let Some(translation) = translation::translate(text, language) else {
        return compiled;
    };
    let remaining = mistakes_in(checker, &translation.text, compile);
    let mut mistakes = checker.report.split_off(before);
    let is_syntax = |mistake: &Diagnostic| matches!(mistake.problem, Problem::Syntax { .. });
    let first = &mut mistakes[0];
    // A translation that only gets as far as another mistake is still worth showing.
    let is_progress = remaining.is_empty() || is_syntax(first) && !remaining.iter().any(is_syntax);
    if is_progress && !(translation.is_explained && first.hint.is_some()) {
        first.hint = Some(translation.hint(text));
    }
    if remaining.is_empty() {
        first.fix = Some(translation.fix(text, &checker.world.sources).into());
        mistakes.truncate(1);
    }
    for mistake in mistakes {
        checker.report.add(mistake);
    }
    compiled
}
