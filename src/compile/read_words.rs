//! Reads `[words]`: the parser's own vocabulary. A world's list replaces the library's of that name,
//! and a word that it adds is struck from the library's other lists.

use rustc_hash::FxHashMap;

use crate::diagnostic::{Problem, Report, did_you_mean};
use crate::source::{Documents, Text};
use crate::world::words::{FunctionWord, phrase};
use crate::world::{Direction, Pronoun, World};

const MEANINGS: [(&str, FunctionWord); 14] = [
    ("articles", FunctionWord::Article),
    ("of", FunctionWord::Of),
    ("and", FunctionWord::And),
    ("then", FunctionWord::Then),
    ("all", FunctionWord::All),
    ("except", FunctionWord::Except),
    ("from", FunctionWord::From),
    ("me", FunctionWord::Me),
    ("it", FunctionWord::Pronoun(Pronoun::It)),
    ("them", FunctionWord::Pronoun(Pronoun::Them)),
    ("him", FunctionWord::Pronoun(Pronoun::Him)),
    ("her", FunctionWord::Pronoun(Pronoun::Her)),
    ("yes", FunctionWord::Yes),
    ("no", FunctionWord::No),
];

pub fn run(documents: &Documents, world: &mut World, report: &mut Report) {
    let library = documents
        .library
        .iter()
        .flat_map(|document| document.words.iter());
    let mut lists: FxHashMap<&str, &[Text]> = library
        .map(|(name, words)| (name.as_str(), &words[..]))
        .collect();
    let mut claims: FxHashMap<String, &str> = FxHashMap::default();
    let mut replaced = Vec::new();
    for (name, words) in documents
        .world
        .iter()
        .flat_map(|document| document.words.iter())
    {
        if let Some(list) = lists.get_mut(name.as_str()) {
            let stock: Vec<String> = list.iter().map(|word| phrase(word)).collect();
            let added = words
                .iter()
                .map(|word| phrase(word))
                .filter(|word| !stock.contains(word));
            claims.extend(added.map(|word| (word, name.as_str())));
            replaced.push(name.as_str());
            *list = words;
        } else {
            let problem = Problem::Unknown {
                kind: "list of words",
                name: name.value.clone(),
            };
            report.add(
                problem
                    .at(name.span)
                    .hint(did_you_mean(name, lists.keys().copied())),
            );
        }
    }
    let written = |name: &str| lists.get(name).copied().unwrap_or_default();
    let kept = |name: &str, word: &Text| {
        let word = phrase(word);
        let is_lost = !replaced.contains(&name)
            && claims.get(&word).is_some_and(|owner| compete(owner, name));
        (!is_lost).then(|| word.into_boxed_str())
    };
    let folded = |name: &'static str| {
        written(name)
            .iter()
            .filter_map(move |word| kept(name, word))
    };
    let words = &mut world.words;
    for (name, first, meaning) in [
        ("numbers", 0, FunctionWord::Number as fn(_) -> _),
        ("ordinals", 1, FunctionWord::Ordinal),
    ] {
        let numbered = written(name).iter().zip(first..);
        words
            .meanings
            .extend(numbered.filter_map(|(word, value)| Some((kept(name, word)?, meaning(value)))));
    }
    for (name, meaning) in MEANINGS {
        words
            .meanings
            .extend(folded(name).map(|word| (word, meaning)));
    }
    for direction in Direction::ALL {
        words
            .directions
            .extend(folded(direction.id()).map(|word| (word, direction)));
        let name = written(direction.id())
            .first()
            .map_or(direction.id(), |name| name.as_str());
        words.direction_names[direction as usize] = name.into();
    }
    let mut fillers: Vec<Vec<Box<str>>> = folded("filler")
        .map(|filler| filler.split(' ').map(Box::from).collect())
        .collect();
    fillers.sort_by_key(|filler| std::cmp::Reverse(filler.len()));
    for filler in &fillers {
        for end in filler.first().into_iter().chain(filler[1..].last()) {
            words
                .filler
                .entry(end.clone())
                .or_default()
                .push(filler.clone());
        }
    }
    words.me = folded("me").next().unwrap_or_default();
    words.plural_endings = folded("plural_endings").collect();
}

/// Whether a word can be in only one of two lists. An ending is no word, and "n" is both "no" and "north".
fn compete(one: &str, other: &str) -> bool {
    let is_answer_and_way = |answer: &str, way: &str| {
        ["yes", "no"].contains(&answer) && Direction::parse(way).is_some()
    };
    ![one, other].contains(&"plural_endings")
        && !is_answer_and_way(one, other)
        && !is_answer_and_way(other, one)
}
