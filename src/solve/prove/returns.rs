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

use std::collections::{BTreeMap, VecDeque};

use rustc_hash::{FxHashMap, FxHashSet};

use crate::engine::Slot;
use crate::solve::budget::{Attempt, Budget};
use crate::solve::model::{Change, Model, Move, PHASE, Phase, READY, Value};

const UNKNOWN: Value = Value::MAX;
/// The most states in the search for one way back, and the most further variables that it may hang on.
const MOST_STATES: usize = 400;
const MOST_SPLITS: usize = 7;
/// The most gains that one move may lack.
const MOST_GAINS: usize = 10;

/// Some variables' values. The others are [`UNKNOWN`], and stay as they are.
type Case = Vec<Value>;

struct Checker<'a> {
    model: &'a Model<'a>,
    budget: &'a Budget<'a>,
    wins: Vec<Value>,
    /// The variable that holds each thing's place, by the thing's number.
    places: FxHashMap<i64, usize>,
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
            || !next.is_certain()
            || matches!(
                model.phases[usize::from(next.phases().1)],
                Phase::Ticking | Phase::Lost(_) | Phase::Fault(_)
            )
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
                targets[change.variable].extend(
                    change
                        .pairs
                        .iter()
                        .filter(|(from, to)| from != to)
                        .map(|(_, to)| *to),
                )
            });
            let top = next.changes[next.changes.len() - 1].variable;
            match next
                .changes
                .iter()
                .find(|change| Some(change.variable) == model.place)
            {
                Some(place) => place
                    .pairs
                    .iter()
                    .for_each(|&(from, _)| moves.entry((from, top)).or_default().push(next)),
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
            if let Slot::Quality(thing, _) = model.variables[variable].slot {
                Some(thing)
            } else {
                None
            }
        };
        let siblings = (0..count)
            .map(|own| {
                (1..count)
                    .filter(|&other| {
                        other != own && owner(own).is_some() && owner(own) == owner(other)
                    })
                    .collect()
            })
            .collect();
        let place = |variable: usize| {
            if let Slot::Holder(thing) = model.variables[variable].slot {
                Some((thing.number(), variable))
            } else {
                None
            }
        };
        let places = (1..count).filter_map(place).collect();
        let mut checker = Checker {
            model,
            budget,
            wins: model.wins(),
            places,
            gains: (0..count).map(gain).collect(),
            clashes: FxHashSet::default(),
            siblings,
            moves,
        };
        checker.clashes = (0..count)
            .flat_map(|one| {
                checker.siblings[one]
                    .iter()
                    .flat_map(|&other| clashes(model, one, other))
                    .collect::<Vec<_>>()
            })
            .collect();
        checker
    }

    fn is_possible(&self, case: &[Value], variable: usize) -> bool {
        let variables = &self.model.variables;
        let holder = |&inner: &usize| {
            let place = variables[inner]
                .values
                .get(usize::from(case[inner]))
                .filter(|_| matches!(variables[inner].slot, Slot::Holder(_)))?;
            self.places.get(place).copied()
        };
        let is_inside_itself = std::iter::successors(holder(&variable), holder)
            .take(variables.len())
            .any(|outer| outer == variable);
        !is_inside_itself
            && self.siblings[variable].iter().all(|&other| {
                !self
                    .clashes
                    .contains(&[(variable, case[variable]), (other, case[other])])
            })
    }

    /// `case` with each value of `variable` that it could have, and likewise for that one's siblings.
    fn split(
        &self,
        case: &Case,
        variable: usize,
        values: impl Iterator<Item = Value>,
    ) -> Vec<Case> {
        let with = |case: &Case, variable: usize, value: Value| {
            let mut split = case.clone();
            split[variable] = value;
            self.is_possible(&split, variable).then_some(split)
        };
        let cases: Vec<Case> = values
            .filter(|&value| [UNKNOWN, value].contains(&case[variable]))
            .filter_map(|value| with(case, variable, value))
            .collect();
        let unknown = self.siblings[variable]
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

    fn check(&self, next: &Move) -> Attempt<bool> {
        let ends_in_loss = next.phases().1 != READY && !self.wins.contains(&next.phases().1);
        Ok(ends_in_loss
            || self.check_cases(next, &vec![UNKNOWN; self.gains.len()], &next.changes)?)
    }

    /// Checks `next` in each case of the variables that it looks at.
    fn check_cases(&self, next: &Move, case: &Case, changes: &[Change]) -> Attempt<bool> {
        let Some((change, rest)) = changes.split_first() else {
            return self.check_case(next, case);
        };
        for case in self.split(
            case,
            change.variable,
            change.pairs.iter().map(|(from, _)| *from),
        ) {
            if !self.check_cases(next, &case, rest)? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    fn check_case(&self, next: &Move, before: &Case) -> Attempt<bool> {
        let mut after = before.clone();
        next.apply(&mut after);
        let lacks = |variable: usize| {
            Some((
                variable,
                self.gains[variable].filter(|&better| before[variable] == 1 - better)?,
            ))
        };
        let lacking: Vec<(usize, Value)> = (0..before.len()).filter_map(lacks).collect();
        if lacking.len() > MOST_GAINS
            || after[PHASE] == READY && !self.can_always_match(&after, before, MOST_SPLITS)?
        {
            return Ok(false);
        }
        for chosen in 1..1_usize << lacking.len() {
            let mut better = before.clone();
            lacking
                .iter()
                .enumerate()
                .filter(|(bit, _)| chosen >> bit & 1 == 1)
                .for_each(|(_, &(variable, value))| better[variable] = value);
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
        let Some(variable) = self.wanted(start, target).filter(|_| splits > 0) else {
            return Ok(false);
        };
        for case in self.split(start, variable, 0..self.model.size(variable) as Value) {
            let known: Case = target
                .iter()
                .zip(&case)
                .map(|(&own, &split)| if own == UNKNOWN { split } else { own })
                .collect();
            if !self.can_always_match(&case, &known, splits - 1)? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// The unknown variable that most of the moves towards `target` look at.
    fn wanted(&self, start: &Case, target: &Case) -> Option<usize> {
        if let Some(place) = self.model.place.filter(|&place| start[place] == UNKNOWN) {
            return Some(place);
        }
        let is_known = |change: &&Change| start[change.variable] != UNKNOWN;
        let helps = |next: &&Move| {
            let mut known = next.changes[1..].iter().filter(is_known);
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
            .moves_near(start)
            .filter(helps)
            .flat_map(|next| &next.changes)
            .filter(|change| !is_known(change));
        needs.for_each(|change| *votes.entry(change.variable).or_default() += 1);
        votes
            .into_iter()
            .max_by_key(|&(variable, count)| (count, std::cmp::Reverse(variable)))
            .map(|(variable, _)| variable)
    }

    /// Whether some moves surely lead from `start` to a state as good as `target`.
    fn can_match(&self, start: &Case, target: &Case) -> Attempt<bool> {
        let known: Vec<usize> = (0..start.len())
            .filter(|&variable| start[variable] != UNKNOWN)
            .collect();
        let is_as_good = |case: &Case| match case[PHASE] {
            // The load follows from where things are.
            READY => known
                .iter()
                .filter(|&&variable| self.model.variables[variable].slot != Slot::Load)
                .all(|&variable| {
                    case[variable] == target[variable]
                        || Some(case[variable]) == self.gains[variable]
                }),
            ending => self.wins.contains(&ending),
        };
        let values = |case: &Case| {
            known
                .iter()
                .map(|&variable| case[variable])
                .collect::<Vec<_>>()
        };
        let (mut pending, mut seen) = (
            VecDeque::from([start.clone()]),
            FxHashSet::from_iter([values(start)]),
        );
        while let Some(case) = pending.pop_front().filter(|_| seen.len() <= MOST_STATES) {
            if is_as_good(&case) {
                return Ok(true);
            }
            let places = [UNKNOWN].into_iter().chain(
                self.model
                    .place
                    .map(|place| case[place])
                    .filter(|&place| place != UNKNOWN),
            );
            let near = places
                .flat_map(|place| {
                    known
                        .iter()
                        .filter_map(move |&top| self.moves.get(&(place, top)))
                })
                .flatten();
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
    let mut reached: Vec<[Value; 2]> = model
        .starts
        .iter()
        .map(|start| [start[one], start[other]])
        .collect();
    let change_of = |next: &'_ Move, variable: usize| {
        next.changes
            .iter()
            .position(|change| change.variable == variable)
    };
    let relevant: Vec<&Move> = model
        .moves
        .iter()
        .filter(|next| change_of(next, one).or(change_of(next, other)).is_some())
        .collect();
    let mut at = 0;
    while let Some(&[first, second]) = reached.get(at) {
        for next in &relevant {
            let after = |variable, value| {
                change_of(next, variable)
                    .map_or(Some(value), |change| next.changes[change].after(value))
            };
            let pair = after(one, first)
                .zip(after(other, second))
                .map(<[Value; 2]>::from);
            reached.extend(pair.filter(|pair| !reached.contains(pair)));
        }
        at += 1;
    }
    let all = (0..2).flat_map(|first| (0..2).map(move |second| [first, second]));
    all.filter(|pair| !reached.contains(pair))
        .map(|[first, second]| [(one, first), (other, second)])
        .collect()
}
