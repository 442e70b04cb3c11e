//! Makes a model smaller without changing which of its states can be won.

use std::collections::BTreeSet;

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Certainty, Change, Model, Move, PHASE, Relaxed, Value};
use crate::solve::budget::{Attempt, Budget};

/// Drops the changes that allow every value and keep it.
fn trim(changes: &mut Vec<Change>, size: &impl Fn(usize) -> usize) {
    changes.retain(|change| {
        change.variable == PHASE || change.writes() || change.pairs.len() < size(change.variable)
    });
}

/// Joins moves of one step that differ only in which values of one variable they start from.
pub fn merge(
    mut moves: Vec<Move>,
    size: &impl Fn(usize) -> usize,
    budget: &Budget,
) -> Attempt<Vec<Move>> {
    loop {
        let before = moves.len();
        moves
            .iter_mut()
            .for_each(|next| trim(&mut next.changes, size));
        let variables: BTreeSet<usize> = moves
            .iter()
            .flat_map(|next| &next.changes[1..])
            .map(|change| change.variable)
            .collect();
        for variable in variables.into_iter().filter(|_| before > 1) {
            budget.spend(moves.len())?;
            moves = merge_on(moves, variable, size);
        }
        if moves.len() == before {
            return Ok(moves);
        }
    }
}

fn merge_on(moves: Vec<Move>, variable: usize, size: &impl Fn(usize) -> usize) -> Vec<Move> {
    let mut merged: Vec<Move> = Vec::with_capacity(moves.len());
    let mut alike: FxHashMap<(Vec<Change>, Option<usize>, bool, Certainty), usize> =
        FxHashMap::default();
    for next in moves {
        let Some(at) = next
            .changes
            .iter()
            .position(|change| change.variable == variable)
        else {
            merged.push(next);
            continue;
        };
        let others = [&next.changes[..at], &next.changes[at + 1..]].concat();
        let twin = *alike
            .entry((others, next.doubt, next.is_lucky, next.certainty))
            .or_insert(merged.len());
        let own = &next.changes[at].pairs;
        match merged
            .get_mut(twin)
            .map(|twin| &mut twin.changes[at])
            .filter(|twin| own.iter().all(|&(from, _)| twin.after(from).is_none()))
        {
            Some(twin) => {
                twin.pairs.extend_from_slice(own);
                twin.pairs.sort_unstable();
            }
            None => merged.push(next),
        }
    }
    merged
        .iter_mut()
        .for_each(|next| trim(&mut next.changes, size));
    merged
}

