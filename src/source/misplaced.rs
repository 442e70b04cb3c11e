//! Finds tables and rules that lack part of their header. Each is one error, and is then left out of its document.

use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::toml_slips::missing_header;
use super::{Document, hints};
use crate::diagnostic::{Problem, Report, Span, closest};

/// The keys that tell what a table is meant to declare.
const TELLING_KEYS: [(&str, &[&str]); 5] = [
    (
        "rooms",
        &["exits", "dark", "on_enter", "on_leave", "alignment"],
    ),
    ("doors", &["between"]),
    (
        "npcs",
        &["topics", "talk", "wander", "schedule", "obeys", "health"],
    ),
    ("verbs", &["patterns"]),
    (
        "items",
        &[
            "in",
            "fixed",
            "scenery",
            "container",
            "text",
            "edible",
            "counts",
        ],
    ),
];
const RULE_KEYS: [&str; 10] = [
    "on", "when", "say", "do", "refuse", "report", "after", "once", "points", "by",
];
const DEEDS: [&str; 5] = ["say", "do", "refuse", "report", "after"];
/// The tables whose entries can have no key of a rule's.
const DECLARATIONS: [&str; 6] = ["rooms", "doors", "items", "npcs", "kinds", "verbs"];

/// Gives the ids that the document would have declared.
pub fn take_out(document: &mut DeTable, text: &str, base: u32, report: &mut Report) -> Vec<String> {
    for (header, value) in document.iter_mut() {
        let (header, DeValue::Table(table)) = (&**header.get_ref(), value.get_mut()) else {
            continue;
        };
        if ["world", "player"].contains(&header) {
            take_out_rule(table, text, base, report);
        } else if DECLARATIONS.contains(&header) {
            for (_, entry) in table.iter_mut() {
                if let DeValue::Table(entry) = entry.get_mut() {
                    take_out_rule(entry, text, base, report);
                }
            }
        }
    }
    let start = document.get("world").and_then(|world| {
        world
            .get_ref()
            .get("start")?
            .get_ref()
            .as_str()
            .map(String::from)
    });
    let mut ids = Vec::new();
    for (id, value) in document.iter() {
        let (written, span, id) = (
            &text[id.span()],
            Span::new(base, id.span()),
            &**id.get_ref(),
        );
        let Some(table) = value
            .get_ref()
            .as_table()
            .filter(|table| is_a_lone_id(id, table))
        else {
            continue;
        };
        let told = TELLING_KEYS
            .iter()
            .find(|(_, keys)| keys.iter().any(|&key| table.contains_key(key)));
        let header = told
            .map(|&(header, _)| header)
            .or((start.as_deref() == Some(id)).then_some("rooms"));
        let error = Problem::Toml(format!("`[{id}]` does not say what it declares")).at(span);
        report.add(match header {
            Some(header) => error
                .hint(format!("write `[{header}.{id}]`"))
                .fix(span, format!("{header}.{written}")),
            None => error.hint(format!(
                "write `[rooms.{id}]`, `[items.{id}]` or `[npcs.{id}]`"
            )),
        });
        ids.push(id.to_string());
    }
    for id in &ids {
        document.remove(id.as_str());
    }
    ids
}

/// Whether a table at the top has the keys of a room or a thing, and is not one of the format's, misspelt.
fn is_a_lone_id(id: &str, table: &DeTable) -> bool {
    let known = || Document::DECLARING.into_iter().chain(["rules", "events"]);
    let is_telling = |key: &str| {
        ["name", "description"].contains(&key)
            || TELLING_KEYS.iter().any(|(_, keys)| keys.contains(&key))
    };
    known().all(|header| header != id)
        && closest(id, known()).is_none()
        && hints::unknown_key(id, known()).is_none()
        && (table.is_empty() || table.keys().any(|key| is_telling(key.get_ref())))
}

/// Reports and removes the keys of a rule or an event that stand in `table`, each on a line of its own.
fn take_out_rule(table: &mut DeTable, text: &str, base: u32, report: &mut Report) {
    let is_text = |value: &Spanned<DeValue>| value.get_ref().is_str() || value.get_ref().is_array();
    if table.len() < 2 || !DEEDS.iter().any(|&key| table.contains_key(key)) {
        return;
    }
    let list = match (table.get("on").filter(|on| is_text(on)), table.get("when")) {
        (Some(_), _) => "rules",
        (None, Some(_)) => "events",
        (None, None) => return,
    };
    let is_its = |key: &str, value: &Spanned<DeValue>| {
        RULE_KEYS.contains(&key) && (key != "on" || is_text(value))
    };
    let keys = table
        .iter()
        .filter(|(key, value)| is_its(key.get_ref(), value));
    let Some(first) = keys
        .map(|(key, _)| key.span())
        .min_by_key(|span| span.start)
    else {
        return;
    };
    let line = text[..first.start].trim_end_matches([' ', '\t']);
    if line.ends_with('\n') {
        let place = Span::new(base, line.len()..line.len());
        report.add(missing_header(list, Span::new(base, first), place));
        for key in RULE_KEYS {
            if table.get(key).is_some_and(|value| is_its(key, value)) {
                table.remove(key);
            }
        }
    }
}
