//! `advent test`: replays the transcripts of one world or of several.

mod bless;
mod suites;

pub use suites::transcript_names;

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use crossterm::style::Stylize;
use similar::{ChangeTag, TextDiff};

use self::suites::Suite;
use super::console::wants_colour;
use super::failure::{Failure, warn};
use super::files::write_atomically;
use super::worlds::Origin;
use crate::World;
use crate::diagnostic::count;
use crate::diagnostic::{limits, printable};
use crate::tools::{self, CoverageReport, Difference, TestReport};

/// How many differing replies of one transcript are shown. The later ones mostly follow from these.
const SHOWN: usize = 3;

#[derive(clap::Args)]
pub struct Options {
    /// A world's file, or the name of a bundled world
    world: PathBuf,
    /// More worlds, or the transcripts to replay. Unless given: NAME.transcript and NAME.*.transcript beside each world
    files: Vec<PathBuf>,
    /// Accept what the game says now, and rewrite the transcripts
    #[arg(long)]
    bless: bool,
    /// List the rooms, rules, topics and branches that no transcript reaches
    #[arg(long)]
    coverage: bool,
}

#[derive(PartialEq)]
enum Verdict {
    Passed,
    Differs,
    /// The file cannot be read, is no transcript of this world, or meets a fault: nothing that `--bless` could mend.
    Broken,
}

pub fn run(options: &Options) -> Result<ExitCode, Failure> {
    let arguments: Vec<PathBuf> = std::iter::once(&options.world)
        .chain(&options.files)
        .cloned()
        .collect();
    let mut suites = suites::sort(&arguments)?;
    let is_one_world = suites.len() == 1;
    if !is_one_world {
        for (path, reason) in suites::set_aside_parts(&mut suites) {
            writeln!(
                io::stdout(),
                "skipped {}: {}",
                shown(&path),
                printable(&reason)
            )?;
        }
    }
    if suites.is_empty() {
        return Err(Failure::File(
            "none of these files is a world's main file".into(),
        ));
    }
    let mut verdicts = Vec::new();
    let mut untested = 0;
    for suite in &suites {
        match test_world(suite, options) {
            Ok(more) => verdicts.extend(more),
            Err(failure @ (Failure::File(_) | Failure::World(_))) if !is_one_world => {
                writeln!(io::stdout(), "FAILED  {}", shown(&suite.argument))?;
                warn(&failure.render());
                untested += 1;
            }
            Err(failure) => return Err(failure),
        }
    }
    writeln!(io::stdout(), "{}", summary(&verdicts, untested))?;
    let have_all_passed = verdicts.iter().all(|verdict| *verdict == Verdict::Passed);
    Ok(if have_all_passed && untested == 0 {
        ExitCode::SUCCESS
    } else {
        ExitCode::FAILURE
    })
}

/// The last line of a run, in which `untested` worlds could not be loaded or had no transcripts.
fn summary(verdicts: &[Verdict], untested: usize) -> String {
    let passed = verdicts
        .iter()
        .filter(|verdict| **verdict == Verdict::Passed)
        .count();
    let failed = verdicts.len() - passed;
    let total = count(verdicts.len(), "transcript");
    let mut summary = format!("{total}: {passed} passed, {failed} failed.");
    if untested > 0 {
        summary += &format!(" {} could not be tested.", count(untested, "world"));
    }
    if verdicts.contains(&Verdict::Differs) {
        summary += " If the game is right, accept its replies with --bless.";
    }
    summary
}

/// Replays each transcript of one world.
fn test_world(suite: &Suite, options: &Options) -> Result<Vec<Verdict>, Failure> {
    let world = suite.origin.load()?;
    let mut reports = Vec::new();
    let mut verdicts = Vec::new();
    for (path, bytes) in suite.read_transcripts(options.bless)? {
        let verdict = replay(&world, &path, bytes).and_then(|report| {
            let verdict = conclude(&path, &report, &suite.origin, options.bless);
            reports.push(report);
            verdict
        });
        match verdict {
            Ok(verdict) => verdicts.push(verdict),
            Err(failure @ Failure::File(_)) => {
                warn(&failure.render());
                verdicts.push(Verdict::Broken);
            }
            Err(failure) => return Err(failure),
        }
    }
    if options.coverage {
        show_coverage(&tools::coverage(&world, &reports))?;
    }
    Ok(verdicts)
}

