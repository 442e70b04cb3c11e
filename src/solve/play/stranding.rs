//! Looks for a soft-lock on purpose: thinks of a place where a thing would be lost for good, and tries to leave it there.

use super::search::{Aim, Discovery, Search};
use super::successors::Field;
use super::{Path, Player};
use crate::engine::Slot;
use crate::solve::budget::{Attempt, Budget, SECOND};
use crate::solve::relax::{Fact, Variable};
use crate::world::{Comparison, Id};

/// The work of one search, and the most places that are tried for one thing.
const SEARCH: u64 = SECOND / 4;
const PLACES_PER_THING: usize = 2;

/// The values of a state that cannot be won, and the index of the thing that is stranded in it.
pub struct Plight {
    values: Vec<i64>,
    thing: usize,
}

/// The start, with one thing that a win needs put elsewhere, and perhaps with a timer run out.
pub fn plights(field: &mut Field, start: &Player, budget: &Budget) -> Attempt<Vec<Plight>> {
    let first = field.values(start.game.state());
    let Some(plan) = field.relaxation.estimate(&first) else {
        return Ok(Vec::new());
    };
    let mut plights = Vec::new();
    for background in backgrounds(field, &first) {
        let is_needed = |&&(_, fact): &&(usize, Fact)| matches!(fact.variable, Variable::Slot(Slot::Holder(thing)) if field.world.is_portable(thing));
        let mut things: Vec<usize> = plan
            .needs
            .iter()
            .chain(&plan.uses)
            .filter(is_needed)
            .map(|&(index, _)| index)
            .collect();
        things.sort_unstable();
        things.dedup();
        for thing in things {
            let places = fatal_places(field, &background, thing, budget)?;
            plights.extend(places.into_iter().map(|values| Plight { values, thing }));
        }
    }
    Ok(plights)
}

/// The start, and the start with each timer at a value that the rules name. Each can still be won.
fn backgrounds(field: &mut Field, start: &[i64]) -> Vec<Vec<i64>> {
    let mut backgrounds = vec![start.to_vec()];
    for (index, fact) in field.relaxation.facts.clone() {
        let mut later = start.to_vec();
        later[index] = fact.value;
        let is_a_var = matches!(fact.variable, Variable::Slot(Slot::Var(_) | Slot::Prop(..)));
        if is_a_var
            && field.features.is_timer(index)
            && !backgrounds.contains(&later)
            && field.relaxation.may_win(&later)
        {
            backgrounds.push(later);
        }
    }
    backgrounds
}

/// A thing can be fetched from any place that the player can get to without it, so one evaluation tells them all.
fn fatal_places(
    field: &mut Field,
    background: &[i64],
    thing: usize,
    budget: &Budget,
) -> Attempt<Vec<Vec<i64>>> {
    let mut values = background.to_vec();
    values[thing] = Id::SPREAD.number();
    budget.spend(2 * field.relaxation.cost())?;
    if field.relaxation.may_win(&values) {
        return Ok(Vec::new());
    }
    let lost = field.relaxation.lost_rooms(&values);
    let is_dark = |room: Id| {
        field.world.room(room).is_some_and(|own| own.dark.is_some())
            || field.world.has(room, crate::world::Quality::Dark)
    };
    let mut places: Vec<Id> = Vec::new();
    for &(index, fact) in &field.relaxation.facts {
        let place = Id::from_number(fact.value);
        let is_suspect = lost.contains(&place)
            || is_dark(place)
            || field.world.thing(place).is_some() && place != Id::PLAYER;
        if index == thing && fact.comparison == Comparison::Equal && is_suspect {
            places.push(place);
        }
    }
    let mut found = Vec::new();
    for place in places {
        budget.spend(field.relaxation.cost())?;
        values[thing] = place.number();
        if !field.relaxation.may_win(&values) && may_come_about(field, background, &values, thing) {
            found.push(values.clone());
        }
        if found.len() == PLACES_PER_THING {
            break;
        }
    }
    Ok(found)
}

/// A quick test. It is false for a room that only opens once the thing has done its work for good.
fn may_come_about(field: &mut Field, start: &[i64], plight: &[i64], thing: usize) -> bool {
    let Some(plan) = field
        .relaxation
        .estimate_to(start, &[(thing, plight[thing])])
    else {
        return false;
    };
    let mut values = plight.to_vec();
    for (index, fact) in plan.needs {
        let is_lasting = !matches!(fact.variable, Variable::Slot(Slot::Holder(_)))
            && !fact.variable.is_position();
        let mut otherwise = start.to_vec();
        otherwise[index] = if fact.holds_for(fact.value) {
            fact.value
        } else {
            1 - start[index]
        };
        if is_lasting
            && field
                .relaxation
                .estimate_to(&otherwise, &[(index, start[index])])
                .is_none()
        {
            values[index] = otherwise[index];
        }
    }
    !field.relaxation.may_win(&values)
}

/// Takes the thing to its place, and then undoes whatever on the way has kept the game winnable.
pub fn strand(
    field: &mut Field,
    start: &Player,
    plight: &Plight,
    budget: &Budget,
) -> Attempt<Option<Path>> {
    let mut player = start.clone();
    let mut goal = vec![(plight.thing, plight.values[plight.thing])];
    for _ in 0..2 {
        let mut search = Search::new(player.clone(), Aim::Values(goal), 0);
        let end = budget.work() + SEARCH;
        let arrival = loop {
            if budget.work() > end || !search.step(field, budget)? {
                return Ok(None);
            }
            match search.discoveries.pop() {
                Some(Discovery::DeadEnd(path)) => return Ok(Some(path)),
                Some(Discovery::Arrival(path)) => break path,
                _ => {}
            }
        };
        for command in &arrival.commands[player.path.commands.len()..] {
            player.input(command);
        }
        let now = field.values(player.game.state());
        goal = what_must_hold(field, plight, &now);
    }
    Ok(None)
}

/// The fewest of the plight's values that make a dead end of the state that has the values `now`.
fn what_must_hold(field: &mut Field, plight: &Plight, now: &[i64]) -> Vec<(usize, i64)> {
    let mut values = plight.values.clone();
    let mut goal = vec![(plight.thing, values[plight.thing])];
    for index in (0..now.len()).filter(|&index| now[index] != plight.values[index]) {
        values[index] = now[index];
        field.simulator.work += field.relaxation.cost();
        if field.relaxation.may_win(&values) {
            values[index] = plight.values[index];
            goal.push((index, values[index]));
        }
    }
    goal
}
