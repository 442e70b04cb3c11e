//! Finds the variables that are to blame for a state's being a soft-lock.

use super::model::{Model, ModelState, PHASE, ValueIndex, Variable};
use super::prove::{Node, Reachability};
use super::prover::Prover;
use crate::engine::Slot;
use crate::world::{Id, Type};

/// How much it counts against an explanation that it rests on `variable`. If more time would do, nothing else is to
/// blame. After that, a thing's holder says the most.
fn weight(prover: &Prover, variable: usize) -> u32 {
    let model = prover.model;
    let starts_out_of_play = |thing| {
        model
            .world
            .thing(thing)
            .is_some_and(|thing| thing.places.is_empty())
    };
    match model.variables[variable].slot {
        _ if variable == PHASE => 1 << 20,
        Slot::Holder(Id::PLAYER) => 1_000,
        Slot::Load => 0,
        slot if prover.timers.is_timer(slot) => 1,
        Slot::Holder(thing) if starts_out_of_play(thing) => 12,
        Slot::Holder(_) | Slot::Count(..) => 10,
        _ => 11,
    }
}

/// Whether `variable` is something that the player has a stock of, such as money or health.
fn is_a_stock(prover: &Prover, variable: usize) -> bool {
    let slot = prover.model.variables[variable].slot;
    let is_a_number = slot.kind(prover.model.world) == Some(Type::Integer);
    (is_a_number || matches!(slot, Slot::Count(_, Id::PLAYER) | Slot::Health(Id::PLAYER)))
        && !prover.timers.is_timer(slot)
}

/// The fewest variables that would have to be otherwise for `state` to be `hopeful`, and the state that they would give.
/// A stock that has just been spent, since the state `before`, is blamed before all that it has bought.
pub fn by_reachability(
    prover: &Prover,
    reachability: &Reachability,
    hopeful: Node,
    state: &[ValueIndex],
    before: Option<&[ValueIndex]>,
) -> Option<(Vec<usize>, ModelState)> {
    let earlier = |variable: usize| before.map_or(state[variable], |before| before[variable]);
    let is_spent =
        |variable: usize| state[variable] < earlier(variable) && is_a_stock(prover, variable);
    let weights: Vec<u32> = (0..state.len())
        .map(|variable| weight(prover, variable))
        .collect();
    let cost = |variable: usize, value: ValueIndex| match weights[variable] {
        _ if state[variable] == value => 0,
        weight @ 10..=12 if earlier(variable) == value => {
            weight - if is_spent(variable) { 8 } else { 6 }
        }
        weight => weight,
    };
    let nearest = reachability.diagram.cheapest(hopeful, cost)?;
    let mut blamed: Vec<usize> = (1..state.len()).collect();
    blamed.retain(|&variable| state[variable] != nearest[variable] && weights[variable] > 0);
    let is_put_down = |&variable: &usize| {
        let slot = prover.model.variables[variable].slot;
        matches!(slot, Slot::Count(..)) && state[variable] > earlier(variable)
    };
    if blamed.iter().copied().any(is_spent) && !blamed.iter().any(is_put_down) {
        blamed.retain(|&variable| is_spent(variable));
    }
    Some((blamed, nearest))
}

/// A thing that the player should have held on the way from `before` to `after`, for the game to be one that `can_win`.
pub fn by_last_step(
    model: &Model,
    before: &[ValueIndex],
    after: &[ValueIndex],
    can_win: &dyn Fn(&[ValueIndex]) -> bool,
) -> Option<usize> {
    let mut player_moves = Vec::new();
    model.successors(before, |_| true, &mut |player_move, next| {
        player_moves.extend((next == after).then_some(player_move))
    });
    let helps = |variable: usize, held: ValueIndex| {
        let mut otherwise = before.to_vec();
        let mut helps = false;
        otherwise[variable] = held;
        model.successors(
            &otherwise,
            |player_move| player_moves.contains(&player_move),
            &mut |_, next| helps |= can_win(next),
        );
        helps
    };
    (1..before.len()).find(|&variable| {
        held(model, variable).is_some_and(|held| {
            held != after[variable] && held != before[variable] && helps(variable, held)
        })
    })
}

/// If `variable` is a thing's holder, the value that is the player's hands.
fn held(model: &Model, variable: usize) -> Option<ValueIndex> {
    let Variable {
        slot: Slot::Holder(_),
        values,
    } = &model.variables[variable]
    else {
        return None;
    };
    values
        .iter()
        .position(|&holder| holder == Id::PLAYER.number())
        .map(|value| value as ValueIndex)
}
