//! Tries a rename out: compiles the edited world, and checks that every name still means what it did.

use rustc_hash::FxHashMap;

use super::Edits;
use crate::diagnostic::{Finding, Name, NameKind, printable};
use crate::editor::Request;
use crate::editor::project::Project;
use crate::editor::protocol::Error;

pub fn compile(request: &Request, edits: &Edits) -> Project {
    let mut overlay = request.workspace.overlay(request.files);
    for (file, edits) in request.project.files.iter().zip(edits) {
        let mut text = String::new();
        let mut copied = 0;
        for edit in edits {
            text.push_str(file.text.get(copied..edit.range.start).unwrap_or_default());
            text.push_str(&edit.text);
            copied = edit.range.end;
        }
        text.push_str(file.text.get(copied..).unwrap_or_default());
        overlay.trial.insert(file.path.clone(), text);
    }
    Project::load(&request.project.main().path, &overlay)
}

/// Whether a thing takes an article is guessed from its name, and `the_well` is not read as "the well" is.
pub fn changes_own_article(before: &Project, after: &Project, old: &Name, new: &str) -> bool {
    let is_proper =
        |project: &Project, id: &str| project.resolution.ids.get(id).map(|facts| facts.is_proper);
    old.kind == NameKind::Id && is_proper(before, &old.id) != is_proper(after, &new.to_lowercase())
}

pub fn compare(before: &Project, after: &Project, old: &Name, new: &str) -> Result<(), Error> {
    let refuse = |reason: &str| {
        let message = format!("`{}` cannot be renamed to `{new}`: {reason}.", old.id);
        Err(Error::refusal(printable(&message)))
    };
    let (known, found) = (errors(before), errors(after));
    let is_new = |error: &&&Finding| known.iter().all(|known| known.message != error.message);
    if (after.is_repaired || found.len() > known.len())
        && let Some(error) = found.iter().find(is_new).or(found.first())
    {
        return refuse(&error.message);
    }
    if meanings(before) != meanings(after) {
        return refuse(
            "that name is already used in a script or a rule, whose meaning would change",
        );
    }
    let has_changed = |id: &String, was_proper: bool| {
        after
            .resolution
            .ids
            .get(id)
            .is_some_and(|facts| facts.is_proper != was_proper)
    };
    match before
        .resolution
        .ids
        .iter()
        .find(|(id, facts)| has_changed(id, facts.is_proper))
    {
        Some((id, _)) => refuse(&format!(
            "it would change whether `{id}` takes an article, so first give that a `proper`"
        )),
        None => Ok(()),
    }
}

fn errors(project: &Project) -> Vec<&Finding> {
    project
        .findings
        .iter()
        .filter(|finding| finding.warning.is_none())
        .collect()
}

/// The compiler's mentions in order, with each name as the place of its first. A safe rename leaves this as it is.
fn meanings(project: &Project) -> Vec<(NameKind, usize)> {
    let mut mentions = Vec::from_iter(&project.resolution.mentions);
    mentions.sort_unstable_by_key(|(span, _)| **span);
    let mut firsts = FxHashMap::default();
    let numbered = mentions.into_iter().enumerate();
    numbered
        .map(|(place, (_, name))| (name.kind, *firsts.entry(name).or_insert(place)))
        .collect()
}
