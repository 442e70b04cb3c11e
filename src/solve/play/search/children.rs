//! Decides which successors of a state are kept, and in which queues they wait.

use std::cmp::Reverse;

use rand::Rng;

use super::{Aim, Discovery, Node, Search};
use crate::engine::{Slot, State};
use crate::solve::play::features::{Atom, Atoms};
use crate::solve::play::simulator::{Line, is_won};
use crate::solve::play::successors::{Arrival, Field, Visitor};
use crate::solve::relax::{Estimate, Fact, Variable};
use crate::world::Id;

/// Queues the successors of one node.
pub struct Children<'c> {
    pub search: &'c mut Search,
    pub parent: usize,
    pub values: &'c [i64],
    pub estimate: &'c Estimate,
    pub progress: &'c mut Atoms,
}

impl Visitor for Children<'_> {
    fn wants(
        &mut self,
        field: &mut Field,
        arrival: Arrival,
        state: &State,
        values: &[i64],
        length: usize,
    ) -> bool {
        let search = &mut *self.search;
        let length = search.nodes[self.parent].length + length;
        if matches!(search.aim, Aim::WinWithin(bound) if length >= bound) {
            return false;
        }
        let is_aimed_at = |&(at, value): &(usize, i64)| {
            field.relaxation.variables[at].is_position() && values[at] == value
        };
        let is_a_goal = matches!(&search.aim, Aim::Values(goal) if goal.iter().any(is_aimed_at));
        match arrival {
            Arrival::Walked if !is_a_goal => {
                let room = field.relaxation.room_in(values).number();
                let index = field
                    .relaxation
                    .index_of(Variable::Standing)
                    .unwrap_or_default();
                if let Some((atom, _)) =
                    field
                        .features
                        .atom(index, room, &field.relaxation, field.world)
                {
                    self.progress.insert(atom);
                }
                false
            }
            Arrival::Ended
                if is_won(state, field.world) == Some(true) && search.aim != Aim::DeadEnd =>
            {
                true
            }
            Arrival::Ended | Arrival::Faulted => !search
                .endings
                .contains(&state.get(field.world, Slot::Ending)),
            Arrival::Walked | Arrival::Acted => {
                let heeds_length = search.aim != Aim::DeadEnd
                    && (field.features.has_timers() || matches!(search.aim, Aim::WinWithin(_)));
                let known = search.lengths.get(&field.features.key(values));
                known.is_none_or(|&known| heeds_length && length < known)
            }
        }
    }

    fn visit(
        &mut self,
        field: &mut Field,
        arrival: Arrival,
        state: &State,
        values: &[i64],
        lines: Vec<Line>,
    ) {
        let search = &mut *self.search;
        if matches!(arrival, Arrival::Ended | Arrival::Faulted) {
            let path = search.path(self.parent, &lines);
            let ending = state.get(field.world, Slot::Ending);
            search.endings.insert(ending);
            if is_won(state, field.world) == Some(true) {
                search.discoveries.push(Discovery::Win(path));
            } else {
                search.discoveries.push(Discovery::Other(path));
            }
            return;
        }
        let length = search.nodes[self.parent].length + lines.len();
        search.lengths.insert(field.features.key(values), length);
        search.bytes += 256 + 16 * lines.len();
        search.nodes.push(Node {
            parent: self.parent,
            lines: lines.into(),
            length,
            visit: None,
            is_closed: false,
        });
        self.rank(field, values, length);
    }
}

impl Children<'_> {
    /// Puts the newest node in each queue that it belongs in.
    fn rank(&mut self, field: &mut Field, values: &[i64], length: usize) {
        let changed = (0..values.len()).filter(|&index| values[index] != self.values[index]);
        let atoms: Vec<(Atom, bool)> = changed
            .filter_map(|index| {
                field
                    .features
                    .atom(index, values[index], &field.relaxation, field.world)
            })
            .collect();
        let gains = atoms
            .iter()
            .filter(|&&(atom, is_progress)| is_progress && !self.progress.contains(atom));
        let progress = self.progress.count() + gains.count();
        let (helps, hinders) = (self.helps(values), self.hinders(values));
        let search = &mut *self.search;
        let steps = self.estimate.steps;
        let is_novel = |seen: &mut Atoms| {
            atoms
                .iter()
                .fold(false, |is_new, &(atom, _)| seen.insert(atom) | is_new)
        };
        let tie = search.random.as_mut().map_or(length as u32, Rng::next_u32);
        let node = search.nodes.len() - 1;
        let mut push = |queue: usize, first: usize, second: usize| {
            search.queues[queue].push(Reverse(([first as u32, second as u32, tie], node)));
        };
        let guess = steps + 2 * hinders + usize::from(!helps);
        match search.aim {
            Aim::DeadEnd => {
                let is_novel = is_novel(search.by_estimate.entry(0).or_default()) || hinders > 0;
                push(0, usize::from(!is_novel), length);
                push(1, length, 0);
            }
            Aim::WinWithin(_) => {
                if helps {
                    push(0, length + steps, steps);
                    push(1, length + 2 * steps, steps);
                }
                push(2, length + 2 * guess, steps);
            }
            Aim::Win | Aim::Values(_) => {
                push(0, guess, 0);
                if helps {
                    push(1, guess, 0);
                }
                if is_novel(search.by_estimate.entry(steps).or_default()) {
                    push(2, guess, 0);
                }
                if is_novel(search.by_progress.entry(progress).or_default()) {
                    push(3, u32::MAX as usize - progress, guess);
                }
            }
        }
    }

    /// Whether it brings about something that the relaxed plan needs, or counts towards it.
    fn helps(&self, values: &[i64]) -> bool {
        self.estimate.needs.iter().any(|&(index, fact)| {
            let is_a_number = !matches!(fact.variable, Variable::Slot(Slot::Holder(_)));
            let is_nearer = is_a_number
                && (values[index] - fact.value).abs() < (self.values[index] - fact.value).abs();
            !fact.variable.is_position() && (fact.holds_for(values[index]) || is_nearer)
        })
    }

    /// How many of the things that the relaxed plan has in hand are put down for no purpose.
    fn hinders(&self, values: &[i64]) -> usize {
        let serves = |index: usize| {
            let mut needs = self.estimate.needs.iter();
            needs.any(|&(own, fact)| own == index && fact.holds_for(values[index]))
        };
        let is_lost = |&&(index, fact): &&(usize, Fact)| {
            fact.value == Id::PLAYER.number()
                && matches!(fact.variable, Variable::Slot(Slot::Holder(_)))
                && !fact.holds_for(values[index])
                && !serves(index)
        };
        self.estimate.uses.iter().filter(is_lost).count()
    }
}
