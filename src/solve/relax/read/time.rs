//! What may happen with no command: the opening, and all that time's passing brings.

use super::conditions::{self, is_playing};
use super::places::{self, within};
use super::statements::{self, react};
use super::{Care, Context, Lemma, Reader, Signal, Term, holding, sight, talk, travel};
use crate::engine::{Action, Slot, Tick};
use crate::solve::relax::circuit::Gate;
use crate::solve::relax::variable::{Change, Variable};
use crate::world::{
    AlarmId, Block, Comparison, Course, Cue, Id, Quality, Reaction, SceneId, ScenePhase, WithIds,
};

/// Reads all of a world but its commands, which must have been read already.
pub fn all_but_commands(reader: &mut Reader) {
    let world = reader.world;
    opening(reader);
    let mut counts = |variable, change| reader.circuit.write(Gate::ALWAYS, variable, change);
    counts(Variable::Slot(Slot::Turns), Change::Up(1));
    if let Some(clock) = &world.clock {
        counts(Variable::Slot(Slot::Time), Change::Up(clock.minutes));
        counts(Variable::TimeOfDay, Change::Up(clock.minutes));
        counts(Variable::TimeOfDay, Change::Down(0));
    }
    for &npc in &world.index.movers {
        errands(reader, npc);
        reader.with_context(Context::default(), |reader| wander(reader, npc));
    }
    for (scene, _) in world.scenes.with_ids() {
        play_scene(reader, scene);
    }
    for event in &world.events {
        when_ready(reader, Gate::ALWAYS, event, &Context::default());
    }
    if let Some(script) = &world.settings.on_timeout {
        run_apart(reader, Gate::ALWAYS, script);
    }
    if world.max_health(Id::PLAYER) > 0 {
        reader
            .vague
            .insert(Variable::Slot(Slot::Health(Id::PLAYER)));
    }
    travel::room_scripts(reader);
    talk::conversations(reader);
    holding::joins(reader);
    reader.context.here = None;
    sight::look_around(reader);
}

fn opening(reader: &mut Reader) {
    let world = reader.world;
    let guard = reader.signal(Signal::Opening);
    for (var, _) in world.vars.with_ids().filter(|(_, var)| var.ask.is_some()) {
        reader.scramble(guard, Variable::Slot(Slot::Var(var)));
    }
    for room in &world.settings.start {
        reader.set(guard, Slot::Holder(Id::PLAYER), room.number());
    }
    let context = Context {
        action: Some(Action::NONE),
        is_setting_up: true,
        ..Context::default()
    };
    reader.with_context(context, |reader| {
        statements::run(reader, guard, &world.settings.on_start, Vec::new())
    });
    for room in reader.rooms() {
        let is_there = within(reader, Id::PLAYER, room);
        let guard = reader.and(guard, is_there);
        reader.set(guard, Slot::Quality(room, Quality::Visited), 1);
        reader.send(guard, Signal::Arrives(room));
        travel::settle_in(reader, guard, room);
    }
}

fn run_apart(reader: &mut Reader, guard: Gate, script: &Block) {
    reader.with_context(Context::default(), |reader| {
        statements::run(reader, guard, script, Vec::new())
    });
}

/// Fires an event, a step or a beat, in each room that the player may be in.
fn when_ready(reader: &mut Reader, guard: Gate, reaction: &Reaction, context: &Context) {
    let is_due = is_due(reader, reaction.at);
    let guard = reader.and(guard, is_due);
    reader.wherever(context, Variable::Room, |reader, is_there, _| {
        let is_ready = conditions::is_ready(reader, reaction).yes;
        let may_fire = reader.and(guard, is_ready);
        let guard = reader.and(is_there, may_fire);
        react(reader, guard, reaction, Vec::new())
    });
}

/// Any time of day may come round again, so this only tells a search to wait.
fn is_due(reader: &mut Reader, alarm: Option<AlarmId>) -> Gate {
    alarm.map_or(Gate::ALWAYS, |alarm| {
        let minute = reader.world.alarms[alarm].minute % crate::world::DAY;
        reader.fact(Variable::TimeOfDay, Comparison::GreaterOrEqual, minute)
    })
}

/// Whether the player may live through a turn in `room`, and stay there. More time could put off a timed event.
pub fn is_safe(reader: &mut Reader, room: Id) -> Gate {
    if reader.care != Care::Thorough {
        return Gate::ALWAYS;
    }
    reader.lemma(Lemma::Safe(room), |reader| {
        let mark = reader.circuit.effects.len();
        let mut is_safe = Gate::ALWAYS;
        for (id, event) in reader.world.events.with_ids() {
            if event.at.is_some() || reader.timers.is_timed(Tick::Event(id)) {
                continue;
            }
            let context = Context {
                here: Some(room),
                must_stay_in: Some(room),
                ..Context::default()
            };
            let spares = reader.with_context(context, |reader| {
                let is_ready = conditions::is_ready(reader, event);
                let after = react(reader, is_ready.yes, event, Vec::new());
                if after == is_ready.yes {
                    Gate::ALWAYS
                } else {
                    reader.or(is_ready.no, after)
                }
            });
            is_safe = reader.and(is_safe, spares);
        }
        reader.circuit.effects.truncate(mark);
        is_safe
    })
}

