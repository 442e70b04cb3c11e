//! Renames something throughout a world, or says why that would not be safe.

mod keep_name;
mod refusals;
mod trial;

use std::ops::Range;

use serde_json::{Map, Value, json};

use super::Request;
use super::index::Occurrence;
use super::project::Project;
use super::protocol::{self, Error, Reply};
use super::source_file::SourceFile;
use crate::compile::IdInPlay;
use crate::diagnostic::{Name, NameKind};
use crate::source::normalise;

struct Edit {
    range: Range<usize>,
    text: String,
}

/// The edits to each of a project's files, in order.
type Edits = Vec<Vec<Edit>>;

pub fn prepare(request: &Request) -> Reply {
    let occurrence = target(request)?;
    let file = request.file;
    Ok(
        json!({ "range": file.range(&occurrence.range), "placeholder": file.text.get(occurrence.range.clone()) }),
    )
}

/// `outgoing` takes the warning that goes with the edits.
pub fn rename(request: &Request, outgoing: &mut Vec<Value>) -> Reply {
    let project = request.project;
    let name = &target(request)?.name;
    let new = normalise(protocol::text(request.params, "newName")?.trim().into());
    refusals::check_new_name(project, name, &new)?;

    let mut edits = edits(project, name, &new, false);
    let mut renamed = trial::compile(request, &edits);
    if trial::changes_own_article(project, &renamed, name, &new) {
        edits = self::edits(project, name, &new, true);
        renamed = trial::compile(request, &edits);
    }
    trial::compare(project, &renamed, name, &new)?;

    let mut changes = Map::new();
    for (file, edits) in project
        .files
        .iter()
        .zip(&edits)
        .filter(|(_, edits)| !edits.is_empty())
    {
        refusals::check_not_shared(request, file)?;
        let edits = edits.iter().map(|edit| file.edit(&edit.range, &edit.text));
        changes.insert(file.uri.clone(), edits.collect());
    }
    let warnings = warnings(project, &renamed, name, &new);
    if !warnings.is_empty() {
        outgoing.push(protocol::show_warning(&warnings.join(" ")));
    }
    Ok(json!({ "changes": changes }))
}

/// The name at the cursor, if it can be renamed.
fn target<'a>(request: &Request<'a>) -> Result<&'a Occurrence, Error> {
    let occurrence = request.project.index().at(request.file, request.offset()?);
    let occurrence = occurrence
        .ok_or_else(|| Error::refusal("There is no id of this world's here to rename."))?;
    refusals::check_old_name(request.project, &occurrence.name)?;
    Ok(occurrence)
}

/// With `states_proper`, a thing that gains a `name` is also told whether that takes an article.
fn edits(project: &Project, name: &Name, new: &str, states_proper: bool) -> Edits {
    let index = project.index();
    let in_file = |file: &SourceFile| {
        let occurrences = index
            .in_file(file)
            .iter()
            .filter(|occurrence| occurrence.name == *name);
        Vec::from_iter(occurrences.map(|occurrence| replacement(file, &occurrence.range, new)))
    };
    let mut edits: Edits = project.files.iter().map(in_file).collect();
    if let Some(facts) = project
        .resolution
        .ids
        .get(&name.id)
        .filter(|_| name.kind == NameKind::Id)
        && let Some(declared) = index.declarations(name).first()
    {
        let edits = &mut edits[declared.file];
        keep_name::add(
            &project.files[declared.file],
            declared.node,
            facts,
            states_proper,
            edits,
        );
        edits.sort_by_key(|edit| edit.range.start);
    }
    edits
}

/// A bare key can only be ASCII, so it may need quotes.
fn replacement(file: &SourceFile, range: &Range<usize>, new: &str) -> Edit {
    let bare_key = file
        .tree()
        .key_at(range.start)
        .filter(|key| key.range.start == range.start);
    match bare_key {
        Some(key) if !new.is_ascii() => Edit {
            text: format!("\"{new}{}\"", &file.text[range.end..key.range.end]),
            range: key.range.clone(),
        },
        _ => Edit {
            range: range.clone(),
            text: new.into(),
        },
    }
}

/// What the author should know about a rename that goes ahead.
fn warnings(before: &Project, after: &Project, name: &Name, new: &str) -> Vec<String> {
    use NameKind::{Function, Id, Local, Picture, Script};
    let old = &name.id;
    let mut warnings = Vec::new();
    let facts = before.resolution.ids.get(old).filter(|_| name.kind == Id);
    match facts.and_then(|facts| facts.id_in_play) {
        Some(IdInPlay::AsName) => warnings.push(format!(
            "Players still see the old name: to change that, edit the `name` of `{new}`."
        )),
        Some(IdInPlay::AsWords) => warnings.push(format!(
            "Players can still type the old id, which is now among the `words` of `{new}`."
        )),
        None => {}
    }
    // Saves hold nothing of a local, and no state of what is only called or shown.
    if !matches!(name.kind, Local | Script | Function | Picture) {
        warnings.push(format!(
            "Saved games know things by id, so an old save may not recognise `{old}` as `{new}`."
        ));
    }
    if before.resolution.random_texts != after.resolution.random_texts {
        warnings.push(
            "Some `{one of}` text will come in another random order, so a transcript may differ."
                .into(),
        );
    }
    warnings
}
