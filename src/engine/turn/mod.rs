//! Doing: rules, statements, travel and holding. The modules here are functions of a [`Turn`].
//!
//! [`command`] has the ways in. Whatever is done is done by the action's actor.

mod acting;
pub mod assignment;
mod boards;
mod clock;
pub mod command;
mod dispatch;
mod errands;
pub mod holding;
mod log;
mod matching;
mod memory;
pub mod noticing;
mod orders;
mod parts;
mod procedures;
pub mod questions;
mod scenes;
mod schedules;
pub mod statements;
pub mod time;
mod travel;
mod trying;
mod wandering;

pub use command::Outcome;
#[cfg(feature = "tools")]
pub use dispatch::examine_if_reading_a_detail;
pub use log::{Trace, TurnLog, Verdict};
pub use matching::is_decided_by_world;
#[cfg(feature = "tools")]
pub use time::Tick;

use super::narrator::Bookmark;
use super::query::Chance;
use super::{
    Action, CallStack, Context, Flow, Narration, Narrator, Prose, Query, Stop, Store, Value, Words,
};
use crate::world::{Id, Stock, World};

pub struct Turn<'t, 'w> {
    pub world: &'w World,
    pub store: &'t mut dyn Store,
    narrator: &'t mut dyn Narrator,
    stack: &'t mut CallStack,
    log: &'t mut TurnLog,
    /// The action in hand. Its nouns follow their piles as they are moved.
    action: Action,
    /// Whether `on_start` is running, when the player has no room to leave yet.
    is_setting_up: bool,
}

impl<'w> Context<'w> for Turn<'_, 'w> {
    #[inline]
    fn world(&self) -> &'w World {
        self.world
    }

    #[inline]
    fn stack(&mut self) -> &mut CallStack {
        self.stack
    }
}

impl<'t, 'w> Turn<'t, 'w> {
    pub fn new(
        world: &'w World,
        store: &'t mut dyn Store,
        narrator: &'t mut dyn Narrator,
        stack: &'t mut CallStack,
        log: &'t mut TurnLog,
    ) -> Self {
        Turn {
            world,
            store,
            narrator,
            stack,
            log,
            action: Action::NONE,
            is_setting_up: false,
        }
    }

    /// The same turn, with `action` in hand.
    #[inline]
    pub fn with_action(&mut self, action: Action) -> Turn<'_, 'w> {
        Turn {
            world: self.world,
            store: self.store,
            narrator: self.narrator,
            stack: self.stack,
            log: self.log,
            action,
            is_setting_up: self.is_setting_up,
        }
    }

    /// Reads as a script does. Its `here`, `has` and `sees` are the player's, whoever acts.
    #[inline]
    pub fn query(&mut self) -> Query<'_, 'w> {
        self.narrator_and_query().1
    }

    /// Reads through the actor's eyes.
    #[inline]
    fn actor_query(&mut self) -> Query<'_, 'w> {
        let viewer = self.action.actor;
        Query {
            viewer,
            ..self.query()
        }
    }

    #[inline]
    fn narrator_and_query(&mut self) -> (&mut dyn Narrator, Query<'_, 'w>) {
        let query = Query {
            world: self.world,
            store: self.store,
            viewer: Id::PLAYER,
            action: &self.action,
            chance: Chance::Game,
            stack: self.stack,
        };
        (self.narrator, query)
    }

    fn tell(&mut self, narration: Narration) -> Flow {
        let (narrator, mut query) = self.narrator_and_query();
        narrator.tell(&mut query, narration)
    }

    fn tell_stock(&mut self, message: Stock, arguments: &[Value]) -> Flow {
        self.tell(Narration::Words(Words::Stock(message, arguments)))
    }

    fn word(&mut self, words: Words) -> Flow<Prose> {
        let (narrator, mut query) = self.narrator_and_query();
        narrator.word(&mut query, words)
    }

    /// Unsays all that came after the bookmark.
    fn take_back(&mut self, to: Bookmark) {
        let (narrator, mut query) = self.narrator_and_query();
        narrator.take_back(&mut query, to);
    }

    /// Stops the action. The words are rendered now, before its changes are rolled back.
    fn refuse<T>(&mut self, words: Words) -> Flow<T> {
        Err(Stop::Refused(self.word(words)?.into()))
    }

    fn refuse_stock<T>(&mut self, message: Stock, arguments: &[Value]) -> Flow<T> {
        self.refuse(Words::Stock(message, arguments))
    }
}
