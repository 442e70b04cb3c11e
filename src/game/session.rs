//! All that one play-through holds, and the ways to lend it to the engine and the parser.

use std::sync::Arc;
use std::time::Duration;

use super::clarification::PendingCommand;
use super::knowledge::Noticing;
use super::saving::Saves;
use crate::command::Parser;
use crate::command::repair::Told;
use crate::diagnostic::printable;
use crate::engine::query::text;
use crate::engine::turn::Trace;
use crate::engine::turn::command::{self, Steps};
use crate::engine::{
    Action, CallStack, Flow, LiveStore, Narrator, Outcome, Prose, Query, Silent, Slot, State,
    StateReader, Turn, TurnLog, Value, Writer,
};
use crate::save::ParserMemory;
use crate::world::{EndingId, Id, Numbered, QuestionId, Stock, World};

#[derive(Clone)]
pub struct Session {
    pub world: Arc<World>,
    pub state: State,
    pub memory: ParserMemory,
    pub pending: Option<PendingCommand>,
    pub told: Told,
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
            told: Told::default(),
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
        self.stack.take_shown();
        self.state = state;
        self.memory = memory;
        self.pending = None;
        self.told = Told::default();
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

    pub fn roll_back(&mut self, mark: usize) {
        self.state.roll_back(&self.world, mark);
    }

    /// The world's question that is waiting for an answer.
    pub fn question(&self) -> Option<QuestionId> {
        QuestionId::from_number(self.get(Slot::Question))
    }

    /// Whether a question is waiting that should hold up the player's further commands. One with a `while` does so only
    /// as it is put.
    pub fn is_interrupted_by_question(&self) -> bool {
        self.question().is_some_and(|question| {
            self.world.questions[question].open_while.is_none()
                || self.writer.question_put(question).is_some()
        })
    }

    /// The ending that the game has reached. Quitting is none.
    pub fn ending(&self) -> Option<EndingId> {
        EndingId::from_number(self.get(Slot::Ending))
    }

    /// Whether the game has neither ended nor been quit.
    pub fn is_live(&self) -> bool {
        self.ending().is_none() && !self.has_quit
    }

    /// Whether the world allows undo, and there is a turn to take back.
    pub fn can_undo(&self) -> bool {
        self.world.settings.undo && self.state.can_undo()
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

    /// As [`Session::read`], for a result that borrows from `world`, which is this session's.
    pub fn read_in<'w, T>(
        &mut self,
        world: &'w World,
        task: impl FnOnce(&mut Query<'_, 'w>) -> T,
    ) -> T {
        let mut reader = StateReader::new(world, &self.state);
        task(&mut Query::new(world, &mut reader, &mut self.stack))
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

    pub fn would_refuse(&mut self, action: &Action) -> bool {
        self.try_in_silence(action, |outcome, _| outcome == Outcome::Refused)
    }

    /// Does `action`, lets `judge` see what came of it, and takes it back. No time passes.
    pub fn try_in_silence(
        &mut self,
        action: &Action,
        judge: impl FnOnce(Outcome, &State) -> bool,
    ) -> bool {
        let mark = self.state.mark();
        let mut store = LiveStore::new(&self.world, &mut self.state);
        let (mut narrator, mut log) = (Silent, TurnLog::default());
        let mut turn = Turn::new(
            &self.world,
            &mut store,
            &mut narrator,
            &mut self.stack,
            &mut log,
        );
        let steps = Steps {
            passes_time: false,
            ..Steps::all(0)
        };
        let outcome = command::act(&mut turn, action, steps);
        let verdict = judge(outcome, &self.state);
        self.state.roll_back(&self.world, mark);
        verdict
    }

    /// Puts in the state how far the varying text that has been shown has moved on.
    pub fn keep_showings(&mut self) {
        for (variation, count) in self.stack.take_shown() {
            self.log
                .note(Trace::Reached(self.world.variations[variation].span));
            self.set(Slot::Shown(variation), count);
            self.state.trim_history();
        }
    }

    pub fn say(&mut self, text: impl Into<Prose>) -> Flow {
        self.narrate(|writer, query| writer.say(query, text.into()))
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
