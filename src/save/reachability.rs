//! Which rooms lead to which. Conditions on exits are taken to hold, so a room that is not reached here never can be.

use std::collections::VecDeque;

use rustc_hash::FxHashSet;

use super::edits::Edits;
use crate::world::{Cell, Direction, Id, World};

/// The exits that a room declares, in any alignment.
pub fn exits(world: &World, room: Id) -> impl Iterator<Item = (Direction, Id)> {
    let tables = world
        .room(room)
        .map(|room| &room.exits)
        .into_iter()
        .chain(world.exit_tables(room));
    tables
        .flat_map(|exits| exits.ways())
        .map(|(direction, way)| (direction, way.to))
        .filter(|&(_, to)| to != Id::NOWHERE)
}

/// The rooms and open cells that are one move from `room`.
pub fn neighbours(world: &World, room: Id) -> impl Iterator<Item = Id> {
    exits(world, room)
        .map(|(_, to)| entrance(world, to))
        .chain(world.cell(room).into_iter().flat_map(open_cells_beside))
}

fn open_cells_beside(cell: Cell<'_>) -> impl Iterator<Item = Id> {
    let beside = Direction::ALL
        .into_iter()
        .filter_map(move |direction| cell.neighbour(direction));
    beside.filter(move |&next| !cell.board.is_wall(next))
}

/// Where a player who goes to `area` arrives: a board's starting cell, or else the room itself.
pub fn entrance(world: &World, area: Id) -> Id {
    world.board(area).map_or(area, |board| board.start)
}

/// The rooms that the player can be in without walking there: the starts, and those that scripts name.
pub fn origins(edits: &Edits) -> Vec<Id> {
    let world = edits.world;
    let places = world
        .settings
        .start
        .iter()
        .chain(&edits.script_effects().player_destinations);
    places
        .filter_map(|&place| world.outwards_from(place).last())
        .map(|area| entrance(world, area))
        .collect()
}

/// A breadth-first search from `origins`, by the moves that `can_pass` allows.
pub fn reachable_from(
    world: &World,
    origins: Vec<Id>,
    can_pass: impl Fn(Id, Id) -> bool,
) -> FxHashSet<Id> {
    let mut reached: FxHashSet<Id> = origins.iter().copied().collect();
    let mut pending = VecDeque::from(origins);
    while let Some(room) = pending.pop_front() {
        for next in neighbours(world, room) {
            if can_pass(room, next) && reached.insert(next) {
                pending.push_back(next);
            }
        }
    }
    reached
}
