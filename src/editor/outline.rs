//! The outline of a file: its tables, what they declare, and the topics and choices in those.

use serde_json::{Value, json};

use super::Request;
use super::protocol::Reply;
use super::source_file::SourceFile;
use super::toml::{NodeId, ROOT};
use crate::diagnostic::printable;

/// The most characters in the name of an entry.
const LONGEST_NAME: usize = 60;

/// The protocol's `SymbolKind`.
#[derive(Clone, Copy)]
enum Kind {
    Namespace = 3,
    Class = 5,
    Method = 6,
    Function = 12,
    Variable = 13,
    String = 15,
    Object = 19,
    Event = 24,
}

struct Entry {
    node: NodeId,
    name: String,
    detail: String,
    kind: Kind,
    children: Vec<Entry>,
}

pub fn symbols(&Request { file, client, .. }: &Request) -> Reply {
    let tables = file.tree().nodes[ROOT]
        .children
        .iter()
        .map(|&node| table(file, node));
    if client.nests_symbols {
        return Ok(tables.map(|entry| nested(file, entry)).collect());
    }
    let mut symbols = Vec::new();
    for entry in tables {
        flatten(file, entry, "", &mut symbols);
    }
    Ok(symbols.into())
}

fn table(file: &SourceFile, node: NodeId) -> Entry {
    let tree = file.tree();
    let kind = match tree.name(node) {
        "vars" => Kind::Variable,
        "kinds" => Kind::Class,
        "verbs" => Kind::Method,
        "scripts" | "functions" => Kind::Function,
        "messages" | "words" | "keys" => Kind::String,
        "rules" | "events" | "scenes" => Kind::Event,
        _ => Kind::Object,
    };
    let has_members = file
        .field(node)
        .is_some_and(|field| field.entry().or(field.element()).is_some());
    let members = tree.nodes[node].children.iter().filter(|_| has_members);
    Entry {
        node,
        name: one_line(tree.name(node)),
        detail: String::new(),
        kind: Kind::Namespace,
        children: members.map(|&member| entry(file, member, kind)).collect(),
    }
}

fn entry(file: &SourceFile, node: NodeId, kind: Kind) -> Entry {
    let tree = file.tree();
    let first_of = |keys: &[&str]| {
        let mut values = keys
            .iter()
            .map(|key| file.texts_under(node, key).join(", "));
        values
            .find(|value| !value.trim().is_empty())
            .unwrap_or_default()
    };
    let (name, mut detail) = match &tree.nodes[node].name {
        Some(id) => (id.clone(), first_of(&["name"])),
        None => (
            first_of(&[
                "on", "id", "label", "about", "words", "at", "when", "say", "do",
            ]),
            first_of(&["when"]),
        ),
    };
    if detail == name {
        detail.clear();
    }
    let lists = ["topics", "choices"]
        .into_iter()
        .filter_map(|key| tree.child(node, key));
    let members = lists.flat_map(|list| &tree.nodes[list].children);
    Entry {
        node,
        name: one_line(&name),
        detail: if detail.is_empty() {
            detail
        } else {
            one_line(&detail)
        },
        kind,
        children: members
            .map(|&member| entry(file, member, Kind::String))
            .collect(),
    }
}

/// The protocol allows no empty name.
fn one_line(text: &str) -> String {
    let line = Vec::from_iter(text.split_whitespace()).join(" ");
    match line.char_indices().nth(LONGEST_NAME) {
        _ if line.is_empty() => "…".into(),
        Some((end, _)) => format!("{}…", printable(&line[..end])),
        None => printable(&line).into(),
    }
}

fn nested(file: &SourceFile, entry: Entry) -> Value {
    let node = &file.tree().nodes[entry.node];
    let mut symbol = json!({
        "name": entry.name,
        "detail": entry.detail,
        "kind": entry.kind as u8,
        "range": file.range(&node.extent),
        "selectionRange": file.range(&node.head),
    });
    symbol["children"] = entry
        .children
        .into_iter()
        .map(|child| nested(file, child))
        .collect();
    symbol
}

fn flatten(file: &SourceFile, entry: Entry, container: &str, symbols: &mut Vec<Value>) {
    symbols.push(json!({
        "name": entry.name,
        "kind": entry.kind as u8,
        "location": file.location(&file.tree().nodes[entry.node].extent),
        "containerName": container,
    }));
    for child in entry.children {
        flatten(file, child, &entry.name, symbols);
    }
}
