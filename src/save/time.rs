//! Saves and restores the clock, its alarms and the scenes.

use super::values::only_new;
use rustc_hash::FxHashMap;

use super::edits::Edits;
use super::format::{Save, SavedScene};
use super::read::Draft;
use crate::engine::{Slot, State};
use crate::world::words::lower;
use crate::world::{AlarmId, DAY, ScenePhase, WithIds, World, next_moment, written_time};

pub fn write(save: &mut Save, world: &World, state: &State) {
    let get = |slot| state.get(world, slot);
    let now = get(Slot::Time);
    save.time = (now != Slot::Time.start(world)).then_some(now);
    let overdue = alarm_keys(world).filter(|&(alarm, _)| get(Slot::Alarm(alarm)) <= now);
    save.overdue = overdue.map(|(_, key)| key).collect();
    for (id, scene) in world.scenes.with_ids() {
        let phase = get(Slot::Scene(id));
        let saved = SavedScene {
            playing: phase >= ScenePhase::Playing as i64,
            ended: phase == ScenePhase::Ended as i64,
            turns: get(Slot::SceneTurns(id)),
            cued: get(Slot::Cued(id)) != 0,
        };
        if saved != SavedScene::default() {
            save.scenes.insert(lower(&scene.id).into(), saved);
        }
    }
}

/// Each alarm, with its time and its index among those at that time.
fn alarm_keys(world: &World) -> impl Iterator<Item = (AlarmId, (String, usize))> {
    let mut counts: FxHashMap<i64, usize> = FxHashMap::default();
    world.alarms.with_ids().map(move |(id, alarm)| {
        let count = counts.entry(alarm.minute).or_default();
        *count += 1;
        (id, (written_time(alarm.minute), *count - 1))
    })
}

/// An alarm that is new, or whose time has been edited, waits until that time next comes round.
pub fn restore(edits: &Edits, draft: &mut Draft) {
    let (world, save) = (edits.world, edits.save);
    if let Some(time) = save.time.filter(|_| world.clock.is_some()) {
        draft.set(Slot::Time, time);
    }
    let now = draft.get(Slot::Time);
    for (alarm, key) in alarm_keys(world) {
        let next = next_moment(world.alarms[alarm].minute, now + 1);
        draft.set(
            Slot::Alarm(alarm),
            if save.overdue.contains(&key) {
                next - DAY
            } else {
                next
            },
        );
    }
    let ids: FxHashMap<_, _> = world
        .scenes
        .with_ids()
        .map(|(id, scene)| (lower(&scene.id), id))
        .collect();
    for (name, saved) in &save.scenes {
        let all = world
            .scenes
            .with_ids()
            .map(|(id, scene)| (id, scene.id.as_str()));
        let Some(id) = ids
            .get(name.as_str())
            .copied()
            .or_else(|| only_new(edits, "scene", all))
        else {
            draft.changes.drop_progress(name);
            continue;
        };
        let phase = match (saved.playing, saved.ended) {
            (true, _) => ScenePhase::Playing,
            (false, true) => ScenePhase::Ended,
            (false, false) => ScenePhase::Waiting,
        };
        draft.set(Slot::Scene(id), phase as i64);
        draft.set(Slot::SceneTurns(id), saved.turns);
        draft.set(Slot::Cued(id), saved.cued.into());
    }
}
