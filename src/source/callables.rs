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
    /// The message's parameters, each with its type: number, text, boolean, thing, direction or verb. One with no type
    /// is text.
    ///
    /// Example: `takes = ["times: number"]`
    pub takes: Texts,
    /// The text of the message, whose tags can name its parameters.
    ///
    /// Example: `say = "It echoes."`
    pub say: Option<Text>,
    /// Whether it takes the place of the library's message of the same name, whose parameters it then has.
    ///
    /// Example: `replaces = true`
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
    /// The script's parameters, each with its type: number, text, boolean, thing, direction or verb. One with no type
    /// is text.
    ///
    /// Example: `takes = ["who: thing"]`
    pub takes: Texts,
    /// The statements that it runs.
    ///
    /// Example: `do = 'say "Ding."'`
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
    /// The function's parameters, each with its type: number, text, boolean, thing, direction or verb. One with no type
    /// is text.
    ///
    /// Example: `takes = ["x: thing"]`
    pub takes: Texts,
    /// The expression that gives the function's value, and so its type.
    ///
    /// Example: `value = "depth > 10"`
    pub value: Option<Text>,
}
