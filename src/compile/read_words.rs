//! Reads `[words]`: the parser's own vocabulary. A world's list replaces the library's of that name.

use rustc_hash::FxHashMap;

use crate::diagnostic::{Problem, Report, did_you_mean};
use crate::source::{Documents, Text};
use crate::world::words::{Small, phrase};
use crate::world::{Direction, Pronoun, World};

const MEANINGS: [(&str, Small); 14] = [
    ("articles", Small::Article),
    ("of", Small::Of),
    ("and", Small::And),
    ("then", Small::Then),
    ("all", Small::All),
    ("except", Small::Except),
    ("from", Small::From),
    ("me", Small::Me),
    ("it", Small::Pronoun(Pronoun::It)),
    ("them", Small::Pronoun(Pronoun::Them)),
    ("him", Small::Pronoun(Pronoun::Him)),
    ("her", Small::Pronoun(Pronoun::Her)),
    ("yes", Small::Yes),
    ("no", Small::No),
];

pub fn run(documents: &Documents, world: &mut World, report: &mut Report) {
    let library = documents.library.iter().flat_map(|document| document.words.iter());
    let mut lists: FxHashMap<&str, &[Text]> = library.map(|(name, words)| (name.as_str(), &words[..])).collect();
    for (name, words) in documents.world.iter().flat_map(|document| document.words.iter()) {
        if let Some(list) = lists.get_mut(name.as_str()) {
            *list = words;
        } else {
            let problem = Problem::Unknown { kind: "list of words", name: name.value.clone() };
            report.add(problem.at(name.span).hint(did_you_mean(name, lists.keys().copied())));
        }
    }
    let written = |name: &str| lists.get(name).copied().unwrap_or_default();
    let folded = |name: &str| written(name).iter().map(|word| phrase(word).into_boxed_str());
    let words = &mut world.words;
    words.meanings.extend(folded("numbers").zip(0..).map(|(word, value)| (word, Small::Number(value))));
    words.meanings.extend(folded("ordinals").zip(1..).map(|(word, value)| (word, Small::Ordinal(value))));
    for (name, meaning) in MEANINGS {
        words.meanings.extend(folded(name).map(|word| (word, meaning)));
    }
    for direction in Direction::ALL {
        words.directions.extend(folded(direction.id()).map(|word| (word, direction)));
        let name = written(direction.id()).first().map_or(direction.id(), |name| name.as_str());
        words.direction_names[direction as usize] = name.into();
    }
    words.filler = folded("filler").map(|filler| filler.split(' ').map(Box::from).collect()).collect();
    words.filler.sort_by_key(|filler| std::cmp::Reverse(filler.len()));
    words.me = folded("me").next().unwrap_or_default();
    words.plural_endings = folded("plural_endings").collect();
}
