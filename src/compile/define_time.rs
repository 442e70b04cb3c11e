//! Compiles scenes and schedules, and the times that they and events wait for.

use super::checker::{Checker, Context, Owner};
use super::define_reactions::{Identity, reaction, text_or_reaction, tidy};
use super::resolve::{self, Sort};
use crate::diagnostic::{Diagnostic, Problem, Span};
use crate::source::{self, Documents, Located, Text};
use crate::world::words::lower;
use crate::world::{
    Alarm, AlarmId, Cue, DAY, Id, Memory, Numbered, Scene, Schedule, ScheduleStep, next_moment,
};

pub fn no_clock(span: Span) -> Diagnostic {
    let hint = "declare one:\n[clock]\nstart = \"20:00\"".to_string();
    Problem::NoSuchFeature("`[clock]`").at(span).hint(hint)
}

pub fn require_clock(span: Span, checker: &mut Checker) -> Option<()> {
    match checker.world.clock {
        Some(_) => Some(()),
        None => checker.fail(no_clock(span)),
    }
}

fn time_of_day(text: &Text, checker: &mut Checker) -> Option<i64> {
    require_clock(text.span, checker)?;
    resolve::time_of_day(text, checker.report)
}

pub fn alarm(text: &Text, checker: &mut Checker) -> Option<AlarmId> {
    let minute = time_of_day(text, checker)?;
    let alarms = &mut checker.findings.alarms;
    alarms.push(Alarm { minute });
    Some(AlarmId::from_index(alarms.len() - 1))
}

pub fn scenes(documents: &Documents, checker: &mut Checker) -> Vec<Scene> {
    let written = documents
        .world
        .iter()
        .flat_map(|document| document.scenes.iter());
    written
        .map(|(id, written)| scene(id, written, checker))
        .collect()
}

fn scene(id: &Text, written: &source::Scene, checker: &mut Checker) -> Scene {
    checker.owner = Owner::Named(id.span);
    if written.repeats && written.begins.is_none() {
        checker
            .report
            .add(Problem::missing("a scene that `repeats`", "`begins`").at(id.span));
    }
    let triggers = || vec![lower(id).into()];
    Scene {
        id: id.value.clone(),
        span: id.span,
        begins: written.begins.as_ref().and_then(|text| cue(text, checker)),
        ends: written.ends.as_ref().and_then(|text| cue(text, checker)),
        lasts: resolve::at_least(&written.lasts, 1, "lasts", checker.report),
        repeats: written.repeats,
        on_begin: checker.optional_script(&written.on_begin),
        beats: written
            .beats
            .iter()
            .map(|beat| text_or_reaction(beat, Identity::new("beat", &triggers), checker))
            .collect(),
        on_end: checker.optional_script(&written.on_end),
    }
}

/// Text that starts with a digit and has no operator in it is meant as a time.
fn cue(text: &Text, checker: &mut Checker) -> Option<Cue> {
    let is_time = text
        .trim_start()
        .starts_with(|letter: char| letter.is_ascii_digit())
        && !text.contains(['<', '>', '=']);
    if is_time {
        alarm(text, checker).map(Cue::At)
    } else {
        checker.condition_in(text, Context::Anywhere).map(Cue::When)
    }
}

/// There is none if it has no steps.
pub fn schedule(
    npc: &str,
    written: &[Located<source::ScheduleStep>],
    repeats: bool,
    checker: &mut Checker,
) -> Option<Schedule> {
    let mut steps: Vec<ScheduleStep> = written
        .iter()
        .map(|written| step(npc, written, checker))
        .collect();
    let mut latest = 0;
    for at in steps.iter_mut().filter_map(|step| step.at.as_mut()) {
        latest = next_moment(*at, latest);
        *at = latest;
    }
    let earliest = steps.iter().find_map(|step| step.at).unwrap_or(0);
    // Times that have all gone by when the game starts are those of the next day.
    let start = checker.world.clock.as_ref().map_or(0, |clock| clock.start);
    if !repeats && latest < start {
        for at in steps.iter_mut().filter_map(|step| step.at.as_mut()) {
            *at += DAY;
        }
    }
    let days = (latest - earliest) / DAY + 1;
    (!steps.is_empty()).then(|| Schedule {
        steps,
        period: repeats.then_some(days * DAY),
    })
}

fn step(npc: &str, written: &Located<source::ScheduleStep>, checker: &mut Checker) -> ScheduleStep {
    let shared = &written.reaction;
    let keys = [
        written.at.as_deref(),
        written.go.as_ref(),
        shared.when.as_ref(),
        shared.say.as_ref(),
        shared.script.as_ref(),
    ];
    let texts = keys.map(|text| text.map(|text| text.value.clone()).unwrap_or_default());
    let kind = format!("step of {}", lower(npc));
    let triggers = || vec![tidy(&texts[..2].join(" "))];
    let go = written
        .go
        .as_ref()
        .and_then(|go| checker.entity(go, Sort::Destination));
    ScheduleStep {
        at: written.at.as_ref().and_then(|at| time_of_day(at, checker)),
        go: go.unwrap_or(Id::NOWHERE),
        reaction: reaction(
            shared,
            written.span,
            Identity::new(&kind, &triggers),
            Context::Anywhere,
            checker,
        ),
        fingerprint: match &shared.id {
            Some(id) => Memory::fingerprint(&[lower(id).into()]),
            None => Memory::fingerprint(&texts),
        },
    }
}
