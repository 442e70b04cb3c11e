//! Symbolic reachability analysis: forwards from the start, and then backwards from the wins.

use std::collections::BTreeMap;

use rustc_hash::{FxHashMap, FxHashSet};

use super::diagram::{Diagram, EMPTY, Node, Operation};
use super::preimage::preimage;
use super::relations::Direction;
use super::saturate::Saturation;
use super::stages::{Repertoire, Stages};
use crate::diagnostic::Span;
use crate::solve::budget::{Attempt, Budget};
use crate::solve::model::{Change, Model, PHASE, Phase, READY, Transition, ValueIndex};

/// Which states can be reached, and from which of them the game can be won.
pub struct Reachability {
    pub diagram: Diagram,
    /// Those that certain transitions reach.
    pub reachable: Node,
    /// Those that any transitions reach.
    pub possible: Node,
    /// Those from which a win may be possible. Where every transition is certain and no counter has left its window, it
    /// is.
    pub winnable: Node,
    /// The reachable ones that wait for a command and cannot be won: the soft-locks.
    pub stuck: Node,
    /// Whether some possible state cannot be won by certain transitions.
    pub has_unproved: bool,
    /// Whether some state's fate hangs on how far past its window a counter is.
    pub hangs_on_counter: bool,
}

impl Reachability {
    pub fn of(model: &Model, budget: &Budget) -> Attempt<Reachability> {
        Reachability::by(Stages::new(model, budget), model, budget)
    }

    pub(super) fn by(stages: Stages, model: &Model, budget: &Budget) -> Attempt<Reachability> {
        let sizes = model.variables.iter().map(|variable| variable.values.len());
        let mut diagram = Diagram::new(sizes.collect());
        let mut starts = EMPTY;
        for start in &model.starts {
            let single = diagram.cube(|variable, value| start[variable] == value);
            starts = diagram.combine(Operation::Union, starts, single);
        }
        let tidy = stages.forwards(&mut diagram, Repertoire::Tidy, starts)?;
        let scattered = stages.scatter(&mut diagram, tidy)?;
        let untidy = stages.forwards(&mut diagram, Repertoire::WithDrops, scattered)?;
        let reachable = stages.forwards(&mut diagram, Repertoire::Certain, untidy)?;
        let mut possible = reachable;
        if !model.is_certain() {
            possible = stages.forwards(&mut diagram, Repertoire::All, reachable)?;
        }
        let mut analysis = Reachability {
            diagram,
            reachable,
            possible,
            winnable: EMPTY,
            stuck: EMPTY,
            has_unproved: false,
            hangs_on_counter: false,
        };
        analysis.find_winnable(model, &stages, tidy)?;
        if !analysis.has_unproved && !model.is_exact() {
            let sure = analysis.surely_winnable(model, budget)?;
            let ready = analysis.in_phases(possible, &[READY]);
            analysis.hangs_on_counter =
                analysis.diagram.combine(Operation::Difference, ready, sure) != EMPTY;
        }
        Ok(analysis)
    }

    pub(super) fn in_phases(&mut self, set: Node, phases: &[ValueIndex]) -> Node {
        self.diagram.restrict(set, |variable, value| {
            variable != PHASE || phases.contains(&value)
        })
    }

    /// Works backwards from the wins, starting within the `tidy` states, until every state is won or none is added.
    fn find_winnable(&mut self, model: &Model, stages: &Stages, tidy: Node) -> Attempt<()> {
        let wins = model.wins();
        let mut not_lost =
            model.phases_where(|phase| matches!(phase, Phase::Ready | Phase::Ticking));
        not_lost.extend(&wins);

        let ready = self.in_phases(self.possible, &[READY]);
        // Uncertain transitions often add only states in the middle of a turn, which certain transitions never pass
        // through.
        let adds_nothing = ready == self.in_phases(self.reachable, &[READY]);
        let states = if adds_nothing {
            self.reachable
        } else {
            self.possible
        };
        let won = self.in_phases(self.possible, &wins);
        let hopeful = self.in_phases(states, &not_lost);
        let tidily_won = self.in_phases(tidy, &wins);
        let tidily_hopeful = self.in_phases(tidy, &not_lost);
        let diagram = &mut self.diagram;
        self.winnable = stages.backwards(diagram, Repertoire::Tidy, tidily_won, tidily_hopeful)?;
        self.winnable = stages.gather(diagram, self.winnable, hopeful)?;
        for repertoire in [Repertoire::Tidy, Repertoire::WithDrops, Repertoire::Certain] {
            self.winnable = stages.backwards(diagram, repertoire, self.winnable, hopeful)?;
            self.winnable = diagram.combine(Operation::Union, self.winnable, won);
            self.stuck = diagram.combine(Operation::Difference, ready, self.winnable);
            if self.stuck == EMPTY {
                return Ok(());
            }
        }
        self.has_unproved = true;
        if !model.is_certain() {
            self.winnable =
                stages.backwards(diagram, Repertoire::All, self.winnable, self.possible)?;
            let hopeless = diagram.combine(Operation::Difference, self.reachable, self.winnable);
            self.stuck = self.in_phases(hopeless, &[READY]);
        }
        Ok(())
    }

    /// The states that can be won however each inexact step turns out.
    fn surely_winnable(&mut self, model: &Model, budget: &Budget) -> Attempt<Node> {
        let won = self.in_phases(self.possible, &model.wins());
        let diagram = &mut self.diagram;
        let mut exact = Vec::new();
        let mut inexact: BTreeMap<usize, Vec<&Transition>> = BTreeMap::new();
        for transition in model
            .transitions
            .iter()
            .filter(|transition| transition.is_certain())
        {
            match transition.inexact_step {
                Some(step) => inexact.entry(step).or_default().push(transition),
                None => exact.push(&transition.changes[..]),
            }
        }
        let mut backwards =
            Saturation::new(exact.into_iter(), Direction::Backwards, diagram, budget)?;
        let mut sure = backwards.close(diagram, won, self.possible)?;
        loop {
            let earlier = sure;
            for outcomes in inexact.values() {
                let unsure = diagram.combine(Operation::Difference, self.possible, sure);
                let mut leading_to = |set: Node| {
                    outcomes.iter().fold(EMPTY, |all, transition| {
                        let more = preimage(diagram, set, unsure, &transition.changes);
                        diagram.combine(Operation::Union, all, more)
                    })
                };
                let hopeful = leading_to(sure);
                let risky = leading_to(unsure);
                let safe = diagram.combine(Operation::Difference, hopeful, risky);
                sure = diagram.combine(Operation::Union, sure, safe);
                budget.spend(64 * outcomes.len())?;
            }
            if sure == earlier {
                return Ok(sure);
            }
            sure = backwards.close(diagram, sure, self.possible)?;
        }
    }

    /// The phases of the states in `set`.
    pub fn phases(&self, set: Node) -> Vec<ValueIndex> {
        let lowest = self.diagram.levels(set).swap_remove(PHASE);
        (0..self.diagram.sizes[PHASE] as ValueIndex)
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
            let level = needs.last().map_or(0, |top| top.variable);
            let mut known = FxHashMap::default();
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

    /// Whether some state under `node`, which has `height` levels, meets all of `needs`.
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
        let answer = if top.variable == level {
            let mut children = top
                .pairs
                .iter()
                .map(|&(value, _)| self.diagram.child(node, value));
            children.any(|child| self.meets(level, child, lower, known))
        } else {
            let mut children = self.diagram.children(level, node).into_iter();
            children.any(|child| self.meets(level, child, needs, known))
        };
        *known.entry(node).or_insert(answer)
    }
}
