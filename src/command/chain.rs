//! Divides a line into commands.

use std::ops::Range;

use pest::iterators::Pair;
use smallvec::{SmallVec, smallvec};

use super::grammar::{self, Rule, letter};
use super::matching::is_command_word;
use super::tokens::{Line, Token, TokenKind};
use super::{Parser, filler, names, orders};
use crate::engine::Flow;
use crate::world::World;
use crate::world::words::FunctionWord;

/// One command, as ranges of its line's tokens.
#[derive(Clone, Debug)]
pub struct Sentence {
    /// Who is given an order, as in "guard, open the gate". It is empty for the player's own command.
    pub addressee: Range<usize>,
    pub body: Range<usize>,
}

impl Sentence {
    pub fn tokens<'t, 'l>(&self, line: &'t Line<'l>) -> &'t [Token<'l>] {
        let start = if self.addressee.is_empty() {
            self.body.start
        } else {
            self.addressee.start
        };
        &line.tokens[start..self.body.end]
    }
}

pub fn sentences(parser: &mut Parser, line: &Line) -> Flow<SmallVec<[Sentence; 1]>> {
    let tokens = &line.tokens;
    if tokens.is_empty() {
        return Ok(SmallVec::new());
    }
    if !tokens.iter().any(is_separator) {
        return Ok(smallvec![Sentence {
            addressee: 0..0,
            body: 0..tokens.len(),
        }]);
    }
    let letters = letters(parser, tokens)?;
    let Ok(parts) = grammar::parts(Rule::chain, &letters) else {
        return Ok(SmallVec::new());
    };
    Ok(parts
        .filter(|part| part.as_rule() == Rule::sentence)
        .map(sentence)
        .collect())
}

fn sentence(parsed: Pair<Rule>) -> Sentence {
    let end = parsed.as_span().end();
    let mut sentence = Sentence {
        addressee: 0..0,
        body: end..end,
    };
    for part in parsed.into_inner() {
        match part.as_rule() {
            Rule::addressee => sentence.addressee = grammar::range(&part),
            Rule::body => sentence.body = grammar::range(&part),
            _ => {}
        }
    }
    sentence
}

/// Whether `token` could end a command.
fn is_separator(token: &Token) -> bool {
    token.is_punctuation() || token.is(FunctionWord::And) || token.is(FunctionWord::Then)
}

/// Whether `token` is `and` or a comma, which can join either commands or things.
fn is_conjunction(token: &Token) -> bool {
    token.kind == TokenKind::Comma || token.is(FunctionWord::And)
}

/// A letter of the grammar for each token.
fn letters(parser: &mut Parser, tokens: &[Token]) -> Flow<String> {
    let world = parser.query.world;
    let mut letters = String::with_capacity(tokens.len());
    // Where the current command starts, and whether it has had no conjunction yet.
    let mut start = 0;
    let mut is_first = true;
    for (index, token) in tokens.iter().enumerate() {
        let (before, after) = (&tokens[start..index], &tokens[index + 1..]);
        let follows_filler = is_first
            && is_conjunction(token)
            && is_only_filler(&tokens[start..], before.len(), world);
        let is_plain = !is_separator(token)
            || names::is_inside_a_name(tokens, index, &world.words)
            || is_a_direction_here(token, before, after, world)
            || token.kind == TokenKind::Stop && !ends_a_command(token, after, world);
        let letter = if is_plain {
            letter::PLAIN
        } else if !is_conjunction(token) || before.is_empty() {
            letter::THEN
        } else if follows_filler {
            letter::PLAIN
        } else if is_first
            && token.kind == TokenKind::Comma
            && orders::is_addressee(parser, before)?
        {
            letter::HAIL
        } else if starts_a_command(parser, after)? {
            letter::THEN
        } else {
            letter::AND
        };
        match letter {
            letter::THEN => {
                start = index + 1;
                is_first = true;
            }
            letter::HAIL | letter::AND => is_first = false,
            _ if follows_filler => start = index + 1,
            _ => {}
        }
        letters.push(letter);
    }
    Ok(letters)
}

/// Whether a word that can be "and" or a direction, as the Italian "e" can, has nothing to join.
fn is_a_direction_here(token: &Token, before: &[Token], after: &[Token], world: &World) -> bool {
    let is_a_direction = |token: &Token| world.words.directions.contains_key(&*token.word);
    // In "nord e e" the first joins, and in "vai e e prendi" the second does.
    let ends_here = match after {
        [] => true,
        [next] => is_separator(next) && !is_a_direction(next),
        [next, ..] => is_separator(next),
    };
    is_a_direction(token) && (before.is_empty() || ends_here)
}

/// Whether the first `count` tokens are filler and no command, as in "please, wait" and "try and jump" but not "i, look".
fn is_only_filler(tokens: &[Token], count: usize, world: &World) -> bool {
    let mut end = 0;
    while end < count {
        let Some(length) = filler::at_start(&tokens[end..], &world.words) else {
            return false;
        };
        end += length;
    }
    end != 1 || !is_command_word(&tokens[0].word, world)
}

/// Whether a full stop ends a command. With no space after it, it does so only if a command follows: in `n.e`, but not
/// in `notes.txt`.
fn ends_a_command(stop: &Token, after: &[Token], world: &World) -> bool {
    const LOOKAHEAD: usize = 8;
    let mut end = stop.range.end;
    for token in after.iter().take(LOOKAHEAD) {
        if token.range.start != end {
            break;
        }
        if !token.is_punctuation() {
            return is_command_word(&token.word, world);
        }
        end = token.range.end;
    }
    true
}

/// Whether the tokens after a conjunction are a command of their own, and not the next thing of a list.
fn starts_a_command(parser: &mut Parser, after: &[Token]) -> Flow<bool> {
    const LOOKAHEAD: usize = 16;
    let world = parser.query.world;
    let Some(next) = after.first() else {
        return Ok(true);
    };
    if is_separator(next) {
        return Ok(!is_conjunction(next) || world.words.directions.contains_key(&*next.word));
    }
    let length = after
        .iter()
        .take(LOOKAHEAD)
        .take_while(|token| !is_separator(token))
        .count();
    let filler = filler::at_start(after, &world.words).unwrap_or(0);
    let has_a_verb = filler < length
        && (is_command_word(&after[filler].word, world) || is_command_word(&next.word, world));
    Ok(has_a_verb && names::in_scope(parser, &after[..length])?.is_empty())
}
