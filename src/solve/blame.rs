//! Finds the variables that are to blame for a state's being a soft-lock.

use super::budget::Attempt;
use super::model::{Model, PHASE, Point, Value, Variable};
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

/// The fewest variables that would have to be otherwise for `point` to be winnable, and the state that they would give.
pub fn by_census(
    model: &Model,
    census: &Reachability,
    point: &[Value],
) -> Option<(Vec<usize>, Point)> {
    let weights: Vec<u32> = (0..point.len())
        .map(|variable| weight(model, variable))
        .collect();
    let nearest = census
        .diagram
        .cheapest(census.winnable, |variable, value| {
            if point[variable] == value {
                0
            } else {
                weights[variable]
            }
        })?;
    let differing = (1..point.len())
        .filter(|&variable| point[variable] != nearest[variable] && weights[variable] > 0);
    Some((differing.collect(), nearest))
}

/// A variable that alone keeps `point` from being won in the delete relaxation. If that is a timer, another that
/// play has changed may follow. Each is tried with values that it had in the `earlier` points.
pub fn by_relaxation(
    planner: &mut Planner,
    point: &[Value],
    earlier: &[&Point],
) -> Attempt<Vec<usize>> {
    let model = planner.model;
    let budget = planner.budget;
    let goal = vec![(PHASE, model.wins())];
    let mut variables: Vec<usize> = (1..point.len()).collect();
    variables.sort_by_cached_key(|&variable| weight(model, variable));
    let mut helps = |&variable: &usize| {
        let former = earlier
            .iter()
            .rev()
            .map(|before| before[variable])
            .find(|&value| value != point[variable]);
        let mut others = held(model, variable)
            .into_iter()
            .chain(former)
            .chain(earlier.first().map(|start| start[variable]))
            .filter(|&value| value != point[variable]);
        let mut otherwise = point.to_vec();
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
            .is_some_and(|start| start[variable] != point[variable])
            && Some(variable) != first
            && Some(variable) != model.place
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
    before: &[Value],
    after: &[Value],
    can_win: &dyn Fn(&[Value]) -> bool,
) -> Option<usize> {
    let mut deeds = Vec::new();
    model.successors(before, |_| true, &mut |deed, next| {
        deeds.extend((next == after).then_some(deed))
    });
    let helps = |variable: usize, held: Value| {
        let mut otherwise = before.to_vec();
        let mut helps = false;
        otherwise[variable] = held;
        model.successors(&otherwise, |deed| deeds.contains(&deed), &mut |_, next| {
            helps |= can_win(next)
        });
        helps
    };
    (1..before.len()).find(|&variable| {
        held(model, variable).is_some_and(|held| {
            held != after[variable] && held != before[variable] && helps(variable, held)
        })
    })
}

/// If `variable` is a thing's holder, the value that is the player's hands.
fn held(model: &Model, variable: usize) -> Option<Value> {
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
        .map(|value| value as Value)
}

/// What findings with this cause have in common: the piles of one thing are one cause.
pub fn cause(model: &Model, variable: usize) -> Slot {
    super::explore::Domains::key(model.variables[variable].slot)
}
