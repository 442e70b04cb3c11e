//! A proof that looks at moves and not at states, and so does not grow with their number.
//!
//! A *gain* is a yes-or-no variable that moves only ever change one way, such as a gate that stays open.
//! Call one state *as good as* another if they differ only in its having more gains. Two things are checked
//! of each move, in every case that it covers:
//!
//! 1. After it, the player can get back to a state as good as the one before.
//! 2. With more gains than it needs, the player can get to a state as good as the one after.
//!
//! By the second, a state as good as a winnable one is winnable. By the first, no move then leads from a
//! winnable state to a soft-lock. Only moves that hold for all values of the variables not yet looked at are used.

use std::collections::VecDeque;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::engine::Slot;
use crate::solve::budget::{Attempt, Budget};
use crate::solve::model::{Model, Move, PHASE, Phase, READY, Value};

const UNKNOWN: Value = Value::MAX;
/// The most states in the search for one way back, and the most cases of one move.
const MOST_STATES: usize = 400;
const MOST_CASES: usize = 100_000;

/// Some variables' values. The others are [`UNKNOWN`], and stay as they are.
type Case = Vec<Value>;

struct Checker<'a> {
    model: &'a Model<'a>,
    budget: &'a Budget<'a>,
    /// For each gain, the better value.
    gains: Vec<Option<Value>>,
    /// Pairs of values of a thing's own variables that never go together, as `open` and `locked` do not.
    clashes: FxHashSet<[(usize, Value); 2]>,
    /// For each variable, the other yes-or-no variables of the same thing.
    siblings: Vec<Vec<usize>>,
    /// The moves by the player's place, then by the variable that they change last in the order.
    moves: FxHashMap<(Value, usize), Vec<&'a Move>>,
}

/// Whether it can be shown that no move leads from a winnable state to a soft-lock.
pub fn is_never_worse_off(model: &Model, budget: &Budget) -> Attempt<bool> {
    if model.moves.iter().any(|next| {
        next.doubt.is_some()
            || matches!(model.phases[usize::from(next.phases().1)], Phase::Ticking | Phase::Lost(_) | Phase::Fault(_))
    }) {
        return Ok(false);
    }
    let checker = Checker::new(model, budget);
    for next in &model.moves {
        if !checker.check(next)? {
            return Ok(false);
        }
    }
    Ok(true)
}

impl<'a> Checker<'a> {
    fn new(model: &'a Model<'a>, budget: &'a Budget<'a>) -> Self {
        let count = model.variables.len();
        let mut targets = vec![FxHashSet::default(); count];
        let mut moves: FxHashMap<_, Vec<&Move>> = FxHashMap::default();
        for next in &model.moves {
            next.changes.iter().for_each(|change| {
                targets[change.variable].extend(change.pairs.iter().filter(|(from, to)| from != to).map(|(_, to)| *to))
            });
            let top = next.changes[next.changes.len() - 1].variable;
            match next.changes.iter().find(|change| Some(change.variable) == model.place) {
                Some(place) => {
                    place.pairs.iter().for_each(|&(from, _)| moves.entry((from, top)).or_default().push(next))
                }
                None => moves.entry((UNKNOWN, top)).or_default().push(next),
            }
        }
        let gain = |variable: usize| {
            targets[variable].iter().copied().next().filter(|_| {
                variable != PHASE
                    && Some(variable) != model.place
                    && model.size(variable) == 2
                    && targets[variable].len() == 1
            })
        };
        let owner = |variable: usize| {
            if let Slot::Quality(thing, _) = model.variables[variable].slot { Some(thing) } else { None }
        };
        let siblings = (0..count)
            .map(|own| {
                (1..count).filter(|&other| other != own && owner(own).is_some() && owner(own) == owner(other)).collect()
            })
            .collect();
        let mut checker = Checker {
            model,
            budget,
            gains: (0..count).map(gain).collect(),
            clashes: FxHashSet::default(),
            siblings,
            moves,
        };
        checker.clashes = (0..count)
            .flat_map(|one| {
                checker.siblings[one].iter().flat_map(|&other| clashes(model, one, other)).collect::<Vec<_>>()
            })
            .collect();
        checker
    }

    fn is_possible(&self, case: &[Value], variable: usize) -> bool {
        self.siblings[variable]
            .iter()
            .all(|&other| !self.clashes.contains(&[(variable, case[variable]), (other, case[other])]))
    }

