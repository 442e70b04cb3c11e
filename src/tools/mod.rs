//! The author's tools, as functions from a world's sources to typed reports.
//!
//! None of them opens a file, starts a thread or reads a clock, so they run in WebAssembly too. They need the `tools`
//! feature.
//!
//! ```
//! use advent::tools::{self, SolveOptions, Verdict};
//!
//! let source = r#"
//!     world = { title = "The Hall", start = "hall" }
//!     rooms.hall.exits.north = "garden"
//!     rooms.garden.on_enter = 'win "Fresh air at last."'
//!     items.ghost = {}
//! "#;
//! let checked = tools::check("hall.toml", source.into(), |_| Err("no such file".into()));
//! assert_eq!(checked.findings[0].warning, Some("unused_thing"));
//!
//! let world = checked.loaded?.world;
//! let solution = tools::solve(&world, SolveOptions::default(), |_| None);
//! assert_eq!(solution.verdict(), Verdict::Sound);
//!
//! let transcript = tools::transcript_of(&world, &solution.walkthrough.unwrap());
//! assert!(tools::test(&world, transcript.into())?.differences.is_empty());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod check;
mod map;
mod solve;
mod test;

pub(crate) use check::check_with;
pub use check::{CheckReport, LoadedWorld, check};
pub use map::{MapFormat, map};
pub use solve::{solve, solve_and_tell, transcript_of};
pub use test::{CoverageReport, Difference, TestReport, TranscriptFault, coverage, test};

pub use crate::diagnostic::{Edit, Finding, Location};
pub use crate::solve::{
    Culprit, Found, NamedEnding, Path, ReachableFault, Slips, SoftLock, Solution, SolveOptions,
    Stage, Unreachable, Verdict,
};
pub use crate::transcript::MalformedTranscript;
