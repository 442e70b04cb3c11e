//! The things that the parser is shown when it is asked whether a line reads as an action.

use super::{empty_slots, named};
use crate::engine::query::sight;
use crate::engine::{Action, Flow, Noun, Nouns, Query, Sense, Slot};
use crate::world::{Access, Comparison, Id, Quality, World};

/// The worst sight for `action`: every rival, and every pile of one, listed before the action's own nouns.
pub fn fullest_sight(rivals: &[Id], action: &Action, here: Id, world: &World) -> Nouns {
    let own: Nouns = named(action).collect();
    let amount = action.nouns[0].amount.max(action.nouns[1].amount);
    let mut sight = Nouns::new();
    for &rival in rivals {
        for noun in piles_in(rival, here, world) {
            if !is_among(noun, &own) {
                let amount = if noun.is_pile() { amount } else { 1 };
                sight.push(Noun { amount, ..noun });
            }
        }
    }
    sight.extend(own);
    sight
}

/// What is in sight of the action's nouns, of `rivals`, and of the things that could fill an empty slot.
///
/// Several portable holders can be nested in too many ways, so it gives up if one of those has a rival pile.
pub fn sight_of(rivals: &[Id], action: &Action, query: &mut Query) -> Flow<Option<Nouns>> {
    let world = query.world;
    let mut sight: Nouns = named(action).collect();
    let most = action.nouns[0].amount.max(action.nouns[1].amount);
    let is_portable = |holder: Id| {
        holder != Id::PLAYER && shows_contents(holder, world) && !world.has(holder, Quality::Fixed)
    };
    let holders = world.index.holders.iter();
    let has_many_portable = holders.filter(|&&holder| is_portable(holder)).count() > 1;
    let mut candidates = Nouns::new();
    for &rival in rivals {
        for noun in piles_of(rival, query)? {
            if is_among(noun, &sight) {
                continue;
            }
            if !(has_many_portable && noun.is_pile() && is_portable(noun.pile)) {
                candidates.push(noun);
            } else if query.is_in(noun.id, noun.pile) {
                return Ok(None);
            }
        }
    }
    for noun in candidates {
        if is_perceived(noun, Sense::Sight, query)? {
            let has_most = most > 1
                && noun.is_pile()
                && query.store.test(
                    Slot::Count(noun.id, noun.pile),
                    Comparison::Greater,
                    most - 1,
                );
            sight.push(Noun {
                amount: if has_most { most } else { 1 },
                ..noun
            });
        }
    }
    for slot in empty_slots(action, world) {
        add_fitting(action, slot, &mut sight, query)?;
    }
    sight.sort_by_cached_key(|&noun| listing_order(noun, query));
    Ok(Some(sight))
}

/// Adds up to two things that are at hand and fit the empty `slot`.
fn add_fitting(action: &Action, slot: usize, sight: &mut Nouns, query: &mut Query) -> Flow {
    let world = query.world;
    let mut probe = Action {
        access: action
            .verb
            .map_or(action.access, |verb| world.verbs[verb].access),
        ..action.clone()
    };
    let sense = if matches!(probe.access[slot], Access::Seen | Access::Npc) {
        Sense::Sight
    } else {
        Sense::Touch
    };
    let mut fitting = 0;
    for (id, _) in world
        .things()
        .filter(|&(id, _)| id != Id::PLAYER && id != action.nouns[1 - slot].id)
    {
        let mut fits = false;
        for noun in piles_of(id, query)? {
            probe.nouns[slot] = noun;
            if !fits && sight::fits(query, &probe, slot)? && is_perceived(noun, sense, query)? {
                fits = true;
                sight.extend((!is_among(noun, sight)).then_some(noun));
            }
        }
        // With two that fit, the parser supplies neither.
        fitting += usize::from(fits);
        if fitting == 2 {
            break;
        }
    }
    Ok(())
}

/// Looks at a pile's holder first, so as not to branch on the size of each pile that is elsewhere.
fn is_perceived(noun: Noun, sense: Sense, query: &mut Query) -> Flow<bool> {
    if noun.is_pile() && !sight::perceives(query, Noun::of(noun.pile), Sense::Sight)? {
        return Ok(false);
    }
    sight::perceives(query, noun, sense)
}

fn is_among(noun: Noun, nouns: &[Noun]) -> bool {
    nouns
        .iter()
        .any(|other| (other.id, other.pile) == (noun.id, noun.pile))
}

/// A thing itself, or each pile of it that could be in sight.
fn piles_of(id: Id, query: &mut Query) -> Flow<Nouns> {
    if !query.world.has(id, Quality::Counted) {
        return Ok(Nouns::from_slice(&[Noun::of(id)]));
    }
    Ok(piles_in(id, query.here()?, query.world))
}

/// As [`piles_of`], with the player in `room`.
fn piles_in(id: Id, room: Id, world: &World) -> Nouns {
    if !world.has(id, Quality::Counted) {
        return Nouns::from_slice(&[Noun::of(id)]);
    }
    let holders = world.index.holders.iter().copied();
    std::iter::once(room)
        .chain(holders.filter(|&holder| shows_contents(holder, world)))
        .map(|pile| Noun {
            id,
            pile,
            amount: 1,
        })
        .collect()
}

/// Whether what `holder` has can ever be seen. What an NPC carries cannot.
fn shows_contents(holder: Id, world: &World) -> bool {
    holder == Id::PLAYER
        || world.has(holder, Quality::Container)
        || world.has(holder, Quality::Supporter)
}

/// Sorts things as [`sight::in_sight`] lists them, since the parser takes the first of several that are alike.
fn listing_order(noun: Noun, query: &mut Query) -> (bool, Vec<Id>) {
    let mut path = vec![noun.id];
    let mut holder = if noun.is_pile() {
        Some(noun.pile)
    } else {
        query.store.carrier(noun.id)
    };
    while let Some(outer) =
        holder.filter(|outer| query.world.thing(*outer).is_some() && !path.contains(outer))
    {
        if outer == Id::PLAYER {
            path.reverse();
            return (true, path);
        }
        path.push(outer);
        holder = query.store.carrier(outer);
    }
    path.reverse();
    (false, path)
}
