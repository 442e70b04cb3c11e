//! The tables that declare what is called by name: messages, scripts and functions.

use serde::Deserialize;

use super::{Text, Texts};

/// A sentence, or a table for one with parameters.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "tools", derive(schemars::JsonSchema), schemars(untagged))]
pub enum Message {
    Text(Text),
    Table(MessageTable),
}

#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(
    feature = "tools",
    derive(schemars::JsonSchema),
    schemars(deny_unknown_fields)
)]
#[serde(default)]
pub struct MessageTable {
    /// Its parameters, such as "count: number". The types are number, text, boolean, thing, direction and verb.
    pub takes: Texts,
    /// The sentence.
    pub say: Option<Text>,
    /// Whether it takes the place of the library's message of this name, whose parameters it then has.
    pub replaces: bool,
}

/// A script, or a table for one with parameters.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "tools", derive(schemars::JsonSchema), schemars(untagged))]
pub enum Script {
    Text(Text),
    Table(ScriptTable),
}

#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(
    feature = "tools",
    derive(schemars::JsonSchema),
    schemars(deny_unknown_fields)
)]
#[serde(default)]
pub struct ScriptTable {
    /// Its parameters, such as "who: thing". The types are number, text, boolean, thing, direction and verb.
    pub takes: Texts,
    /// The script.
    #[serde(rename = "do")]
    pub script: Option<Text>,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(
    feature = "tools",
    derive(schemars::JsonSchema),
    schemars(deny_unknown_fields)
)]
#[serde(default)]
pub struct Function {
    /// Its parameters, such as "x: thing". The types are number, text, boolean, thing, direction and verb.
    pub takes: Texts,
    /// The expression that gives its value.
    pub value: Option<Text>,
}
