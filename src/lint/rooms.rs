//! Warnings about the map.

use rustc_hash::FxHashSet;

use super::Findings;
use super::usage::Usage;
use crate::diagnostic::Warning;
use crate::world::{Exits, Expr, Id, Node, Room, StatementKind, World};

fn neighbours(from: Id, world: &World) -> impl Iterator<Item = Id> {
    let tables = world.rooms_of(from).flat_map(|room| {
        room.alignment
            .into_iter()
            .flat_map(|alignment| &world.alignments[alignment])
            .chain([&room.exits])
    });
    tables
        .flat_map(Exits::ways)
        .map(|(_, way)| world.area_of(way.to))
}

pub fn no_way_in(world: &World, usage: &Usage, findings: &mut Findings) {
    let entered = world.settings.start.iter().chain(&usage.destinations);
    let mut pending: Vec<Id> = entered
        .flat_map(|&id| world.outwards_from(id))
        .map(|id| world.area_of(id))
        .collect();
    let mut reached = FxHashSet::default();
    while let Some(room) = pending.pop() {
        if reached.insert(room) {
            pending.extend(neighbours(room, world));
        }
    }
    for id in world.areas().filter(|id| !reached.contains(id)) {
        let advice = format!(
            "exits are one-way: give a room that the player can reach one such as `exits.north = \"{}\"`",
            world.label(id)
        );
        findings.warn(
            Warning::NoWayIn(world.label(id)),
            world.entity(id).span,
            &advice,
            None,
        );
    }
}

pub fn one_way(world: &World, findings: &mut Findings) {
    let moves_on = |room: &Room| {
        let is_onward = |effect: &StatementKind| match effect {
            StatementKind::Move(movement) => matches!(movement.thing, Expr::Thing(Id::PLAYER)),
            _ => matches!(effect, StatementKind::End { .. }),
        };
        room.exits.0.is_empty() && Node::Block(&room.on_enter).has_effect(is_onward)
    };
    for (from, room) in world.ids().filter_map(|id| Some((id, world.room(id)?))) {
        for (direction, way) in room.exits.ways() {
            if world.room(way.to).is_none_or(moves_on)
                || neighbours(world.area_of(way.to), world).any(|back| back == from)
            {
                continue;
            }
            let (from, to) = (world.label(from), world.label(way.to));
            let advice = format!(
                "give `{to}` the exit `exits.{} = \"{from}\"`",
                direction.opposite().id()
            );
            findings.warn(Warning::OneWay { from, to }, way.span, &advice, None);
        }
    }
}
