//! Lays a pattern over a command's tokens, in every way that it fits.

use std::ops::Range;

use smallvec::SmallVec;

use super::tokens::{Kind, Token};
use crate::world::words::{FunctionWord, Vocabulary};
use crate::world::{Direction, Element, Grammar, Pattern, Role};

/// The most tokens that name the things of one slot, and the most ways to try for one pattern.
const LONGEST_PHRASE: usize = 256;
const MOST_FITS: usize = 64;

#[derive(Clone, Debug, Default)]
pub struct Fit {
    /// The tokens of each slot, by [`Role`].
    pub slots: [Range<usize>; 5],
    /// How many of the pattern's elements were met before the tokens ran out.
    pub matched: usize,
}

pub struct Matcher<'a, 'l> {
    pub tokens: &'a [Token<'l>],
    pub words: &'a Vocabulary,
    pub fits: SmallVec<[Fit; 2]>,
    /// The furthest token that any pattern has reached.
    pub reached: usize,
}

impl Matcher<'_, '_> {
    /// Fills `fits` with the whole fits, and those that stop short of a slot.
    pub fn lay(&mut self, elements: &[Element]) {
        self.fits.clear();
        self.advance(elements, 0, &mut Fit::default(), 0);
    }

    /// The first pattern that takes all of the tokens and lacks nothing, and the first way in which it does.
    pub fn first_whole_fit<'g>(&mut self, grammar: &'g Grammar) -> Option<(&'g Pattern, Fit)> {
        let tokens = self.tokens;
        let short_enough = |pattern: &&Pattern| pattern.elements.len() <= tokens.len();
        grammar
            .candidates(&tokens.first()?.word)
            .filter(short_enough)
            .find_map(|pattern| {
                self.lay(&pattern.elements);
                self.fits
                    .iter()
                    .find(|fit| fit.matched == pattern.elements.len())
                    .map(|fit| (pattern, fit.clone()))
            })
    }

    fn advance(&mut self, elements: &[Element], index: usize, fit: &mut Fit, at: usize) {
        let (rest, left) = (&self.tokens[at..], &elements[index..]);
        let Some(token) = rest.first() else {
            let has_begun = elements[..index]
                .iter()
                .any(|element| matches!(element, Element::Word(_)));
            if left.is_empty()
                || has_begun
                    && left
                        .iter()
                        .any(|element| matches!(element, Element::Slot(..)))
            {
                self.fits.push(Fit {
                    matched: index,
                    ..fit.clone()
                });
            }
            return;
        };
        self.reached = self.reached.max(at);
        let lengths = match left.first() {
            _ if self.fits.len() >= MOST_FITS => return,
            None => return,
            Some(Element::Word(choices))
                if token.kind != Kind::Quoted
                    && choices.iter().any(|choice| **choice == *token.word) =>
            {
                return self.advance(elements, index + 1, fit, at + 1);
            }
            Some(Element::Word(_) | Element::Slot(Role::Direction | Role::Number, _))
                if at > 0 && (token.is(FunctionWord::Article) || token.is_mark()) =>
            {
                let skipped = rest
                    .iter()
                    .take_while(|token| {
                        token.function == rest[0].function && token.kind == rest[0].kind
                    })
                    .count();
                if skipped < 8 && rest.len() > skipped {
                    self.skip(elements, index, fit, at + skipped);
                }
                return;
            }
            Some(Element::Word(_)) => return,
            Some(Element::Slot(Role::Direction, _)) => 1..=rest.len().min(2),
            Some(Element::Slot(Role::Number, _)) => 1..=usize::from(token.number().is_some()),
            Some(Element::Slot(Role::Text, _)) if left.len() == 1 => rest.len()..=rest.len(),
            Some(Element::Slot(..)) if left.len() == 1 => {
                rest.len()..=rest.len().min(LONGEST_PHRASE)
            }
            Some(Element::Slot(..)) => 1..=rest.len().min(LONGEST_PHRASE),
        };
        let Some(&Element::Slot(role, _)) = left.first() else {
            return;
        };
        for length in lengths {
            if role != Role::Direction || direction(&rest[..length], self.words).is_some() {
                fit.slots[role as usize] = at..at + length;
                self.advance(elements, index + 1, fit, at + length);
            }
        }
        fit.slots[role as usize] = 0..0;
    }

    /// Goes on past articles or punctuation, but only once in a row.
    fn skip(&mut self, elements: &[Element], index: usize, fit: &mut Fit, at: usize) {
        if !self.tokens[at].is(FunctionWord::Article) && !self.tokens[at].is_mark() {
            self.advance(elements, index, fit, at);
        }
    }
}

pub fn direction(tokens: &[Token], words: &Vocabulary) -> Option<Direction> {
    match tokens {
        [only] => words.directions.get(&*only.word).copied(),
        [one, other] => words
            .directions
            .get(&*[&*one.word, " ", &*other.word].concat())
            .copied(),
        _ => None,
    }
}
