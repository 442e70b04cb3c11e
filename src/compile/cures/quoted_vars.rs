//! A var that starts as `"false"` or `"0"` is text, so the errors come where it is used. They belong at the quotes.

use crate::diagnostic::{Diagnostic, Problem, Sources};
use crate::source::{Documents, Var};

pub fn blame(diagnostics: &mut Vec<Diagnostic>, documents: &Documents, sources: &Sources) {
    for (id, var) in documents.world.iter().flat_map(|file| file.vars.iter()) {
        let Var::Text(start) = var else { continue };
        if start.parse::<bool>().is_err() && start.parse::<i64>().is_err() {
            continue;
        }
        let is_about_it = |found: &Diagnostic| {
            let line = sources.position(found.span).map_or("", |at| at.line_text);
            let mut words = line.split(|letter: char| !letter.is_alphanumeric() && letter != '_');
            matches!(found.problem, Problem::Mismatch { .. })
                && words.any(|word| word == id.as_str())
        };
        let Some(first) = diagnostics.iter().position(is_about_it) else {
            continue;
        };
        let error = Problem::Toml(format!("in quotes, `{}` is only text", start.value))
            .at(start.span)
            .related(diagnostics[first].span, "but it is not used as text")
            .hint("leave out the quotes".to_string())
            .fix(start.span, start.as_str());
        diagnostics.retain(|found| !is_about_it(found));
        diagnostics.insert(first, error);
    }
}
