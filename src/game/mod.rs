//! One play-through, and the library's front door.

mod autosave;
mod chart;
mod commands;
mod conversation;
mod doubts;
mod input;
mod load;
mod opening;
mod reply;
mod report;
mod restoring;
mod save_store;
mod saving;
mod snapshot;
mod turns;
mod walking;

pub use autosave::{AUTOSAVE, is_automatic};
pub use load::{LoadError, World};
pub use reply::Reply;
pub use report::Ending;
pub use save_store::{SaveStore, save_name};
pub use saving::{FrontEnd, SaveEvent};

use std::ops::Range;
use std::sync::Arc;
use std::time::Duration;

use crate::command::{Parser, Picks, Unfinished};
use crate::engine::{Engine, Flow, Live, Outcome, Output, Record, Slot, State};
use crate::save::ParserMemory;
use crate::world::{self, Id, Stock};

/// A line that the parser has asked about, or that `oops` can mend.
#[derive(Clone, Debug)]
struct Suspended {
    /// From the command in doubt to the end of its line.
    text: String,
    picks: Picks,
    doubt: Doubt,
}

#[derive(Clone, Debug)]
enum Doubt {
    Which { at: usize, candidates: Vec<Id> },
    Unfinished(Unfinished),
    Word(Range<usize>),
}

/// One play-through of a [`World`]. Cloning it costs only as much as has changed since the start.
#[derive(Clone)]
pub struct Game {
    pub(crate) world: Arc<world::World>,
    pub(crate) state: State,
    pub(crate) record: Record,
    recollection: ParserMemory,
    suspended: Option<Suspended>,
    has_quit: bool,
    /// Time that has passed since the last turn.
    elapsed: Duration,
    saves: saving::Saves,
}

impl Game {
    /// Starts a game, and gives its opening. The same seed and the same input always give the same game.
    pub fn new(world: &World, seed: u64) -> (Game, Reply) {
        let mut game = Game::unopened(world);
        let reply = game.start(seed);
        (game, reply)
    }

    pub(crate) fn unopened(world: &World) -> Game {
        Game {
            world: world.compiled.clone(),
            state: State::default(),
            record: Record::default(),
            recollection: ParserMemory::default(),
            suspended: None,
            has_quit: false,
            elapsed: Duration::ZERO,
            saves: saving::Saves::default(),
        }
    }

    pub(crate) fn start(&mut self, seed: u64) -> Reply {
        self.replying(|game| game.start_again(seed))
    }

    /// Plays one line of input.
    pub fn step(&mut self, line: &str) -> Reply {
        self.replying(|game| game.read_line(line))
    }

    /// Plays the command that `[keys]` gives to the key with this name. Any other key does nothing.
    pub fn press(&mut self, key: &str) -> Option<Reply> {
        let command = self.command_for(key)?.to_string();
        Some(self.step(&command))
    }

    /// Forgets a doubt that the parser had, and that the player has quit.
    pub(crate) fn forget_input(&mut self) {
        (self.suspended, self.has_quit) = (None, false);
    }

    pub(crate) fn takes_key(&self, key: &str) -> bool {
        self.command_for(key).is_some()
    }

    fn command_for<'a>(&'a self, key: &'a str) -> Option<&'a str> {
        let bound = |matches: &dyn Fn(&str) -> bool| {
            self.world
                .keys
                .iter()
                .find(|(name, _)| matches(name))
                .map(|(_, command)| command.as_str())
        };
        let answers_a_question = self.question().is_some() && key.parse::<u8>().is_ok();
        answers_a_question
            .then_some(key)
            .or_else(|| bound(&|name| name == key))
            .or_else(|| bound(&|name| name.to_lowercase() == key.to_lowercase()))
    }

    /// Lets time pass. A world with a `time_limit` reads the clock on its next turn.
    pub fn pass_time(&mut self, elapsed: Duration) {
        self.elapsed = self.elapsed.saturating_add(elapsed);
    }

    pub(crate) fn get(&self, slot: Slot) -> i64 {
        self.state.get(&self.world, slot)
    }

