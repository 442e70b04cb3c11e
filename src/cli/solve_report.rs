//! What the solver found, for people and as JSON.

use serde_json::{Value, json};

use super::failure::count;
use crate::World;
use crate::diagnostic::{self, printable};
use crate::solve::{Path, Solution};

pub fn json(solution: &Solution, world: &World) -> String {
    let clean = |text: &str| printable(text).into_owned();
    let commands = |path: &Path| {
        path.commands
            .iter()
            .map(|command| clean(command))
            .collect::<Vec<_>>()
    };
    let walkthrough = solution.walkthrough.as_ref();
    let endings = solution.endings.iter().map(|ending| json!({ "id": ending.id, "won": ending.won, "path": commands(&ending.path), "seed": ending.path.seed }));
    let locks = solution
        .soft_locks
        .iter()
        .map(|lock| json!({ "path": commands(&lock.path), "seed": lock.path.seed, "reason": clean(&lock.reason) }));
    let faults = solution.faults.iter().map(|(fault, path)| {
        let place = clean(&world.compiled.sources.location(fault.span));
        json!({ "path": path.as_ref().map(commands), "seed": path.as_ref().map(|path| path.seed), "reason": fault.problem.to_string(), "place": place })
    });
    json!({
        "winnable": solution.winnable,
        "walkthrough": walkthrough.map(commands),
        "shortest": walkthrough.is_some_and(|path| path.is_shortest),
        "seed": walkthrough.map(|path| path.seed),
        "soft_lock_free": solution.soft_lock_free,
        "soft_locks": locks.collect::<Value>(),
        "unreachable": solution.unreachable.iter().map(|entry| clean(&entry.name)).collect::<Value>(),
        "endings": endings.collect::<Value>(),
        "faults": faults.collect::<Value>(),
        "states": solution.states,
        "assumes": Vec::from_iter(solution.assumes_single_commands.then_some("single_commands")),
        "undecided": solution.undecided.as_deref().map(clean),
    })
    .to_string()
}

pub fn text(solution: &Solution, world: &World, dead_ends_are_meant: bool) -> String {
    let mut sections = vec![world.title().to_string(), winnability(solution)];
    let endings = solution
        .endings
        .iter()
        .map(|ending| (if ending.won { "win" } else { "loss" }, ending));
    sections.extend(endings.map(|(kind, ending)| {
        format!(
            "The ending `{}`, a {kind}, {}",
            ending.id,
            walk(&ending.path)
        )
    }));
    if solution.winnable != Some(false) {
        sections.push(verdict(solution, dead_ends_are_meant));
        sections.extend(solution.soft_locks.iter().zip(1..).map(|(lock, number)| {
            format!(
                "{number}. Stuck because {}, {}",
                lock.reason,
                walk(&lock.path)
            )
        }));
    }
    for (fault, path) in &solution.faults {
        let shown = diagnostic::render(fault, &world.compiled.sources, false);
        sections.push(format!(
            "A fault can be reached{}\n{shown}",
            path.as_ref()
                .map_or(", with great luck:".into(), |path| format!(
                    " {}",
                    walk(path)
                ))
        ));
    }
    if !solution.unreachable.is_empty() {
        let entries = solution
            .unreachable
            .iter()
            .map(|entry| format!("\n  {}", entry.description));
        sections.push(format!("No play can reach:{}", entries.collect::<String>()));
    }
    sections.extend(
        solution
            .undecided
            .as_ref()
            .map(|reason| wrapped(&format!("Undecided: {reason}."), "")),
    );
    if solution.soft_lock_free.is_some() {
        let has_soft_locks =
            solution.soft_lock_free == Some(false) && solution.winnable == Some(true);
        let notes = [
            (
                has_soft_locks && solution.states.is_none(),
                "There were too many states to look at all, so there may be other causes. Mend these, and solve again.",
            ),
            (
                has_soft_locks && !dead_ends_are_meant,
                "If the player is meant to be able to get stuck, or to run short of turns, put \"dead_ends\" in the\n`allow` list of [world].",
            ),
            (
                solution.assumes_single_commands && solution.undecided.is_none(),
                "The proof plans with single commands. A list, which does more in one turn, makes a difference here.",
            ),
            (
                world.compiled.settings.time_limit.is_some(),
                "The clock was stopped: this is about a player who takes no time.",
            ),
        ];
        sections.extend(
            notes
                .into_iter()
                .filter(|(applies, _)| *applies)
                .map(|(_, note)| note.into()),
        );
    }
    printable(&sections.join("\n\n")).into()
}

fn winnability(solution: &Solution) -> String {
    match (solution.winnable, &solution.walkthrough) {
        (_, Some(path)) => format!("Can it be won? Yes, {}", walk(path)),
        (Some(true), None) => "Can it be won? Yes, though no path was found that replays.".into(),
        (Some(false), None) => "Can it be won? No: no play reaches a `win`.".into(),
        (None, None) => "Can it be won? Undecided.".into(),
    }
}

fn verdict(solution: &Solution, dead_ends_are_meant: bool) -> String {
    let answer = match (solution.soft_lock_free, solution.states) {
        (Some(true), Some(states)) => {
            format!("Yes: proved free of soft-locks, in {}.", all_states(states))
        }
        (Some(true), None) => {
            "Yes: proved free of soft-locks, as every move can be taken back or only helps.".into()
        }
        (Some(false), _) if solution.soft_locks.is_empty() => {
            "No: there are soft-locks, though no path to one was found that replays.".into()
        }
        (Some(false), _) => format!(
            "No: {} found{}.",
            count(solution.soft_locks.len(), "soft-lock"),
            if dead_ends_are_meant {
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

/// "in 3 commands (--seed 0):", and the commands as one chain, in which a long run of one is counted.
fn walk(path: &Path) -> String {
    if path.commands.is_empty() {
        return format!("from the very start (--seed {}).", path.seed);
    }
    let are_keys = path
        .commands
        .iter()
        .all(|command| command.chars().count() == 1);
    let (length, shortest) = (
        count(path.commands.len(), "command"),
        if path.is_shortest {
            ", the shortest"
        } else {
            ""
        },
    );
    let runs = path
        .commands
        .chunk_by(String::eq)
        .flat_map(|run| match run.len() {
            times @ 10.. if !are_keys => vec![format!("{} ({times} times)", run[0])],
            _ => run.to_vec(),
        });
    let chain = runs
        .collect::<Vec<_>>()
        .join(if are_keys { " " } else { ". " });
    format!(
        "in {length}{shortest} (--seed {}):\n{}",
        path.seed,
        wrapped(&chain, "  ")
    )
}

fn wrapped(text: &str, indent: &str) -> String {
    let options = textwrap::Options::new(100)
        .word_separator(textwrap::WordSeparator::AsciiSpace)
        .word_splitter(textwrap::WordSplitter::NoHyphenation);
    textwrap::fill(
        text,
        options
            .break_words(false)
            .initial_indent(indent)
            .subsequent_indent(indent),
    )
}
