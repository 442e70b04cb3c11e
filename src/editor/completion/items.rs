//! The items of a completion list, for each kind of name.

use std::ops::Range;

use crate::diagnostic::{Name, NameKind};
use crate::editor::builtins::{self, Group};
use crate::editor::documentation::Documentation;
use crate::editor::project::Project;
use crate::editor::roles::{Choices, Wanted, WordRole};
use crate::editor::{hover, library};

/// The protocol's `CompletionItemKind`.
#[derive(Clone, Copy)]
pub enum Kind {
    Function = 3,
    Field = 5,
    Variable = 6,
    Class = 7,
    Property = 10,
    Keyword = 14,
    File = 17,
    EnumMember = 20,
}

pub struct Item {
    pub label: String,
    /// What it puts in the file.
    pub text: String,
    /// What it replaces, if that is more than the word at the cursor.
    pub replaces: Option<Range<usize>>,
    pub kind: Kind,
    pub detail: String,
    pub documentation: Documentation,
}

impl Item {
    pub fn new(label: &str, kind: Kind, detail: &str) -> Item {
        Item {
            label: label.into(),
            text: label.into(),
            replaces: None,
            kind,
            detail: detail.into(),
            documentation: Documentation::default(),
        }
    }

    pub fn with_documentation(self, documentation: Documentation) -> Item {
        Item {
            documentation,
            ..self
        }
    }
}

pub fn words(words: &[&str], kind: Kind, detail: &str) -> Vec<Item> {
    words
        .iter()
        .map(|word| Item::new(word, kind, detail))
        .collect()
}

pub fn choices(choices: Choices) -> Vec<Item> {
    let (what, all) = choices.list();
    words(&all, Kind::EnumMember, what)
}

pub fn primitives(group: Group) -> Vec<Item> {
    let kind = match group {
        Group::Keywords => Kind::Keyword,
        Group::Procedures | Group::Functions => Kind::Function,
        Group::Values => Kind::Variable,
        Group::Properties => Kind::Property,
    };
    let item = |row: &crate::world::Primitive| {
        Item::new(row.name, kind, &group.signature(row)).with_documentation(builtins::document(row))
    };
    group.rows().into_iter().map(item).collect()
}

pub fn name(project: &Project, name: &Name) -> Item {
    let facts = project
        .resolution
        .ids
        .get(&name.id)
        .filter(|_| name.kind == NameKind::Id);
    let kind = match name.kind {
        NameKind::Id if facts.is_some_and(|facts| facts.variable.is_some()) => Kind::Variable,
        NameKind::Local | NameKind::Builtin => Kind::Variable,
        NameKind::Prop => Kind::Property,
        NameKind::Verb | NameKind::Script | NameKind::Function | NameKind::Message => {
            Kind::Function
        }
        NameKind::Id
        | NameKind::Picture
        | NameKind::Question
        | NameKind::Scene
        | NameKind::Alignment => Kind::Class,
    };
    let label = facts.map_or(&name.id, |facts| &facts.id);
    Item::new(label, kind, &hover::summary(project, name))
        .with_documentation(hover::details(project, name))
}

pub fn ids(project: &Project, wanted: Wanted) -> Vec<Item> {
    let ids = project
        .resolution
        .ids
        .iter()
        .filter(|(_, facts)| wanted.admits(facts));
    let mut items = Vec::from_iter(ids.map(|(id, _)| name(project, &Name::new(NameKind::Id, id))));
    if wanted == Wanted::Actor {
        items.extend([
            Item::new("npcs", Kind::Keyword, "any NPC"),
            Item::new("*", Kind::Keyword, "anyone"),
        ]);
    }
    items
}

/// The world's names of one kind, and then the library's.
pub fn names(project: &Project, kind: NameKind) -> Vec<Item> {
    let own = project
        .index()
        .declared
        .iter()
        .filter(|name| name.kind == kind)
        .cloned();
    let all = own.chain(library::ids(kind).map(|id| Name::new(kind, id)));
    let is_usable =
        |name: &Name| kind != NameKind::Verb || project.resolution.verbs.contains_key(&name.id);
    all.filter(is_usable)
        .map(|found| name(project, &found))
        .collect()
}

/// What can stand for a word that refers to something.
pub fn for_role(project: &Project, role: WordRole) -> Vec<Item> {
    match role {
        WordRole::Names(kind) => names(project, kind),
        WordRole::Id(wanted) => ids(project, wanted),
        WordRole::OneOf(list) => choices(list),
        WordRole::Declares(_) => Vec::new(),
    }
}
