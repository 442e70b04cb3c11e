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
    /// The time at which the game starts, such as "20:00".
    pub start: Option<TextOrTime>,
    /// The minutes that a turn takes. 1 unless set.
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
    /// A time, such as "22:00". The event has its chance only in a turn in which the clock reaches or passes it.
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
    /// A time or a condition. Without it, the scene waits for `begin`.
    pub begins: Option<TextOrTime>,
    /// A time or a condition.
    pub ends: Option<TextOrTime>,
    /// The turns after which it ends.
    pub lasts: Option<Located<i64>>,
    /// Whether it plays again each time that `begins` becomes true anew.
    pub repeats: bool,
    /// A script that runs as it begins.
    pub on_begin: Option<Text>,
    /// What happens in each turn after that: text, or `{ say, do }`.
    pub beats: Vec<TextOrReaction>,
    /// A script that runs as it ends.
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
    /// The time from which it is due. It then takes over from the steps before it.
    pub at: Option<TextOrTime>,
    /// The room, thing or person to walk to, before `say` and `do`.
    pub go: Option<Text>,
    #[serde(rename = "*")]
    #[cfg_attr(feature = "tools", schemars(flatten))]
    pub reaction: Reaction,
}
