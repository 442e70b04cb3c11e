//! Divides a line into commands.

use std::ops::Range;

use pest::Parser as _;
use smallvec::SmallVec;

use super::Parser;
use super::tokens::{Grammar, Kind, Line, Rule, Token, leading_filler, without_filler};
use crate::engine::Flow;
use crate::world::words::{FunctionWord, Vocabulary};

/// One command, as places among its line's tokens.
#[derive(Clone, Debug)]
pub struct Sentence {
    pub addressee: Range<usize>,
    pub body: Range<usize>,
}

impl Sentence {
    pub fn tokens<'t, 'l>(&self, line: &'t Line<'l>) -> &'t [Token<'l>] {
        &line.tokens[if self.addressee.is_empty() {
            self.body.start
        } else {
            self.addressee.start
        }..self.body.end]
    }
}

/// Whether the token at `index` is part of a known name, and so separates nothing.
pub(super) fn is_in_a_name(tokens: &[Token], index: usize, words: &Vocabulary) -> bool {
    if words.bonds.is_empty() {
        return false;
    }
    let word = |index: usize| tokens.get(index).map_or("", |token| &token.word);
    let bonded = |one: &str, next: &str| words.bonds.contains(&format!("{one} {next}"));
    let (before, own, after) = (word(index.wrapping_sub(1)), word(index), word(index + 1));
    match tokens[index].is_mark() {
        true => !before.is_empty() && bonded(before, after),
        false => (bonded(before, own) || bonded("", own)) && bonded(own, after),
    }
}

impl Parser<'_, '_> {
    pub fn sentences(&mut self, line: &Line) -> Flow<SmallVec<[Sentence; 1]>> {
        let tokens = &line.tokens;
        if !tokens.iter().any(|token| {
            token.is_mark() || token.is(FunctionWord::And) || token.is(FunctionWord::Then)
        }) {
            return Ok(SmallVec::from_iter((!tokens.is_empty()).then_some(
                Sentence {
                    addressee: 0..0,
                    body: 0..tokens.len(),
                },
            )));
        }
        let letters = self.chain_letters(tokens)?;
        let chain = Grammar::parse(Rule::chain, &letters)
            .into_iter()
            .flatten()
            .flat_map(pest::iterators::Pair::into_inner);
        let sentence = |pair: pest::iterators::Pair<Rule>| {
            let end = pair.as_span().end();
            let part = |rule| {
                pair.clone()
                    .into_inner()
                    .find(|inner| inner.as_rule() == rule)
                    .map(|inner| inner.as_span().start()..inner.as_span().end())
            };
            Sentence {
                addressee: part(Rule::addressee).unwrap_or(0..0),
                body: part(Rule::body).unwrap_or(end..end),
            }
        };
        Ok(chain
            .filter(|pair| pair.as_rule() == Rule::sentence)
            .map(sentence)
            .collect())
    }

    /// A letter of the grammar for each token.
    fn chain_letters(&mut self, tokens: &[Token]) -> Flow<String> {
        let words = &self.query.world.words;
        let mut letters = String::with_capacity(tokens.len());
        let (mut start, mut first_joint) = (0, true);
        for (index, token) in tokens.iter().enumerate() {
            let (so_far, rest) = (&tokens[start..index], &tokens[index + 1..]);
            let is_joint = token.kind == Kind::Comma || token.is(FunctionWord::And);
            let is_polite =
                is_joint && first_joint && self.is_polite(&tokens[start..], so_far.len());
            let letter = match () {
                () if !is_joint && token.kind != Kind::Stop && !token.is(FunctionWord::Then)
                    || is_in_a_name(tokens, index, words) =>
                {
                    'w'
                }
                () if token.kind == Kind::Stop && !self.ends_a_command(token, rest) => 'w',
                () if !is_joint || so_far.is_empty() => '.',
                () if is_polite => 'w',
                () if first_joint && token.kind == Kind::Comma && self.is_addressee(so_far)? => ':',
                () if self.starts_a_command(rest)? => '.',
                () => '&',
            };
            match letter {
                '.' => (start, first_joint) = (index + 1, true),
                ':' | '&' => first_joint = false,
                _ if is_polite => start = index + 1,
                _ => {}
            }
            letters.push(letter);
        }
        Ok(letters)
    }

    /// Whether the `and` or comma at `joint` ends no command, as in "please, wait" and "try and jump" but not "i, look".
    fn is_polite(&self, tokens: &[Token], joint: usize) -> bool {
        let mut end = 0;
        while end < joint {
            match leading_filler(&tokens[end..], &self.query.world.words) {
                0 => return false,
                length => end += length,
            }
        }
        end != 1 || !self.is_command_word(&tokens[0].word)
    }

    /// A full stop with no space after it is part of a word, unless a command follows: `n.e` but `notes.txt`.
    fn ends_a_command(&self, stop: &Token, rest: &[Token]) -> bool {
        let mut end = stop.at.end;
        for token in rest
            .iter()
            .take(8)
            .take_while(|token| std::mem::replace(&mut end, token.at.end) == token.at.start)
        {
            if !token.is_mark() {
                return self.is_command_word(&token.word);
            }
        }
        true
    }

    pub(super) fn is_command_word(&self, word: &str) -> bool {
        let world = self.query.world;
        world.grammar.by_first_word.contains_key(word) || world.words.directions.contains_key(word)
    }

    pub(super) fn is_addressee(&mut self, tokens: &[Token]) -> Flow<bool> {
        let tokens = without_filler(tokens, &self.query.world.words);
        if tokens
            .first()
            .is_some_and(|first| !self.is_command_word(&first.word))
        {
            return Ok(true);
        }
        Ok(self.things_called(tokens)?.iter().any(|found| {
            self.query
                .world
                .has(found.noun.id, crate::world::Quality::Npc)
        }))
    }

    /// Whether what follows an `and` is a command of its own, and not the next thing of a list.
    fn starts_a_command(&mut self, rest: &[Token]) -> Flow<bool> {
        let length = rest
            .iter()
            .take(16)
            .take_while(|token| {
                !token.is_mark() && !token.is(FunctionWord::And) && !token.is(FunctionWord::Then)
            })
            .count();
        let Some(next) = rest.first() else {
            return Ok(true);
        };
        if length == 0 {
            return Ok(next.kind == Kind::Stop || next.is(FunctionWord::Then));
        }
        let filler = leading_filler(rest, &self.query.world.words);
        let is_command = filler < length
            && (self.is_command_word(&rest[filler].word) || self.is_command_word(&next.word));
        Ok(is_command && self.things_called(&rest[..length])?.is_empty())
    }
}
