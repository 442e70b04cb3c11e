//! Proves that every transition can be reversed or only helps. It looks at transitions and not at states, and so does
//! not grow with their number.
//!
//! A *gain* is a yes-or-no variable that transitions only ever change one way, such as a gate that stays open.
//! Call one state *as good as* another if they differ only in its having more gains. Two things are checked
//! of each transition, in every case that it covers:
//!
//! 1. After it, the player can get back to a state as good as the one before.
//! 2. With more gains than it needs, the player can get to a state as good as the one after.
//!
//! By the second, a state as good as a winnable one is winnable. By the first, no transition then leads from a
//! winnable state to a soft-lock. Only transitions that hold for all values of the variables not yet looked at are
//! used.

use std::collections::{BTreeMap, VecDeque};

use rustc_hash::{FxHashMap, FxHashSet};

use super::mutexes::Mutexes;
use super::prerequisites::Prerequisites;
use crate::engine::Slot;
use crate::solve::budget::{Attempt, Budget};
use crate::solve::model::{Certainty, Change, Model, PHASE, Phase, READY, Transition, ValueIndex};

const UNKNOWN: ValueIndex = ValueIndex::MAX;
/// The most states in the search for one way back, and the most further variables that it may hang on.
const MOST_STATES: usize = 400;
const MOST_SPLITS: usize = 7;
/// The most gains that one transition may lack.
const MOST_GAINS: usize = 10;

/// Some variables' values. The others are [`UNKNOWN`], and stay as they are.
type Case = Vec<ValueIndex>;

struct Checker<'a> {
    model: &'a Model<'a>,
    budget: &'a Budget<'a>,
    wins: Vec<ValueIndex>,
    /// The variable of each thing's holder, by the thing's number.
    holders: FxHashMap<i64, usize>,
    /// For each gain, the better value.
    gains: Vec<Option<ValueIndex>>,
    mutexes: Mutexes,
    prerequisites: Prerequisites,
    /// The certain transitions, by the player's holder and by the highest variable that they look at.
    transitions: FxHashMap<(ValueIndex, usize), Vec<&'a Transition>>,
}

/// Whether it can be shown that no transition leads from a winnable state to a soft-lock.
pub fn is_never_worse_off(model: &Model, budget: &Budget) -> Attempt<bool> {
    let gains = gains(model);
    let Some(transitions) = without_ticks(model, &gains).filter(|_| model.is_exact()) else {
        return Ok(false);
    };
    let checker = Checker::new(model, &transitions, gains, budget);
    for transition in &transitions {
        if !checker.check(transition)? {
            return Ok(false);
        }
    }
    Ok(true)
}

/// The transitions of a like game in which no time passes. There is one if time only ever wins or brings gains, and the
/// player can always wait: each tick is then as good as a move of the player's, and a list as its commands one by one.
fn without_ticks(model: &Model, gains: &[Option<ValueIndex>]) -> Option<Vec<Transition>> {
    let wins = model.wins();
    let is_ticking = |phase: ValueIndex| matches!(model.phases[usize::from(phase)], Phase::Ticking);
    let has_questions = model
        .variables
        .iter()
        .any(|variable| variable.slot == Slot::Question);
    let mut transitions = Vec::new();
    let mut ticks = FxHashSet::default();
    for transition in &model.transitions {
        let (from, to) = transition.phases();
        let mut written = transition.changes[1..]
            .iter()
            .filter(|change| change.writes());
        let is_harmless = (to == READY || is_ticking(to) || wins.contains(&to))
            && written.all(|change| gains[change.variable].is_some());
        match model.phases[usize::from(to)] {
            Phase::Imprecise(_) | Phase::Fault(_) => return None,
            _ if is_ticking(from) && !is_harmless => return None,
            _ if transition.certainty == Certainty::InList && has_questions => return None,
            _ if transition.certainty == Certainty::InList => continue,
            _ => {}
        }
        let mut timeless = transition.clone();
        timeless.changes[PHASE].pairs[0] = (READY, if is_ticking(to) { READY } else { to });
        if timeless.changes.iter().any(Change::writes) {
            ticks.extend(is_ticking(from).then_some(from));
            transitions.push(timeless);
        }
    }
    ticks
        .is_subset(&phases_after_waiting(model))
        .then_some(transitions)
}

/// The phases that time passes through after a command that is always open, and does nothing.
fn phases_after_waiting(model: &Model) -> FxHashSet<ValueIndex> {
    let is_a_wait = |transition: &&Transition| {
        transition.is_certain() && transition.changes.len() == 1 && transition.phases().0 == READY
    };
    let waits = model.transitions.iter().filter(is_a_wait);
    let mut pending: Vec<ValueIndex> = waits.map(|wait| wait.phases().1).collect();
    let mut phases = FxHashSet::default();
    while let Some(phase) = pending.pop() {
        if phase != READY && phases.insert(phase) {
            let steps = model.transitions.iter().map(Transition::phases);
            pending.extend(steps.filter(|&(from, _)| from == phase).map(|(_, to)| to));
        }
    }
    phases
}

