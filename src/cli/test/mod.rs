//! `advent test`: replays the transcripts of one world or of several.

mod bless;
mod suites;

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use crossterm::style::Stylize;
use similar::{ChangeTag, TextDiff};

use self::bless::Replayed;
use self::suites::Suite;
use super::failure::{Failure, count, wants_colour, warn};
use super::worlds::Origin;
use crate::World;
use crate::diagnostic::{self, limits, printable};
use crate::source::{Decoded, normalise};
use crate::transcript::{self, Coverage, Exchange, Site, Transcript};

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
                "{}",
                printable(&format!("skipped {}: {reason}", path.display()))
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
                writeln!(
                    io::stdout(),
                    "FAILED  {}",
                    printable(&suite.argument.display().to_string())
                )?;
                warn(&failure.render());
                untested += 1;
            }
            Err(failure) => return Err(failure),
        }
    }
    let passed = verdicts
        .iter()
        .filter(|verdict| **verdict == Verdict::Passed)
        .count();
    let failed = verdicts.len() - passed;
    let mut summary = format!(
        "{}: {passed} passed, {failed} failed.",
        count(verdicts.len(), "transcript")
    );
    if untested > 0 {
        summary += &format!(" {} could not be tested.", count(untested, "world"));
    }
    if verdicts.contains(&Verdict::Differs) {
        summary += " If the game is right, accept its replies with --bless.";
    }
    writeln!(io::stdout(), "{summary}")?;
    Ok(if failed + untested == 0 {
        ExitCode::SUCCESS
    } else {
        ExitCode::FAILURE
    })
}

/// Replays each transcript of one world.
fn test_world(suite: &Suite, options: &Options) -> Result<Vec<Verdict>, Failure> {
    let world = suite.origin.load()?;
    let mut tester = Tester {
        origin: &suite.origin,
        world: &world,
        bless: options.bless,
        coverage: Coverage::default(),
    };
    let mut verdicts = Vec::new();
    for (path, bytes) in suite.read_transcripts(options.bless)? {
        verdicts.push(match tester.check(&path, bytes) {
            Err(failure @ Failure::File(_)) => {
                warn(&failure.render());
                Verdict::Broken
            }
            verdict => verdict?,
        });
    }
    if options.coverage {
        show_coverage(&world, &tester.coverage)?;
    }
    Ok(verdicts)
}

struct Tester<'a> {
    origin: &'a Origin,
    world: &'a World,
    bless: bool,
    coverage: Coverage,
}

impl Tester<'_> {
    /// Replays one transcript, and prints how it went.
    fn check(&mut self, path: &Path, bytes: Vec<u8>) -> Result<Verdict, Failure> {
        let name = printable(&path.display().to_string()).into_owned();
        if bytes.len() > limits::SOURCE_BYTES {
            return Err(Failure::File(format!("{name} is over the limit of 64 MiB")));
        }
        let file = Decoded::new(bytes);
        let expected = Transcript::parse(&normalise(file.text.clone()))
            .map_err(|error| Failure::File(format!("{name}:{error}")))?;
        let replay = transcript::replay(self.world, &expected, &mut self.coverage);
        let mut out = io::stdout().lock();
        if let Some((line, fault)) = replay.faults.first() {
            writeln!(out, "FAILED  {name}:{line}: the world has a fault")?;
            warn(&diagnostic::render(
                fault,
                &self.world.compiled.sources,
                wants_colour(&io::stderr()),
            ));
            return Ok(Verdict::Broken);
        }
        let pairs = expected.exchanges.iter().zip(&replay.actual.exchanges);
        let differing: Vec<_> = pairs.filter(|(was, is)| was.reply != is.reply).collect();
        if differing.is_empty() {
            writeln!(out, "ok      {name}")?;
            return Ok(Verdict::Passed);
        }
        let replayed = Replayed {
            path,
            file: &file,
            expected: &expected,
            actual: &replay.actual,
        };
        let objection = replayed.objection(self.origin);
        if self.bless {
            if let Some(objection) = objection {
                return Err(Failure::File(format!(
                    "`{name}` was left as it is: {objection}"
                )));
            }
            replayed.bless()?;
            writeln!(
                out,
                "blessed {name} ({} changed)",
                count(differing.len(), "reply")
            )?;
            return Ok(Verdict::Passed);
        }
        writeln!(
            out,
            "FAILED  {name}: {} (- expected, + actual)",
            count(differing.len(), "different reply")
        )?;
        for (was, is) in differing.iter().take(SHOWN) {
            show_difference(&name, was, is, &mut out)?;
        }
        if let Some(objection) = objection {
            writeln!(out, "  note: {}\n", printable(&objection))?;
            return Ok(Verdict::Broken);
        }
        if let Some((doubt, _)) = file.doubt {
            writeln!(out, "  note: {doubt}\n")?;
        }
        Ok(Verdict::Differs)
    }
}

fn show_difference(
    name: &str,
    expected: &Exchange,
    actual: &Exchange,
    out: &mut impl Write,
) -> io::Result<()> {
    let input = expected
        .input
        .as_ref()
        .map_or("the opening".into(), |input| {
            format!("> {}", printable(input))
        });
    writeln!(out, "  {name}:{}: {input}", expected.line)?;
    let [was, is] = [expected, actual].map(|exchange| {
        exchange
            .reply
            .lines()
            .map(|line| printable(line) + "\n")
            .collect::<String>()
    });
    let diff = TextDiff::configure()
        .timeout(std::time::Duration::from_secs(1))
        .diff_lines(&was, &is);
    for change in diff.iter_all_changes() {
        let line = format!("  {} {}", change.tag(), change.value().trim_end());
        match change.tag() {
            ChangeTag::Delete if wants_colour(&io::stdout()) => {
                writeln!(out, "{}", line.dark_red())
            }
            ChangeTag::Insert if wants_colour(&io::stdout()) => {
                writeln!(out, "{}", line.dark_green())
            }
            _ => writeln!(out, "{}", line.trim_end()),
        }?;
    }
    writeln!(out)
}

fn show_coverage(world: &World, coverage: &Coverage) -> io::Result<()> {
    let sites = Site::all(&world.compiled);
    let missed: Vec<&Site> = sites.iter().filter(|site| !coverage.has(site)).collect();
    let mut out = io::stdout().lock();
    let rest = if missed.is_empty() {
        ""
    } else {
        " Never reached:"
    };
    writeln!(
        out,
        "Coverage: {} of {} rooms, rules, events, topics and branches.{rest}",
        sites.len() - missed.len(),
        sites.len()
    )?;
    missed
        .iter()
        .try_for_each(|site| writeln!(out, "  {}", site.describe(&world.compiled)))
}
