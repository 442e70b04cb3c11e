//! What follows each action: the clock moves on, NPCs act, scenes play and events have their chance.

use super::{Trace, Turn, Verdict, clock, errands, noticing, questions, scenes, statements};
use crate::engine::query::evaluate;
use crate::engine::{Flow, Slot};
use crate::world::{Comparison, Ending, EventId, Id, Numbered, SceneId, Stock, WithIds, World};

/// One part of the passing of time.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Tick {
    Clock,
    Npc(Id),
    TimeLimit,
    Scene(SceneId),
    Event(EventId),
    /// See [`settle`].
    Settle,
}

impl Tick {
    /// The ticks of one turn, in order.
    pub fn all(world: &World) -> impl Iterator<Item = Tick> {
        let index = &world.index;
        let needs_settling = !index.watched.is_empty() || index.has_lasting_questions;
        world
            .clock
            .iter()
            .map(|_| Tick::Clock)
            .chain(index.movers.iter().copied().map(Tick::Npc))
            .chain(world.settings.time_limit.map(|_| Tick::TimeLimit))
            .chain(world.scenes.with_ids().map(|(scene, _)| Tick::Scene(scene)))
            .chain(world.events.with_ids().map(|(event, _)| Tick::Event(event)))
            .chain(needs_settling.then_some(Tick::Settle))
    }
}

pub(super) fn pass(turn: &mut Turn) -> Flow {
    Tick::all(turn.world).try_for_each(|each| tick(turn, each))
}

pub fn tick(turn: &mut Turn, tick: Tick) -> Flow {
    turn.stack.next_scene = match tick {
        Tick::Clock | Tick::Npc(_) | Tick::TimeLimit => Some(0),
        Tick::Scene(scene) => Some(scene.index() + 1),
        Tick::Event(_) | Tick::Settle => None,
    };
    match tick {
        Tick::Clock => {
            clock::tick(turn);
            Ok(())
        }
        Tick::Npc(npc) => errands::take_turn(turn, npc),
        Tick::TimeLimit => check_time_limit(turn),
        Tick::Scene(scene) => scenes::tick(turn, scene).and_then(|()| check_health(turn)),
        Tick::Event(event) => try_event(turn, event),
        Tick::Settle => settle(turn),
    }
}

/// Brings what the player knows, and the open questions, up to date. It ends even a command that takes no time.
pub(super) fn settle(turn: &mut Turn) -> Flow {
    noticing::look_around(turn)?;
    questions::close_finished(turn)
}

fn try_event(turn: &mut Turn, id: EventId) -> Flow {
    let event = &turn.world.events[id];
    let verdict = if evaluate::has_retired(&mut turn.query(), event) {
        Verdict::Retired
    } else if event.at.is_some_and(|alarm| !clock::rings(turn, alarm)) {
        Verdict::NotDue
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

fn check_time_limit(turn: &mut Turn) -> Flow {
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
