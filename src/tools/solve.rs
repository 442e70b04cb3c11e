//! Runs the solver, and writes its paths as transcripts.

use std::sync::OnceLock;
use std::time::Duration;

use crate::game::World;
use crate::solve::{Found, Path, Solution, SolveOptions, Stage, Undecided};
use crate::transcript::{self, Exchange, Transcript};

/// Finds a walkthrough, and proves that the world can always be won or shows how it cannot.
///
/// `should_stop` is called often, with what the solver is doing. Once it gives a reason, such as that time has run
/// out, the solver returns what it knows so far, with that reason as [`Solution::undecided`].
///
/// It runs on the caller's thread, and needs a stack of 8 MiB.
pub fn solve(
    world: &World,
    options: SolveOptions,
    should_stop: impl Fn(Stage) -> Option<String>,
) -> Solution {
    solve_and_tell(world, options, should_stop, |_| {})
}

/// The same as [`solve`], but `on_finding` hears of the walkthrough and of each soft-lock as soon as it is found.
pub fn solve_and_tell(
    world: &World,
    options: SolveOptions,
    should_stop: impl Fn(Stage) -> Option<String>,
    on_finding: impl Fn(Found),
) -> Solution {
    let should_stop = |stage| should_stop(stage).map(Undecided);
    crate::solve::solve(world, &options, &should_stop, &on_finding, &OnceLock::new())
}

/// Plays one of the solver's paths, and gives the text of a transcript that [`test`](super::test()) can replay.
pub fn transcript_of(world: &World, path: &Path) -> String {
    let mut exchanges = vec![Exchange::new(None, Duration::ZERO, "")];
    for input in path.answers.iter().chain(&path.commands) {
        exchanges.push(Exchange::new(Some(input), Duration::ZERO, ""));
    }
    let inputs = Transcript {
        seed: path.seed,
        exchanges,
    };
    transcript::replay(world, &inputs).actual.to_string()
}