    /// Each way to give values to the variables that `next` looks at, their siblings, and the player's place if `with_place`.
    fn cases(&self, next: &Move, with_place: bool) -> Option<Vec<Case>> {
        let model = self.model;
        let own = next
            .changes
            .iter()
            .map(|change| (change.variable, change.pairs.iter().map(|(from, _)| *from).collect::<Vec<_>>()));
        let others = next
            .changes
            .iter()
            .flat_map(|change| &self.siblings[change.variable])
            .copied()
            .chain(model.place.filter(|_| with_place));
        let mut cases = vec![vec![UNKNOWN; model.variables.len()]];
        for (variable, values) in
            own.chain(others.map(|variable| (variable, (0..model.size(variable) as Value).collect())))
        {
            if cases.first().is_some_and(|case| case[variable] == UNKNOWN) {
                let with = |case: &Case, value| [&case[..variable], &[value], &case[variable + 1..]].concat();
                (cases.len() * values.len() <= MOST_CASES).then_some(())?;
                cases = cases
                    .iter()
                    .flat_map(|case| values.iter().map(move |&value| with(case, value)))
                    .filter(|case| self.is_possible(case, variable))
                    .collect();
            }
        }
        Some(cases)
    }

    fn check(&self, next: &Move) -> Attempt<bool> {
        Ok(self.check_cases(next, false)? || self.check_cases(next, true)?)
    }

    fn check_cases(&self, next: &Move, with_place: bool) -> Attempt<bool> {
        let Some(cases) = self.cases(next, with_place) else { return Ok(false) };
        let is_lost = next.phases().1 != READY && !self.model.wins().contains(&next.phases().1);
        for before in cases.iter().filter(|_| !is_lost) {
            let mut after = before.clone();
            next.apply(&mut after);
            if after[PHASE] == READY && !self.can_match(&after, before)? {
                return Ok(false);
            }
            let lacking: Vec<(usize, Value)> = (0..before.len())
                .filter_map(|variable| {
                    Some((variable, self.gains[variable].filter(|&better| before[variable] == 1 - better)?))
                })
                .collect();
            if lacking.len() > 10 {
                return Ok(false);
            }
            for chosen in 1..1_usize << lacking.len() {
                let mut better = before.clone();
                lacking
                    .iter()
                    .enumerate()
                    .filter(|(bit, _)| chosen >> bit & 1 == 1)
                    .for_each(|(_, &(variable, value))| better[variable] = value);
                if lacking.iter().all(|&(variable, _)| self.is_possible(&better, variable))
                    && !self.can_match(&better, &after)?
                {
                    return Ok(false);
                }
            }
        }
        Ok(true)
    }

    /// Whether some moves surely lead from `start` to a state as good as `target`.
    fn can_match(&self, start: &Case, target: &Case) -> Attempt<bool> {
        let known: Vec<usize> = (0..start.len()).filter(|&variable| start[variable] != UNKNOWN).collect();
        let wins = self.model.wins();
        let is_as_good = |case: &Case| match case[PHASE] {
            READY => known
                .iter()
                .all(|&variable| case[variable] == target[variable] || Some(case[variable]) == self.gains[variable]),
            ending => wins.contains(&ending),
        };
        let values = |case: &Case| known.iter().map(|&variable| case[variable]).collect::<Vec<_>>();
        let (mut pending, mut seen) = (VecDeque::from([start.clone()]), FxHashSet::from_iter([values(start)]));
        while let Some(case) = pending.pop_front().filter(|_| seen.len() <= MOST_STATES) {
            if is_as_good(&case) {
                return Ok(true);
            }
            let places = [UNKNOWN]
                .into_iter()
                .chain(self.model.place.map(|place| case[place]).filter(|&place| place != UNKNOWN));
            let near =
                places.flat_map(|place| known.iter().filter_map(move |&top| self.moves.get(&(place, top)))).flatten();
            for next in near.filter(|next| next.is_open(&case)) {
                let mut reached = case.clone();
                next.apply(&mut reached);
                if is_as_good(&reached) {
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

/// The pairs of values of two variables that play cannot reach, even if all else allows every move.
fn clashes(model: &Model, one: usize, other: usize) -> Vec<[(usize, Value); 2]> {
    let mut reached: Vec<[Value; 2]> = model.starts.iter().map(|start| [start[one], start[other]]).collect();
    let change_of =
        |next: &'_ Move, variable: usize| next.changes.iter().position(|change| change.variable == variable);
    let relevant: Vec<&Move> =
        model.moves.iter().filter(|next| change_of(next, one).or(change_of(next, other)).is_some()).collect();
    let mut at = 0;
    while let Some(&[first, second]) = reached.get(at) {
        for next in &relevant {
            let after = |variable, value| {
                change_of(next, variable).map_or(Some(value), |change| next.changes[change].after(value))
            };
            let pair = after(one, first).zip(after(other, second)).map(<[Value; 2]>::from);
            reached.extend(pair.filter(|pair| !reached.contains(pair)));
        }
        at += 1;
    }
    let all = (0..2).flat_map(|first| (0..2).map(move |second| [first, second]));
    all.filter(|pair| !reached.contains(pair)).map(|[first, second]| [(one, first), (other, second)]).collect()
}
