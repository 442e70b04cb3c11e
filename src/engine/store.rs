//! The one narrow way to state and chance. The engine asks questions, so that a store which does not
//! know the answers yet, as the solver's does not, can try each of them.

use std::hash::{Hash, Hasher};
use std::sync::Arc;

use crate::diagnostic::limits;
use crate::world::{Comparison, Course, Id, Quality, Type, Variable, World};

pub type Ids = smallvec::SmallVec<[Id; 8]>;

/// One piece of state. Each holds a number, but for vars and props of text.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Slot {
    /// The holder of a thing that is not counted.
    Holder(Id),
    Quality(Id, Quality),
    /// How many of a counted thing a holder has.
    Count(Id, Id),
    Prop(Id, u32),
    Health(Id),
    /// The place in an NPC's route of the room that it goes to next.
    Route(Id),
    Var(u32),
    Fired(u32),
    Scored(u32),
    Score,
    Turns,
    /// In milliseconds. Kept only in a world with a time limit.
    Elapsed,
    TimedOut,
    /// Which exit table the player's room has drawn.
    Alignment,
    /// How many things count against the carrying limit. Kept only in a world that has one.
    Load,
    /// One more than the place of the ending reached, or 0.
    Ending,
    /// One more than the place of the open question, or 0.
    Question,
    /// The room that the player came from.
    Previous,
    Generator,
}

impl Hash for Slot {
    fn hash<H: Hasher>(&self, state: &mut H) {
        let pack =
            |kind: u64, one: u32, other: u32| kind << 58 ^ u64::from(other) << 29 ^ u64::from(one);
        match *self {
            Slot::Holder(id) => state.write_u64(pack(1, id.0, 0)),
            Slot::Quality(id, quality) => state.write_u64(pack(2, id.0, quality as u32)),
            Slot::Count(id, holder) => state.write_u64(pack(3, id.0, holder.0)),
            Slot::Prop(id, prop) => state.write_u64(pack(4, id.0, prop)),
            Slot::Health(id) | Slot::Route(id) => state.write_u64(pack(5, id.0, 0)),
            Slot::Var(index) => state.write_u64(pack(6, index, 0)),
            Slot::Fired(index) | Slot::Scored(index) => state.write_u64(pack(7, index, 0)),
            _ => std::mem::discriminant(self).hash(state),
        }
    }
}

impl Slot {
    fn variable(self, world: &World) -> Option<&Variable> {
        match self {
            Slot::Var(var) => Some(&world.vars[var as usize].variable),
            Slot::Prop(id, prop) => world.entity(id).prop(prop as usize),
            _ => None,
        }
    }

    /// The type of a var or prop.
    pub fn kind(self, world: &World) -> Option<Type> {
        match self {
            Slot::Prop(_, prop) => Some(world.props[prop as usize].kind),
            _ => self.variable(world).map(|variable| variable.kind),
        }
    }

    /// The value that the world declares.
    pub fn start(self, world: &World) -> i64 {
        match self {
            Slot::Holder(id) => world.thing(id).map_or(0, |thing| thing.start().number()),
            Slot::Quality(id, quality) => world.has(id, quality).into(),
            Slot::Count(id, holder) => world.index.counts.get(&(id, holder)).copied().unwrap_or(0),
            Slot::Var(_) | Slot::Prop(..) => {
                self.variable(world).map_or(0, |variable| variable.start)
            }
            Slot::Health(id) => world.thing(id).map_or(0, |thing| thing.health),
            Slot::Route(id) => {
                let (route, start) = (
                    route(id, world),
                    Id::from_number(Slot::Holder(id).start(world)),
                );
                route
                    .iter()
                    .position(|&room| room == start)
                    .map_or(0, |at| (at + 1) % route.len()) as i64
            }
            Slot::Load => world.index.starting_load,
            _ => 0,
        }
    }

    pub fn start_text(self, world: &World) -> Arc<str> {
        self.variable(world)
            .map(|variable| variable.text.clone())
            .unwrap_or_default()
    }

    /// The least and the most that it can hold.
    pub fn bounds(self, world: &World) -> (i64, i64) {
        let any = (-limits::INTEGER, limits::INTEGER);
        match self {
            Slot::Quality(..) | Slot::Fired(_) | Slot::Scored(_) | Slot::TimedOut => (0, 1),
            Slot::Count(id, _) => (0, world.thing(id).map_or(0, |thing| thing.max)),
            Slot::Var(_) | Slot::Prop(..) => self
                .variable(world)
                .map_or(any, |variable| (variable.min, variable.max)),
            Slot::Health(id) => (0, world.max_health(id)),
            Slot::Route(id) => (0, route(id, world).len().max(1) as i64 - 1),
            Slot::Score => any,
            _ => (0, limits::INTEGER),
        }
    }
}

fn route(npc: Id, world: &World) -> &[Id] {
    match world
        .character(npc)
        .and_then(|character| character.wander.as_ref())
        .map(|wander| &wander.course)
    {
        Some(Course::Route(route)) => route,
        _ => &[],
    }
}

pub trait Store {
    fn get(&mut self, slot: Slot) -> i64;

    fn test(&mut self, slot: Slot, comparison: Comparison, value: i64) -> bool {
        comparison.holds(self.get(slot), value)
    }

    /// A count that is wanted only so that the whole pile can be moved.
    fn pile_size(&mut self, slot: Slot) -> i64 {
        self.get(slot)
    }

    fn set(&mut self, slot: Slot, value: i64);

    /// Adds `amount`, stopping at the slot's bounds.
    fn add(&mut self, slot: Slot, amount: i64);

    fn text(&mut self, slot: Slot) -> Arc<str>;

    fn set_text(&mut self, slot: Slot, text: Arc<str>);

    /// The thing that directly holds `thing`. There is none if it lies in a room or is out of play.
    fn carrier(&mut self, thing: Id) -> Option<Id>;

    /// As [`Store::carrier`], on the way up to one of `goals`. A carrier that is sure to be in neither may count as none.
    fn carrier_towards(&mut self, thing: Id, _goals: [Id; 2]) -> Option<Id> {
        self.carrier(thing)
    }

    /// What `holder` directly holds, in id order.
    fn contents(&mut self, holder: Id) -> Ids;

    /// The holders that have some of a counted thing, in id order.
    fn piles(&mut self, thing: Id) -> Ids;

    /// Things to look at in a search of `holder` for those `among`: at least all of them that are in it.
    fn nearby(&mut self, holder: Id, among: &[Id]) -> Ids;

    /// One of `0..count`, each as likely.
    fn pick(&mut self, count: u64) -> u64;

    /// `percent` is from 1 to 99.
    fn chance(&mut self, percent: i64) -> bool {
        (self.pick(100) as i64) < percent
    }

    /// A point that [`Store::roll_back`] can return to.
    fn mark(&mut self) -> usize;

    fn roll_back(&mut self, mark: usize);
}
