//! Warnings about the map.

use rustc_hash::FxHashSet;

use super::Warnings;
use super::usage::Usage;
use crate::diagnostic::Warning;
use crate::world::{Course, Exits, Expr, Id, Node, Quality, Room, StatementKind, World};

/// The rooms and boards that an exit of `from` can lead to, under any alignment.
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

/// Rooms that neither exits nor scripts lead to from the start.
pub fn no_way_in(world: &World, usage: &Usage, warnings: &mut Warnings) {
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
        warnings.warn(
            Warning::NoWayIn(world.label(id)),
            world.entity(id).span,
            &advice,
            None,
        );
    }
}

/// Whether a room has no exits and is not stayed in, because entering it moves the player or ends the game.
fn is_passed_through(room: &Room) -> bool {
    let leaves = |statement: &StatementKind| match statement {
        StatementKind::Move(movement) => matches!(movement.thing, Expr::Thing(Id::PLAYER)),
        StatementKind::Swap(sides) => sides
            .iter()
            .any(|side| matches!(side, Expr::Thing(Id::PLAYER))),
        _ => matches!(statement, StatementKind::End { .. }),
    };
    room.exits.0.is_empty() && Node::Block(&room.on_enter).has_effect(leaves)
}

/// Exits with no exit back.
pub fn one_way(world: &World, warnings: &mut Warnings) {
    for from in world.ids() {
        let Some(room) = world.room(from) else {
            continue;
        };
        for (direction, way) in room.exits.ways() {
            if world.room(way.to).is_none_or(is_passed_through)
                || neighbours(world.area_of(way.to), world).any(|back| back == from)
            {
                continue;
            }
            let (from, to) = (world.label(from), world.label(way.to));
            let advice = format!(
                "give `{to}` the exit `exits.{} = \"{from}\"`",
                direction.opposite().id()
            );
            warnings.warn(Warning::OneWay { from, to }, way.span, &advice, None);
        }
    }
}

/// Doors between rooms that no exit joins, which bar nothing.
pub fn idle_doors(world: &World, warnings: &mut Warnings) {
    let leads = |from: Id, to: Id| neighbours(from, world).any(|next| next == to);
    for (id, door) in world
        .things()
        .filter(|&(id, _)| world.has(id, Quality::Door))
    {
        if let [one, other] = door.places[..]
            && [one, other].iter().all(|&side| world.cell(side).is_none())
            && !leads(one, other)
            && !leads(other, one)
        {
            let (one, other) = (world.label(one), world.label(other));
            let advice = format!(
                "a door makes no exit: give `{one}` one that leads to `{other}`, or change `between`"
            );
            warnings.warn(
                Warning::IdleDoor(world.label(id)),
                world.entity(id).span,
                &advice,
                None,
            );
        }
    }
}

/// Routes that go from one room to another that is not next to it.
pub fn broken_routes(world: &World, warnings: &mut Warnings) {
    for id in world.ids() {
        let wander = world.character(id).and_then(|npc| npc.wander.as_ref());
        let Some(Course::Route(route)) = wander.map(|wander| &wander.course) else {
            continue;
        };
        let mut steps = route.iter().zip(route.iter().cycle().skip(1));
        let gap = steps.find(|&(&from, &to)| {
            from != to
                && world.is_room(from)
                && world.is_room(to)
                && !neighbours(from, world).any(|next| next == to)
        });
        if let Some((&from, &to)) = gap {
            let warning = Warning::BrokenRoute {
                npc: world.declared_label(id),
                from: world.label(from),
                to: world.label(to),
            };
            let advice =
                "list every room on the way in its `route`, and those on the way back to the first";
            warnings.warn(warning, world.entity(id).span, advice, None);
        }
    }
}
