//! Works out what to say of a name that nothing in scope answers to.

use std::borrow::Cow;
use std::ops::Range;

use rustc_hash::FxHashMap;

use super::matching::is_preposition;
use super::names::{self, Candidate, Candidates, NameMatch, naming_words};
use super::tokens::{Token, extent, without_articles};
use super::{ParseError, Parser, Suggestion, typos};
use crate::engine::query::sight;
use crate::engine::{Flow, Query};
use crate::world::{Id, Quality, World};

/// Why nothing in scope answers to `name`. It says the same of a thing that was never met as of nonsense.
pub fn diagnose(parser: &mut Parser, name: &[Token]) -> Flow<ParseError> {
    if let Some(error) = known_elsewhere(&mut parser.query, name)? {
        return Ok(error);
    }
    if sight::is_dark(&mut parser.query)? {
        return Ok(ParseError::TooDark);
    }
    for index in 0..name.len() {
        let alone = &name[index..=index];
        let adds_nothing =
            name.len() > 1 && naming_words(alone, &parser.query.world.words).is_empty();
        if !adds_nothing && names::in_scope(parser, alone)?.is_empty() {
            return unknown_word(parser, name, index);
        }
    }
    // Each word names something, but no one thing has them all.
    Ok(ParseError::UnknownNoun {
        word: extent_without_articles(name),
        shown: extent_without_articles(name),
        suggestion: None,
    })
}

/// The error for a name whose token at `index` names nothing in scope.
fn unknown_word(parser: &mut Parser, name: &[Token], index: usize) -> Flow<ParseError> {
    let token = &name[index];
    let word = token.range.clone();
    let suggestion = suggest_noun(parser, &token.word)?;
    let follows_a_name = index > 0 && !names::in_scope(parser, &name[..index])?.is_empty();
    let is_grammar = token.function.is_some() || is_preposition(&token.word, parser.query.world);
    let (is_misplaced, shown) = match suggestion {
        Some(_) => (is_grammar && follows_a_name, word.clone()),
        None => (is_grammar || follows_a_name, extent_without_articles(name)),
    };
    if is_misplaced {
        return Ok(ParseError::Unexpected(word));
    }
    Ok(ParseError::UnknownNoun {
        word,
        shown,
        suggestion,
    })
}

fn has_reply(id: Id, world: &World) -> bool {
    world.thing(id).is_some_and(|thing| thing.absent.is_some())
}

/// The things anywhere that answer to `name`, and may be spoken of: they have been met, or have `absent`.
pub fn known_things(query: &mut Query, name: &[Token]) -> Flow<Candidates> {
    let world = query.world;
    let mut known = possible_things(name, world);
    known.retain(|&id| has_reply(id, world) || query.is(id, Quality::Met));
    names::among(query, &known, name)
}

/// What to say if known things out of scope answer to `name`.
pub fn known_elsewhere(query: &mut Query, name: &[Token]) -> Flow<Option<ParseError>> {
    let world = query.world;
    let has_reply = |id| has_reply(id, world);
    let mut candidates = known_things(query, name)?;
    let rank = |candidate: &Candidate| (candidate.name_match, has_reply(candidate.id()));
    let best = candidates.iter().map(rank).max();
    candidates.retain(|candidate| Some(rank(candidate)) == best);
    let Some(first) = candidates.first().map(Candidate::id) else {
        return Ok(None);
    };
    // A detail's other words are often for other things, so it is not spoken of by a name that was not typed.
    let is_named =
        !world.has(first, Quality::Detail) || candidates[0].name_match == NameMatch::Whole;
    let is_the_only_one = candidates.iter().all(|candidate| candidate.id() == first);
    let error = if has_reply(first) || is_the_only_one && is_named {
        ParseError::NotHere(first)
    } else if sight::is_dark(query)? {
        ParseError::TooDark
    } else {
        ParseError::NoneHere(extent_without_articles(name))
    };
    Ok(Some(error))
}

/// The things anywhere that answer to `name`, met or not.
pub fn all_things(query: &mut Query, name: &[Token]) -> Flow<Candidates> {
    names::among(query, &possible_things(name, query.world), name)
}

pub fn names_a_person(query: &mut Query, name: &[Token]) -> Flow<bool> {
    let things = all_things(query, name)?;
    Ok(things
        .iter()
        .any(|thing| query.world.has(thing.id(), Quality::Npc)))
}

/// The things anywhere that could answer to `name`: those that have its rarest word, and those whose names change.
fn possible_things(name: &[Token], world: &World) -> Vec<Id> {
    let index = world.index.by_word.get_or_init(|| things_by_word(world));
    let with_rarest_word = naming_words(name, &world.words)
        .into_iter()
        .filter_map(|word| index.get(word))
        .min_by_key(|things| things.len());
    let lists = with_rarest_word.into_iter().chain(index.get(""));
    lists.flatten().copied().collect()
}

/// An inverted index of the things' words. Things whose names change are filed under the empty word.
fn things_by_word(world: &World) -> FxHashMap<Box<str>, Vec<Id>> {
    let mut index: FxHashMap<Box<str>, Vec<Id>> = FxHashMap::default();
    for (id, thing) in world.things() {
        let plural = Some(&thing.plural_phrase).filter(|plural| !plural.is_empty());
        let phrases = thing.phrases.iter().chain(plural);
        for word in phrases.flat_map(|phrase| phrase.split(' ')) {
            let things = index.entry(word.into()).or_default();
            if things.last() != Some(&id) {
                things.push(id);
            }
        }
    }
    index
}

/// The word for something in scope that `typo` is likeliest to have been meant as.
fn suggest_noun(parser: &mut Parser, typo: &str) -> Flow<Option<Suggestion>> {
    let world = parser.query.world;
    let mut phrases = Vec::new();
    for noun in parser.scope()?.to_vec() {
        phrases.push(names::folded_name(&mut parser.query, noun.id)?);
        let plural = world.thing(noun.id).map(|thing| &thing.plural_phrase);
        let own = world.phrases(noun.id).iter().chain(plural);
        phrases.extend(own.map(|phrase| Cow::Borrowed(&**phrase)));
    }
    let known = phrases
        .iter()
        .flat_map(|phrase| phrase.split(' '))
        .filter(|word| word.len() > 2 && !world.words.is_joint(word));
    Ok(typos::suggestion(typo, known))
}

fn extent_without_articles(name: &[Token]) -> Range<usize> {
    extent(without_articles(name))
}
