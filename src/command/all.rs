//! What the word `all` stands for.

use rustc_hash::FxHashSet;

use super::disambiguation::makes_sense;
use super::names::Candidate;
use crate::engine::query::{sight, spoilers};
use crate::engine::{Action, Flow, Noun, Nouns, Query, Sense};
use crate::world::{Access, Id, Quality};

/// The candidates that `all` includes in `slot` of `action`.
pub fn expand(
    query: &mut Query,
    candidates: &[Candidate],
    action: &Action,
    slot: usize,
) -> Flow<Nouns> {
    let jobs = &query.world.grammar.jobs;
    let mut all = Nouns::new();
    for candidate in candidates {
        if includes(query, candidate.noun, action, slot)? {
            all.push(candidate.noun);
        }
    }
    if action.verb == Some(jobs.examine) {
        return surroundings_if_any(query, all);
    }
    if action.verb == Some(jobs.take) {
        // What is inside a thing that is taken comes along with it.
        let taken: FxHashSet<Id> = all.iter().map(|noun| noun.id).collect();
        all.retain(|noun| !taken.contains(&query.holder(*noun)));
    }
    Ok(all)
}

/// `all` includes what makes sense and is at hand. Examining leaves out secrets, and other verbs scenery and people.
fn includes(query: &mut Query, noun: Noun, action: &Action, slot: usize) -> Flow<bool> {
    let world = query.world;
    let is_left_out = if action.verb == Some(world.grammar.jobs.examine) {
        spoilers::is_secret(query, noun)?
    } else {
        world.has(noun.id, Quality::Scenery)
            || world.has(noun.id, Quality::Npc)
            || noun.id == Id::PLAYER
            || query.is_part(noun.id)
    };
    if is_left_out
        || noun.id == action.nouns[1 - slot].id
        || !makes_sense(query, action, slot, noun)?
    {
        return Ok(false);
    }
    Ok(matches!(action.access[slot], Access::Seen | Access::Known)
        || sight::perceives(query, noun, Sense::Touch)?)
}

/// Those of `things` that the viewer is not carrying, or all of them if there are no others.
fn surroundings_if_any(query: &mut Query, things: Nouns) -> Flow<Nouns> {
    let mut around = Nouns::new();
    for &noun in &things {
        if !query.is_within(noun, query.viewer)? {
            around.push(noun);
        }
    }
    Ok(if around.is_empty() { things } else { around })
}
