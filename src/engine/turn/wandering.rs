//! NPCs who move by themselves: at random, along a route, or after someone.

use super::{Turn, holding};
use crate::engine::narrator::NpcMove;
use crate::engine::query::{evaluate, exits};
use crate::engine::{Context, Flow, Ids, Narration, Noun, Query, Slot};
use crate::world::{Course, Direction, Id, Quality, Wander};

/// Gives an NPC its move for this turn. Each of a counted one moves by itself.
pub fn wander(turn: &mut Turn, npc: Id) -> Flow {
    let world = turn.world;
    let Some(wander) = world
        .character(npc)
        .and_then(|character| character.wander.as_ref())
    else {
        return Ok(());
    };
    if !turn.query().with_span(world.entity(npc).span, |query| {
        evaluate::holds(query, &wander.when)
    })? {
        return Ok(());
    }
    if !world.has(npc, Quality::Counted) {
        let from = turn.query().holder(Noun::of(npc));
        return take_step(turn, Noun::of(npc), from, wander);
    }
    // They are counted first, so that none moves twice.
    let piles = turn.store.piles(npc);
    let counts: Vec<i64> = piles
        .iter()
        .map(|&pile| turn.store.get(Slot::Count(npc, pile)))
        .collect();
    for (pile, count) in piles.into_iter().zip(counts) {
        for _ in 0..count {
            take_step(
                turn,
                Noun {
                    id: npc,
                    pile,
                    amount: 1,
                },
                pile,
                wander,
            )?;
        }
    }
    Ok(())
}

fn take_step(turn: &mut Turn, npc: Noun, from: Id, wander: &Wander) -> Flow {
    turn.spend(1)?;
    if !turn.world.is_room(from) || !turn.query().chance(wander.chance) {
        return Ok(());
    }
    let to = next_room(turn, npc, from, &wander.course)?;
    if to == from || to == Id::NOWHERE {
        return Ok(());
    }
    let is_following = matches!(wander.course, Course::Follow(Id::PLAYER));
    let moved = NpcMove {
        npc,
        from,
        to,
        direction: None,
    };
    turn.tell(Narration::Wanders {
        moved,
        is_following,
    })?;
    holding::move_thing(turn, npc, to)
}

fn next_room(turn: &mut Turn, npc: Noun, from: Id, course: &Course) -> Flow<Id> {
    Ok(match course {
        Course::Rooms(allowed) => {
            let options = open_neighbours(&mut turn.query(), from, allowed)?;
            let drawn = turn.query().pick(options.len() as u64);
            options.get(drawn as usize).copied().unwrap_or(from)
        }
        Course::Route(route) => {
            let step = turn.store.get(Slot::Route(npc.id)) as usize;
            turn.store
                .set(Slot::Route(npc.id), ((step + 1) % route.len()) as i64);
            route[step % route.len()]
        }
        Course::Follow(Id::PLAYER) if waits_to_be_found(&mut turn.query(), npc, from) => from,
        Course::Follow(leader) => turn.query().room_of(Noun::of(*leader))?,
    })
}

/// Whether a follower is still in the room where it starts, and the player has not been there.
fn waits_to_be_found(query: &mut Query, npc: Noun, room: Id) -> bool {
    let starts_there = if npc.is_pile() {
        Slot::Count(npc.id, room).start(query.world) > 0
    } else {
        Slot::Holder(npc.id).start(query.world) == room.number()
    };
    starts_there && !query.is(room, Quality::Visited)
}

/// The `allowed` rooms that an open way leads to. An empty list allows any.
fn open_neighbours(query: &mut Query, from: Id, allowed: &[Id]) -> Flow<Ids> {
    let world = query.world;
    let is_listed = |area: Id| allowed.binary_search(&area).is_ok();
    let is_allowed =
        |room: Id| allowed.is_empty() || is_listed(room) || is_listed(world.area_of(room));
    let mut rooms = Ids::new();
    for direction in Direction::ALL {
        let to = exits::next_room(query, from, direction)?;
        if to != Id::NOWHERE
            && is_allowed(to)
            && !rooms.contains(&to)
            && !exits::is_shut(query, from, to)
        {
            rooms.push(to);
        }
    }
    Ok(rooms)
}
