//! Proofs about every state of a model at once.

mod diagram;
mod memo;
mod returns;
mod saturate;
mod stages;

pub use diagram::{Diagram, EMPTY, Node, Operation};
pub use returns::is_never_worse_off;

use std::collections::BTreeMap;

use rustc_hash::{FxHashMap, FxHashSet};
use saturate::{Saturation, before};
use stages::{Habit, Stages};

use super::budget::{Attempt, Budget};
use super::model::{Change, Model, Move, PHASE, Phase, READY, Value};
use crate::diagnostic::Span;

/// Which states can be reached, and from which of them the game can be won.
pub struct Reachability {
    pub diagram: Diagram,
    /// Those that certain moves reach.
    pub reachable: Node,
    /// Those that any moves reach.
    pub possible: Node,
    /// Those from which a win may be possible. Where every move is certain and no counter has left its window, it is.
    pub winnable: Node,
    /// The reachable ones that wait for a command and cannot be won: the soft-locks.
    pub stuck: Node,
    /// Whether some possible state cannot be won by certain moves.
    pub has_unproved: bool,
    /// Whether some state's fate hangs on how far past its window a counter is.
    pub has_doubt: bool,
}

impl Reachability {
    pub fn take(model: &Model, budget: &Budget) -> Attempt<Reachability> {
        let mut diagram = Diagram::new(
            model
                .variables
                .iter()
                .map(|variable| variable.values.len())
                .collect(),
        );
        let mut starts = EMPTY;
        for start in &model.starts {
            let point = diagram.cube(|variable, value| start[variable] == value);
            starts = diagram.combine(Operation::Union, starts, point);
        }
        let stages = Stages::new(model, budget);
        let tidy = stages.forwards(&mut diagram, Habit::Tidy, starts)?;
        let untidy = stages.forwards(&mut diagram, Habit::Untidy, tidy)?;
        let reachable = stages.forwards(&mut diagram, Habit::Any, untidy)?;
        let is_certain = model.moves.iter().all(Move::is_certain);
        let possible = if is_certain {
            reachable
        } else {
            stages.forwards(&mut diagram, Habit::Uncertain, reachable)?
        };
        let wins = model.wins();
        let mut not_lost =
            model.phases_where(|phase| matches!(phase, Phase::Ready | Phase::Ticking));
        not_lost.extend(&wins);
        let mut part = |set: Node, phases: &[Value]| {
            diagram.restrict(set, |variable, value| {
                variable != PHASE || phases.contains(&value)
            })
        };
        let (won, ready, hopeful) = (
            part(possible, &wins),
            part(possible, &[READY]),
            part(possible, &not_lost),
        );
        let (tidily_won, tidily_hopeful) = (part(tidy, &wins), part(tidy, &not_lost));
        let mut winnable =
            stages.backwards(&mut diagram, Habit::Tidy, tidily_won, tidily_hopeful)?;
        let mut unproved = ready;
        for habit in [Habit::Tidy, Habit::Untidy, Habit::Any] {
            winnable = stages.backwards(&mut diagram, habit, winnable, hopeful)?;
            winnable = diagram.combine(Operation::Union, winnable, won);
            unproved = diagram.combine(Operation::Difference, ready, winnable);
            if unproved == EMPTY {
                break;
            }
        }
        let mut stuck = unproved;
        if unproved != EMPTY && !is_certain {
            winnable = stages.backwards(&mut diagram, Habit::Uncertain, winnable, possible)?;
            let hopeless = diagram.combine(Operation::Difference, reachable, winnable);
            stuck = diagram.restrict(hopeless, |variable, value| {
                variable != PHASE || value == READY
            });
        }
        let has_unproved = unproved != EMPTY;
        let mut census = Reachability {
            diagram,
            reachable,
            possible,
            winnable,
            stuck,
            has_unproved,
            has_doubt: false,
        };
        if !has_unproved && model.moves.iter().any(|next| next.doubt.is_some()) {
            let sure = census.surely_winnable(model, won, budget)?;
            census.has_doubt = census.diagram.combine(Operation::Difference, ready, sure) != EMPTY;
        }
        Ok(census)
    }

    /// The states that can be won however each doubtful step turns out.
    fn surely_winnable(&mut self, model: &Model, won: Node, budget: &Budget) -> Attempt<Node> {
        let (diagram, reachable) = (&mut self.diagram, self.possible);
        let mut doubts: BTreeMap<usize, Vec<&Move>> = BTreeMap::new();
        model
            .moves
            .iter()
            .filter(|next| next.is_certain())
            .for_each(|next| {
                next.doubt
                    .into_iter()
                    .for_each(|doubt| doubts.entry(doubt).or_default().push(next))
            });
        let exact = model
            .moves
            .iter()
            .filter(|next| next.doubt.is_none() && next.is_certain())
            .map(|next| &next.changes[..]);
        let mut backwards = Saturation::new(exact, true, diagram, budget);
        let mut sure = backwards.close(diagram, won, reachable)?;
        loop {
            let earlier = sure;
            for outcomes in doubts.values() {
                let unsure = diagram.combine(Operation::Difference, reachable, sure);
                let mut leading_to = |set: Node| {
                    outcomes.iter().fold(EMPTY, |all, next| {
                        let more = before(diagram, set, unsure, &next.changes);
                        diagram.combine(Operation::Union, all, more)
                    })
                };
                let (hopeful, risky) = (leading_to(sure), leading_to(unsure));
                let safe = diagram.combine(Operation::Difference, hopeful, risky);
                sure = diagram.combine(Operation::Union, sure, safe);
                budget.spend(64 * outcomes.len())?;
            }
            if sure == earlier {
                return Ok(sure);
            }
            sure = backwards.close(diagram, sure, reachable)?;
        }
    }

    /// The phases of the states in `set`.
    pub fn phases(&self, set: Node) -> Vec<Value> {
        let lowest = self.diagram.levels(set).swap_remove(PHASE);
        (0..self.diagram.sizes[PHASE] as Value)
            .filter(|&phase| {
                lowest
                    .iter()
                    .any(|&node| self.diagram.child(node, phase) != EMPTY)
            })
            .collect()
    }

    /// The rooms, things and reactions that play may reach.
    pub fn sites(&self, model: &Model, budget: &Budget) -> Attempt<FxHashSet<Span>> {
        let levels = self.diagram.levels(self.possible);
        let mut reached = FxHashSet::default();
        for (sites, needs) in &model.probes {
            if sites.iter().all(|site| reached.contains(site)) {
                continue;
            }
            let (level, mut known) = (
                needs.last().map_or(0, |top| top.variable),
                FxHashMap::default(),
            );
            if levels[level]
                .iter()
                .any(|&node| self.meets(level + 1, node, needs, &mut known))
            {
                reached.extend(sites);
            }
            budget.spend(known.len())?;
        }
        Ok(reached)
    }

    fn meets(
        &self,
        height: usize,
        node: Node,
        needs: &[Change],
        known: &mut FxHashMap<Node, bool>,
    ) -> bool {
        let Some((top, lower)) = needs.split_last().filter(|_| node != EMPTY) else {
            return node != EMPTY;
        };
        if let Some(&answer) = known.get(&node) {
            return answer;
        }
        let level = height - 1;
        let answer = match top.variable == level {
            true => top.pairs.iter().any(|&(value, _)| {
                self.meets(level, self.diagram.child(node, value), lower, known)
            }),
            false => self
                .diagram
                .children(level, node)
                .into_iter()
                .any(|child| self.meets(level, child, needs, known)),
        };
        *known.entry(node).or_insert(answer)
    }
}
