//! A world's TOML, to which each feature can add in any order.

use std::collections::BTreeMap;

#[derive(Default)]
pub struct Draft {
    /// The values of each table, by their keys.
    tables: BTreeMap<String, BTreeMap<String, String>>,
    /// The lists that grow an entry at a time, by their table and key.
    lists: BTreeMap<(String, String), Vec<String>>,
    rules: String,
    events: String,
}

impl Draft {
    /// `value` is written as TOML. It replaces any earlier one.
    pub fn set(&mut self, table: &str, key: &str, value: impl ToString) {
        let values = self.tables.entry(table.into()).or_default();
        values.insert(key.into(), value.to_string());
    }

    pub fn set_text(&mut self, table: &str, key: &str, text: &str) {
        self.set(table, key, format!("'{text}'"));
    }

    /// Adds an inline table with these `fields` to a list.
    pub fn push(&mut self, table: &str, key: &str, fields: &str) {
        let list = self.lists.entry((table.into(), key.into())).or_default();
        list.push(format!("  {{ {fields} }},\n"));
        let value = format!("[\n{}]", list.concat());
        self.set(table, key, value);
    }

    pub fn has(&self, table: &str) -> bool {
        self.tables.contains_key(table)
    }

    pub fn rule(&mut self, on: &str, lines: &str) {
        self.rules += &format!("[[rules]]\non = '{on}'\n{lines}\n");
    }

    pub fn event(&mut self, lines: &str) {
        self.events += &format!("[[events]]\n{lines}\n");
    }

    pub fn to_toml(&self) -> String {
        let mut text = String::new();
        for (table, values) in &self.tables {
            text += &format!("[{table}]\n");
            for (key, value) in values {
                text += &format!("{key} = {value}\n");
            }
        }
        text + &self.rules + &self.events
    }
}
