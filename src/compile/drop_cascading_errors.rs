//! Drops the errors that only follow from another: the uses of an id whose declaration has been refused.

use rustc_hash::FxHashSet;

use crate::diagnostic::{Diagnostic, Problem};
use crate::source::Documents;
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
    diagnostics
}
