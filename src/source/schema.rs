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
        .into_generator()
        .into_root_schema_for::<Document>();
    schema.insert("title".into(), "advent world".into());
    serde_json::to_string_pretty(&schema).unwrap_or_default() + "\n"
}
