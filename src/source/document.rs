//! The tables of a world file. The doc comments here are what editors show for each key.

use serde::Deserialize;

use super::{Board, Door, Exit, Item, Located, Npc, Room, Table, Text, Texts};

/// A world for advent, the text adventure interpreter.
#[derive(Debug, Default, Deserialize)]
#[cfg_attr(
    feature = "cli",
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
    pub events: Vec<Located<Reaction>>,
    /// Grids of rooms, drawn as a picture.
    pub boards: Table<Board>,
    /// Single keys and the commands that they stand for. A world with keys is played without Enter.
    pub keys: Table<Text>,
    /// Scripts that others call with `run`.
    pub scripts: Table<Text>,
    /// Text art that scripts draw with `show`. Its layout is kept.
    pub pictures: Table<Text>,
    /// Replacements for the library's sentences, and the world's own, by name.
    pub messages: Table<Message>,
    /// Replacements for the parser's small words, by name.
    pub words: Table<Texts>,
    #[serde(skip)]
    pub unread_ids: Vec<String>,
}

impl Document {
    /// The keys at the top of a file that hold tables.
    pub const DECLARING: [&str; 16] = [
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

#[derive(Debug, Default, Deserialize)]
#[cfg_attr(
    feature = "cli",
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

#[derive(Debug, Default, Deserialize)]
#[cfg_attr(
    feature = "cli",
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
#[derive(Debug, Deserialize)]
#[cfg_attr(feature = "cli", derive(schemars::JsonSchema), schemars(untagged))]
pub enum Var {
    Table(Box<Located<VarTable>>),
    Boolean(bool),
    Number(i64),
    Text(Text),
}

#[derive(Debug, Deserialize)]
#[cfg_attr(feature = "cli", derive(schemars::JsonSchema), schemars(untagged))]
pub enum Scalar {
    Number(i64),
    Boolean(bool),
    Text(Text),
}

#[derive(Debug, Default, Deserialize)]
#[cfg_attr(
    feature = "cli",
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
    /// The thing or room that it starts with, or "nowhere".
    pub thing: Option<Text>,
    /// A question whose answer, asked before play, is the starting value.
    pub ask: Option<Text>,
    /// The value when the answer to `ask` is empty.
    pub default: Option<Located<Scalar>>,
}

/// Something that happens when a condition holds.
#[derive(Debug, Default, Deserialize)]
#[cfg_attr(
    feature = "cli",
    derive(schemars::JsonSchema),
    schemars(deny_unknown_fields)
)]
#[serde(default)]
pub struct Reaction {
    /// A name by which saves remember it, however it is edited.
    pub id: Option<Text>,
    /// A condition. Without one it always applies.
    pub when: Option<Text>,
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

#[derive(Debug, Default, Deserialize)]
#[cfg_attr(
    feature = "cli",
    derive(schemars::JsonSchema),
    schemars(deny_unknown_fields)
)]
#[serde(default)]
pub struct Rule {
    /// A verb id and values for its slots, such as "put_on cup shelf"; or a list. `*` matches anything.
    pub on: Option<Located<Texts>>,
    /// The action does not happen, and this is the reply.
    pub refuse: Option<Text>,
    /// The stock action happens, in these words.
    pub report: Option<Text>,
    /// A script that runs once the stock action has happened.
    pub after: Option<Text>,
    #[serde(rename = "*")]
    #[cfg_attr(feature = "cli", schemars(flatten))]
    pub reaction: Reaction,
}

/// A subject of conversation, or an answer to a question.
#[derive(Debug, Default, Deserialize)]
#[cfg_attr(
    feature = "cli",
    derive(schemars::JsonSchema),
    schemars(deny_unknown_fields)
)]
#[serde(default)]
pub struct Topic {
    /// Words or phrases that pick it. "*" takes whatever no other one does.
    pub words: Texts,
    /// How it is listed. Empty text keeps it off the list.
    pub label: Option<Text>,
    #[serde(rename = "*")]
    #[cfg_attr(feature = "cli", schemars(flatten))]
    pub reaction: Reaction,
}

#[derive(Debug, Default, Deserialize)]
#[cfg_attr(
    feature = "cli",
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
}

#[derive(Debug, Default, Deserialize)]
#[cfg_attr(
    feature = "cli",
    derive(schemars::JsonSchema),
    schemars(deny_unknown_fields)
)]
#[serde(default)]
pub struct Verb {
    /// How it is typed, such as "hang {held} on/onto {thing}".
    pub patterns: Texts,
    /// The refusal when no rule matches.
    pub default: Option<Text>,
    /// Whether it takes no turn, and escapes rules on `*`.
    pub free: Option<bool>,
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

/// A sentence, or a table for one with parameters.
#[derive(Debug, Deserialize)]
#[cfg_attr(feature = "cli", derive(schemars::JsonSchema), schemars(untagged))]
pub enum Message {
    Text(Text),
    Table(MessageTable),
}

#[derive(Debug, Default, Deserialize)]
#[cfg_attr(
    feature = "cli",
    derive(schemars::JsonSchema),
    schemars(deny_unknown_fields)
)]
#[serde(default)]
pub struct MessageTable {
    /// Its parameters, such as "count: number". The types are number, text, boolean, thing, direction and verb.
    pub takes: Texts,
    /// The sentence.
    pub say: Option<Text>,
    /// Whether it takes the place of the library's message of this name, whose parameters it then has.
    pub replaces: bool,
}
