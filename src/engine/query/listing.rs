//! Surroundings in words: what something holds, the ways out, and the heading of a room.

use smallvec::SmallVec;

use super::{Query, Sense, copies, sight, text};
use crate::engine::{Context, Flow, Noun, Prose};
use crate::world::{Id, Quality, Stock, Template};

/// What a list is for.
#[derive(Clone, Copy, PartialEq)]
pub enum Listing {
    Plain,
    /// A room's description, where a thing that still has its `initial` sentence is told of in that.
    OfRoom,
}

/// The thing's `initial` sentence, if it has not been moved.
pub fn initial<'w>(query: &mut Query<'_, 'w>, id: Id) -> Option<&'w Template> {
    let sentence = query.world.thing(id)?.initial.as_ref()?;
    (!query.is(id, Quality::Moved)).then_some(sentence)
}

/// What `holder` holds, as "a box (holding a key), 2 coins and a hat". Scenery is left out.
pub fn contents(query: &mut Query, holder: Id, listing: Listing) -> Flow<Prose> {
    let mut contents = query.contents(holder)?;
    contents.retain(|thing| {
        let has_own_sentence = listing == Listing::OfRoom && initial(query, thing.id).is_some();
        !has_own_sentence && !query.world.has(thing.id, Quality::Scenery)
    });
    if contents.len() > 1 {
        contents = copies::grouped(query, &contents)?;
    }
    entries(query, &contents, listing)
}

/// These things, each with what can be seen in it.
pub fn entries(query: &mut Query, things: &[Noun], listing: Listing) -> Flow<Prose> {
    let mut entries = SmallVec::<[Prose; 4]>::with_capacity(things.len());
    for &thing in things {
        let inside = if sight::lets_through(query, thing.id, Sense::Sight) {
            query.nested(|query| contents(query, thing.id, listing))?
        } else {
            Prose::default()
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
pub fn exits(query: &mut Query) -> Flow<Prose> {
    let here = query.here()?;
    let words = &query.world.words;
    let exits = super::exits::known(query, here)?;
    let names: Vec<Prose> = exits
        .iter()
        .map(|exit| words.direction_name(exit.direction).into())
        .collect();
    text::join(query, &names, Stock::ListAnd)
}

/// The name of the viewer's room, with what they are in or on.
pub fn heading(query: &mut Query) -> Flow<Prose> {
    let vessel = query.store.carrier(query.viewer).unwrap_or(Id::NOWHERE);
    let heading = text::stock(query, Stock::Heading, &[vessel.into()])?;
    Ok(if heading.starts_with(char::is_lowercase) {
        heading.capitalised()
    } else {
        heading
    })
}
