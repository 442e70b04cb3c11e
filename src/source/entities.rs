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
    /// Its kind, or a list of kinds. It takes from them the keys that it leaves out, and later kinds win.
    ///
    /// Example: `kind = "outdoors"`
    pub kind: Texts,
    /// The heading that the player sees. Unless set, it is the id, with spaces for `_`.
    ///
    /// Example: `name = "Keeper's Hut"`
    pub name: Option<Text>,
    /// More words by which the player can name the room, as in `go to the cafe`. It needs no scenery to stand for it.
    ///
    /// Example: `words = ["cafe"]`
    pub words: Texts,
    /// The text that the player reads on arriving, and on typing `look`.
    ///
    /// Example: `description = "Weeds. The shed is north."`
    pub description: Option<Text>,
    /// The id of a picture that is shown above the description. `""` cancels the picture of its kind or its board.
    ///
    /// Example: `picture = "cove"`
    pub picture: Option<Text>,
    /// The ways out, by direction. Each leads one way only, so the other room needs its own exit back.
    ///
    /// Example: `exits.north = "shed"`
    pub exits: Table<Exit>,
    /// The id of a list in `[alignments]`. Each time the player arrives, one of its tables of exits is picked at
    /// random.
    ///
    /// Example: `alignment = "maze"`
    pub alignment: Option<Text>,
    /// Whether the room needs a light: true, or a condition. Without a light, the player can use only what they carry.
    /// A script can set `ROOM.dark`, unless it is a condition.
    ///
    /// Example: `dark = true`
    pub dark: Option<Located<FlagOrText>>,
    /// A script that runs when the player has arrived, after the description.
    ///
    /// Example: `on_enter = 'win "You are home."'`
    pub on_enter: Option<Text>,
    /// A script that runs just before the player leaves.
    ///
    /// Example: `on_leave = 'say "The floor creaks."'`
    pub on_leave: Option<Text>,
    /// Scenery in one line each. The key is its words, with `/` between them, and the value is the reply to `examine`.
    ///
    /// Example: `details."well/bucket" = "Dry for years."`
    pub details: Table<Text>,
    /// Whether the player knows of the room from the start, without having been there.
    ///
    /// Example: `known = true`
    pub known: Option<Located<bool>>,
    /// The room's own variables, written like those in `[vars]`. A script reads one as `ROOM.PROP`.
    ///
    /// Example: `props.flooded = false`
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
    /// The id of the room that the exit leads to.
    ///
    /// Example: `to = "cellar"`
    pub to: Option<Text>,
    /// A condition. The exit can be used only while it is true.
    ///
    /// Example: `when = "has(lamp)"`
    pub when: Option<Text>,
    /// The refusal while `when` is false. Without it, the exit is a secret until it opens.
    ///
    /// Example: `otherwise = "Not without a lamp."`
    pub otherwise: Option<Text>,
    /// Text that is shown as the player goes through.
    ///
    /// Example: `say = "You squeeze through."`
    pub say: Option<Text>,
    /// Makes an exit that never leads anywhere, with this text as the reply.
    ///
    /// Example: `refuse = "The cliff is too steep."`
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
    /// How many rows the board has, if it has no `map`.
    ///
    /// Example: `rows = 3`
    pub rows: Option<Located<i64>>,
    /// How many columns the board has, if it has no `map`.
    ///
    /// Example: `columns = 5`
    pub columns: Option<Located<i64>>,
    /// The board as text, with a character for each cell. A space or `.` is a plain cell unless the legend says
    /// otherwise. Short lines are filled out with spaces.
    ///
    /// Example: `map = "...\n..."`
    pub map: Option<Text>,
    /// What each other character of the `map` stands for.
    ///
    /// Example: `legend."#" = { wall = true }`
    pub legend: Table<Tile>,
    /// Whether steps can go in all eight directions, for NPCs who wander too.
    ///
    /// Example: `diagonals = true`
    pub diagonals: bool,
    /// Whether lines are drawn between the cells.
    ///
    /// Example: `grid = true`
    pub grid: bool,
    /// A script that runs when the player tries to step off the board. Without it, the step is refused.
    ///
    /// Example: `on_edge = 'lose "You fall."'`
    pub on_edge: Option<Text>,
    /// The character that is drawn for an empty cell. Unless set, it is blank.
    ///
    /// Example: `glyph = "."`
    pub glyph: Option<Text>,
    /// The colour of an empty cell's glyph: red, green, yellow, blue, magenta, cyan, white or grey.
    ///
    /// Example: `colour = "green"`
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
    /// An id for the cell, by which scripts and exits can name it. Its character must stand only once in the map.
    ///
    /// Example: `id = "altar"`
    pub id: Option<Text>,
    /// Whether the cell is a wall, on which nothing can step.
    ///
    /// Example: `wall = true`
    pub wall: bool,
    /// Whether the player comes onto the board here. Its character must stand only once in the map. With no such cell,
    /// the start is the first that is not a wall.
    ///
    /// Example: `start = true`
    pub start: bool,
    /// The things that start here. A counted thing starts with one in each such cell.
    ///
    /// Example: `things = "crate"`
    pub things: Texts,
    /// The character that is drawn while the cell is empty. Unless set, it is the one in the map, or that of a plain
    /// cell if something starts here.
    ///
    /// Example: `glyph = "<"`
    pub glyph: Option<Text>,
    /// The colour of the cell, and of the things that `glyphs` names.
    ///
    /// Example: `colour = "cyan"`
    pub colour: Option<Text>,
    /// Other glyphs for things while they stand here, by the thing's id.
    ///
    /// Example: `glyphs = { crate = "*" }`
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
    /// Its kind, or a list of kinds. It takes from them the keys that it leaves out, and later kinds win.
    ///
    /// Example: `kind = "candle"`
    pub kind: Texts,
    /// What it is called. Unless set, it is the id, with spaces for `_`. The player can use any word of the name,
    /// except "of", "the" and "and".
    ///
    /// Example: `name = "can of oil"`
    pub name: Option<Text>,
    /// More words or phrases by which the player can name it.
    ///
    /// Example: `words = ["tin", "oil can"]`
    pub words: Texts,
    /// The word that stands before its name in place of "a".
    ///
    /// Example: `article = "some"`
    pub article: Option<Text>,
    /// Whether its name takes no article. Unless set, that is so of an NPC whose name starts with a capital, and of
    /// names like "The Evening Star", "your coat" and, if Ned is an NPC, "Ned's hat".
    ///
    /// Example: `proper = true`
    pub proper: Option<Located<bool>>,
    /// The word that stands for it: "it", "them", "him" or "her". "them" also makes it plural, as in "the boots are".
    ///
    /// Example: `pronoun = "her"`
    pub pronoun: Option<Text>,
    /// The reply to `examine`.
    ///
    /// Example: `description = "Enough for one night."`
    pub description: Option<Text>,
    /// A sentence that a room shows in place of the usual mention of it.
    ///
    /// Example: `listed = "A lamp hangs from a hook."`
    pub listed: Option<Text>,
    /// A sentence that a room shows in place of the usual mention of it, until it is first moved. Coming into play does
    /// not count as a move.
    ///
    /// Example: `initial = "Something glints in the straw."`
    pub initial: Option<Text>,
    /// Makes this many things that are alike, each with its own state. Their ids are ID_1, ID_2 and so on, and ID is
    /// their kind.
    ///
    /// Example: `copies = 3`
    pub copies: Option<Located<i64>>,
    /// The thing that it is a part of. It goes wherever that goes, is not listed, and cannot be taken.
    ///
    /// Example: `part_of = "robot"`
    pub part_of: Option<Text>,
    /// Where it starts: a room, a container, a supporter, an NPC or "player". Scenery may be in a list of rooms, or a
    /// kind of them. Without this key it starts out of play.
    ///
    /// Example: `in = "shed"`
    #[serde(rename = "in")]
    pub holders: Option<Located<Texts>>,
    /// The reply when the player names it and it is not there. The stock reply never gives away a thing that the player
    /// has not met.
    ///
    /// Example: `absent = "You left it at home."`
    pub absent: Option<Text>,
    /// The name for several of it, if the English plural that advent guesses is wrong.
    ///
    /// Example: `plural = "pieces of eight"`
    pub plural: Option<Text>,
    /// Makes it a counted thing, like coins, and says how many each holder starts with. `{}` starts with none anywhere.
    ///
    /// Example: `counts = { player = 2, chest = 5 }`
    pub counts: Option<Located<Table<Located<i64>>>>,
    /// The most of a counted thing that one holder can have.
    ///
    /// Example: `max = 10`
    pub max: Option<Located<i64>>,
    /// The character that stands for it on a board. Without one, it is not drawn.
    ///
    /// Example: `glyph = "k"`
    pub glyph: Option<Text>,
    /// The colour of its glyph: red, green, yellow, blue, magenta, cyan, white or grey.
    ///
    /// Example: `colour = "red"`
    pub colour: Option<Text>,
    /// How much health it takes away when it is used as a weapon, or when an NPC strikes back.
    ///
    /// Example: `damage = 2`
    pub damage: Option<Located<i64>>,
    /// Scenery on it, in one line each. The key is its words, with `/` between them, and the value is the reply to
    /// `examine`.
    ///
    /// Example: `details."label/writing" = "Too faded to read."`
    pub details: Table<Text>,
    /// Whether the player knows of it from the start, without having seen it.
    ///
    /// Example: `known = true`
    pub known: Option<Located<bool>>,
    /// Its own variables, written like those in `[vars]`. A script reads one as `THING.PROP`. A prop has one type in
    /// the whole world, and is false, 0 or empty on things that do not declare it.
    ///
    /// Example: `props.wet = false`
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
    /// The reply to `read`. If it has no `description`, `examine` shows this too, and then fires the rules on `read` if
    /// there are none on `examine`.
    ///
    /// Example: `text = "Back in five minutes."`
    pub text: Option<Text>,
    /// Whether it is fixed in place, so that it cannot be taken.
    ///
    /// Example: `fixed = true`
    pub fixed: Option<Located<bool>>,
    /// Whether it is fixed, and also left out of the room's list of things.
    ///
    /// Example: `scenery = true`
    pub scenery: Option<Located<bool>>,
    /// Whether things can be put in it. A container that is not `openable` is always open.
    ///
    /// Example: `container = true`
    pub container: Option<Located<bool>>,
    /// Whether things can be put on it.
    ///
    /// Example: `supporter = true`
    pub supporter: Option<Located<bool>>,
    /// Whether the player can get in it, or on it if it is a supporter.
    ///
    /// Example: `enterable = true`
    pub enterable: Option<Located<bool>>,
    /// Whether the player can get in it and travel in it. Whatever it is a part of comes along too.
    ///
    /// Example: `vehicle = true`
    pub vehicle: Option<Located<bool>>,
    /// Whether its contents can be seen, though not touched, while it is closed.
    ///
    /// Example: `transparent = true`
    pub transparent: Option<Located<bool>>,
    /// Whether it can be opened and closed. It starts closed, unless it is `open`.
    ///
    /// Example: `openable = true`
    pub openable: Option<Located<bool>>,
    /// Whether it starts open.
    ///
    /// Example: `open = true`
    pub open: Option<Located<bool>>,
    /// Whether it starts locked. This also makes it `openable`.
    ///
    /// Example: `locked = true`
    pub locked: Option<Located<bool>>,
    /// The id of the thing that locks and unlocks it. This also makes it `openable`.
    ///
    /// Example: `key = "iron_key"`
    pub key: Option<Text>,
    /// Whether it can be eaten. Eating uses it up, unless it is fixed.
    ///
    /// Example: `edible = true`
    pub edible: Option<Located<bool>>,
    /// Whether it can be drunk. Drinking uses it up, unless it is fixed.
    ///
    /// Example: `drinkable = true`
    pub drinkable: Option<Located<bool>>,
    /// How much health is gained by eating or drinking it.
    ///
    /// Example: `heals = 3`
    pub heals: Option<Located<i64>>,
    /// Whether it can be worn.
    ///
    /// Example: `wearable = true`
    pub wearable: Option<Located<bool>>,
    /// Whether it is worn at the start: by the NPC that it is `in`, or else by the player. This also makes it
    /// `wearable`.
    ///
    /// Example: `worn = true`
    pub worn: Option<Located<bool>>,
    /// Whether it lights a dark room. If it is `switchable`, it shines only while it is on.
    ///
    /// Example: `light = true`
    pub light: Option<Located<bool>>,
    /// Whether it can be switched on and off.
    ///
    /// Example: `switchable = true`
    pub switchable: Option<Located<bool>>,
    /// Whether it starts switched on.
    ///
    /// Example: `on = true`
    pub on: Option<Located<bool>>,
    /// The two rooms that a door joins. Every exit between them passes through it. Only a door has this key.
    ///
    /// Example: `between = ["garden", "shed"]`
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
    /// Its health, which makes it possible to fight. `attack` lowers it by the weapon's `damage`, or by 1. At 0 the NPC
    /// leaves play, and otherwise it strikes back with its own `damage`.
    ///
    /// Example: `health = 3`
    pub health: Option<Located<i64>>,
    /// A script that runs when its health reaches 0.
    ///
    /// Example: `on_defeat = "give iron_key"`
    pub on_defeat: Option<Text>,
    /// The reply to `talk to`: text, or a table with `say` and `do`. Its topics are then listed by number.
    ///
    /// Example: `talk = '"Good evening," she says.'`
    pub talk: Option<TextOrReaction>,
    /// What the player can ask it about.
    ///
    /// Example: `topics = [{ words = ["key"], say = "She shrugs." }]`
    pub topics: Vec<Located<Topic>>,
    /// Makes it walk about by itself: among some `rooms`, along a `route`, or to `follow` someone.
    ///
    /// Example: `wander.route = ["garden", "shed"]`
    pub wander: Option<Located<Wander>>,
    /// The ids of the verbs that it carries out when the player orders it to. `true` means every verb that has a rule
    /// for NPCs.
    ///
    /// Example: `obeys = ["take", "drop"]`
    pub obeys: Option<Located<Obeys>>,
    /// Whether the player can see what it holds and wears. Those things are never within reach.
    ///
    /// Example: `shows_held = true`
    pub shows_held: Option<Located<bool>>,
    /// A list of steps that it carries out by itself, in order, each once.
    ///
    /// Example: `schedule = [{ at = "20:30", go = "shed" }]`
    pub schedule: Option<Located<Vec<Located<ScheduleStep>>>>,
    /// Whether its schedule starts again when it is done: with the next day's times, or at once if it has no `at`.
    ///
    /// Example: `schedule_repeats = true`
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
    /// Each turn it takes a random exit that leads to one of these rooms or boards, but not through a closed door. `[]`
    /// allows any room.
    ///
    /// Example: `rooms = ["garden", "shed"]`
    pub rooms: Option<Located<Texts>>,
    /// Each turn it goes to the next of these rooms, round and round, whatever doors lie between.
    ///
    /// Example: `route = ["garden", "shed", "hall"]`
    pub route: Option<Located<Texts>>,
    /// With `true`, it goes to the player's room each turn, once the player has been in the room where it starts. With
    /// an id, it follows that thing instead.
    ///
    /// Example: `follow = true`
    pub follow: Option<Located<FlagOrText>>,
    /// The chance, in percent, that it moves in a turn. It is 100 unless set.
    ///
    /// Example: `chance = 50`
    pub chance: Option<Located<i64>>,
    /// A condition. It moves only while this is true.
    ///
    /// Example: `when = "not lit"`
    pub when: Option<Text>,
}