    pub(crate) fn question(&self) -> Option<usize> {
        (self.get(Slot::Question) as usize).checked_sub(1)
    }

    /// The NPC whose topics were last listed.
    pub(crate) fn partner(&self) -> Option<Id> {
        self.recollection.menu.as_ref().map(|&(npc, _)| npc)
    }

    pub(crate) fn engine<T>(&mut self, task: impl FnOnce(&mut Engine) -> T) -> T {
        let mut store = Live {
            world: &self.world,
            state: &mut self.state,
        };
        task(&mut Engine::new(&self.world, &mut store, &mut self.record))
    }

    pub(crate) fn parser<T>(
        &mut self,
        picks: &[(usize, Id)],
        task: impl FnOnce(&mut Parser) -> T,
    ) -> T {
        let mut store = Live {
            world: &self.world,
            state: &mut self.state,
        };
        let mut engine = Engine::new(&self.world, &mut store, &mut self.record);
        task(&mut Parser::new(
            &mut engine,
            &self.recollection.pronouns,
            picks,
        ))
    }

    fn tell(
        &mut self,
        message: Stock,
        arguments: &[crate::engine::Value],
        outcome: Outcome,
    ) -> Flow<Outcome> {
        self.engine(|engine| engine.tell(message, arguments))
            .map(|()| outcome)
    }

    /// Runs `task`, and gathers what it said with whatever the player must be told before typing again.
    pub(crate) fn replying(&mut self, task: impl FnOnce(&mut Self) -> Flow<Outcome>) -> Reply {
        self.record.reset();
        let mut outcome =
            task(self).unwrap_or_else(|stop| self.engine(|engine| engine.stopped(stop)));
        self.record.renew_limits();
        let prompt = self.sign_off(&mut outcome).unwrap_or_else(|stop| {
            outcome = self.engine(|engine| engine.stopped(stop));
            "> ".into()
        });
        let fault = self.record.fault.take();
        if let Some(fault) = &fault {
            let reason = format!(
                "{}: {}",
                self.world.sources.location(fault.span),
                fault.problem
            );
            let reason = reason.trim_start_matches(": ");
            self.record.renew_limits();
            let text = self
                .engine(|engine| engine.stock(Stock::Fault, &[reason.into()]))
                .unwrap_or_else(|_| reason.into());
            self.record.output.push(Output::Text(text));
        }
        let mut reply = Reply::new(
            std::mem::take(&mut self.record.output),
            outcome,
            prompt,
            fault,
        );
        reply.save_events = self.autosave();
        reply
    }

    /// Lists the choices that are open, and gives the prompt. A prompt's earlier lines are part of the reply.
    fn sign_off(&mut self, outcome: &mut Outcome) -> Flow<String> {
        if self.ending().is_none() {
            self.list_topics()?;
        }
        if let Some(question) = self.question().filter(|_| !self.has_quit) {
            self.list_choices(question)?;
            *outcome = if *outcome == Outcome::Done {
                Outcome::Question
            } else {
                *outcome
            };
        }
        if self.has_ended() && !self.has_quit && self.world.keys.is_empty() {
            let can_undo = self.world.settings.undo;
            self.engine(|engine| {
                engine
                    .emit(Output::Gap)
                    .and_then(|()| engine.tell(Stock::GameOver, &[can_undo.into()]))
            })?;
        }
        let is_playing = self.recollection.asking.is_none() && self.ending().is_none();
        self.engine(|engine| {
            let own = engine.world.settings.prompt.as_ref().filter(|_| is_playing);
            let prompt = match own {
                Some(prompt) => engine.prose(prompt)?,
                None => engine.stock(Stock::Prompt, &[])?,
            };
            let Some(at) = prompt.bytes().rposition(|byte| byte == b'\n') else {
                return Ok(prompt);
            };
            if !engine.record.output.is_empty() {
                engine.emit(Output::Gap)?;
            }
            engine
                .say(prompt[..at].into())
                .map(|()| prompt[at + 1..].into())
        })
    }

    fn has_ended(&self) -> bool {
        self.get(Slot::Ending) != 0
    }
}
