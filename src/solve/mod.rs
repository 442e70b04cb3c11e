//! `advent solve`: finds a walkthrough, and proves that a world can always be won or shows how it cannot.
//!
//! Two halves take turns. One plays: `play` searches the real game, guided by `relax`. The other proves: `explore` runs
//! the real engine to learn what each command does, `model` turns that into variables and transitions, `prove` reasons
//! about all their states at once, and `search` finds paths through them. Both add to the `findings`.

mod blame;
mod budget;
mod culprit;
mod explore;
mod findings;
mod model;
mod play;
mod prove;
mod prover;
mod reasons;
mod relax;
mod search;
mod soft_locks;
mod solution;
mod timers;
mod undecided;
mod unreachable;
pub mod wording;

pub use budget::{Stage, Undecided};
pub use findings::Found;
pub use play::{Path, Slips};
pub use solution::{
    Culprit, NamedEnding, ReachableFault, SoftLock, Solution, Unreachable, Verdict,
};

use std::cell::{Cell, RefCell};
use std::sync::OnceLock;

use budget::{Attempt, Budget, SECOND};
use explore::StaticFacts;
use findings::Findings;
use play::Scout;

use crate::game::World;

/// The work that the search for a win has before the proof begins.
const HEAD_START: u64 = SECOND / 10;
/// The work that the proof has to itself, unless a search for a win is under way.
const GRACE: u64 = 3 * SECOND;
/// The work after which the proof is dropped, if play has shown what it would.
const PATIENCE: u64 = 3 * SECOND;

/// The settings of [`solve`](crate::tools::solve).
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct SolveOptions {
    /// The first seed to try for a path that needs luck. The default is 0.
    pub seed: u64,
    /// The most bytes that the proof's tables may take. The searches take a quarter as much. The default is 1 GiB.
    pub memory: usize,
    /// The texts of the author's transcripts. One that wins is taken as a walkthrough.
    pub transcripts: Vec<String>,
}

impl Default for SolveOptions {
    fn default() -> Self {
        SolveOptions {
            seed: 0,
            memory: 1 << 30,
            transcripts: Vec::new(),
        }
    }
}

pub fn solve(
    world: &World,
    options: &SolveOptions,
    should_stop: &dyn Fn(Stage) -> Option<Undecided>,
    on_finding: &dyn Fn(Found),
    outside_win: &OnceLock<Path>,
) -> Solution {
    let facts = StaticFacts::of(&world.compiled);
    let findings = Findings::new(world, &facts.timers, on_finding);
    let must_stop = |stage, _| should_stop(stage);
    let budget = Budget::new(options.memory / 4, &must_stop);
    let team = Team {
        world,
        options,
        facts: &facts,
        findings: &findings,
        budget: &budget,
        scout: RefCell::new(Scout::new(
            world,
            &facts,
            options.seed,
            &findings,
            &budget,
            outside_win,
        )),
        should_stop,
    };
    let obstacle = Cell::new(None);
    let stop = team.run(&obstacle).err();
    let is_cut_short = should_stop(Stage::Explaining).is_some();
    let reason = obstacle.take().or(stop).map(|reason| {
        if is_cut_short {
            undecided::with_large_pile(reason, &world.compiled)
        } else {
            reason
        }
    });
    findings.conclude(reason)
}

/// Only searches for a win, from `seed` on, and puts it in `win`. A caller with a second thread can run this beside [`solve`].
#[cfg(feature = "cli")]
pub fn search(
    world: &World,
    seed: u64,
    memory: usize,
    should_stop: &dyn Fn() -> bool,
    win: &OnceLock<Path>,
) {
    let must_stop = |_, _| should_stop().then(|| Undecided(String::new()));
    let budget = Budget::new(memory, &must_stop);
    if let Ok(Some(path)) = play::find_win(world, seed, &budget) {
        win.get_or_init(|| path);
    }
}

/// Shares one thread between playing and proving.
struct Team<'t> {
    world: &'t World,
    options: &'t SolveOptions,
    facts: &'t StaticFacts,
    findings: &'t Findings<'t>,
    /// The scout's.
    budget: &'t Budget<'t>,
    scout: RefCell<Scout<'t>>,
    should_stop: &'t dyn Fn(Stage) -> Option<Undecided>,
}

impl Team<'_> {
    /// `obstacle` gets the reason why there is no proof, unless a soft-lock is reason enough.
    fn run(&self, obstacle: &Cell<Option<Undecided>>) -> Attempt<()> {
        self.scout
            .borrow_mut()
            .take_transcripts(&self.options.transcripts);
        // The proof is at its best without timers. There, it does not wait for a relaxation that is slow to read.
        let reading = if self.facts.timers.exist() {
            u64::MAX
        } else {
            HEAD_START
        };
        self.scout.borrow_mut().set_out(reading)?;
        self.budget.enter(Stage::Walkthrough);
        let end = self.budget.work() + HEAD_START;
        while self.scout.borrow().seeks_a_win() && self.budget.work() < end {
            self.scout.borrow_mut().advance()?;
        }
        obstacle.set(self.prove());
        let mut scout = self.scout.borrow_mut();
        if self.findings.lacks_walkthrough() {
            while (!scout.has_set_out() || scout.seeks_a_win()) && scout.advance()? {}
        }
        let assumes_single_commands = self
            .findings
            .read(|solution| solution.assumes_single_commands);
        if self.findings.lacks_walkthrough() && (assumes_single_commands || !scout.has_relaxation())
        {
            scout.search_blindly(assumes_single_commands)?;
        }
        scout.polish()?;
        self.budget.enter(Stage::Slipping);
        while !self.findings.is_complete() && scout.advance()? {}
        scout.polish_endings();
        Ok(())
    }

    /// Each time that the proof asks whether to go on, the scout catches up with it.
    fn prove(&self) -> Option<Undecided> {
        let (shared, owed, is_dropped) = (Cell::new(0), Cell::new(0_i64), Cell::new(false));
        let take_turns = |stage, work: u64| {
            let mut scout = self.scout.borrow_mut();
            let fresh = work - shared.replace(work);
            if scout.seeks_a_win() || work > GRACE && stage != Stage::Explaining {
                owed.set(owed.get() + fresh as i64);
            }
            while owed.get() > 0 {
                let before = self.budget.work();
                match scout.advance() {
                    Ok(true) => owed.set(owed.get() - (self.budget.work() - before) as i64),
                    Ok(false) => owed.set(0),
                    Err(reason) => return Some(reason),
                }
            }
            let may_settle_winning = self.findings.lacks_walkthrough() && !scout.seeks_a_win();
            let is_pointless = self.findings.knows_of_soft_locks() && !may_settle_winning;
            if is_pointless && work > PATIENCE && stage != Stage::Explaining {
                is_dropped.set(true);
                return Some(Undecided("it took too long".into()));
            }
            (self.should_stop)(stage)
        };
        let budget = Budget::new(self.options.memory, &take_turns);
        let obstacle = prover::prove(
            self.world,
            self.facts,
            self.options.seed,
            self.findings,
            &budget,
        );
        obstacle.filter(|_| !is_dropped.get())
    }
}
