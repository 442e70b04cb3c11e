//! The parts of a [`View`](super::View). Their JSON is what an exported page is given.

use serde::Serialize;

use crate::world::Direction;

/// How a game has ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum Ending {
    /// The player won.
    Win,
    /// The player lost.
    Lose,
    /// The player quit.
    Quit,
}

/// What a game takes next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum InputMode {
    /// A line that answers one of the questions before the opening.
    OpeningQuestion,
    /// A typed command, for [`Game::step`](crate::Game::step).
    Line,
    /// A single key, for [`Game::press`](crate::Game::press).
    Key,
}

/// The player's health.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Health {
    /// What it is.
    pub now: i64,
    /// The most that it can be.
    pub max: i64,
}

/// A thing or a person at hand.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct ThingInView {
    /// Its id in the world, which is for programs and may be a spoiler.
    #[serde(skip)]
    pub id: String,
    /// Its name, with the number if it is a pile of several.
    pub name: String,
    /// Whether the player has it, at any depth.
    pub is_carried: bool,
    /// Whether the player wears it.
    pub is_worn: bool,
    /// Whether [`View::offers`](super::View::offers) has anything for it.
    pub has_offers: bool,
}

/// Something that the player could pick in place of typing.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Offer {
    /// What to call it.
    pub label: String,
    /// What to show as the player's line, in the game's own spelling. It is empty unless the offer plays a command.
    pub echo: String,
    /// Whether it suits the thing by the thing's own qualities. The others belong in a longer menu.
    pub is_likely: bool,
    /// What picking it does.
    #[serde(flatten)]
    pub effect: OfferEffect,
}

/// What picking an [`Offer`] does.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum OfferEffect {
    /// It plays this line.
    Command(String),
    /// It starts this line, whose number or words the player must supply.
    Draft(String),
    /// It takes a second pick, from [`View::continuations`](super::View::continuations).
    Continue {
        /// What to give that method.
        pattern: usize,
        /// How the command reads so far, as in "put cup on …".
        title: String,
    },
}

/// What the last word of a line could become, from [`View::complete`](super::View::complete).
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Completion {
    /// The line without the half-typed word. Any of `words` can follow it as it stands.
    pub before: String,
    /// The words as the game spells them, in order.
    pub words: Vec<String>,
}

/// The words to complete a half-typed one to, without case, accents or apostrophes, each list in order.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Completions {
    /// Those that can start a command.
    pub verbs: Vec<String>,
    /// Those that can follow.
    pub nouns: Vec<String>,
}

/// Visited rooms, laid out on a grid for each level.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "RoomMap"))]
#[non_exhaustive]
pub struct Map {
    /// The rooms, the player's first.
    pub rooms: Vec<MapRoom>,
    /// The exits that join them.
    pub links: Vec<MapLink>,
}

/// One room of a [`Map`].
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct MapRoom {
    /// Its name, or a word for darkness if the player has never seen it.
    pub name: String,
    /// How many levels it is above the player's.
    pub level: i64,
    /// Its row, which grows southwards.
    pub row: i64,
    /// Its column, which grows eastwards.
    pub column: i64,
    #[serde(skip)]
    pub(crate) exits: Vec<Direction>,
}

/// An exit from one room of a [`Map`] to another.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct MapLink {
    /// The index of the room that it leaves.
    pub from: usize,
    /// The index of the room that it leads to.
    pub to: usize,
    /// Whether it is a compass point, and not up, down, in or out.
    pub is_level: bool,
}

/// One of a world's single keys.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Key {
    /// A character, or a name such as `page_up`.
    pub name: String,
    /// The command that it stands for.
    pub command: String,
    /// If that is a compass point, its step down and across.
    pub step: Option<(i64, i64)>,
    /// Whether that is `quit`.
    pub quits: bool,
}

/// What the story's clock says.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Clock {
    /// The minutes since midnight.
    pub minute: i64,
    /// The day, from 1.
    pub day: i64,
    /// The time in the world's words, such as "8:30 pm".
    pub text: String,
}
