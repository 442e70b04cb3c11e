//! Joins moves, so that fewer of them cover the same states.

use std::collections::BTreeSet;

use rustc_hash::FxHashMap;

use super::{Certainty, Change, Move, PHASE};
use crate::solve::budget::{Attempt, Budget};

/// Drops the changes that allow every value and keep it.
pub fn trim(changes: &mut Vec<Change>, size: &impl Fn(usize) -> usize) {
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
        for next in &mut moves {
            trim(&mut next.changes, size);
        }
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
    for next in &mut merged {
        trim(&mut next.changes, size);
    }
    merged
}
