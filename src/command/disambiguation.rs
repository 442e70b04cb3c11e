//! Chooses among the things that a noun phrase could mean, or asks which.
//!
//! Throughout, `slot` is 0 for an action's noun and 1 for its second noun.

use rustc_hash::FxHashSet;
use smallvec::smallvec;

use super::names::{self, Candidate, Candidates, NameMatch};
use super::noun_phrase::{Item, NounPhrase, Quantity};
use super::reading::Objects;
use super::{ParseError, ParseResult, Parser, all};
use crate::engine::query::sight;
use crate::engine::{Action, Flow, Noun, Nouns, Query, Sense};
use crate::world::{Access, Id, Quality};

/// Copies that a name fitted equally well.
pub struct SpareCopies {
    pub chosen: Id,
    /// The chosen one comes first.
    pub all: Nouns,
}

/// The things that `phrase` means in `slot` of `action`, each once. There is at least one.
pub fn choose(
    parser: &mut Parser,
    phrase: NounPhrase,
    action: &Action,
    slot: usize,
) -> ParseResult<Objects> {
    if let Some(noun) = unambiguous(&phrase) {
        return Ok(Objects {
            nouns: smallvec![noun.one()],
            is_list: false,
        });
    }
    let mut is_list = phrase.items.len() > 1;
    let mut nouns = Nouns::new();
    for mut item in phrase.items {
        item.candidates
            .retain(|candidate| !phrase.except.contains(&candidate.id()));
        if let Some(source) = &phrase.source {
            item.candidates
                .retain(|candidate| parser.query.holder(candidate.noun) == source.holder);
            if item.candidates.is_empty() && item.quantity != Quantity::Everything {
                return Err(ParseError::Unexpected(source.preposition.clone()));
            }
        }
        is_list |= item.quantity == Quantity::Everything;
        nouns.extend(choose_for_item(parser, item, action, slot)?);
    }
    let mut seen = FxHashSet::default();
    nouns.retain(|noun| seen.insert((noun.id, noun.pile)));
    if nouns.is_empty() {
        let holder = phrase
            .source
            .map_or(action.nouns[1].id, |source| source.holder);
        let query = &mut parser.query;
        let is_shut =
            query.world.has(holder, Quality::Container) && !query.is(holder, Quality::Open);
        return Err(if is_shut {
            ParseError::Closed(holder)
        } else {
            ParseError::NothingFits
        });
    }
    is_list |= nouns.len() > 1;
    Ok(Objects { nouns, is_list })
}

/// Whether `noun` would make sense in `slot` of `action`, by its verb's `fits`.
pub fn makes_sense(query: &mut Query, action: &Action, slot: usize, noun: Noun) -> Flow<bool> {
    let mut action = action.clone();
    action.nouns[slot] = noun;
    sight::fits(query, &action, slot)
}

/// The thing that `phrase` means, if it is no more than the name of one thing.
fn unambiguous(phrase: &NounPhrase) -> Option<Noun> {
    let is_simple = !phrase.is_plural() && phrase.except.is_empty() && phrase.source.is_none();
    phrase
        .sole_candidate()
        .filter(|noun| is_simple && noun.amount > 0)
}

fn choose_for_item(
    parser: &mut Parser,
    item: Item,
    action: &Action,
    slot: usize,
) -> ParseResult<Nouns> {
    let Item {
        mut candidates,
        quantity,
        at,
        is_a_pronoun,
    } = item;
    if quantity == Quantity::Everything {
        return Ok(all::expand(&mut parser.query, &candidates, action, slot)?);
    }
    if let Some(picked) = parser.picked(at, |id| candidates.iter().any(|own| own.id() == id)) {
        let world = parser.query.world;
        candidates.retain(|candidate| world.original(candidate.id()) == world.original(picked));
    }
    let query = &mut parser.query;
    if quantity == Quantity::One {
        let other_noun = action.nouns[1 - slot].id;
        prefer(&mut candidates, |noun| Ok(noun.id != other_noun))?;
        drop_those_only_described(query, &mut candidates);
    }
    if is_a_pronoun && quantity == Quantity::One && slot == 0 {
        prefer_for_a_pronoun(query, &mut candidates, action)?;
    } else {
        prefer(&mut candidates, |noun| {
            makes_sense(query, action, slot, noun)
        })?;
    }
    if candidates.is_empty() {
        return Ok(Nouns::new());
    }
    // The candidates are either different things, or piles of one counted thing.
    let are_different = candidates.iter().any(|own| own.id() != candidates[0].id());
    let has_piles = candidates.iter().any(|candidate| candidate.noun.is_pile());
    let verb = &query.world.verbs[action.verb.unwrap_or_default()];
    let takes_every_pile = slot == 0 && verb.fits[0].is_some();
    let amount = match quantity {
        Quantity::Exactly(count) if count > 1 && are_different && !has_piles => {
            return first_few(&candidates, count);
        }
        Quantity::Each if are_different || takes_every_pile => return Ok(nouns_of(&candidates)),
        Quantity::Exactly(count) => count,
        _ => 1,
    };
    prefer(&mut candidates, |noun| Ok(noun.amount >= amount))?;
    let likeliest = likeliest(query, candidates, action, slot, at)?;
    let mut noun = *likeliest.first().ok_or(ParseError::NothingFits)?;
    if likeliest.len() > 1
        && query
            .world
            .thing(noun.id)
            .is_some_and(|thing| thing.copy_of.is_some())
    {
        parser.spare_copies.push(SpareCopies {
            chosen: noun.id,
            all: likeliest,
        });
    }
    if noun.amount < amount {
        return Err(ParseError::TooFew(noun));
    }
    if quantity != Quantity::Each {
        noun.amount = amount;
    }
    Ok(smallvec![noun])
}

