//! What a program can ask of a game between turns.

use std::borrow::Cow;

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use super::Game;
use crate::diagnostic::{limits, printable};
use crate::engine::{BoardView, Engine, Flow, Slot, Window};
use crate::world::words::fold;
use crate::world::{GameCommand, Id, Pattern, Stock};

/// How a game has ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Ending {
    /// The player won.
    Win,
    /// The player lost.
    Lose,
    /// The player quit.
    Quit,
}

impl Game {
    /// How the game has ended, if it has. `undo`, `restore` and `restart` can still bring it back.
    pub fn ending(&self) -> Option<Ending> {
        let reached = self
            .world
            .endings
            .get((self.get(Slot::Ending) as usize).wrapping_sub(1));
        reached
            .map(|ending| {
                if ending.won {
                    Ending::Win
                } else {
                    Ending::Lose
                }
            })
            .or(self.has_quit.then_some(Ending::Quit))
    }

    /// The score so far.
    pub fn score(&self) -> i64 {
        self.get(Slot::Score)
    }

    /// The id of the room that the player is in.
    pub fn room(&self) -> String {
        let holders = std::iter::successors(Some(Id::PLAYER), |&inner| {
            Some(Id::from_number(self.get(Slot::Holder(inner))))
        });
        let room = holders
            .take(2 * limits::DEPTH)
            .find(|&holder| self.world.thing(holder).is_none());
        self.world.label(room.unwrap_or(Id::NOWHERE))
    }

    /// The commands worth trying now, in a stable order. They give away no password or combination.
    pub fn commands(&mut self) -> Vec<String> {
        if self.ending().is_some() || self.is_asking() {
            return Vec::new();
        }
        if !self.world.keys.is_empty() {
            return self
                .world
                .keys
                .iter()
                .map(|(key, _)| key.clone())
                .filter(|key| key.chars().count() == 1)
                .collect();
        }
        let question = self.question();
        self.record.renew_limits();
        let commands: Flow<Vec<String>> = self.parser(&[], |parser| {
            let question = question.map(|question| &parser.engine.world.questions[question]);
            let choices = question.map_or(Ok(0), |question| {
                parser
                    .engine
                    .listed(&question.choices)
                    .map(|listed| listed.len())
            })?;
            let mut commands: Vec<String> =
                (1..=choices).map(|number| number.to_string()).collect();
            if question.is_none_or(|question| !question.insist) {
                let offers = parser.offers()?;
                let mut spelt = IndexSet::with_capacity_and_hasher(offers.len(), FxBuildHasher);
                for action in &offers {
                    spelt.extend(parser.spell(action)?);
                }
                commands.extend(spelt);
            }
            Ok(commands)
        });
        commands.unwrap_or_default()
    }

    /// Whether the key with this name stands for `quit`.
    pub(crate) fn quits_on(&self, key: &str) -> bool {
        let world = &self.world;
        let is_quit =
            |pattern: &Pattern| world.verbs[pattern.verb].game_command == Some(GameCommand::Quit);
        world.keys.iter().any(|(name, command)| {
            name.eq_ignore_ascii_case(key)
                && world.grammar.candidates(&fold(command.trim())).any(is_quit)
        })
    }

    pub(crate) fn has_quit(&self) -> bool {
        self.has_quit
    }

    /// Text for a front end's own use. A fault in it leaves it empty.
    fn aside(&mut self, text: impl FnOnce(&mut Engine) -> Flow<String>) -> String {
        self.record.renew_limits();
        self.engine(text)
            .as_deref()
            .map(printable)
            .map(Cow::into_owned)
            .unwrap_or_default()
    }

    pub(crate) fn stock(&mut self, message: Stock) -> String {
        self.aside(|engine| engine.stock(message, &[]))
    }

    pub(crate) fn status(&mut self) -> String {
        let status = self.aside(|engine| match &engine.world.settings.status {
            Some(status) => engine.prose(status),
            None => engine
                .heading()
                .and_then(|heading| engine.stock(Stock::Status, &[heading.into()])),
        });
        status.replace('\n', " ")
    }

    /// The player's board as it is now, if they are on one.
    pub(crate) fn board(&mut self, window: Window) -> Option<BoardView> {
        self.record.renew_limits();
        let mut view = self.engine(|engine| {
            let cell = engine.world.cell(engine.here().ok()?)?;
            engine.view(cell.board, window).ok()
        })?;
        view.caption = printable(&view.caption).into();
        Some(view)
    }

    /// The words to complete: the verbs that are no secret and the directions; and the names of things in sight.
    pub(crate) fn vocabulary(&mut self) -> (Vec<String>, Vec<String>) {
        self.record.renew_limits();
        self.parser(&[], |parser| parser.vocabulary())
            .unwrap_or_default()
    }
}
