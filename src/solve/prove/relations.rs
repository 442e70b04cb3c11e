//! Joins transitions into one graph, so that a set's image under many of them takes one pass over its diagram.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use crate::solve::budget::{Attempt, Budget};
use crate::solve::model::{Change, ValueIndex};

/// What any one of several transitions does from some level down. Transitions that end alike share these.
pub type Relation = u32;
/// The relation that leaves each state as it is.
pub const IDENTITY: Relation = 0;

#[derive(Clone, Copy)]
pub enum Direction {
    Forwards,
    /// Each transition leads from its result to its start.
    Backwards,
}

/// A change of one variable's value, and what then happens below its level.
#[derive(Clone, Copy)]
pub struct Edge {
    pub from: usize,
    pub to: usize,
    pub rest: Relation,
}

/// What a relation does at the highest level that it looks at.
#[derive(Default)]
pub struct Top {
    pub level: usize,
    /// In the order of the values that they start from.
    pub edges: Vec<Edge>,
    /// The relation of the transitions that do not look at this level, if there are any.
    pub lower: Option<Relation>,
}

pub struct Relations {
    tops: Vec<Top>,
    /// The relation of all the transitions.
    whole: Relation,
}

impl Relations {
    pub fn of<'c>(
        transitions: impl Iterator<Item = &'c [Change]>,
        direction: Direction,
        budget: &Budget,
    ) -> Attempt<Relations> {
        let mut joiner = Joiner {
            direction,
            budget,
            tops: vec![Top::default()],
            known: FxHashMap::default(),
        };
        let whole = joiner.join(transitions.collect())?;
        let tops = joiner.tops;
        Ok(Relations { tops, whole })
    }

    pub fn top(&self, relation: Relation) -> &Top {
        &self.tops[relation as usize]
    }

    /// For each level, the transitions that look no higher than that.
    pub fn by_highest_level(&self) -> impl Iterator<Item = &Top> {
        let whole = self.top(self.whole);
        std::iter::successors(Some(whole), |top| top.lower.map(|lower| self.top(lower)))
    }
}

struct Joiner<'c, 'b> {
    direction: Direction,
    budget: &'b Budget<'b>,
    tops: Vec<Top>,
    known: FxHashMap<Vec<&'c [Change]>, Relation>,
}

impl<'c> Joiner<'c, '_> {
    fn join(&mut self, mut transitions: Vec<&'c [Change]>) -> Attempt<Relation> {
        self.budget.spend(1 + transitions.len())?;
        transitions.sort_unstable();
        transitions.dedup();
        let highest = transitions.iter().filter_map(|changes| changes.last());
        let Some(level) = highest.map(|change| change.variable).max() else {
            return Ok(IDENTITY);
        };
        if let Some(&known) = self.known.get(&transitions) {
            return Ok(known);
        }
        let mut rests: BTreeMap<(ValueIndex, ValueIndex), Vec<&[Change]>> = BTreeMap::new();
        let mut lower = Vec::new();
        for &changes in &transitions {
            match changes.split_last() {
                Some((change, rest)) if change.variable == level => {
                    for &pair in &change.pairs {
                        rests.entry(self.oriented(pair)).or_default().push(rest);
                    }
                }
                _ => lower.push(changes),
            }
        }
        let mut top = Top {
            level,
            ..Top::default()
        };
        for ((from, to), rests) in rests {
            top.edges.push(Edge {
                from: from.into(),
                to: to.into(),
                rest: self.join(rests)?,
            });
        }
        if !lower.is_empty() {
            top.lower = Some(self.join(lower)?);
        }
        let relation = self.tops.len() as Relation;
        self.tops.push(top);
        self.known.insert(transitions, relation);
        Ok(relation)
    }

    fn oriented(&self, (from, to): (ValueIndex, ValueIndex)) -> (ValueIndex, ValueIndex) {
        match self.direction {
            Direction::Forwards => (from, to),
            Direction::Backwards => (to, from),
        }
    }
}
