//! Sets of states as multi-valued decision diagrams.
//!
//! A node at level `k` splits on variable `k`, and has a child at the level below for each of its values. Equal nodes
//! are stored once, so two sets are equal only if they are the same node. Children are run-length encoded, since most
//! of a thing's possible holders lead to the same child.

#[cfg(test)]
mod tests;

use std::convert::Infallible;
use std::hash::BuildHasher;

use hashbrown::HashTable;
use rustc_hash::{FxBuildHasher, FxHashMap};
use smallvec::SmallVec;

use super::cache::Cache;
use crate::solve::model::{ModelState, ValueIndex};

pub type Node = u32;
pub const EMPTY: Node = 0;
/// The node below the lowest level, to which each state of a set leads.
pub const TERMINAL: Node = 1;

/// An end and a child: the values from the previous run's end up to, but not including, this one lead to the child.
type Run = (u32, Node);
pub type Children = SmallVec<[Node; 32]>;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Operation {
    Union,
    Intersection,
    Difference,
}

pub struct Diagram {
    /// How many values each variable has.
    pub sizes: Vec<usize>,
    /// Where each node's runs start. The next node's start ends them.
    starts: Vec<u32>,
    runs: Vec<Run>,
    unique: HashTable<Node>,
    results: Cache,
}

impl Diagram {
    pub fn new(sizes: Vec<usize>) -> Self {
        Diagram {
            sizes,
            starts: vec![0; 3],
            runs: Vec::new(),
            unique: HashTable::new(),
            results: Cache::default(),
        }
    }

    pub fn top(&self) -> usize {
        self.sizes.len() - 1
    }

    /// The bytes of the nodes, and those of the cache.
    pub fn bytes(&self) -> (usize, usize) {
        (
            self.runs.capacity() * 8 + self.starts.capacity() * 4 + self.unique.capacity() * 5,
            self.results.bytes(),
        )
    }

    pub fn clear_cache(&mut self) {
        self.results = Cache::default();
    }

    fn runs_of(&self, node: Node) -> &[Run] {
        &self.runs[self.starts[node as usize] as usize..self.starts[node as usize + 1] as usize]
    }

    pub fn child(&self, node: Node, value: ValueIndex) -> Node {
        self.runs_of(node)
            .iter()
            .find(|(end, _)| u32::from(value) < *end)
            .map_or(EMPTY, |(_, child)| *child)
    }

    /// A child for each value of the variable at `level`.
    pub fn children(&self, level: usize, node: Node) -> Children {
        let mut children = Children::with_capacity(self.sizes[level]);
        for &(end, child) in self.runs_of(node) {
            children.resize(end as usize, child);
        }
        children.resize(self.sizes[level], EMPTY);
        children
    }

    /// The node with these children.
    pub fn make(&mut self, children: &[Node]) -> Node {
        let mut runs: SmallVec<[Run; 16]> = SmallVec::new();
        let mut end = 0;
        for run in children.chunk_by(Node::eq) {
            end += run.len() as u32;
            runs.push((end, run[0]));
        }
        self.intern(&runs)
    }

    fn intern(&mut self, runs: &[Run]) -> Node {
        if let [(_, EMPTY)] = runs {
            return EMPTY;
        }
        let Diagram {
            starts,
            runs: all,
            unique,
            ..
        } = self;
        let runs_of = |node: &Node| {
            &all[starts[*node as usize] as usize..starts[*node as usize + 1] as usize]
        };
        let fresh = starts.len() as Node - 1;
        let entry = unique.entry(
            FxBuildHasher.hash_one(runs),
            |node| runs_of(node) == runs,
            |node| FxBuildHasher.hash_one(runs_of(node)),
        );
        let node = *entry.or_insert(fresh).get();
        if node == fresh {
            all.extend_from_slice(runs);
            starts.push(all.len() as u32);
        }
        node
    }

    pub fn combine(&mut self, operation: Operation, one: Node, other: Node) -> Node {
        let (one, other) = match operation {
            Operation::Union if one == EMPTY || other == EMPTY || one == other => {
                return one.max(other);
            }
            Operation::Intersection if one == EMPTY || other == EMPTY || one == other => {
                return one.min(other);
            }
            Operation::Difference if one == other => return EMPTY,
            Operation::Difference if one == EMPTY || other == EMPTY => return one,
            Operation::Difference => (one, other),
            _ => (one.min(other), one.max(other)),
        };
        if let Some(known) = self.results.get([operation as u32, one, other]) {
            return known;
        }
        let Ok(node) = self.zip::<Infallible>(one, other, |this, one, other| {
            Ok(this.combine(operation, one, other))
        });
        self.results.insert([operation as u32, one, other], node);
        node
    }

