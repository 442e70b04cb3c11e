//! Takes an NPC through the steps of a schedule.

use super::{Trace, Turn, acting, errands, statements};
use crate::engine::query::evaluate;
use crate::engine::{Action, Flow, Slot};
use crate::world::{Comparison, Id, Schedule, ScheduleStep};

/// Gives whether the schedule has taken up the NPC's turn. It has not while a step waits, nor once it is over.
pub fn follow(turn: &mut Turn, npc: Id) -> Flow<bool> {
    let Some(schedule) = turn.world.schedule_of(npc) else {
        return Ok(false);
    };
    let index = catch_up(turn, npc, schedule);
    let Some(step) = schedule.steps.get(index) else {
        return Ok(false);
    };
    if evaluate::has_retired(&mut turn.query(), &step.reaction) {
        go_on(turn, npc, schedule, index + 1);
        return Ok(false);
    }
    if !may_start(turn, npc, step)? {
        return Ok(false);
    }
    turn.log.note(Trace::Step(npc, index));
    if step.go != Id::NOWHERE && !errands::is_at(turn, npc, step.go)? {
        errands::walk(turn, npc, step.go)?;
        return Ok(true);
    }
    go_on(turn, npc, schedule, index + 1);
    acting::is_done(turn, |turn| {
        acting::as_npc(turn, npc, |turn| statements::react(turn, &step.reaction))
    })?;
    Ok(true)
}

/// Moves on to the last step whose `at` has come, if that is a later one. It gives the index of the step in hand.
fn catch_up(turn: &mut Turn, npc: Id, schedule: &Schedule) -> usize {
    let first_at = schedule.steps.iter().find_map(|step| step.at);
    if let (Some(period), Some(first_at)) = (schedule.period, first_at)
        && has_come(turn, npc, first_at + period)
    {
        let rounds = turn
            .store
            .classify(Slot::Time, &|now| (now - first_at) / period);
        turn.store.set(Slot::Round(npc), rounds * period);
        start_step(turn, npc, 0);
    }
    let current = turn.store.get(Slot::Step(npc)) as usize;
    let mut latest = current;
    for (index, step) in schedule.steps.iter().enumerate().skip(current + 1) {
        match step.at {
            Some(at) if has_come(turn, npc, at) => latest = index,
            Some(_) => break,
            None => {}
        }
    }
    if latest != current {
        start_step(turn, npc, latest);
    }
    latest
}

/// Whether the clock has reached a step's `at`, in the present round.
fn has_come(turn: &mut Turn, npc: Id, at: i64) -> bool {
    let due = at + turn.store.get(Slot::Round(npc));
    turn.store.test(Slot::Time, Comparison::GreaterOrEqual, due)
}

/// A step's `when` need only hold once.
fn may_start(turn: &mut Turn, npc: Id, step: &ScheduleStep) -> Flow<bool> {
    if step.at.is_some_and(|at| !has_come(turn, npc, at)) {
        return Ok(false);
    }
    if step.reaction.when.is_none() || turn.store.get(Slot::Underway(npc)) != 0 {
        return Ok(true);
    }
    let holds = evaluate::condition_holds(
        &mut turn.with_action(Action::by(npc)).query(),
        &step.reaction,
    )?;
    turn.store.set(Slot::Underway(npc), holds.into());
    Ok(holds)
}

fn go_on(turn: &mut Turn, npc: Id, schedule: &Schedule, next: usize) {
    let Some(period) = schedule.period.filter(|_| next == schedule.steps.len()) else {
        return start_step(turn, npc, next);
    };
    if schedule.steps.iter().any(|step| step.at.is_some()) {
        let round = turn.store.get(Slot::Round(npc));
        turn.store.set(Slot::Round(npc), round + period);
    }
    start_step(turn, npc, 0);
}

fn start_step(turn: &mut Turn, npc: Id, index: usize) {
    turn.store.set(Slot::Step(npc), index as i64);
    turn.store.set(Slot::Underway(npc), 0);
}
