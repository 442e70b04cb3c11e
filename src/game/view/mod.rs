//! What a front end can show of a game between two turns. Nothing here gives away a secret.

mod commands;
mod completion;
pub(super) mod map;
mod offers;
mod things;
mod types;
mod wording;

pub(crate) use completion::Completer;
pub use types::{
    Clock, Completion, Completions, Ending, Health, InputMode, Key, Map, MapLink, MapRoom, Offer,
    OfferEffect, ThingInView,
};

use std::borrow::Cow;

use self::commands::Secrets;
use super::session::Session;
use super::{BoardView, Window};
use crate::command::Parser;
use crate::diagnostic::{limits, printable};
use crate::engine::query::{boards, listing, text};
use crate::engine::{Flow, Prose, Query, Slot, Value};
#[cfg(feature = "cli")]
use crate::world::WithIds;
use crate::world::words::{divides_words, fold, phrase};
use crate::world::{DAY, GameCommand, Id, Quality, Stock};

/// The most rooms on the map, nearest first.
const MAP_ROOMS: usize = 100;

/// A game as its player knows it, from [`Game::view`](crate::Game::view).
///
/// It names no scenery that the story has not, no magic word, no room that was only ever dark, and no topic of
/// someone who has not been talked to. Each part is worked out when it is asked for. Looking never changes the game,
/// and a part whose text has a mistake is empty.
#[derive(Clone, Copy)]
pub struct View<'g> {
    session: &'g Session,
}

impl<'g> View<'g> {
    pub(super) fn new(session: &'g Session) -> Self {
        View { session }
    }

    /// What the game takes next.
    pub fn input_mode(self) -> InputMode {
        if self.session.is_asking() {
            InputMode::OpeningQuestion
        } else if self.session.world.keys.is_empty() {
            InputMode::Line
        } else {
            InputMode::Key
        }
    }

    /// How the game has ended, if it has.
    pub fn ending(self) -> Option<Ending> {
        match self.session.ending() {
            Some(ending) if self.session.world.endings[ending].won => Some(Ending::Win),
            Some(_) => Some(Ending::Lose),
            None => self.session.has_quit.then_some(Ending::Quit),
        }
    }

