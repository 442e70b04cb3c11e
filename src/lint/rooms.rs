//! Warnings about the map.

use rustc_hash::FxHashSet;

use super::Findings;
use super::usage::Usage;
use crate::diagnostic::Warning;
use crate::world::{Effect, Id, Node, Room, World};

/// A room as itself, and a cell as its board.
fn area(id: Id, world: &World) -> Id {
    world.cell(id).map_or(id, |cell| cell.board.id)
}

/// The room, or every kind of cell of the board.
fn rooms_of(area: Id, world: &World) -> impl Iterator<Item = &Room> {
    let tiles = world.board(area).into_iter().flat_map(|board| &board.tiles);
    tiles
        .chain([world.entity(area)])
        .filter_map(|entity| if let crate::world::Kind::Room(room) = &entity.kind { Some(&**room) } else { None })
}

fn neighbours(from: Id, world: &World) -> impl Iterator<Item = Id> {
    let tables = rooms_of(from, world).flat_map(|room| {
        room.alignment.into_iter().flat_map(|alignment| &world.alignments[alignment]).chain([&room.exits])
    });
    tables.flat_map(|exits| &exits.0).flat_map(|(_, ways)| ways).map(|way| area(way.to, world))
}

pub fn no_way_in(world: &World, usage: &Usage, findings: &mut Findings) {
    let around =
        |&place: &Id| std::iter::successors(Some(place), |&inner| world.thing(inner).map(|thing| thing.start()));
    let mut pending: Vec<Id> =
        world.settings.start.iter().chain(&usage.destinations).flat_map(around).map(|id| area(id, world)).collect();
    let mut reached = FxHashSet::default();
    while let Some(room) = pending.pop() {
        if reached.insert(room) {
            pending.extend(neighbours(room, world));
        }
    }
    for id in world.ids().filter(|&id| (world.is_room(id) || world.board(id).is_some()) && !reached.contains(&id)) {
        let advice = format!(
            "exits are one-way: give a room that the player can reach one such as `exits.north = \"{}\"`",
            world.label(id)
        );
        findings.warn(Warning::NoWayIn(world.label(id)), world.entity(id).span, &advice, None);
    }
}

pub fn one_way(world: &World, findings: &mut Findings) {
    let moves_on = |room: &Room| {
        let is_onward = |effect: &Effect| match effect {
            Effect::Move(movement) => matches!(movement.thing, crate::world::Expr::Thing(Id::PLAYER)),
            _ => matches!(effect, Effect::End { .. }),
        };
        room.exits.0.is_empty() && Node::Block(&room.on_enter).has_effect(is_onward)
    };
    for (from, room) in world.ids().filter_map(|id| Some((id, world.room(id)?))) {
        for (direction, way) in
            room.exits.0.iter().flat_map(|(direction, ways)| ways.iter().map(move |way| (direction, way)))
        {
            if world.room(way.to).is_none_or(moves_on)
                || neighbours(area(way.to, world), world).any(|back| back == from)
            {
                continue;
            }
            let (from, to) = (world.label(from), world.label(way.to));
            let advice = format!("give `{to}` the exit `exits.{} = \"{from}\"`", direction.opposite().id());
            findings.warn(Warning::OneWay { from, to }, way.span, &advice, None);
        }
    }
}
