//! All that one play-through holds, and the ways to lend it to the engine and the parser.

use std::sync::Arc;
use std::time::Duration;

use super::clarification::PendingCommand;
use super::knowledge::Noticing;
use super::saving::Saves;
use crate::command::Parser;
use crate::diagnostic::printable;
use crate::engine::query::text;
use crate::engine::{
    CallStack, Flow, LiveStore, Narrator, Outcome, Query, Slot, State, StateReader, Turn, TurnLog,
    Value, Writer,
};
use crate::save::ParserMemory;
use crate::world::{EndingId, Id, Numbered, QuestionId, Stock, World};

#[derive(Clone)]
pub struct Session {
    pub world: Arc<World>,
    pub state: State,
    pub memory: ParserMemory,
    pub pending: Option<PendingCommand>,
    pub has_quit: bool,
    /// The time that has passed since the last turn.
    pub elapsed: Duration,
    pub saves: Saves,
    // The rest is about the reply in hand.
    pub writer: Writer,
    pub stack: CallStack,
    pub log: TurnLog,
    pub noticing: Noticing,
}

impl Session {
    pub fn new(world: Arc<World>) -> Session {
        Session {
            world,
            state: State::default(),
            memory: ParserMemory::default(),
            pending: None,
            has_quit: false,
            elapsed: Duration::ZERO,
            saves: Saves::default(),
            writer: Writer::default(),
            stack: CallStack::default(),
            log: TurnLog::default(),
            noticing: Noticing::default(),
        }
    }

    /// Puts another game in the place of this one.
    pub fn replace_game(&mut self, state: State, memory: ParserMemory) {
        self.state = state;
        self.memory = memory;
        self.pending = None;
        self.has_quit = false;
        self.elapsed = Duration::ZERO;
    }

    #[inline]
    pub fn get(&self, slot: Slot) -> i64 {
        self.state.get(&self.world, slot)
    }

    pub fn set(&mut self, slot: Slot, value: i64) {
        self.state.set(&self.world, slot, value);
    }

    /// The world's question that is waiting for an answer.
    pub fn question(&self) -> Option<QuestionId> {
        QuestionId::from_number(self.get(Slot::Question))
    }

    /// The ending that the game has reached. Quitting is none.
    pub fn ending(&self) -> Option<EndingId> {
        EndingId::from_number(self.get(Slot::Ending))
    }

    /// Whether the game has neither ended nor been quit.
    pub fn is_live(&self) -> bool {
        self.ending().is_none() && !self.has_quit
    }

    /// Whether the game waits for the answer to an opening question.
    pub fn is_asking(&self) -> bool {
        self.memory.asking.is_some()
    }

    /// Starts the counts of work and of words afresh.
    pub fn renew_limits(&mut self) {
        self.stack.renew_limits();
        self.writer.renew_limits();
    }

    /// Reads the game between replies, with limits of its own.
    pub fn peek<T>(&self, task: impl FnOnce(&mut Query) -> T) -> T {
        let mut reader = StateReader::new(&self.world, &self.state);
        task(&mut Query::new(
            &self.world,
            &mut reader,
            &mut CallStack::default(),
        ))
    }

    /// As [`Session::peek`], with a parser.
    pub fn peek_with_parser<T>(&self, task: impl FnOnce(&mut Parser) -> T) -> T {
        self.peek(|query| {
            task(&mut Parser::new(
                query.reborrow(),
                &self.memory.pronouns,
                &[],
            ))
        })
    }

    /// One of the library's messages, for use outside the story. It is empty if it has a mistake.
    pub fn message(&self, message: Stock, arguments: &[Value]) -> String {
        let text = self
            .peek(|query| text::stock(query, message, arguments))
            .unwrap_or_default();
        printable(&text).into()
    }

    /// Reads the game and writes to the reply in hand.
    #[inline]
    pub fn narrate<T>(&mut self, task: impl FnOnce(&mut Writer, &mut Query) -> T) -> T {
        let mut reader = StateReader::new(&self.world, &self.state);
        task(
            &mut self.writer,
            &mut Query::new(&self.world, &mut reader, &mut self.stack),
        )
    }

    /// Reads the game, within the limits of the reply in hand.
    #[inline]
    pub fn read<T>(&mut self, task: impl FnOnce(&mut Query) -> T) -> T {
        self.narrate(|_, query| task(query))
    }

    /// `picks` are the player's answers to "Which do you mean?".
    #[inline]
    pub fn parse<T>(&mut self, picks: &[(usize, Id)], task: impl FnOnce(&mut Parser) -> T) -> T {
        let mut reader = StateReader::new(&self.world, &self.state);
        let query = Query::new(&self.world, &mut reader, &mut self.stack);
        task(&mut Parser::new(query, &self.memory.pronouns, picks))
    }

    #[inline]
    pub fn turn<T>(&mut self, task: impl FnOnce(&mut Turn) -> T) -> T {
        let mut store = LiveStore::new(&self.world, &mut self.state);
        task(&mut Turn::new(
            &self.world,
            &mut store,
            &mut self.writer,
            &mut self.stack,
            &mut self.log,
        ))
    }

    pub fn say(&mut self, text: String) -> Flow {
        self.narrate(|writer, query| writer.say(query, text))
    }

    pub fn tell(&mut self, message: Stock, arguments: &[Value]) -> Flow {
        self.narrate(|writer, query| writer.tell_stock(query, message, arguments))
    }

    /// Tells a message, and gives `outcome`.
    pub fn answer(
        &mut self,
        outcome: Outcome,
        message: Stock,
        arguments: &[Value],
    ) -> Flow<Outcome> {
        self.tell(message, arguments)?;
        Ok(outcome)
    }
}
