//! Runs the solver, and gives what it finds as games that the studio can play.

use std::cell::RefCell;

use serde::Serialize;

use super::place::Place;
use super::play::{Move, MoveKind, Recording};
use crate::game::World;
use crate::solve::wording;
use crate::tools::{self, Found, Path, SoftLock, Solution, SolveOptions, Verdict};

/// What the solver says while it is still at work.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub enum SolverNews {
    Stage(&'static str),
    Found(Discovery),
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Solved {
    #[cfg_attr(test, ts(type = "\"sound\" | \"flawed\" | \"undecided\""))]
    verdict: &'static str,
    answer: String,
    discoveries: Vec<Discovery>,
    notes: Vec<String>,
}

/// A win, an ending, a soft-lock or a fault.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Discovery {
    title: String,
    reason: Option<String>,
    /// A play that gets there.
    game: Option<Recording>,
    /// The rule that is to blame.
    place: Option<Place>,
}

/// It has no time limit. The studio stops it by ending its worker, and keeps the news so far.
pub fn solve(world: &World, transcripts: Vec<String>, tell: &dyn Fn(&str)) -> Solved {
    let send = |news: SolverNews| tell(&serde_json::json!(news).to_string());
    // The search and the proof take turns many times a second, so each stage is told of only as it first begins.
    let stages = RefCell::new(Vec::new());
    let note_stage = |stage| {
        if !stages.borrow().contains(&stage) {
            stages.borrow_mut().push(stage);
            send(SolverNews::Stage(wording::stage_label(stage)));
        }
        None
    };
    let note_finding = |found: Found| {
        send(SolverNews::Found(match found {
            Found::Walkthrough(path) => reached("A way to win", path, world),
            Found::SoftLock(lock) => soft_lock(lock, world),
        }))
    };
    let options = SolveOptions {
        transcripts,
        ..SolveOptions::default()
    };
    let solution = tools::solve_and_tell(world, options, note_stage, note_finding);
    Solved {
        verdict: match solution.verdict() {
            Verdict::Sound => "sound",
            Verdict::Flawed => "flawed",
            Verdict::Undecided => "undecided",
        },
        answer: match solution.winnable {
            Some(false) => "It cannot be won at all: no play reaches a `win`.".into(),
            _ => wording::soft_lock_freedom(&solution),
        },
        discoveries: discoveries(&solution, world),
        notes: notes(&solution),
    }
}

fn discoveries(solution: &Solution, world: &World) -> Vec<Discovery> {
    let mut all = Vec::from_iter(
        solution
            .soft_locks
            .iter()
            .map(|lock| soft_lock(lock, world)),
    );
    for fault in &solution.faults {
        all.push(Discovery {
            title: "A mistake that play can run into".into(),
            reason: Some(fault.finding.message.clone()),
            game: fault.path.as_ref().map(|path| recording(path, world)),
            place: fault.finding.start.clone().map(Place::from),
        });
    }
    all.extend(
        solution
            .walkthrough
            .iter()
            .map(|path| reached("A way to win", path, world)),
    );
    for ending in &solution.endings {
        all.push(reached(
            &format!("The ending “{}”", ending.id),
            &ending.path,
            world,
        ));
    }
    all
}

fn notes(solution: &Solution) -> Vec<String> {
    let mut notes = Vec::from_iter(solution.slips.as_ref().map(wording::describe_slips));
    for entry in &solution.unreachable {
        notes.push(format!("No play can reach {}.", entry.description));
    }
    notes.extend(
        solution
            .undecided
            .iter()
            .map(|reason| format!("Undecided: {reason}.")),
    );
    if !solution.soft_locks.is_empty() {
        notes.push("There may be others. Mend these, and ask again.".into());
    }
    if solution.soft_lock_free.is_some() {
        notes.extend(wording::notes(solution).into_iter().map(String::from));
    }
    notes
}

fn reached(title: &str, path: &Path, world: &World) -> Discovery {
    Discovery {
        title: title.into(),
        reason: None,
        game: Some(recording(path, world)),
        place: None,
    }
}

fn soft_lock(lock: &SoftLock, world: &World) -> Discovery {
    Discovery {
        reason: Some(format!("The player is stuck because {}.", lock.reason)),
        place: lock
            .culprit
            .as_ref()
            .and_then(|culprit| Place::parse(&culprit.place)),
        ..reached("A soft-lock", &lock.path, world)
    }
}

fn recording(path: &Path, world: &World) -> Recording {
    let kind = if world.compiled.keys.is_empty() {
        MoveKind::Line
    } else {
        MoveKind::Key
    };
    let answers = path.answers.iter().map(|answer| (MoveKind::Line, answer));
    let inputs = answers.chain(path.commands.iter().map(|command| (kind, command)));
    Recording {
        seed: path.seed.to_string(),
        moves: inputs
            .map(|(kind, input)| Move {
                kind,
                input: input.clone(),
                wait: 0,
            })
            .collect(),
    }
}
