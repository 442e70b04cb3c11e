//! Words as the parser compares them: without case, accents or apostrophes.

use std::borrow::Cow;

use rustc_hash::{FxHashMap, FxHashSet};
use unicode_normalization::UnicodeNormalization;

use super::{Direction, Pronoun, WordList};

/// The marks that open or close a quotation. `grammar/command.pest` has the same ones.
pub const QUOTES: [char; 12] = [
    '"', '“', '”', '„', '«', '»', '‹', '›', '「', '」', '『', '』',
];

/// An id in the case that it is looked up in.
pub fn lower(id: &str) -> Cow<'_, str> {
    if id
        .bytes()
        .all(|byte| byte.is_ascii() && !byte.is_ascii_uppercase())
    {
        Cow::Borrowed(id)
    } else {
        Cow::Owned(id.to_lowercase())
    }
}

/// One word, *folded*: in lower case, without accents or apostrophes, and with ligatures spelt out.
pub fn fold(word: &str) -> Cow<'_, str> {
    if word
        .bytes()
        .all(|byte| byte.is_ascii_lowercase() || byte.is_ascii_digit())
    {
        return Cow::Borrowed(word);
    }
    let mut folded = String::with_capacity(word.len());
    for letter in word.nfkd().flat_map(char::to_lowercase) {
        match letter {
            '\u{300}'..='\u{36f}'
            | '\''
            | '’'
            | '‘'
            | '\u{200b}'..='\u{200f}'
            | '\u{feff}'
            | ' ' => {}
            // Controls of the direction of writing.
            '\u{61c}' | '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' => {}
            'ß' => folded.push_str("ss"),
            'æ' => folded.push_str("ae"),
            'œ' => folded.push_str("oe"),
            'ø' => folded.push('o'),
            'ł' => folded.push('l'),
            'ς' => folded.push('σ'),
            _ => folded.push(letter),
        }
    }
    Cow::Owned(folded)
}

/// Whether `letter` stands between the words of a [`game_id`].
fn divides_an_id(letter: char) -> bool {
    !letter.is_ascii_alphanumeric()
        && (letter.is_whitespace()
            || letter.is_control()
            || "-_()[]:¿¡.;!?。…,、，&\"“”".contains(letter))
}

/// Whether `letter` stands between words. `grammar/command.pest` divides a player's line alike.
pub fn divides_words(letter: char) -> bool {
    divides_an_id(letter) || !letter.is_ascii() && QUOTES.contains(&letter)
}

/// Whether `letter` is of a script in which a word need have no space beside it: Thai, Lao, Tibetan, Burmese, Khmer,
/// Chinese and Japanese, and Korean, whose particles are joined to their nouns.
pub fn is_unspaced(letter: char) -> bool {
    matches!(letter,
        '\u{e00}'..='\u{109f}'
        | '\u{1100}'..='\u{11ff}'
        | '\u{1780}'..='\u{17ff}'
        | '\u{2e80}'..='\u{9fff}'
        | '\u{ac00}'..='\u{d7ff}'
        | '\u{20000}'..='\u{3ffff}')
}

/// `text` as its folded words, with one space between them.
pub fn phrase(text: &str) -> String {
    folded_words(text, divides_words)
}

/// What saves know a game by, given its `id` or title. Saves hold its results, so it must never change.
pub fn game_id(title: &str) -> String {
    folded_words(title, divides_an_id)
}

fn folded_words(text: &str, divides: fn(char) -> bool) -> String {
    let mut phrase = String::with_capacity(text.len());
    for word in text
        .split(divides)
        .map(fold)
        .filter(|word| !word.is_empty())
    {
        if !phrase.is_empty() {
            phrase.push(' ');
        }
        phrase.push_str(&word);
    }
    phrase
}

/// Whether two texts differ only in case, accents and punctuation.
pub fn is_same_text(one: &str, other: &str) -> bool {
    if one == other {
        return true;
    }
    let folded = phrase(one);
    !folded.is_empty() && folded == phrase(other)
}

pub fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters
        .next()
        .into_iter()
        .flat_map(char::to_uppercase)
        .chain(letters)
        .collect()
}

/// FNV-1a. Saves and their folders hold its results, so it must never change.
pub fn fingerprint(bytes: impl Iterator<Item = u8>) -> u32 {
    bytes.fold(0x811c_9dc5, |hash, byte| {
        (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193)
    })
}

/// Whether the folded `phrase` has `word` in it.
pub fn mentions(phrase: &str, word: &str) -> bool {
    phrase
        .as_bytes()
        .split(|&byte| byte == b' ')
        .any(|own| own == word.as_bytes())
}

/// What one of the parser's own words does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FunctionWord {
    Article,
    Of,
    And,
    Then,
    All,
    Except,
    From,
    Me,
    Pronoun(Pronoun),
    Number(i64),
    Ordinal(i64),
    Yes,
    No,
}

impl FunctionWord {
    pub fn is_yes_or_no(self) -> bool {
        matches!(self, FunctionWord::Yes | FunctionWord::No)
    }
}

