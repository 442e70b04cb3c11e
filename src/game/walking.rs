//! `go to` and `go back`: walks by known exits, a turn a step.

use std::collections::VecDeque;

use rustc_hash::FxHashMap;

use super::session::Session;
use super::turns;
use crate::engine::query::{exits, text};
use crate::engine::turn::command;
use crate::engine::{Action, Context, Event, Flow, Outcome, Query, Slot, Value};
use crate::world::words::capitalised;
use crate::world::{Direction, Id, Quality, Stock};

#[derive(Clone, Copy)]
struct Step {
    direction: Direction,
    to: Id,
}

/// `mark` is from before any open question was dropped, which a walk that never starts brings back.
pub fn walk_back(session: &mut Session, mark: usize) -> Flow<Outcome> {
    let previous = Id::from_number(session.get(Slot::Previous));
    match session.read(|query| route(query, previous))? {
        Some(steps) if !steps.is_empty() => walk(session, mark, &steps),
        _ => refuse(session, mark, Stock::NoWayBack, &[]),
    }
}

pub fn walk_to(session: &mut Session, mark: usize, room: Id) -> Flow<Outcome> {
    match session.read(|query| route(query, room))? {
        Some(steps) if steps.is_empty() => refuse(session, mark, Stock::AlreadyThere, &[]),
        Some(steps) => walk(session, mark, &steps),
        None => refuse(session, mark, Stock::NoRoute, &[room.into()]),
    }
}

fn refuse(
    session: &mut Session,
    mark: usize,
    message: Stock,
    arguments: &[Value],
) -> Flow<Outcome> {
    session.roll_back(mark);
    session.answer(Outcome::Refused, message, arguments)
}

/// Stops as soon as anything happens. Rooms on the way are named and not described.
fn walk(session: &mut Session, mut mark: usize, steps: &[Step]) -> Flow<Outcome> {
    for (index, step) in steps.iter().enumerate() {
        let start = session.writer.events.len();
        session.writer.is_eventful = false;
        let go = Action::going(step.direction, &session.world);
        let outcome = turns::take_turn(session, mark, |turn, all| command::act(turn, &go, all))?;
        if outcome != Outcome::Done {
            // The steps already taken stand, so the walk as a whole was not refused.
            return Ok(if outcome == Outcome::Refused && index > 0 {
                Outcome::Done
            } else {
                outcome
            });
        }
        let is_interrupted = session.writer.is_eventful
            || !session.is_live()
            || session.is_interrupted_by_question();
        if index + 1 == steps.len()
            || is_interrupted
            || session.read(|query| query.here())? != step.to
        {
            break;
        }
        abridge(session, start, step.direction)?;
        mark = session.state.mark();
    }
    Ok(Outcome::Done)
}

/// Replaces the description in the events from `start` on with a note that the player has passed through.
fn abridge(session: &mut Session, start: usize, direction: Direction) -> Flow {
    let mut told = session.writer.events.split_off(start);
    told.retain(|event| !matches!(event, Event::Board(_)));
    let Some(heading) = told
        .iter()
        .position(|event| matches!(event, Event::Heading(_)))
    else {
        return Ok(());
    };
    told.truncate(heading);
    session.writer.events.append(&mut told);
    // This is the heading without any vehicle, whose brackets would nest in the note's.
    let name = session.read(|query| text::stock(query, Stock::Heading, &[Id::NOWHERE.into()]))?;
    session.tell(
        Stock::Passing,
        &[direction.into(), capitalised(&name).into()],
    )
}

/// The shortest way to `goal` through visited rooms, by breadth-first search. Locked doors are avoided.
fn route(query: &mut Query, goal: Id) -> Flow<Option<Vec<Step>>> {
    let start = query.here()?;
    let mut came_from: FxHashMap<Id, (Id, Direction)> = FxHashMap::default();
    let mut frontier = VecDeque::from([start]);
    while let Some(room) = frontier.pop_front() {
        if room == goal {
            return Ok(Some(steps_to(goal, &came_from)));
        }
        query.spend(Direction::ALL.len())?;
        for exit in exits::known(query, room)? {
            let Some(to) = exit
                .to
                .filter(|to| *to != start && !came_from.contains_key(to))
            else {
                continue;
            };
            if query.is(to, Quality::Visited) && !is_locked(query, room, to) {
                came_from.insert(to, (room, exit.direction));
                frontier.push_back(to);
            }
        }
    }
    Ok(None)
}

fn steps_to(goal: Id, came_from: &FxHashMap<Id, (Id, Direction)>) -> Vec<Step> {
    let mut steps = Vec::new();
    let mut to = goal;
    while let Some(&(from, direction)) = came_from.get(&to) {
        steps.push(Step { direction, to });
        to = from;
    }
    steps.reverse();
    steps
}

fn is_locked(query: &mut Query, from: Id, to: Id) -> bool {
    exits::is_shut(query, from, to)
        && query
            .world
            .door(from, to)
            .is_some_and(|door| query.is(door, Quality::Locked))
}
