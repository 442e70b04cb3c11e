//! Saturation: closes a set of states under transitions, from the lowest level up.
//!
//! A node is finished with every transition that reaches no higher than its level before anything above it is
//! tried. So the diagram stays near its final shape, where a breadth-first order would blow it up.

use std::collections::VecDeque;

use rustc_hash::FxHashMap;

use super::cache::Cache;
use super::diagram::{Children, Diagram, EMPTY, Node, Operation};
use super::relations::{Direction, Edge, IDENTITY, Relation, Relations};
use crate::solve::budget::{Attempt, Budget};
use crate::solve::model::Change;

/// Stands for the set of all states, where a set is asked for that the result must lie within.
pub const UNCONSTRAINED: Node = Node::MAX;

pub struct Saturation<'a> {
    budget: &'a Budget<'a>,
    relations: Relations,
    /// By level and value: the transitions that look no higher, and start from that value.
    edges: Vec<Vec<Vec<Edge>>>,
    closures: FxHashMap<(Node, Node), Node>,
    images: Cache,
}

impl<'a> Saturation<'a> {
    pub fn new<'c>(
        transitions: impl Iterator<Item = &'c [Change]>,
        direction: Direction,
        diagram: &Diagram,
        budget: &'a Budget<'a>,
    ) -> Attempt<Self> {
        let relations = Relations::of(transitions, direction, budget)?;
        let sizes = diagram.sizes.iter();
        let mut edges: Vec<_> = sizes.map(|&size| vec![Vec::new(); size]).collect();
        for top in relations.by_highest_level() {
            for &edge in &top.edges {
                edges[top.level][edge.from].push(edge);
            }
        }
        Ok(Saturation {
            budget,
            relations,
            edges,
            closures: FxHashMap::default(),
            images: Cache::default(),
        })
    }

    /// All that can be reached from `set` without leaving `within`.
    pub fn close(&mut self, diagram: &mut Diagram, set: Node, within: Node) -> Attempt<Node> {
        self.close_below(diagram, diagram.top() + 1, set, within)
    }

    fn close_below(
        &mut self,
        diagram: &mut Diagram,
        height: usize,
        set: Node,
        within: Node,
    ) -> Attempt<Node> {
        if set == EMPTY || height == 0 || set == within {
            return Ok(set);
        }
        if let Some(&known) = self.closures.get(&(set, within)) {
            return Ok(known);
        }
        self.account(diagram)?;
        let level = height - 1;
        let mut children = diagram.children(level, set);
        let limits = limits(diagram, level, within);
        each_run(&mut children, &limits, |child, limit| {
            self.close_below(diagram, level, child, limit)
        })?;
        let closed = self.saturate(diagram, level, children, &limits, within)?;
        self.closures.insert((set, within), closed);
        Ok(closed)
    }

    /// What `relation` makes of a node with `height` levels, as far as that lies in `within`.
    fn image(
        &mut self,
        diagram: &mut Diagram,
        height: usize,
        set: Node,
        within: Node,
        relation: Relation,
    ) -> Attempt<Node> {
        if set == EMPTY || within == EMPTY || relation == IDENTITY {
            return Ok(if within == UNCONSTRAINED {
                set
            } else {
                diagram.combine(Operation::Intersection, set, within)
            });
        }
        if let Some(known) = self.images.get([set, within, relation]) {
            return Ok(known);
        }
        self.account(diagram)?;
        let level = height - 1;
        let image = if self.relations.top(relation).level == level {
            self.image_at_top(diagram, level, set, within, relation)?
        } else if within == UNCONSTRAINED {
            diagram.zip(set, set, |diagram, child, _| {
                self.image(diagram, level, child, UNCONSTRAINED, relation)
            })?
        } else {
            diagram.zip(set, within, |diagram, child, limit| {
                self.image(diagram, level, child, limit, relation)
            })?
        };
        self.images.insert([set, within, relation], image);
        Ok(image)
    }

    /// The same, for a node at the highest level that `relation` looks at.
    fn image_at_top(
        &mut self,
        diagram: &mut Diagram,
        level: usize,
        set: Node,
        within: Node,
        relation: Relation,
    ) -> Attempt<Node> {
        let unchanged_here = match self.relations.top(relation).lower {
            Some(lower) => self.image(diagram, level + 1, set, within, lower)?,
            None => EMPTY,
        };
        let mut children = diagram.children(level, unchanged_here);
        let before = diagram.children(level, set);
        let limits = limits(diagram, level, within);
        for at in 0..self.relations.top(relation).edges.len() {
            let Edge { from, to, rest } = self.relations.top(relation).edges[at];
            let moved = self.image(diagram, level, before[from], limits[to], rest)?;
            children[to] = diagram.combine(Operation::Union, children[to], moved);
        }
        Ok(diagram.make(&children))
    }

    /// Closes a node, whose children are closed, under the transitions that start at its level.
    fn saturate(
        &mut self,
        diagram: &mut Diagram,
        level: usize,
        mut children: Children,
        limits: &[Node],
        within: Node,
    ) -> Attempt<Node> {
        let open = diagram.make(&children);
        if open == EMPTY {
            return Ok(EMPTY);
        }
        if let Some(&known) = self.closures.get(&(open, within)) {
            return Ok(known);
        }
        let mut is_pending: Vec<bool> = children.iter().map(|&child| child != EMPTY).collect();
        let mut pending: VecDeque<usize> = (0..children.len())
            .filter(|&value| is_pending[value])
            .collect();
        while let Some(from) = pending.pop_front() {
            is_pending[from] = false;
            for at in 0..self.edges[level][from].len() {
                let Edge { to, rest, .. } = self.edges[level][from][at];
                if children[to] == limits[to] {
                    continue;
                }
                // Most transitions add nothing, which is far cheaper to see before their results are closed.
                let moved = self.image(diagram, level, children[from], limits[to], rest)?;
                let grown = diagram.combine(Operation::Union, children[to], moved);
                if grown == children[to] {
                    continue;
                }
                children[to] = self.close_below(diagram, level, grown, limits[to])?;
                if !is_pending[to] {
                    is_pending[to] = true;
                    pending.push_back(to);
                }
            }
            self.budget.spend(1 + self.edges[level][from].len() / 8)?;
        }
        let closed = diagram.make(&children);
        self.closures
            .extend([((open, within), closed), ((closed, within), closed)]);
        Ok(closed)
    }

    /// Counts a step, and keeps within the cap on memory by clearing the caches.
    fn account(&mut self, diagram: &mut Diagram) -> Attempt<()> {
        let (nodes, cached) = diagram.bytes();
        // A table that grows needs its old and its new room at once.
        if 2 * (nodes + cached + self.closures.capacity() * 13 + self.images.bytes())
            > self.budget.memory
        {
            self.budget.hold(3 * nodes)?;
            diagram.clear_cache();
            self.closures = FxHashMap::default();
            self.images = Cache::default();
        }
        self.budget.spend(2)
    }
}

fn limits(diagram: &Diagram, level: usize, within: Node) -> Children {
    match within {
        UNCONSTRAINED => smallvec::smallvec![UNCONSTRAINED; diagram.sizes[level]],
        _ => diagram.children(level, within),
    }
}

/// Replaces each child, and works out a run of equal ones only once.
fn each_run(
    children: &mut [Node],
    limits: &[Node],
    mut work: impl FnMut(Node, Node) -> Attempt<Node>,
) -> Attempt<()> {
    let mut arguments = (EMPTY, EMPTY);
    let mut result = EMPTY;
    for (child, &limit) in children.iter_mut().zip(limits) {
        if arguments != (*child, limit) {
            arguments = (*child, limit);
            result = work(*child, limit)?;
        }
        *child = result;
    }
    Ok(())
}
