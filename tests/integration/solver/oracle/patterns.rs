//! Chooses the patterns to type, from the verbs as the library and the world write them.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::LazyLock;

use serde_json::Value;

use super::source::{self, elements, entries, strings};

/// The patterns of each library verb that acts in the story, by its id.
static LIBRARY: LazyLock<BTreeMap<String, Value>> = LazyLock::new(|| {
    let mut verbs = BTreeMap::new();
    for file in ["gestures", "moving", "people", "seeing", "things"] {
        let path = format!("{}/worlds/library/{file}.toml", env!("CARGO_MANIFEST_DIR"));
        let library = source::parse(&std::fs::read_to_string(path).unwrap());
        for (id, verb) in entries(&library["verbs"]) {
            verbs.insert(id.clone(), verb["patterns"].clone());
        }
    }
    verbs
});

/// The library's verbs that change something, each with what a world's source must have for them to do so. The other
/// verbs only talk, which is no more than waiting, unless the world has a rule for them. `audit.rs` checks this.
/// `use`, `switch`, `light` and `remove` only choose another verb. But a list lets them choose several in one turn,
/// and the parser may give them another copy of a thing.
const ACTIVE_VERBS: &[(&str, &[&str])] = &[
    ("", &["take", "drop", "wait"]),
    ("['wait']", &["inventory"]),
    ("container", &["put_in"]),
    ("exits", &["go"]),
    ("openable", &["open", "close", "use"]),
    ("[doors", &["open", "open_with", "close", "lock", "unlock"]),
    (
        "switchable",
        &["switch_on", "switch_off", "switch", "light", "use"],
    ),
    ("details", &["examine", "read"]),
    ("verb is", &["examine", "read"]),
    ("free = true }", &["examine"]),
    ("edible", &["eat", "use"]),
    ("wearable", &["wear", "take_off", "remove", "use"]),
    ("health", &["attack"]),
    ("topics", &["ask", "talk"]),
    ("obeys", &["give"]),
];

#[derive(Clone, Copy, PartialEq)]
pub enum Verbs {
    /// Those that can do something in the world.
    Active,
    All,
}

/// All of the world's own patterns, and some for each of the library's `verbs`.
pub fn choose(world: &Value, source: &str, verbs: Verbs) -> Vec<String> {
    let mut patterns = Vec::new();
    for (_, verb) in entries(&world["verbs"]) {
        patterns.extend(strings(&verb["patterns"]).into_iter().map(String::from));
    }
    let own_words: BTreeSet<String> = patterns
        .iter()
        .map(|pattern| first_word(pattern).into())
        .collect();
    let ruled = elements(&world["rules"]).flat_map(|rule| strings(&rule["on"]));
    let ruled: BTreeSet<&str> = ruled.map(first_word).collect();
    for (id, written) in LIBRARY.iter() {
        let is_active = ACTIVE_VERBS
            .iter()
            .any(|(feature, verbs)| verbs.contains(&id.as_str()) && source.contains(feature));
        if verbs == Verbs::All || is_active || ruled.contains(id.as_str()) {
            for pattern in one_of_each_shape(written) {
                // One of the world's patterns may shadow the first synonym, so the second is typed too.
                let synonyms = if own_words.contains(first_word(pattern)) {
                    2
                } else {
                    1
                };
                let mut pattern = shorten(pattern, synonyms);
                // `set` comes with every number and text, and generated worlds have rules only for setting the bin.
                if id == "set" && verbs == Verbs::Active {
                    pattern = pattern.replace("{thing}", "bin");
                }
                patterns.push(pattern);
            }
        }
    }
    patterns
}

pub fn first_word(text: &str) -> &str {
    text.split([' ', '/']).next().unwrap()
}

/// The first pattern with each series of slots.
fn one_of_each_shape(patterns: &Value) -> Vec<&str> {
    let mut shapes = BTreeSet::new();
    let mut chosen = Vec::new();
    for pattern in strings(patterns) {
        let slots: Vec<&str> = pattern
            .split(' ')
            .filter(|element| element.starts_with('{'))
            .collect();
        if !pattern.contains(':') && shapes.insert(slots) {
            chosen.push(pattern);
        }
    }
    chosen
}

/// The pattern with only so many `synonyms` left of each word.
fn shorten(pattern: &str, synonyms: usize) -> String {
    let mut shortened = Vec::new();
    for element in pattern.split(' ') {
        let kept: Vec<&str> = element.split('/').take(synonyms).collect();
        shortened.push(kept.join("/"));
    }
    shortened.join(" ")
}
