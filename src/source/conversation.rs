//! The tables about conversation: subjects, topics and questions.

use serde::Deserialize;

use super::{Located, Reaction, Table, Text, Texts, Var};

#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(
    feature = "tools",
    derive(schemars::JsonSchema),
    schemars(deny_unknown_fields)
)]
#[serde(default)]
pub struct Subject {
    /// Its kind, or a list of kinds, from which it takes `props` and `known`.
    pub kind: Texts,
    /// What it is called, with any "the". Unless set, the id with spaces for `_`.
    pub name: Option<Text>,
    /// More words for it.
    pub words: Texts,
    /// What the command `notes` says of it, once it is known.
    pub note: Option<Text>,
    /// Whether the player knows it from the start.
    pub known: Option<Located<bool>>,
    /// Its own variables, read as `subject.prop`.
    pub props: Table<Var>,
}

/// Something that an NPC can be asked about, or an answer to a question.
#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(
    feature = "tools",
    derive(schemars::JsonSchema),
    schemars(deny_unknown_fields)
)]
#[serde(default)]
pub struct Topic {
    /// Words or phrases that pick it. "*" takes whatever no other one does.
    pub words: Texts,
    /// A subject, thing or room. The topic takes its words and label, and is open once it is known.
    pub about: Option<Text>,
    /// How it is listed. Empty text keeps it off the list.
    pub label: Option<Text>,
    /// Makes one for each member of a set, as in "x in contents(player)".
    pub each: Option<Text>,
    /// The question that follows: an id, or a question written in place.
    pub then: Option<Sequel>,
    /// Whether this answer ends the question that `stays`.
    pub leaves: Option<Located<bool>>,
    #[serde(rename = "*")]
    #[cfg_attr(feature = "tools", schemars(flatten))]
    pub reaction: Reaction,
}

#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "tools", derive(schemars::JsonSchema), schemars(untagged))]
pub enum Sequel {
    Text(Text),
    Table(Box<Located<Question>>),
}

#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(
    feature = "tools",
    derive(schemars::JsonSchema),
    schemars(deny_unknown_fields)
)]
#[serde(default)]
pub struct Question {
    /// The question.
    pub say: Option<Text>,
    /// The answers. Those with a `label` are listed by number.
    pub choices: Vec<Located<Topic>>,
    /// Whether nothing else can be done until it is answered.
    pub insist: bool,
    /// Whether it is put again after each answer, until a choice `leaves` or none is left.
    pub stays: bool,
    /// Whether answering it takes no turn.
    pub free: bool,
    /// A condition. While it holds, the question stays open across other commands.
    #[serde(rename = "while")]
    pub open_while: Option<Text>,
}
