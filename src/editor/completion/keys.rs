//! Completes keys and table headers.

use super::items::{self, Item, Kind};
use super::{Draft, Offer};
use crate::diagnostic::{Name, NameKind};
use crate::editor::documentation::Documentation;
use crate::editor::library;
use crate::editor::roles::{self, WordRole};
use crate::editor::schema::Field;
use crate::editor::toml::{Contents, Key, KeyForm, NodeId};

pub fn offer(draft: &Draft) -> Option<Offer> {
    let tree = draft.file.tree();
    let key = tree.key_at(draft.cursor)?;
    let range = Contents::inside(&draft.file.text, &key.range);
    if !draft.holds_placeholder(&range) {
        return None;
    }
    let table = tree.parent(key.node);
    let field = draft.file.field(table)?;
    let place = Place { draft, key, table };
    let items = match field.entry() {
        Some(entry) => place.entries(&entry),
        None => field
            .children()
            .filter_map(|child| place.key(&child))
            .collect(),
    };
    Some((range, items))
}

/// A key that is being typed.
struct Place<'a> {
    draft: &'a Draft<'a>,
    key: &'a Key,
    table: NodeId,
}

impl Place<'_> {
    fn is_in_header(&self) -> bool {
        matches!(self.key.form, KeyForm::Header | KeyForm::ArrayHeader)
    }

    /// Whether nothing of its statement has been typed after the key, so that an item can bring its own `=` or `]`.
    fn is_open_ended(&self) -> bool {
        let text = &self.draft.file.text;
        let after = text[self.key.range.end..].trim_start_matches([' ', '\t']);
        !after.starts_with(['=', '.', ']'])
            && !text[self.key.range.start..].starts_with(['"', '\''])
    }

    /// Whether the table has `name` already, in a form that cannot be added to.
    fn is_taken(&self, name: &str) -> bool {
        let tree = self.draft.file.tree();
        tree.child(self.table, name)
            .is_some_and(|node| tree.nodes[node].value.is_some())
    }

    /// One of the format's keys, if it can stand here.
    fn key(&self, field: &Field) -> Option<Item> {
        let fits = match self.key.form {
            KeyForm::Header => field.can_be_table() || field.can_be_array_of_tables(),
            KeyForm::ArrayHeader => leads_to_array_of_tables(field),
            KeyForm::Line | KeyForm::Inline => true,
        };
        if !fits || self.is_taken(field.key) || self.is_foreign(field.key) {
            return None;
        }
        let documentation = Documentation::default().prose(field.description);
        let mut item =
            Item::new(field.key, Kind::Field, form_of(field)).with_documentation(documentation);
        if self.key.form == KeyForm::Header && !field.can_be_table() {
            let before =
                self.draft.file.text[self.key.path.start + 1..self.key.range.start].trim_start();
            item.text = format!("[[{before}{}]]", field.key);
            item.replaces = Some(self.key.path.clone());
        } else if self.is_open_ended() {
            item.text.push_str(self.ending(field));
        }
        Some(item)
    }

    /// Items and doors share a schema, and only a door stands between rooms.
    fn is_foreign(&self, key: &str) -> bool {
        let tree = self.draft.file.tree();
        let is_a_thing = tree.nodes[self.table].depth == 2;
        match tree.name(tree.parent(self.table)) {
            "items" if is_a_thing => key == "between",
            "doors" if is_a_thing => ["in", "counts", "copies", "part_of"].contains(&key),
            _ => false,
        }
    }

    /// What is usually typed after the key.
    fn ending(&self, field: &Field) -> &'static str {
        let holds_tables = field
            .entry()
            .is_some_and(|entry| entry.can_be_table() && !entry.takes_text);
        match self.key.form {
            KeyForm::ArrayHeader if field.can_be_array_of_tables() => "]]",
            KeyForm::ArrayHeader => ".",
            KeyForm::Header if holds_tables => ".",
            KeyForm::Header => "]",
            KeyForm::Line | KeyForm::Inline if field.entry().is_some() => ".",
            KeyForm::Line | KeyForm::Inline => " = ",
        }
    }

    /// The keys of a table whose keys the author chooses.
    fn entries(&self, entry: &Field) -> Vec<Item> {
        let project = self.draft.request.project;
        let mut items = match roles::of_key(entry) {
            Some(WordRole::Declares(kind)) => self.declarations(kind),
            Some(role) => items::for_role(project, role),
            None => Vec::new(),
        };
        items.retain(|item| !self.is_taken(&item.label));
        for item in &mut items {
            if !item.text.is_ascii() && self.is_open_ended() {
                item.text = format!("\"{}\"", item.text);
            }
            if self.is_open_ended()
                && !self.is_in_header()
                && (entry.takes_text || !entry.can_be_table())
            {
                item.text.push_str(" = ");
            }
        }
        items
    }

    /// The names that are used and not declared, those that this table has begun, and those that it can add to.
    fn declarations(&self, kind: NameKind) -> Vec<Item> {
        let project = self.draft.request.project;
        let index = project.index();
        let used = project
            .files
            .iter()
            .flat_map(|file| index.in_file(file))
            .map(|occurrence| &occurrence.name);
        let is_missing = |name: &&Name| {
            let is_built_in = project.resolution.ids.contains_key(&name.id)
                || library::find(kind, &name.id).is_some();
            name.kind == kind && index.declarations(name).is_empty() && !is_built_in
        };
        let missing = used.filter(|name| name.kind == kind).filter(is_missing);
        let mut items = Vec::from_iter(
            missing.map(|name| Item::new(&name.id, Kind::Class, "used, and not yet declared")),
        );
        let tree = self.draft.file.tree();
        let begun = tree.nodes[self.table]
            .children
            .iter()
            .filter(|&&child| child != self.key.node);
        for &child in begun {
            let id = tree.name(child);
            items.push(Item {
                label: id.into(),
                text: id.into(),
                ..items::name(project, &Name::new(kind, id))
            });
        }
        if kind == NameKind::Prop {
            items.extend(items::names(project, kind));
        }
        items.extend(library::ids(kind).map(|id| items::name(project, &Name::new(kind, id))));
        items
    }
}

fn leads_to_array_of_tables(field: &Field) -> bool {
    let has_one = |table: Field| {
        table.can_be_array_of_tables() || table.children().any(|key| key.can_be_array_of_tables())
    };
    has_one(*field) || field.entry().is_some_and(has_one)
}

fn form_of(field: &Field) -> &'static str {
    if field.takes_text {
        "text"
    } else if field.takes_flag {
        "true or false"
    } else if field.can_be_table() {
        "a table"
    } else if field.element().is_some() {
        "a list"
    } else {
        "a number"
    }
}
