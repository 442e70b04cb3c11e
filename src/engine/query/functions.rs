//! The functions that give a value. `world/primitives/table.rs` says what each means.

use super::listing::{self, Listing};
use super::{Query, Sense, knowledge, sight, topics};
use crate::diagnostic::{Problem, limits};
use crate::engine::value::Quantity;
use crate::engine::{Context, Flow, Noun, Prose, Slot};
use crate::world::{DAY, Direction, Id, Quality};

pub fn has(query: &mut Query, thing: Noun, who: Option<Noun>) -> Flow<bool> {
    query.is_within(thing, who.map_or(query.viewer, |who| who.id))
}

pub fn within(query: &mut Query, thing: Noun, outer: Noun) -> Flow<bool> {
    query.is_within(thing, outer.id)
}

pub fn sees(query: &mut Query, thing: Noun, who: Option<Noun>) -> Flow<bool> {
    let viewer = who.map_or(query.viewer, |who| who.id);
    let is_in_play =
        viewer == Id::PLAYER || query.world.can_act(viewer) && !query.is_in(viewer, Id::NOWHERE);
    Ok(is_in_play
        && sight::perceives(
            &mut query.with_viewer(viewer),
            Noun::of(thing.id),
            Sense::Sight,
        )?)
}

pub fn knows(query: &mut Query, thing: Noun) -> Flow<bool> {
    knowledge::knows(query, thing.id)
}

pub fn between(query: &mut Query, from: i64, until: i64) -> Flow<bool> {
    let is_between = |now: i64| {
        until - from >= DAY || (now - from).rem_euclid(DAY) < (until - from).rem_euclid(DAY)
    };
    Ok(query
        .store
        .classify(Slot::Time, &|now| is_between(now).into())
        != 0)
}

pub fn visited(query: &mut Query, room: Id) -> Flow<bool> {
    Ok(query.is(room, Quality::Visited))
}

pub fn holder(query: &mut Query, thing: Noun) -> Flow<Id> {
    Ok(query.holder(thing))
}

pub fn room(query: &mut Query, thing: Noun) -> Flow<Id> {
    query.room_of(thing)
}

pub fn count(query: &mut Query, item: Noun, holder: Option<Noun>) -> Flow<Quantity> {
    let holder = holder.map_or(query.viewer, |holder| holder.id);
    if !query.world.has(item.id, Quality::Counted) {
        return Ok(Quantity::Known(query.is_in(item.id, holder).into()));
    }
    let Some(board) = query.world.board(holder) else {
        return Ok(Quantity::Stored(Slot::Count(item.id, holder)));
    };
    let piles = query.store.piles(item.id);
    query.spend(piles.len())?;
    let mut total = 0;
    for cell in piles.into_iter().filter(|&cell| board.contains(cell)) {
        total = limits::INTEGER.min(total + query.store.get(Slot::Count(item.id, cell)));
    }
    Ok(Quantity::Known(total))
}

pub fn next(query: &mut Query, room: Id, way: Option<Direction>) -> Flow<Id> {
    way.map_or(Ok(Id::NOWHERE), |way| {
        super::exits::next_room(query, room, way)
    })
}

pub fn way_to(query: &mut Query, target: Noun, who: Option<Noun>) -> Flow<Option<Direction>> {
    let here = query.room_of(who.unwrap_or(Noun::of(query.viewer)))?;
    if query.world.has(target.id, Quality::Door) {
        return super::exits::direction_of_door(query, here, target.id);
    }
    let directions = super::exits::directions_between(query, here, |to| to == target.id)?;
    Ok(directions.first().copied())
}

pub fn opposite(_: &mut Query, way: Option<Direction>) -> Flow<Option<Direction>> {
    Ok(way.map(Direction::opposite))
}

pub fn chance(query: &mut Query, percent: i64) -> Flow<bool> {
    Ok(query.chance(percent))
}

pub fn random(query: &mut Query, low: i64, high: i64) -> Flow<i64> {
    if low > high {
        return query.fault(Problem::EmptyRange(low, high));
    }
    Ok(low + query.pick(low.abs_diff(high) + 1) as i64)
}

pub fn min(_: &mut Query, one: i64, other: i64) -> Flow<i64> {
    Ok(one.min(other))
}

pub fn max(_: &mut Query, one: i64, other: i64) -> Flow<i64> {
    Ok(one.max(other))
}

pub fn capitalised(_: &mut Query, words: Prose) -> Flow<Prose> {
    Ok(words.capitalised())
}

pub fn word(query: &mut Query, place: i64, words: &str) -> Flow<String> {
    query.spend_on_text(words.len())?;
    let index = usize::try_from(place - 1).unwrap_or(usize::MAX);
    Ok(words
        .split_whitespace()
        .nth(index)
        .unwrap_or_default()
        .into())
}

pub fn cell(query: &mut Query, board: Id, row: i64, column: i64) -> Flow<Id> {
    let cell = query
        .world
        .board(board)
        .and_then(|board| board.at(row, column));
    Ok(cell.unwrap_or(Id::NOWHERE))
}

pub fn list(query: &mut Query, holder: Noun) -> Flow<Prose> {
    listing::contents(query, holder.id, Listing::Plain)
}

pub fn exits(query: &mut Query) -> Flow<Prose> {
    listing::exits(query)
}

pub fn talks(query: &mut Query, npc: Noun) -> Flow<bool> {
    topics::has_conversation(query, npc.id)
}

pub fn has_topic(query: &mut Query, npc: Noun, words: &str) -> Flow<bool> {
    Ok(topics::about(query, npc.id, words)?.is_some())
}