    /// The node whose child for each value is what `work` makes of the children of `one` and `other`.
    pub fn zip<E>(
        &mut self,
        one: Node,
        other: Node,
        mut work: impl FnMut(&mut Self, Node, Node) -> Result<Node, E>,
    ) -> Result<Node, E> {
        let mut runs: SmallVec<[Run; 16]> = SmallVec::new();
        let mut left = self.starts[one as usize] as usize;
        let mut right = self.starts[other as usize] as usize;
        while left < self.starts[one as usize + 1] as usize {
            let (left_end, left_child) = self.runs[left];
            let (right_end, right_child) = self.runs[right];
            let end = left_end.min(right_end);
            let child = work(self, left_child, right_child)?;
            if runs.last().is_some_and(|&(_, last)| last == child) {
                runs.pop();
            }
            runs.push((end, child));
            left += usize::from(left_end == end);
            right += usize::from(right_end == end);
        }
        Ok(self.intern(&runs))
    }

    /// The states in which each variable has a value that `allows` passes.
    pub fn cube(&mut self, allows: impl Fn(usize, ValueIndex) -> bool) -> Node {
        (0..self.sizes.len()).fold(TERMINAL, |below, level| {
            let children: Children = (0..self.sizes[level] as ValueIndex)
                .map(|value| if allows(level, value) { below } else { EMPTY })
                .collect();
            self.make(&children)
        })
    }

    pub fn restrict(&mut self, set: Node, allows: impl Fn(usize, ValueIndex) -> bool) -> Node {
        let cube = self.cube(allows);
        self.combine(Operation::Intersection, set, cube)
    }

    pub fn contains(&self, set: Node, state: &[ValueIndex]) -> bool {
        state
            .iter()
            .rev()
            .fold(set, |node, &value| self.child(node, value))
            == TERMINAL
    }

    /// How many states `set` has.
    pub fn count(&self, set: Node) -> f64 {
        self.count_below(
            set,
            &mut FxHashMap::from_iter([(EMPTY, 0.0), (TERMINAL, 1.0)]),
        )
    }

    fn count_below(&self, node: Node, known: &mut FxHashMap<Node, f64>) -> f64 {
        if let Some(&count) = known.get(&node) {
            return count;
        }
        let mut count = 0.0;
        let mut start = 0;
        for &(end, child) in self.runs_of(node) {
            count += f64::from(end - start) * self.count_below(child, known);
            start = end;
        }
        known.insert(node, count);
        count
    }

    /// The nodes of `set` at each level.
    pub fn levels(&self, set: Node) -> Vec<Vec<Node>> {
        let mut levels = vec![vec![set]];
        for _ in 0..self.top() {
            let mut below: Vec<Node> = levels[levels.len() - 1]
                .iter()
                .flat_map(|&node| self.runs_of(node))
                .map(|(_, child)| *child)
                .filter(|&child| child != EMPTY)
                .collect();
            below.sort_unstable();
            below.dedup();
            levels.push(below);
        }
        levels.reverse();
        levels
    }

    /// The state of `set` with the least total `cost` of its values.
    pub fn cheapest(
        &self,
        set: Node,
        cost: impl Fn(usize, ValueIndex) -> u32,
    ) -> Option<ModelState> {
        let mut best: FxHashMap<Node, (u32, ValueIndex)> =
            FxHashMap::from_iter([(TERMINAL, (0, 0))]);
        for (level, nodes) in self.levels(set).into_iter().enumerate() {
            for node in nodes {
                let options = (0..)
                    .zip(self.children(level, node))
                    .filter_map(|(value, child)| {
                        Some((
                            best.get(&child)?.0.saturating_add(cost(level, value)),
                            value,
                        ))
                    });
                best.extend(options.min().map(|choice| (node, choice)));
            }
        }
        let mut state = vec![0; self.sizes.len()];
        let mut node = set;
        for value in state.iter_mut().rev() {
            *value = best.get(&node)?.1;
            node = self.child(node, *value);
        }
        Some(state.into())
    }
}
