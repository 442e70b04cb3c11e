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
    /// The id of a picture that is shown above the description of each room of this kind.
    ///
    /// Example: `picture = "cove"`
    pub picture: Option<Text>,
    /// Ways out, by direction, that each room of this kind has as well as its own.
    ///
    /// Example: `exits.up = "hall"`
    pub exits: Table<Exit>,
    /// The id of a list in `[alignments]`, from which each room of this kind gets random exits.
    ///
    /// Example: `alignment = "maze"`
    pub alignment: Option<Text>,
    /// Whether rooms of this kind need a light: true, or a condition.
    ///
    /// Example: `dark = true`
    pub dark: Option<Located<FlagOrText>>,
    /// A script that runs when the player has arrived in a room of this kind, unless the room has its own.
    ///
    /// Example: `on_enter = 'say "Rain drips on you."'`
    pub on_enter: Option<Text>,
    /// A script that runs just before the player leaves a room of this kind, unless the room has its own.
    ///
    /// Example: `on_leave = 'say "The floor creaks."'`
    pub on_leave: Option<Text>,
    /// The health of each NPC of this kind, which makes it possible to fight them.
    ///
    /// Example: `health = 3`
    pub health: Option<Located<i64>>,
    /// A script that runs when the health of an NPC of this kind reaches 0.
    ///
    /// Example: `on_defeat = "score += 1"`
    pub on_defeat: Option<Text>,
    /// The reply to `talk to` for each NPC of this kind: text, or a table with `say` and `do`.
    ///
    /// Example: `talk = "{The self} nods."`
    pub talk: Option<TextOrReaction>,
    /// What each NPC of this kind can be asked about, after its own topics.
    ///
    /// Example: `topics = [{ words = ["rain"], say = "{The self} sighs." }]`
    pub topics: Vec<Located<Topic>>,
    /// Makes each NPC of this kind walk about by itself.
    ///
    /// Example: `wander.rooms = ["garden", "shed"]`
    pub wander: Option<Located<Wander>>,
    /// The ids of the verbs that NPCs of this kind carry out when ordered to, or `true` for all.
    ///
    /// Example: `obeys = ["take", "drop"]`
    pub obeys: Option<Located<Obeys>>,
    /// Whether the player can see what NPCs of this kind hold and wear.
    ///
    /// Example: `shows_held = true`
    pub shows_held: Option<Located<bool>>,
    /// A list of steps that each NPC of this kind carries out by itself.
    ///
    /// Example: `schedule = [{ at = "20:30", go = "shed" }]`
    pub schedule: Option<Located<Vec<Located<ScheduleStep>>>>,
    /// Whether the schedule of each NPC of this kind starts again when it is done.
    ///
    /// Example: `schedule_repeats = true`
    pub schedule_repeats: Option<Located<bool>>,
    #[serde(rename = "*")]
    #[cfg_attr(feature = "tools", schemars(flatten))]
    pub item: Item,
}
