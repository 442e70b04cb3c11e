//! What the solver found, for people and as JSON.

use serde_json::{Value, json};

use crate::diagnostic::{count, printable};
use crate::solve::wording::{describe_slips, notes, soft_lock_freedom};
use crate::tools::{Found, NamedEnding, Path, ReachableFault, Slips, SoftLock, Solution};

/// From this many times on, a command that is repeated is shown once, with its count.
const LONG_RUN: usize = 10;

pub fn json(solution: &Solution) -> String {
    let walkthrough = solution.walkthrough.as_ref();
    let unreachable = solution
        .unreachable
        .iter()
        .map(|entry| printable(&entry.name));
    json!({
        "winnable": solution.winnable,
        "walkthrough": walkthrough.map(commands_json),
        "shortest": walkthrough.is_some_and(|path| path.is_shortest),
        "seed": walkthrough.map(|path| path.seed),
        "soft_lock_free": solution.soft_lock_free,
        "soft_locks": solution.soft_locks.iter().map(soft_lock_json).collect::<Value>(),
        "deadline_only": solution.free_but_for_deadlines.filter(|_| solution.soft_lock_free == Some(false)),
        "slips": solution.slips.as_ref().map(slips_json),
        "unreachable": unreachable.collect::<Value>(),
        "endings": solution.endings.iter().map(ending_json).collect::<Value>(),
        "faults": solution.faults.iter().map(fault_json).collect::<Value>(),
        "states": solution.states,
        "assumes": Vec::from_iter(solution.assumes_single_commands.then_some("single_commands")),
        "undecided": solution.undecided.as_deref().map(printable),
    })
    .to_string()
}

fn commands_json(path: &Path) -> Value {
    path.commands
        .iter()
        .map(|command| printable(command))
        .collect()
}

fn soft_lock_json(lock: &SoftLock) -> Value {
    json!({
        "path": commands_json(&lock.path),
        "seed": lock.path.seed,
        "reason": printable(&lock.reason),
        "deadline": lock.is_deadline,
        "move": lock.path.commands.last().map(|command| printable(command)),
        "place": lock.culprit.as_ref().map(|culprit| printable(&culprit.place)),
    })
}

fn slips_json(slips: &Slips) -> Value {
    json!({
        "tried": slips.tried(),
        "won_again": slips.won_again,
        "fatal": slips.fatal,
        "soft_locks": slips.soft_locks,
        "open": slips.open,
        "steps": slips.steps,
    })
}

fn ending_json(ending: &NamedEnding) -> Value {
    json!({
        "id": ending.id,
        "won": ending.won,
        "path": commands_json(&ending.path),
        "seed": ending.path.seed,
    })
}

fn fault_json(fault: &ReachableFault) -> Value {
    let place = match &fault.finding.start {
        Some(start) => format!("{}:{}:{}", start.file, start.line, start.column),
        None => String::new(),
    };
    json!({
        "path": fault.path.as_ref().map(commands_json),
        "seed": fault.path.as_ref().map(|path| path.seed),
        "reason": fault.finding.message,
        "place": printable(&place),
    })
}

/// What is shown of a finding while the solver is still at work.
pub fn news(found: Found) -> String {
    let text = match found {
        Found::Walkthrough(path) => format!("Found a win {}", describe_path(path)),
        Found::SoftLock(lock) => format!("Found a soft-lock. {}", describe_soft_lock(lock, false)),
    };
    printable(&text).into()
}

pub fn text(solution: &Solution, title: &str) -> String {
    let mut sections = vec![title.to_string(), winnability(solution)];
    for ending in &solution.endings {
        let kind = if ending.won { "win" } else { "loss" };
        let path = describe_path(&ending.path);
        sections.push(format!("The ending `{}`, a {kind}, {path}", ending.id));
    }
    if solution.winnable != Some(false) {
        sections.push(soft_lock_freedom(solution));
        for (lock, number) in solution.soft_locks.iter().zip(1..) {
            let described = describe_soft_lock(lock, solution.states.is_some());
            sections.push(format!("{number}. {described}"));
        }
        sections.extend(
            solution
                .slips
                .as_ref()
                .map(|slips| wrapped(&describe_slips(slips), "")),
        );
    }
    sections.extend(solution.faults.iter().map(describe_fault));
    if !solution.unreachable.is_empty() {
        let mut section = String::from("No play can reach:");
        for entry in &solution.unreachable {
            section += &format!("\n  {}", entry.description);
        }
        sections.push(section);
    }
    if let Some(reason) = &solution.undecided {
        sections.push(wrapped(&format!("Undecided: {reason}."), ""));
    }
    if solution.soft_lock_free.is_some() {
        sections.extend(notes(solution).into_iter().map(String::from));
    }
    printable(&sections.join("\n\n")).into()
}

/// Unless the states were counted, the game may have been lost before the last command.
fn describe_soft_lock(lock: &SoftLock, is_counted: bool) -> String {
    let mut text = format!(
        "Stuck because {}, {}",
        lock.reason,
        describe_path(&lock.path)
    );
    if let Some(last) = lock.path.commands.last().filter(|_| !lock.is_deadline) {
        text += &format!("\nThe game is lost by `{last}`");
        if !is_counted {
            text += " at the latest";
        }
        if let Some(culprit) = &lock.culprit {
            text += &format!(", through the {} at {}", culprit.kind, culprit.place);
        }
        text += ".";
    }
    text
}

fn describe_fault(fault: &ReachableFault) -> String {
    let shown = fault.finding.render(false);
    match &fault.path {
        Some(path) => format!("A fault can be reached {}\n{shown}", describe_path(path)),
        None => format!("A fault can be reached, with great luck:\n{shown}"),
    }
}

fn winnability(solution: &Solution) -> String {
    match (solution.winnable, &solution.walkthrough) {
        (_, Some(path)) => format!("Can it be won? Yes, {}", describe_path(path)),
        (Some(true), None) => "Can it be won? Yes, though no path was found that replays.".into(),
        (Some(false), None) => "Can it be won? No: no play reaches a `win`.".into(),
        (None, None) => "Can it be won? Undecided.".into(),
    }
}

/// A path's length and seed, as "in 3 commands (--seed 0):", and then its commands.
fn describe_path(path: &Path) -> String {
    let seed = path.seed;
    if path.commands.is_empty() {
        return format!("from the very start (--seed {seed}).");
    }
    let length = count(path.commands.len(), "command");
    let shortest = if path.is_shortest {
        ", the shortest"
    } else {
        ""
    };
    let commands = wrapped(&chain(&path.commands), "  ");
    format!("in {length}{shortest} (--seed {seed}):\n{commands}")
}

/// The commands on one line: single keys with spaces between them, and others with full stops.
fn chain(commands: &[String]) -> String {
    let are_keys = commands.iter().all(|command| command.chars().count() == 1);
    if are_keys {
        return commands.join(" ");
    }
    let mut parts = Vec::new();
    for run in commands.chunk_by(String::eq) {
        if run.len() >= LONG_RUN {
            parts.push(format!("{} ({} times)", run[0], run.len()));
        } else {
            parts.extend_from_slice(run);
        }
    }
    parts.join(". ")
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
