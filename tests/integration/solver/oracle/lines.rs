//! The lines that a player might type, made from the verbs' patterns as the library and the world write them.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::LazyLock;

use advent::{Game, Outcome};
use serde_json::Value;

pub struct Lines {
    pub has_chance: bool,
    patterns: Vec<String>,
    /// The names, or the ids, of the world's things.
    things: Vec<String>,
    /// How many coins the world has.
    coins: i64,
    numbers: BTreeSet<i64>,
    texts: BTreeSet<String>,
}

impl Lines {
    pub fn new(source: &str) -> Lines {
        let world: Value = toml::from_str(source).unwrap();
        let mut things = Vec::new();
        for (id, thing) in ["items", "npcs"]
            .into_iter()
            .flat_map(|kind| entries(&world[kind]))
        {
            things.push(
                thing["name"]
                    .as_str()
                    .filter(|name| !name.contains('{'))
                    .unwrap_or(id)
                    .to_string(),
            );
        }
        let digits = source.split(|letter: char| !letter.is_ascii_digit());
        let numbers = digits
            .filter_map(|digits| digits.parse().ok())
            .chain(-1..6)
            .collect();
        let mut texts = BTreeSet::from(["rhubarb".to_string()]);
        collect_texts(&world, &mut texts);
        texts.extend(things.iter().cloned());
        Lines {
            has_chance: source.contains("chance("),
            patterns: patterns(&world, source),
            things,
            coins: world["items"]["coin"]["counts"]["player"]
                .as_i64()
                .unwrap_or(0),
            numbers,
            texts,
        }
    }

    pub fn to_try(&self, game: &Game, save: &Value) -> BTreeSet<String> {
        let mut numbers = self.numbers.clone();
        let mut texts = self.texts.clone();
        for (_, value) in entries(&save["vars"]) {
            numbers.extend(value.as_i64());
            texts.extend(value.as_str().map(String::from));
        }
        let numbers: BTreeSet<i64> = numbers
            .iter()
            .flat_map(|number| number - 1..=number + 1)
            .collect();
        let is_asked = !save["question"].is_null();
        let is_in_sight = |name: &&String| {
            is_asked
                || game.clone().step(&format!("smell {name}")).outcome() != Outcome::NotUnderstood
        };
        let things: Vec<String> = self.things.iter().filter(is_in_sight).cloned().collect();
        let words = SlotWords {
            first_nouns: self.first_nouns(&things, &numbers),
            things,
            numbers,
            texts,
        };
        let mut lines = BTreeSet::from(["go back".to_string()]);
        for pattern in &self.patterns {
            lines.extend(words.fill(pattern));
        }
        if is_asked {
            lines.extend(words.texts);
            lines.extend(["1".into(), "2".into()]);
        }
        lines
    }

    /// A command's first noun can also be a list or an amount.
    fn first_nouns(&self, things: &[String], numbers: &BTreeSet<i64>) -> Vec<String> {
        let mut nouns = [things, &["me".into(), "all".into()]].concat();
        for one in things {
            for other in things.iter().filter(|&other| other != one) {
                nouns.push(format!("{one} and {other}"));
            }
        }
        if things.iter().any(|name| name == "coin") {
            nouns.extend(
                numbers
                    .range(2..=self.coins.max(2))
                    .map(|number| format!("{number} coins")),
            );
            nouns.push("coins".into());
        }
        nouns
    }
}

/// What each kind of slot is filled with in one state.
struct SlotWords {
    first_nouns: Vec<String>,
    things: Vec<String>,
    numbers: BTreeSet<i64>,
    texts: BTreeSet<String>,
}

impl SlotWords {
    fn fill(&self, pattern: &str) -> Vec<String> {
        let mut lines = vec![String::new()];
        let mut has_noun = false;
        for element in pattern.split(' ') {
            let choices: Vec<String> = match element {
                "{direction}" => ["north", "south"].map(String::from).into(),
                "{number}" => self.numbers.iter().map(i64::to_string).collect(),
                "{text}" => self.texts.iter().cloned().collect(),
                "{npc}" => self
                    .things
                    .iter()
                    .filter(|name| *name == "troll")
                    .cloned()
                    .collect(),
                _ if !element.starts_with('{') => element.split('/').map(String::from).collect(),
                _ if has_noun => self.things.clone(),
                _ => {
                    has_noun = true;
                    self.first_nouns.clone()
                }
            };
            lines = lines
                .iter()
                .flat_map(|start| choices.iter().map(move |next| format!("{start} {next}")))
                .collect();
        }
        lines
    }
}

