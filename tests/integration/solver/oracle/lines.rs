//! The lines that a player might type in a state.

use std::collections::{BTreeSet, HashMap};

use advent::{Game, Outcome};
use serde_json::Value;

use super::patterns::{self, Verbs, first_word};
use super::source;
use super::vocabulary::Vocabulary;

/// No generated question or menu lists more choices.
const MOST_CHOICES: usize = 6;

/// The kinds of line, from the simplest up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kind {
    /// One command with one action.
    Single,
    /// One turn that is not a single command, such as `take all`, or a command with its answer to "Which do you mean?".
    List,
    /// A short way to type single commands, such as `wait until 12` or `go back`.
    Shorthand,
}

/// Lines sort by their kind, so that single commands are typed before lists.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Line {
    pub kind: Kind,
    pub text: String,
    /// For a line with a list of two things, the same line with only the first. If that is refused, the list can do no
    /// more than the second thing alone, and need not be typed.
    pub first_alone: Option<String>,
}

pub fn line(text: impl Into<String>, kind: Kind) -> Line {
    Line {
        text: text.into(),
        kind,
        first_alone: None,
    }
}

fn singles<T: ToString>(texts: impl IntoIterator<Item = T>) -> Vec<Line> {
    texts
        .into_iter()
        .map(|text| line(text.to_string(), Kind::Single))
        .collect()
}

impl Line {
    /// This line with `next` after it.
    fn followed_by(&self, next: &Line) -> Line {
        let join = |start: &str, end: &str| format!("{start} {end}").trim_start().to_string();
        let first_alone = match (&self.first_alone, &next.first_alone) {
            (Some(start), _) => Some(join(start, &next.text)),
            (None, Some(end)) => Some(join(&self.text, end)),
            (None, None) => None,
        };
        Line {
            kind: self.kind.max(next.kind),
            text: join(&self.text, &next.text),
            first_alone,
        }
    }
}

/// What the lines of a state depend on. Many states have the same.
#[derive(PartialEq, Eq, Hash)]
struct Situation {
    words: Vocabulary,
    is_asked: bool,
    has_menu: bool,
}

pub struct Lines {
    pub uses_luck: bool,
    patterns: Vec<String>,
    vocabulary: Vocabulary,
    /// The lines that are tried in every state, and are not made from a pattern and the things in sight.
    standing: Vec<Line>,
    /// The first words of the patterns whose lists are typed whatever becomes of their first thing.
    thorough_words: BTreeSet<String>,
    cache: HashMap<Situation, Vec<Line>>,
}

impl Lines {
    pub fn new(source: &str) -> Lines {
        Lines::with_verbs(source, Verbs::Active)
    }

    pub fn with_verbs(source: &str, verbs: Verbs) -> Lines {
        let world = source::parse(source);
        let vocabulary = Vocabulary::new(&world, source);
        let patterns = patterns::choose(&world, source, verbs);
        let mut standing = special_commands(source, &vocabulary);
        if source.contains("obeys") {
            standing.extend(orders(&patterns, &vocabulary));
        }
        // A pattern such as `pull cup` takes the single command for its own verb, and leaves the list to the library's.
        let mut thorough_words = BTreeSet::new();
        for pattern in &patterns {
            if verbs == Verbs::All || pattern.ends_with(" cup") {
                thorough_words.insert(first_word(pattern).to_string());
            }
        }
        Lines {
            thorough_words,
            uses_luck: ["chance", "pick(", "random("]
                .iter()
                .any(|word| source.contains(word)),
            patterns,
            vocabulary,
            standing,
            cache: HashMap::new(),
        }
    }

    pub fn worth_trying(&mut self, game: &Game, save: &Value) -> &[Line] {
        let is_asked = !save["question"].is_null();
        let mut words = self.vocabulary.clone();
        words.add_vars(save);
        // While a question is open, any line may be taken for its answer.
        if !is_asked {
            words.things.retain(|name| is_in_sight(game, name));
            words.npcs.retain(|name| words.things.contains(name));
        }
        let situation = Situation {
            words,
            is_asked,
            has_menu: !save["menu"][0].is_null(),
        };
        if !self.cache.contains_key(&situation) {
            let lines = self.make(&situation);
            return self.cache.entry(situation).or_insert(lines);
        }
        &self.cache[&situation]
    }

