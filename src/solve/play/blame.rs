//! Finds what is to blame when a command has left a state that even the relaxation cannot win.

use super::successors::Field;
use crate::engine::{Slot, State};
use crate::solve::relax::Variable;
use crate::world::Id;

/// The fewest slots that would have to be as they were `before`, for the game to be winnable `after`.
pub fn blame(field: &mut Field, before: &State, after: &State) -> Vec<Slot> {
    let (was, now) = (field.values(before), field.values(after));
    let variables = field.relaxation.variables.clone();
    let mut changed: Vec<usize> = (0..now.len())
        .filter(|&index| was[index] != now[index])
        .collect();
    changed.sort_by_key(|&index| interest(variables[index]));
    let mut otherwise = was;
    let mut blamed = Vec::new();
    for index in changed {
        let earlier = std::mem::replace(&mut otherwise[index], now[index]);
        if !may_win(field, &now, &otherwise) {
            otherwise[index] = earlier;
            blamed.push(variables[index]);
        }
    }
    // What should have been brought along says more than where the player now is.
    if blamed.iter().all(|variable| variable.is_position())
        && let Some(missing) = missing_thing(field, &now)
    {
        return vec![missing];
    }
    let mut slots: Vec<Slot> = blamed.into_iter().rev().filter_map(slot_of).collect();
    slots.dedup();
    slots
}

/// How much it tells an author that this variable has changed.
fn interest(variable: Variable) -> u8 {
    match variable {
        _ if variable.is_position() => 0,
        Variable::Slot(Slot::Holder(_) | Slot::Count(..)) | Variable::Total(_) => 3,
        Variable::Slot(Slot::Var(_) | Slot::Prop(..) | Slot::Quality(..) | Slot::Health(_)) => 2,
        _ => 1,
    }
}

fn may_win(field: &mut Field, values: &[i64], others: &[i64]) -> bool {
    field.simulator.work += field.relaxation.cost();
    field.relaxation.may_win_with(values, others)
}

/// A thing that is in play, and that would make the game winnable if the player had it.
fn missing_thing(field: &mut Field, values: &[i64]) -> Option<Slot> {
    for index in 0..values.len() {
        if let Variable::Slot(slot @ Slot::Holder(thing)) = field.relaxation.variables[index]
            && field.world.is_portable(thing)
            && values[index] > Id::PLAYER.number()
        {
            let mut otherwise = values.to_vec();
            otherwise[index] = Id::PLAYER.number();
            if may_win(field, values, &otherwise) {
                return Some(slot);
            }
        }
    }
    None
}

fn slot_of(variable: Variable) -> Option<Slot> {
    match variable {
        Variable::Slot(slot) => Some(slot),
        Variable::Total(thing) => Some(Slot::Count(thing, Id::PLAYER)),
        Variable::Asked(_) => Some(Slot::Question),
        Variable::Room | Variable::Standing => Some(Slot::Holder(Id::PLAYER)),
        Variable::TimeOfDay => None,
    }
}
