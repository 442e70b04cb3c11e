//! `advent solve`: runs the solver against the clock, and writes what it found.

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};

use super::failure::Failure;
use super::solve_report;
use super::solve_transcripts::write_transcripts;
use super::worlds::Origin;
use crate::World;
use crate::diagnostic::Warning;
use crate::solve::{self, Budget, Solution, Stage, Undecided};

/// The proof recurses once for each variable.
const STACK: usize = 256 << 20;
const UNDECIDED: u8 = 3;

#[derive(clap::Args)]
pub struct Options {
    /// A world's file, or the name of a bundled world
    world: PathBuf,
    /// Print the result as one JSON object
    #[arg(long)]
    json: bool,
    /// Stop after this long, with what is known by then
    #[arg(long, value_name = "SECONDS", default_value = "300", value_parser = seconds)]
    time_limit: Duration,
    /// The most memory for the proof
    #[arg(long, value_name = "MIB", default_value_t = 3072, value_parser = clap::value_parser!(u32).range(1..=30_000))]
    memory: u32,
    /// The first seed to try for a path that needs luck
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// Write each path into this folder, as a transcript for `advent test`
    #[arg(long, value_name = "DIR")]
    transcripts: Option<PathBuf>,
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    text.parse()
        .ok()
        .and_then(|seconds| Duration::try_from_secs_f64(seconds).ok())
        .ok_or("it must be a number of seconds")
}

pub fn run(options: &Options) -> Result<ExitCode, Failure> {
    let origin = Origin::find(&options.world)?;
    let world = origin.load()?;
    let interrupted = Arc::new(AtomicBool::new(false));
    signal_hook::flag::register(signal_hook::consts::SIGINT, interrupted.clone())?;
    let solution = std::thread::scope(|scope| {
        let worker = std::thread::Builder::new()
            .stack_size(STACK)
            .spawn_scoped(scope, || oversee(&world, options, &interrupted))?;
        worker
            .join()
            .map_err(|_| io::Error::other("the solver stopped unexpectedly"))
    })?;
    let dead_ends_are_meant = world
        .compiled
        .settings
        .allow
        .iter()
        .any(|name| name == Warning::DEAD_ENDS);
    let report = if options.json {
        solve_report::json(&solution, &world)
    } else {
        solve_report::text(&solution, &world, dead_ends_are_meant)
    };
    writeln!(io::stdout(), "{report}")?;
    if let Some(folder) = &options.transcripts {
        write_transcripts(
            &solution,
            &world,
            &folder.join(origin.path().file_name().unwrap_or_default()),
        )?;
    }
    let has_soft_lock = solution.soft_lock_free == Some(false) && !dead_ends_are_meant;
    Ok(match () {
        () if solution.winnable == Some(false) || has_soft_lock || !solution.faults.is_empty() => {
            ExitCode::FAILURE
        }
        () if solution.winnable.is_none()
            || solution.undecided.is_some() && !dead_ends_are_meant =>
        {
            ExitCode::from(UNDECIDED)
        }
        () => ExitCode::SUCCESS,
    })
}

/// Solves, with a progress bar once the run has become a long one.
fn oversee(world: &World, options: &Options, interrupted: &AtomicBool) -> Solution {
    let (started, limit) = (Instant::now(), options.time_limit);
    let bar = ProgressBar::new(limit.as_secs().max(1));
    bar.set_style(
        ProgressStyle::with_template("{msg:24} [{bar:30}] {pos} s of at most {len}; Ctrl-C stops")
            .unwrap_or_else(|_| ProgressStyle::default_bar())
            .progress_chars("=> "),
    );
    let overseer = |stage: Stage| {
        if started.elapsed() >= Duration::from_secs(1) {
            bar.set_position(started.elapsed().as_secs());
            bar.set_message(match stage {
                Stage::Reading => "Trying every command",
                Stage::Walkthrough => "Looking for a win",
                Stage::Proving => "Proving",
                Stage::Explaining => "Finding paths",
            });
        }
        let is_late = || {
            (started.elapsed() > limit).then(|| {
                format!(
                    "the time limit of {} s ran out; raise it with --time-limit",
                    limit.as_secs_f64()
                )
            })
        };
        interrupted
            .load(Ordering::Relaxed)
            .then(|| "it was interrupted".into())
            .or_else(is_late)
            .map(Undecided)
    };
    let solution = solve::solve(
        world,
        options.seed,
        &Budget::new((options.memory as usize) << 20, &overseer),
    );
    bar.finish_and_clear();
    solution
}
