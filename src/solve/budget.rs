//! How a long run reports its progress, and learns that it must stop.

use std::cell::Cell;

use crate::diagnostic::Span;
use crate::world::World;

/// The caller is asked whether to go on after each so much work.
const WORK_PER_CHECK: u64 = 256;
/// About as much work as is done in a second. Time is shared out by work, so that each run finds the same.
pub const SECOND: u64 = 2_500_000;

/// Why the solver gave up on a proof, in words for the author.
#[derive(Clone, Debug, PartialEq)]
pub struct Undecided(pub String);

impl Undecided {
    /// `reason`, after the location of `span` if it has one.
    pub(super) fn at(world: &World, span: Span, reason: &str) -> Undecided {
        let location = world.sources.location(span);
        if location.is_empty() {
            Undecided(reason.into())
        } else {
            Undecided(format!("{location}: {reason}"))
        }
    }
}

pub type Attempt<T> = Result<T, Undecided>;

/// What the solver is doing now.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Stage {
    /// Trying every command, to learn what each does.
    Reading,
    /// Looking for a win.
    Walkthrough,
    /// Proving that a win is always within reach.
    Proving,
    /// Finding paths to the soft-locks, endings and faults.
    Explaining,
    /// Straying from the walkthrough, for want of a proof.
    Slipping,
}

/// The solver counts its work and reads no clock. A limit on time is up to the caller's `should_stop`.
pub struct Budget<'a> {
    /// The most bytes that the solver's own tables may take.
    pub memory: usize,
    /// Is told the stage and the work so far, and gives a reason if the run must stop.
    should_stop: &'a dyn Fn(Stage, u64) -> Option<Undecided>,
    stage: Cell<Stage>,
    work: Cell<u64>,
    work_limit: Cell<u64>,
}

impl<'a> Budget<'a> {
    pub fn new(memory: usize, should_stop: &'a dyn Fn(Stage, u64) -> Option<Undecided>) -> Self {
        Budget {
            memory,
            should_stop,
            stage: Cell::new(Stage::Reading),
            work: Cell::new(0),
            work_limit: Cell::new(u64::MAX),
        }
    }

    pub fn work(&self) -> u64 {
        self.work.get()
    }

    pub fn enter(&self, stage: Stage) {
        self.stage.set(stage);
    }

    /// Runs `task`, but gives up on it, and on it alone, after so much `work` or at the cap on memory.
    pub fn at_most<T>(
        &self,
        work: u64,
        task: impl FnOnce(&Self) -> Attempt<T>,
    ) -> Attempt<Option<T>> {
        let outer = self.work_limit.get();
        self.work_limit
            .set(outer.min(self.work.get().saturating_add(work)));
        let result = task(self);
        self.work_limit.set(outer);
        result.map(Some).or_else(|_| self.check().map(|()| None))
    }

    /// Counts some work, and now and then asks whether to go on.
    pub fn spend(&self, work: usize) -> Attempt<()> {
        let before = self.work.replace(self.work.get() + work as u64);
        if before / WORK_PER_CHECK == self.work.get() / WORK_PER_CHECK {
            Ok(())
        } else {
            self.check()
        }
    }

    pub fn check(&self) -> Attempt<()> {
        if self.work.get() > self.work_limit.get() {
            return Err(Undecided("it took too long".into()));
        }
        (self.should_stop)(self.stage.get(), self.work.get()).map_or(Ok(()), Err)
    }

    /// Fails if tables of so many `bytes` are over the cap on memory.
    pub fn hold(&self, bytes: usize) -> Attempt<()> {
        if bytes <= self.memory {
            return Ok(());
        }
        let advice = "raise --memory, or have fewer portable containers, timers and wanderers";
        Err(Undecided(format!(
            "the proof needs more than {} MiB of memory; {advice}",
            self.memory >> 20
        )))
    }
}
