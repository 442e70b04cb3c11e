//! The manual's tables of keys come from the schema, and so from the doc comments in `src/source/`.
//! `ADVENT_BLESS=1` rewrites them.

use std::collections::BTreeSet;

use advent::World;
use serde_json::Value;

use super::tables::{assert_fresh, examples, read_page, table_under};
use crate::common::{PNG, advent};

/// Which keys of one of the schema's definitions a table lists.
enum Keys {
    All(&'static str),
    /// Those of the first definition that the second has too.
    Shared(&'static str, &'static str),
    /// Those of the first definition that the second lacks.
    Except(&'static str, &'static str),
}

use Keys::{All, Except, Shared};

/// The schema's root, which is not among its definitions.
const TOP: &str = "Document";

/// Each page, and the name and the keys of each of its tables.
const PAGES: &[(&str, &[(&str, Keys)])] = &[
    (
        "format.md",
        &[
            ("tables", All(TOP)),
            ("world", All("Header")),
            ("player", All("Player")),
            ("vars", All("VarTable")),
            ("rooms", All("Room")),
            ("exits", All("WayTable")),
            ("things", Shared("Item", "Npc")),
            ("items", Except("Item", "Npc")),
            ("npcs", Except("Npc", "Item")),
            ("wander", All("Wander")),
            ("verbs", All("Verb")),
            ("rules", Except("Rule", "Reaction")),
            ("reactions", All("Reaction")),
            ("events", Except("Event", "Reaction")),
            ("scripts", All("ScriptTable")),
            ("functions", All("Function")),
            ("messages", All("MessageTable")),
            ("images", All("ImageTable")),
            ("theme", All("Theme")),
            ("schemes", All("Scheme")),
        ],
    ),
    (
        "time.md",
        &[("clock", All("Clock")), ("scenes", All("Scene"))],
    ),
    (
        "people.md",
        &[("steps", Except("ScheduleStep", "Reaction"))],
    ),
    (
        "conversation.md",
        &[
            ("subjects", All("Subject")),
            ("topics", Except("Topic", "Reaction")),
            ("questions", All("Question")),
        ],
    ),
    (
        "boards.md",
        &[
            ("boards", Except("Board", "Room")),
            ("legend", Except("Tile", "Room")),
        ],
    ),
];

/// All that the examples name. Each line is one key, which an example may replace.
const WORLD: &str = r#"
world = { title = "Examples", start = "garden" }
player = { health = 5 }
clock = { start = "20:00" }
vars.lit = false
vars.depth = 0
kinds.outdoors = {}
kinds.candle = {}
kinds.clue = {}
rooms.garden = { exits.north = "shed" }
rooms.shed = { exits.south = "garden" }
rooms.hall = {}
rooms.cellar = {}
alignments.maze = [{ north = "hall" }, { north = "shed" }]
items.lamp = { in = "garden" }
items.chest = { in = "shed", container = true }
items.robot = { in = "shed" }
items.iron_key = {}
items.crate = {}
npcs.cook = { in = "hall" }
scenes.storm = {}
subjects.debt = {}
questions.sure = { say = "Sure?", choices = [{ label = "Yes", say = "Good." }] }
pictures.cove = "~~~"
"#;

/// Where a definition's example goes in that world, in place of `KEYS`, and the other keys that it needs there.
fn setting(definition: &str, key: &str) -> (&'static str, &'static [&'static str]) {
    match (definition, key) {
        (TOP, _) => ("KEYS", &[]),
        ("Header", _) => (
            "world = { KEYS }",
            &["title = 'A'", "start = 'hall'", "time_limit = 9"],
        ),
        ("Theme", _) => (
            "world = { title = 'A', start = 'hall', theme = { KEYS } }",
            &[],
        ),
        ("Scheme", _) => (
            "world = { title = 'A', start = 'hall', theme.dark = { KEYS } }",
            &[],
        ),
        ("Player", _) => ("player = { KEYS }", &["health = 5"]),
        ("Clock", _) => ("clock = { KEYS }", &["start = '9:00'"]),
        ("VarTable", "thing") => ("vars.it = { KEYS }", &[]),
        ("VarTable", "ask" | "default") => ("vars.it = { KEYS }", &["ask = 'Who?'"]),
        ("VarTable", "one_of") => ("vars.it = { KEYS }", &["start = 'calm'"]),
        ("VarTable", _) => ("vars.it = { KEYS }", &["start = 1"]),
        ("Kind", _) => ("kinds.it = { KEYS }", &[]),
        ("Room", _) => ("rooms.it = { KEYS }", &[]),
        ("WayTable", "refuse") => ("rooms.it.exits.up = { KEYS }", &[]),
        ("WayTable", _) => (
            "rooms.it.exits.up = { KEYS }",
            &["to = 'hall'", "when = 'lit'"],
        ),
        ("Board", "rows" | "columns") => ("boards.it = { KEYS }", &["rows = 1", "columns = 1"]),
        ("Board", "legend") => ("boards.it = { KEYS }", &["map = '.#'"]),
        ("Board", _) => ("boards.it = { KEYS }", &["map = '..'"]),
        ("Tile", _) => ("boards.it = { map = '.x', legend.x = { KEYS } }", &[]),
        ("Item", "between") => ("doors.it = { KEYS }", &[]),
        ("Item", "max" | "plural") => ("items.it = { KEYS }", &["counts = {}"]),
        ("Item", "open") => ("items.it = { KEYS }", &["openable = true"]),
        ("Item", "on") => ("items.it = { KEYS }", &["switchable = true"]),
        ("Item", "heals") => ("items.it = { KEYS }", &["edible = true"]),
        ("Item", _) => ("items.it = { KEYS }", &[]),
        ("Npc", "schedule_repeats") => ("npcs.it = { KEYS }", &["schedule = [{ go = 'hall' }]"]),
        ("Npc", _) => ("npcs.it = { KEYS }", &["in = 'garden'", "health = 1"]),
        ("Wander", "chance" | "when") => ("npcs.it.wander = { KEYS }", &["rooms = []"]),
        ("Wander", _) => ("npcs.it = { in = 'garden', wander = { KEYS } }", &[]),
        ("ScheduleStep", _) => ("npcs.it.schedule = [{ KEYS }]", &["go = 'hall'"]),
        ("Topic", _) => (
            "questions.it = { say = 'A', stays = true, choices = [{ KEYS }] }",
            &["label = 'A'", "say = 'A'"],
        ),
        ("Question", _) => (
            "questions.it = { KEYS }",
            &["say = 'A'", "choices = [{ label = 'A', say = 'A' }]"],
        ),
        ("Subject", _) => ("subjects.it = { KEYS }", &[]),
        ("Verb", _) => (
            "verbs.it = { KEYS }",
            &["patterns = ['zap {thing} with {thing}']"],
        ),
        ("Rule", "refuse" | "report" | "after") => ("rules = [{ KEYS }]", &["on = 'take lamp'"]),
        ("Rule" | "Reaction", _) => ("rules = [{ KEYS }]", &["on = 'take lamp'", "say = 'A'"]),
        ("Event", _) => ("events = [{ KEYS }]", &["say = 'A'"]),
        ("Scene", _) => ("scenes.it = { KEYS }", &["begins = 'lit'"]),
        ("ScriptTable", _) => ("scripts.it = { KEYS }", &["do = 'lit = true'"]),
        ("Function", _) => ("functions.it = { KEYS }", &["value = '1'"]),
        ("MessageTable", "replaces") => ("messages.only_a_detail = { KEYS }", &["say = 'A'"]),
        ("MessageTable", _) => ("messages.mine = { KEYS }", &["say = 'A'"]),
        ("ImageTable", _) => ("pictures.it = { KEYS }", &["file = 'a.png'", "alt = 'A'"]),
        _ => panic!("say here where the examples of `{definition}` go"),
    }
}

#[derive(Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Key {
    name: String,
    meaning: String,
    example: String,
}

impl Key {
    fn read(name: &str, description: &str) -> Result<Key, String> {
        let (meaning, example) = description
            .strip_suffix('`')
            .and_then(|rest| rest.split_once("\n\nExample: `"))
            .ok_or(format!(
                "`{name}` needs a last paragraph \"Example: `{name} = …`\""
            ))?;
        if !meaning.ends_with('.') || meaning.split(' ').count() < 3 {
            return Err(format!("`{name}` needs a sentence"));
        }
        if example.split([' ', '.']).next() != Some(name) || !example.contains(" = ") {
            return Err(format!("the example of `{name}` does not set it"));
        }
        Ok(Key {
            name: name.into(),
            meaning: meaning.replace("\n\n", " "),
            example: example.into(),
        })
    }
}

struct Schema(Value);

impl Schema {
    fn load() -> Schema {
        Schema(serde_json::from_str(&advent(&["schema"], "").stdout).unwrap())
    }

