//! Finds an NPC's next step along the shortest way that they can open.
//!
//! Of ways that are as short, the one whose first direction comes first is taken. So the step hangs on the state alone,
//! and a route that is kept from an earlier turn gives just what a fresh search would. It is good for as long as the
//! roads on it are open, and those that its search found shut are still shut.

use rustc_hash::FxHashMap;

use super::{Query, exits};
use crate::engine::{Action, Context, Flow};
use crate::world::{Id, Quality, Road, Roads, World};

/// How many rooms of a search cost one step of the limit on work.
const ROOMS_PER_STEP: usize = 16;
const UNREACHED: u32 = u32::MAX;

/// Each NPC's latest route.
pub type Routes = FxHashMap<Id, Box<Route>>;

#[derive(Clone, Debug, Default)]
pub struct Route {
    start: Id,
    goal: Id,
    /// From the goal backwards, so that the next is the last. There are none if there is no way.
    roads: Vec<Road>,
    /// The indices of those that may be shut.
    gates: Vec<usize>,
    found_shut: Vec<Road>,
}

impl Route {
    /// The next road from `from` to `goal`, for the query's actor.
    pub fn next(&mut self, query: &mut Query, from: Id, goal: Id) -> Flow<Option<Road>> {
        if self.start != from && self.roads.last().is_some_and(|road| road.to == from) {
            self.roads.pop();
            self.gates.pop_if(|gate| *gate == self.roads.len());
            self.start = from;
        }
        if (self.start, self.goal) != (from, goal) || !self.is_good(query)? {
            *self = search(query, from, goal)?;
        }
        Ok(self.roads.last().copied())
    }

    fn is_good(&self, query: &mut Query) -> Flow<bool> {
        for &gate in &self.gates {
            if !is_passable(query, &self.roads[gate])? {
                return Ok(false);
            }
        }
        for road in &self.found_shut {
            if is_passable(query, road)? {
                return Ok(false);
            }
        }
        Ok(true)
    }
}

fn roads_of(world: &World) -> &Roads {
    world.index.roads.get_or_init(|| Roads::of(world))
}

/// Searches breadth first, from the goal backwards, until every room that is nearer than `start` has been gone through.
fn search(query: &mut Query, start: Id, goal: Id) -> Flow<Route> {
    let roads = roads_of(query.world);
    let mut route = Route {
        start,
        goal,
        ..Route::default()
    };
    // For each room, its distance from the goal and the index of the road to take from it.
    let mut marks = vec![(UNREACHED, 0); roads.id_count()];
    marks[goal.index()].0 = 0;
    let mut queue = vec![goal];
    let mut done = 0;
    while let Some(&room) = queue
        .get(done)
        .filter(|room| marks[room.index()].0 < marks[start.index()].0)
    {
        done += 1;
        let distance = marks[room.index()].0 + 1;
        for index in roads.leading_to(room) {
            let road = &roads.all[index as usize];
            let (known, rival) = marks[road.from.index()];
            let is_better = distance < known
                || distance == known
                    && road.direction.number() < roads.all[rival as usize].direction.number();
            if !is_better {
                continue;
            }
            if road.may_be_shut() && !is_passable(query, road)? {
                route.found_shut.push(*road);
                continue;
            }
            marks[road.from.index()] = (distance, index);
            if known == UNREACHED {
                queue.push(road.from);
            }
        }
    }
    query.spend(done / ROOMS_PER_STEP)?;
    let mut room = start;
    while room != goal && marks[room.index()].0 != UNREACHED {
        let road = roads.all[marks[room.index()].1 as usize];
        route.roads.push(road);
        room = road.to;
    }
    route.roads.reverse();
    route.gates = (0..route.roads.len())
        .filter(|&at| route.roads[at].may_be_shut())
        .collect();
    Ok(route)
}

fn is_passable(query: &mut Query, road: &Road) -> Flow<bool> {
    query.spend(1)?;
    if road.has_condition {
        let going = Action {
            actor: query.action.actor,
            is_ordered: query.action.is_ordered,
            ..Action::going(road.direction, query.world)
        };
        if exits::next_room(
            &mut query.with_action(&going).without_rng(),
            road.from,
            road.direction,
        )? != road.to
        {
            return Ok(false);
        }
    }
    Ok(road.door == Id::NOWHERE
        || can_open(query, road.door)
        || !exits::is_shut(query, road.from, road.to))
}

fn can_open(query: &mut Query, door: Id) -> bool {
    let key = query.world.thing(door).map_or(Id::NOWHERE, |door| door.key);
    let actor = query.action.actor;
    query.world.has(door, Quality::Openable)
        && (!query.is(door, Quality::Locked) || query.is_in(key, actor))
}
