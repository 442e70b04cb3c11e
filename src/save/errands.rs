//! Saves and restores where NPCs are bound: their goals, their schedules, and which way they were seen to go.

use super::edits::Edits;
use super::format::{SavedEntity, SavedStep};
use super::read::Draft;
use crate::engine::{Slot, State, Trail};
use crate::world::{Direction, Id, World};

pub fn write_step(world: &World, state: &State, npc: Id) -> SavedStep {
    let index = state.get(world, Slot::Step(npc)) as usize;
    let step = world
        .schedule_of(npc)
        .and_then(|schedule| schedule.steps.get(index));
    SavedStep {
        index,
        fingerprint: step.map(|step| step.fingerprint),
        underway: state.get(world, Slot::Underway(npc)) != 0,
        round: state.get(world, Slot::Round(npc)),
    }
}

pub fn write_trail(number: i64) -> Option<(i64, String)> {
    Trail::from_number(number).map(|trail| (trail.turn, trail.direction.id().into()))
}

pub fn restore(edits: &Edits, draft: &mut Draft, npc: Id, saved: &SavedEntity) {
    if let Some(goal) = saved.goal.as_ref().and_then(|goal| edits.entity(goal)) {
        draft.set(Slot::Goal(npc), goal.number());
    }
    if let Some(step) = &saved.step {
        restore_step(edits.world, draft, npc, step);
    }
    if let Some((turn, way)) = &saved.left
        && let Some(direction) = Direction::parse(way)
    {
        let turn = (*turn).clamp(0, draft.get(Slot::Turns));
        draft.set(Slot::Trail(npc), Trail { turn, direction }.number());
    }
}

/// A step is found by its text, the nearest of several. One that has been edited is taken to have kept its place.
fn restore_step(world: &World, draft: &mut Draft, npc: Id, saved: &SavedStep) {
    let Some(schedule) = world.schedule_of(npc) else {
        return;
    };
    let steps = &schedule.steps;
    let alike =
        (0..steps.len()).filter(|&index| Some(steps[index].fingerprint) == saved.fingerprint);
    let index = alike
        .min_by_key(|index| index.abs_diff(saved.index))
        .unwrap_or(saved.index);
    let is_over = index >= steps.len();
    match schedule.period {
        Some(_) => {
            draft.set(Slot::Step(npc), if is_over { 0 } else { index as i64 });
            draft.set(Slot::Round(npc), saved.round);
        }
        None => draft.set(Slot::Step(npc), index.min(steps.len()) as i64),
    }
    draft.set(Slot::Underway(npc), (saved.underway && !is_over).into());
}