/// What a word means in a time, or in a length of time.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TimeWord {
    Number(i64),
    Minutes,
    Hours,
    Half,
    Quarter,
    Past,
    To,
    Morning,
    Evening,
    OClock,
    Noon,
    Midnight,
}

/// The parser's own vocabulary, from `[words]`.
#[derive(Debug, Default)]
pub struct Vocabulary {
    pub meanings: FxHashMap<Box<str>, FunctionWord>,
    /// By folded phrase.
    pub directions: FxHashMap<Box<str>, Direction>,
    /// How each direction is written to the player.
    pub direction_names: [String; 12],
    /// How yes and no are written to the player.
    pub yes_and_no: [String; 2],
    /// Phrases that add nothing at either end of a command, longest first, under both their first and last words.
    pub filler: FxHashMap<Box<str>, Vec<Vec<Box<str>>>>,
    /// How the player names themselves.
    pub me: Box<str>,
    /// The words that, in an order, mean whoever is given it.
    pub yourself: Vec<Box<str>>,
    pub plural_endings: Vec<Box<str>>,
    /// Folded phrases that drop an open question.
    pub cancel: Vec<Box<str>>,
    /// By folded phrase. They are only read in a world with a clock.
    pub time_words: FxHashMap<Box<str>, TimeWord>,
    /// Pairs of words that stand together in a name with a separator in it, such as "dr moss".
    pub bonds: FxHashSet<String>,
    /// The articles and the words for "of" that are joined to the next word, as "l'" is.
    pub elisions: Vec<Box<str>>,
    /// The folded phrases of each [`WordList`].
    pub lists: [Vec<Box<str>>; WordList::NAMED.len()],
}

impl Vocabulary {
    pub fn listed(&self, list: WordList) -> impl Iterator<Item = &str> {
        self.lists[list as usize].iter().map(|phrase| &**phrase)
    }

    /// Whether the folded `phrase` is in `list`.
    pub fn is_listed(&self, list: WordList, phrase: &str) -> bool {
        self.listed(list).any(|own| own == phrase)
    }

    /// Whether two folded words are the same but for an elision, as those of "l'eau", "d'eau" and "eau" are.
    pub fn same_but_for_elision(&self, one: &str, other: &str) -> bool {
        !self.elisions.is_empty()
            && self
                .with_and_without_elision(one)
                .any(|form| self.with_and_without_elision(other).any(|own| own == form))
    }

    fn with_and_without_elision<'a>(&'a self, word: &'a str) -> impl Iterator<Item = &'a str> {
        let rests = self
            .elisions
            .iter()
            .filter_map(|elision| word.strip_prefix(&**elision));
        rests
            .filter(|rest| rest.starts_with(|letter| "aehiouy".contains(letter)))
            .chain([word])
    }

    /// Whether the text asks to drop the open question, as "never mind" does.
    pub fn cancels(&self, text: &str) -> bool {
        self.cancel.contains(&phrase(text).into())
    }

    pub fn meaning(&self, word: &str) -> Option<FunctionWord> {
        self.meanings.get(word).copied()
    }

    pub fn direction_name(&self, direction: Direction) -> &str {
        &self.direction_names[direction as usize]
    }

    /// The words of a folded phrase that carry its sense.
    pub fn significant<'a>(&'a self, phrase: &'a str) -> impl Iterator<Item = &'a str> + Clone {
        phrase
            .split(' ')
            .filter(|word| !word.is_empty() && self.meaning(word) != Some(FunctionWord::Article))
    }

    /// A form of a folded phrase that is equal for just those that are the [`Vocabulary::same`].
    pub fn without_articles(&self, phrase: &str) -> String {
        let significant: Vec<&str> = self.significant(phrase).collect();
        if significant.is_empty() {
            phrase.into()
        } else {
            significant.join(" ")
        }
    }

    /// Whether `word` would cut a command or a list in two.
    pub fn separates(&self, word: &str) -> bool {
        matches!(
            self.meaning(word),
            Some(
                FunctionWord::And
                    | FunctionWord::Then
                    | FunctionWord::All
                    | FunctionWord::Except
                    | FunctionWord::From
            )
        )
    }

    /// Whether `word` only joins others, and so names nothing alone.
    pub fn is_joint(&self, word: &str) -> bool {
        matches!(
            self.meaning(word),
            Some(FunctionWord::Article | FunctionWord::Of | FunctionWord::And)
        )
    }

    pub fn is_plural_of(&self, word: &str, singular: &str) -> bool {
        word.strip_prefix(singular)
            .is_some_and(|ending| self.plural_endings.iter().any(|known| **known == *ending))
    }

    /// Whether two folded words are the same but for a plural ending or an elision.
    pub fn same_word(&self, one: &str, other: &str) -> bool {
        one == other
            || self.is_plural_of(one, other)
            || self.is_plural_of(other, one)
            || self.same_but_for_elision(one, other)
    }

    /// Whether two folded phrases are the same but for articles.
    pub fn same(&self, one: &str, other: &str) -> bool {
        one == other
            || (self.significant(one).next().is_some()
                && self.significant(one).eq(self.significant(other)))
    }
}