fn entries(table: &Value) -> impl Iterator<Item = (&String, &Value)> {
    table.as_object().into_iter().flatten()
}

fn strings(value: &Value) -> Vec<&str> {
    value
        .as_array()
        .map_or(Vec::from_iter(value.as_str()), |list| {
            list.iter().filter_map(Value::as_str).collect()
        })
}

/// Each quoted text in a script, each text var, and each word of a topic or of an `on`.
fn collect_texts(value: &Value, texts: &mut BTreeSet<String>) {
    for (key, inner) in entries(value) {
        for text in strings(inner) {
            texts.extend(
                text.split('"')
                    .skip(1)
                    .step_by(2)
                    .filter(|text| !text.contains('{'))
                    .map(String::from),
            );
            if key == "words" || key == "word" {
                texts.insert(text.into());
            }
            // A topic also answers to a text that only mentions it.
            if key == "words" {
                texts.insert(format!("{text} rhubarb"));
            }
        }
        collect_texts(inner, texts);
    }
    for inner in value.as_array().into_iter().flatten() {
        collect_texts(inner, texts);
    }
}

/// The patterns of each library verb, by its id.
static LIBRARY: LazyLock<BTreeMap<String, Value>> = LazyLock::new(|| {
    let mut verbs = BTreeMap::new();
    for file in ["gestures", "moving", "people", "seeing", "things"] {
        let path = format!("{}/worlds/library/{file}.toml", env!("CARGO_MANIFEST_DIR"));
        let library: Value = toml::from_str(&std::fs::read_to_string(path).unwrap()).unwrap();
        for (id, verb) in entries(&library["verbs"]) {
            verbs.insert(id.clone(), verb["patterns"].clone());
        }
    }
    verbs
});

/// The library's verbs that change something, each with what a world's source must have for them to do so. The other
/// verbs only talk, which is no more than waiting, unless the world has a rule for them.
const ACTIVE_VERBS: [(&str, &[&str]); 6] = [
    ("", &["take", "drop", "put_in", "wait", "inventory"]),
    ("exits", &["go"]),
    ("openable", &["open", "close"]),
    ("edible", &["eat"]),
    ("wearable", &["wear", "take_off"]),
    ("npcs", &["ask", "talk", "give"]),
];

/// All of the world's own patterns, and some of each library verb that can do anything in it.
fn patterns(world: &Value, source: &str) -> Vec<String> {
    let own = entries(&world["verbs"]).flat_map(|(_, verb)| strings(&verb["patterns"]));
    let mut patterns: Vec<String> = own.map(String::from).collect();
    for (id, written) in LIBRARY.iter() {
        let has_rule = source.contains(&format!("'{id}'")) || source.contains(&format!("'{id} "));
        let is_active = ACTIVE_VERBS
            .iter()
            .any(|(feature, verbs)| source.contains(feature) && verbs.contains(&id.as_str()));
        if has_rule || is_active {
            // A world's pattern may shadow the first synonym of a verb that it has a rule for, so that gets two.
            patterns.extend(one_of_each_shape(written, if has_rule { 2 } else { 1 }));
        }
    }
    patterns
}

/// The first pattern with each set of slots, with so many `synonyms` left of each word.
fn one_of_each_shape(patterns: &Value, synonyms: usize) -> Vec<String> {
    let shorten = |element: &str| {
        element
            .split('/')
            .take(synonyms)
            .collect::<Vec<_>>()
            .join("/")
    };
    let mut shapes = BTreeSet::new();
    let mut chosen = Vec::new();
    for pattern in strings(patterns) {
        let slots: Vec<&str> = pattern
            .split(' ')
            .filter(|element| element.starts_with('{'))
            .collect();
        if !pattern.contains(':') && shapes.insert(slots) {
            chosen.push(
                pattern
                    .split(' ')
                    .map(shorten)
                    .collect::<Vec<_>>()
                    .join(" "),
            );
        }
    }
    chosen
}
