//! What scripts can do to a whole board.

use super::scope::Nouns;
use super::{Engine, Flow, Noun, Slot};
use crate::diagnostic::{Problem, limits};
use crate::world::{Board, Id, Quality};

impl<'w> Engine<'w> {
    pub(super) fn board(&self, id: Id) -> Flow<&'w Board> {
        let wrong = || Problem::WrongKind {
            name: self.world.label(id),
            actual: "no board",
            expected: "a board",
        };
        self.world.board(id).map_or_else(|| self.fault(wrong()), Ok)
    }

    /// The things on a board's cells, in id order.
    pub(super) fn on_board(&mut self, board: Id) -> Flow<Nouns> {
        let (world, board) = (self.world, self.board(board)?);
        let mut found = Nouns::new();
        self.spend(world.entities.len())?;
        for (id, _) in world.things().filter(|&(id, _)| id != Id::PLAYER) {
            found.extend(self.pieces(id, board)?);
        }
        Ok(found)
    }

    /// The thing, or its piles, if on `board`.
    fn pieces(&mut self, thing: Id, board: &Board) -> Flow<Nouns> {
        if !self.world.has(thing, Quality::Counted) {
            return Ok(self
                .is_in(thing, board.id)
                .then_some(Noun::of(thing))
                .into_iter()
                .collect());
        }
        let piles = self.store.piles(thing);
        self.spend(piles.len())?;
        let pile = |pile| Noun {
            id: thing,
            pile,
            amount: self.store.get(Slot::Count(thing, pile)),
        };
        Ok(piles
            .into_iter()
            .filter(|&cell| board.contains(cell))
            .map(pile)
            .collect())
    }

    /// Puts `count` of a thing on cells drawn at random, none a wall or the player's.
    pub(super) fn scatter(&mut self, count: i64, thing: Id, board: Id) -> Flow {
        let (board, here) = (self.board(board)?, self.here()?);
        self.spend(board.layout.len() / 8)?;
        let cells = (0..board.layout.len() as u32).map(|offset| Id(board.first.0 + offset));
        let listed: Vec<Id> = cells
            .filter(|&cell| cell != here && !board.is_wall(cell))
            .collect();
        let free = if board.layout.is_empty() {
            board.size() - u32::from(board.contains(here))
        } else {
            listed.len() as u32
        };
        if free > 0 {
            self.spend(count.clamp(0, limits::STEPS as i64 + 1) as usize)?;
        }
        for _ in 0..count {
            if free == 0 {
                return self.fault(Problem::BoardFull(self.world.label(board.id)));
            }
            let drawn = self.pick(free.into()) as u32;
            let counted_off = Id(board.first.0
                + drawn
                + u32::from(board.contains(here) && board.first.0 + drawn >= here.0));
            self.move_thing(
                Noun::of(thing),
                listed.get(drawn as usize).copied().unwrap_or(counted_off),
            )?;
        }
        Ok(())
    }

    pub(super) fn clear(&mut self, thing: Id, board: Id) -> Flow {
        self.pieces(thing, self.board(board)?)?
            .into_iter()
            .try_for_each(|piece| self.move_thing(piece, Id::NOWHERE))
    }

    /// Puts back what a board started with: its own things, and exactly its piles.
    pub(super) fn reset(&mut self, board: Id) -> Flow {
        let (world, board) = (self.world, self.board(board)?);
        self.spend(world.entities.len())?;
        for (id, thing) in world.things() {
            if world.has(id, Quality::Counted) {
                self.clear(id, board.id)?;
            } else if board.contains(thing.start()) {
                self.move_thing(Noun::of(id), thing.start())?;
            }
            self.spend(thing.counts.len())?;
            for &(cell, amount) in thing
                .counts
                .iter()
                .filter(|(cell, _)| board.contains(*cell))
            {
                self.put(
                    Noun {
                        amount,
                        ..Noun::of(id)
                    },
                    cell,
                )?;
            }
        }
        Ok(())
    }
}
