//! What is explored, and the ways that it can turn out.

use std::collections::BTreeMap;

use rustc_hash::FxHashSet;

use super::PlayerMove;
use super::symbolic_store::{Change, SymbolicStore};
use super::{Part, Timetable};
use crate::diagnostic::{Diagnostic, Span};
use crate::engine::query::sight;
use crate::engine::turn::command::{self, Steps};
use crate::engine::turn::{noticing, questions, time};
use crate::engine::{Action, Noun, Outcome, Sense, Slot, Tick, Trace, Turn, TurnLog};
use crate::solve::budget::Undecided;
use crate::solve::reasons;
use crate::world::{Id, Type, VerbId, World};

/// The most ways that one step may turn out.
pub const MOST_RUNS: usize = 60_000;

/// Something that is executed symbolically.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Step {
    PlayerMove(PlayerMove),
    /// A player's move with no time passing after it. It is studied only where a player's move's own runs include that.
    ListItem(PlayerMove),
    /// The part of time's passing at this stop of the [`Timetable`].
    Tick(usize),
    /// Whether the player can see a thing.
    Sight(Id),
    Opening,
}

impl Step {
    pub fn action(&self) -> Option<&Action> {
        match self {
            Step::PlayerMove(PlayerMove::Act(action)) | Step::ListItem(PlayerMove::Act(action)) => {
                Some(action)
            }
            _ => None,
        }
    }
}

#[derive(Clone, Debug)]
pub enum End {
    Done,
    Refused,
    Ended(usize),
    Fault(Box<Diagnostic>),
    /// The exact value of this slot was needed.
    Imprecise(Slot),
}

/// One way that a step can turn out.
#[derive(Clone, Debug)]
pub struct Run {
    pub changes: Vec<Change>,
    pub end: End,
    /// The rooms, things and reactions that it reaches.
    pub sites: Vec<Span>,
    pub uses_chance: bool,
    pub is_inexact: bool,
    /// Whether a line is known that the parser reads as its move, in the states that it covers.
    pub is_typable: bool,
}

pub fn perform(step: &Step, timetable: &Timetable, steps: Steps, turn: &mut Turn) -> Outcome {
    match step {
        Step::PlayerMove(player_move) | Step::ListItem(player_move) => {
            let outcome = player_move.perform(steps, turn);
            if outcome == Outcome::Done && steps.passes_time {
                take_parts(timetable.afterthoughts(), None, timetable, turn);
            }
            outcome
        }
        Step::Tick(stop) => {
            let stop = timetable.stops[*stop];
            take_parts([stop.part], stop.verb, timetable, turn)
        }
        Step::Sight(thing) => command::transaction(turn, |turn| {
            sight::perceives(&mut turn.query(), Noun::of(*thing), Sense::Sight)
        }),
        Step::Opening => {
            command::place_player(turn);
            let outcome = command::open(turn);
            take_parts(timetable.afterthoughts(), None, timetable, turn);
            outcome
        }
    }
}

/// Lets these parts of a turn pass, after a command with `verb`.
fn take_parts(
    parts: impl IntoIterator<Item = Part>,
    verb: Option<VerbId>,
    timetable: &Timetable,
    turn: &mut Turn,
) -> Outcome {
    command::transaction(turn, |turn| {
        let turn = &mut turn.with_action(Action {
            verb,
            ..Action::NONE
        });
        for part in parts {
            match part {
                Part::Tick(tick) => time::tick(turn, tick)?,
                Part::Notice(thing) => noticing::notice(turn, thing)?,
                Part::CloseQuestions => questions::close_finished(turn)?,
                Part::Rewind(slot) => {
                    timetable
                        .cycles
                        .having(slot)
                        .inspect(|cycle| cycle.rewind(slot, turn.store));
                }
            }
        }
        Ok(true)
    })
}