    fn definitions(&self) -> impl Iterator<Item = &str> {
        let names = self.0["definitions"].as_object().unwrap().keys();
        names.map(String::as_str).chain([TOP])
    }

    fn keys_of(&self, definition: &str) -> Vec<Key> {
        let table = match definition {
            TOP => &self.0,
            _ => &self.0["definitions"][definition],
        };
        let properties = table["properties"].as_object().into_iter().flatten();
        properties
            .map(|(name, about)| {
                Key::read(name, about["description"].as_str().unwrap_or_default())
                    .unwrap_or_else(|fault| panic!("in `{definition}`, {fault}"))
            })
            .collect()
    }

    /// The keys that a table lists, and the definition that they are of.
    fn select(&self, keys: &Keys) -> (&'static str, Vec<Key>) {
        let (definition, other, is_shared) = match *keys {
            All(definition) => (definition, definition, true),
            Shared(definition, other) => (definition, other, true),
            Except(definition, other) => (definition, other, false),
        };
        let others = self.keys_of(other);
        let mut selected = self.keys_of(definition);
        selected.retain(|key| others.contains(key) == is_shared);
        (definition, selected)
    }

    /// Each key once, with its definition: those of the manual's tables, and then those that only a kind has.
    fn documented_keys(&self) -> Vec<(&'static str, Key)> {
        let tables = PAGES.iter().flat_map(|(_, tables)| *tables);
        let selections = tables
            .map(|(_, keys)| keys)
            .chain([&Except("Kind", "Item")]);
        let mut all = Vec::new();
        for (definition, keys) in selections.map(|keys| self.select(keys)) {
            all.extend(keys.into_iter().map(|key| (definition, key)));
        }
        all
    }
}

fn markdown(keys: &[Key]) -> String {
    let mut table = String::from("| Key | Meaning | Example |\n|---|---|---|\n");
    for key in keys {
        table += &format!("| `{}` | {} | `{}` |\n", key.name, key.meaning, key.example);
    }
    table
}

/// The lines, less any that sets the same key as `new`, and then `new`.
fn with_line<'a>(lines: impl Iterator<Item = &'a str>, new: &'a str) -> Vec<&'a str> {
    let key = |line: &'a str| line.split(" = ").next();
    lines
        .filter(|line| key(line) != key(new))
        .chain([new])
        .collect()
}

fn compile(definition: &str, key: &str, example: &str) -> Result<(), String> {
    let (place, other_keys) = setting(definition, key);
    let line = place.replace(
        "KEYS",
        &with_line(other_keys.iter().copied(), example).join(", "),
    );
    let world = with_line(WORLD.lines(), &line).join("\n");
    let read = |path: &str| {
        Ok(if path.ends_with(".png") {
            PNG.to_vec()
        } else {
            Vec::new()
        })
    };
    match World::from_files("examples.toml", world.into(), read) {
        Ok(_) => Ok(()),
        Err(error) => Err(format!("`{key}` of `{definition}`: {error}")),
    }
}

#[test]
fn the_tables_are_fresh() {
    let schema = Schema::load();
    for (page, tables) in PAGES {
        let tables: Vec<(&str, String)> = tables
            .iter()
            .map(|(name, keys)| (*name, markdown(&schema.select(keys).1)))
            .collect();
        assert_fresh(page, &tables);
    }
}

#[test]
fn every_key_has_a_sentence_and_an_example_in_the_manual() {
    let schema = Schema::load();
    let documented: BTreeSet<Key> = schema
        .documented_keys()
        .into_iter()
        .map(|(_, key)| key)
        .collect();
    assert!(documented.len() > 100);
    for definition in schema.definitions() {
        for key in schema.keys_of(definition) {
            assert!(
                documented.contains(&key),
                "no table lists `{}` of `{definition}`",
                key.name
            );
        }
    }
}

#[test]
fn every_example_compiles() {
    let faults: Vec<String> = Schema::load()
        .documented_keys()
        .iter()
        .filter_map(|(definition, key)| compile(definition, &key.name, &key.example).err())
        .collect();
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn every_form_of_on_compiles() {
    let page = read_page("format.md");
    for example in examples(&page[table_under("Tested: actions", &page)]) {
        assert_eq!(compile("Rule", "on", example), Ok(()));
    }
}

#[test]
fn a_poor_description_or_a_wrong_example_is_caught() {
    assert!(Key::read("dark", "It needs a light.\n\nExample: `dark = true`").is_ok());
    for description in [
        "It needs a light.",
        "Example: `dark = true`",
        "Darkness\n\nExample: `dark = true`",
        "It needs a light.\n\nExample: `light = true`",
    ] {
        assert!(Key::read("dark", description).is_err(), "{description}");
    }
    assert!(compile("Room", "dark", "dark = 'not lit'").is_ok());
    assert!(compile("Room", "dark", "dark = 'not lti'").is_err());
}