fn play_scene(reader: &mut Reader, id: SceneId) {
    let scene = &reader.world.scenes[id];
    let (phase, turns) = (Slot::Scene(id), Slot::SceneTurns(id));
    let [begins, ends] = [Signal::Begin(id), Signal::End(id)].map(|signal| reader.signal(signal));
    let is_playing = is_playing(reader, id).yes;
    let is_waiting = if scene.repeats {
        Gate::ALWAYS
    } else {
        reader.fact(
            Variable::Slot(phase),
            Comparison::Equal,
            ScenePhase::Waiting as i64,
        )
    };
    on_cue(reader, is_waiting, &scene.begins, begins);
    reader.set(begins, phase, ScenePhase::JustBegun as i64);
    reader.set(begins, phase, ScenePhase::Playing as i64);
    reader.set(begins, turns, 0);
    run_apart(reader, begins, &scene.on_begin);

    reader
        .circuit
        .write(is_playing, Variable::Slot(turns), Change::Up(1));
    for (index, beat) in (0..).zip(&scene.beats) {
        let is_its_turn = reader.fact(Variable::Slot(turns), Comparison::Equal, index);
        let guard = reader.and(is_playing, is_its_turn);
        when_ready(reader, guard, beat, &Context::default());
    }

    on_cue(reader, is_playing, &scene.ends, ends);
    if let Some(length) = scene.length() {
        let is_over = reader.fact(Variable::Slot(turns), Comparison::GreaterOrEqual, length);
        reader.circuit.feed(is_over, ends);
    }
    let ends = reader.and(ends, is_playing);
    reader.set(ends, phase, ScenePhase::Ended as i64);
    run_apart(reader, ends, &scene.on_end);
}

fn on_cue(reader: &mut Reader, guard: Gate, cue: &Option<Cue>, signal: Gate) {
    let is_cued = reader.with_context(Context::default(), |reader| match cue {
        Some(Cue::At(alarm)) => is_due(reader, Some(*alarm)),
        Some(Cue::When(condition)) => conditions::truth(reader, condition).yes,
        None => Gate::NEVER,
    });
    let guard = reader.and(guard, is_cued);
    reader.circuit.feed(guard, signal);
}

/// An NPC with somewhere to go is taken to go anywhere.
fn errands(reader: &mut Reader, npc: Id) {
    let world = reader.world;
    if !world.can_act(npc) {
        return;
    }
    let mut walks = reader.fact(Variable::Slot(Slot::Goal(npc)), Comparison::NotEqual, 0);
    reader.set(walks, Slot::Goal(npc), 0);
    if let Some(schedule) = world.schedule_of(npc) {
        let progress = Variable::Slot(Slot::Step(npc));
        reader.circuit.write(Gate::ALWAYS, progress, Change::Up(1));
        if schedule.period.is_some() {
            reader.circuit.write(Gate::ALWAYS, progress, Change::To(0));
        }
        for (index, step) in (0..).zip(&schedule.steps) {
            let mut guard = reader.fact(progress, Comparison::LessOrEqual, index);
            if let Some(at) = step.at {
                let has_come =
                    reader.fact(Variable::Slot(Slot::Time), Comparison::GreaterOrEqual, at);
                guard = reader.and(guard, has_come);
            }
            guard = may_be_underway(reader, guard, npc, &step.reaction);
            if step.go != Id::NOWHERE {
                walks = reader.or(walks, guard);
            }
            let context = Context {
                action: Some(Action::by(npc)),
                ..Context::default()
            };
            reader.with_context(context, |reader| {
                react(reader, guard, &step.reaction, Vec::new())
            });
        }
    }
    travel::walk(reader, walks, npc);
}

/// A step's `when` need only have held once.
fn may_be_underway(reader: &mut Reader, guard: Gate, npc: Id, step: &Reaction) -> Gate {
    let context = Context {
        action: Some(Action::by(npc)),
        ..Context::default()
    };
    let holds = reader.with_context(context, |reader| conditions::holds(reader, &step.when).yes);
    let underway = Slot::Underway(npc);
    let has_held = reader.fact(Variable::Slot(underway), Comparison::NotEqual, 0);
    // This is only so that the variable is known to change. Any state may have it set already.
    let opening = reader.signal(Signal::Opening);
    reader.set(opening, underway, 1);
    let may_start = reader.or(holds, has_held);
    reader.and(guard, may_start)
}

fn wander(reader: &mut Reader, npc: Id) {
    let world = reader.world;
    let Some(wander) = world.character(npc).and_then(|own| own.wander.as_ref()) else {
        return;
    };
    let may_go = conditions::holds(reader, &wander.when).yes;
    let in_play = places::is_in(reader, npc, Id::NOWHERE).no;
    let guard = reader.and(may_go, in_play);
    let term = if world.has(npc, Quality::Counted) {
        Term::Pile(npc)
    } else {
        Term::Known(npc.number())
    };
    for room in reader.rooms() {
        let may_come = match &wander.course {
            Course::Rooms(rooms) => Gate::when(rooms.is_empty() || rooms.contains(&room)),
            Course::Route(rooms) => Gate::when(rooms.contains(&room)),
            Course::Follow(leader) if *leader == room => Gate::ALWAYS,
            Course::Follow(leader) => within(reader, *leader, room),
        };
        let gate = reader.and(guard, may_come);
        holding::move_thing(reader, gate, (npc, term), room);
        reader.context.here = None;
    }
}
