//! Reads `[words]`: the parser's own vocabulary. A world's list replaces the library's of that name,
//! and a word that it adds is struck from the library's other lists.

use rustc_hash::FxHashMap;

use crate::diagnostic::{Problem, Report, did_you_mean};
use crate::source::{Documents, Text};
use crate::world::words::{FunctionWord, TimeWord, Vocabulary, phrase};
use crate::world::{Direction, Pronoun, WordList, World};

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

const TIME_WORDS: [(&str, TimeWord); 14] = [
    ("thirty", TimeWord::Number(30)),
    ("forty", TimeWord::Number(40)),
    ("fifty", TimeWord::Number(50)),
    ("minutes", TimeWord::Minutes),
    ("hours", TimeWord::Hours),
    ("half", TimeWord::Half),
    ("quarter", TimeWord::Quarter),
    ("past", TimeWord::Past),
    ("before", TimeWord::To),
    ("am", TimeWord::Morning),
    ("pm", TimeWord::Evening),
    ("oclock", TimeWord::OClock),
    ("noon", TimeWord::Noon),
    ("midnight", TimeWord::Midnight),
];

/// The library's lists of words, with the world's changes.
#[derive(Default)]
struct WordLists<'s> {
    lists: FxHashMap<&'s str, &'s [Text]>,
    /// The names of the lists that the world has replaced.
    replaced: Vec<&'s str>,
    /// Each word that the world has added, with the name of its list.
    added: FxHashMap<String, &'s str>,
}

impl<'s> WordLists<'s> {
    fn read(documents: &'s Documents, report: &mut Report) -> Self {
        let mut all = WordLists::default();
        for document in &documents.library {
            for (name, words) in document.words.iter() {
                all.lists.insert(name, words);
            }
        }
        for document in &documents.world {
            for (name, words) in document.words.iter() {
                all.replace(name, words, report);
            }
        }
        all
    }

    fn replace(&mut self, name: &'s Text, words: &'s [Text], report: &mut Report) {
        let Some(list) = self.lists.get_mut(name.as_str()) else {
            let hint = did_you_mean(name, self.lists.keys().copied());
            let problem = Problem::unknown("list of words", name);
            return report.add(problem.at(name.span).hint(hint));
        };
        let stock: Vec<String> = list.iter().map(|word| phrase(word)).collect();
        for word in words.iter().map(|word| phrase(word)) {
            if !stock.contains(&word) && !is_shared(name) {
                self.added.insert(word, name);
            }
        }
        self.replaced.push(name);
        *list = words;
    }

    fn written(&self, name: &str) -> &'s [Text] {
        self.lists.get(name).copied().unwrap_or_default()
    }

    /// A word of the list `name`, folded. There is none if the world has taken it for another list.
    fn kept(&self, name: &str, word: &Text) -> Option<Box<str>> {
        let word = phrase(word);
        let is_taken = !self.replaced.contains(&name)
            && self
                .added
                .get(&word)
                .is_some_and(|owner| compete(owner, name));
        (!is_taken).then(|| word.into())
    }

    fn folded(&self, name: &str) -> impl Iterator<Item = Box<str>> {
        self.written(name)
            .iter()
            .filter_map(move |word| self.kept(name, word))
    }
}

pub fn run(documents: &Documents, world: &mut World, report: &mut Report) {
    let lists = WordLists::read(documents, report);
    let words = &mut world.words;
    for (name, first, meaning) in [
        ("numbers", 0, FunctionWord::Number as fn(_) -> _),
        ("ordinals", 1, FunctionWord::Ordinal),
    ] {
        for (word, value) in lists.written(name).iter().zip(first..) {
            if let Some(word) = lists.kept(name, word) {
                words.meanings.insert(word, meaning(value));
            }
        }
    }
    for (name, meaning) in MEANINGS {
        for word in lists.folded(name) {
            words.meanings.insert(word, meaning);
        }
    }
    for direction in Direction::ALL {
        for word in lists.folded(direction.id()) {
            words.directions.insert(word, direction);
        }
        let name = lists
            .written(direction.id())
            .first()
            .map_or(direction.id(), |name| name.as_str());
        words.direction_names[direction as usize] = name.into();
    }
    for (written, name) in words.yes_and_no.iter_mut().zip(["yes", "no"]) {
        written.extend(lists.written(name).first().map(|word| word.as_str()));
    }
    for (name, meaning) in TIME_WORDS.into_iter().filter(|_| world.clock.is_some()) {
        words
            .time_words
            .extend(lists.folded(name).map(|word| (word, meaning)));
    }
    for (name, list) in WordList::NAMED {
        words.lists[list as usize] = lists.folded(name).collect();
    }
    let small_words = lists.written("articles").iter().chain(lists.written("of"));
    words.elisions = small_words
        .filter(|word| word.ends_with(['\'', '’']))
        .map(|word| phrase(word).into())
        .collect();
    words.cancel = lists.folded("cancel").collect();
    file_fillers(&lists, words);
    words.me = lists.folded("me").next().unwrap_or_default();
    words.yourself = lists.folded("yourself").collect();
    words.plural_endings = lists.folded("plural_endings").collect();
}

/// Files each filler phrase under its first and its last word, the longest phrases first.
fn file_fillers(lists: &WordLists, words: &mut Vocabulary) {
    let mut fillers: Vec<Vec<Box<str>>> = lists
        .folded("filler")
        .map(|filler| filler.split(' ').map(Box::from).collect())
        .collect();
    fillers.sort_by_key(|filler| std::cmp::Reverse(filler.len()));
    for filler in &fillers {
        for end in filler.first().into_iter().chain(filler[1..].last()) {
            let phrases = words.filler.entry(end.clone()).or_default();
            phrases.push(filler.clone());
        }
    }
}

/// Whether the words of a list can be in any other list too. An ending is no word.
fn is_shared(list: &str) -> bool {
    list == "plural_endings" || WordList::NAMED.iter().any(|&(name, _)| name == list)
}

/// Whether a word can be in only one of two lists. Where it stands tells a direction from a small word: "n" is both "no"
/// and "north", and the Italian "e" both "and" and "east".
fn compete(one: &str, other: &str) -> bool {
    let is_small_word_and_way = |small: &str, way: &str| {
        ["yes", "no", "and", "then", "articles", "of"].contains(&small)
            && Direction::parse(way).is_some()
    };
    !is_shared(other) && !is_small_word_and_way(one, other) && !is_small_word_and_way(other, one)
}
