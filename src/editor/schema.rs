//! Follows a path of keys through the JSON Schema of a world file.

use std::sync::OnceLock;

use serde_json::{Map, Value};

use super::toml::Tree;

/// What can stand at one place in a world file.
#[derive(Clone, Copy, Default)]
pub struct Field {
    /// The schema's name for the table that has `key`, such as `Room`.
    pub table: &'static str,
    /// The last key on the path that is the format's own.
    pub key: &'static str,
    /// How many of the author's keys follow that. The `north` of `exits.north` is at depth 1.
    pub depth: usize,
    pub description: &'static str,
    pub takes_text: bool,
    pub takes_flag: bool,
    /// If it can be a table of the format's keys: the name of that table, and its keys.
    keys: Option<(&'static str, &'static Map<String, Value>)>,
    /// If it can be a table of the author's keys: the schema of their values.
    entries: Option<&'static Value>,
    /// If it can be an array: the schema of its elements.
    elements: Option<&'static Value>,
}

/// The field of each node of `tree`.
pub fn fields(tree: &Tree) -> Vec<Option<Field>> {
    let mut fields = vec![Some(Field::root())];
    for node in &tree.nodes[1..] {
        let parent = fields[node.parent];
        fields.push(parent.and_then(|parent| match &node.name {
            Some(name) => parent.child(name),
            None => parent.element(),
        }));
    }
    fields
}

fn schema() -> &'static Value {
    static SCHEMA: OnceLock<Value> = OnceLock::new();
    SCHEMA.get_or_init(|| serde_json::from_str(&crate::source::schema::text()).unwrap_or_default())
}

impl Field {
    pub fn root() -> Field {
        Field::default().allowing(schema(), "Document")
    }

    fn child(&self, name: &str) -> Option<Field> {
        let Some((table, keys)) = self.keys else {
            return self.entry();
        };
        let (key, schema) = keys.get_key_value(name)?;
        Some(Field::of_key(table, key, schema))
    }

    /// The keys of the format that it can hold.
    pub fn children(&self) -> impl Iterator<Item = Field> {
        self.keys.into_iter().flat_map(|(table, keys)| {
            keys.iter()
                .map(move |(key, schema)| Field::of_key(table, key, schema))
        })
    }

    /// The field of each key that the author chooses.
    pub fn entry(&self) -> Option<Field> {
        Some(Field {
            depth: self.depth + 1,
            ..self.inner(self.entries?)
        })
    }

    pub fn element(&self) -> Option<Field> {
        Some(self.inner(self.elements?))
    }

    pub fn can_be_table(&self) -> bool {
        self.keys.is_some() || self.entries.is_some()
    }

    pub fn can_be_array_of_tables(&self) -> bool {
        self.element().is_some_and(|element| element.can_be_table())
    }

    fn of_key(table: &'static str, key: &'static str, schema: &'static Value) -> Field {
        let description = schema["description"].as_str().unwrap_or_default();
        Field {
            table,
            key,
            description,
            ..Field::default()
        }
        .allowing(schema, "")
    }

    fn inner(&self, schema: &'static Value) -> Field {
        let Field {
            table,
            key,
            depth,
            description,
            ..
        } = *self;
        Field {
            table,
            key,
            depth,
            description,
            ..Field::default()
        }
        .allowing(schema, "")
    }

    /// Adds the forms that `part` allows. `name` is that of the definition which it belongs to.
    fn allowing(mut self, part: &'static Value, name: &'static str) -> Field {
        if let Some((_, name)) = part["$ref"].as_str().and_then(|path| path.rsplit_once('/')) {
            return self.allowing(&schema()["definitions"][name], name);
        }
        let choices = ["anyOf", "allOf"]
            .into_iter()
            .filter_map(|key| part[key].as_array());
        for choice in choices.flatten() {
            self = self.allowing(choice, name);
        }
        let is_of_type = |wanted: &str| part["type"] == wanted || part["type"][0] == wanted;
        self.takes_text |= is_of_type("string");
        self.takes_flag |= is_of_type("boolean");
        self.keys = self
            .keys
            .or(part["properties"].as_object().map(|keys| (name, keys)));
        self.entries = self.entries.or(part
            .get("additionalProperties")
            .filter(|entries| entries.is_object()));
        self.elements = self.elements.or(part.get("items"));
        self
    }
}
