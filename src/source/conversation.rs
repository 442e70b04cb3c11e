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
    ///
    /// Example: `kind = "clue"`
    pub kind: Texts,
    /// What it is called, including any "the". Unless set, it is the id, with spaces for `_`.
    ///
    /// Example: `name = "the debt"`
    pub name: Option<Text>,
    /// More words by which the player can name it.
    ///
    /// Example: `words = ["loan", "money"]`
    pub words: Texts,
    /// What the command `notes` says about it, once the player knows it.
    ///
    /// Example: `note = "The doctor owed money."`
    pub note: Option<Text>,
    /// Whether the player knows it from the start.
    ///
    /// Example: `known = true`
    pub known: Option<Located<bool>>,
    /// Its own variables, written like those in `[vars]`. A script reads one as `SUBJECT.PROP`.
    ///
    /// Example: `props.proved = false`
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
    /// The words or phrases by which the player picks it. "*" takes whatever no other topic or choice does.
    ///
    /// Example: `words = ["key", "front door"]`
    pub words: Texts,
    /// The id of a subject, thing or room. The topic takes its words and label from that, and can be picked only once
    /// the player knows it.
    ///
    /// Example: `about = "debt"`
    pub about: Option<Text>,
    /// How it is listed, and more words that pick it. Without one, a topic is listed by its first word, and a choice is
    /// not listed. `""` keeps a topic off the list.
    ///
    /// Example: `label = "How much?"`
    pub label: Option<Text>,
    /// Makes one topic or choice for each member of a set, and `once` then counts for each. Its `label`, `when`, `say`
    /// and `do` can name the member, but `about` cannot. The player picks a thing by its own words.
    ///
    /// Example: `each = "x in contents(player) where x.edible"`
    pub each: Option<Text>,
    /// The question that comes next. It is an id, or a question written in place, so that a dialogue reads as a tree.
    ///
    /// Example: `then = "sure"`
    pub then: Option<Sequel>,
    /// Whether this choice ends the innermost question that `stays`.
    ///
    /// Example: `leaves = true`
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
    /// The text of the question.
    ///
    /// Example: `say = "Are you sure?"`
    pub say: Option<Text>,
    /// The answers that the player can give. Those with a `label` are listed by number.
    ///
    /// Example: `choices = [{ label = "Yes", say = "Good." }]`
    pub choices: Vec<Located<Topic>>,
    /// Whether the player must answer it before taking any action.
    ///
    /// Example: `insist = true`
    pub insist: bool,
    /// Whether it is asked again after each answer, and after whatever `then` led to, until a choice `leaves` or none
    /// is left. A `then` that names it goes back to it.
    ///
    /// Example: `stays = true`
    pub stays: bool,
    /// Whether answering it takes no turn.
    ///
    /// Example: `free = true`
    pub free: bool,
    /// A condition. The question stays open across other commands while this is true, and closes when it is not.
    ///
    /// Example: `while = "sees(cook)"`
    #[serde(rename = "while")]
    pub open_while: Option<Text>,
}
