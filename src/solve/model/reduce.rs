//! Makes a model smaller without changing which of its states can be won.

use std::collections::BTreeSet;

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Change, Model, Move, PHASE, READY, Relaxed, Value};
use crate::solve::budget::{Attempt, Budget};

/// Drops the changes that allow every value and keep it.
fn trim(changes: &mut Vec<Change>, size: &impl Fn(usize) -> usize) {
    changes.retain(|change| change.variable == PHASE || change.writes() || change.pairs.len() < size(change.variable));
}

/// Joins moves of one step that differ only in which values of one variable they start from.
pub fn merge(mut moves: Vec<Move>, size: &impl Fn(usize) -> usize) -> Vec<Move> {
    loop {
        let before = moves.len();
        moves.iter_mut().for_each(|next| trim(&mut next.changes, size));
        let variables: BTreeSet<usize> =
            moves.iter().flat_map(|next| &next.changes[1..]).map(|change| change.variable).collect();
        for variable in variables.into_iter().filter(|_| before > 1) {
            moves = merge_on(moves, variable, size);
        }
        if moves.len() == before {
            return moves;
        }
    }
}

fn merge_on(moves: Vec<Move>, variable: usize, size: &impl Fn(usize) -> usize) -> Vec<Move> {
    let mut merged: Vec<Move> = Vec::with_capacity(moves.len());
    let mut alike: FxHashMap<(Vec<Change>, Option<usize>, bool), usize> = FxHashMap::default();
    for next in moves {
        let Some(at) = next.changes.iter().position(|change| change.variable == variable) else {
            merged.push(next);
            continue;
        };
        let others = [&next.changes[..at], &next.changes[at + 1..]].concat();
        let twin = *alike.entry((others, next.doubt, next.is_lucky)).or_insert(merged.len());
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
    merged.iter_mut().for_each(|next| trim(&mut next.changes, size));
    merged
}

impl Model<'_> {
    pub(super) fn reduce(&mut self, budget: &Budget) -> Attempt<()> {
        self.drop_repeats();
        let reached = Relaxed::new(self).reach(&self.starts);
        self.keep(&reached);
        budget.check()?;
        let matters = self.what_matters();
        let kept: Vec<Vec<bool>> = matters
            .iter()
            .enumerate()
            .map(|(variable, &matters)| vec![true; if matters { self.size(variable) } else { 0 }])
            .collect();
        self.keep(&kept);
        self.drop_repeats();
        Ok(())
    }

    fn drop_repeats(&mut self) {
        let mut seen = FxHashSet::default();
        self.moves.retain(|next| {
            next.doubt.is_some() || next.changes.iter().any(Change::writes) && seen.insert(next.changes.clone())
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
        let sizes: Vec<usize> = values.iter().map(|values| values.iter().flatten().count()).collect();
        let stays = |variable: usize| variable == PHASE || sizes[variable] > 1;
        let places = numbering_of((0..sizes.len()).map(stays));
        let translate = |changes: &mut Vec<Change>| {
            for change in changes.iter_mut().filter(|change| sizes[change.variable] > 0) {
                let own = &values[change.variable];
                change.pairs = change
                    .pairs
                    .iter()
                    .filter_map(|&(from, to)| own[usize::from(from)].zip(own[usize::from(to)]))
                    .collect();
            }
            let is_possible = changes.iter().all(|change| !change.pairs.is_empty())
                && changes.first().is_none_or(|phase| marks[PHASE][usize::from(phase.pairs[0].0)]);
            changes.retain(|change| stays(change.variable));
            trim(changes, &|variable| sizes[variable]);
            changes.iter_mut().for_each(|change| change.variable = places[change.variable]);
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
            variable.values =
                variable.values.iter().zip(kept).filter(|(_, kept)| kept.is_some()).map(|(value, _)| *value).collect();
        }
        self.variables = std::mem::take(&mut self.variables)
            .into_iter()
            .enumerate()
            .filter(|&(index, _)| stays(index))
            .map(|(_, variable)| variable)
            .collect();
    }

    /// Finds the variables that can bear on how the game ends, and drops the moves that change none of them.
    fn what_matters(&mut self) -> Vec<bool> {
        // If the player can always wait, a command that only lets time pass adds nothing.
        let waits: FxHashSet<(Value, Value)> = self
            .moves
            .iter()
            .filter(|next| next.changes.len() == 1)
            .map(Move::phases)
            .chain([(READY, READY)])
            .collect();
        let mut matters = vec![false; self.variables.len()];
        matters[PHASE] = true;
        let counts = |next: &Move, matters: &[bool]| {
            let is_wait = next.deed.is_some() && next.changes.len() > 1 && waits.contains(&next.phases());
            !is_wait || next.changes[1..].iter().any(|change| matters[change.variable] && change.writes())
        };
        loop {
            let before = matters.clone();
            // The ways that a doubtful step may turn out stand or fall together.
            let doubts: FxHashSet<usize> =
                self.moves.iter().filter(|next| counts(next, &before)).filter_map(|next| next.doubt).collect();
            let stands = |next: &Move, matters: &[bool]| {
                counts(next, matters) || next.doubt.is_some_and(|doubt| doubts.contains(&doubt))
            };
            for next in &self.moves {
                if stands(next, &matters) {
                    let needed = next.changes.iter().filter(|change| change.pairs.len() < self.size(change.variable));
                    needed.for_each(|change| matters[change.variable] = true);
                }
            }
            if matters == before {
                self.moves.retain(|next| stands(next, &matters));
                return matters;
            }
        }
    }
}

/// For each mark, how many before it are set.
fn numbering_of(marks: impl Iterator<Item = bool>) -> Vec<usize> {
    marks.scan(0, |count, mark| Some(std::mem::replace(count, *count + usize::from(mark)))).collect()
}
