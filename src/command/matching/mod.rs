//! Lays a pattern over a command's tokens, in every way that it fits, by backtracking.

use std::ops::{Range, RangeInclusive};

use smallvec::SmallVec;

use super::tokens::{Token, TokenKind};
use crate::world::words::{FunctionWord, Vocabulary};
use crate::world::{Direction, Element, Grammar, Pattern, Role, World};

/// The most tokens that can name the things of one slot.
const LONGEST_PHRASE: usize = 256;
/// The search for one pattern's fits stops when it has found this many.
const MOST_FITS: usize = 64;
/// The most articles or punctuation marks in a row that are passed over.
const MOST_SKIPPED: usize = 7;

/// One way in which a pattern, or the start of it, takes all of the tokens.
#[derive(Clone, Debug, Default)]
pub struct Fit {
    /// The tokens of each slot, by [`Role`].
    slots: [Range<usize>; 5],
    /// How many of the pattern's elements were matched before the tokens ran out.
    pub matched: usize,
}

impl Fit {
    /// Those of `tokens` that fill the slot for `role`. There are none if no such slot was matched.
    pub fn slot<'t, 'l>(&self, role: Role, tokens: &'t [Token<'l>]) -> &'t [Token<'l>] {
        &tokens[self.slots[role as usize].clone()]
    }

    pub fn is_whole(&self, elements: &[Element]) -> bool {
        self.matched == elements.len()
    }
}

pub struct Matcher<'a, 'l> {
    tokens: &'a [Token<'l>],
    words: &'a Vocabulary,
    fits: SmallVec<[Fit; 2]>,
    furthest: usize,
}

impl<'a, 'l> Matcher<'a, 'l> {
    pub fn new(tokens: &'a [Token<'l>], words: &'a Vocabulary) -> Self {
        Matcher {
            tokens,
            words,
            fits: SmallVec::new(),
            furthest: 0,
        }
    }

    /// The whole fits of a pattern, and those that stop short of a slot. Those with shorter early slots come first.
    pub fn fits(&mut self, elements: &[Element]) -> &[Fit] {
        self.fits.clear();
        self.advance(elements, 0, &mut Fit::default(), 0);
        &self.fits
    }

    /// The index of the furthest token that any pattern has reached.
    pub fn furthest(&self) -> usize {
        self.furthest
    }

    /// The first pattern that takes all of the tokens and lacks nothing, and the first way in which it does.
    pub fn first_whole_fit<'g>(&mut self, grammar: &'g Grammar) -> Option<(&'g Pattern, Fit)> {
        for pattern in grammar.candidates(&self.tokens.first()?.word) {
            let elements = &pattern.elements;
            if elements.len() <= self.tokens.len()
                && let Some(fit) = self
                    .fits(elements)
                    .iter()
                    .find(|fit| fit.is_whole(elements))
            {
                return Some((pattern, fit.clone()));
            }
        }
        None
    }

    /// Matches the elements from `index` on against the tokens from `at` on. `fit` holds the slots filled so far.
    fn advance(&mut self, elements: &[Element], index: usize, fit: &mut Fit, at: usize) {
        let Some(token) = self.tokens.get(at) else {
            if can_end_before(elements, index) {
                self.fits.push(Fit {
                    matched: index,
                    ..fit.clone()
                });
            }
            return;
        };
        self.furthest = self.furthest.max(at);
        if self.fits.len() >= MOST_FITS {
            return;
        }
        match elements.get(index) {
            Some(Element::Word(synonyms)) if is_one_of(token, synonyms) => {
                self.advance(elements, index + 1, fit, at + 1);
            }
            Some(Element::Word(_) | Element::Slot(Role::Direction | Role::Number, _))
                if at > 0 && is_skippable(token) && !self.ends_with_a_direction(at) =>
            {
                if let Some(skipped) = skippable_run(&self.tokens[at..]) {
                    self.advance(elements, index, fit, at + skipped);
                }
            }
            Some(&Element::Slot(role, _)) => self.fill_slot(role, elements, index, fit, at),
            Some(Element::Word(_)) | None => {}
        }
    }

    /// Whether the token at `at` is the last, and a direction, though it may be an article too.
    fn ends_with_a_direction(&self, at: usize) -> bool {
        at + 1 == self.tokens.len() && direction(&self.tokens[at..], self.words).is_some()
    }

    /// Tries each length for the slot at `index`, and goes on from there.
    fn fill_slot(
        &mut self,
        role: Role,
        elements: &[Element],
        index: usize,
        fit: &mut Fit,
        at: usize,
    ) {
        let rest = &self.tokens[at..];
        for length in slot_lengths(role, rest, index + 1 == elements.len()) {
            if role != Role::Direction || direction(&rest[..length], self.words).is_some() {
                fit.slots[role as usize] = at..at + length;
                self.advance(elements, index + 1, fit, at + length);
            }
        }
        fit.slots[role as usize] = 0..0;
    }
}

