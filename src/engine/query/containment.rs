//! Where things are.
//!
//! Most questions are asked upwards, from a thing through its holders, so that a turn does not pay for distant things.

use super::Query;
use crate::diagnostic::{Problem, limits};
use crate::engine::{Context, Flow, Ids, Noun, Nouns, Slot};
use crate::world::{Board, Comparison, Id, Quality};

impl Query<'_, '_> {
    /// Whether `id` has `quality` now.
    #[inline]
    pub fn is(&mut self, id: Id, quality: Quality) -> bool {
        if quality.can_change() {
            self.store.get(Slot::Quality(id, quality)) != 0
        } else {
            self.world.has(id, quality)
        }
    }

    pub(super) fn nested_too_deep<T>(&mut self) -> Flow<T> {
        self.fault(Problem::TooDeep("things are nested"))
    }

    /// Whether `thing` is directly in, on or held by `holder`. A board holds its cells and what is on them.
    pub fn is_in(&mut self, thing: Id, holder: Id) -> bool {
        let board = self.world.board(holder);
        let Some(declared) = self.world.thing(thing) else {
            return board.is_some_and(|board| board.contains(thing));
        };
        if self.world.has(thing, Quality::Counted) {
            return self.has_pile_in(thing, holder, board);
        }
        let mut holder_is = |comparison, id: Id| {
            self.store
                .test(Slot::Holder(thing), comparison, id.number())
        };
        if declared.places.len() > 1 && holder_is(Comparison::Equal, Id::SPREAD) {
            return declared.places.binary_search(&holder).is_ok()
                || board
                    .is_some_and(|board| declared.places.iter().any(|&cell| board.contains(cell)));
        }
        match board {
            Some(board) => {
                holder_is(Comparison::GreaterOrEqual, board.first)
                    && holder_is(Comparison::Less, Id(board.first.0 + board.size()))
            }
            None => holder_is(Comparison::Equal, holder),
        }
    }

    fn has_pile_in(&mut self, counted: Id, holder: Id, board: Option<&Board>) -> bool {
        match board {
            Some(board) => self
                .store
                .piles(counted)
                .iter()
                .any(|&cell| board.contains(cell)),
            None if holder == Id::NOWHERE => self.store.piles(counted).is_empty(),
            None => self
                .store
                .test(Slot::Count(counted, holder), Comparison::Greater, 0),
        }
    }

    /// Whether [`Query::holder`] is `holder`.
    pub fn is_held_by(&mut self, thing: Noun, holder: Id) -> bool {
        let has_one_holder = self
            .world
            .thing(thing.id)
            .is_some_and(|declared| declared.places.len() < 2)
            && !self.world.has(thing.id, Quality::Counted);
        if has_one_holder {
            self.store
                .test(Slot::Holder(thing.id), Comparison::Equal, holder.number())
        } else {
            self.holder(thing) == holder
        }
    }

    /// What directly holds a thing. For one that has several holders, that is the nearest to the viewer.
    pub fn holder(&mut self, thing: Noun) -> Id {
        let Some(declared) = self.world.thing(thing.id) else {
            return self
                .world
                .cell(thing.id)
                .map_or(Id::NOWHERE, |cell| cell.board.id);
        };
        if thing.is_pile() {
            return thing.pile;
        }
        if self.world.has(thing.id, Quality::Counted) {
            if self.is_in(thing.id, self.viewer) {
                return self.viewer;
            }
            let piles = self.store.piles(thing.id);
            return self.nearest_of(&piles, thing.id);
        }
        match Id::from_number(self.store.get(Slot::Holder(thing.id))) {
            Id::SPREAD => self.nearest_of(&declared.places, thing.id),
            holder => holder,
        }
    }

    /// Of the several `holders` of `thing`: the viewer's room if it is one, and otherwise the first.
    fn nearest_of(&mut self, holders: &[Id], thing: Id) -> Id {
        self.stack.steps += holders.len() as u64;
        let here = if thing == self.viewer {
            None
        } else {
            self.here().ok()
        };
        let nearest = here.filter(|here| holders.contains(here));
        nearest.or(holders.first().copied()).unwrap_or(Id::NOWHERE)
    }

