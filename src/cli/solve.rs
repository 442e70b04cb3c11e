//! `advent solve`: runs the solver against the clock, and writes what it found.

use std::cell::{Cell, RefCell};
use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender, TryRecvError};
use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};

use super::failure::{Failure, warn};
use super::solve_report;
use super::solve_transcripts::write_transcripts;
use super::test::transcript_names;
use super::worlds::Origin;
use crate::World;
use crate::solve::wording::stage_label;
use crate::solve::{self, Undecided};
use crate::source::decode;
use crate::tools::{Found, Solution, SolveOptions, Verdict};

/// What the solver needs. The main thread has less on Windows.
const STACK: usize = 8 << 20;
/// A run that is over sooner shows nothing before its report.
const QUIET_START: Duration = Duration::from_secs(1);
/// The exit status when the solver found no flaw, and no proof either.
const UNDECIDED: u8 = 3;
/// When a second search starts, if there is no walkthrough yet, and how far its seeds are from the first's.
const SECOND_SEARCH_AFTER: Duration = Duration::from_secs(2);
const SECOND_SEARCH_SEED: u64 = 1000;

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
    /// Leave aside the transcripts that are beside the world
    #[arg(long)]
    unaided: bool,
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
    let settings = SolveOptions {
        seed: options.seed,
        memory: (options.memory as usize) << 20,
        transcripts: if options.unaided {
            Vec::new()
        } else {
            transcripts_beside(&origin)
        },
    };
    let solution = solve_on_own_thread(&world, &settings, options)?;
    let report = if options.json {
        solve_report::json(&solution)
    } else {
        solve_report::text(&solution, world.title())
    };
    writeln!(io::stdout(), "{report}")?;
    if let Some(folder) = &options.transcripts {
        let file_name = origin.path().file_name().unwrap_or_default();
        write_transcripts(&solution, &world, &folder.join(file_name))?;
    }
    Ok(match solution.verdict() {
        Verdict::Sound => ExitCode::SUCCESS,
        Verdict::Flawed => ExitCode::FAILURE,
        Verdict::Undecided => ExitCode::from(UNDECIDED),
    })
}

/// One that cannot be read only goes without a say. `advent test` tells what is wrong with it.
fn transcripts_beside(origin: &Origin) -> Vec<String> {
    let files = transcript_names(origin).into_iter();
    files
        .filter_map(|name| origin.read_beside(&name).ok())
        .map(decode)
        .collect()
}

fn solve_on_own_thread(
    world: &World,
    settings: &SolveOptions,
    options: &Options,
) -> io::Result<Solution> {
    let interrupted = Arc::new(AtomicBool::new(false));
    signal_hook::flag::register(signal_hook::consts::SIGINT, interrupted.clone())?;
    let win = &OnceLock::new();
    std::thread::scope(|scope| {
        let thread = || std::thread::Builder::new().stack_size(STACK);
        // Nothing is sent. The second search stops when the first drops its end, which it does as soon as it has a win.
        let (is_needed, need) = mpsc::channel::<()>();
        let worker = thread().spawn_scoped(scope, || {
            solve_with_progress(world, settings, options, &interrupted, win, is_needed)
        })?;
        if std::thread::available_parallelism().is_ok_and(|cores| cores.get() > 1) {
            thread().spawn_scoped(scope, move || search_beside(world, settings, &need, win))?;
        }
        worker
            .join()
            .map_err(|_| io::Error::other("the solver stopped unexpectedly"))
    })
}

/// Whether a long game is won in time is largely luck, so a second search with other seeds joins one that is slow.
fn search_beside(
    world: &World,
    settings: &SolveOptions,
    need: &Receiver<()>,
    win: &OnceLock<solve::Path>,
) {
    if need.recv_timeout(SECOND_SEARCH_AFTER) == Err(RecvTimeoutError::Timeout) {
        let should_stop = || need.try_recv() == Err(TryRecvError::Disconnected);
        let seed = settings.seed.wrapping_add(SECOND_SEARCH_SEED);
        solve::search(world, seed, settings.memory / 16, &should_stop, win);
    }
}

/// Solves until the time limit or Ctrl-C. A longer run gets a progress bar, and shows what it finds as it goes.
fn solve_with_progress(
    world: &World,
    settings: &SolveOptions,
    options: &Options,
    interrupted: &AtomicBool,
    outside_win: &OnceLock<solve::Path>,
    needs_a_win: Sender<()>,
) -> Solution {
    let started = Instant::now();
    let bar = progress_bar(options.time_limit);
    let news = RefCell::new(Vec::new());
    let needs_a_win = Cell::new(Some(needs_a_win));
    let on_finding = |found: Found| {
        if let Found::Walkthrough(_) = found {
            needs_a_win.take();
        }
        if !options.json {
            news.borrow_mut().push(solve_report::news(found));
        }
    };
    let should_stop = |stage| {
        let elapsed = started.elapsed();
        if elapsed >= QUIET_START {
            for item in news.take() {
                bar.suspend(|| warn(&format!("{item}\n")));
            }
            bar.set_position(elapsed.as_secs());
            bar.set_message(stage_label(stage));
        }
        if interrupted.load(Ordering::Relaxed) {
            Some("it was interrupted".into())
        } else if elapsed > options.time_limit {
            Some(format!(
                "the time limit of {} s ran out; raise it with --time-limit",
                options.time_limit.as_secs_f64()
            ))
        } else {
            None
        }
    };
    let should_stop = |stage| should_stop(stage).map(Undecided);
    let solution = solve::solve(world, settings, &should_stop, &on_finding, outside_win);
    bar.finish_and_clear();
    solution
}

fn progress_bar(time_limit: Duration) -> ProgressBar {
    let style =
        ProgressStyle::with_template("{msg:24} [{bar:30}] {pos} s of at most {len}; Ctrl-C stops")
            .unwrap_or_else(|_| ProgressStyle::default_bar())
            .progress_chars("=> ");
    ProgressBar::new(time_limit.as_secs().max(1)).with_style(style)
}
