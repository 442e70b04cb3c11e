//! Reading: where things are, what can be seen, and what expressions and texts come to.
//!
//! A [`Query`] cannot write to the store or say anything. The modules here are functions of one.

pub mod aggregates;
mod attributes;
pub mod boards;
mod builtins;
mod containment;
pub mod copies;
pub mod evaluate;
pub mod exits;
mod functions;
pub mod knowledge;
pub mod listing;
mod parts;
mod primitives;
pub mod questions;
pub mod routes;
mod sets;
pub mod sight;
pub mod spoilers;
pub mod text;
pub mod topics;
mod variation;
pub mod wording;

pub use sight::Sense;

use super::value::NO_ACTION;
use super::{Action, CallStack, Context, ReadStore, Slot, chance};
use crate::world::{Id, World};

/// Where `chance` and `random` get their answers.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Chance {
    /// From the game's luck, which moves on with each draw.
    Game,
    /// From a side stream, so that looking at something never changes what happens next.
    Cosmetic,
}

pub struct Query<'q, 'w> {
    pub world: &'w World,
    pub store: &'q mut dyn ReadStore,
    /// Whose sight and reach are meant.
    pub viewer: Id,
    /// What `verb`, `noun` and the like stand for.
    pub(super) action: &'q Action,
    pub(super) chance: Chance,
    pub(super) stack: &'q mut CallStack,
}

impl<'w> Context<'w> for Query<'_, 'w> {
    #[inline]
    fn world(&self) -> &'w World {
        self.world
    }

    #[inline]
    fn stack(&mut self) -> &mut CallStack {
        self.stack
    }
}

impl<'q, 'w> Query<'q, 'w> {
    /// A look through the player's eyes, outside any command, that leaves the game's luck alone.
    pub fn new(world: &'w World, store: &'q mut dyn ReadStore, stack: &'q mut CallStack) -> Self {
        Query {
            world,
            store,
            viewer: Id::PLAYER,
            action: &NO_ACTION,
            chance: Chance::Cosmetic,
            stack,
        }
    }

    /// The same query, lent for a shorter time.
    #[inline]
    pub fn reborrow(&mut self) -> Query<'_, 'w> {
        Query {
            world: self.world,
            store: self.store,
            viewer: self.viewer,
            action: self.action,
            chance: self.chance,
            stack: self.stack,
        }
    }

    /// The same query, but drawing nothing from the game's luck.
    #[inline]
    pub fn without_rng(&mut self) -> Query<'_, 'w> {
        Query {
            chance: Chance::Cosmetic,
            ..self.reborrow()
        }
    }

    /// The same query, with `action` as the one that scripts and messages speak of.
    #[inline]
    pub fn with_action<'a>(&'a mut self, action: &'a Action) -> Query<'a, 'w> {
        Query {
            action,
            ..self.reborrow()
        }
    }

    /// The same query, through the eyes of `viewer`.
    #[inline]
    pub fn with_viewer(&mut self, viewer: Id) -> Query<'_, 'w> {
        Query {
            viewer,
            ..self.reborrow()
        }
    }

    /// One of `0..count`, each as likely.
    pub(super) fn pick(&mut self, count: u64) -> u64 {
        if count < 2 {
            return 0;
        }
        match self.store.luck().filter(|_| self.chance == Chance::Game) {
            Some(luck) => {
                self.stack.draws += 1;
                luck.pick(count)
            }
            None => self.pick_cosmetic(count),
        }
    }

    /// True so many times in a hundred.
    pub(super) fn chance(&mut self, percent: i64) -> bool {
        if !(1..100).contains(&percent) {
            return percent > 0;
        }
        match self.store.luck().filter(|_| self.chance == Chance::Game) {
            Some(luck) => {
                self.stack.draws += 1;
                luck.chance(percent)
            }
            None => (self.pick_cosmetic(100) as i64) < percent,
        }
    }

    fn pick_cosmetic(&mut self, count: u64) -> u64 {
        self.stack.cosmetic_draws += 1;
        let generator = self.store.get(Slot::Generator) as u64;
        let turns = self.store.get(Slot::Turns) as u64;
        chance::draw_cosmetic(generator, turns, self.stack.cosmetic_draws, count)
    }
}
