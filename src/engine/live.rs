//! The stores of a game in play: one to look at, and one to play on.

use super::query::routes::Routes;
use std::borrow::Borrow;
use std::sync::Arc;

use super::{FEW, Ids, Luck, ReadStore, Slot, State, Store, chance};
use crate::world::{Id, World};

/// A game's state as a store. `S` is a shared or an exclusive reference to it.
pub struct GameStore<'a, S> {
    world: &'a World,
    state: S,
}

pub type StateReader<'a> = GameStore<'a, &'a State>;
pub type LiveStore<'a> = GameStore<'a, &'a mut State>;

impl<'a, S: Borrow<State>> GameStore<'a, S> {
    pub fn new(world: &'a World, state: S) -> Self {
        GameStore { world, state }
    }

    fn state(&self) -> &State {
        self.state.borrow()
    }
}

/// Whether a store may move the game's luck on.
pub trait MaybeLucky {
    fn as_luck(&mut self) -> Option<&mut dyn Luck>;
}

impl MaybeLucky for StateReader<'_> {
    fn as_luck(&mut self) -> Option<&mut dyn Luck> {
        None
    }
}

impl MaybeLucky for LiveStore<'_> {
    fn as_luck(&mut self) -> Option<&mut dyn Luck> {
        Some(self)
    }
}

impl<S: Borrow<State>> ReadStore for GameStore<'_, S>
where
    Self: MaybeLucky,
{
    fn get(&mut self, slot: Slot) -> i64 {
        self.state().get(self.world, slot)
    }

    fn text(&mut self, slot: Slot) -> Arc<str> {
        self.state().text(self.world, slot)
    }

    fn carrier(&mut self, thing: Id) -> Option<Id> {
        let holder = Id::from_number(self.get(Slot::Holder(thing)));
        self.world.thing(holder).map(|_| holder)
    }

    fn contents(&mut self, holder: Id) -> Ids {
        Ids::from_slice(self.state().contents(self.world, holder))
    }

    fn piles(&mut self, thing: Id) -> Ids {
        Ids::from_slice(self.state().piles(self.world, thing))
    }

    fn nearby(&mut self, holder: Id, among: &[Id]) -> Ids {
        if among.len() <= FEW {
            return Ids::from_slice(among);
        }
        let mut found = self.contents(holder);
        let mut next = 0;
        while let Some(&thing) = found.get(next) {
            found.extend_from_slice(self.state().contents(self.world, thing));
            next += 1;
        }
        found
    }

    fn luck(&mut self) -> Option<&mut dyn Luck> {
        self.as_luck()
    }
}

impl Luck for LiveStore<'_> {
    fn pick(&mut self, count: u64) -> u64 {
        let mut position = self.get(Slot::Generator) as u64;
        let drawn = chance::draw(&mut position, count);
        self.set(Slot::Generator, position as i64);
        drawn
    }
}

impl Store for LiveStore<'_> {
    fn set(&mut self, slot: Slot, value: i64) {
        self.state.set(self.world, slot, value);
    }

    fn add(&mut self, slot: Slot, amount: i64) {
        let (least, most) = slot.bounds(self.world);
        let sum = self.get(slot).saturating_add(amount);
        self.set(slot, sum.clamp(least, most));
    }

    fn set_text(&mut self, slot: Slot, text: Arc<str>) {
        self.state.set_text(self.world, slot, text);
    }

    fn routes(&mut self) -> Option<&mut Routes> {
        Some(&mut self.state.routes)
    }

    fn mark(&mut self) -> usize {
        self.state.mark()
    }

    fn roll_back(&mut self, mark: usize) {
        self.state.roll_back(self.world, mark);
    }
}
