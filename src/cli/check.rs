//! `advent check`: errors and warnings, for people or for editors.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use serde_json::{Value, json};

use super::failure::{Failure, count, wants_colour, warn};
use super::worlds::Origin;
use crate::diagnostic::{self, Diagnostic, Sources, Span, limits, printable};
use crate::source::{Decoded, normalise};
use crate::{World, lint};

#[derive(clap::Args)]
pub struct Options {
    /// A world's file, or the name of a bundled world
    world: PathBuf,
    /// Print the findings as one JSON object, for editors
    #[arg(long)]
    json: bool,
}

pub fn run(options: &Options) -> Result<ExitCode, Failure> {
    let loaded = load(&options.world);
    if options.json {
        return as_json(loaded);
    }
    let (world, warnings) = loaded?;
    for warning in warnings.iter().take(limits::DIAGNOSTICS) {
        warn(
            &(diagnostic::render(
                warning,
                &world.compiled.sources,
                wants_colour(&io::stderr()),
            ) + "\n"),
        );
    }
    let warnings = warnings.len();
    let compiled = &world.compiled;
    let rooms = compiled.ids().filter(|&id| compiled.is_room(id)).count()
        + compiled
            .boards
            .iter()
            .map(|board| board.size() as usize)
            .sum::<usize>();
    let (things, rules) = (compiled.things().count() - 1, compiled.rules.own().count());
    let verdict = match warnings {
        0 => "No problems found.".into(),
        _ if warnings > limits::DIAGNOSTICS => {
            format!(
                "There are more warnings than the limit of {} shown.",
                limits::DIAGNOSTICS
            )
        }
        _ => format!("{}.", count(warnings, "warning")),
    };
    let parts = [
        count(rooms, "room"),
        count(things, "thing"),
        count(rules, "rule"),
    ]
    .join(", ");
    writeln!(
        io::stdout(),
        "{}: {parts}. {verdict}",
        printable(world.title())
    )?;
    Ok(ExitCode::SUCCESS)
}

/// Loads a world, and finds its warnings.
fn load(world: &Path) -> Result<(World, Vec<Diagnostic>), Failure> {
    let mut doubts = Vec::new();
    let world = Origin::find(world)?.load_showing(|_, bytes| {
        let Decoded { text, doubt } = Decoded::new(bytes.into());
        // A span counts within the normalised text.
        doubts.push(doubt.map(|(doubt, offset)| (doubt, normalise(text[..offset].into()).len())));
    })?;
    let warnings = lint::check(&world.compiled, &doubts);
    Ok((world, warnings))
}

fn as_json(loaded: Result<(World, Vec<Diagnostic>), Failure>) -> Result<ExitCode, Failure> {
    let entries = |found: &[Diagnostic], sources| {
        found
            .iter()
            .take(limits::DIAGNOSTICS)
            .map(|found| entry(found, sources))
            .collect()
    };
    let diagnostics: Vec<Value> = match &loaded {
        Ok((world, warnings)) => entries(warnings, &world.compiled.sources),
        Err(Failure::World(error)) => entries(&error.failure.diagnostics, &error.failure.sources),
        Err(other) => vec![json!({
            "severity": "error",
            "name": null,
            "message": other.render().trim_start_matches("error: "),
            "hint": null,
            "file": null,
            "line": null,
            "column": null,
            "end_line": null,
            "end_column": null,
        })],
    };
    writeln!(
        io::stdout(),
        "{}",
        json!({ "ok": loaded.is_ok(), "diagnostics": diagnostics })
    )?;
    Ok(if loaded.is_ok() {
        ExitCode::SUCCESS
    } else {
        ExitCode::FAILURE
    })
}

fn entry(found: &Diagnostic, sources: &Sources) -> Value {
    let (start, end) = (
        sources.position(found.span),
        sources.position(Span {
            start: found.span.end,
            ..found.span
        }),
    );
    json!({
        "severity": if found.warning_name().is_some() { "warning" } else { "error" },
        "name": found.warning_name(),
        "message": printable(&found.problem.to_string()),
        "hint": found.hint.as_deref().map(printable),
        "file": start.as_ref().map(|at| printable(&at.file.name)),
        "line": start.as_ref().map(|at| at.line),
        "column": start.as_ref().map(|at| at.column),
        "end_line": end.as_ref().map(|at| at.line),
        "end_column": end.as_ref().map(|at| at.column),
    })
}