/// Whether a command can end before the element at `index`: it is whole, or it has matched a word and lacks a slot.
fn can_end_before(elements: &[Element], index: usize) -> bool {
    let (matched, missing) = elements.split_at(index);
    let is_word = |element: &Element| matches!(element, Element::Word(_));
    missing.is_empty() || matched.iter().any(is_word) && !missing.iter().all(is_word)
}

/// How many tokens at the start of `rest` a slot could take. A last slot for things or text must take them all.
fn slot_lengths(role: Role, rest: &[Token], is_last: bool) -> RangeInclusive<usize> {
    let longest = match role {
        Role::Direction => 2,
        Role::Number => usize::from(rest.first().and_then(Token::number).is_some()),
        Role::Text if is_last => rest.len(),
        Role::Text | Role::Noun | Role::Second => LONGEST_PHRASE,
    };
    let shortest = match role {
        Role::Text | Role::Noun | Role::Second if is_last => rest.len(),
        _ => 1,
    };
    shortest..=longest.min(rest.len())
}

fn is_one_of(token: &Token, synonyms: &[Box<str>]) -> bool {
    token.kind != TokenKind::Quoted && synonyms.iter().any(|word| **word == *token.word)
}

fn is_skippable(token: &Token) -> bool {
    token.is(FunctionWord::Article) || token.is_punctuation()
}

/// The length of the run of articles, or of one kind of punctuation, that `tokens` start with, if a word follows it.
fn skippable_run(tokens: &[Token]) -> Option<usize> {
    let first = tokens.first()?;
    let length = tokens
        .iter()
        .take_while(|token| token.function == first.function && token.kind == first.kind)
        .count();
    (length <= MOST_SKIPPED && !is_skippable(tokens.get(length)?)).then_some(length)
}

/// The direction that one or two tokens name.
pub fn direction(tokens: &[Token], words: &Vocabulary) -> Option<Direction> {
    match tokens {
        [only] => words.directions.get(&*only.word).copied(),
        [one, other] => {
            let phrase = [&*one.word, " ", &*other.word].concat();
            words.directions.get(&*phrase).copied()
        }
        _ => None,
    }
}

/// Whether a command can start with `word`.
pub fn is_command_word(word: &str, world: &World) -> bool {
    world.grammar.by_first_word.contains_key(word) || world.words.directions.contains_key(word)
}

/// Whether some pattern with a noun has `word` between its verb and a slot, as it has "with" or "under".
pub fn is_preposition(word: &str, world: &World) -> bool {
    let is_before_a_slot = |pair: &[Element]| match pair {
        [Element::Word(synonyms), Element::Slot(..)] => synonyms.iter().any(|own| **own == *word),
        _ => false,
    };
    world
        .grammar
        .patterns
        .iter()
        .filter(|pattern| pattern.has(Role::Noun))
        .any(|pattern| pattern.elements[1..].windows(2).any(is_before_a_slot))
}

#[cfg(test)]
mod tests;
