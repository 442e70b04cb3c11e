//! The lines that a player might type, made from the verbs' patterns as the library and the world write them.

use std::collections::{BTreeMap, BTreeSet};

use advent::{Game, Outcome};
use serde_json::Value;

pub struct Lines {
    pub has_chance: bool,
    patterns: Vec<String>,
    /// The names, or the ids, of the world's things.
    things: Vec<String>,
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
            numbers,
            texts,
        }
    }

    pub fn to_try(&self, game: &Game, save: &Value) -> BTreeSet<String> {
        let (mut numbers, mut texts) = (self.numbers.clone(), self.texts.clone());
        for (_, value) in entries(&save["vars"]) {
            numbers.extend(value.as_i64());
            texts.extend(value.as_str().map(String::from));
        }
        let numbers: BTreeSet<i64> = numbers
            .iter()
            .flat_map(|number| number - 1..=number + 1)
            .collect();
        let is_in_sight = |name: &&String| {
            let mut game = game.clone();
            !save["question"].is_null()
                || game.step(&format!("smell {name}")).outcome() != Outcome::NotUnderstood
        };
        let things: Vec<String> = self.things.iter().filter(is_in_sight).cloned().collect();
        let mut several = [things.clone(), vec!["me".into(), "all".into()]].concat();
        for one in &things {
            several.extend(
                things
                    .iter()
                    .filter(|&other| other != one)
                    .map(|other| format!("{one} and {other}")),
            );
        }
        if things.iter().any(|name| name == "coin") {
            several.extend(
                numbers
                    .iter()
                    .filter(|&&number| (2..30).contains(&number))
                    .map(|number| format!("{number} coins")),
            );
            several.push("coins".into());
        }
        let mut lines = BTreeSet::from(["go back".to_string()]);
        for pattern in &self.patterns {
            let mut made = vec![String::new()];
            let mut has_noun = false;
            for element in pattern.split(' ') {
                let choices: Vec<String> = match element {
                    "{direction}" => ["north", "south", "up"].map(String::from).into(),
                    "{number}" => numbers.iter().map(i64::to_string).collect(),
                    "{text}" => texts.iter().cloned().collect(),
                    "{npc}" => things
                        .iter()
                        .filter(|name| *name == "troll")
                        .cloned()
                        .collect(),
                    _ if !element.starts_with('{') => {
                        element.split('/').map(String::from).collect()
                    }
                    _ if std::mem::replace(&mut has_noun, true) => things.clone(),
                    _ => several.clone(),
                };
                made = made
                    .iter()
                    .flat_map(|start| choices.iter().map(move |next| format!("{start} {next}")))
                    .collect();
            }
            lines.extend(made);
        }
        if !save["question"].is_null() {
            lines.extend(texts.into_iter().chain(["1".into(), "2".into()]));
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
        }
        collect_texts(inner, texts);
    }
    for inner in value.as_array().into_iter().flatten() {
        collect_texts(inner, texts);
    }
}

/// All of the world's own patterns; and of each library verb that some rule names, one for each set of slots.
fn patterns(world: &Value, source: &str) -> Vec<String> {
    let mut named: BTreeSet<String> = source
        .split(|letter: char| !letter.is_alphabetic() && letter != '_')
        .map(String::from)
        .collect();
    let mut verbs = BTreeMap::new();
    for file in ["gestures", "moving", "people", "seeing", "things"] {
        let path = format!("{}/worlds/library/{file}.toml", env!("CARGO_MANIFEST_DIR"));
        let library: Value = toml::from_str(&std::fs::read_to_string(path).unwrap()).unwrap();
        for rule in library["rules"].as_array().into_iter().flatten() {
            named.extend(strings(&rule["on"]).into_iter().map(String::from));
        }
        verbs.extend(
            entries(&library["verbs"]).map(|(id, verb)| (id.clone(), verb["patterns"].clone())),
        );
    }
    let own = entries(&world["verbs"]).flat_map(|(_, verb)| strings(&verb["patterns"]));
    let mut patterns: Vec<String> = own.map(String::from).collect();
    for (id, written) in verbs.iter().filter(|(id, _)| named.contains(*id)) {
        let mut shapes = BTreeSet::new();
        for pattern in strings(written)
            .into_iter()
            .filter(|pattern| !pattern.contains(':'))
        {
            let slots: Vec<&str> = pattern
                .split(' ')
                .filter(|element| element.starts_with('{'))
                .collect();
            // A world's pattern may shadow the first synonym of a verb that it has a rule for, so that gets two.
            let synonyms = if source.contains(&format!("'{id}")) {
                2
            } else {
                1
            };
            let shorten = |element: &str| {
                element
                    .split('/')
                    .take(synonyms)
                    .collect::<Vec<_>>()
                    .join("/")
            };
            if shapes.insert(slots) {
                patterns.push(
                    pattern
                        .split(' ')
                        .map(shorten)
                        .collect::<Vec<_>>()
                        .join(" "),
                );
            }
        }
    }
    patterns
}
