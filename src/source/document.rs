//! The tables of a world file. A key's doc comment, here and in the sibling modules, is what editors and the manual
//! show for it: plain sentences, and then an example, which `tests/integration/docs/keys.rs` compiles.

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
    /// The title, the first room and the other settings of the whole game, under the heading `[world]`.
    ///
    /// Example: `world = { title = "The Shed", start = "garden" }`
    pub world: Option<Located<Header>>,
    /// The player's health and appearance, under the heading `[player]`.
    ///
    /// Example: `player = { health = 10 }`
    pub player: Option<Located<Player>>,
    /// Values that the game remembers, and that scripts read and change, under the heading `[vars]`. The starting value
    /// also fixes the type: true or false, a number, or text.
    ///
    /// Example: `vars.coins = 3`
    pub vars: Table<Var>,
    /// Keys that several rooms or things share. Each kind has a heading such as `[kinds.fruit]`. A kind of rooms is
    /// called a region.
    ///
    /// Example: `kinds.fruit = { edible = true }`
    pub kinds: Table<Kind>,
    /// The places of the game. Each has a heading such as `[rooms.attic]`.
    ///
    /// Example: `rooms.attic = { description = "Dusty." }`
    pub rooms: Table<Room>,
    /// Named lists of exit tables, for rooms whose exits change at random. A room names one in its `alignment`.
    ///
    /// Example: `alignments.fog = [{ north = "hall" }, { north = "shed" }]`
    pub alignments: Table<Vec<Table<Exit>>>,
    /// Doors between two rooms. Each has a heading such as `[doors.gate]`.
    ///
    /// Example: `doors.gate = { between = ["garden", "shed"] }`
    pub doors: Table<Door>,
    /// The objects of the game. Each has a heading such as `[items.spade]`.
    ///
    /// Example: `items.spade = { in = "shed" }`
    pub items: Table<Item>,
    /// The characters other than the player. Each has a heading such as `[npcs.cat]`.
    ///
    /// Example: `npcs.cat = { in = "garden" }`
    pub npcs: Table<Npc>,
    /// Questions that a script puts to the player with `ask`. Each has a heading such as `[questions.tea]`.
    ///
    /// Example: `questions.tea = { say = "Tea?", choices = [{ label = "Yes", say = "She pours." }] }`
    pub questions: Table<Question>,
    /// New verbs, and more ways to type the library's. Each has a heading such as `[verbs.hum]`.
    ///
    /// Example: `verbs.hum = { patterns = ["hum"], default = "You know no tunes." }`
    pub verbs: Table<Verb>,
    /// What happens when the player does something. Write `[[rules]]` above each rule.
    ///
    /// Example: `rules = [{ on = "jump", say = "Whee!" }]`
    pub rules: Vec<Located<Rule>>,
    /// What happens by itself after a turn. Write `[[events]]` above each event.
    ///
    /// Example: `events = [{ when = "turns == 5", say = "A bell rings." }]`
    pub events: Vec<Located<Event>>,
    /// Gives the story a time of day, under the heading `[clock]`.
    ///
    /// Example: `clock = { start = "20:00" }`
    pub clock: Option<Located<Clock>>,
    /// Stretches of the story that begin, play out and end. Each has a heading such as `[scenes.fuse]`.
    ///
    /// Example: `scenes.fuse = { lasts = 3 }`
    pub scenes: Table<Scene>,
    /// Ideas that the player can know and talk about, such as a debt or a rumour. Each has a heading such as
    /// `[subjects.rumour]`.
    ///
    /// Example: `subjects.rumour = { note = "The mill is haunted." }`
    pub subjects: Table<Subject>,
    /// Grids of rooms that are drawn as a picture. Each has a heading such as `[boards.pond]`.
    ///
    /// Example: `boards.pond = { rows = 3, columns = 5 }`
    pub boards: Table<Board>,
    /// Keys of the keyboard and the commands that they stand for, under the heading `[keys]`. A world that has them is
    /// played without Enter.
    ///
    /// Example: `keys.w = "north"`
    pub keys: Table<Text>,
    /// Named scripts, which other scripts call with `run`, under the heading `[scripts]`.
    ///
    /// Example: `scripts.ring = 'say "Ding."'`
    pub scripts: Table<Script>,
    /// Named expressions, which are called as in `is_deep()`, under the heading `[functions]`.
    ///
    /// Example: `functions.is_deep = { value = "depth > 10" }`
    pub functions: Table<Function>,
    /// Named text art and images, under the heading `[pictures]`. The statement `show` or a room's `picture` shows one.
    ///
    /// Example: `pictures.fish = "><>"`
    pub pictures: Table<Picture>,
    /// Replacements for the library's sentences, and named sentences of your own, under the heading `[messages]`.
    ///
    /// Example: `messages.waited = "Water drips."`
    pub messages: Table<Message>,
    /// Replacements for the parser's lists of small words, such as "the" and "all", under the heading `[words]`.
    ///
    /// Example: `words.all = ["all", "everything", "tout"]`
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
    /// The name of the game, which the command `about` shows. Every world needs one.
    ///
    /// Example: `title = "The Shed"`
    pub title: Option<Text>,
    /// The name by which saves know the game. Unless set, it is the title, so set it to the old title if you change
    /// that. A new world is given a fresh one.
    ///
    /// Example: `id = "The Old Shed"`
    pub id: Option<Text>,
    /// The room in which the player starts. If it is a list of rooms, one is picked at random. Every world needs one.
    ///
    /// Example: `start = "garden"`
    pub start: Option<Located<Texts>>,
    /// The version of the world format that the file is written in. The only version is 1.
    ///
    /// Example: `format = 1`
    pub format: Option<Located<i64>>,
    /// Who wrote the game. The command `about` shows it.
    ///
    /// Example: `author = "A. Writer"`
    pub author: Option<Text>,
    /// A sentence or two of plain text, with no tags. The exported page shows it under the title, and in previews of
    /// links to the page.
    ///
    /// Example: `blurb = "Get in out of the rain."`
    pub blurb: Option<Text>,
    /// The id of a picture that the exported page shows with the title.
    ///
    /// Example: `cover = "cove"`
    pub cover: Option<Text>,
    /// The language of the exported page, as a BCP 47 tag, for screen readers and the choice of glyphs. Unless set, it
    /// is "en". Only its form is checked. A language such as "ar" or "he", or a script such as that of "az-Arab", lays
    /// the page out from right to left.
    ///
    /// Example: `language = "pt-BR"`
    pub language: Option<Text>,
    /// The font and the colours of the exported page.
    ///
    /// Example: `theme = { font = "typewriter" }`
    pub theme: Option<Located<Theme>>,
    /// Text that is shown at the start, before the first room.
    ///
    /// Example: `intro = "It is starting to rain."`
    pub intro: Option<Text>,
    /// A script that runs at the start, before the intro.
    ///
    /// Example: `on_start = "depth = random(1, 6)"`
    pub on_start: Option<Text>,
    /// More files of this world, inside its folder.
    ///
    /// Example: `include = ["parts/cellar.toml"]`
    pub include: Texts,
    /// How many things the player can hold directly. Worn things do not count, and a pile of a counted thing counts as
    /// one.
    ///
    /// Example: `carry_limit = 6`
    pub carry_limit: Option<Located<i64>>,
    /// Whether things are taken, taken off and opened for the player when a command needs it. It is true unless set.
    ///
    /// Example: `implicit_actions = false`
    pub implicit_actions: Option<Located<bool>>,
    /// Whether the player can take back a turn with `undo`. It is true unless set.
    ///
    /// Example: `undo = false`
    pub undo: Option<Located<bool>>,
    /// Whether a blank line is put after each line that the player types.
    ///
    /// Example: `blank_line = true`
    pub blank_line: Option<Located<bool>>,
    /// Text that is shown when the game waits for a command. If it has several lines, those before the last are shown
    /// as part of each reply.
    ///
    /// Example: `prompt = "What now? "`
    pub prompt: Option<Text>,
    /// Text for the status line. `""` turns the line off.
    ///
    /// Example: `status = "Turns: {turns}"`
    pub status: Option<Text>,
    /// How many seconds of real time the whole game may take. When they are up, the game is lost, unless there is an
    /// `on_timeout`.
    ///
    /// Example: `time_limit = 120`
    pub time_limit: Option<Located<i64>>,
    /// A script that runs once when the `time_limit` is up, in place of losing.
    ///
    /// Example: `on_timeout = 'lose "The tide comes in."'`
    pub on_timeout: Option<Text>,
    /// The highest possible score. Unless set, it is the sum of all `points`.
    ///
    /// Example: `max_score = 50`
    pub max_score: Option<Located<i64>>,
    /// The names of warnings that you do not want. "one_way" silences all of that name, and "one_way:garden" only those
    /// about one id.
    ///
    /// Example: `allow = ["one_way"]`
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
    /// The player's health at the start. It stays between 0 and `max_health`, and at 0 the game is lost. Without this
    /// key the player has no health.
    ///
    /// Example: `health = 10`
    pub health: Option<Located<i64>>,
    /// The most health that the player can have. Unless set, it is the same as `health`.
    ///
    /// Example: `max_health = 20`
    pub max_health: Option<Located<i64>>,
    /// The reply to `examine me`.
    ///
    /// Example: `description = "Wet through."`
    pub description: Option<Text>,
    /// The character that stands for the player on a board. Unless set, it is "@".
    ///
    /// Example: `glyph = "F"`
    pub glyph: Option<Text>,
    /// The colour of the player's glyph: red, green, yellow, blue, magenta, cyan, white or grey.
    ///
    /// Example: `colour = "yellow"`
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
    /// The value at the start of the game. It also fixes the type.
    ///
    /// Example: `start = 20`
    pub start: Option<Located<Scalar>>,
    /// The number never goes below this.
    ///
    /// Example: `min = 0`
    pub min: Option<Located<i64>>,
    /// The number never goes above this.
    ///
    /// Example: `max = 20`
    pub max: Option<Located<i64>>,
    /// The only texts that it can hold. It is an error to set it to any other, or to compare it with any other.
    ///
    /// Example: `one_of = ["calm", "wary"]`
    pub one_of: Option<Located<Vec<Text>>>,
    /// Makes it hold a thing or a room, and says which it starts with. That may be "nowhere".
    ///
    /// Example: `thing = "cook"`
    pub thing: Option<Text>,
    /// A question that is put to the player before play, and whose answer is the starting value. Several are asked in
    /// file order.
    ///
    /// Example: `ask = "Your name?"`
    pub ask: Option<Text>,
    /// The value if the answer to `ask` is empty. It may be text, a number, true or false.
    ///
    /// Example: `default = "stranger"`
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
    /// A name by which saves remember that it has happened, however you edit it later.
    ///
    /// Example: `id = "first_bell"`
    pub id: Option<Text>,
    /// A condition that must be true for it to apply. Without one, it always applies.
    ///
    /// Example: `when = "has(lamp)"`
    pub when: Option<Text>,
    /// A scene, or a list of scenes. It applies only while one of them is playing.
    ///
    /// Example: `during = "storm"`
    pub during: Texts,
    /// Whether it happens only the first time, and never again.
    ///
    /// Example: `once = true`
    pub once: Option<Located<bool>>,
    /// Points that the player scores, the first time only.
    ///
    /// Example: `points = 5`
    pub points: Option<Located<i64>>,
    /// Text that the player reads. In a rule, it takes the place of the stock action.
    ///
    /// Example: `say = "A bell rings."`
    pub say: Option<Text>,
    /// A script that runs after any `say`. In a rule, it takes the place of the stock action.
    ///
    /// Example: `do = "lit = true"`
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
    /// The action that the rule is about: a verb's id, and then a value for each of its slots. It may be a list of such
    /// actions. `*`, or a value that is left out, matches anything.
    ///
    /// Example: `on = "put_in lamp chest"`
    pub on: Option<Located<Texts>>,
    /// Whose action the rule is about. Unless set, it is the player's. It may be an NPC, a kind of them, "player",
    /// "npcs" for every NPC, or a list of these. "*" means anyone, and then `points` are scored only when the player
    /// acts.
    ///
    /// Example: `by = "cook"`
    pub by: Option<Located<Texts>>,
    /// Stops the action, with this text as the reply. Nothing changes, and no turn passes.
    ///
    /// Example: `refuse = "It is too hot to touch."`
    pub refuse: Option<Text>,
    /// Lets the stock action happen, and shows this text in place of its usual words.
    ///
    /// Example: `report = "You snatch it up."`
    pub report: Option<Text>,
    /// A script that runs once the stock action has happened.
    ///
    /// Example: `after = "lit = true"`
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
    /// The ways in which the player can type it. A pattern has words, alternatives such as `on/onto`, and slots such as
    /// `{thing}`. Articles make no difference.
    ///
    /// Example: `patterns = ["hang {held} on/onto {thing}"]`
    pub patterns: Texts,
    /// Patterns that the library normally reads as another verb. Such a command means this verb if the library would
    /// refuse the other, and the thing `fits` this verb or has a rule about it. That is how `hit switch` comes to work
    /// a switch.
    ///
    /// Example: `second_readings = ["hit {thing}"]`
    pub second_readings: Texts,
    /// The refusal that the player reads when no rule matches. On a verb of the library, it also sets the library's
    /// rules aside, unless the verb is `core`.
    ///
    /// Example: `default = "Nothing happens."`
    pub default: Option<Text>,
    /// Whether it takes no turn. Rules on `*` do not match a free verb. Its own rules may still change things.
    ///
    /// Example: `free = true`
    pub free: Option<bool>,
    /// How many minutes it takes on the story's clock, in place of the clock's own `minutes`.
    ///
    /// Example: `minutes = 10`
    pub minutes: Option<Located<i64>>,
    /// Whether its `{text}` is a topic. A rule on some words then matches any text that mentions them, so "will"
    /// matches "the old will".
    ///
    /// Example: `takes_topic = true`
    pub takes_topic: Option<bool>,
    /// A condition on `noun`, which says what the verb suits. The parser prefers things that fit, and `all` means them.
    /// If just one fits, the player need not name it.
    ///
    /// Example: `fits = "noun.wearable"`
    pub fits: Option<Text>,
    /// A condition on `second`, which says what suits the verb's second slot. The parser prefers things that fit. If
    /// just one fits, the player need not name it.
    ///
    /// Example: `second_fits = "second.supporter"`
    pub second_fits: Option<Text>,
    /// Makes menus and `--commands` offer the verb for whatever fits it. Verbs with lower numbers come first, and the
    /// library's run from 10 to 250.
    ///
    /// Example: `offered = 100`
    pub offered: Option<i64>,
    /// Whether menus offer it for a whole pile of a counted thing, as well as for one from the pile.
    ///
    /// Example: `whole_pile = true`
    pub whole_pile: Option<bool>,
    /// Whether the library's rules for it stay, even if the world gives it a `default`.
    ///
    /// Example: `core = true`
    pub core: Option<bool>,
    /// What advent itself uses the verb for, such as "taking" a thing before it is eaten, or the command "undo". A
    /// world can give a job to a verb of its own.
    ///
    /// Example: `job = "taking"`
    pub job: Option<Text>,
}
