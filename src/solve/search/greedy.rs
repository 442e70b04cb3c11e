//! Greedy best-first search, guided by the length of a plan in the delete relaxation.
//!
//! The *helpful* moves are those that the relaxed plan uses. The states that they reach also go in a second queue,
//! which gets every other turn, and all turns for a while after progress. States that show no new value, and those
//! reached by putting things down for no reason, wait longer.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::ops::Range;

use rustc_hash::FxHashSet;

use super::plan::{Plan, Planner, Test};
use super::tree::Tree;
use crate::solve::budget::Attempt;
use crate::solve::model::{Goal, Model, PHASE, READY, ValueIndex, drops};

const MOST_EXPANSIONS: usize = 60_000;
/// How many turns in a row the second queue gets after progress.
const BOOST: usize = 100;
/// How many steps further from the goal an unpromising state is taken to be.
const PENALTY: usize = 20;

/// Ranks, each with an index into the tree.
type Queue = BinaryHeap<Reverse<(usize, usize)>>;

struct Search {
    tree: Tree,
    all: Queue,
    preferred: Queue,
    boost: usize,
    best_estimate: usize,
    /// By index into the tree.
    is_expanded: Vec<bool>,
    /// By index into the tree: the penalty for what has been put down on the way there, since the last progress.
    drop_penalties: Vec<usize>,
    /// The values that variables have been given since the last progress.
    seen: FxHashSet<(usize, ValueIndex)>,
}

pub fn greedy_search(
    planner: &mut Planner,
    start: &[ValueIndex],
    is_met: Test,
    guide: &Goal,
) -> Attempt<Option<Plan>> {
    let mut search = Search::new(start);
    let mut helpful = Vec::new();
    for turn in 0..MOST_EXPANSIONS {
        let Some(index) = search.pop(turn) else { break };
        if search.is_expanded[index] || search.tree.states[index][PHASE] != READY {
            continue;
        }
        search.is_expanded[index] = true;
        planner.budget.spend(planner.heuristic.cost())?;
        planner
            .budget
            .hold(search.tree.states.len() * (2 * start.len() + 96))?;
        let state = &search.tree.states[index];
        let Some(estimate) = planner.heuristic.estimate(state, guide, &mut helpful) else {
            continue;
        };
        if estimate < search.best_estimate {
            search.best_estimate = estimate;
            search.boost = BOOST;
            search.drop_penalties[index] = 0;
            search.seen.clear();
        }
        let children = search.tree.expand(index, planner)?;
        if let Some(end) = children
            .clone()
            .find(|&child| is_met(&search.tree.states[child]))
        {
            return Ok(Some(search.tree.plan(end, false)));
        }
        search.push(planner.model, index, children, estimate, &helpful);
    }
    Ok(None)
}

impl Search {
    fn new(start: &[ValueIndex]) -> Self {
        Search {
            tree: Tree::new(start),
            all: Queue::from([Reverse((0, 0))]),
            preferred: Queue::new(),
            boost: 0,
            best_estimate: usize::MAX,
            is_expanded: vec![false],
            drop_penalties: vec![0],
            seen: FxHashSet::default(),
        }
    }

    fn pop(&mut self, turn: usize) -> Option<usize> {
        let popped = if self.boost > 0 || turn.is_multiple_of(2) {
            self.preferred.pop().or_else(|| self.all.pop())
        } else {
            self.all.pop().or_else(|| self.preferred.pop())
        };
        self.boost = self.boost.saturating_sub(1);
        popped.map(|Reverse((_, index))| index)
    }

    /// Queues the `children` of a state, ranked by the `estimate` of that `parent`.
    fn push(
        &mut self,
        model: &Model,
        parent: usize,
        children: Range<usize>,
        estimate: usize,
        helpful: &[usize],
    ) {
        let tree = &self.tree;
        let before = &tree.states[parent];
        let changed = |child: usize| {
            let after = &tree.states[child];
            let variables =
                (0..after.len()).filter(move |&variable| before[variable] != after[variable]);
            variables.map(move |variable| (variable, after[variable]))
        };
        let puts_down = |child: usize| {
            changed(child)
                .any(|(variable, to)| drops::is_put_down(model, variable, before[variable], to))
        };
        let is_planned = |child: usize| helpful.contains(&tree.parents[child].1);
        // The relaxed plan loses nothing by a drop, so it cannot tell which thing to drop.
        let needs_room = children
            .clone()
            .any(|child| is_planned(child) && puts_down(child));
        for child in children {
            let is_drop = puts_down(child);
            let is_helpful = is_planned(child) || needs_room && is_drop;
            let is_novel =
                (is_helpful || !is_drop) && changed(child).any(|fact| self.seen.insert(fact));
            let mut penalty = self.drop_penalties[parent];
            if is_drop {
                penalty += if is_helpful { 1 } else { PENALTY };
            }
            self.is_expanded.push(false);
            self.drop_penalties.push(penalty);
            let rank = estimate + penalty + if is_novel { 0 } else { PENALTY };
            self.all.push(Reverse((rank, child)));
            if is_helpful {
                self.preferred.push(Reverse((rank, child)));
            }
        }
    }
}
