//! Saturation: closes a set of states under transitions, from the lowest level up.
//!
//! A node is finished with every transition that reaches no higher than its level before anything above it is
//! tried. So the diagram stays near its final shape, where a breadth-first order would blow it up.

use std::collections::VecDeque;

use rustc_hash::FxHashMap;

use super::cache::Cache;
use super::diagram::{Children, Diagram, EMPTY, Node, Operation};
use crate::solve::budget::{Attempt, Budget};
use crate::solve::model::{Change, ValueIndex};

/// Stands for the set of all states, where a set is asked for that the result must lie within.
pub const UNCONSTRAINED: Node = Node::MAX;

/// A transition's changes from some level down. Transitions that end alike share them.
type Tail = u32;
const NO_CHANGE: Tail = 0;

/// The highest change of a [`Tail`].
struct Link {
    level: usize,
    pairs: Vec<(ValueIndex, ValueIndex)>,
    rest: Tail,
}

pub struct Saturation<'a> {
    budget: &'a Budget<'a>,
    links: Vec<Link>,
    /// By level and value: the transitions that start there, each as the value that it gives and what it does below.
    edges: Vec<Vec<Vec<(ValueIndex, Tail)>>>,
    closures: FxHashMap<(Node, Node), Node>,
    images: Cache,
}

impl<'a> Saturation<'a> {
    pub fn forwards<'c>(
        transitions: impl Iterator<Item = &'c [Change]>,
        diagram: &Diagram,
        budget: &'a Budget<'a>,
    ) -> Self {
        Self::new(transitions, |pair| pair, diagram, budget)
    }

    /// Each transition leads from its result to its start.
    pub fn backwards<'c>(
        transitions: impl Iterator<Item = &'c [Change]>,
        diagram: &Diagram,
        budget: &'a Budget<'a>,
    ) -> Self {
        Self::new(transitions, |(from, to)| (to, from), diagram, budget)
    }

    fn new<'c>(
        transitions: impl Iterator<Item = &'c [Change]>,
        orient: fn((ValueIndex, ValueIndex)) -> (ValueIndex, ValueIndex),
        diagram: &Diagram,
        budget: &'a Budget<'a>,
    ) -> Self {
        let mut links = vec![Link {
            level: 0,
            pairs: Vec::new(),
            rest: NO_CHANGE,
        }];
        let mut known: FxHashMap<(&Change, Tail), Tail> = FxHashMap::default();
        let mut edges: Vec<_> = diagram
            .sizes
            .iter()
            .map(|&size| vec![Vec::new(); size])
            .collect();
        for (top, lower) in transitions.filter_map(<[Change]>::split_last) {
            let mut tail = NO_CHANGE;
            for change in lower {
                let rest = tail;
                tail = *known.entry((change, rest)).or_insert_with(|| {
                    let pairs = change.pairs.iter().copied().map(orient).collect();
                    links.push(Link {
                        level: change.variable,
                        pairs,
                        rest,
                    });
                    links.len() as Tail - 1
                });
            }
            for (from, to) in top.pairs.iter().copied().map(orient) {
                edges[top.variable][usize::from(from)].push((to, tail));
            }
        }
        Saturation {
            budget,
            links,
            edges,
            closures: FxHashMap::default(),
            images: Cache::default(),
        }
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

    /// What the changes of `tail` make of a node with `height` levels, as far as that lies in `within`.
    fn image(
        &mut self,
        diagram: &mut Diagram,
        height: usize,
        set: Node,
        within: Node,
        tail: Tail,
    ) -> Attempt<Node> {
        if set == EMPTY || within == EMPTY || tail == NO_CHANGE {
            return Ok(if within == UNCONSTRAINED {
                set
            } else {
                diagram.combine(Operation::Intersection, set, within)
            });
        }
        if let Some(known) = self.images.get([set, within, tail]) {
            return Ok(known);
        }
        self.account(diagram)?;
        let level = height - 1;
        let image = if self.links[tail as usize].level == level {
            let before = diagram.children(level, set);
            let limits = limits(diagram, level, within);
            let mut children: Children = smallvec::smallvec![EMPTY; limits.len()];
            for at in 0..self.links[tail as usize].pairs.len() {
                let Link { pairs, rest, .. } = &self.links[tail as usize];
                let from = usize::from(pairs[at].0);
                let to = usize::from(pairs[at].1);
                let moved = self.image(diagram, level, before[from], limits[to], *rest)?;
                children[to] = diagram.combine(Operation::Union, children[to], moved);
            }
            diagram.make(&children)
        } else if within == UNCONSTRAINED {
            diagram.zip(set, set, |diagram, child, _| {
                self.image(diagram, level, child, UNCONSTRAINED, tail)
            })?
        } else {
            diagram.zip(set, within, |diagram, child, limit| {
                self.image(diagram, level, child, limit, tail)
            })?
        };
        self.images.insert([set, within, tail], image);
        Ok(image)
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
                let (to, tail) = self.edges[level][from][at];
                let to = usize::from(to);
                if children[to] == limits[to] {
                    continue;
                }
                // Most transitions add nothing, which is far cheaper to see before their results are closed.
                let moved = self.image(diagram, level, children[from], limits[to], tail)?;
                if diagram.combine(Operation::Union, children[to], moved) == children[to] {
                    continue;
                }
                let moved = self.close_below(diagram, level, moved, limits[to])?;
                children[to] = diagram.combine(Operation::Union, children[to], moved);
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
