//! Mutexes: values of two qualities of one thing that never go together, as `open` and `locked` do not.

use rustc_hash::FxHashSet;

use crate::engine::Slot;
use crate::solve::model::{Model, Transition, ValueIndex};

pub struct Mutexes {
    /// For each variable that is a quality, the other qualities of the same thing.
    pub siblings: Vec<Vec<usize>>,
    pairs: FxHashSet<[(usize, ValueIndex); 2]>,
}

impl Mutexes {
    pub fn of(model: &Model) -> Mutexes {
        let count = model.variables.len();
        let owner = |variable: usize| match model.variables[variable].slot {
            Slot::Quality(thing, _) => Some(thing),
            _ => None,
        };
        let mut mutexes = Mutexes {
            siblings: vec![Vec::new(); count],
            pairs: FxHashSet::default(),
        };
        for one in (0..count).filter(|&one| owner(one).is_some()) {
            for other in (0..count).filter(|&other| other != one && owner(other) == owner(one)) {
                mutexes.siblings[one].push(other);
                let reached = reachable_pairs(model, one, other);
                for [first, second] in [[0, 0], [0, 1], [1, 0], [1, 1]] {
                    if !reached.contains(&[first, second]) {
                        mutexes.pairs.insert([(one, first), (other, second)]);
                    }
                }
            }
        }
        mutexes
    }

    /// Whether the value of `variable` in `state` goes with those of its siblings.
    pub fn allow(&self, state: &[ValueIndex], variable: usize) -> bool {
        let excludes = |&other: &usize| {
            self.pairs
                .contains(&[(variable, state[variable]), (other, state[other])])
        };
        !self.siblings[variable].iter().any(excludes)
    }
}

/// The pairs of values that two variables can reach, if the other variables allow every transition.
fn reachable_pairs(model: &Model, one: usize, other: usize) -> Vec<[ValueIndex; 2]> {
    let is_relevant = |transition: &&Transition| {
        transition
            .change_of(one)
            .or(transition.change_of(other))
            .is_some()
    };
    let relevant: Vec<&Transition> = model.transitions.iter().filter(is_relevant).collect();
    let mut reached: Vec<[ValueIndex; 2]> = model
        .starts
        .iter()
        .map(|start| [start[one], start[other]])
        .collect();
    let mut index = 0;
    while let Some(&[first, second]) = reached.get(index) {
        for transition in &relevant {
            let after = |variable, value| {
                transition
                    .change_of(variable)
                    .map_or(Some(value), |change| change.after(value))
            };
            if let (Some(first), Some(second)) = (after(one, first), after(other, second))
                && !reached.contains(&[first, second])
            {
                reached.push([first, second]);
            }
        }
        index += 1;
    }
    reached
}
