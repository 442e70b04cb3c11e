//! Every way from one room to another that may ever be open, filed by where it leads. Errands are planned on these.

use super::logic::LogicWalk;
use super::{Direction, Effect, Id, Node, Visit, Way, World};

#[derive(Clone, Copy, Debug)]
pub struct Road {
    pub from: Id,
    pub direction: Direction,
    pub to: Id,
    /// The door on it, or `nowhere`.
    pub door: Id,
    /// Whether it leads there only while a condition holds. One that is left to chance is worth a try, and has none.
    pub has_condition: bool,
}

impl Road {
    pub fn may_be_shut(&self) -> bool {
        self.has_condition || self.door != Id::NOWHERE
    }
}

#[derive(Debug, Default)]
pub struct Roads {
    /// In the order of the rooms that they lead to.
    pub all: Vec<Road>,
    /// For each id, and one past the last, the index of the first road that leads there.
    starts: Vec<u32>,
}

impl Roads {
    pub fn of(world: &World) -> Roads {
        let cells: usize = world.boards.iter().map(|board| board.size() as usize).sum();
        let ids = world.entities.len() + cells;
        let mut all = Vec::new();
        for from in (0..ids).map(Id::from_index) {
            add_roads_from(from, world, &mut all);
        }
        all.sort_by_key(|road| road.to);
        let starts = (0..=ids)
            .map(|id| all.partition_point(|road| road.to.index() < id) as u32)
            .collect();
        Roads { all, starts }
    }

    /// How many ids there are, those of cells among them.
    pub fn id_count(&self) -> usize {
        self.starts.len() - 1
    }

    /// The indices of the roads that lead to `room`.
    pub fn leading_to(&self, room: Id) -> std::ops::Range<u32> {
        self.starts[room.index()]..self.starts[room.index() + 1]
    }
}

fn add_roads_from(from: Id, world: &World, roads: &mut Vec<Road>) {
    let Some(room) = world.room(from) else {
        return;
    };
    let cell = world.cell(from);
    for direction in Direction::ALL {
        let ways = room.exits.get(direction).unwrap_or_default();
        let always = ways.iter().position(|way| way.when.is_none());
        let ways = always.map_or(ways, |last| &ways[..=last]);
        let step = cell
            .filter(|cell| always.is_none() && cell.board.allows(direction))
            .and_then(|cell| {
                cell.neighbour(direction)
                    .filter(|&next| !cell.board.is_wall(next))
            });
        let has_condition =
            ways.iter().any(|way| way.when.is_some()) && !draws_on_chance(ways, world);
        for to in ways.iter().map(|way| way.to).chain(step) {
            if to != Id::NOWHERE {
                let door = world.door(from, to).unwrap_or(Id::NOWHERE);
                roads.push(Road {
                    from,
                    direction,
                    to,
                    door,
                    has_condition,
                });
            }
        }
    }
}

fn draws_on_chance(ways: &[Way], world: &World) -> bool {
    let mut draws = false;
    let mut walk = LogicWalk::new(world);
    for condition in ways.iter().flat_map(|way| &way.when) {
        walk.visit(Node::Expr(condition), &mut |visit| {
            draws |= matches!(visit, Visit::Read(expr) if expr.has(Effect::Draws));
        });
    }
    draws
}
