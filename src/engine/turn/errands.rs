//! An NPC's own turn: a step towards a goal, a step of a schedule, or else wandering.

use super::{Turn, acting, dispatch, schedules, time, wandering};
use crate::engine::query::exits;
use crate::engine::{Action, Flow, Noun, Slot};
use crate::world::{Id, Quality, Road};

pub fn take_turn(turn: &mut Turn, npc: Id) -> Flow {
    if !turn.world.index.has_actors || !turn.world.can_act(npc) {
        return wandering::wander(turn, npc);
    }
    if turn.store.get(Slot::Busy(npc)) != 0 {
        turn.store.set(Slot::Busy(npc), 0);
    } else if !pursue_goal(turn, npc)? && !schedules::follow(turn, npc)? {
        wandering::wander(turn, npc)?;
    }
    time::check_health(turn)
}

/// Gives whether the NPC had a goal to spend this turn on.
fn pursue_goal(turn: &mut Turn, npc: Id) -> Flow<bool> {
    let goal = Id::from_number(turn.store.get(Slot::Goal(npc)));
    if goal == Id::NOWHERE || check_arrival(turn, npc, goal)? {
        return Ok(false);
    }
    walk(turn, npc, goal)?;
    check_arrival(turn, npc, goal)?;
    Ok(true)
}

/// Gives whether the NPC has come to `goal`, which is then their goal no more.
pub fn check_arrival(turn: &mut Turn, npc: Id, goal: Id) -> Flow<bool> {
    let has_arrived = is_at(turn, npc, goal)?;
    if has_arrived && turn.store.get(Slot::Goal(npc)) == goal.number() {
        turn.store.set(Slot::Goal(npc), 0);
    }
    Ok(has_arrived)
}

/// Whether the NPC is in the room `goal`, or in the room that has it.
pub fn is_at(turn: &mut Turn, npc: Id, goal: Id) -> Flow<bool> {
    let room = turn.query().room_of(Noun::of(npc))?;
    Ok(room != Id::NOWHERE && room == destination(turn, npc, goal)?)
}

/// For a board that is its starting cell, and for a thing in several rooms the NPC's own if it is one.
fn destination(turn: &mut Turn, npc: Id, goal: Id) -> Flow<Id> {
    let goal = turn.world.board(goal).map_or(goal, |board| board.start);
    turn.query().with_viewer(npc).room_of(Noun::of(goal))
}

/// One step towards `goal`. With no way there, or if the step is refused, the NPC waits.
pub fn walk(turn: &mut Turn, npc: Id, goal: Id) -> Flow {
    let Some(road) = next_road(&mut turn.with_action(Action::by(npc)), goal)? else {
        return Ok(());
    };
    acting::is_done(turn, |turn| {
        acting::as_npc(turn, npc, |turn| take_road(turn, &road))
    })
    .map(drop)
}

/// The first road of the actor's way to `goal`.
pub fn next_road(turn: &mut Turn, goal: Id) -> Flow<Option<Road>> {
    let npc = turn.action.actor;
    let from = turn.query().room_of(Noun::of(npc))?;
    let to = destination(turn, npc, goal)?;
    if from == Id::NOWHERE || to == Id::NOWHERE {
        return Ok(None);
    }
    let mut route = turn
        .store
        .routes()
        .and_then(|routes| routes.remove(&npc))
        .unwrap_or_default();
    let road = route.next(&mut turn.query(), from, to)?;
    if let Some(routes) = turn.store.routes() {
        routes.insert(npc, route);
    }
    Ok(road)
}

/// The actor unlocks any door on the road, and goes. If `go` would not, they get up and open the door first.
pub fn take_road(turn: &mut Turn, road: &Road) -> Flow {
    let world = turn.world;
    let jobs = &world.grammar.jobs;
    if !world.settings.implicit_actions {
        get_up(turn)?;
    }
    if road.door != Id::NOWHERE && exits::is_shut(&mut turn.query(), road.from, road.to) {
        if turn.query().is(road.door, Quality::Locked) {
            let mut unlock = dispatch::step(turn, jobs.unlock, Noun::of(road.door));
            unlock.nouns[1] = Noun::of(world.thing(road.door).map_or(Id::NOWHERE, |door| door.key));
            dispatch::perform_unchecked(turn, unlock)?;
        }
        if !world.settings.implicit_actions {
            let open = dispatch::step(turn, jobs.open, Noun::of(road.door));
            dispatch::perform_unchecked(turn, open)?;
        }
    }
    let go = Action {
        direction: Some(road.direction),
        ..dispatch::step(turn, jobs.go, Noun::NONE)
    };
    dispatch::perform(turn, go).map(drop)
}

/// The actor gets out of all that they are in, as far as a vehicle.
fn get_up(turn: &mut Turn) -> Flow {
    let actor = turn.action.actor;
    while let Some(holder) = turn.store.carrier(actor)
        && !turn.world.has(holder, Quality::Vehicle)
    {
        let get_out = dispatch::step(turn, turn.world.grammar.jobs.get_out, Noun::of(holder));
        dispatch::perform(turn, get_out)?;
        if turn.query().is_in(actor, holder) {
            break;
        }
    }
    Ok(())
}
