//! Surroundings in words: what something holds, the ways out, and the heading of a room.

use smallvec::SmallVec;

use super::{Query, Sense, sight, text};
use crate::engine::{Context, Flow, Noun};
use crate::world::words::capitalised;
use crate::world::{Id, Quality, Stock};

/// What `holder` holds, as "a box (holding a key), 2 coins and a hat". Scenery is left out.
pub fn contents(query: &mut Query, holder: Id) -> Flow<String> {
    let mut contents = query.contents(holder)?;
    contents.retain(|thing| !query.world.has(thing.id, Quality::Scenery));
    things(query, &contents)
}

/// These things, each with what can be seen in it.
pub fn things(query: &mut Query, things: &[Noun]) -> Flow<String> {
    let mut entries = SmallVec::<[String; 4]>::with_capacity(things.len());
    for &thing in things {
        let inside = if sight::lets_through(query, thing.id, Sense::Sight) {
            query.nested(|query| contents(query, thing.id))?
        } else {
            String::new()
        };
        entries.push(text::stock(
            query,
            Stock::ListEntry,
            &[thing.into(), inside.into()],
        )?);
    }
    if entries.len() == 1 {
        return Ok(entries.swap_remove(0));
    }
    text::join(query, &entries, Stock::ListAnd)
}

/// The ways out that the viewer knows of, as "north and up".
pub fn exits(query: &mut Query) -> Flow<String> {
    let here = query.here()?;
    let words = &query.world.words;
    let exits = super::exits::known(query, here)?;
    let names: Vec<String> = exits
        .iter()
        .map(|exit| words.direction_name(exit.direction).into())
        .collect();
    text::join(query, &names, Stock::ListAnd)
}

/// The name of the viewer's room, with what they are in or on.
pub fn heading(query: &mut Query) -> Flow<String> {
    let vessel = query.store.carrier(query.viewer).unwrap_or(Id::NOWHERE);
    let heading = text::stock(query, Stock::Heading, &[vessel.into()])?;
    Ok(if heading.starts_with(char::is_lowercase) {
        capitalised(&heading)
    } else {
        heading
    })
}