/// The run that has just been made, unless it is a refusal that tells nothing.
pub fn finish(
    step: &Step,
    outcome: Outcome,
    store: &mut SymbolicStore,
    log: &mut TurnLog,
    world: &World,
) -> Option<Run> {
    if store.is_impossible {
        store.clear();
        return None;
    }
    let site = |trace: &Trace| match *trace {
        Trace::Reached(span) => (span.start < world.library_start).then_some(span),
        Trace::Entered(room) => {
            (outcome == Outcome::Done).then(|| world.entity(world.area_of(room)).span)
        }
        Trace::Scene(scene, _) => Some(world.scenes[scene].span),
        Trace::Step(..) | Trace::Rule(..) | Trace::Event(..) | Trace::Attempt(..) => None,
    };
    let mut sites: Vec<Span> = log.trace.iter().flatten().filter_map(site).collect();
    if let (Step::Sight(thing), Outcome::Done) = (step, outcome) {
        sites.push(world.entity(*thing).span);
    }
    let (imprecise_slot, uses_chance, is_inexact) =
        (store.imprecise_slot, store.uses_chance, store.is_inexact);
    if outcome == Outcome::Refused
        && sites.is_empty()
        && imprecise_slot.is_none()
        && !is_inexact
        && matches!(
            step,
            Step::PlayerMove(_) | Step::ListItem(_) | Step::Sight(_)
        )
    {
        store.clear();
        return None;
    }
    let mut changes = store.take_changes();
    let ending = changes
        .iter()
        .position(|(slot, _)| *slot == Slot::Ending)
        .map(|at| changes.swap_remove(at).1[0].1 as usize);
    let end = match (
        imprecise_slot,
        log.fault.take(),
        ending.and_then(|ending| ending.checked_sub(1)),
    ) {
        (Some(slot), ..) => End::Imprecise(slot),
        (_, Some(fault), _) => End::Fault(fault),
        (.., Some(ending)) => End::Ended(ending),
        _ if outcome == Outcome::Done && !matches!(step, Step::Sight(_)) => End::Done,
        _ => End::Refused,
    };
    Some(Run {
        changes,
        end,
        sites,
        uses_chance,
        is_inexact,
        is_typable: true,
    })
}

pub fn too_many_outcomes(step: &Step, time: &Timetable, runs: &[Run], world: &World) -> Undecided {
    let reached = runs.iter().rev().find_map(|run| run.sites.first().copied());
    let span = match step {
        Step::Tick(stop) => match time.stops[*stop].part {
            Part::Tick(Tick::Scene(scene)) => reached.or(Some(world.scenes[scene].span)),
            Part::Tick(Tick::Npc(id)) | Part::Notice(id) => Some(world.entity(id).span),
            Part::Tick(Tick::Event(event)) => reached.or(Some(world.events[event].span)),
            Part::Tick(_) | Part::CloseQuestions | Part::Rewind(_) => None,
        },
        Step::Sight(thing) => Some(world.entity(*thing).span),
        Step::Opening => reached.or(Some(world.settings.on_start.span)),
        Step::PlayerMove(_) | Step::ListItem(_) => reached,
    };
    let subject = span
        .map(|span| world.sources.location(span))
        .filter(|location| !location.is_empty())
        .map_or("one command".into(), |location| format!("{location}: this"));
    let advice = if runs.iter().any(|run| run.uses_chance) {
        "draw fewer random numbers at once".into()
    } else if let Some(slot) = most_varied_number(runs, world) {
        let name = reasons::describe(slot, world);
        format!("give {name} a `min` and a `max` that are close together")
    } else {
        "let it look at fewer things at once".into()
    };
    Undecided(format!(
        "{subject} can turn out in more than {MOST_RUNS} ways; {advice}"
    ))
}

/// The var or prop whose values do the most to tell `runs` apart, if it has many.
fn most_varied_number(runs: &[Run], world: &World) -> Option<Slot> {
    const MANY: usize = 16;
    let mut values: BTreeMap<Slot, FxHashSet<i64>> = BTreeMap::new();
    for (slot, pairs) in runs.iter().flat_map(|run| &run.changes) {
        if matches!(slot, Slot::Var(_) | Slot::Prop(..)) && slot.kind(world) == Some(Type::Integer)
        {
            values.entry(*slot).or_default().insert(pairs[0].0);
        }
    }
    let (slot, values) = values.into_iter().max_by_key(|(_, values)| values.len())?;
    (values.len() >= MANY).then_some(slot)
}
