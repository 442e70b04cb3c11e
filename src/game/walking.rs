//! `go to` and `go back`: walks by known exits, a turn a step.

use std::collections::VecDeque;

use rustc_hash::FxHashMap;

use super::Game;
use crate::engine::{Action, Engine, Flow, Outcome, Output, capitalised};
use crate::world::{Direction, Id, Quality, Stock};

impl Game {
    pub(super) fn walk_back(&mut self, previous: Id) -> Flow<Outcome> {
        match self.engine(|engine| route(engine, previous))? {
            Some(steps) if !steps.is_empty() => self.walk(&steps),
            _ => self.tell(Stock::NoWayBack, &[], Outcome::Refused),
        }
    }

    pub(super) fn walk_to(&mut self, room: Id) -> Flow<Outcome> {
        match self.engine(|engine| route(engine, room))? {
            Some(steps) if steps.is_empty() => {
                self.tell(Stock::AlreadyThere, &[], Outcome::Refused)
            }
            Some(steps) => self.walk(&steps),
            None => self.tell(Stock::NoRoute, &[room.into()], Outcome::Refused),
        }
    }

    /// Stops as soon as anything happens. Rooms on the way are named and not described.
    fn walk(&mut self, steps: &[(Direction, Id)]) -> Flow<Outcome> {
        let go = self.world.grammar.jobs.go;
        for (index, &(direction, expected)) in steps.iter().enumerate() {
            let said = self.record.output.len();
            self.record.eventful = false;
            let action = Action {
                verb: Some(go),
                direction: Some(direction),
                ..Action::default()
            };
            let outcome = self.take_turn(self.state.mark(), |engine, elapsed| {
                engine.act(&[action], false, elapsed)
            })?;
            let is_uneventful =
                !self.record.eventful && self.ending().is_none() && self.question().is_none();
            if outcome != Outcome::Done
                || index + 1 == steps.len()
                || !is_uneventful
                || self.engine(|engine| engine.here())? != expected
            {
                // The steps already taken stand, so the walk as a whole was not refused.
                return Ok(if outcome == Outcome::Refused && index > 0 {
                    Outcome::Done
                } else {
                    outcome
                });
            }
            let mut passing = self.record.output.split_off(said);
            passing.retain(|output| !matches!(output, Output::Board(_)));
            if let Some(at) = passing
                .iter()
                .position(|output| matches!(output, Output::Heading(_)))
            {
                passing.truncate(at);
                self.record.output.append(&mut passing);
                // The heading without the vehicle, whose brackets would nest.
                let name =
                    self.engine(|engine| engine.stock(Stock::Heading, &[Id::NOWHERE.into()]))?;
                self.tell(
                    Stock::Passing,
                    &[direction.into(), capitalised(&name).into()],
                    outcome,
                )?;
            }
        }
        Ok(Outcome::Done)
    }
}

/// The shortest way to `goal` through visited rooms, with where each step leads. Locked doors are avoided.
fn route(engine: &mut Engine, goal: Id) -> Flow<Option<Vec<(Direction, Id)>>> {
    let start = engine.here()?;
    let mut came_by: FxHashMap<Id, (Direction, Id)> = FxHashMap::default();
    let mut frontier = VecDeque::from([start]);
    while let Some(mut room) = frontier.pop_front() {
        if room == goal {
            let mut steps = Vec::new();
            while let Some(&(direction, from)) = came_by.get(&room) {
                steps.push((direction, std::mem::replace(&mut room, from)));
            }
            steps.reverse();
            return Ok(Some(steps));
        }
        engine.spend(Direction::ALL.len())?;
        for (direction, to) in engine.known_exits(room)? {
            let Some(to) = to.filter(|to| *to != start && !came_by.contains_key(to)) else {
                continue;
            };
            let is_locked = engine.is_shut(room, to)
                && engine
                    .world
                    .door(room, to)
                    .is_some_and(|door| engine.is(door, Quality::Locked));
            if engine.is(to, Quality::Visited) && !is_locked {
                came_by.insert(to, (direction, room));
                frontier.push_back(to);
            }
        }
    }
    Ok(None)
}