    /// The room that the viewer is in.
    pub fn here(&mut self) -> Flow<Id> {
        self.room_of(Noun::of(self.viewer))
    }

    /// The room that a thing is in at any depth, or `nowhere`.
    pub fn room_of(&mut self, mut thing: Noun) -> Flow<Id> {
        for _ in 0..=limits::DEPTH + 1 {
            if self.world.thing(thing.id).is_none() {
                return Ok(if self.world.is_room(thing.id) {
                    thing.id
                } else {
                    Id::NOWHERE
                });
            }
            thing = Noun::of(self.holder(thing));
        }
        self.nested_too_deep()
    }

    /// The piles of a counted thing that may be in `outer`, at any depth.
    pub fn piles_near(&mut self, thing: Id, outer: Id) -> Flow<Nouns> {
        let inner_holders = self.store.nearby(outer, &self.world.index.holders);
        self.spend(inner_holders.len())?;
        let others = inner_holders.into_iter().filter(|&holder| holder != outer);
        let mut piles = Nouns::new();
        for pile in std::iter::once(outer).chain(others) {
            if self.is_in(thing, pile) {
                piles.push(Noun {
                    id: thing,
                    pile,
                    amount: 1,
                });
            }
        }
        Ok(piles)
    }

    /// Whether `thing` is in `outer` at any depth. For a counted thing, whether any of it is.
    pub fn is_within(&mut self, thing: Noun, outer: Id) -> Flow<bool> {
        if self.world.has(thing.id, Quality::Counted) {
            return self.has_pile_within(thing, outer);
        }
        let mut inner = thing.id;
        for _ in 0..=limits::DEPTH {
            let carrier = self
                .world
                .thing(inner)
                .and_then(|_| self.store.carrier_towards(inner, [outer; 2]));
            match carrier {
                Some(carrier) if carrier == outer => return Ok(true),
                Some(carrier) => inner = carrier,
                None => return Ok(self.world.thing(outer).is_none() && self.is_in(inner, outer)),
            }
        }
        self.nested_too_deep()
    }

    fn has_pile_within(&mut self, counted: Noun, outer: Id) -> Flow<bool> {
        let piles = if counted.is_pile() {
            Nouns::from_slice(&[counted])
        } else {
            self.piles_near(counted.id, outer)?
        };
        for Noun { pile, .. } in piles {
            if pile == outer || self.is_within(Noun::of(pile), outer)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// What `holder` directly holds besides the viewer, each pile with its amount. A board gives what is on its cells.
    pub fn contents(&mut self, holder: Id) -> Flow<Nouns> {
        let world = self.world;
        let mut contents = self.contents_and_parts(holder)?;
        if world.index.has_unlisted_things {
            contents
                .retain(|thing| !world.has(thing.id, Quality::Detail) && !self.is_part(thing.id));
        }
        Ok(contents)
    }

    /// The same, with its parts and its details.
    pub fn contents_and_parts(&mut self, holder: Id) -> Flow<Nouns> {
        if let Some(board) = self.world.board(holder) {
            return super::boards::things_on(self, board);
        }
        let ids: Ids = self.store.contents(holder);
        self.spend(ids.len())?;
        let mut contents = Nouns::new();
        for &id in ids.iter().filter(|&&id| id != self.viewer) {
            if self.world.has(id, Quality::Counted) {
                contents.push(Noun {
                    id,
                    pile: holder,
                    amount: self.store.pile_size(Slot::Count(id, holder)),
                });
            } else {
                contents.push(Noun::of(id));
            }
        }
        Ok(contents)
    }

    /// Whether `holder` has things more than so many `levels` down.
    pub fn holds_deeper_than(&mut self, holder: Id, levels: usize) -> Flow<bool> {
        if !self.store.may_hold_deeper_than(holder, levels) {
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
}
