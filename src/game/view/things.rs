//! The things that the player knows to be at hand, and the words for them.

use std::collections::BTreeSet;

use super::{Completions, ThingInView};
use crate::diagnostic::printable;
use crate::engine::query::{spoilers, text};
use crate::engine::{Flow, Noun, Nouns, Query};
use crate::world::words::phrase;
use crate::world::{Direction, Id, Quality};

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

pub fn in_view(query: &mut Query) -> Flow<Vec<ThingInView>> {
    let mut things = Vec::new();
    for thing in in_order(query)? {
        things.push(ThingInView {
            id: query.world.label(thing.id),
            name: name(query, thing)?,
            is_carried: query.is_within(thing, Id::PLAYER)?,
            is_worn: query.is(thing.id, Quality::Worn),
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

pub fn completions(query: &mut Query) -> Flow<Completions> {
    let world = query.world;
    let directions =
        Direction::ALL.map(|direction| world.words.direction_name(direction).to_string());
    let mut verbs = BTreeSet::from(directions.clone());
    verbs.extend(world.grammar.public_words().map(String::from));
    let mut nouns = BTreeSet::from(directions);
    for thing in spoilers::known_things(query)? {
        let name = phrase(&name(query, thing.one())?);
        nouns.extend(
            name.split(' ')
                .filter(|word| !world.words.is_joint(word))
                .map(String::from),
        );
    }
    Ok(Completions {
        verbs: verbs.into_iter().collect(),
        nouns: nouns.into_iter().collect(),
    })
}