impl Model<'_> {
    pub(super) fn reduce(&mut self, budget: &Budget) -> Attempt<()> {
        self.drop_repeats();
        budget.check()?;
        let reached = Relaxed::new(self).reach(&self.starts);
        self.keep(&reached);
        budget.check()?;
        let matters = self.what_matters(budget)?;
        let kept: Vec<Vec<bool>> = matters
            .iter()
            .enumerate()
            .map(|(variable, &matters)| vec![true; if matters { self.size(variable) } else { 0 }])
            .collect();
        self.keep(&kept);
        self.moves.sort_by_key(|next| next.deed);
        self.drop_repeats();
        self.drop_empty_lists();
        Ok(())
    }

    /// Drops the lists none of whose actions has been kept.
    fn drop_empty_lists(&mut self) {
        let is_action = |next: &&Move| next.certainty == Certainty::InList && next.deed.is_some();
        let used: FxHashSet<Value> = self
            .moves
            .iter()
            .filter(is_action)
            .map(|next| next.phases().0)
            .collect();
        self.moves.retain(|next| {
            let (from, to) = next.phases();
            next.certainty != Certainty::InList || used.contains(&from) || used.contains(&to)
        });
    }

    /// Of several moves that do the same, the most certain one stays.
    fn drop_repeats(&mut self) {
        self.moves.sort_by_key(|next| next.certainty);
        let mut seen = FxHashSet::default();
        self.moves.retain(|next| {
            next.doubt.is_some()
                || next.changes.iter().any(Change::writes) && seen.insert(next.changes.clone())
        });
    }

    /// Keeps only the values that are marked. A variable that is left with fewer than two goes altogether.
    fn keep(&mut self, marks: &[Vec<bool>]) {
        let numbering = |marks: &Vec<bool>| {
            numbering_of(marks.iter().copied())
                .into_iter()
                .zip(marks)
                .map(|(place, is_kept)| is_kept.then_some(place as Value))
                .collect()
        };
        let mut values: Vec<Vec<Option<Value>>> = marks.iter().map(numbering).collect();
        values[PHASE] = (0..self.phases.len() as Value).map(Some).collect();
        let sizes: Vec<usize> = values
            .iter()
            .map(|values| values.iter().flatten().count())
            .collect();
        let stays = |variable: usize| variable == PHASE || sizes[variable] > 1;
        let places = numbering_of((0..sizes.len()).map(stays));
        let translate = |changes: &mut Vec<Change>| {
            for change in changes
                .iter_mut()
                .filter(|change| sizes[change.variable] > 0)
            {
                let own = &values[change.variable];
                change.pairs = change
                    .pairs
                    .iter()
                    .filter_map(|&(from, to)| own[usize::from(from)].zip(own[usize::from(to)]))
                    .collect();
            }
            let is_possible = changes.iter().all(|change| !change.pairs.is_empty())
                && changes
                    .first()
                    .is_none_or(|phase| marks[PHASE][usize::from(phase.pairs[0].0)]);
            changes.retain(|change| stays(change.variable));
            trim(changes, &|variable| sizes[variable]);
            changes
                .iter_mut()
                .for_each(|change| change.variable = places[change.variable]);
            is_possible
        };
        self.moves.retain_mut(|next| translate(&mut next.changes));
        self.probes.retain_mut(|(_, needs)| translate(needs));
        for start in &mut self.starts {
            *start = start
                .iter()
                .enumerate()
                .filter(|&(variable, _)| stays(variable))
                .map(|(variable, &value)| values[variable][usize::from(value)].unwrap_or(0))
                .collect();
        }
        for (variable, kept) in self.variables.iter_mut().zip(&values) {
            variable.values = variable
                .values
                .iter()
                .zip(kept)
                .filter(|(_, kept)| kept.is_some())
                .map(|(value, _)| *value)
                .collect();
        }
        self.variables = std::mem::take(&mut self.variables)
            .into_iter()
            .enumerate()
            .filter(|&(index, _)| stays(index))
            .map(|(_, variable)| variable)
            .collect();
    }

    /// Finds the variables that can bear on how the game ends, and keeps only the moves that are needed for those.
    fn what_matters(&mut self, budget: &Budget) -> Attempt<Vec<bool>> {
        self.moves
            .sort_by_key(|next| (next.certainty, next.changes.len()));
        let mut matters = vec![false; self.variables.len()];
        matters[PHASE] = true;
        let mut is_kept = vec![false; self.moves.len()];
        // For a move that was left out: how many of the variables that it writes mattered then.
        let mut judged_at = vec![usize::MAX; self.moves.len()];
        let mut kept: FxHashMap<(Value, Vec<usize>), Vec<&Move>> = FxHashMap::default();
        loop {
            let before = matters.clone();
            for (index, next) in self.moves.iter().enumerate() {
                let written = || {
                    next.changes
                        .iter()
                        .filter(|change| before[change.variable] && change.writes())
                        .map(|change| change.variable)
                };
                if is_kept[index]
                    || std::mem::replace(&mut judged_at[index], written().count())
                        == written().count()
                {
                    continue;
                }
                let rivals = kept
                    .entry((next.phases().0, written().collect()))
                    .or_default();
                budget.spend(1 + rivals.len() / 8)?;
                // The ways that a doubtful step may turn out stand or fall together.
                if next.doubt.is_some()
                    || judged_at[index] > 0
                        && !is_covered(&mut next.changes.clone(), rivals, &before, budget)?
                {
                    is_kept[index] = true;
                    // A certain move must not give way to one that may be untypable.
                    rivals.extend(
                        (next.doubt.is_none() && next.certainty != Certainty::MaybeUntypable)
                            .then_some(next),
                    );
                    let needed = next
                        .changes
                        .iter()
                        .filter(|change| change.pairs.len() < self.size(change.variable));
                    needed.for_each(|change| matters[change.variable] = true);
                }
            }
            if matters == before {
                let mut is_kept = is_kept.into_iter();
                self.moves.retain(|_| is_kept.next() == Some(true));
                return Ok(matters);
            }
        }
    }
}

/// Whether, wherever `narrow` can be made, one of `rivals` can be too and does the same to the variables that matter.
/// It holds for good: `narrow` is judged again if another variable that it writes comes to matter.
fn is_covered(
    narrow: &mut [Change],
    rivals: &[&Move],
    matters: &[bool],
    budget: &Budget,
) -> Attempt<bool> {
    budget.spend(1 + rivals.len() / 8)?;
    let at =
        |narrow: &[Change], variable: usize| narrow.iter().position(|own| own.variable == variable);
    let agrees = |rival: &&Move| {
        let overlaps = |change: &Change| {
            at(narrow, change.variable).is_some_and(|at| {
                narrow[at]
                    .pairs
                    .iter()
                    .any(|&(from, to)| change.after(from) == Some(to))
            })
        };
        let does_no_more = |own: &Change| {
            !matters[own.variable] || !own.writes() || at(&rival.changes, own.variable).is_some()
        };
        rival.changes.iter().rev().all(overlaps) && narrow.iter().all(does_no_more)
    };
    let rivals: Vec<&Move> = rivals.iter().copied().filter(agrees).collect();
    let falls_short = |change: &Change| {
        at(narrow, change.variable).filter(|&at| {
            narrow[at]
                .pairs
                .iter()
                .any(|&(from, to)| change.after(from) != Some(to))
        })
    };
    // No one rival may do for all of it, so it is split on a variable where one falls short.
    let split = rivals
        .iter()
        .map(|rival| rival.changes.iter().find_map(falls_short))
        .min();
    let Some(Some(split)) = split else {
        return Ok(split.is_some());
    };
    let pairs = std::mem::take(&mut narrow[split].pairs);
    let mut is_whole = true;
    for &pair in &pairs {
        narrow[split].pairs = smallvec::smallvec![pair];
        is_whole = is_whole && is_covered(narrow, &rivals, matters, budget)?;
    }
    narrow[split].pairs = pairs;
    Ok(is_whole)
}

/// For each mark, how many before it are set.
fn numbering_of(marks: impl Iterator<Item = bool>) -> Vec<usize> {
    marks
        .scan(0, |count, mark| {
            Some(std::mem::replace(count, *count + usize::from(mark)))
        })
        .collect()
}
