//! Leaves a small word out of a command, or puts one in, so that it fits a pattern.

use super::rules;
use crate::command::disambiguation::makes_sense;
use crate::command::{Command, Line, ParseError, Parser, Token, filler, noun_phrase, parse};
use crate::engine::{Action, Flow};
use crate::world::words::FunctionWord;
use crate::world::{Element, Id, Role, WordList, World};

/// A longer line is no slip, and is not reworded.
const MOST_TOKENS: usize = 12;

/// What a rewording must come to, in order to be believed.
#[derive(Clone, Copy, PartialEq)]
enum Proof {
    /// Any action.
    Action,
    /// One whose verb has a `fits` that this noun passes.
    Fit(usize),
}

/// A command's tokens, and each as it was typed.
struct Words<'a, 'l> {
    tokens: &'a [Token<'l>],
    typed: Vec<&'l str>,
    world: &'a World,
}

/// The first rewording of `tokens` that is read as an action.
pub fn that_fits(parser: &mut Parser, line: &Line, tokens: &[Token]) -> Flow<Option<String>> {
    if !(2..=MOST_TOKENS).contains(&tokens.len()) || tokens.iter().any(Token::is_punctuation) {
        return Ok(None);
    }
    let words = Words {
        tokens,
        typed: tokens
            .iter()
            .map(|token| &line.text[token.range.clone()])
            .collect(),
        world: parser.query.world,
    };
    let rewordings = [
        words.without_an_adverb(),
        words.with_the_usual_with(),
        words.without_a_leading_preposition(),
        words.with_a_preposition(),
        words.with_a_verb(),
    ];
    for (text, proof) in rewordings.into_iter().flatten() {
        if is_believed(parser, &text, proof)? {
            return Ok(Some(text));
        }
    }
    without_a_tail(parser, &words)
}

impl Words<'_, '_> {
    fn is(&self, list: WordList, index: usize) -> bool {
        self.tokens
            .get(index)
            .is_some_and(|token| self.world.words.is_listed(list, &token.word))
    }

    /// The command with `words` in place of those in `range`.
    fn replaced(&self, range: std::ops::Range<usize>, words: &[&str]) -> String {
        [&self.typed[..range.start], words, &self.typed[range.end..]]
            .concat()
            .join(" ")
    }

    /// "push handle forward", "sit down at a table", "eat up the cake". The "back" of "back door" stays.
    fn without_an_adverb(&self) -> Vec<(String, Proof)> {
        let ends_a_phrase = |index: usize| match self.tokens.get(index + 1) {
            Some(next) => {
                next.function.is_some()
                    || self.world.words.directions.contains_key(&*next.word)
                    || self.is(WordList::Preposition, index + 1)
            }
            None => true,
        };
        let is_spare = |&index: &usize| {
            let is_a_particle = self.is(WordList::Particle, index);
            is_a_particle && index == 1
                || (is_a_particle || self.is(WordList::Adverb, index)) && ends_a_phrase(index)
        };
        let spare = (1..self.tokens.len()).filter(is_spare);
        spare
            .map(|index| (self.replaced(index..index + 1, &[]), Proof::Action))
            .collect()
    }

    /// "cut rope using knife".
    fn with_the_usual_with(&self) -> Vec<(String, Proof)> {
        let usual: Vec<&str> = self.world.words.listed(WordList::With).take(1).collect();
        let others = (1..self.tokens.len()).filter(|&index| self.is(WordList::With, index));
        others
            .map(|index| (self.replaced(index..index + 1, &usual), Proof::Action))
            .collect()
    }

    /// "knock upon door". What comes after "with" or "from" is never what the deed is done to.
    fn without_a_leading_preposition(&self) -> Vec<(String, Proof)> {
        let is_spare = self.is(WordList::Preposition, 1)
            && !self.is(WordList::With, 1)
            && self.tokens[1].function.is_none();
        Vec::from_iter(is_spare.then(|| (self.replaced(1..2, &[]), Proof::Action)))
    }

