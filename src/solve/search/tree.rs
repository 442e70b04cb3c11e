//! The states that a search has met.

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use super::plan::{Plan, Planner};
use crate::solve::budget::Attempt;
use crate::solve::model::{ModelState, ValueIndex};

/// The states met so far, each with the one that it was reached from and the move.
pub struct Tree {
    pub states: IndexSet<ModelState, FxBuildHasher>,
    pub parents: Vec<(usize, usize)>,
}

impl Tree {
    pub fn new(root: &[ValueIndex]) -> Self {
        Tree {
            states: IndexSet::from_iter([root.into()]),
            parents: vec![(0, 0)],
        }
    }

    /// Adds what follows from state `index`, and gives the indices of those that are new.
    pub fn expand(&mut self, index: usize, planner: &Planner) -> Attempt<std::ops::Range<usize>> {
        // One state can have very many successors where events use chance.
        planner.budget.check()?;
        let first = self.states.len();
        let state = self.states[index].clone();
        planner.model.successors(
            &state,
            |player_move| !planner.banned.contains(&player_move),
            &mut |player_move, next| {
                if !self.states.contains(next) {
                    self.states.insert(next.into());
                    self.parents.push((index, player_move));
                }
            },
        );
        Ok(first..self.states.len())
    }

    pub fn plan(&self, end: usize, is_shortest: bool) -> Plan {
        let back = std::iter::successors(Some(end), |&index| Some(self.parents[index].0))
            .take_while(|&index| index != 0);
        let mut steps: Vec<_> = back
            .map(|index| (self.parents[index].1, self.states[index].clone()))
            .collect();
        steps.reverse();
        Plan { steps, is_shortest }
    }
}
