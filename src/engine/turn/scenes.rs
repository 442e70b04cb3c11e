//! Begins scenes, gives them their beats, and ends them.

use super::{Trace, Turn, acting, clock, statements};
use crate::engine::query::evaluate;
use crate::engine::{Context, Flow, Slot};
use crate::world::{Comparison, Cue, Numbered, SceneId, ScenePhase};

/// Starts a scene, or starts it again.
pub fn begin(turn: &mut Turn, id: SceneId) -> Flow {
    let has_turn_to_come = turn.stack.next_scene.is_some_and(|next| next <= id.index());
    let phase = if has_turn_to_come {
        ScenePhase::JustBegun
    } else {
        ScenePhase::Playing
    };
    set_phase(turn, id, phase);
    turn.store.set(Slot::SceneTurns(id), 0);
    turn.log.note(Trace::Scene(id, true));
    acting::as_player(turn, |turn| {
        statements::run(turn, &turn.world.scenes[id].on_begin)
    })
}

/// Ends a scene, if it is playing.
pub fn end(turn: &mut Turn, id: SceneId) -> Flow {
    if !evaluate::is_playing(&mut turn.query(), id) {
        return Ok(());
    }
    set_phase(turn, id, ScenePhase::Ended);
    turn.log.note(Trace::Scene(id, false));
    acting::as_player(turn, |turn| {
        statements::run(turn, &turn.world.scenes[id].on_end)
    })
}

/// The scene's part in a turn.
pub fn tick(turn: &mut Turn, id: SceneId) -> Flow {
    let scene = &turn.world.scenes[id];
    let phase = turn.store.get(Slot::Scene(id));
    let is_cued = is_cued_to_begin(turn, id, phase)?;
    if phase == ScenePhase::JustBegun as i64 {
        set_phase(turn, id, ScenePhase::Playing);
    } else if phase == ScenePhase::Playing as i64 {
        play_beat(turn, id)?;
    } else if is_cued {
        begin(turn, id)?;
    }
    let is_over = match &scene.ends {
        // The alarm is heard in every turn, so that a time which went by before the scene began cannot end it.
        Some(Cue::At(alarm)) => clock::rings(turn, *alarm),
        Some(cue) => evaluate::is_playing(&mut turn.query(), id) && holds(turn, id, cue)?,
        None => false,
    };
    if is_over
        || scene.length().is_some_and(|turns| {
            turn.store
                .test(Slot::SceneTurns(id), Comparison::GreaterOrEqual, turns)
        })
    {
        end(turn, id)?;
    }
    Ok(())
}

fn is_cued_to_begin(turn: &mut Turn, id: SceneId, phase: i64) -> Flow<bool> {
    let scene = &turn.world.scenes[id];
    let Some(cue) = scene
        .begins
        .as_ref()
        .filter(|_| scene.repeats || phase == ScenePhase::Waiting as i64)
    else {
        return Ok(false);
    };
    let is_true = holds(turn, id, cue)?;
    if !scene.repeats || matches!(cue, Cue::At(_)) {
        return Ok(is_true);
    }
    let was_true = turn.store.get(Slot::Cued(id)) != 0;
    turn.store.set(Slot::Cued(id), is_true.into());
    Ok(is_true && !was_true)
}

fn holds(turn: &mut Turn, id: SceneId, cue: &Cue) -> Flow<bool> {
    let span = turn.world.scenes[id].span;
    match cue {
        Cue::At(alarm) => Ok(clock::rings(turn, *alarm)),
        Cue::When(condition) => turn
            .query()
            .with_span(span, |query| evaluate::truth(query, condition)),
    }
}

fn play_beat(turn: &mut Turn, id: SceneId) -> Flow {
    let beats = &turn.world.scenes[id].beats;
    let turns = Slot::SceneTurns(id);
    let has_a_beat =
        !beats.is_empty() && turn.store.test(turns, Comparison::Less, beats.len() as i64);
    let beat = has_a_beat
        .then(|| turn.store.get(turns))
        .and_then(|played| beats.get(played as usize));
    turn.store.add(turns, 1);
    match beat {
        Some(beat) if evaluate::is_ready(&mut turn.query(), beat)? => statements::react(turn, beat),
        _ => Ok(()),
    }
}

fn set_phase(turn: &mut Turn, id: SceneId, phase: ScenePhase) {
    turn.store.set(Slot::Scene(id), phase as i64);
}
