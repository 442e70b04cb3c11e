//! Joins transitions, so that fewer of them cover the same states.

use std::collections::BTreeSet;

use rustc_hash::FxHashMap;

use super::{Certainty, Change, PHASE, Transition};
use crate::solve::budget::{Attempt, Budget};

/// Drops the changes that allow every value and keep it.
pub fn trim(changes: &mut Vec<Change>, size: &impl Fn(usize) -> usize) {
    changes.retain(|change| {
        change.variable == PHASE || change.writes() || change.pairs.len() < size(change.variable)
    });
}

/// Joins transitions of one step that differ only in which values of one variable they start from.
pub fn merge(
    mut transitions: Vec<Transition>,
    size: &impl Fn(usize) -> usize,
    budget: &Budget,
) -> Attempt<Vec<Transition>> {
    loop {
        let before = transitions.len();
        for transition in &mut transitions {
            trim(&mut transition.changes, size);
        }
        let variables: BTreeSet<usize> = transitions
            .iter()
            .flat_map(|transition| &transition.changes[1..])
            .map(|change| change.variable)
            .collect();
        for variable in variables.into_iter().filter(|_| before > 1) {
            budget.spend(transitions.len())?;
            transitions = merge_on(transitions, variable, size);
        }
        if transitions.len() == before {
            return Ok(transitions);
        }
    }
}

fn merge_on(
    transitions: Vec<Transition>,
    variable: usize,
    size: &impl Fn(usize) -> usize,
) -> Vec<Transition> {
    let mut merged: Vec<Transition> = Vec::with_capacity(transitions.len());
    let mut alike: FxHashMap<(Vec<Change>, Option<usize>, bool, Certainty), usize> =
        FxHashMap::default();
    for transition in transitions {
        let Some(at) = transition
            .changes
            .iter()
            .position(|change| change.variable == variable)
        else {
            merged.push(transition);
            continue;
        };
        let others = [&transition.changes[..at], &transition.changes[at + 1..]].concat();
        let twin = *alike
            .entry((
                others,
                transition.inexact_step,
                transition.uses_chance,
                transition.certainty,
            ))
            .or_insert(merged.len());
        let own = &transition.changes[at].pairs;
        match merged
            .get_mut(twin)
            .map(|twin| &mut twin.changes[at])
            .filter(|twin| own.iter().all(|&(from, _)| twin.after(from).is_none()))
        {
            Some(twin) => {
                let is_in_order = twin.pairs.last() < own.first();
                twin.pairs.extend_from_slice(own);
                if !is_in_order {
                    twin.pairs.sort();
                }
            }
            None => merged.push(transition),
        }
    }
    for transition in &mut merged {
        trim(&mut transition.changes, size);
    }
    merged
}
