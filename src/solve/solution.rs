//! What the solver reports.

use super::play::{Path, Slips};
use crate::diagnostic::Finding;

/// What is known of a world. What is not known is `None`.
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct Solution {
    /// Whether some play wins.
    pub winnable: Option<bool>,
    /// A play that wins.
    pub walkthrough: Option<Path>,
    /// A path to each ending that has an id.
    pub endings: Vec<NamedEnding>,
    /// Whether a game that has not ended can always still be won.
    pub soft_lock_free: Option<bool>,
    /// Whether it could always be won if the player were given more time.
    pub free_but_for_deadlines: Option<bool>,
    /// What became of the commands that stray from the walkthrough. They are tried where there is no proof.
    pub slips: Option<Slips>,
    /// One way to get stuck for each cause that was found.
    pub soft_locks: Vec<SoftLock>,
    /// What no play can reach.
    pub unreachable: Vec<Unreachable>,
    /// The mistakes in the world that play can run into.
    pub faults: Vec<ReachableFault>,
    /// How many states were counted, of the variables that bear on the ending.
    pub states: Option<f64>,
    /// Whether a list such as `take all`, which does several things in one turn, could change a verdict.
    pub assumes_single_commands: bool,
    /// Whether the world has a `time_limit`. The solver plays as if no time passed.
    pub ignores_time_limit: bool,
    /// Whether the world's `allow` list says that its soft-locks are meant.
    pub allows_dead_ends: bool,
    /// Whether it says so of running out of time.
    pub allows_deadline: bool,
    /// Why something is not known.
    pub undecided: Option<String>,
}

/// A [`Solution`] in one word.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// The world can be won, and no flaw was found. It can always be won, but for what it allows.
    Sound,
    /// The world cannot be won, has a fault, or has a soft-lock that it does not allow.
    Flawed,
    /// No flaw was found, but the proof is not complete.
    Undecided,
}

impl Solution {
    /// Sums the solution up, as the exit status of `advent solve` does.
    pub fn verdict(&self) -> Verdict {
        let may_be_allowed = self.allows_deadline && self.free_but_for_deadlines != Some(false);
        let has_soft_lock =
            self.soft_lock_free == Some(false) && !self.allows_dead_ends && !may_be_allowed;
        let lacks_proof = self.undecided.is_some() && !self.allows_dead_ends;
        if self.winnable == Some(false) || has_soft_lock || !self.faults.is_empty() {
            Verdict::Flawed
        } else if self.winnable.is_none() || lacks_proof {
            Verdict::Undecided
        } else {
            Verdict::Sound
        }
    }
}

/// A state in which the game goes on, but can no longer be won.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct SoftLock {
    /// A play that gets there.
    pub path: Path,
    /// Why the player is stuck, in words for the author.
    pub reason: String,
    /// Whether the player has only run short of time. All such soft-locks are one finding.
    pub is_deadline: bool,
    /// What in the world made the path's last command the one that lost the game, unless the library alone did.
    pub culprit: Option<Culprit>,
}

/// A rule, an event or an exit of the world.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Culprit {
    /// What it is, such as `rule` or `exit`.
    pub kind: &'static str,
    /// Where it is, as `FILE:LINE:COLUMN`.
    pub place: String,
}

/// An ending that `win … as ID` or `lose … as ID` names.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct NamedEnding {
    /// The ending's id.
    pub id: String,
    /// Whether it is a win.
    pub won: bool,
    /// A play that gets there.
    pub path: Path,
}

/// A mistake in the world that play can run into.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ReachableFault {
    /// The mistake, and where it is.
    pub finding: Finding,
    /// A play that meets it. There is none if that takes more luck than any seed that was tried has.
    pub path: Option<Path>,
}

/// A room, thing, rule or ending that no play can reach.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Unreachable {
    /// An id; for a rule, event or topic, its location in the source.
    pub name: String,
    /// Its kind and its name, in words for the author.
    pub description: String,
}