    fn make(&self, situation: &Situation) -> Vec<Line> {
        let mut lines = BTreeSet::from_iter(self.standing.clone());
        for pattern in &self.patterns {
            let is_thorough = self.thorough_words.contains(first_word(pattern));
            for mut line in fill(pattern, &situation.words, &self.vocabulary) {
                if is_thorough {
                    line.first_alone = None;
                }
                lines.insert(line);
            }
        }
        if situation.is_asked {
            lines.extend(singles(&situation.words.texts));
            lines.extend(singles(["never mind"]));
        }
        if situation.is_asked || situation.has_menu {
            lines.extend(singles(1..=MOST_CHOICES));
        }
        lines.into_iter().collect()
    }
}

fn is_in_sight(game: &Game, name: &str) -> bool {
    game.clone().step(&format!("smell {name}")).outcome() != Outcome::NotUnderstood
}

/// The commands that the game reads for itself, and not as a verb with its nouns.
fn special_commands(source: &str, vocabulary: &Vocabulary) -> Vec<Line> {
    let mut lines = Vec::new();
    if source.contains("exits") {
        lines.push(line("go back", Kind::Shorthand));
        for room in &vocabulary.rooms {
            lines.push(line(format!("go to {room}"), Kind::Shorthand));
        }
        lines.extend(singles(
            vocabulary.npcs.iter().map(|npc| format!("follow {npc}")),
        ));
    }
    if source.contains("[clock]") {
        lines.extend(singles(["time"]));
        lines.push(line("wait until 5 am", Kind::Shorthand));
        lines.push(line("wait 12 hours", Kind::Shorthand));
    }
    if source.contains("[subjects") {
        lines.extend(singles(["notes"]));
    }
    lines
}

/// Each command as an order to each NPC. An order can name what only the NPC sees, so no thing is left out.
fn orders(patterns: &[String], vocabulary: &Vocabulary) -> Vec<Line> {
    let mut words = vocabulary.clone();
    words.npcs.push("me".into());
    let mut commands = Vec::new();
    for pattern in patterns
        .iter()
        .filter(|pattern| !pattern.contains("{text}"))
    {
        commands.extend(fill(pattern, &words, vocabulary));
    }
    for room in &vocabulary.rooms {
        commands.push(line(format!("go to {room}"), Kind::List));
    }
    let mut lines = Vec::new();
    for npc in &vocabulary.npcs {
        let address = line(format!("{npc},"), Kind::Single);
        lines.extend(commands.iter().map(|command| address.followed_by(command)));
    }
    lines
}

/// Every line that fits `pattern`, with the words `at_hand`. Only `{known}` takes words from the `whole` world.
fn fill(pattern: &str, at_hand: &Vocabulary, whole: &Vocabulary) -> Vec<Line> {
    let mut lines = singles([""]);
    let mut has_noun = false;
    for element in pattern.split(' ') {
        let choices = match element {
            "{direction}" => singles(["north", "south"]),
            "{number}" => singles(&at_hand.numbers),
            "{text}" => singles(&at_hand.texts),
            "{npc}" => singles(&at_hand.npcs),
            "{known}" => first_nouns(
                &[&whole.things[..], &whole.rooms, &whole.subjects].concat(),
                0,
            ),
            _ if !element.starts_with('{') => singles(element.split('/')),
            _ if has_noun => singles(&at_hand.things),
            _ => {
                has_noun = true;
                first_nouns(&at_hand.things, at_hand.coins)
            }
        };
        let mut longer = Vec::new();
        for start in &lines {
            for choice in &choices {
                longer.push(start.followed_by(choice));
            }
        }
        lines = longer;
    }
    lines
}

/// A command's first noun can also be a list or an amount.
fn first_nouns(things: &[String], coins: i64) -> Vec<Line> {
    let mut nouns = singles(things);
    nouns.push(line("me", Kind::Single));
    nouns.push(line("all", Kind::List));
    for one in things {
        for other in things.iter().filter(|&other| other != one) {
            nouns.push(Line {
                kind: Kind::List,
                text: format!("{one} and {other}"),
                first_alone: Some(one.clone()),
            });
        }
    }
    if things.iter().any(|name| name == "stub") {
        nouns.push(line("stubs", Kind::List));
    }
    if things.iter().any(|name| name == "coin") {
        nouns.extend(singles((2..=coins).map(|number| format!("{number} coins"))));
        nouns.push(line("coins", Kind::Single));
    }
    nouns
}
