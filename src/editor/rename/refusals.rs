//! The reasons not to rename that can be seen without trying.

use crate::diagnostic::{Name, NameKind, Scope, printable};
use crate::editor::builtins::{CONSTANTS, Group};
use crate::editor::pieces::{self, Slot};
use crate::editor::project::Project;
use crate::editor::protocol::Error;
use crate::editor::source_file::SourceFile;
use crate::editor::{Request, hover, library};
use crate::world::Direction;

fn refuse(message: String) -> Result<(), Error> {
    Err(Error::refusal(printable(&message)))
}

pub fn check_old_name(project: &Project, name: &Name) -> Result<(), Error> {
    let id = &name.id;
    let is_declared = !project.index().declarations(name).is_empty();
    let is_stock_parameter = matches!(&name.scope, Scope::Callable(kind, owner) if library::find(*kind, owner).is_some());
    let is_built_in = name.kind == NameKind::Builtin
        || name.kind == NameKind::Id && project.resolution.ids.contains_key(id);
    if library::find(name.kind, id).is_some() || !is_declared && (is_stock_parameter || is_built_in)
    {
        return refuse(format!(
            "`{id}` belongs to advent itself, so it cannot be renamed."
        ));
    }
    if !is_declared {
        return refuse(format!("`{id}` is not declared anywhere."));
    }
    if project.has_errors && may_miss_uses(project, id) {
        return refuse(format!(
            "Mend the world's errors first: they could hide uses of `{id}`."
        ));
    }
    Ok(())
}

/// Whether the word stands anywhere that the compiler has not read.
fn may_miss_uses(project: &Project, id: &str) -> bool {
    project.is_repaired
        || project.is_truncated
        || project
            .files
            .iter()
            .any(|file| has_unread(project, file, id))
}

fn has_unread(project: &Project, file: &SourceFile, id: &str) -> bool {
    let tree = file.tree();
    // The id of a copy is a use too.
    let is_use = |word: &str| {
        let word = word.to_lowercase();
        word == id
            || word
                .rsplit_once('_')
                .is_some_and(|(stem, number)| stem == id && number.parse::<u32>().is_ok())
    };
    let keys = tree.keys.iter().map(|key| (key.node, &key.range));
    let scalars = tree
        .scalars
        .iter()
        .map(|scalar| (scalar.node, &scalar.range));
    let unknown_keys = keys.filter(|&(node, _)| file.field(node).is_none());
    let unknown_values =
        scalars.filter(|&(node, _)| file.field(node).is_none_or(|field| !field.takes_text));
    let mut unknown = unknown_keys
        .chain(unknown_values)
        .flat_map(|(_, range)| pieces::words(&file.text[range.clone()]));
    let mut code = tree
        .scalars
        .iter()
        .flat_map(|scalar| pieces::of_string(file, scalar));
    let is_unresolved = |piece: &pieces::Piece| {
        let is_a_name = !matches!(
            piece.slot,
            Slot::Quoted | Slot::Path | Slot::Label | Slot::Comment | Slot::Tag | Slot::Word(_)
        );
        is_a_name
            && project
                .index()
                .of_piece(file, piece)
                .is_none_or(|found| found.is_guess)
    };
    unknown.any(|(_, word)| is_use(word))
        || code.any(|piece| is_use(&piece.text) && is_unresolved(&piece))
}

/// Reserved words are left to the compiler, when the rename is tried out.
pub fn check_new_name(project: &Project, old: &Name, new: &str) -> Result<(), Error> {
    if new.is_empty() || !new.chars().all(pieces::is_letter) {
        return refuse(format!(
            "`{new}` cannot be an id: use only letters, digits and `_`."
        ));
    }
    let name = Name {
        id: new.to_lowercase(),
        ..old.clone()
    };
    if name == *old {
        return Ok(());
    }
    let is_an_id = name.kind == NameKind::Id && project.resolution.ids.contains_key(&name.id);
    if is_an_id || !project.index().declarations(&name).is_empty() {
        return refuse(format!(
            "`{new}` is taken: it is {}.",
            hover::summary(project, &name)
        ));
    }
    if is_built_in(&name) {
        return refuse(format!(
            "`{new}` already means something to advent. Choose another name."
        ));
    }
    Ok(())
}

/// Whether a declaration of `name` would hide something, or add to something of the library's.
fn is_built_in(name: &Name) -> bool {
    let is_in = |group: Group| !group.named(&name.id).is_empty();
    match name.kind {
        NameKind::Id | NameKind::Local => {
            is_in(Group::Values)
                || CONSTANTS.contains(&&*name.id)
                || Direction::ALL.iter().any(|way| way.id() == name.id)
        }
        NameKind::Prop => is_in(Group::Properties),
        NameKind::Function => is_in(Group::Functions) || is_in(Group::Procedures),
        other => library::find(other, &name.id).is_some(),
    }
}

/// Editing a file that another open world includes would leave that world's own files behind.
pub fn check_not_shared(request: &Request, file: &SourceFile) -> Result<(), Error> {
    let mut others = request
        .workspace
        .projects
        .iter()
        .filter(|other| other.main().path != request.project.main().path);
    match others.find(|other| other.file(&file.path).is_some()) {
        Some(other) => refuse(format!(
            "{} is also part of {}, which this could break.",
            request.project.short_path(file),
            other.short_path(other.main())
        )),
        None => Ok(()),
    }
}
