//! Which way an NPC went, for as long as the player can follow.

use super::{Query, Slot};
use crate::world::{Direction, Id};

/// A [`Slot::Trail`] holds the turn times this, plus the direction's number.
const WAYS: i64 = 16;

#[derive(Clone, Copy)]
pub struct Trail {
    pub turn: i64,
    pub direction: Direction,
}

impl Trail {
    pub fn number(self) -> i64 {
        self.turn * WAYS + self.direction.number()
    }

    pub fn from_number(number: i64) -> Option<Trail> {
        Some(Trail {
            turn: number / WAYS,
            direction: Direction::from_number(number % WAYS)?,
        })
    }

    /// The way that `npc` went, if the player saw that in the latest turn.
    pub fn fresh(query: &mut Query, npc: Id) -> Option<Direction> {
        let trail = Trail::from_number(query.store.get(Slot::Trail(npc)))?;
        (trail.turn == query.store.get(Slot::Turns)).then_some(trail.direction)
    }
}
