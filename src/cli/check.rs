//! `advent check`: errors and warnings, for people or for editors.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use serde::Serialize;
use serde_json::json;

use super::console::wants_colour;
use super::failure::{Failure, warn};
use super::worlds::Origin;
use crate::diagnostic::{count, printable};
use crate::tools::{self, CheckReport, Edit, Finding};

#[derive(clap::Args)]
pub struct Options {
    /// A world's file, or the name of a bundled world
    world: PathBuf,
    /// Print the findings as one JSON object, for editors
    #[arg(long)]
    json: bool,
}

pub fn run(options: &Options) -> Result<ExitCode, Failure> {
    let report = check(&options.world);
    if options.json {
        print_json(report)
    } else {
        print_text(report?)
    }
}

fn check(world: &Path) -> Result<CheckReport, Failure> {
    let origin = Origin::find(world)?;
    let path = origin.path().to_string_lossy();
    let main = origin.read_main()?;
    Ok(tools::check(&path, main, |name| origin.read_beside(name)))
}

fn print_text(report: CheckReport) -> Result<ExitCode, Failure> {
    let loaded = report.loaded.map_err(Failure::World)?;
    let colour = wants_colour(&io::stderr());
    for warning in &report.findings {
        warn(&format!("{}\n", warning.render(colour)));
    }
    let warnings = report.findings.len();
    let verdict = if report.is_truncated {
        format!("There are more warnings than the limit of {warnings} shown.")
    } else if warnings == 0 {
        "No problems found.".into()
    } else {
        format!("{}.", count(warnings, "warning"))
    };
    writeln!(
        io::stdout(),
        "{}: {}, {}, {}. {verdict}",
        printable(loaded.world.title()),
        count(loaded.rooms, "room"),
        count(loaded.things, "thing"),
        count(loaded.rules, "rule"),
    )?;
    Ok(ExitCode::SUCCESS)
}

/// An editor gets JSON even for a world that could not be found or read.
fn print_json(report: Result<CheckReport, Failure>) -> Result<ExitCode, Failure> {
    let is_ok = report.as_ref().is_ok_and(|report| report.loaded.is_ok());
    let diagnostics = match report {
        Ok(report) => report.findings.iter().map(JsonDiagnostic::of).collect(),
        Err(failure) => vec![JsonDiagnostic {
            severity: "error",
            message: failure.render().trim_start_matches("error: ").into(),
            ..JsonDiagnostic::default()
        }],
    };
    let object = json!({ "ok": is_ok, "diagnostics": diagnostics });
    writeln!(io::stdout(), "{object}")?;
    Ok(if is_ok {
        ExitCode::SUCCESS
    } else {
        ExitCode::FAILURE
    })
}

#[derive(Default, Serialize)]
struct JsonDiagnostic {
    severity: &'static str,
    name: Option<&'static str>,
    message: String,
    hint: Option<String>,
    file: Option<String>,
    line: Option<usize>,
    column: Option<usize>,
    end_line: Option<usize>,
    end_column: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    fix: Option<serde_json::Value>,
}

impl JsonDiagnostic {
    fn of(finding: &Finding) -> JsonDiagnostic {
        let start = finding.start.as_ref();
        let end = finding.end.as_ref();
        JsonDiagnostic {
            severity: if finding.warning.is_some() {
                "warning"
            } else {
                "error"
            },
            name: finding.warning,
            message: printable(&finding.message).into(),
            hint: finding.hint.as_ref().map(|hint| printable(hint).into()),
            file: start.map(|start| printable(&start.file).into()),
            line: start.map(|start| start.line),
            column: start.map(|start| start.column),
            end_line: end.map(|end| end.line),
            end_column: end.map(|end| end.column),
            fix: finding.fix.as_ref().map(|Edit { start, end, text }| {
                json!({
                    "line": start.line, "column": start.column,
                    "end_line": end.line, "end_column": end.column,
                    "text": text,
                })
            }),
        }
    }
}
