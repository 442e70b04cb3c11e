//! Counts the verdicts of a run, and prints them.

use std::collections::BTreeMap;
use std::time::Duration;

use super::worlds::Family;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Verdict {
    Free,
    SoftLocked,
    /// It has soft-locks, and the oracle can tell that more time would win from each.
    DeadlineOnly,
    Unwinnable,
}

#[derive(Default)]
pub struct FamilyTally {
    /// The worlds that the solver decided rightly, by what is true of them.
    pub right: BTreeMap<Verdict, u64>,
    /// The worlds that it left undecided, by what is true of them.
    pub undecided: BTreeMap<Verdict, u64>,
    pub wrong_seeds: Vec<u64>,
    /// The worlds that had too many states, and were not judged.
    pub skipped: u64,
    pub states: usize,
    pub search_time: Duration,
    pub solver_time: Duration,
}

impl FamilyTally {
    pub fn right_count(&self) -> u64 {
        self.right.values().sum()
    }

    pub fn undecided_count(&self) -> u64 {
        self.undecided.values().sum()
    }

    fn judged(&self) -> u64 {
        self.right_count() + self.undecided_count() + self.wrong_seeds.len() as u64
    }

    fn print(&self, family: Family) {
        let judged = self.judged();
        let each = |total: f64| total / judged.max(1) as f64;
        println!(
            "{family:?}: {judged} judged, and {} skipped as too large",
            self.skipped
        );
        println!("  right: {} {:?}", self.right_count(), self.right);
        println!(
            "  undecided: {} {:?}",
            self.undecided_count(),
            self.undecided
        );
        println!("  wrong: {} {:?}", self.wrong_seeds.len(), self.wrong_seeds);
        println!(
            "  for each world judged: {:.0} states, {:.3} s in the oracle, {:.3} s in the solver",
            each(self.states as f64),
            each(self.search_time.as_secs_f64()),
            each(self.solver_time.as_secs_f64()),
        );
    }
}

#[derive(Default)]
pub struct Tally {
    pub families: BTreeMap<Family, FamilyTally>,
    /// The seeds of the undecided worlds, by the reason that the solver gave.
    reasons: BTreeMap<String, Vec<u64>>,
}

impl Tally {
    pub fn of(&mut self, family: Family) -> &mut FamilyTally {
        self.families.entry(family).or_default()
    }

    pub fn judged(&self) -> u64 {
        self.families.values().map(FamilyTally::judged).sum()
    }

    /// Reasons that differ only in their numbers, such as a place in the source, count as one.
    pub fn add_reason(&mut self, reason: &str, seed: u64) {
        let mut general = String::new();
        for letter in reason.chars() {
            if !letter.is_ascii_digit() {
                general.push(letter);
            } else if !general.ends_with('#') {
                general.push('#');
            }
        }
        self.reasons.entry(general).or_default().push(seed);
    }

    pub fn print(&self) {
        for (&family, tally) in &self.families {
            tally.print(family);
        }
        let mut reasons = Vec::from_iter(&self.reasons);
        reasons.sort_by_key(|(_, seeds)| std::cmp::Reverse(seeds.len()));
        for (reason, seeds) in reasons {
            let examples = &seeds[..seeds.len().min(3)];
            println!("{} undecided, such as {examples:?}: {reason}", seeds.len());
        }
    }
}
