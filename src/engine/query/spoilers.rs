//! The one policy on spoilers: what may be named to the player before they have asked for it.
//!
//! Scenery can be a secret, such as a loose brick that only a close look at the wall turns up. So can a verb that
//! needs no thing, such as a magic word. Each stays one until the story has named it.

use super::{Query, listing, sight, text};
use crate::engine::{Action, Fact, Flow, Noun, Nouns, Slot};
use crate::world::{Id, Quality};

pub fn knows(query: &mut Query, fact: Fact) -> bool {
    query.store.get(Slot::Known(fact)) != 0
}

/// Whether neither `look` nor `inventory` would speak of a thing that is in sight.
pub fn is_unlisted(query: &mut Query, thing: Noun) -> Flow<bool> {
    let world = query.world;
    if query.is_part(thing.id) {
        return Ok(true);
    }
    let listed = world
        .thing(thing.id)
        .and_then(|thing| thing.listed.as_ref());
    if let Some(sentence) = listing::initial(query, thing.id).or(listed)
        && !query.is_within(thing, query.viewer)?
    {
        let sentence = text::render(&mut query.with_action(&Action::about(thing)), sentence)?;
        return Ok(sentence.trim().is_empty());
    }
    Ok(world.has(thing.id, Quality::Scenery))
}

/// Whether a thing is in sight without the player's having been told of it.
pub fn is_secret(query: &mut Query, thing: Noun) -> Flow<bool> {
    Ok(is_unlisted(query, thing)? && !knows(query, Fact::Thing(thing.id)))
}

/// What is in sight and is no secret.
pub fn known_things(query: &mut Query) -> Flow<Nouns> {
    let mut known = Nouns::new();
    for thing in sight::in_sight(query)? {
        if thing.id != query.viewer && !is_secret(query, thing)? {
            known.push(thing);
        }
    }
    Ok(known)
}

/// Whether the player has been in a room, and has seen it by some light.
pub fn has_seen(query: &mut Query, room: Id) -> bool {
    query.is(room, Quality::Visited) && !knows(query, Fact::OnlyInTheDark(room))
}
