//! Completes values, and the words of the scripts and tags inside strings.

use super::items::{self, Item, Kind};
use super::{Draft, Offer};
use crate::compile::Sort;
use crate::diagnostic::{Name, NameKind};
use crate::editor::builtins::{CONNECTIVES, CONSTANTS, Group, RESERVED_CONNECTIVES, TAGS};
use crate::editor::documentation::Documentation;
use crate::editor::locals::Locals;
use crate::editor::pieces::{self, Piece, Slot};
use crate::editor::project::{Project, folder_of};
use crate::editor::roles::{Choices, Role, Wanted};
use crate::editor::toml::Scalar;
use crate::world::{self, Access, SceneFact};

pub fn offer(draft: &Draft) -> Option<Offer> {
    let file = &draft.file;
    let scalar = file
        .tree()
        .scalar_at(draft.cursor)
        .filter(|scalar| draft.holds_placeholder(&scalar.range))?;
    if pieces::is_quoted(file, scalar) {
        return in_string(draft, scalar, pieces::role(file, scalar)?);
    }
    let mut items = Vec::new();
    if file.field(scalar.node)?.takes_flag {
        items = items::words(&["true", "false"], Kind::Keyword, "");
    }
    if let Some(role @ (Role::Word(_) | Role::Trigger | Role::Path | Role::Allowance)) =
        pieces::role(file, scalar)
    {
        let (_, words) = in_string(draft, scalar, role).unwrap_or_default();
        items.extend(words.into_iter().map(|item| Item {
            text: format!("\"{}\"", item.text),
            ..item
        }));
    }
    Some((scalar.range.clone(), items))
}

fn in_string(draft: &Draft, scalar: &Scalar, role: Role) -> Option<Offer> {
    let project = draft.request.project;
    let pieces = pieces::of(&draft.file, scalar, role);
    let place = pieces
        .iter()
        .position(|piece| draft.holds_placeholder(&piece.range))?;
    let (before, piece) = (&pieces[..place], &pieces[place]);
    let values = || values(draft, scalar, before);
    let items = match piece.slot {
        Slot::Statement => join([
            items::primitives(Group::Keywords),
            settable(values()),
            items::primitives(Group::Procedures),
        ]),
        Slot::TagStart => join([tags(before), values()]),
        Slot::Tag => tags(before),
        Slot::Value if is_compared_with(before, "verb") => items::names(project, NameKind::Verb),
        Slot::Value if is_compared_with(before, "direction") => {
            join([items::choices(Choices::Directions), values()])
        }
        Slot::Value => values(),
        Slot::AfterValue => join([connectives(), values()]),
        Slot::Call => functions(project),
        Slot::Property => properties(project, before),
        Slot::Drawing => join([
            items::names(project, NameKind::Picture),
            items::ids(project, Wanted::Board),
        ]),
        Slot::Argument => arguments(project, before),
        Slot::Quoted => texts_of_variable(project, before)?,
        Slot::Path => return Some(paths(draft, scalar, piece)),
        Slot::Word(role) => items::for_role(project, role),
        Slot::Binding
        | Slot::Parameter
        | Slot::Label
        | Slot::Keyword
        | Slot::Operator
        | Slot::Number
        | Slot::Comment => return None,
    };
    Some((piece.range.clone(), items))
}

fn join<const COUNT: usize>(lists: [Vec<Item>; COUNT]) -> Vec<Item> {
    lists.into_iter().flatten().collect()
}

/// All that can start an expression, with what hides a name before what it hides.
fn values(draft: &Draft, scalar: &Scalar, before: &[Piece]) -> Vec<Item> {
    let project = draft.request.project;
    let mut locals = Locals::around(&draft.file, scalar.node, project.base(draft.request.file));
    for piece in before {
        locals.pass(piece);
    }
    join([
        locals
            .names
            .iter()
            .rev()
            .map(|name| items::name(project, name))
            .collect(),
        items::ids(project, Wanted::Anything),
        items::names(project, NameKind::Scene),
        items::primitives(Group::Values),
        functions(project),
        items::choices(Choices::Directions),
        items::words(&CONSTANTS, Kind::Keyword, ""),
        items::words(&["not"], Kind::Keyword, ""),
    ])
}

/// Those of `values` that an assignment can start with.
fn settable(mut values: Vec<Item>) -> Vec<Item> {
    values.retain(|item| {
        matches!(item.kind, Kind::Variable | Kind::Class)
            || ["self", "count"].contains(&&*item.label)
    });
    values
}

fn functions(project: &Project) -> Vec<Item> {
    join([
        items::names(project, NameKind::Function),
        items::primitives(Group::Functions),
    ])
}

fn connectives() -> Vec<Item> {
    items::words(
        &[&RESERVED_CONNECTIVES[..], &CONNECTIVES].concat(),
        Kind::Keyword,
        "",
    )
}