    /// "sit chair", "unlock door key".
    fn with_a_preposition(&self) -> Vec<(String, Proof)> {
        let mut rewordings = Vec::new();
        let is_a_preposition = |word: &str| self.world.words.is_listed(WordList::Preposition, word);
        for pattern in self.world.grammar.candidates(&self.tokens[0].word) {
            let (words, places, proof) = match &pattern.elements[..] {
                [
                    Element::Word(_),
                    Element::Word(words),
                    Element::Slot(Role::Noun, _),
                ] => (words, 1..2, Proof::Action),
                [
                    Element::Word(_),
                    Element::Slot(Role::Noun, _),
                    Element::Word(words),
                    Element::Slot(Role::Second, _),
                ] => (words, 2..self.tokens.len(), Proof::Fit(1)),
                _ => continue,
            };
            for index in places.filter(|_| is_a_preposition(&words[0])) {
                rewordings.push((self.replaced(index..index, &[&words[0]]), proof));
            }
        }
        rewordings
    }

    /// "light on", "coat off".
    fn with_a_verb(&self) -> Vec<(String, Proof)> {
        let last = &self.tokens[self.tokens.len() - 1].word;
        let verb_before = |elements: &'_ [Element]| match elements {
            [
                Element::Word(verbs),
                Element::Slot(Role::Noun, _),
                Element::Word(ends),
            ] if ends.iter().any(|end| **end == **last) => {
                Some((self.replaced(0..0, &[&verbs[0]]), Proof::Fit(0)))
            }
            _ => None,
        };
        let patterns = self.world.grammar.patterns.iter();
        patterns
            .filter_map(|pattern| verb_before(&pattern.elements))
            .collect()
    }
}

/// "break egg in pan", "sit by the fire". If a rule about the verb names both things, the second is kept.
fn without_a_tail(parser: &mut Parser, words: &Words) -> Flow<Option<String>> {
    let starts_a_tail = |&index: &usize| {
        let is_out_of =
            words.is(WordList::Particle, index) && words.tokens[index + 1].is(FunctionWord::Of);
        is_out_of || words.is(WordList::Preposition, index)
    };
    for index in (1..words.tokens.len() - 1).filter(starts_a_tail) {
        let kept = filler::trim(&words.tokens[..index], &words.world.words).len();
        let (text, tail) = (words.typed[..kept].join(" "), &words.tokens[index + 1..]);
        let thing = noun_phrase::read(parser, tail)
            .ok()
            .and_then(|phrase| phrase.sole_candidate());
        let is_the_floor = words.is(WordList::Floor, words.tokens.len() - 1);
        if thing.is_none() && !is_the_floor || !is_believed(parser, &text, Proof::Action)? {
            continue;
        }
        if let (Some(action), Some(thing)) = (parse::sole_action(parser, &text)?, thing)
            && let Some(with_both) =
                rules::naming_both(parser, [action.nouns[0], thing.one()], action.verb)?
        {
            return Ok(Some(with_both));
        }
        return Ok(Some(text));
    }
    Ok(None)
}

fn is_believed(parser: &mut Parser, text: &str, proof: Proof) -> Flow<bool> {
    let (action, has_notes): (Action, bool) = match parse::sole_sentence(parser, text)? {
        Some(Ok(Command::Act {
            mut actions, notes, ..
        })) => (actions.swap_remove(0), !notes.is_empty()),
        Some(Err(ParseError::Which { .. })) => return Ok(proof == Proof::Action),
        _ => return Ok(false),
    };
    // Free text takes anything, and a noun that the parser has supplied is not the one that was typed.
    if action.typed.is_some() || has_notes && action.nouns[1].id == Id::NOWHERE {
        return Ok(false);
    }
    let Proof::Fit(slot) = proof else {
        return Ok(true);
    };
    let verb = &parser.query.world.verbs[action.verb.unwrap_or_default()];
    Ok(verb.fits[slot].is_some()
        && makes_sense(&mut parser.query, &action, slot, action.nouns[slot])?)
}
