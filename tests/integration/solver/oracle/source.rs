//! Reads a world's TOML as plain data.

use serde_json::Value;

pub fn parse(source: &str) -> Value {
    toml::from_str(source).unwrap()
}

/// A table that is missing has no entries.
pub fn entries(table: &Value) -> impl Iterator<Item = (&String, &Value)> {
    table.as_object().into_iter().flatten()
}

/// A list that is missing has no elements.
pub fn elements(list: &Value) -> impl Iterator<Item = &Value> {
    list.as_array().into_iter().flatten()
}

/// The strings of a value that is one string, or a list of them.
pub fn strings(value: &Value) -> Vec<&str> {
    match value.as_str() {
        Some(string) => vec![string],
        None => elements(value).filter_map(Value::as_str).collect(),
    }
}
