//! The tables that declare rooms, boards and things.

use serde::Deserialize;

use super::{FlagOrText, Located, ScheduleStep, Table, Text, TextOrReaction, Texts, Topic, Var};

#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(
    feature = "tools",
    derive(schemars::JsonSchema),
    schemars(deny_unknown_fields)
)]
#[serde(default)]
pub struct Room {
    /// Its kind, or a list of kinds, from which it takes the keys that it leaves out. Later kinds win.
    pub kind: Texts,
    /// Its heading. Unless set, the id with spaces for `_`.
    pub name: Option<Text>,
    /// Other words by which the player can name it.
    pub words: Texts,
    /// What the player reads on arriving and looking.
    pub description: Option<Text>,
    /// The id of a picture to show above its description, or "" for none.
    pub picture: Option<Text>,
    /// The ways out, by direction. Each is one-way.
    pub exits: Table<Exit>,
    /// The id of a list in `[alignments]`, from which exits are drawn at each arrival.
    pub alignment: Option<Text>,
    /// True, or a condition, if nothing can be seen here without a light. A script can set it unless it is a condition.
    pub dark: Option<Located<FlagOrText>>,
    /// A script that runs after the player arrives.
    pub on_enter: Option<Text>,
    /// A script that runs before the player leaves.
    pub on_leave: Option<Text>,
    /// Scenery in one line: its words, as in "well/bucket", and the reply to `examine`.
    pub details: Table<Text>,
    /// Whether the player knows of it from the start.
    pub known: Option<Located<bool>>,
    /// Its own variables, read as `room.prop`.
    pub props: Table<Var>,
}

/// A room id, a table, or a list of these whose first true `when` wins.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "tools", derive(schemars::JsonSchema), schemars(untagged))]
pub enum Exit {
    Text(Text),
    Table(Box<Located<WayTable>>),
    List(Vec<Way>),
}

#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "tools", derive(schemars::JsonSchema), schemars(untagged))]
pub enum Way {
    Text(Text),
    Table(Box<Located<WayTable>>),
}

#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(
    feature = "tools",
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

#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(
    feature = "tools",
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
    #[cfg_attr(feature = "tools", schemars(flatten))]
    pub room: Room,
}

