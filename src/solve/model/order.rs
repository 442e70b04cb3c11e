//! Orders the variables and their values. The size of a decision diagram hangs on this order.

use rustc_hash::FxHashMap;

use super::{Change, DeleteRelaxation, Model, PHASE, ValueIndex, Variable};
use crate::engine::Slot;
use crate::world::{Id, Quality};

/// From the bottom of the diagram: what nearly every transition looks at, and then the rest as play comes upon it.
pub fn reorder(model: &mut Model) {
    let discovery = DeleteRelaxation::new(model).discovery();
    let mut is_timed = vec![false; model.variables.len()];
    let ticks = model
        .transitions
        .iter()
        .filter(|transition| transition.player_move.is_none() && transition.is_certain());
    for change in ticks.flat_map(|transition| &transition.changes) {
        is_timed[change.variable] = true;
    }
    let mut order: Vec<usize> = (0..model.variables.len()).collect();
    order.sort_by_cached_key(|&variable| {
        (
            tier(model, variable, is_timed[variable]),
            first_change(model, variable, &discovery),
            variable,
        )
    });
    let value_orders = value_orders(model, &discovery);
    permute(model, &order, &value_orders);
}

/// The band of the diagram that a variable belongs in, from 0 at the bottom.
fn tier(model: &Model, variable: usize, is_timed: bool) -> u8 {
    let own = &model.variables[variable];
    let is = |quality| model.world.has(own.owner(), quality);
    let is_portable = is(Quality::Item) && !is(Quality::Fixed);
    match own.slot {
        _ if variable == PHASE => 0,
        Slot::Holder(Id::PLAYER) | Slot::Question | Slot::Alignment => 1,
        Slot::Load => 2,
        // No turn is whole until time has passed, so what time touches goes below all that it does not.
        _ if is(Quality::Enterable) || is_timed => 3 + u8::from(is_portable),
        _ if is(Quality::Light) => 5,
        Slot::Count(..) => 8,
        _ if is_portable && (is(Quality::Container) || is(Quality::Supporter)) => 6,
        _ => 7,
    }
}

/// How early a variable first changes. The piles of one thing stay together, and so do a lock and its key.
fn first_change(model: &Model, variable: usize, discovery: &[Vec<(usize, ValueIndex)>]) -> usize {
    let when = |variable: usize| {
        discovery[variable]
            .get(1)
            .map_or(usize::MAX, |(rank, _)| *rank)
    };
    let earliest_of = |test: &dyn Fn(Slot) -> bool| {
        (1..model.variables.len())
            .filter(|&other| test(model.variables[other].slot))
            .map(when)
            .min()
    };
    let opens_with = |key: Id, slot: Slot| matches!(slot, Slot::Quality(lock, _) if model.world.thing(lock).is_some_and(|lock| lock.key == key));
    let earliest = match model.variables[variable].slot {
        Slot::Count(thing, _) => {
            earliest_of(&|slot| matches!(slot, Slot::Count(other, _) if other == thing))
        }
        Slot::Holder(key) => earliest_of(&|slot| opens_with(key, slot)),
        Slot::Quality(thing, _) => {
            earliest_of(&|slot| matches!(slot, Slot::Quality(other, _) if other == thing))
        }
        _ => None,
    };
    earliest.unwrap_or(when(variable))
}

/// For each variable, its values in their new order: rooms as the player comes upon them, so that a region is a run.
fn value_orders(model: &Model, discovery: &[Vec<(usize, ValueIndex)>]) -> Vec<Vec<ValueIndex>> {
    let mut met = FxHashMap::default();
    if let Some(player) = model.variable_of(Slot::Holder(Id::PLAYER)) {
        for &(rank, value) in &discovery[player] {
            met.insert(model.variables[player].values[usize::from(value)], rank);
        }
    }
    let order = |variable: &Variable| {
        let mut values: Vec<ValueIndex> = (0..variable.values.len() as ValueIndex).collect();
        if matches!(variable.slot, Slot::Holder(_)) {
            values.sort_by_key(|&value| met.get(&variable.values[usize::from(value)]));
        }
        values
    };
    model.variables.iter().map(order).collect()
}

/// For each old index, its new one.
fn inverse<T: Copy + Into<usize>>(order: &[T]) -> Vec<usize> {
    let mut indices = vec![0; order.len()];
    for (new, &old) in order.iter().enumerate() {
        indices[old.into()] = new;
    }
    indices
}

fn permute(model: &mut Model, order: &[usize], value_orders: &[Vec<ValueIndex>]) {
    let new_variables = inverse(order);
    let new_values: Vec<_> = value_orders.iter().map(|order| inverse(order)).collect();
    let new_value =
        |variable: usize, value: ValueIndex| new_values[variable][usize::from(value)] as ValueIndex;
    let translate = |changes: &mut Vec<Change>| {
        for change in changes.iter_mut() {
            for (from, to) in &mut change.pairs {
                *from = new_value(change.variable, *from);
                *to = new_value(change.variable, *to);
            }
            change.pairs.sort_unstable();
            change.variable = new_variables[change.variable];
        }
        changes.sort_unstable_by_key(|change| change.variable);
    };
    for transition in &mut model.transitions {
        translate(&mut transition.changes);
    }
    for (_, needs) in &mut model.probes {
        translate(needs);
    }
    for start in &mut model.starts {
        *start = order
            .iter()
            .map(|&old| new_value(old, start[old]))
            .collect();
    }
    let reordered = |&old: &usize| {
        let Variable { slot, values } = &model.variables[old];
        let values = value_orders[old]
            .iter()
            .map(|&value| values[usize::from(value)]);
        Variable {
            slot: *slot,
            values: values.collect(),
        }
    };
    model.variables = order.iter().map(reordered).collect();
}
