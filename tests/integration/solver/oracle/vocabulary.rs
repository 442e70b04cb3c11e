//! The names, numbers and texts in a world's source, with which the slots of patterns are filled.

use std::collections::BTreeSet;

use serde_json::Value;

use super::source::{elements, entries, strings};

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Vocabulary {
    /// The names of the items, doors, NPCs and details.
    pub things: Vec<String>,
    pub npcs: Vec<String>,
    pub rooms: Vec<String>,
    pub subjects: Vec<String>,
    /// How many coins the world has.
    pub coins: i64,
    pub numbers: BTreeSet<i64>,
    pub texts: BTreeSet<String>,
}

impl Vocabulary {
    pub fn new(world: &Value, source: &str) -> Vocabulary {
        let mut things = ["items", "doors", "npcs"]
            .map(|table| names(&world[table]))
            .concat();
        things.extend(entries(&world["rooms"]["hall"]["details"]).map(|(name, _)| name.clone()));
        let mut vocabulary = Vocabulary {
            things,
            npcs: names(&world["npcs"]),
            rooms: names(&world["rooms"]),
            subjects: names(&world["subjects"]),
            coins: world["items"]["coin"]["counts"]["player"]
                .as_i64()
                .unwrap_or(0),
            numbers: BTreeSet::new(),
            texts: BTreeSet::from(["rhubarb".into()]),
        };
        let runs_of_digits = source.split(|letter: char| !letter.is_ascii_digit());
        for number in runs_of_digits
            .filter_map(|digits| digits.parse().ok())
            .chain(-1..6)
        {
            vocabulary.add_number(number);
        }
        vocabulary.add_texts_of(world);
        vocabulary.texts.extend(vocabulary.things.clone());
        vocabulary.texts.extend(vocabulary.subjects.clone());
        vocabulary
    }

    /// Adds the values that vars have come to have in play.
    pub fn add_vars(&mut self, save: &Value) {
        for (id, value) in entries(&save["vars"]) {
            // `due` is never compared with what is typed.
            if let Some(number) = value.as_i64().filter(|_| id != "due") {
                self.add_number(number);
            }
            self.texts.extend(value.as_str().map(String::from));
        }
    }

    fn add_number(&mut self, number: i64) {
        self.numbers.extend(number - 1..=number + 1);
    }

    /// Adds each quoted text in a script or an `on`, each text var, and whatever picks a topic or a choice.
    fn add_texts_of(&mut self, value: &Value) {
        for (key, inner) in entries(value) {
            for text in strings(inner) {
                let quoted = text.split('"').skip(1).step_by(2);
                for quoted in quoted.filter(|text| !text.contains('{')) {
                    self.texts.insert(quoted.into());
                    // A rule also answers to its own text with an article.
                    self.texts
                        .extend((key == "on").then(|| format!("the {quoted}")));
                }
                if key == "name" {
                    self.texts.extend(both_ways(text).into_iter().flatten());
                }
                if ["words", "word", "label", "about"].contains(&key.as_str()) {
                    self.texts.insert(text.replace("{the x}", "the key"));
                }
                // A topic also answers to a text that only mentions it.
                if key == "words" {
                    self.texts.insert(format!("{text} rhubarb"));
                }
            }
            self.add_texts_of(inner);
        }
        for inner in elements(value) {
            self.add_texts_of(inner);
        }
    }
}

/// The name of each entry, or its id if it has no name or one that changes.
fn names(table: &Value) -> Vec<String> {
    let mut names = Vec::new();
    for (id, entry) in entries(table) {
        let name = entry["name"].as_str().filter(|name| !name.contains('{'));
        names.push(name.unwrap_or(id).to_string());
    }
    names
}

/// What a text of the form `{if …}one{else}other{end} rest` can come to.
fn both_ways(text: &str) -> Option<[String; 2]> {
    let (_, text) = text.split_once('}')?;
    let (one, text) = text.split_once("{else}")?;
    let (other, rest) = text.split_once("{end}")?;
    Some([one, other].map(|first| format!("{first}{rest}")))
}
