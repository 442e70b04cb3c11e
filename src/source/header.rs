//! The `[world]` table of a file that may have errors elsewhere.

use toml::de::{DeTable, DeValue};

use super::dismantle;

/// Gives `read` the `[world]` table of `text`, if it has one.
fn read_header<T>(text: &str, read: impl FnOnce(&DeTable) -> Option<T>) -> Option<T> {
    let table = DeTable::parse_recoverable(text).0.into_inner();
    let header = table
        .get("world")
        .and_then(|header| header.get_ref().as_table());
    let result = header.and_then(read);
    dismantle(table);
    result
}

/// The keys of `[world]` that only a main file gives.
pub const MAIN_KEYS: [&str; 2] = ["start", "title"];

pub fn is_main_file(text: &str) -> bool {
    let has_one = |header: &DeTable| Some(MAIN_KEYS.iter().any(|&key| header.contains_key(key)));
    read_header(text, has_one).unwrap_or(false)
}

/// The text of a main file with `name` at the end of its `include` list. All else is left as it was written.
pub fn with_include(text: &str, name: &str) -> Option<String> {
    let quoted = serde_json::Value::from(name).to_string();
    let (range, insertion) = read_header(text, |header| {
        if let Some(old) = header.get("include") {
            let start = old.span().start;
            return Some(match old.get_ref() {
                DeValue::Array(names) => match names.last() {
                    Some(last) => (last.span().end..last.span().end, format!(", {quoted}")),
                    None => (start + 1..start + 1, quoted),
                },
                _ => (old.span(), format!("[{}, {quoted}]", text.get(old.span())?)),
            });
        }
        // The new key goes before one that is there, and is written as that is: on a line, after `world.`, or inline.
        let (key, _) = MAIN_KEYS
            .iter()
            .find_map(|&key| header.get_key_value(key))?;
        let start = key.span().start;
        let before = text.get(..start)?.rsplit('\n').next()?;
        let separator = if before.contains(['{', ',']) {
            ", ".into()
        } else {
            format!("\n{before}")
        };
        Some((start..start, format!("include = [{quoted}]{separator}")))
    })?;
    Some([text.get(..range.start)?, &insertion, text.get(range.end..)?].concat())
}
