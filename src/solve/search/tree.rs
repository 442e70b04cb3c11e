//! The states that a search has met.

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use super::plan::{Plan, Planner};
use crate::solve::budget::Attempt;
use crate::solve::model::{Point, Value};

/// The points met so far, each with the one that it was reached from and the deed.
pub struct Tree {
    pub points: IndexSet<Point, FxBuildHasher>,
    pub parents: Vec<(usize, usize)>,
}

impl Tree {
    pub fn new(root: &[Value]) -> Self {
        Tree {
            points: IndexSet::from_iter([root.into()]),
            parents: vec![(0, 0)],
        }
    }

    /// Adds what follows from point `index`, and gives the indices of those that are new.
    pub fn expand(&mut self, index: usize, planner: &Planner) -> Attempt<std::ops::Range<usize>> {
        // One state can have very many successors where events use chance.
        planner.budget.check()?;
        let (first, point) = (self.points.len(), self.points[index].clone());
        planner.model.successors(
            &point,
            |deed| !planner.banned.contains(&deed),
            &mut |deed, next| {
                if !self.points.contains(next) {
                    self.points.insert(next.into());
                    self.parents.push((index, deed));
                }
            },
        );
        Ok(first..self.points.len())
    }

    pub fn plan(&self, end: usize, is_shortest: bool) -> Plan {
        let back = std::iter::successors(Some(end), |&index| Some(self.parents[index].0))
            .take_while(|&index| index != 0);
        let mut steps: Vec<_> = back
            .map(|index| (self.parents[index].1, self.points[index].clone()))
            .collect();
        steps.reverse();
        Plan { steps, is_shortest }
    }
}