/// The cells that one character of a map stands for. Room keys that it leaves out are the board's.
#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(
    feature = "tools",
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
    #[cfg_attr(feature = "tools", schemars(flatten))]
    pub room: Room,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(
    feature = "tools",
    derive(schemars::JsonSchema),
    schemars(deny_unknown_fields)
)]
#[serde(default)]
pub struct Thing {
    /// Its kind, or a list of kinds, from which it takes the keys that it leaves out. Later kinds win.
    pub kind: Texts,
    /// What it is called. Every word refers to it. Unless set, the id with spaces for `_`.
    pub name: Option<Text>,
    /// More words for it.
    pub words: Texts,
    /// What stands for "a" before its name, such as "some".
    pub article: Option<Text>,
    /// Whether its name takes no article.
    pub proper: Option<Located<bool>>,
    /// "it", "them", "him" or "her".
    pub pronoun: Option<Text>,
    /// The reply to `examine`.
    pub description: Option<Text>,
    /// A sentence that replaces its mention in a room.
    pub listed: Option<Text>,
    /// A sentence that replaces its mention in a room until it is first moved.
    pub initial: Option<Text>,
    /// How many alike there are, each with its own state. They get the ids ID_1, ID_2 and so on, and ID is their kind.
    pub copies: Option<Located<i64>>,
    /// The thing that it is a part of. It goes with that, is not listed and cannot be taken.
    pub part_of: Option<Text>,
    /// Where it starts: a room, a thing or "player". Scenery may have a list or a kind of rooms. Without it, out of play.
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
    /// Scenery in one line: its words, as in "well/bucket", and the reply to `examine`.
    pub details: Table<Text>,
    /// Whether the player knows of it from the start.
    pub known: Option<Located<bool>>,
    /// Its own variables, read as `thing.prop`.
    pub props: Table<Var>,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(
    feature = "tools",
    derive(schemars::JsonSchema),
    schemars(deny_unknown_fields)
)]
#[serde(default)]
pub struct Item {
    /// The reply to `read`.
    pub text: Option<Text>,
    /// Whether it cannot be taken.
    pub fixed: Option<Located<bool>>,
    /// Whether it is fixed, and left out of the room's list of things.
    pub scenery: Option<Located<bool>>,
    /// Whether things can be put in it.
    pub container: Option<Located<bool>>,
    /// Whether things can be put on it.
    pub supporter: Option<Located<bool>>,
    /// Whether the player can get in or on it.
    pub enterable: Option<Located<bool>>,
    /// Whether it can be entered, and travels with the player.
    pub vehicle: Option<Located<bool>>,
    /// Whether its contents can be seen while it is closed.
    pub transparent: Option<Located<bool>>,
    /// Whether it can be opened and closed.
    pub openable: Option<Located<bool>>,
    /// Whether it starts open.
    pub open: Option<Located<bool>>,
    /// Whether it starts locked.
    pub locked: Option<Located<bool>>,
    /// The thing that locks and unlocks it.
    pub key: Option<Text>,
    /// Whether it can be eaten.
    pub edible: Option<Located<bool>>,
    /// Whether it can be drunk.
    pub drinkable: Option<Located<bool>>,
    /// The health gained by eating or drinking it.
    pub heals: Option<Located<i64>>,
    /// Whether it can be worn.
    pub wearable: Option<Located<bool>>,
    /// Whether it starts out worn, by the player or by the NPC that it is `in`.
    pub worn: Option<Located<bool>>,
    /// Whether it lights a dark room. If it is switchable, only while it is on.
    pub light: Option<Located<bool>>,
    /// Whether it can be switched on and off.
    pub switchable: Option<Located<bool>>,
    /// Whether it starts switched on.
    pub on: Option<Located<bool>>,
    /// For a door: the two rooms that it joins. Every exit between them passes through it.
    pub between: Option<Located<Vec<Text>>>,
    #[serde(rename = "*")]
    #[cfg_attr(feature = "tools", schemars(flatten))]
    pub thing: Thing,
}

/// A door has the keys of an item, and `between`.
pub type Door = Item;

#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(
    feature = "tools",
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
    pub talk: Option<TextOrReaction>,
    /// What it can be asked about.
    pub topics: Vec<Located<Topic>>,
    /// How it moves by itself.
    pub wander: Option<Located<Wander>>,
    /// The verbs of the orders that it carries out, or true for all.
    pub obeys: Option<Located<Obeys>>,
    /// Whether what it holds and wears can be seen.
    pub shows_held: Option<Located<bool>>,
    /// What it does by itself, step by step.
    pub schedule: Option<Located<Vec<Located<ScheduleStep>>>>,
    /// Whether the schedule starts again when it is done.
    pub schedule_repeats: Option<Located<bool>>,
    #[serde(rename = "*")]
    #[cfg_attr(feature = "tools", schemars(flatten))]
    pub thing: Thing,
}

/// `true`, a verb id, or a list of them.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "tools", derive(schemars::JsonSchema), schemars(untagged))]
pub enum Obeys {
    Boolean(bool),
    Text(Text),
    List(Vec<Text>),
}

#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(
    feature = "tools",
    derive(schemars::JsonSchema),
    schemars(deny_unknown_fields)
)]
#[serde(default)]
pub struct Wander {
    /// The rooms or boards among which it takes a random exit. An empty list allows any.
    pub rooms: Option<Located<Texts>>,
    /// The rooms that it visits in order, round and round.
    pub route: Option<Located<Texts>>,
    /// Whom it follows: true for the player, or an id.
    pub follow: Option<Located<FlagOrText>>,
    /// The chance in percent that it moves in a turn. 100 unless set.
    pub chance: Option<Located<i64>>,
    /// A condition for moving.
    pub when: Option<Text>,
}
