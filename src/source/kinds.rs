//! The table that declares a kind.

use serde::Deserialize;

use super::{
    Exit, FlagOrText, Item, Located, Obeys, ScheduleStep, Table, Text, TextOrReaction, Topic,
    Wander,
};

/// Keys that several rooms or things share. It may have any key of a room, an item, a door or an NPC.
#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(
    feature = "tools",
    derive(schemars::JsonSchema),
    schemars(deny_unknown_fields)
)]
#[serde(default)]
pub struct Kind {
    /// For rooms: the id of a picture to show above the description.
    pub picture: Option<Text>,
    /// For rooms: the ways out, by direction.
    pub exits: Table<Exit>,
    /// For rooms: the id of a list in `[alignments]`.
    pub alignment: Option<Text>,
    /// For rooms: true, or a condition, if nothing can be seen there without a light.
    pub dark: Option<Located<FlagOrText>>,
    /// For rooms: a script that runs after the player arrives.
    pub on_enter: Option<Text>,
    /// For rooms: a script that runs before the player leaves.
    pub on_leave: Option<Text>,
    /// For NPCs: makes it possible to fight them.
    pub health: Option<Located<i64>>,
    /// For NPCs: a script that runs when one is defeated.
    pub on_defeat: Option<Text>,
    /// For NPCs: what `talk to` does.
    pub talk: Option<TextOrReaction>,
    /// For NPCs: what they can be asked about, after their own topics.
    pub topics: Vec<Located<Topic>>,
    /// For NPCs: how they move by themselves.
    pub wander: Option<Located<Wander>>,
    /// For NPCs: the verbs of the orders that they carry out, or true for all.
    pub obeys: Option<Located<Obeys>>,
    /// For NPCs: whether what they hold and wear can be seen.
    pub shows_held: Option<Located<bool>>,
    /// For NPCs: what each does by itself, step by step.
    pub schedule: Option<Located<Vec<Located<ScheduleStep>>>>,
    /// For NPCs: whether the schedule starts again when it is done.
    pub schedule_repeats: Option<Located<bool>>,
    #[serde(rename = "*")]
    #[cfg_attr(feature = "tools", schemars(flatten))]
    pub item: Item,
}
