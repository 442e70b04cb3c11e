//! The values that scripts read by a bare name. `world/primitives/table.rs` says what each means.

use std::sync::Arc;

use super::{Query, sight};
use crate::engine::{Flow, Noun, Slot};
use crate::world::{Comparison, DAY, Direction, Id, VerbId};

pub fn here(query: &mut Query) -> Flow<Id> {
    query.here()
}

pub fn actor(query: &mut Query) -> Flow<Id> {
    Ok(query.action.actor)
}

pub fn ordered(query: &mut Query) -> Flow<bool> {
    Ok(query.action.is_ordered)
}

pub fn verb(query: &mut Query) -> Flow<Option<VerbId>> {
    Ok(query.action.verb)
}

pub fn noun(query: &mut Query) -> Flow<Noun> {
    Ok(query.action.nouns[0])
}

pub fn second(query: &mut Query) -> Flow<Noun> {
    Ok(query.action.nouns[1])
}

pub fn direction(query: &mut Query) -> Flow<Option<Direction>> {
    Ok(query.action.direction)
}

pub fn number(query: &mut Query) -> Flow<i64> {
    Ok(query.action.number.unwrap_or(0))
}

pub fn typed(query: &mut Query) -> Flow<Arc<str>> {
    Ok(query.action.typed.clone().unwrap_or_default())
}

pub fn amount(query: &mut Query) -> Flow<i64> {
    Ok(query.action.nouns[0].amount)
}

pub fn dark(query: &mut Query) -> Flow<bool> {
    sight::is_dark(query)
}

pub fn turns(_: &mut Query) -> Flow<Slot> {
    Ok(Slot::Turns)
}

pub fn time(query: &mut Query) -> Flow<i64> {
    Ok(query.store.get(Slot::Time) % DAY)
}

/// It is 0 without a clock, by which the library can tell.
pub fn day(query: &mut Query) -> Flow<i64> {
    if query.world.clock.is_none() {
        return Ok(0);
    }
    Ok(query.store.classify(Slot::Time, &|now| now / DAY + 1))
}

pub fn health(_: &mut Query) -> Flow<Slot> {
    Ok(Slot::Health(Id::PLAYER))
}

pub fn max_health(query: &mut Query) -> Flow<i64> {
    Ok(query.world.max_health(Id::PLAYER))
}

pub fn score(_: &mut Query) -> Flow<Slot> {
    Ok(Slot::Score)
}

pub fn max_score(query: &mut Query) -> Flow<i64> {
    Ok(query.world.settings.max_score)
}

pub fn seconds_left(query: &mut Query) -> Flow<i64> {
    let Some(limit) = query.world.settings.time_limit else {
        return Ok(0);
    };
    Ok((limit - query.store.get(Slot::Elapsed) / 1000).max(0))
}

pub fn hands_full(query: &mut Query) -> Flow<bool> {
    let Some(limit) = query.world.settings.carry_limit else {
        return Ok(false);
    };
    Ok(query
        .store
        .test(Slot::Load, Comparison::GreaterOrEqual, limit))
}

pub fn implicit_actions(query: &mut Query) -> Flow<bool> {
    Ok(query.world.settings.implicit_actions)
}