/// Where there is water, "water" does not mean the water bowl, however much better that would fit the verb.
fn drop_those_only_described(query: &Query, candidates: &mut Candidates) {
    let is_named = |candidate: &Candidate| candidate.name_match != NameMatch::Partial;
    let is_a_detail = |candidate: &Candidate| query.world.has(candidate.id(), Quality::Detail);
    if candidates
        .iter()
        .any(|one| is_named(one) && !is_a_detail(one))
    {
        candidates.retain(|candidate| is_named(candidate));
    }
}

/// "it" means the first thing that it stands for, unless another suits the verb better.
fn prefer_for_a_pronoun(query: &mut Query, candidates: &mut Candidates, action: &Action) -> Flow {
    let (world, verb) = (query.world, action.verb.unwrap_or_default());
    let has_a_rule = |noun: Noun| world.has_rule_about(verb, noun.id);
    prefer(candidates, |noun| {
        Ok(has_a_rule(noun) || makes_sense(query, action, 0, noun)?)
    })?;
    if world.verbs[verb].fits[0].is_none() && verb != world.grammar.jobs.examine {
        prefer(candidates, |noun| Ok(has_a_rule(noun)))?;
    }
    names::keep_best_named(candidates);
    Ok(())
}

fn nouns_of(candidates: &[Candidate]) -> Nouns {
    candidates.iter().map(|candidate| candidate.noun).collect()
}

/// The first `count` of some different things, as in "take two keys".
fn first_few(candidates: &[Candidate], count: i64) -> ParseResult<Nouns> {
    match candidates.get(..usize::try_from(count).unwrap_or(usize::MAX)) {
        Some(few) => Ok(nouns_of(few)),
        None => Err(ParseError::TooFew(Noun {
            amount: candidates.len() as i64,
            ..candidates[0].noun
        })),
    }
}

/// The likeliest candidates for the name that starts at byte `at`, if any will do; or else the question of which is meant.
fn likeliest(
    query: &mut Query,
    mut candidates: Candidates,
    action: &Action,
    slot: usize,
    at: usize,
) -> ParseResult<Nouns> {
    let other_noun = action.nouns[1 - slot].id;
    prefer(&mut candidates, |noun| Ok(noun.id != other_noun))?;
    if action.verb == Some(query.world.grammar.jobs.take) {
        prefer(&mut candidates, |noun| match slot {
            0 => Ok(query.holder(noun) != action.actor),
            _ => Ok(!query.contents(noun.id)?.is_empty()),
        })?;
    }
    if action.access[slot] == Access::Held {
        prefer(&mut candidates, |noun| query.is_within(noun, action.actor))?;
    }
    if !matches!(action.access[slot], Access::Seen | Access::Known) {
        prefer(&mut candidates, |noun| {
            sight::perceives(query, noun, Sense::Touch)
        })?;
    }
    names::keep_best_named(&mut candidates);
    prefer(&mut candidates, |noun| {
        Ok(!query.world.has(noun.id, Quality::Detail))
    })?;
    // Piles of one thing, and things that no words tell apart, leave nothing to ask.
    let world = query.world;
    let phrases = |candidate: &Candidate| world.phrases(candidate.id());
    if candidates.iter().any(|own| {
        phrases(own) != phrases(&candidates[0])
            || phrases(own).is_empty() && own.id() != candidates[0].id()
    }) {
        let mut seen = FxHashSet::default();
        let things = candidates.iter().map(Candidate::id);
        let candidates = things
            .filter(|&id| seen.insert(world.original(id)))
            .collect();
        return Err(ParseError::Which { at, candidates });
    }
    prefer(&mut candidates, |noun| Ok(noun.pile == action.actor))?;
    Ok(nouns_of(&candidates))
}

/// Keeps the candidates that pass `test`, unless none does.
fn prefer(candidates: &mut Candidates, mut test: impl FnMut(Noun) -> Flow<bool>) -> Flow {
    if candidates.len() < 2 {
        return Ok(());
    }
    let mut passing = Candidates::new();
    for &candidate in candidates.iter() {
        if test(candidate.noun)? {
            passing.push(candidate);
        }
    }
    if !passing.is_empty() {
        *candidates = passing;
    }
    Ok(())
}
