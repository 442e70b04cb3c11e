//! The tables of a world file. The doc comments here are what editors show for each key.

use serde::Deserialize;

use super::{
    Board, Clock, Door, Event, Exit, Function, Item, Kind, Located, Message, Npc, Picture,
    Question, Room, Scene, Script, Subject, Table, Text, Texts, Theme,
};
use crate::diagnostic::Span;

/// A world for advent, the text adventure interpreter.
#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(
    feature = "tools",
    derive(schemars::JsonSchema),
    schemars(deny_unknown_fields)
)]
#[serde(default)]
pub struct Document {
    /// The title, the first room and other settings.
    pub world: Option<Located<Header>>,
    /// The player's health and looks.
    pub player: Option<Located<Player>>,
    /// Values that scripts read and change.
    pub vars: Table<Var>,
    /// Keys that several rooms or things share. A kind of rooms is a region.
    pub kinds: Table<Kind>,
    /// The places, each under its id.
    pub rooms: Table<Room>,
    /// Lists of exit tables. A room with an `alignment` draws one table at each arrival.
    pub alignments: Table<Vec<Table<Exit>>>,
    /// Doors between two rooms.
    pub doors: Table<Door>,
    /// The things, each under its id.
    pub items: Table<Item>,
    /// The characters, each under its id.
    pub npcs: Table<Npc>,
    /// Questions that a script puts to the player with `ask`.
    pub questions: Table<Question>,
    /// New verbs, and more patterns for the library's.
    pub verbs: Table<Verb>,
    /// What happens when the player does something. Write `[[rules]]` above each.
    pub rules: Vec<Located<Rule>>,
    /// What happens as time passes. Write `[[events]]` above each.
    pub events: Vec<Located<Event>>,
    /// The time of day in the story.
    pub clock: Option<Located<Clock>>,
    /// Stretches of the story that begin, play out and end.
    pub scenes: Table<Scene>,
    /// What can be known and spoken of, and is nowhere.
    pub subjects: Table<Subject>,
    /// Grids of rooms, drawn as a picture.
    pub boards: Table<Board>,
    /// Single keys and the commands that they stand for. A world with keys is played without Enter.
    pub keys: Table<Text>,
    /// Scripts that others call with `run`.
    pub scripts: Table<Script>,
    /// Expressions that are called by name, as in `burden(player)`.
    pub functions: Table<Function>,
    /// Text art, whose layout is kept, and images. `show` or a room's `picture` shows one.
    pub pictures: Table<Picture>,
    /// Replacements for the library's sentences, and the world's own, by name.
    pub messages: Table<Message>,
    /// Replacements for the parser's small words, by name.
    pub words: Table<Texts>,
    /// The folder of its file, within the world's folder.
    #[serde(skip)]
    pub folder: String,
    #[serde(skip)]
    pub unread_ids: Vec<String>,
    /// About how many bytes each kind and each thing with `copies` is written in, by the span of its id.
    #[serde(skip)]
    pub sizes: Vec<(Span, usize)>,
}

impl Document {
    /// The keys at the top of a file that hold tables.
    pub const DECLARING: [&str; 21] = [
        "clock",
        "scenes",
        "subjects",
        "kinds",
        "functions",
        "world",
        "player",
        "vars",
        "rooms",
        "alignments",
        "doors",
        "items",
        "npcs",
        "questions",
        "verbs",
        "boards",
        "keys",
        "scripts",
        "pictures",
        "messages",
        "words",
    ];
}

#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(
    feature = "tools",
    derive(schemars::JsonSchema),
    schemars(deny_unknown_fields)
)]
#[serde(default)]
pub struct Header {
    /// The name of the game.
    pub title: Option<Text>,
    /// What saves know the game by. Unless set, the title. Set it to the old title when you change that.
    pub id: Option<Text>,
    /// The first room, or a list of rooms of which one is drawn at random.
    pub start: Option<Located<Texts>>,
    /// The version of the world format: 1.
    pub format: Option<Located<i64>>,
    /// Who wrote the game.
    pub author: Option<Text>,
    /// A sentence or two of plain text that introduce the game, on its page and in links to it.
    pub blurb: Option<Text>,
    /// The id of the picture that heads the game's page.
    pub cover: Option<Text>,
    /// The language of the game, as a BCP 47 tag such as "pt-BR". Unless set, "en".
    pub language: Option<Text>,
    /// The type and the colours of the game's page.
    pub theme: Option<Located<Theme>>,
    /// Text shown before the first room.
    pub intro: Option<Text>,
    /// A script that runs before the intro.
    pub on_start: Option<Text>,
    /// Other files of this world, inside its folder.
    pub include: Texts,
    /// How many things the player can hold, not counting what is worn.
    pub carry_limit: Option<Located<i64>>,
    /// Whether things are taken and doors opened when a command needs it. True unless set.
    pub implicit_actions: Option<Located<bool>>,
    /// Whether the player can undo. True unless set.
    pub undo: Option<Located<bool>>,
    /// Whether a blank line follows each input.
    pub blank_line: Option<Located<bool>>,
    /// Shown when the game waits for a command.
    pub prompt: Option<Text>,
    /// The status line. Empty text turns it off.
    pub status: Option<Text>,
    /// The seconds that the whole game may take.
    pub time_limit: Option<Located<i64>>,
    /// A script that runs when the time is up, in place of losing.
    pub on_timeout: Option<Text>,
    /// The highest score. Unless set, the sum of all `points`.
    pub max_score: Option<Located<i64>>,
    /// Warnings that are intended: "one_way" for all of a kind, or "one_way:cliff" for one.
    pub allow: Texts,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(
    feature = "tools",
    derive(schemars::JsonSchema),
    schemars(deny_unknown_fields)
)]
#[serde(default)]
pub struct Player {
    /// Health at the start. At 0 the game is lost. Without it the world has no health.
    pub health: Option<Located<i64>>,
    /// The most health. Unless set, the same as `health`.
    pub max_health: Option<Located<i64>>,
    /// The reply to `examine me`.
    pub description: Option<Text>,
    /// The character that stands for the player on a board.
    pub glyph: Option<Text>,
    /// The glyph's colour: red, green, yellow, blue, magenta, cyan, white or grey.
    pub colour: Option<Text>,
}

