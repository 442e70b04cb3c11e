//! The sets that the language has names for. `world/primitives/table.rs` says what each holds.

use super::Query;
use crate::engine::{Context, Flow, Noun, Nouns};
use crate::world::{Id, Quality};

pub fn contents(query: &mut Query, holder: Noun) -> Flow<Nouns> {
    query.contents(holder.id)
}

/// It searches breadth first.
pub fn all_in(query: &mut Query, holder: Noun) -> Flow<Nouns> {
    let mut found = Nouns::new();
    let mut holders = vec![holder.id];
    let mut next = 0;
    while let Some(&outer) = holders.get(next) {
        let contents = query.contents(outer)?;
        let parts = query.parts(outer)?;
        holders.extend(
            contents
                .iter()
                .chain(&parts)
                .filter(|thing| !thing.is_pile())
                .map(|thing| thing.id),
        );
        found.extend(contents);
        query.spend(1)?;
        next += 1;
    }
    Ok(found)
}

pub fn parts(query: &mut Query, whole: Noun) -> Flow<Nouns> {
    query.parts(whole.id)
}

pub fn sides(query: &mut Query, door: Noun) -> Flow<Nouns> {
    let door = query
        .world
        .thing(door.id)
        .filter(|_| query.world.has(door.id, Quality::Door));
    Ok(door
        .into_iter()
        .flat_map(|door| &door.places)
        .copied()
        .map(Noun::of)
        .collect())
}

pub fn things(query: &mut Query) -> Flow<Nouns> {
    declared_as(query, &[Quality::Item, Quality::Door, Quality::Npc])
}

pub fn rooms(query: &mut Query) -> Flow<Nouns> {
    let mut rooms = declared_as(query, &[Quality::Room])?;
    for board in &query.world.boards {
        query.spend(board.size() as usize)?;
        rooms.extend((0..board.size()).map(|offset| Noun::of(Id(board.first.0 + offset))));
    }
    Ok(rooms)
}

pub fn npcs(query: &mut Query) -> Flow<Nouns> {
    declared_as(query, &[Quality::Npc])
}

pub fn doors(query: &mut Query) -> Flow<Nouns> {
    declared_as(query, &[Quality::Door])
}

pub fn subjects(query: &mut Query) -> Flow<Nouns> {
    Ok(query
        .world
        .index
        .subjects
        .iter()
        .copied()
        .map(Noun::of)
        .collect())
}

fn declared_as(query: &mut Query, qualities: &[Quality]) -> Flow<Nouns> {
    let world = query.world;
    query.spend(world.entities.len())?;
    let is_wanted = |&id: &Id| qualities.iter().any(|&quality| world.has(id, quality));
    Ok(world.ids().filter(is_wanted).map(Noun::of).collect())
}