/// For each variable that is a gain, its better value.
fn gains(model: &Model) -> Vec<Option<ValueIndex>> {
    let mut targets = vec![FxHashSet::default(); model.variables.len()];
    for change in model
        .transitions
        .iter()
        .flat_map(|transition| &transition.changes)
    {
        let written = change.pairs.iter().filter(|(from, to)| from != to);
        targets[change.variable].extend(written.map(|&(_, to)| to));
    }
    let gain = |(variable, targets): (usize, FxHashSet<ValueIndex>)| {
        let is_flag =
            variable != PHASE && Some(variable) != model.player_holder && model.size(variable) == 2;
        let is_gain = is_flag && targets.len() == 1;
        targets.into_iter().find(|_| is_gain)
    };
    targets.into_iter().enumerate().map(gain).collect()
}

impl<'a> Checker<'a> {
    fn new(
        model: &'a Model<'a>,
        all: &'a [Transition],
        gains: Vec<Option<ValueIndex>>,
        budget: &'a Budget<'a>,
    ) -> Self {
        let mut transitions: FxHashMap<_, Vec<&Transition>> = FxHashMap::default();
        for transition in all.iter().filter(|transition| transition.is_certain()) {
            let top = transition.changes[transition.changes.len() - 1].variable;
            match model
                .player_holder
                .and_then(|variable| transition.change_of(variable))
            {
                Some(change) => {
                    for &(from, _) in &change.pairs {
                        transitions.entry((from, top)).or_default().push(transition);
                    }
                }
                None => transitions
                    .entry((UNKNOWN, top))
                    .or_default()
                    .push(transition),
            }
        }
        let mut holders = FxHashMap::default();
        for (index, variable) in model.variables.iter().enumerate() {
            if let Slot::Holder(thing) = variable.slot {
                holders.insert(thing.number(), index);
            }
        }
        Checker {
            model,
            budget,
            wins: model.wins(),
            holders,
            prerequisites: Prerequisites::of(model, &gains),
            gains,
            mutexes: Mutexes::of(model),
            transitions,
        }
    }

    /// False if the value of `variable` in `case` breaks a mutex, or puts a thing inside itself.
    fn is_possible(&self, case: &[ValueIndex], variable: usize) -> bool {
        let variables = &self.model.variables;
        let holder = |&inner: &usize| {
            let outer = variables[inner]
                .values
                .get(usize::from(case[inner]))
                .filter(|_| matches!(variables[inner].slot, Slot::Holder(_)))?;
            self.holders.get(outer).copied()
        };
        let is_inside_itself = std::iter::successors(holder(&variable), holder)
            .take(variables.len())
            .any(|outer| outer == variable);
        !is_inside_itself && self.mutexes.allow(case, variable)
    }

    /// `case` with each value of `variable` that it could have, and likewise for that one's siblings.
    fn split(
        &self,
        case: &Case,
        variable: usize,
        values: impl Iterator<Item = ValueIndex>,
    ) -> Vec<Case> {
        let with = |case: &Case, variable: usize, value: ValueIndex| {
            let mut split = case.clone();
            split[variable] = value;
            self.is_possible(&split, variable).then_some(split)
        };
        let cases: Vec<Case> = values
            .filter(|&value| [UNKNOWN, value].contains(&case[variable]))
            .filter_map(|value| with(case, variable, value))
            .collect();
        let unknown = self.mutexes.siblings[variable]
            .iter()
            .filter(|&&sibling| case[sibling] == UNKNOWN);
        unknown.fold(cases, |cases, &sibling| {
            cases
                .iter()
                .flat_map(|case| [0, 1].map(|value| with(case, sibling, value)))
                .flatten()
                .collect()
        })
    }

    fn check(&self, transition: &Transition) -> Attempt<bool> {
        let ends_in_loss =
            transition.phases().1 != READY && !self.wins.contains(&transition.phases().1);
        Ok(ends_in_loss
            || self.check_cases(
                transition,
                &vec![UNKNOWN; self.gains.len()],
                &transition.changes,
            )?)
    }