/// A starting value, which also fixes the type; or a table.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "tools", derive(schemars::JsonSchema), schemars(untagged))]
pub enum Var {
    Table(Box<Located<VarTable>>),
    Boolean(bool),
    Number(i64),
    Text(Text),
}

#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "tools", derive(schemars::JsonSchema), schemars(untagged))]
pub enum Scalar {
    Number(i64),
    Boolean(bool),
    Text(Text),
}

#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(
    feature = "tools",
    derive(schemars::JsonSchema),
    schemars(deny_unknown_fields)
)]
#[serde(default)]
pub struct VarTable {
    /// The starting value.
    pub start: Option<Located<Scalar>>,
    /// The number never goes below this.
    pub min: Option<Located<i64>>,
    /// The number never goes above this.
    pub max: Option<Located<i64>>,
    /// The only texts that it can hold.
    pub one_of: Option<Located<Vec<Text>>>,
    /// The thing or room that it starts with, or "nowhere".
    pub thing: Option<Text>,
    /// A question whose answer, asked before play, is the starting value.
    pub ask: Option<Text>,
    /// The value when the answer to `ask` is empty.
    pub default: Option<Located<Scalar>>,
}

/// Text to show, or a table.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "tools", derive(schemars::JsonSchema), schemars(untagged))]
pub enum TextOrReaction {
    Text(Text),
    Table(Box<Located<Reaction>>),
}

/// Something that happens when a condition holds.
#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(
    feature = "tools",
    derive(schemars::JsonSchema),
    schemars(deny_unknown_fields)
)]
#[serde(default)]
pub struct Reaction {
    /// A name by which saves remember it, however it is edited.
    pub id: Option<Text>,
    /// A condition. Without one it always applies.
    pub when: Option<Text>,
    /// A scene, or a list of scenes. It applies only while one of them is playing.
    pub during: Texts,
    /// Whether it happens only once.
    pub once: Option<Located<bool>>,
    /// Points scored the first time.
    pub points: Option<Located<i64>>,
    /// Text to show.
    pub say: Option<Text>,
    /// A script to run, after `say`.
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
pub struct Rule {
    /// A verb id and values for its slots, such as "put_on cup shelf"; or a list. `*` matches anything.
    pub on: Option<Located<Texts>>,
    /// Who acts: an NPC, a kind, "player", "npcs" or a list of these, or "*" for anyone. Unless set, the player.
    pub by: Option<Located<Texts>>,
    /// The action does not happen, and this is the reply.
    pub refuse: Option<Text>,
    /// The stock action happens, in these words.
    pub report: Option<Text>,
    /// A script that runs once the stock action has happened.
    pub after: Option<Text>,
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
pub struct Verb {
    /// How it is typed, such as "hang {held} on/onto {thing}".
    pub patterns: Texts,
    /// Patterns that mean another verb first. One means this verb where the library would refuse that one, and the thing
    /// fits this verb or has a rule about it.
    pub second_readings: Texts,
    /// The refusal when no rule matches.
    pub default: Option<Text>,
    /// Whether it takes no turn, and escapes rules on `*`.
    pub free: Option<bool>,
    /// The minutes that it takes on the clock, if not the usual.
    pub minutes: Option<Located<i64>>,
    /// Whether its text is a topic, so that a rule on "will" also matches "the old will".
    pub takes_topic: Option<bool>,
    /// A condition on `noun`: the things that the parser prefers, and that `all` means.
    pub fits: Option<Text>,
    /// A condition on `second`. When just one thing fits, the player need not name it.
    pub second_fits: Option<Text>,
    /// Its rank among the verbs that menus and `--commands` offer for whatever fits them. The lowest comes first.
    pub offered: Option<i64>,
    /// Whether a menu offers it for a whole pile, as well as for one from the pile.
    pub whole_pile: Option<bool>,
    /// Whether the library's rules for it stay, even if the world gives it a `default`.
    pub core: Option<bool>,
    /// What advent itself uses the verb for, such as "taking" on the way to eating, or the command "undo".
    pub job: Option<Text>,
}
