//! Where the exits of a room lead.

use super::{Query, evaluate};
use crate::engine::{Context, Flow, Noun, Slot};
use crate::world::{Direction, Id, Quality, Template, Way, World};

/// What lies in one direction from a room, doors aside.
pub enum Passage<'w> {
    /// A step on a board has no `way`.
    Open {
        to: Id,
        way: Option<&'w Way>,
    },
    /// There is an exit, but it refuses in these words.
    Barred(&'w Template),
    Wall,
    /// The edge of a board.
    Edge,
    None,
}

/// An exit that the player can tell is there.
#[derive(Clone, Copy)]
pub struct KnownExit {
    pub direction: Direction,
    /// There is none if the exit is barred, or shifts from one visit to the next.
    pub to: Option<Id>,
}

/// The ways to try, in order. The exit table that a room has drawn counts only for the player, while they are in it.
fn ways<'w>(query: &mut Query<'_, 'w>, room: Id, direction: Direction) -> Flow<Option<&'w [Way]>> {
    let world = query.world;
    let Some(declared) = world.room(room) else {
        return Ok(None);
    };
    if let Some(alignment) = declared.alignment
        && query.action.actor == Id::PLAYER
        && query.room_of(Noun::of(Id::PLAYER))? == room
        && let Some(drawn) =
            world.alignments[alignment].get(query.store.get(Slot::Alignment) as usize)
        && let Some(ways) = drawn.get(direction)
    {
        return Ok(Some(ways));
    }
    Ok(declared.exits.get(direction))
}

pub fn passage<'w>(query: &mut Query<'_, 'w>, room: Id, direction: Direction) -> Flow<Passage<'w>> {
    let ways = ways(query, room, direction)?.unwrap_or_default();
    for way in ways {
        if is_usable(query, way)? {
            return Ok(match &way.say {
                Some(refusal) if way.to == Id::NOWHERE => Passage::Barred(refusal),
                _ => Passage::Open {
                    to: way.to,
                    way: Some(way),
                },
            });
        }
    }
    Ok(match ways.iter().find_map(|way| way.otherwise.as_ref()) {
        Some(refusal) => Passage::Barred(refusal),
        None => step_on_board(query.world, room, direction),
    })
}

fn is_usable(query: &mut Query, way: &Way) -> Flow<bool> {
    let Some(condition) = &way.when else {
        return Ok(true);
    };
    query.with_span(way.span, |query| {
        query.call("exits are nested", |query| {
            evaluate::truth(query, condition)
        })
    })
}

fn step_on_board(world: &World, room: Id, direction: Direction) -> Passage<'_> {
    let Some(cell) = world.cell(room).filter(|cell| cell.board.allows(direction)) else {
        return Passage::None;
    };
    match cell.neighbour(direction) {
        Some(next) if cell.board.is_wall(next) => Passage::Wall,
        Some(next) => Passage::Open {
            to: next,
            way: None,
        },
        None => Passage::Edge,
    }
}

/// Where `direction` leads from `room` now, doors aside; or `nowhere`.
pub fn next_room(query: &mut Query, room: Id, direction: Direction) -> Flow<Id> {
    Ok(match passage(query, room, direction)? {
        Passage::Open { to, .. } => to,
        Passage::Barred(_) | Passage::Wall | Passage::Edge | Passage::None => Id::NOWHERE,
    })
}

/// The directions that may lead from a room to a target, whether or not they do just now.
pub fn directions_between(
    query: &mut Query,
    from: Id,
    is_target: impl Fn(Id) -> bool,
) -> Flow<Vec<Direction>> {
    let mut directions = Vec::new();
    for direction in Direction::ALL {
        let leads_there = match ways(query, from, direction)? {
            Some(ways) => ways
                .iter()
                .any(|way| way.to != Id::NOWHERE && is_target(way.to)),
            None => {
                matches!(step_on_board(query.world, from, direction), Passage::Open { to, .. } if is_target(to))
            }
        };
        if leads_there {
            directions.push(direction);
        }
    }
    Ok(directions)
}

/// The direction in which `door` lies. Of several that may lead through it, it is the first that does just now.
pub fn direction_of_door(query: &mut Query, from: Id, door: Id) -> Flow<Option<Direction>> {
    let world = query.world;
    let is_beyond = |to| world.door(from, to) == Some(door);
    let directions = directions_between(query, from, is_beyond)?;
    if directions.len() > 1 {
        for &direction in &directions {
            if is_beyond(next_room(&mut query.without_rng(), from, direction)?) {
                return Ok(Some(direction));
            }
        }
    }
    Ok(directions.first().copied())
}

/// The exits of `room` that the player can tell lead somewhere. A secret one is left out until it is open.
pub fn known(query: &mut Query, room: Id) -> Flow<Vec<KnownExit>> {
    let query = &mut query.without_rng();
    let tables = query.world.exit_tables(room);
    let mut exits = Vec::new();
    for direction in Direction::ALL {
        if tables.iter().any(|table| table.get(direction).is_some()) {
            exits.push(KnownExit {
                direction,
                to: None,
            });
            continue;
        }
        match passage(query, room, direction)? {
            Passage::Open { to, .. } => exits.push(KnownExit {
                direction,
                to: Some(to),
            }),
            Passage::Barred(_) => {
                let ways = ways(query, room, direction)?.unwrap_or_default();
                if ways.iter().any(|way| way.to != Id::NOWHERE) {
                    exits.push(KnownExit {
                        direction,
                        to: None,
                    });
                }
            }
            Passage::Wall | Passage::Edge | Passage::None => {}
        }
    }
    Ok(exits)
}

/// Whether a closed door, which is still in place, stands between two rooms.
pub fn is_shut(query: &mut Query, from: Id, to: Id) -> bool {
    query
        .world
        .door(from, to)
        .is_some_and(|door| !query.is(door, Quality::Open) && query.is_in(door, from))
}
