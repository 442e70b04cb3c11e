//! The things that the player knows to be at hand.

use super::{ThingInView, offers};
use crate::command::Parser;
use crate::diagnostic::printable;
use crate::engine::query::{spoilers, text};
use crate::engine::{Flow, Noun, Nouns, Query};
use crate::world::{Id, Quality};

/// People first, and scenery last. Offers know a thing by its index here.
pub fn in_order(query: &mut Query) -> Flow<Nouns> {
    let world = query.world;
    let mut things = spoilers::known_things(query)?;
    things.sort_by_key(|thing| {
        (
            world.has(thing.id, Quality::Scenery),
            !world.has(thing.id, Quality::Npc),
        )
    });
    Ok(things)
}

pub fn in_view(parser: &mut Parser) -> Flow<Vec<ThingInView>> {
    let all_have_offers = offers::are_never_empty(&mut parser.query)?;
    let mut things = Vec::new();
    for thing in in_order(&mut parser.query)? {
        let has_offers =
            all_have_offers || !offers::for_thing(parser, Some(things.len()))?.is_empty();
        let query = &mut parser.query;
        things.push(ThingInView {
            id: query.world.label(thing.id),
            name: name(query, thing)?,
            is_carried: query.is_within(thing, Id::PLAYER)?,
            is_worn: query.is(thing.id, Quality::Worn),
            has_offers,
        });
    }
    Ok(things)
}

/// A thing's name, with its number if it is a pile of several.
pub fn name(query: &mut Query, thing: Noun) -> Flow<String> {
    let world = query.world;
    let name = if thing.amount > 1 {
        format!(
            "{} {}",
            thing.amount,
            text::render(query, world.plural_name(thing.id))?
        )
    } else {
        text::render(query, &world.entity(thing.id).name)?.into()
    };
    Ok(printable(&name).into())
}
