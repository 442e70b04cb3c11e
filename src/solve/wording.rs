//! The sentences about a solution that the command line and the studio share.

use super::{Slips, Solution, Stage};
use crate::diagnostic::count;

pub fn describe_slips(slips: &Slips) -> String {
    format!(
        "Slips: {} tried at {} of the walkthrough. {} won again, {} fatal, {} and {} open. That is evidence, and no proof.",
        count(slips.tried(), "other command"),
        count(slips.steps, "step"),
        slips.won_again,
        slips.fatal,
        count(slips.soft_locks, "soft-lock"),
        slips.open
    )
}

/// The limits of the verdict on soft-locks, and what to do next.
pub fn notes(solution: &Solution) -> Vec<&'static str> {
    let has_soft_locks = solution.soft_lock_free == Some(false) && solution.winnable == Some(true);
    let mut notes = Vec::new();
    let has_others = solution.free_but_for_deadlines == Some(false);
    if has_soft_locks && has_others && solution.states.is_none() {
        notes.push("Not every state was looked at, so there may be other causes. Mend these, and solve again.");
    }
    if has_soft_locks && has_others && !solution.allows_dead_ends {
        notes.push("If the player is meant to be able to get stuck, put \"dead_ends\" in the `allow` list of [world].");
    } else if has_soft_locks && !solution.allows_dead_ends && !solution.allows_deadline {
        notes.push("If the player is meant to be able to run out of time, put \"deadline\" in the `allow` list of [world].");
    }
    if solution.assumes_single_commands && solution.undecided.is_none() {
        notes.push("The proof plans with single commands. A list, which does more in one turn, makes a difference here.");
    }
    if solution.ignores_time_limit {
        notes.push("The clock was stopped: this is about a player who takes no time.");
    }
    notes
}

pub fn soft_lock_freedom(solution: &Solution) -> String {
    let answer = match (solution.soft_lock_free, solution.states) {
        (Some(true), Some(states)) => {
            format!("Yes: proved free of soft-locks, in {}.", all_states(states))
        }
        (Some(true), None) => {
            "Yes: proved free of soft-locks, as every move can be taken back or only helps.".into()
        }
        (None, _) if solution.free_but_for_deadlines == Some(true) && !solution.allows_deadline => {
            "Undecided whether time can run out, but proved free of any other soft-lock.".into()
        }
        _ if solution.free_but_for_deadlines == Some(true) => {
            let allowed = if solution.allows_deadline {
                ", which the world allows"
            } else {
                ""
            };
            format!(
                "Yes, but for running out of time{allowed}: proved free of any other soft-lock."
            )
        }
        (Some(false), _) if solution.soft_locks.is_empty() => {
            "No: there are soft-locks, though no path to one was found that replays.".into()
        }
        (Some(false), _) => format!(
            "No: {} found{}.",
            count(solution.soft_locks.len(), "soft-lock"),
            if solution.allows_dead_ends {
                ", which the world allows"
            } else {
                ""
            }
        ),
        (None, _) => "Undecided.".into(),
    };
    format!("Can it always be won? {answer}")
}

fn all_states(states: f64) -> String {
    match states {
        ..1e6 => format!("all {}", count(states as usize, "state")),
        ..1e9 => format!("all of its {:.0} million states", states / 1e6),
        _ => format!(
            "all of its states, whose number has {:.0} digits",
            states.log10().floor() + 1.0
        ),
    }
}

pub fn stage_label(stage: Stage) -> &'static str {
    match stage {
        Stage::Reading => "Trying every command",
        Stage::Walkthrough => "Looking for a win",
        Stage::Proving => "Proving",
        Stage::Explaining => "Finding paths",
        Stage::Slipping => "Trying slips",
    }
}