fn shown(path: &Path) -> String {
    printable(&path.display().to_string()).into()
}

fn replay(world: &World, path: &Path, bytes: Vec<u8>) -> Result<TestReport, Failure> {
    let name = shown(path);
    if bytes.len() > limits::SOURCE_BYTES {
        return Err(Failure::File(format!("{name} is over the limit of 64 MiB")));
    }
    tools::test(world, bytes).map_err(|error| Failure::File(format!("{name}:{error}")))
}

/// Prints how the transcript at `path` fared, and rewrites it if it differs and `is_to_bless`.
fn conclude(
    path: &Path,
    report: &TestReport,
    origin: &Origin,
    is_to_bless: bool,
) -> Result<Verdict, Failure> {
    let name = shown(path);
    let mut out = io::stdout().lock();
    if let Some(fault) = &report.fault {
        writeln!(out, "FAILED  {name}:{}: the world has a fault", fault.line)?;
        warn(fault.finding.render(wants_colour(&io::stderr())));
        return Ok(Verdict::Broken);
    }
    if report.differences.is_empty() {
        writeln!(out, "ok      {name}")?;
        return Ok(Verdict::Passed);
    }
    let objection = bless::objection(path, report, origin);
    if !is_to_bless {
        return Ok(show_failure(&name, report, objection, &mut out)?);
    }
    if let Some(objection) = objection {
        return Err(Failure::File(format!(
            "`{name}` was left as it is: {objection}"
        )));
    }
    write_atomically(path, report.blessed().as_bytes())
        .map_err(|error| Failure::file("write", path, &error))?;
    let changed = count(report.differences.len(), "reply");
    writeln!(out, "blessed {name} ({changed} changed)")?;
    Ok(Verdict::Passed)
}

/// Prints the first differences, and any `objection` that `--bless` would have.
fn show_failure(
    name: &str,
    report: &TestReport,
    objection: Option<String>,
    out: &mut impl Write,
) -> io::Result<Verdict> {
    let differing = count(report.differences.len(), "different reply");
    writeln!(out, "FAILED  {name}: {differing} (- expected, + actual)")?;
    for difference in report.differences.iter().take(SHOWN) {
        show_difference(name, difference, out)?;
    }
    if let Some(objection) = objection {
        writeln!(out, "  note: {}\n", printable(&objection))?;
        return Ok(Verdict::Broken);
    }
    if let Some((doubt, _)) = report.file.doubt {
        writeln!(out, "  note: {doubt}\n")?;
    }
    Ok(Verdict::Differs)
}

fn show_difference(name: &str, difference: &Difference, out: &mut impl Write) -> io::Result<()> {
    let input = match &difference.input {
        Some(input) => format!("> {}", printable(input)),
        None => "the opening".into(),
    };
    writeln!(out, "  {name}:{}: {input}", difference.line)?;
    let expected = printable_lines(&difference.expected);
    let actual = printable_lines(&difference.actual);
    let diff = TextDiff::configure()
        .timeout(std::time::Duration::from_secs(1))
        .diff_lines(&expected, &actual);
    let colour = wants_colour(&io::stdout());
    for change in diff.iter_all_changes() {
        let line = format!("  {} {}", change.tag(), change.value().trim_end());
        match change.tag() {
            ChangeTag::Delete if colour => writeln!(out, "{}", line.dark_red())?,
            ChangeTag::Insert if colour => writeln!(out, "{}", line.dark_green())?,
            _ => writeln!(out, "{}", line.trim_end())?,
        }
    }
    writeln!(out)
}

/// A reply with every line ended, so that the last line compares as the others do.
fn printable_lines(reply: &str) -> String {
    reply.lines().map(|line| printable(line) + "\n").collect()
}

fn show_coverage(coverage: &CoverageReport) -> io::Result<()> {
    let CoverageReport { total, missed } = coverage;
    let reached = total - missed.len();
    let heading = if missed.is_empty() {
        ""
    } else {
        " Never reached:"
    };
    let mut out = io::stdout().lock();
    writeln!(
        out,
        "Coverage: {reached} of {total} rooms, rules, events, topics and branches.{heading}"
    )?;
    for site in missed {
        writeln!(out, "  {site}")?;
    }
    Ok(())
}
