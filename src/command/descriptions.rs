//! Names that say what the player sees of a thing: its state, its owner or where it lies, or that space it otherwise.

use super::names::{self, Candidate, Candidates};
use super::{Parser, Token};
use crate::engine::query::exits;
use crate::engine::{Flow, Noun, Query};
use crate::world::words::{FunctionWord, mentions};
use crate::world::{Id, Pronoun, Quality, WordList, english};

/// `noun` as a candidate, if it answers to `words` once they are respelt and those that describe it are set aside.
pub fn match_loosely(query: &mut Query, noun: Noun, words: &[&str]) -> Flow<Option<Candidate>> {
    let world = query.world;
    let name = names::folded_name(query, noun.id)?;
    let aliases = world.phrases(noun.id).iter().map(|alias| &**alias);
    let phrases: Vec<&str> = aliases.chain([&*name]).collect();
    let respelt = respelt(words, &phrases);
    let mut naming = Vec::new();
    for word in &respelt {
        if phrases.iter().any(|own| mentions(own, word)) || !describes(query, word, noun)? {
            naming.push(word.as_str());
        }
    }
    let is_a_lamp = world.has(noun.id, Quality::Light) && world.has(noun.id, Quality::Switchable);
    match naming[..] {
        [only] if is_a_lamp && world.words.is_listed(WordList::Light, only) => {
            Ok(Some(Candidate::exact(noun)))
        }
        _ => names::match_name(query, noun, &naming),
    }
}

/// `words` as the thing's own `phrases` spell them: "tshirt" as "t shirt", "note book" as "notebook".
fn respelt(mut words: &[&str], phrases: &[&str]) -> Vec<String> {
    let own: Vec<&str> = phrases.iter().flat_map(|own| own.split(' ')).collect();
    let mut respelt = Vec::new();
    while let [word, rest @ ..] = words {
        words = rest;
        let with_next = rest.first().map(|next| format!("{word}{next}"));
        let mut runs = own.windows(2).chain(own.windows(3));
        let is_its_plural = |one: &&&str| {
            one.bytes().next() == word.bytes().next() && english::plural(one) == *word
        };
        if let Some(joined) = with_next.filter(|joined| own.contains(&joined.as_str())) {
            respelt.push(joined);
            words = &rest[1..];
        } else if let Some(run) = runs.find(|run| word.starts_with(run[0]) && run.concat() == *word)
        {
            respelt.extend(run.iter().map(|own| own.to_string()));
        } else if let Some(one) = own.iter().find(is_its_plural) {
            // The parser knows only plurals that add an ending.
            respelt.push(format!("{one}s"));
        } else {
            respelt.push(word.to_string());
        }
    }
    respelt
}

/// Whether `word` is true of the thing as it is now.
pub fn describes(query: &mut Query, word: &str, noun: Noun) -> Flow<bool> {
    let (world, id) = (query.world, noun.id);
    if world.thing(id).is_none() {
        return Ok(false);
    }
    let has = |quality| world.has(id, quality);
    let is_lit = has(Quality::Light) && (query.is(id, Quality::On) || !has(Quality::Switchable));
    let (is_open, is_locked) = (query.is(id, Quality::Open), query.is(id, Quality::Locked));
    let states = [
        (WordList::Lit, is_lit),
        (WordList::Unlit, has(Quality::Light) && !is_lit),
        (WordList::Open, is_open),
        (WordList::Closed, has(Quality::Openable) && !is_open),
        (WordList::Locked, is_locked),
        (WordList::Unlocked, has(Quality::Openable) && !is_locked),
        (WordList::Worn, query.is(id, Quality::Worn)),
        (WordList::Held, query.is_within(noun, Id::PLAYER)?),
        (
            WordList::Empty,
            is_open && has(Quality::Container) && query.contents(id)?.is_empty(),
        ),
    ];
    if states
        .iter()
        .any(|&(list, is_so)| is_so && world.words.is_listed(list, word))
    {
        return Ok(true);
    }
    says_where(query, word, noun)
}

/// Whether `word` names what holds the thing, as in "box lid", or for a door its direction or a room on either side.
fn says_where(query: &mut Query, word: &str, noun: Noun) -> Flow<bool> {
    let world = query.world;
    let mut places = vec![query.holder(noun)];
    if let Some(door) = world
        .thing(noun.id)
        .filter(|_| world.has(noun.id, Quality::Door))
    {
        let here = query.here()?;
        if let Some(&direction) = world.words.directions.get(word) {
            return Ok(exits::direction_of_door(query, here, noun.id)? == Some(direction));
        }
        places.clone_from(&door.places);
    }
    for place in places.into_iter().filter(|&place| place != Id::PLAYER) {
        if names::match_name(query, Noun::of(place), &[word])?.is_some() {
            return Ok(true);
        }
    }
    Ok(false)
}

/// If `word` is a possessive such as "my" or "her", keeps those of the `candidates` that are that owner's, if any are.
pub fn prefer_owned(parser: &mut Parser, word: &Token, candidates: &mut Candidates) -> Flow {
    if candidates.len() < 2 || word.function.is_none() {
        return Ok(());
    }
    let mut owned = Candidates::new();
    for owner in owners(parser, word)? {
        for &candidate in candidates.iter() {
            if parser.query.is_within(candidate.noun, owner)?
                || is_named_after(&mut parser.query, candidate.id(), owner)?
            {
                owned.push(candidate);
            }
        }
    }
    if !owned.is_empty() {
        *candidates = owned;
    }
    Ok(())
}

/// Whom a possessive stands for: the last to be spoken of, or else anyone in sight who takes that pronoun.
fn owners(parser: &mut Parser, word: &Token) -> Flow<Vec<Id>> {
    let world = parser.query.world;
    let is = |list| world.words.is_listed(list, &word.word);
    let pronoun = match word.function {
        _ if is(WordList::My) => return Ok(vec![Id::PLAYER]),
        _ if is(WordList::His) => Pronoun::Him,
        _ if is(WordList::Its) => Pronoun::It,
        _ if is(WordList::Their) => Pronoun::Them,
        Some(FunctionWord::Pronoun(Pronoun::Her)) => Pronoun::Her,
        _ => return Ok(Vec::new()),
    };
    if let Some(&last) = parser.pronouns[pronoun as usize].first() {
        return Ok(vec![last]);
    }
    let takes_pronoun = |&id: &Id| {
        world.has(id, Quality::Npc) && world.thing(id).is_some_and(|npc| npc.pronoun == pronoun)
    };
    let in_sight = parser.scope()?.iter().map(|noun| noun.id);
    Ok(in_sight.filter(takes_pronoun).collect())
}

/// Whether the thing is called "Nora's hat", say, and the owner Nora.
fn is_named_after(query: &mut Query, thing: Id, owner: Id) -> Flow<bool> {
    let world = query.world;
    let name = names::folded_name(query, owner)?;
    let has_word = |word: &str| world.phrases(thing).iter().any(|own| mentions(own, word));
    Ok(name.split(' ').any(|word| has_word(&format!("{word}s"))))
}
