//! The tables about time: the clock, events, scenes and the steps of a schedule.

use serde::Deserialize;

use super::{Located, Reaction, Text, TextOrReaction};

/// Text, or a time of day without quotes.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(
    feature = "tools",
    derive(schemars::JsonSchema),
    schemars(untagged, inline)
)]
pub enum TextOrTime {
    Text(Text),
    Time(Text),
}

impl std::ops::Deref for TextOrTime {
    type Target = Text;

    fn deref(&self) -> &Text {
        let (TextOrTime::Text(text) | TextOrTime::Time(text)) = self;
        text
    }
}

#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(
    feature = "tools",
    derive(schemars::JsonSchema),
    schemars(deny_unknown_fields)
)]
#[serde(default)]
pub struct Clock {
    /// The time of day at which the game starts, with or without quotes.
    ///
    /// Example: `start = "20:00"`
    pub start: Option<TextOrTime>,
    /// How many minutes a turn takes, unless its verb has `minutes` of its own. It is 1 unless set.
    ///
    /// Example: `minutes = 2`
    pub minutes: Option<Located<i64>>,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(
    feature = "tools",
    derive(schemars::JsonSchema),
    schemars(deny_unknown_fields)
)]
#[serde(default)]
pub struct Event {
    /// A time of day. The event is tried only in a turn in which the clock reaches or passes it. That comes round each
    /// day, but the clock's `start` does not count.
    ///
    /// Example: `at = "22:00"`
    pub at: Option<TextOrTime>,
    #[serde(rename = "*")]
    #[cfg_attr(feature = "tools", schemars(flatten))]
    pub reaction: Reaction,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(
    feature = "tools",
    derive(schemars::JsonSchema),
    schemars(deny_unknown_fields)
)]
#[serde(default)]
pub struct Scene {
    /// The time of day, or the condition, at which the scene begins. Without it, the scene waits for a script to
    /// `begin` it.
    ///
    /// Example: `begins = "20:10"`
    pub begins: Option<TextOrTime>,
    /// The time of day, or the condition, at which the scene ends.
    ///
    /// Example: `ends = "here == shed"`
    pub ends: Option<TextOrTime>,
    /// The number of turns after which the scene ends.
    ///
    /// Example: `lasts = 5`
    pub lasts: Option<Located<i64>>,
    /// Whether it plays again each time that `begins` becomes true anew. Otherwise it plays once.
    ///
    /// Example: `repeats = true`
    pub repeats: bool,
    /// A script that runs as the scene begins.
    ///
    /// Example: `on_begin = 'say "Rain starts."'`
    pub on_begin: Option<Text>,
    /// What happens as it plays, one beat a turn, from the turn after it began. A beat is text, or a table with `say`,
    /// `do` and `when`. If its `when` is false it is skipped, and that turn has no beat.
    ///
    /// Example: `beats = ["Thunder.", { say = "The lights fail.", do = "lit = false" }]`
    pub beats: Vec<TextOrReaction>,
    /// A script that runs as the scene ends, however it ends.
    ///
    /// Example: `on_end = 'say "The rain stops."'`
    pub on_end: Option<Text>,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(
    feature = "tools",
    derive(schemars::JsonSchema),
    schemars(deny_unknown_fields)
)]
#[serde(default)]
pub struct ScheduleStep {
    /// The time of day that the step waits for. Once it has come, any steps before it are abandoned.
    ///
    /// Example: `at = "20:30"`
    pub at: Option<TextOrTime>,
    /// The room, thing or person that the NPC walks to, before the step's `say` and `do`.
    ///
    /// Example: `go = "shed"`
    pub go: Option<Text>,
    #[serde(rename = "*")]
    #[cfg_attr(feature = "tools", schemars(flatten))]
    pub reaction: Reaction,
}
