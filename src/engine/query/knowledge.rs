//! What the player knows of, as scripts and the slot `{known}` mean it.

use rustc_hash::FxHashSet;

use super::{Query, Sense, sight};
use crate::engine::{Context, Flow, Noun, Nouns};
use crate::world::{Id, Quality};

/// A thing is marked as met only once an action is over, so one that has just come into sight is asked about too.
pub fn knows(query: &mut Query, id: Id) -> Flow<bool> {
    if query.is(id, Quality::Met) {
        return Ok(true);
    }
    if query.world.thing(id).is_none() {
        return Ok(query.is(id, Quality::Visited));
    }
    sight::perceives(
        &mut query.with_viewer(Id::PLAYER),
        Noun::of(id),
        Sense::Sight,
    )
}

/// What is in sight, and then the other things, rooms and subjects that are known.
pub fn all_known(query: &mut Query) -> Flow<Nouns> {
    let mut known = sight::in_sight(query)?;
    let in_sight: FxHashSet<Id> = known.iter().map(|thing| thing.id).collect();
    query.spend(query.world.entities.len() / 8)?;
    for id in query.world.ids().filter(|id| !in_sight.contains(id)) {
        if query.is(id, Quality::Met) || query.is(id, Quality::Visited) {
            known.push(Noun::of(id));
        }
    }
    Ok(known)
}
