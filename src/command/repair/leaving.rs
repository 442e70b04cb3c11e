//! Which way is out, for a player who only says to leave.

use rustc_hash::FxHashSet;

use super::Repair;
use crate::command::{Command, spell};
use crate::engine::query::{exits, listing};
use crate::engine::{Action, Flow, Query};
use crate::world::{Direction, Id, Stock, World};

/// An exit leads to the rest of the world if it leads to so many rooms, and to so many times as many as any other.
const FEWEST_ROOMS: usize = 5;
const FEWEST_TIMES: usize = 3;

/// The exit that leads outside, or else the only one.
pub fn way_out(query: &mut Query) -> Flow<Option<Direction>> {
    let here = query.here()?;
    let exits = exits::known(query, here)?;
    Ok(match &exits[..] {
        _ if query.world.cell(here).is_some() => None,
        [only] => Some(only.direction),
        several => several
            .iter()
            .map(|exit| exit.direction)
            .find(|&way| way == Direction::Outside),
    })
}

/// The repair for leaving the room by its name. Any exit would do that, so a guess is enough, and is told.
pub fn this_room(query: &mut Query) -> Flow<Option<Repair>> {
    let world = query.world;
    if let Some(direction) = way_out(query)? {
        return Ok(Some(Repair::Command(Command::single(Action::going(
            direction, world,
        )))));
    }
    if let Some(direction) = to_the_rest_of_the_world(query)? {
        return Ok(spell::plainest(&Action::going(direction, world), world).map(Repair::Rewording));
    }
    Ok(Repair::refusal(
        world,
        Stock::WhichWayOut,
        vec![listing::exits(query)?.into()],
    ))
}

/// The front door of a shop, say, whose other exits lead only to its back rooms.
fn to_the_rest_of_the_world(query: &mut Query) -> Flow<Option<Direction>> {
    let (world, here) = (query.world, query.here()?);
    let exits = exits::known(query, here)?.into_iter();
    let mut sizes: Vec<(usize, Direction)> = exits
        .filter_map(|exit| Some((rooms_beyond(exit.to?, here, world), exit.direction)))
        .collect();
    sizes.sort_unstable_by_key(|&(size, _)| size);
    Ok(match sizes[..] {
        [.., (next, _), (most, direction)] if most >= FEWEST_ROOMS.max(FEWEST_TIMES * next) => {
            Some(direction)
        }
        _ => None,
    })
}

/// How many rooms exits lead to from `first`, without passing through `here`.
fn rooms_beyond(first: Id, here: Id, world: &World) -> usize {
    let mut seen = FxHashSet::from_iter([Id::NOWHERE, here]);
    let (mut pending, mut count) = (vec![first], 0);
    while let Some(id) = pending.pop() {
        if let Some(room) = world.room(id).filter(|_| seen.insert(id)) {
            count += 1;
            pending.extend(room.exits.ways().map(|(_, way)| way.to));
        }
    }
    count
}
