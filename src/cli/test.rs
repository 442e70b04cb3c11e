//! `advent test`: replays the transcripts beside a world.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use crossterm::style::Stylize;
use similar::{ChangeTag, TextDiff};

use super::failure::{Failure, count, wants_colour, warn};
use super::files::write_atomically;
use super::worlds::{Origin, read_bounded};
use crate::World;
use crate::diagnostic::{self, limits, printable};
use crate::source::decode;
use crate::transcript::{self, Coverage, Exchange, Site, Transcript};

/// How many differing replies of one transcript are shown. The later ones mostly follow from these.
const SHOWN: usize = 3;

#[derive(clap::Args)]
pub struct Options {
    /// A world's file, or the name of a bundled world
    world: PathBuf,
    /// The transcripts to replay. Unless given: NAME.transcript and NAME.*.transcript beside the world
    transcripts: Vec<PathBuf>,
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
    /// The transcript cannot be read, or it meets a fault: nothing that `--bless` could mend.
    Broken,
}

pub fn run(options: &Options) -> Result<ExitCode, Failure> {
    let origin = Origin::find(&options.world)?;
    let world = origin.load()?;
    let files = gather(options, &origin)?;
    let mut coverage = Coverage::default();
    let mut verdicts = Vec::new();
    for (path, bytes) in &files {
        verdicts.push(match check(path, bytes.clone(), &world, options.bless, &mut coverage) {
            Err(failure @ Failure::File(_)) => {
                warn(&failure.render());
                Verdict::Broken
            }
            verdict => verdict?,
        });
    }
    if options.coverage {
        show_coverage(&world, &coverage)?;
    }
    let failed = verdicts.iter().filter(|verdict| **verdict != Verdict::Passed).count();
    let can_bless = verdicts.contains(&Verdict::Differs);
    let advice = if can_bless { " If the game is right, accept its replies with --bless." } else { "" };
    writeln!(
        io::stdout(),
        "{}: {} passed, {failed} failed.{advice}",
        count(files.len(), "transcript"),
        files.len() - failed
    )?;
    Ok(if failed == 0 { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

fn gather(options: &Options, origin: &Origin) -> Result<Vec<(PathBuf, Vec<u8>)>, Failure> {
    if !options.transcripts.is_empty() {
        let read = |path: &PathBuf| {
            Ok((path.clone(), read_bounded(path).map_err(|error| Failure::file("read", path, &error))?))
        };
        return options.transcripts.iter().map(read).collect();
    }
    if options.bless && matches!(origin, Origin::Bundled(_)) {
        return Err(Failure::File(
            "a bundled world's transcripts cannot be rewritten; give the path of the world's file".into(),
        ));
    }
    let stem = origin.path().file_stem().unwrap_or_default().to_string_lossy();
    let mut names = origin.names_beside();
    // `game.old.transcript` is not for `game.toml` if there is a `game.old.toml`.
    let prefix = format!("{stem}.");
    let others = names.iter().filter_map(|name| name.strip_suffix("toml"));
    let others: Vec<String> =
        others.filter(|other| other.ends_with('.') && other.len() > prefix.len()).map(String::from).collect();
    names.retain(|name| {
        name.starts_with(&prefix)
            && name.ends_with(".transcript")
            && !others.iter().any(|other| name.starts_with(other))
    });
    names.sort();
    if names.is_empty() {
        let (world, wanted) = (options.world.display(), origin.path().with_extension("transcript"));
        return Err(Failure::File(format!(
            "there is no transcript to replay; make one with `advent {world} --record {}`",
            wanted.display()
        )));
    }
    let read = |name: String| {
        let bytes =
            origin.read_beside(&name).map_err(|reason| Failure::File(format!("cannot read `{name}`: {reason}")))?;
        Ok((origin.path().with_file_name(name), bytes))
    };
    names.into_iter().map(read).collect()
}

/// Replays one transcript, and prints how it went.
fn check(path: &Path, bytes: Vec<u8>, world: &World, bless: bool, coverage: &mut Coverage) -> Result<Verdict, Failure> {
    let name = printable(&path.display().to_string()).into_owned();
    if bytes.len() > limits::SOURCE_BYTES {
        return Err(Failure::File(format!("{name} is over the limit of 64 MiB")));
    }
    let expected = Transcript::parse(&decode(bytes)).map_err(|error| Failure::File(format!("{name}:{error}")))?;
    let replay = transcript::replay(world, &expected, coverage);
    let differing: Vec<_> =
        expected.exchanges.iter().zip(&replay.actual.exchanges).filter(|(was, is)| was.reply != is.reply).collect();
    let mut out = io::stdout().lock();
    if let Some((line, fault)) = replay.faults.first() {
        writeln!(out, "FAILED  {name}:{line}: the world has a fault")?;
        warn(&diagnostic::render(fault, &world.compiled.sources, wants_colour(&io::stderr())));
        return Ok(Verdict::Broken);
    } else if differing.is_empty() {
        writeln!(out, "ok      {name}")?;
    } else if bless {
        write_atomically(path, replay.actual.to_string().as_bytes())
            .map_err(|error| Failure::file("write", path, &error))?;
        writeln!(out, "blessed {name} ({} changed)", count(differing.len(), "reply"))?;
    } else {
        writeln!(out, "FAILED  {name}: {} (- expected, + actual)", count(differing.len(), "different reply"))?;
        differing.iter().take(SHOWN).try_for_each(|(was, is)| show_difference(&name, was, is, &mut out))?;
    }
    Ok(if bless || differing.is_empty() { Verdict::Passed } else { Verdict::Differs })
}

fn show_difference(name: &str, expected: &Exchange, actual: &Exchange, out: &mut impl Write) -> io::Result<()> {
    let input = expected.input.as_ref().map_or("the opening".into(), |input| format!("> {}", printable(input)));
    writeln!(out, "  {name}:{}: {input}", expected.line)?;
    let [was, is] = [expected, actual]
        .map(|exchange| exchange.reply.lines().map(|line| printable(line) + "\n").collect::<String>());
    let diff = TextDiff::configure().timeout(std::time::Duration::from_secs(1)).diff_lines(&was, &is);
    for change in diff.iter_all_changes() {
        let line = format!("  {} {}", change.tag(), change.value().trim_end());
        match change.tag() {
            ChangeTag::Delete if wants_colour(&io::stdout()) => writeln!(out, "{}", line.dark_red()),
            ChangeTag::Insert if wants_colour(&io::stdout()) => writeln!(out, "{}", line.dark_green()),
            _ => writeln!(out, "{}", line.trim_end()),
        }?;
    }
    writeln!(out)
}

fn show_coverage(world: &World, coverage: &Coverage) -> io::Result<()> {
    let sites = Site::all(&world.compiled);
    let missed: Vec<&Site> = sites.iter().filter(|site| !coverage.has(site)).collect();
    let mut out = io::stdout().lock();
    let rest = if missed.is_empty() { "" } else { " Never reached:" };
    writeln!(
        out,
        "Coverage: {} of {} rooms, rules, events, topics and branches.{rest}",
        sites.len() - missed.len(),
        sites.len()
    )?;
    missed.iter().try_for_each(|site| writeln!(out, "  {}", site.describe(&world.compiled)))
}
