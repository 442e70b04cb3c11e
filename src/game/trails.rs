//! Notes which way each NPC has been seen to go, so that the player can follow.

use super::session::Session;
use crate::engine::{Slot, Trail};
use crate::world::Id;

/// When and where the player is.
#[derive(Clone, Copy)]
pub struct Moment {
    turn: i64,
    time: i64,
    place: i64,
}

impl Moment {
    pub fn of(session: &Session) -> Moment {
        Moment {
            turn: session.get(Slot::Turns),
            time: session.get(Slot::Time),
            place: session.get(Slot::Holder(Id::PLAYER)),
        }
    }
}

/// Ends a turn that began at `before`. If it took no time on the clock, the trails that were fresh stay so.
pub fn keep(session: &mut Session, before: Moment) {
    let Moment { turn, time, place } = Moment::of(session);
    let world = session.world.clone();
    if world.clock.is_some() && (time, place) == (before.time, before.place) {
        for npc in world.ids().filter(|&id| world.can_act(id)) {
            let trail = Trail::from_number(session.get(Slot::Trail(npc)));
            if let Some(trail) = trail.filter(|trail| trail.turn == before.turn) {
                session.set(Slot::Trail(npc), Trail { turn, ..trail }.number());
            }
        }
    }
    for (npc, direction) in session.writer.take_departures() {
        session.set(Slot::Trail(npc), Trail { turn, direction }.number());
    }
}
