//! Reads a line as the answer to one of the parser's own questions.

use super::matching::{direction, is_command_word, is_preposition};
use super::names::{self, Candidate, Candidates, NameMatch};
use super::{Line, Parser, Token, Unfinished, descriptions, extent, noun_phrase, ranking};
use crate::engine::{Flow, Noun, Query};
use crate::world::words::FunctionWord;
use crate::world::{Id, Role, WordList};

/// Those of `candidates` that a reply to "Which do you mean?" picks, by name or by number.
pub fn pick(query: &mut Query, reply: &[Token], candidates: &[Id]) -> Flow<Vec<Id>> {
    // "the red one" says no more than "red".
    let mut reply = reply.to_vec();
    reply.retain(|token| !token.is(FunctionWord::Article));
    if reply.len() > 1 {
        reply.pop_if(|last| last.is(FunctionWord::Number(1)));
    }
    let mut named = names::among(query, candidates, &reply)?;
    if named
        .iter()
        .any(|thing| thing.name_match == NameMatch::Whole)
    {
        names::keep_best_named(&mut named);
    }
    if named.is_empty() {
        named = described(query, &reply, candidates)?;
    }
    if named.len() != 1
        && let Some(&numbered) = list_index(&reply).and_then(|index| candidates.get(index))
    {
        return Ok(vec![numbered]);
    }
    Ok(named.iter().map(Candidate::id).collect())
}

/// Those of `candidates` that a reply such as "the lit one" or "the one on the table" describes.
fn described(query: &mut Query, reply: &[Token], candidates: &[Id]) -> Flow<Candidates> {
    let world = query.world;
    let is_a_command = reply.len() > 1
        && is_command_word(&reply[0].word, world)
        && !reply[0].is(FunctionWord::From);
    let says_something =
        |token: &&Token| !token.is(FunctionWord::From) && !token.is(FunctionWord::Number(1));
    let words: Vec<&str> = reply
        .iter()
        .filter(says_something)
        .map(|token| &*token.word)
        .collect();
    let mut described = Candidates::new();
    for noun in candidates.iter().map(|&id| Noun::of(id)) {
        let is_on_the_floor = world.is_room(query.holder(noun));
        let mut is_described = !is_a_command && !words.is_empty();
        for word in &words {
            is_described &= is_on_the_floor && world.words.is_listed(WordList::Floor, word)
                || descriptions::describes(query, word, noun)?
                || names::match_name(query, noun, &[word])?.is_some();
        }
        described.extend(is_described.then(|| Candidate::exact(noun)));
    }
    Ok(described)
}

/// The index, from 0, that a reply such as "2" or "second" picks in a numbered list. Below 1 it is past any list's end.
pub fn list_index(reply: &[Token]) -> Option<usize> {
    let [token] = reply else { return None };
    let number = match token.function {
        Some(FunctionWord::Ordinal(number)) => number,
        _ => token.number()?,
    };
    Some(usize::try_from(number - 1).unwrap_or(usize::MAX))
}

/// The words that complete an `unfinished` command, if `reply` is an answer and not a new command.
pub fn completion(
    parser: &mut Parser,
    line: &Line,
    reply: &[Token],
    unfinished: &Unfinished,
) -> Option<String> {
    let typed = &line.text[extent(reply)];
    // "on the table" answers "What do you want to put it in?" with a preposition of its own.
    if let [first, rest @ ..] = reply
        && !unfinished.words_before_slot.is_empty()
        && is_preposition(&first.word, parser.query.world)
        && !rest.is_empty()
        && could_fill(parser, line, rest, unfinished.role)
    {
        return Some(typed.into());
    }
    could_fill(parser, line, reply, unfinished.role)
        .then(|| format!("{} {typed}", unfinished.words_before_slot))
}

/// Whether `tokens` are better taken as what fills a slot for `role` than as a new command.
fn could_fill(parser: &mut Parser, line: &Line, tokens: &[Token], role: Role) -> bool {
    let world = parser.query.world;
    let starts_a_command = tokens
        .first()
        .is_none_or(|token| is_command_word(&token.word, world));
    let cancels = world.words.cancels(line.typed(tokens));
    match role {
        Role::Direction => direction(tokens, &world.words).is_some(),
        _ if !starts_a_command && !cancels => true,
        Role::Noun | Role::Second => noun_phrase::read(parser, tokens).is_ok(),
        Role::Number => false,
        Role::Text => tokens.len() == 1 && ranking::best_reading(parser, line, tokens).is_err(),
    }
}
