//! The tables of `docs/scripts.md`, made from the table of primitives.

use super::{
    Aggregate, Attribute, Builtin, BuiltinSet, Effect, Flag, Function, Keyword, Primitive,
    Procedure,
};
use crate::world::Type;

/// Each table's name, and its Markdown.
pub fn tables() -> Vec<(&'static str, String)> {
    let keywords = Keyword::ALL.iter().copied();
    let procedures = Procedure::ALL.iter().map(|row| row.primitive());
    let builtins = Builtin::ALL.iter().map(|row| row.primitive());
    let functions = Function::ALL.iter().map(|row| row.primitive());
    let flags = Flag::ALL.iter().map(|row| row.primitive());
    let attributes = Attribute::ALL.iter().map(|row| row.primitive());
    let sets = BuiltinSet::ALL.iter().map(|row| row.primitive());
    let aggregates = Aggregate::ALL.iter().map(|row| row.primitive());
    vec![
        ("sets", table(&header("Set"), sets.map(set_row))),
        (
            "queries",
            table(&header("Query"), aggregates.map(named_row)),
        ),
        (
            "statements",
            table(&header("Statement"), keywords.map(keyword_row)),
        ),
        (
            "procedures",
            table(&header("Statement"), procedures.map(call_row)),
        ),
        (
            "values",
            table(&value_header("Value"), builtins.map(named_row)),
        ),
        (
            "functions",
            table(&value_header("Function"), functions.map(call_row)),
        ),
        (
            "properties",
            table(
                &value_header("Property"),
                attributes.chain(flags).map(named_row),
            ),
        ),
    ]
}

fn table(header: &str, rows: impl Iterator<Item = String>) -> String {
    header.to_string() + &rows.collect::<String>()
}

fn header(what: &str) -> String {
    format!("| {what} | Meaning | Example |\n|---|---|---|\n")
}

fn value_header(what: &str) -> String {
    format!("| {what} | Type | Meaning | Example |\n|---|---|---|---|\n")
}

fn keyword_row(keyword: Keyword) -> String {
    match keyword {
        Keyword::Set => row("=", keyword.primitive()),
        _ => named_row(keyword.primitive()),
    }
}

/// A set that has no parameters is written without brackets.
fn set_row(primitive: &Primitive) -> String {
    if primitive.parameters.is_empty() {
        named_row(primitive)
    } else {
        call_row(primitive)
    }
}

fn named_row(primitive: &Primitive) -> String {
    row(primitive.name, primitive)
}

fn call_row(primitive: &Primitive) -> String {
    let parameters: Vec<&str> = primitive
        .parameters
        .iter()
        .map(|parameter| parameter.name)
        .collect();
    row(
        &format!("{}({})", primitive.name, parameters.join(", ")),
        primitive,
    )
}

fn row(form: &str, primitive: &Primitive) -> String {
    let settable = if primitive.has(Effect::Settable) {
        ", settable"
    } else {
        ""
    };
    let kind = match Type::NAMED
        .iter()
        .find(|(_, kind)| Some(*kind) == primitive.result)
    {
        Some((name, _)) => format!(" {name}{settable} |"),
        None => String::new(),
    };
    format!(
        "| `{form}` |{kind} {} | `{}` |\n",
        primitive.meaning, primitive.example
    )
}