    /// The id that the world gives that ending with `as`, if it gives one.
    pub fn ending_id(self) -> Option<&'g str> {
        self.session.world.endings[self.session.ending()?]
            .id
            .as_deref()
    }

    /// The score so far.
    pub fn score(self) -> i64 {
        self.session.get(Slot::Score)
    }

    /// The best score. It is 0 in a world that keeps none.
    pub fn max_score(self) -> i64 {
        self.session.world.settings.max_score
    }

    /// The turns taken so far.
    pub fn turns(self) -> i64 {
        self.session.get(Slot::Turns)
    }

    /// The time in the story, in a world that has a clock.
    pub fn clock(self) -> Option<Clock> {
        self.session.world.clock.as_ref()?;
        let now = self.session.get(Slot::Time);
        Some(Clock {
            minute: now % DAY,
            day: now / DAY + 1,
            text: self.message(Stock::TimeOfDay, &[(now % DAY).into()]),
        })
    }

    /// The player's health, in a world that has it.
    pub fn health(self) -> Option<Health> {
        let max = self.session.world.max_health(Id::PLAYER);
        (max > 0).then(|| Health {
            now: self.session.get(Slot::Health(Id::PLAYER)),
            max,
        })
    }

    /// The id of the player's room. It is for programs, and [`View::heading`] for players.
    pub fn room(self) -> String {
        let world = &self.session.world;
        let mut holder = Id::PLAYER;
        for _ in 0..2 * limits::DEPTH {
            if world.thing(holder).is_none() {
                return world.label(holder);
            }
            holder = Id::from_number(self.session.get(Slot::Holder(holder)));
        }
        world.label(Id::NOWHERE)
    }

    /// The name of the player's room, as a description would head it.
    pub fn heading(self) -> String {
        self.words(listing::heading)
    }

    /// The world's own status line, if it has one.
    pub fn own_status(self) -> Option<String> {
        let status = self.session.world.settings.status.as_ref()?;
        Some(
            self.words(|query| text::render(query, status))
                .replace('\n', " "),
        )
    }

    /// The world's own status line, or else the library's.
    pub fn status(self) -> String {
        self.own_status().unwrap_or_else(|| {
            self.message(Stock::Status, &[self.heading().into()])
                .replace('\n', " ")
        })
    }

    /// The id of each thing that the player directly holds, and how many.
    pub fn inventory(self) -> impl Iterator<Item = (&'g str, i64)> {
        let Session { world, state, .. } = self.session;
        state.contents(world, Id::PLAYER).iter().map(move |&id| {
            let count = if world.has(id, Quality::Counted) {
                self.session.get(Slot::Count(id, Id::PLAYER))
            } else {
                1
            };
            (&*world.entity(id).id, count)
        })
    }

    /// The things at hand that the player knows of: people first, and scenery last.
    pub fn things(self) -> Vec<ThingInView> {
        self.while_playing(things::in_view)
    }

    /// The ways out that the player can tell are there.
    pub fn exits(self) -> Vec<Offer> {
        self.while_playing(offers::exits)
    }

    /// The answers to the parser's own question or the world's open one, or else the topics that have just been listed.
    pub fn choices(self) -> Vec<Offer> {
        let session = self.session;
        // A yes goes to the world's question, if one is open, and not to "Did you mean …?".
        let pending = (session.pending.as_ref())
            .filter(|pending| pending.is_a_question() || session.question().is_none());
        self.while_playing(|parser| {
            if let Some(pending) = pending {
                let answers = offers::answers(&mut parser.query, &pending.needs)?;
                if pending.is_a_question() || !answers.is_empty() {
                    return Ok(answers);
                }
            }
            offers::choices(&mut parser.query, session.memory.menu.as_ref())
        })
    }

    /// What can be done with one of [`View::things`], given by its index, or else with no thing.
    pub fn offers(self, thing: Option<usize>) -> Vec<Offer> {
        self.while_playing(|parser| offers::for_thing(parser, thing))
    }

    /// The ways to finish an [`OfferEffect::Continue`] that [`View::offers`] gave for the same thing.
    pub fn continuations(self, thing: Option<usize>, pattern: usize) -> Vec<Offer> {
        self.while_playing(|parser| offers::continuations(parser, thing, pattern))
    }

    /// The commands worth trying now, in a stable order. In a world of single keys, they are its keys.
    pub fn commands(self) -> Vec<String> {
        self.while_playing(|parser| commands::worth_trying(&mut parser.query, Secrets::Kept))
    }

    /// The same, with those that would give away a secret.
    #[cfg(feature = "tools")]
    pub(crate) fn commands_with_spoilers(self) -> Vec<String> {
        self.while_playing(|parser| commands::worth_trying(&mut parser.query, Secrets::Told))
    }

    /// Every word that a half-typed one may be completed to. [`View::complete`] picks those that fit a line.
    pub fn completions(self) -> Completions {
        self.completer()
            .map(|completer| completer.all_folded())
            .unwrap_or_default()
    }

    /// What the last word of a half-typed line could become. There are no words until it has been started.
    pub fn complete(self, line: &str) -> Completion {
        let is_started = line.ends_with(|letter| !divides_words(letter));
        match self.completer().filter(|_| is_started) {
            Some(completer) => completer.complete(line),
            None => Completion {
                before: line.into(),
                words: Vec::new(),
            },
        }
    }

    /// There is none for the answers to the opening questions.
    pub(crate) fn completer(self) -> Option<Completer> {
        if self.session.is_asking() {
            return None;
        }
        let world = &self.session.world;
        self.session.peek(|query| Completer::new(world, query)).ok()
    }

    /// Whether `undo` would take a turn back.
    pub fn can_undo(self) -> bool {
        self.session.can_undo()
    }

    /// The visited rooms around the player. A board has no map, nor has a room whose exits shift.
    pub fn map(self) -> Option<Map> {
        self.session
            .peek(|query| map::around_player(query, MAP_ROOMS, |_| true))
            .ok()?
    }

    /// As much of the player's board as fits in `window`, if they are on one.
    pub fn board(self, window: Window) -> Option<BoardView> {
        let mut view = self.session.peek(|query| {
            let cell = query.world.cell(query.here().ok()?)?;
            boards::view(query, cell.board, window).ok()
        })?;
        view.caption = printable(&view.caption).into();
        Some(view)
    }

    /// The world's single keys, as written.
    pub fn keys(self) -> Vec<Key> {
        let world = &self.session.world;
        let key = |(name, command): &(String, String)| {
            let direction = phrase(command)
                .rsplit(' ')
                .next()
                .and_then(|last| world.words.directions.get(last).copied());
            let mut patterns = world.grammar.candidates(&fold(command.trim()));
            Key {
                name: name.clone(),
                command: command.clone(),
                step: direction.and_then(|direction| direction.offset()),
                quits: patterns.any(|pattern| {
                    world.verbs[pattern.verb].game_command == Some(GameCommand::Quit)
                }),
            }
        };
        world.keys.iter().map(key).collect()
    }

    /// The command that a key stands for. While a question is open, a digit answers it.
    pub(crate) fn command_for_key(self, key: &'g str) -> Option<&'g str> {
        if self.session.question().is_some() && key.parse::<u8>().is_ok() {
            return Some(key);
        }
        let keys = &self.session.world.keys;
        let exact = keys.iter().find(|(name, _)| name == key);
        let found = exact.or_else(|| {
            keys.iter()
                .find(|(name, _)| name.to_lowercase() == key.to_lowercase())
        });
        found.map(|(_, command)| command.as_str())
    }

    /// Whether the player has typed `quit`, even after an ending.
    #[cfg(feature = "tools")]
    pub(crate) fn has_quit(self) -> bool {
        self.session.has_quit
    }

    /// Each var's id and value.
    #[cfg(feature = "cli")]
    pub(crate) fn vars(self) -> impl Iterator<Item = (&'g str, serde_json::Value)> {
        let Session { world, state, .. } = self.session;
        world
            .vars
            .with_ids()
            .map(move |(id, var)| (var.id.as_str(), state.json_value(world, Slot::Var(id))))
    }

    /// One of the library's messages, for a front end's own use.
    pub(crate) fn message(self, message: Stock, arguments: &[Value]) -> String {
        self.session.message(message, arguments)
    }

    fn words(self, render: impl FnOnce(&mut Query) -> Flow<Prose>) -> String {
        self.session
            .peek(render)
            .as_deref()
            .map(printable)
            .map(Cow::into_owned)
            .unwrap_or_default()
    }

    /// There is nothing to offer before the opening, or after the ending.
    fn while_playing<T>(self, list: impl FnOnce(&mut Parser) -> Flow<Vec<T>>) -> Vec<T> {
        if self.session.is_asking() || !self.session.is_live() {
            return Vec::new();
        }
        self.session.peek_with_parser(list).unwrap_or_default()
    }
}
