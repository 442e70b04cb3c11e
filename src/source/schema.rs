//! The JSON Schema of a world file, made from the types that read one.

use schemars::generate::SchemaSettings;
use schemars::transform::RecursiveTransform;

use super::Document;

pub fn text() -> String {
    // TOML has no null, and a key that is left out is not the same as one set to a blank.
    let without_nulls = RecursiveTransform(|schema: &mut schemars::Schema| {
        schema.remove("default");
        for key in ["type", "anyOf"] {
            if let Some(choices) = schema
                .get_mut(key)
                .and_then(serde_json::Value::as_array_mut)
            {
                choices.retain(|choice| choice != "null" && choice["type"] != "null");
            }
        }
    });
    let mut schema = SchemaSettings::draft07()
        .with_transform(without_nulls)
        .with_transform(RecursiveTransform(unwrap_description))
        .into_generator()
        .into_root_schema_for::<Document>();
    schema.insert("title".into(), "advent world".into());
    serde_json::to_string_pretty(&schema).unwrap_or_default() + "\n"
}

/// Puts each paragraph of a doc comment on one line, so that an editor can wrap it to its own width.
fn unwrap_description(schema: &mut schemars::Schema) {
    if let Some(serde_json::Value::String(description)) = schema.get_mut("description") {
        let paragraphs: Vec<String> = description
            .split("\n\n")
            .map(|paragraph| paragraph.replace('\n', " "))
            .collect();
        *description = paragraphs.join("\n\n");
    }
}
