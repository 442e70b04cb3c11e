//! Moves things between holders, and keeps the count of what the player carries.

use super::{Engine, Flow, Noun, Slot};
use crate::diagnostic::{Problem, limits};
use crate::world::{Comparison, Id, Quality};

impl Engine<'_> {
    /// Moves a thing, or `thing.amount` of a counted one. If the player changes rooms, that is an arrival.
    pub fn move_thing(&mut self, thing: Noun, to: Id) -> Flow {
        let to = self.destination(thing.id, to)?;
        let takes_player =
            thing.id == Id::PLAYER || self.is_within(Noun::of(Id::PLAYER), thing.id)?;
        if !takes_player {
            return self.put(thing, to);
        }
        let room = self.room_for_player(thing.id, to)?;
        if thing.id == Id::PLAYER && room == to || room != self.here()? {
            self.arrive(thing.id, to)
        } else {
            self.put(thing, to)
        }
    }

    /// As [`Engine::move_thing`], but never an arrival.
    pub(super) fn place_quietly(&mut self, thing: Noun, to: Id) -> Flow {
        let (to, from) = (self.destination(thing.id, to)?, self.here()?);
        self.put(thing, to)?;
        let room = self
            .room_for_player(thing.id, Id::PLAYER)
            .or_else(|_| self.immovable(thing.id, to))?;
        if room != from {
            self.settle_in(room);
        }
        Ok(())
    }

    fn room_for_player(&mut self, thing: Id, to: Id) -> Flow<Id> {
        match self.room_of(Noun::of(to))? {
            Id::NOWHERE => self.immovable(thing, to),
            room => Ok(room),
        }
    }

    pub(super) fn immovable<T>(&self, thing: Id, to: Id) -> Flow<T> {
        self.fault(Problem::Immovable {
            thing: self.world.label(thing),
            holder: self.world.label(to),
        })
    }

    /// Checks that `thing` can go to `to`, and gives the holder that it means.
    pub(super) fn destination(&mut self, thing: Id, to: Id) -> Flow<Id> {
        let world = self.world;
        if world.thing(thing).is_none() || world.has(to, Quality::Counted) {
            return self.immovable(thing, to);
        }
        let mut outer = Some(to).filter(|&to| world.thing(to).is_some());
        for depth in 0..limits::DEPTH {
            match outer {
                Some(holder) if holder == thing => {
                    return self.fault(Problem::InsideItself(world.label(thing)));
                }
                Some(holder) => outer = self.store.carrier(holder),
                None if depth > 0 && self.holds_deeper_than(thing, limits::DEPTH - depth)? => break,
                None => return Ok(world.board(to).map_or(to, |board| board.start)),
            }
        }
        self.fault(Problem::TooDeep("things are nested"))
    }

    /// Whether `holder` has things more than `levels` down. A quiet turn does not look, so as to list no contents.
    fn holds_deeper_than(&mut self, holder: Id, levels: usize) -> Flow<bool> {
        if self.record.quiet {
            return Ok(false);
        }
        for inner in self.store.contents(holder) {
            self.spend(1)?;
            if levels == 0 || self.holds_deeper_than(inner, levels - 1)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// The move itself, once it has been checked.
    pub(super) fn put(&mut self, thing: Noun, to: Id) -> Flow {
        self.weighing(thing.id, |engine| {
            if engine.world.has(thing.id, Quality::Counted) {
                return engine.transfer(thing, to);
            }
            engine.store.set(Slot::Holder(thing.id), to.number());
            if to != Id::PLAYER && engine.is(thing.id, Quality::Worn) {
                engine.store.set(Slot::Quality(thing.id, Quality::Worn), 0);
            }
        });
        self.spend(1)
    }

    /// Moves as many as the pile has and the new holder has room for. Without a pile they are new.
    fn transfer(&mut self, goods: Noun, to: Id) {
        let (source, target) = (Slot::Count(goods.id, goods.pile), Slot::Count(goods.id, to));
        let mut amount = goods.amount;
        if amount < 1 || goods.pile == to {
            return;
        }
        if goods.is_pile() && to != Id::NOWHERE {
            if self.store.test(source, Comparison::Less, amount) {
                amount = self.store.get(source);
            }
            let most = target.bounds(self.world).1;
            if self.store.test(target, Comparison::Greater, most - amount) {
                amount = most - self.store.get(target);
            }
        }
        if goods.is_pile() {
            self.store.add(source, -amount);
        }
        if to != Id::NOWHERE {
            self.store.add(target, amount);
        }
        // The command's noun goes along, so that `after` rules speak of it where it now is.
        for noun in
            self.action.nouns.iter_mut().filter(|noun| {
                noun.id == goods.id && noun.pile == goods.pile && amount >= noun.amount
            })
        {
            noun.pile = to;
        }
    }

    /// Runs `change`, and keeps the player's load true to what it did with `thing`.
    pub(super) fn weighing(&mut self, thing: Id, change: impl FnOnce(&mut Self)) {
        if self.world.settings.carry_limit.is_none() {
            return change(self);
        }
        let weight = |engine: &mut Self| {
            i64::from(engine.is_in(thing, Id::PLAYER) && !engine.is(thing, Quality::Worn))
        };
        let before = weight(self);
        change(self);
        match weight(self) - before {
            0 => {}
            gain => self.store.add(Slot::Load, gain),
        }
    }
}
