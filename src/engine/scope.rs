//! Where things are, and what the player can see and touch.
//!
//! The rules ask upwards from a thing through its holders. Only the parser and descriptions list a room.

use smallvec::SmallVec;

use super::{Engine, Flow, Ids, Noun, Slot};
use crate::diagnostic::{Problem, limits};
use crate::world::{Comparison, Expr, Id, Quality};

pub type Nouns = SmallVec<[Noun; 8]>;

#[derive(Clone, Copy, PartialEq)]
pub enum Sense {
    Sight,
    Touch,
    /// Like sight, but a lamp shines in an NPC's hands.
    Light,
}

impl Engine<'_> {
    pub fn is(&mut self, id: Id, quality: Quality) -> bool {
        if quality.can_change() {
            self.store.get(Slot::Quality(id, quality)) != 0
        } else {
            self.world.has(id, quality)
        }
    }

    fn too_deep<T>(&self) -> Flow<T> {
        self.fault(Problem::TooDeep("things are nested"))
    }

    /// Whether `thing` is directly in, on or held by `holder`. A board holds its cells and what is on them.
    pub fn is_in(&mut self, thing: Id, holder: Id) -> bool {
        let (declared, board) = (self.world.thing(thing), self.world.board(holder));
        let Some(declared) = declared else {
            return board.is_some_and(|board| board.contains(thing));
        };
        if self.world.has(thing, Quality::Counted) {
            return match board {
                Some(board) => self
                    .store
                    .piles(thing)
                    .iter()
                    .any(|&cell| board.contains(cell)),
                None if holder == Id::NOWHERE => self.store.piles(thing).is_empty(),
                None => self
                    .store
                    .test(Slot::Count(thing, holder), Comparison::Greater, 0),
            };
        }
        let mut place_is = |comparison, id: Id| {
            self.store
                .test(Slot::Holder(thing), comparison, id.number())
        };
        if declared.places.len() > 1 && place_is(Comparison::Equal, Id::SPREAD) {
            return declared.places.binary_search(&holder).is_ok()
                || board
                    .is_some_and(|board| declared.places.iter().any(|&cell| board.contains(cell)));
        }
        match board {
            Some(board) => {
                place_is(Comparison::GreaterOrEqual, board.first)
                    && place_is(Comparison::Less, Id(board.first.0 + board.size()))
            }
            None => place_is(Comparison::Equal, holder),
        }
    }

    /// Whether [`Engine::holder`] is `holder`, asked as a question.
    pub(super) fn is_held_by(&mut self, thing: Noun, holder: Id) -> bool {
        let is_plain = self
            .world
            .thing(thing.id)
            .is_some_and(|declared| declared.places.len() < 2)
            && !self.world.has(thing.id, Quality::Counted);
        if is_plain {
            self.store
                .test(Slot::Holder(thing.id), Comparison::Equal, holder.number())
        } else {
            self.holder(thing) == holder
        }
    }

    /// What directly holds a thing. For one that is in several places, that is the nearest.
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
        let places = match self.world.has(thing.id, Quality::Counted) {
            true if self.is_in(thing.id, Id::PLAYER) => return Id::PLAYER,
            true => self.store.piles(thing.id),
            false => match Id::from_number(self.store.get(Slot::Holder(thing.id))) {
                Id::SPREAD => Ids::from_slice(&declared.places),
                place => return place,
            },
        };
        self.record.steps += places.len() as u64;
        self.here()
            .ok()
            .filter(|here| places.contains(here))
            .or(places.first().copied())
            .unwrap_or(Id::NOWHERE)
    }

    pub fn here(&mut self) -> Flow<Id> {
        self.room_of(Noun::of(Id::PLAYER))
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
        self.too_deep()
    }

    /// The piles of a counted thing that may be in or under `top`.
    pub(super) fn piles_near(&mut self, thing: Id, top: Id) -> Flow<Nouns> {
        let holders = self.store.nearby(top, &self.world.index.holders);
        self.spend(holders.len())?;
        let holders =
            std::iter::once(top).chain(holders.into_iter().filter(|&holder| holder != top));
        Ok(holders
            .filter(|&holder| self.is_in(thing, holder))
            .map(|pile| Noun {
                id: thing,
                pile,
                amount: 1,
            })
            .collect())
    }

    /// Whether `thing` is in `outer` at any depth. For a counted thing, whether any of it is.
    pub fn is_within(&mut self, thing: Noun, outer: Id) -> Flow<bool> {
        if self.world.has(thing.id, Quality::Counted) {
            let piles = if thing.is_pile() {
                Nouns::from_slice(&[thing])
            } else {
                self.piles_near(thing.id, outer)?
            };
            for pile in piles {
                if pile.pile == outer || self.is_within(Noun::of(pile.pile), outer)? {
                    return Ok(true);
                }
            }
            return Ok(false);
        }
        let mut inner = thing.id;
        for _ in 0..=limits::DEPTH {
            match self
                .world
                .thing(inner)
                .and_then(|_| self.store.carrier_towards(inner, [outer; 2]))
            {
                Some(holder) if holder == outer => return Ok(true),
                Some(holder) => inner = holder,
                None => return Ok(self.world.thing(outer).is_none() && self.is_in(inner, outer)),
            }
        }
        self.too_deep()
    }

    /// Whether `sense` reaches into and out of `holder`.
    pub(super) fn lets_through(&mut self, holder: Id, sense: Sense) -> bool {
        let qualities = self.world.entity(holder).qualities;
        if qualities.has(Quality::Container) {
            return sense != Sense::Touch && qualities.has(Quality::Transparent)
                || self.is(holder, Quality::Open);
        }
        holder == Id::PLAYER
            || qualities.has(Quality::Supporter)
            || sense == Sense::Light && qualities.has(Quality::Npc)
    }

    /// The outermost place that the player's `sense` reaches: the room, or what the player is shut in.
    #[inline]
    pub(super) fn ceiling(&mut self, sense: Sense) -> Flow<Id> {
        let place = Id::from_number(self.store.get(Slot::Holder(Id::PLAYER)));
        if self.world.thing(place).is_none() {
            Ok(place)
        } else {
            self.ceiling_above(place, sense)
        }
    }

    #[cold]
    fn ceiling_above(&mut self, mut inner: Id, sense: Sense) -> Flow<Id> {
        for _ in 0..=limits::DEPTH {
            if self.world.thing(inner).is_none() || !self.lets_through(inner, sense) {
                return Ok(inner);
            }
            inner = Id::from_number(self.store.get(Slot::Holder(inner)));
        }
        self.too_deep()
    }

    /// If nothing stops `sense` between `thing` and `top`: whether the player carries it.
    fn path_to(&mut self, thing: Noun, top: Id, sense: Sense) -> Flow<Option<bool>> {
        let mut inner = thing;
        for _ in 0..=limits::DEPTH {
            let holder = if inner.is_pile() {
                Some(inner.pile)
            } else {
                self.store.carrier_towards(inner.id, [top, Id::PLAYER])
            };
            match holder {
                Some(Id::PLAYER) => return Ok(Some(true)),
                Some(holder) if holder == top => return Ok(Some(false)),
                Some(holder) if self.lets_through(holder, sense) => inner = Noun::of(holder),
                Some(_) => return Ok(None),
                None => {
                    return Ok(
                        (self.world.thing(top).is_none() && self.is_in(inner.id, top))
                            .then_some(false),
                    );
                }
            }
        }
        self.too_deep()
    }

    pub fn perceives(&mut self, thing: Noun, sense: Sense) -> Flow<bool> {
        let top = self.ceiling(sense)?;
        if thing.id == Id::PLAYER || thing.id == top && self.world.thing(top).is_some() {
            return Ok(true);
        }
        if self.world.thing(thing.id).is_none() {
            return Ok(thing.id == top && !self.is_dark()?);
        }
        for pile in self.piles_or_itself(thing, top)? {
            let Some(carried) = self.path_to(pile, top, sense)? else {
                continue;
            };
            if carried || !self.is_dark()? || self.is_within(Noun::of(Id::PLAYER), thing.id)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn piles_or_itself(&mut self, thing: Noun, top: Id) -> Flow<Nouns> {
        match self.world.has(thing.id, Quality::Counted) {
            true if !thing.is_pile() => self.piles_near(thing.id, top),
            true if !self.is_in(thing.id, thing.pile) => Ok(Nouns::new()),
            _ => Ok(Nouns::from_slice(&[thing])),
        }
    }

    #[inline]
    pub fn is_dark(&mut self) -> Flow<bool> {
        let top = self.ceiling(Sense::Sight)?;
        let is_plainly_lit = self
            .world
            .room(top)
            .is_some_and(|room| matches!(room.dark, None | Some(Expr::Number(0))));
        if is_plainly_lit {
            Ok(false)
        } else {
            self.lacks_light(top)
        }
    }

    #[inline(never)]
    fn lacks_light(&mut self, top: Id) -> Flow<bool> {
        let world = self.world;
        let lit_by_itself = match world.room(top).and_then(|room| room.dark.as_ref()) {
            None | Some(Expr::Number(_)) => false,
            // Darkness must not hang on the command in hand, so the condition is tested without one.
            Some(dark) => !self.about(Default::default(), |engine| {
                engine.call("darkness is nested", |engine| engine.truth(dark))
            })?,
        };
        if lit_by_itself {
            return Ok(false);
        }
        let near = self.store.nearby(top, &world.index.lights);
        self.spend(near.len())?;
        for light in near
            .into_iter()
            .chain([top])
            .filter(|&light| world.has(light, Quality::Light))
        {
            for pile in self.piles_or_itself(Noun::of(light), top)? {
                let is_in_view = light == top || self.path_to(pile, top, Sense::Light)?.is_some();
                if is_in_view
                    && (!world.has(light, Quality::Switchable) || self.is(light, Quality::On))
                {
                    return Ok(false);
                }
            }
        }
        Ok(true)
    }

    /// What `holder` directly holds, each pile with its amount. A board gives what is on its cells.
    pub fn contents(&mut self, holder: Id) -> Flow<Nouns> {
        if self.world.board(holder).is_some() {
            return self.on_board(holder);
        }
        let ids = self.store.contents(holder);
        self.spend(ids.len())?;
        let noun = |id| match self.world.has(id, Quality::Counted) {
            true => Noun {
                id,
                pile: holder,
                amount: self.store.pile_size(Slot::Count(id, holder)),
            },
            false => Noun::of(id),
        };
        Ok(ids
            .iter()
            .copied()
            .filter(|&id| id != Id::PLAYER)
            .map(noun)
            .collect())
    }

    /// Everything that the player can see, or in the dark has at hand: the surroundings, then what is carried.
    pub fn in_sight(&mut self) -> Flow<Nouns> {
        if let Some(sight) = &self.record.shortcuts.sight {
            return Ok(sight.clone());
        }
        let top = self.ceiling(Sense::Sight)?;
        let mut found = Nouns::new();
        if self.is_dark()? {
            let around = std::iter::successors(self.store.carrier(Id::PLAYER), |&inner| {
                (inner != top).then(|| self.store.carrier(inner)).flatten()
            });
            found.extend(around.take(limits::DEPTH).map(Noun::of));
        } else {
            found.extend(self.world.thing(top).map(|_| Noun::of(top)));
            self.gather(top, &mut found)?;
        }
        self.gather(Id::PLAYER, &mut found)?;
        Ok(found)
    }

    fn gather(&mut self, holder: Id, found: &mut Nouns) -> Flow {
        for &thing in &self.contents(holder)? {
            found.push(thing);
            if self.lets_through(thing.id, Sense::Sight) {
                self.nested(|engine| engine.gather(thing.id, found))?;
            }
        }
        Ok(())
    }
}
