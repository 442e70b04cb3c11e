//! Moves the story's clock on, and rings its alarms.

use super::Turn;
use crate::engine::Slot;
use crate::world::{AlarmId, Comparison, next_moment};

/// Adds the minutes that the action in hand has taken.
pub fn tick(turn: &mut Turn) {
    let world = turn.world;
    let own = turn.action.verb.and_then(|verb| world.verbs[verb].minutes);
    let usual = world.clock.as_ref().map_or(0, |clock| clock.minutes);
    advance(turn, own.unwrap_or(usual));
}

/// Time never goes back, so a negative amount does nothing.
pub fn advance(turn: &mut Turn, minutes: i64) {
    if minutes > 0 {
        turn.store.add(Slot::Time, minutes);
    }
}

/// Moves on to the next moment at which it is `minute` of the day.
pub fn advance_to(turn: &mut Turn, minute: i64) {
    let now = turn.store.get(Slot::Time);
    advance(turn, next_moment(minute, now) - now);
}

/// Whether the clock has reached or passed the alarm's time since it last rang. It is then set for the next day.
pub fn rings(turn: &mut Turn, alarm: AlarmId) -> bool {
    let due = turn.store.get(Slot::Alarm(alarm));
    let is_due = turn.store.test(Slot::Time, Comparison::GreaterOrEqual, due);
    if is_due {
        let next = turn
            .store
            .classify(Slot::Time, &|now| next_moment(due, now + 1));
        turn.store.set(Slot::Alarm(alarm), next);
    }
    is_due
}
