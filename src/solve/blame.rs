//! Finds the variables that are to blame for a state's being a soft-lock.

use super::budget::Attempt;
use super::model::{Model, ModelState, PHASE, ValueIndex, Variable};
use super::prove::Reachability;
use super::search::Planner;
use crate::engine::Slot;
use crate::world::Id;

/// How much it counts against an explanation that it rests on `variable`. If more time would do, nothing else is to
/// blame. After that, a thing's holder says the most.
fn weight(model: &Model, variable: usize) -> u32 {
    match model.variables[variable].slot {
        _ if variable == PHASE => 1 << 20,
        Slot::Holder(Id::PLAYER) => 1_000,
        Slot::Load => 0,
        _ if model.is_timer(variable) => 1,
        Slot::Holder(thing)
            if model
                .world
                .thing(thing)
                .is_some_and(|thing| thing.places.is_empty()) =>
        {
            12
        }
        Slot::Holder(_) | Slot::Count(..) => 10,
        _ => 11,
    }
}

/// The fewest variables that would have to be otherwise for `state` to be winnable, and the state that they would give.
pub fn by_reachability(
    model: &Model,
    reachability: &Reachability,
    state: &[ValueIndex],
) -> Option<(Vec<usize>, ModelState)> {
    let weights: Vec<u32> = (0..state.len())
        .map(|variable| weight(model, variable))
        .collect();
    let nearest = reachability
        .diagram
        .cheapest(reachability.winnable, |variable, value| {
            if state[variable] == value {
                0
            } else {
                weights[variable]
            }
        })?;
    let differing = (1..state.len())
        .filter(|&variable| state[variable] != nearest[variable] && weights[variable] > 0);
    Some((differing.collect(), nearest))
}

/// A variable that alone keeps `state` from being won in the delete relaxation. If that is a timer, another that
/// play has changed may follow. Each is tried with values that it had in the `earlier` states.
pub fn by_relaxation(
    planner: &mut Planner,
    state: &[ValueIndex],
    earlier: &[&ModelState],
) -> Attempt<Vec<usize>> {
    let model = planner.model;
    let budget = planner.budget;
    let goal = vec![(PHASE, model.wins())];
    let mut variables: Vec<usize> = (1..state.len()).collect();
    variables.sort_by_cached_key(|&variable| weight(model, variable));
    let mut helps = |&variable: &usize| {
        let former = earlier
            .iter()
            .rev()
            .map(|before| before[variable])
            .find(|&value| value != state[variable]);
        let mut others = held(model, variable)
            .into_iter()
            .chain(former)
            .chain(earlier.first().map(|start| start[variable]))
            .filter(|&value| value != state[variable]);
        let mut otherwise = state.to_vec();
        budget.check().is_ok()
            && others.any(|value| {
                otherwise[variable] = value;
                planner.may_reach(&otherwise, &goal)
            })
    };
    let first = variables.iter().copied().find(&mut helps);
    let is_changed = |&variable: &usize| {
        earlier
            .first()
            .is_some_and(|start| start[variable] != state[variable])
            && Some(variable) != first
            && Some(variable) != model.player_holder
    };
    let beside_timer = first
        .filter(|&first| model.is_timer(first))
        .and_then(|_| variables.into_iter().filter(is_changed).find(helps));
    budget.check()?;
    Ok(first.into_iter().chain(beside_timer).collect())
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

/// What findings with this cause have in common: the piles of one thing are one cause.
pub fn cause(model: &Model, variable: usize) -> Slot {
    super::explore::Domains::key(model.variables[variable].slot)
}
