//! The tables that declare rooms, boards and things.

use serde::Deserialize;

use super::{FlagOrText, Located, Reaction, Table, Text, Texts, Topic, Var};

#[derive(Debug, Default, Deserialize)]
#[cfg_attr(
    feature = "cli",
    derive(schemars::JsonSchema),
    schemars(deny_unknown_fields)
)]
#[serde(default)]
pub struct Room {
    /// Its heading. Unless set, the id with spaces for `_`.
    pub name: Option<Text>,
    /// What the player reads on arriving and looking.
    pub description: Option<Text>,
    /// The ways out, by direction. Each is one-way.
    pub exits: Table<Exit>,
    /// The id of a list in `[alignments]`, from which exits are drawn at each arrival.
    pub alignment: Option<Text>,
    /// True, or a condition, if nothing can be seen here without a light.
    pub dark: Option<FlagOrText>,
    /// A script that runs after the player arrives.
    pub on_enter: Option<Text>,
    /// A script that runs before the player leaves.
    pub on_leave: Option<Text>,
    /// Its own variables, read as `room.prop`.
    pub props: Table<Var>,
}

/// A room id, a table, or a list of these whose first true `when` wins.
#[derive(Debug, Deserialize)]
#[cfg_attr(feature = "cli", derive(schemars::JsonSchema), schemars(untagged))]
pub enum Exit {
    Text(Text),
    Table(Box<Located<WayTable>>),
    List(Vec<Way>),
}

#[derive(Debug, Deserialize)]
#[cfg_attr(feature = "cli", derive(schemars::JsonSchema), schemars(untagged))]
pub enum Way {
    Text(Text),
    Table(Box<Located<WayTable>>),
}

#[derive(Debug, Default, Deserialize)]
#[cfg_attr(
    feature = "cli",
    derive(schemars::JsonSchema),
    schemars(deny_unknown_fields)
)]
#[serde(default)]
pub struct WayTable {
    /// The room that it leads to.
    pub to: Option<Text>,
    /// A condition for going this way.
    pub when: Option<Text>,
    /// The refusal when the condition is false.
    pub otherwise: Option<Text>,
    /// Text shown on the way through.
    pub say: Option<Text>,
    /// The player cannot go this way, and this is the reply.
    pub refuse: Option<Text>,
}

#[derive(Debug, Default, Deserialize)]
#[cfg_attr(
    feature = "cli",
    derive(schemars::JsonSchema),
    schemars(deny_unknown_fields)
)]
#[serde(default)]
pub struct Board {
    /// How many rows it has, if it has no `map`.
    pub rows: Option<Located<i64>>,
    /// How many columns it has, if it has no `map`.
    pub columns: Option<Located<i64>>,
    /// The board as text, a character for each cell.
    pub map: Option<Text>,
    /// What each character of the map stands for.
    pub legend: Table<Tile>,
    /// Whether steps can be diagonal.
    pub diagonals: bool,
    /// Whether lines are drawn between the cells.
    pub grid: bool,
    /// A script that runs in place of a step off the board.
    pub on_edge: Option<Text>,
    /// How an empty cell is drawn.
    pub glyph: Option<Text>,
    /// The colour of an empty cell's glyph.
    pub colour: Option<Text>,
    #[serde(rename = "*")]
    #[cfg_attr(feature = "cli", schemars(flatten))]
    pub room: Room,
}

/// The cells that one character of a map stands for. Room keys that it leaves out are the board's.
#[derive(Debug, Default, Deserialize)]
#[cfg_attr(
    feature = "cli",
    derive(schemars::JsonSchema),
    schemars(deny_unknown_fields)
)]
#[serde(default)]
pub struct Tile {
    /// An id for the cell, if the character stands once in the map.
    pub id: Option<Text>,
    /// Whether nothing can step here.
    pub wall: bool,
    /// Whether this is where the player comes onto the board.
    pub start: bool,
    /// Things that start here. A counted thing starts with one in each such cell.
    pub things: Texts,
    /// How the empty cell is drawn. Unless set, as in the map, or blank if something starts here.
    pub glyph: Option<Text>,
    /// The colour of the cell, and of the things that `glyphs` names.
    pub colour: Option<Text>,
    /// Other glyphs for things while they stand here, by id.
    pub glyphs: Table<Text>,
    #[serde(rename = "*")]
    #[cfg_attr(feature = "cli", schemars(flatten))]
    pub room: Room,
}

