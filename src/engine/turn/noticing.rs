//! Marks what the player sees as met, where logic can ask about that.

use super::Turn;
use crate::engine::query::sight;
use crate::engine::{Context, Flow, Noun, Sense, Slot};
use crate::world::{Id, Quality};

pub fn look_around(turn: &mut Turn) -> Flow {
    let watched = &turn.world.index.watched;
    if watched.is_empty() {
        return Ok(());
    }
    let root = sight::scope_root(&mut turn.query(), Sense::Sight)?;
    let near = turn.store.nearby(root, watched);
    turn.spend(near.len())?;
    for thing in near
        .into_iter()
        .filter(|thing| watched.binary_search(thing).is_ok())
    {
        notice(turn, thing)?;
    }
    Ok(())
}

pub fn notice(turn: &mut Turn, thing: Id) -> Flow {
    let is_known_from_start = turn.world.has(thing, Quality::Met);
    if !is_known_from_start && sight::perceives(&mut turn.query(), Noun::of(thing), Sense::Sight)? {
        turn.store.set(Slot::Quality(thing, Quality::Met), 1);
    }
    Ok(())
}