/// Whether the cursor follows `subject ==`, or is in the list of `subject is [`.
fn is_compared_with(before: &[Piece], subject: &str) -> bool {
    let mut texts = before.iter().rev().map(|piece| piece.text.as_str());
    match texts.next() {
        Some("==" | "!=") => texts.next() == Some(subject),
        Some(last @ ("[" | ",")) => {
            let opening = std::iter::once(last)
                .chain(texts.by_ref())
                .find(|text| ["[", "]", "("].contains(text));
            opening == Some("[")
                && texts.find(|text| !["is", "not"].contains(text)) == Some(subject)
        }
        _ => false,
    }
}

/// The rest of each tag that starts with the words typed so far.
fn tags(before: &[Piece]) -> Vec<Item> {
    let brace = before
        .iter()
        .rposition(|piece| piece.text == "{")
        .map_or(0, |at| at + 1);
    let typed = String::from_iter(
        before[brace..]
            .iter()
            .map(|piece| piece.text.to_lowercase() + " "),
    );
    let item = |(words, meaning, example): &(&str, &str, &str)| {
        let item = Item::new(words.strip_prefix(&typed)?, Kind::Keyword, example);
        Some(item.with_documentation(Documentation::default().prose(meaning)))
    };
    TAGS.iter().filter_map(item).collect()
}

fn properties(project: &Project, before: &[Piece]) -> Vec<Item> {
    let owner = before.iter().rev().nth(1).map_or("", |piece| &piece.text);
    let mut items = Vec::new();
    if !project
        .index()
        .declarations(&Name::new(NameKind::Scene, owner))
        .is_empty()
    {
        items = items::words(
            &SceneFact::NAMED.map(|(name, _)| name),
            Kind::Property,
            "of a scene",
        );
        if !project.resolution.ids.contains_key(&owner.to_lowercase()) {
            return items;
        }
    }
    join([
        items,
        items::names(project, NameKind::Prop),
        items::primitives(Group::Properties),
    ])
}

/// What the slots of a rule's verb take that are not yet filled. A value may skip a slot that it does not suit.
fn arguments(project: &Project, before: &[Piece]) -> Vec<Item> {
    use world::Role::{Direction, Noun, Number, Second, Text};
    let any_verb = vec![(Noun, None), (Second, None), (Direction, None)];
    let verb = before
        .first()
        .and_then(|verb| project.resolution.verbs.get(&verb.text.to_lowercase()));
    let open_slots = verb
        .unwrap_or(&any_verb)
        .iter()
        .skip(before.len().saturating_sub(1));
    let mut items = Vec::new();
    for slot in open_slots {
        items.extend(match slot {
            (Noun | Second, Some(Access::Known)) => {
                items::ids(project, Wanted::OneOrKind(Sort::Any))
            }
            (Noun | Second, _) => items::ids(project, Wanted::OneOrKind(Sort::Thing)),
            (Direction, _) => items::choices(Choices::Directions),
            (Text, _) => items::ids(project, Wanted::Subject),
            (Number, _) => Vec::new(),
        });
    }
    items
}

/// The `one_of` of the var or the prop before the `==` or `=`.
fn texts_of_variable(project: &Project, before: &[Piece]) -> Option<Vec<Item>> {
    let target = before.iter().rev().nth(1)?;
    let id = target.text.to_lowercase();
    let variable = match target.slot {
        Slot::Property => project.resolution.props.get(&id)?,
        _ => project.resolution.ids.get(&id)?.variable.as_ref()?,
    };
    Some(
        variable
            .one_of
            .iter()
            .map(|text| Item::new(text, Kind::EnumMember, ""))
            .collect(),
    )
}

/// The files in the folder that has been typed so far.
fn paths(draft: &Draft, scalar: &Scalar, piece: &Piece) -> Offer {
    let typed = folder_of(&draft.file.text[piece.range.start..draft.cursor]);
    let is_an_include = draft
        .file
        .field(scalar.node)
        .is_some_and(|field| field.key == "include");
    let endings: &[&str] = if is_an_include {
        &[".toml"]
    } else {
        &[".png", ".jpg", ".jpeg", ".gif", ".webp"]
    };
    let mut items = Vec::new();
    if let Some(inside) = crate::source::resolve_path("", typed) {
        let folder = format!("{}{inside}", folder_of(&draft.file.path));
        for path in draft.request.files.list(folder.trim_end_matches('/')) {
            let name = &path[folder_of(&path).len()..];
            let suits = endings
                .iter()
                .any(|ending| name.to_lowercase().ends_with(ending));
            if suits && draft.request.project.file(&path).is_none() {
                items.push(Item::new(name, Kind::File, "a file"));
            }
        }
    }
    (piece.range.start + typed.len()..piece.range.end, items)
}
