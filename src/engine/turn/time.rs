//! What follows each action: NPCs wander, the clock is read, and events have their chance.

use super::{Trace, Turn, Verdict, statements, wandering};
use crate::engine::query::evaluate;
use crate::engine::{Flow, Slot};
use crate::world::{Comparison, Ending, EventId, Id, Stock, WithIds, World};

/// One part of the passing of time.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Tick {
    Wander(Id),
    Clock,
    Event(EventId),
}

impl Tick {
    /// The ticks of one turn, in order.
    pub fn all(world: &World) -> impl Iterator<Item = Tick> {
        let wandering = world.index.wanderers.iter().copied().map(Tick::Wander);
        let events = world.events.with_ids().map(|(event, _)| Tick::Event(event));
        wandering.chain([Tick::Clock]).chain(events)
    }
}

pub(super) fn pass(turn: &mut Turn) -> Flow {
    Tick::all(turn.world).try_for_each(|each| tick(turn, each))
}

pub fn tick(turn: &mut Turn, tick: Tick) -> Flow {
    match tick {
        Tick::Wander(npc) => wandering::wander(turn, npc),
        Tick::Clock => check_clock(turn),
        Tick::Event(event) => try_event(turn, event),
    }
}

fn try_event(turn: &mut Turn, id: EventId) -> Flow {
    let event = &turn.world.events[id];
    let verdict = if evaluate::has_retired(&mut turn.query(), event) {
        Verdict::Retired
    } else if evaluate::condition_holds(&mut turn.query(), event)? {
        Verdict::Fired
    } else {
        Verdict::ConditionFalse
    };
    turn.log.note(Trace::Event(id, verdict));
    if verdict == Verdict::Fired {
        statements::react(turn, event)?;
        check_health(turn)?;
    }
    Ok(())
}

fn check_clock(turn: &mut Turn) -> Flow {
    let settings = &turn.world.settings;
    let Some(seconds) = settings.time_limit else {
        return Ok(());
    };
    let is_up = turn.store.test(
        Slot::Elapsed,
        Comparison::GreaterOrEqual,
        seconds.saturating_mul(1000),
    );
    if !is_up || turn.store.get(Slot::TimedOut) != 0 {
        return Ok(());
    }
    turn.store.set(Slot::TimedOut, 1);
    let Some(script) = &settings.on_timeout else {
        turn.tell_stock(Stock::TimedOut, &[])?;
        return statements::end_game(turn, Ending::LOSE);
    };
    statements::run(turn, script)?;
    check_health(turn)
}

/// Ends the game if the player has no health left.
pub(super) fn check_health(turn: &mut Turn) -> Flow {
    let has_health = turn.world.max_health(Id::PLAYER) > 0;
    if !has_health
        || turn
            .store
            .test(Slot::Health(Id::PLAYER), Comparison::Greater, 0)
    {
        return Ok(());
    }
    turn.tell_stock(Stock::Died, &[])?;
    statements::end_game(turn, Ending::LOSE)
}
