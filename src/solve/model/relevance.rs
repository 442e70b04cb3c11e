//! Relevance analysis: finds the variables that can bear on how the game ends, and the transitions that are needed for
//! those.

use rustc_hash::FxHashMap;

use super::{Certainty, Change, Model, PHASE, Transition, ValueIndex};
use crate::solve::budget::{Attempt, Budget};

/// Drops the transitions that are not needed, and says of each variable whether it matters.
pub fn keep_relevant_transitions(model: &mut Model, budget: &Budget) -> Attempt<Vec<bool>> {
    model
        .transitions
        .sort_by_key(|transition| (transition.certainty.rank(), transition.changes.len()));
    let mut matters = vec![false; model.variables.len()];
    matters[PHASE] = true;
    let mut is_kept = vec![false; model.transitions.len()];
    // For a transition that was left out: how many of the variables that it writes mattered then.
    let mut judged_with = vec![None; model.transitions.len()];
    let mut kept: FxHashMap<(ValueIndex, Vec<usize>), Vec<&Transition>> = FxHashMap::default();
    loop {
        let mattered = matters.clone();
        for (index, transition) in model.transitions.iter().enumerate() {
            let written = transition
                .changes
                .iter()
                .filter(|change| mattered[change.variable] && change.writes());
            let written: Vec<usize> = written.map(|change| change.variable).collect();
            if is_kept[index] || judged_with[index] == Some(written.len()) {
                continue;
            }
            judged_with[index] = Some(written.len());
            let has_effect = !written.is_empty();
            let rivals = kept.entry((transition.phases().0, written)).or_default();
            budget.spend(1 + rivals.len() / 8)?;
            // The ways that an inexact step may turn out stand or fall together.
            is_kept[index] = transition.inexact_step.is_some()
                || has_effect
                    && !is_covered(&mut transition.changes.clone(), rivals, &mattered, budget)?;
            if !is_kept[index] {
                continue;
            }
            // A certain transition must not give way to one that may be untypable.
            if transition.inexact_step.is_none()
                && matches!(transition.certainty, Certainty::Certain | Certainty::InList)
            {
                rivals.push(transition);
            }
            for change in &transition.changes {
                matters[change.variable] |= change.pairs.len() < model.size(change.variable);
            }
        }
        if matters == mattered {
            let mut is_kept = is_kept.into_iter();
            model.transitions.retain(|_| is_kept.next() == Some(true));
            return Ok(matters);
        }
    }
}

/// Whether, wherever `narrow` can be made, one of `rivals` can be too and does the same to the variables that matter.
/// It holds for good: `narrow` is judged again if another variable that it writes comes to matter.
fn is_covered(
    narrow: &mut [Change],
    rivals: &[&Transition],
    matters: &[bool],
    budget: &Budget,
) -> Attempt<bool> {
    budget.spend(1 + rivals.len() / 8)?;
    let at =
        |narrow: &[Change], variable: usize| narrow.iter().position(|own| own.variable == variable);
    let agrees = |rival: &&Transition| {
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
    let rivals: Vec<&Transition> = rivals.iter().copied().filter(agrees).collect();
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
