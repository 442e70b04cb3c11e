//! Drops the errors that only follow from another, such as the uses of an id whose declaration has been refused.

use rustc_hash::FxHashSet;

use crate::diagnostic::{Diagnostic, Problem};
use crate::source::{Documents, hints};
use crate::world::words::lower;

pub fn run(mut diagnostics: Vec<Diagnostic>, documents: Option<&Documents>) -> Vec<Diagnostic> {
    let unread = documents
        .into_iter()
        .flat_map(|documents| &documents.world)
        .flat_map(|file| &file.unread_ids);
    let refused = diagnostics
        .iter()
        .filter_map(|diagnostic| match &diagnostic.problem {
            Problem::Reserved(id) | Problem::BadId(id) => Some(id),
            _ => None,
        });
    let lost: FxHashSet<String> = unread
        .chain(refused)
        .map(|id| lower(id).into_owned())
        .collect();
    diagnostics
        .retain(|found| !matches!(&found.problem, Problem::Unknown { name, .. } if lost.contains(&*lower(name))));
    keep_first_use_of_each_undeclared_var(&mut diagnostics);
    keep_one_for_a_missing_world_header(&mut diagnostics);
    diagnostics
}

fn keep_first_use_of_each_undeclared_var(diagnostics: &mut Vec<Diagnostic>) {
    let mut seen = FxHashSet::default();
    diagnostics.retain(|found| match (&found.problem, &found.hint) {
        (Problem::Unknown { name, .. }, Some(hint)) if hint == hints::DECLARE_A_VAR => {
            seen.insert(name.clone())
        }
        _ => true,
    });
}

/// With `[world]` left out or misspelt, the first key that says so is enough.
fn keep_one_for_a_missing_world_header(diagnostics: &mut Vec<Diagnostic>) {
    let lacks_header = |found: &Diagnostic| {
        matches!(
            found.problem,
            Problem::Missing {
                owner: "a world",
                ..
            }
        )
    };
    let says_so = |found: &Diagnostic| {
        found
            .hint
            .as_deref()
            .is_some_and(|hint| [hints::PUT_WORLD_ABOVE, "did you mean `world`?"].contains(&hint))
    };
    let first = diagnostics
        .iter()
        .find(|found| says_so(found))
        .map(|found| found.span);
    if first.is_some() && diagnostics.iter().any(lacks_header) {
        diagnostics
            .retain(|found| !lacks_header(found) && (!says_so(found) || Some(found.span) == first));
    }
}
