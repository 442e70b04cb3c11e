//! Orders the variables and their values. The size of the proof hangs on this.

use super::{Change, Model, PHASE, Relaxed, Value};
use crate::engine::Slot;
use crate::world::{Id, Quality};

impl Model<'_> {
    /// From the bottom: what nearly every move looks at, and then the rest as play comes upon it.
    pub(super) fn reorder(&mut self) {
        let discovery = Relaxed::new(self).discovery();
        let mut is_timed = vec![false; self.variables.len()];
        let ticks = self
            .moves
            .iter()
            .filter(|next| next.deed.is_none() && next.is_certain());
        ticks
            .flat_map(|next| &next.changes)
            .for_each(|change| is_timed[change.variable] = true);
        let world = self.world;
        let rank = |&variable: &usize| {
            let own = &self.variables[variable];
            let is = |quality| world.has(own.owner(), quality);
            let is_portable = is(Quality::Item) && !is(Quality::Fixed);
            let tier = match own.slot {
                _ if variable == PHASE => 0,
                Slot::Holder(Id::PLAYER) | Slot::Question | Slot::Alignment => 1,
                Slot::Load => 2,
                // No turn is whole until time has passed, so what time touches goes below all that it does not.
                _ if is(Quality::Enterable) || is_timed[variable] => 3 + u8::from(is_portable),
                _ if is(Quality::Light) => 5,
                Slot::Count(..) => 8,
                _ if is_portable && (is(Quality::Container) || is(Quality::Supporter)) => 6,
                _ => 7,
            };
            (tier, self.first_change(variable, &discovery), variable)
        };
        let mut order: Vec<usize> = (0..self.variables.len()).collect();
        order.sort_by_cached_key(rank);
        self.permute(&order, &self.value_orders(&discovery));
    }

    /// How early a variable first changes. The piles of one thing stay together, and so do a lock and its key.
    fn first_change(&self, variable: usize, discovery: &[Vec<(usize, Value)>]) -> usize {
        let when = |variable: usize| {
            discovery[variable]
                .get(1)
                .map_or(usize::MAX, |(rank, _)| *rank)
        };
        let kin = |test: &dyn Fn(Slot) -> bool| {
            (1..self.variables.len())
                .filter(|&other| test(self.variables[other].slot))
                .map(when)
                .min()
        };
        let opens_with = |key: Id, slot: Slot| matches!(slot, Slot::Quality(lock, _) if self.world.thing(lock).is_some_and(|lock| lock.key == key));
        let earliest = match self.variables[variable].slot {
            Slot::Count(thing, _) => {
                kin(&|slot| matches!(slot, Slot::Count(other, _) if other == thing))
            }
            Slot::Holder(key) => kin(&|slot| opens_with(key, slot)),
            Slot::Quality(thing, _) => {
                kin(&|slot| matches!(slot, Slot::Quality(other, _) if other == thing))
            }
            _ => None,
        };
        earliest.unwrap_or(when(variable))
    }

    /// For each variable, its values in their new order: rooms as the player comes upon them, so that a region is a run.
    fn value_orders(&self, discovery: &[Vec<(usize, Value)>]) -> Vec<Vec<Value>> {
        let player = (1..self.variables.len())
            .find(|&variable| self.variables[variable].slot == Slot::Holder(Id::PLAYER));
        let met = player.into_iter().flat_map(|player| {
            discovery[player].iter().map(move |&(rank, value)| {
                (self.variables[player].values[usize::from(value)], rank)
            })
        });
        let met: rustc_hash::FxHashMap<i64, usize> = met.collect();
        let order = |variable: &super::Variable| {
            let mut values: Vec<Value> = (0..variable.values.len() as Value).collect();
            if matches!(variable.slot, Slot::Holder(_)) {
                values.sort_by_key(|&value| met.get(&variable.values[usize::from(value)]));
            }
            values
        };
        self.variables.iter().map(order).collect()
    }

    fn permute(&mut self, order: &[usize], value_orders: &[Vec<Value>]) {
        fn inverse<T: Copy + Into<usize>>(order: &[T]) -> Vec<usize> {
            let mut places = vec![0; order.len()];
            order
                .iter()
                .enumerate()
                .for_each(|(place, &old)| places[old.into()] = place);
            places
        }
        let (places, value_places) = (
            inverse(order),
            value_orders
                .iter()
                .map(|order| inverse(order))
                .collect::<Vec<_>>(),
        );
        let renamed =
            |variable: usize, value: Value| value_places[variable][usize::from(value)] as Value;
        let translate = |changes: &mut Vec<Change>| {
            for change in changes.iter_mut() {
                change.pairs.iter_mut().for_each(|(from, to)| {
                    (*from, *to) = (
                        renamed(change.variable, *from),
                        renamed(change.variable, *to),
                    )
                });
                change.pairs.sort_unstable();
                change.variable = places[change.variable];
            }
            changes.sort_unstable_by_key(|change| change.variable);
        };
        self.moves
            .iter_mut()
            .for_each(|next| translate(&mut next.changes));
        self.probes
            .iter_mut()
            .for_each(|(_, needs)| translate(needs));
        self.starts
            .iter_mut()
            .for_each(|start| *start = order.iter().map(|&old| renamed(old, start[old])).collect());
        let moved = |&old: &usize| {
            let variable = &self.variables[old];
            super::Variable {
                slot: variable.slot,
                values: value_orders[old]
                    .iter()
                    .map(|&value| variable.values[usize::from(value)])
                    .collect(),
            }
        };
        self.variables = order.iter().map(moved).collect();
    }
}
