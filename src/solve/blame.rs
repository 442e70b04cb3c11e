//! Says why a state cannot be won, in the author's words.

use super::budget::Attempt;
use super::model::{Model, PHASE, Point, Value, Variable};
use super::prove::Reachability;
use super::search::Planner;
use crate::engine::{Noun, Slot, capitalised};
use crate::game::Game;
use crate::world::{Id, Quality, Stock};

/// How much it counts against an explanation that it rests on `variable`. If more time would do, nothing else is to
/// blame. After that, a thing's place says the most.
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

/// A variable that alone keeps `point` from being won when nothing is ever lost; and with a timer, another that play has
/// changed. Each may be given any value that it had on the way.
pub fn by_relaxation(
    planner: &mut Planner,
    point: &[Value],
    earlier: &[&Point],
) -> Attempt<Vec<usize>> {
    let Planner {
        model,
        relaxed,
        budget,
        ..
    } = planner;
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
        budget.check().is_ok()
            && others.any(|value| {
                relaxed.can_reach(
                    &[&point[..variable], &[value], &point[variable + 1..]].concat(),
                    &goal,
                )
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
        let (mut otherwise, mut helps) = (before.to_vec(), false);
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

/// If `variable` is a thing's place, the value that is the player's hands.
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
        .position(|&place| place == Id::PLAYER.number())
        .map(|value| value as Value)
}

/// What findings with this cause have in common: the piles of one thing are one cause.
pub fn cause(model: &Model, variable: usize) -> Slot {
    super::explore::Domains::key(model.variables[variable].slot)
}

/// `visitable` says whether the player can still get to a room.
pub fn reason(
    model: &Model,
    game: &mut Game,
    point: &[Value],
    blamed: &[usize],
    visitable: impl Fn(Id) -> bool,
) -> String {
    const MOST: usize = 4;
    // Of a counted thing's piles, one that has some says more than one that has none.
    let is_telling = |&&variable: &&usize| {
        let is_empty = |variable: usize| {
            matches!(model.variables[variable].slot, Slot::Count(..))
                && model.variables[variable].values[usize::from(point[variable])] == 0
        };
        !is_empty(variable)
            || blamed
                .iter()
                .all(|&other| cause(model, other) != cause(model, variable) || is_empty(other))
    };
    let mut parts: Vec<String> = blamed
        .iter()
        .filter(is_telling)
        .map(|&variable| fact(model, game, variable, point[variable], &visitable))
        .collect();
    parts.dedup();
    if parts.len() > MOST {
        parts.splice(
            MOST - 1..,
            [format!("{} more things are amiss", parts.len() + 1 - MOST)],
        );
    }
    if parts.is_empty() {
        "no win can follow from here".into()
    } else {
        parts.join(", and ")
    }
}

fn fact(
    model: &Model,
    game: &mut Game,
    variable: usize,
    value: Value,
    visitable: &impl Fn(Id) -> bool,
) -> String {
    let (world, slot) = (model.world, model.variables[variable].slot);
    let (number, shown) = (
        model.variables[variable].values[usize::from(value)],
        model.show(variable, value),
    );
    let met: Vec<Id> = world
        .ids()
        .filter(|&id| game.get(Slot::Quality(id, Quality::Met)) != 0)
        .collect();
    game.record.renew_limits();
    game.engine(|engine| {
        let mut name = |noun: Noun| {
            match world.is_room(noun.id) {
                true => engine
                    .prose(&world.entity(noun.id).name)
                    .map(|name| capitalised(&name)),
                false => engine.stock(Stock::The, &[noun.into()]),
            }
            .unwrap_or_else(|_| world.label(noun.id))
        };
        let mut lies = |thing: Noun, holder: Id| {
            let was_never_there = !met.contains(&thing.id);
            let is = if thing.amount == 1
                && world
                    .thing(thing.id)
                    .is_some_and(|thing| thing.pronoun != crate::world::Pronoun::Them)
            {
                "is"
            } else {
                "are"
            };
            let (thing, place) = (name(thing), name(Noun::of(holder)));
            match holder {
                Id::NOWHERE if was_never_there => format!("{thing} can no longer be had"),
                Id::NOWHERE => format!("{thing} {is} gone for good"),
                Id::PLAYER => format!("the player has {thing}"),
                _ if world.has(holder, Quality::Npc) => format!("{place} has {thing}"),
                _ if !world.is_room(holder) => {
                    format!(
                        "{thing} {is} {} {place}",
                        if world.has(holder, Quality::Supporter) {
                            "on"
                        } else {
                            "in"
                        }
                    )
                }
                _ if visitable(holder) => {
                    format!("{thing} {is} left in {place}, and cannot be had again")
                }
                _ => format!("{thing} {is} left in {place}, which cannot be reached again"),
            }
        };
        match slot {
            Slot::Holder(Id::PLAYER) => format!(
                "the player is in {}, and no win can be reached from there",
                name(Noun::of(Id::from_number(number)))
            ),
            Slot::Holder(thing) => lies(Noun::of(thing), Id::from_number(number)),
            Slot::Count(thing, holder) if number > 0 && holder != Id::PLAYER => lies(
                Noun {
                    amount: number,
                    ..Noun::of(thing)
                },
                holder,
            ),
            Slot::Count(thing, Id::PLAYER) => format!("`count({})` is {shown}", world.label(thing)),
            Slot::Count(thing, holder) => {
                format!(
                    "`count({}, {})` is {shown}",
                    world.label(thing),
                    world.label(holder)
                )
            }
            Slot::Quality(room, Quality::Visited) => {
                format!(
                    "{} has {}been visited",
                    name(Noun::of(room)),
                    if number == 0 { "not " } else { "" }
                )
            }
            Slot::Quality(thing, quality) => {
                let word = Quality::NAMED
                    .iter()
                    .find(|(_, own)| *own == quality)
                    .map_or("", |(word, _)| word);
                format!(
                    "{} is {}{word}",
                    name(Noun::of(thing)),
                    if number == 0 { "not " } else { "" }
                )
            }
            Slot::Health(Id::PLAYER) => format!("the player's health is {shown}"),
            Slot::Fired(memory) | Slot::Scored(memory) => format!(
                "\"{}\" has {}",
                world.memories[memory as usize].key,
                if number == 0 {
                    "not fired"
                } else {
                    "fired, and fires only once"
                }
            ),
            Slot::Question => "a question is waiting".into(),
            Slot::Alignment => "the exits have been drawn badly".into(),
            _ if model.is_timer(variable) => {
                format!(
                    "too few turns are left, with {} at {shown}",
                    describe(slot, world)
                )
            }
            _ => format!("{} is {shown}", describe(slot, world)),
        }
    })
}

/// A slot as an author knows it.
pub fn describe(slot: Slot, world: &crate::world::World) -> String {
    match slot {
        Slot::Var(var) => format!("`{}`", world.vars[var as usize].id),
        Slot::Prop(thing, prop) => {
            format!("`{}.{}`", world.label(thing), world.props[prop as usize].id)
        }
        Slot::Count(thing, _) => format!("the count of `{}`", world.label(thing)),
        Slot::Health(thing) => format!("`{}.health`", world.label(thing)),
        Slot::Route(thing) => format!("the step of `{}` on its route", world.label(thing)),
        Slot::Turns => "`turns`".into(),
        Slot::Score => "`score`".into(),
        Slot::Load => "the number of things carried".into(),
        _ => "chance".into(),
    }
}