#[derive(Debug, Default, Deserialize)]
#[cfg_attr(
    feature = "cli",
    derive(schemars::JsonSchema),
    schemars(deny_unknown_fields)
)]
#[serde(default)]
pub struct Thing {
    /// What it is called. Every word refers to it. Unless set, the id with spaces for `_`.
    pub name: Option<Text>,
    /// More words for it.
    pub words: Texts,
    /// What stands for "a" before its name, such as "some".
    pub article: Option<Text>,
    /// Whether its name takes no article.
    pub proper: Option<bool>,
    /// "it", "them", "him" or "her".
    pub pronoun: Option<Text>,
    /// The reply to `examine`.
    pub description: Option<Text>,
    /// A sentence that replaces its mention in a room.
    pub listed: Option<Text>,
    /// Where it starts: a room, a thing or "player". Scenery may have a list. Without it, out of play.
    #[serde(rename = "in")]
    pub holders: Option<Located<Texts>>,
    /// The reply when the player names it and it is not at hand.
    pub absent: Option<Text>,
    /// The name of several.
    pub plural: Option<Text>,
    /// Makes it counted, and says how many each holder starts with.
    pub counts: Option<Located<Table<Located<i64>>>>,
    /// The most that one holder can have of a counted thing.
    pub max: Option<Located<i64>>,
    /// The character that stands for it on a board.
    pub glyph: Option<Text>,
    /// The glyph's colour: red, green, yellow, blue, magenta, cyan, white or grey.
    pub colour: Option<Text>,
    /// The health that it takes as a weapon, or when it strikes back.
    pub damage: Option<Located<i64>>,
    /// Its own variables, read as `thing.prop`.
    pub props: Table<Var>,
}

#[derive(Debug, Default, Deserialize)]
#[cfg_attr(
    feature = "cli",
    derive(schemars::JsonSchema),
    schemars(deny_unknown_fields)
)]
#[serde(default)]
pub struct Item {
    /// The reply to `read`.
    pub text: Option<Text>,
    /// Whether it cannot be taken.
    pub fixed: bool,
    /// Whether it is fixed, and left out of the room's list of things.
    pub scenery: bool,
    /// Whether things can be put in it.
    pub container: Option<Located<bool>>,
    /// Whether things can be put on it.
    pub supporter: Option<Located<bool>>,
    /// Whether the player can get in or on it.
    pub enterable: bool,
    /// Whether it can be entered, and travels with the player.
    pub vehicle: bool,
    /// Whether its contents can be seen while it is closed.
    pub transparent: bool,
    /// Whether it can be opened and closed.
    pub openable: Option<bool>,
    /// Whether it starts open.
    pub open: Option<Located<bool>>,
    /// Whether it starts locked.
    pub locked: bool,
    /// The thing that locks and unlocks it.
    pub key: Option<Text>,
    /// Whether it can be eaten.
    pub edible: bool,
    /// Whether it can be drunk.
    pub drinkable: bool,
    /// The health gained by eating or drinking it.
    pub heals: Option<Located<i64>>,
    /// Whether it can be worn.
    pub wearable: bool,
    /// Whether it starts out worn.
    pub worn: Option<Located<bool>>,
    /// Whether it lights a dark room. If it is switchable, only while it is on.
    pub light: bool,
    /// Whether it can be switched on and off.
    pub switchable: bool,
    /// Whether it starts switched on.
    pub on: Option<Located<bool>>,
    /// For a door: the two rooms that it joins. Every exit between them passes through it.
    pub between: Option<Located<Vec<Text>>>,
    #[serde(rename = "*")]
    #[cfg_attr(feature = "cli", schemars(flatten))]
    pub thing: Thing,
}

/// A door has the keys of an item, and `between`.
pub type Door = Item;

#[derive(Debug, Default, Deserialize)]
#[cfg_attr(
    feature = "cli",
    derive(schemars::JsonSchema),
    schemars(deny_unknown_fields)
)]
#[serde(default)]
pub struct Npc {
    /// Makes it possible to fight. At 0 it leaves play.
    pub health: Option<Located<i64>>,
    /// A script that runs when it is defeated.
    pub on_defeat: Option<Text>,
    /// What `talk to` does: text, or `{ say, do }`.
    pub talk: Option<Talk>,
    /// What it can be asked about.
    pub topics: Vec<Located<Topic>>,
    /// How it moves by itself.
    pub wander: Option<Located<Wander>>,
    #[serde(rename = "*")]
    #[cfg_attr(feature = "cli", schemars(flatten))]
    pub thing: Thing,
}

#[derive(Debug, Deserialize)]
#[cfg_attr(feature = "cli", derive(schemars::JsonSchema), schemars(untagged))]
pub enum Talk {
    Text(Text),
    Table(Box<Located<Reaction>>),
}

#[derive(Debug, Default, Deserialize)]
#[cfg_attr(
    feature = "cli",
    derive(schemars::JsonSchema),
    schemars(deny_unknown_fields)
)]
#[serde(default)]
pub struct Wander {
    /// The rooms or boards among which it takes a random exit. An empty list allows any.
    pub rooms: Option<Located<Texts>>,
    /// The rooms that it visits in order, round and round.
    pub route: Option<Located<Vec<Text>>>,
    /// Whom it follows: true for the player, or an id.
    pub follow: Option<Located<FlagOrText>>,
    /// The chance in percent that it moves in a turn. 100 unless set.
    pub chance: Option<Located<i64>>,
    /// A condition for moving.
    pub when: Option<Text>,
}