    /// Checks `transition` in each case of the variables that it looks at.
    fn check_cases(
        &self,
        transition: &Transition,
        case: &Case,
        changes: &[Change],
    ) -> Attempt<bool> {
        let Some((change, rest)) = changes.split_first() else {
            return self.check_case(transition, case);
        };
        for case in self.split(
            case,
            change.variable,
            change.pairs.iter().map(|(from, _)| *from),
        ) {
            if !self.check_cases(transition, &case, rest)? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Checks the two conditions of the proof for one case.
    fn check_case(&self, transition: &Transition, before: &Case) -> Attempt<bool> {
        let mut after = before.clone();
        transition.apply(&mut after);
        let lacks = |variable: usize| {
            Some((
                variable,
                self.gains[variable].filter(|&better| before[variable] == 1 - better)?,
            ))
        };
        let lacking: Vec<(usize, ValueIndex)> = (0..before.len()).filter_map(lacks).collect();
        if lacking.len() > MOST_GAINS
            || after[PHASE] == READY && !self.can_always_match(&after, before, MOST_SPLITS)?
        {
            return Ok(false);
        }
        for chosen in 1..1_usize << lacking.len() {
            let mut better = before.clone();
            for (bit, &(variable, value)) in lacking.iter().enumerate() {
                if chosen >> bit & 1 == 1 {
                    better[variable] = value;
                }
            }
            if lacking
                .iter()
                .all(|&(variable, _)| self.is_possible(&better, variable))
                && !self.can_always_match(&better, &after, MOST_SPLITS)?
            {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// As [`Checker::can_match`]. If the way hangs on up to `splits` more variables, each of their values is tried.
    fn can_always_match(&self, start: &Case, target: &Case, splits: usize) -> Attempt<bool> {
        if self.can_match(start, target)? {
            return Ok(true);
        }
        let Some(variable) = self.variable_to_split(start, target).filter(|_| splits > 0) else {
            return Ok(false);
        };
        for case in self.split(start, variable, 0..self.model.size(variable) as ValueIndex) {
            let known: Case = target
                .iter()
                .zip(&case)
                .map(|(&own, &split)| if own == UNKNOWN { split } else { own })
                .collect();
            let can_occur = [&case, &known]
                .iter()
                .all(|state| self.prerequisites.allow(state, variable));
            if can_occur && !self.can_always_match(&case, &known, splits - 1)? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// The unknown variable that most of the transitions towards `target` look at.
    fn variable_to_split(&self, start: &Case, target: &Case) -> Option<usize> {
        if let Some(variable) = self.model.player_holder
            && start[variable] == UNKNOWN
        {
            return Some(variable);
        }
        let is_known = |change: &&Change| start[change.variable] != UNKNOWN;
        let helps = |transition: &&Transition| {
            let mut known = transition.changes[1..].iter().filter(is_known);
            let after = |change: &Change| change.after(start[change.variable]);
            known.clone().all(|change| after(change).is_some())
                && known.any(|change| {
                    start[change.variable] != target[change.variable]
                        && after(change) == Some(target[change.variable])
                })
        };
        let mut votes: BTreeMap<usize, usize> = BTreeMap::new();
        let needs = self
            .model
            .transitions_near(start)
            .filter(helps)
            .flat_map(|transition| &transition.changes)
            .filter(|change| !is_known(change));
        for change in needs {
            *votes.entry(change.variable).or_default() += 1;
        }
        votes
            .into_iter()
            .max_by_key(|&(variable, count)| (count, std::cmp::Reverse(variable)))
            .map(|(variable, _)| variable)
    }

    /// Whether `case` is as good as `target` in the `known` variables.
    fn is_as_good(&self, case: &Case, target: &Case, known: &[usize]) -> bool {
        if case[PHASE] != READY {
            return self.wins.contains(&case[PHASE]);
        }
        known.iter().all(|&variable| {
            // The load follows from where things are.
            self.model.variables[variable].slot == Slot::Load
                || case[variable] == target[variable]
                || Some(case[variable]) == self.gains[variable]
        })
    }

    /// Whether some transitions surely lead from `start` to a state as good as `target`.
    fn can_match(&self, start: &Case, target: &Case) -> Attempt<bool> {
        let known: Vec<usize> = (0..start.len())
            .filter(|&variable| start[variable] != UNKNOWN)
            .collect();
        let values = |case: &Case| {
            known
                .iter()
                .map(|&variable| case[variable])
                .collect::<Vec<_>>()
        };
        if self.is_as_good(start, target, &known) {
            return Ok(true);
        }
        let mut pending = VecDeque::from([start.clone()]);
        let mut seen = FxHashSet::from_iter([values(start)]);
        while let Some(case) = pending.pop_front().filter(|_| seen.len() <= MOST_STATES) {
            let here = self.model.player_holder.map(|variable| case[variable]);
            let holders = [UNKNOWN]
                .into_iter()
                .chain(here.filter(|&here| here != UNKNOWN));
            let near = holders.flat_map(|holder| {
                known
                    .iter()
                    .filter_map(move |&top| self.transitions.get(&(holder, top)))
            });
            for transition in near
                .flatten()
                .filter(|transition| transition.is_open(&case))
            {
                let mut reached = case.clone();
                transition.apply(&mut reached);
                if self.is_as_good(&reached, target, &known) {
                    return Ok(true);
                }
                if seen.insert(values(&reached)) {
                    pending.push_back(reached);
                }
            }
            self.budget.spend(4)?;
        }
        Ok(false)
    }
}
