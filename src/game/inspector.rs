//! The one narrow way into a game's insides. Players' front ends do without it.

use super::session::Session;
use super::{Event, Reply, reply, turns};
use crate::command::Parser;
use crate::diagnostic::Span;
use crate::engine::turn::command;
use crate::engine::{Flow, Outcome, Query, State, Trace, Turn};

/// Reads and changes a game behind the player's back, for the solver, for coverage and for the author's `/` commands.
pub struct Inspector<'g> {
    session: &'g mut Session,
}

impl<'g> Inspector<'g> {
    pub(super) fn new(session: &'g mut Session) -> Self {
        Inspector { session }
    }

    /// Puts the game in another state, with no command half typed.
    pub fn set_state(&mut self, state: State) {
        let memory = std::mem::take(&mut self.session.memory);
        self.session.replace_game(state, memory);
    }

    pub fn read<T>(&self, task: impl FnOnce(&mut Query) -> T) -> T {
        self.session.peek(task)
    }

    pub fn parse<T>(&self, task: impl FnOnce(&mut Parser) -> T) -> T {
        self.session.peek_with_parser(task)
    }

    pub fn set_tracing(&mut self, is_on: bool) {
        self.session.log.trace = is_on.then(Vec::new);
    }

    /// What has been tried and reached since this was last asked.
    pub fn take_trace(&mut self) -> Vec<Trace> {
        self.session
            .log
            .trace
            .as_mut()
            .map(std::mem::take)
            .unwrap_or_default()
    }

    /// The texts that have been rendered since this was last asked, each with its source. The first call starts that record.
    pub fn take_renderings(&mut self) -> Vec<(Span, String)> {
        self.session
            .stack
            .renderings
            .replace(Vec::new())
            .unwrap_or_default()
    }

    /// Makes a change that takes no turn, but can be undone. If it succeeds, the reply ends with `report` of the result.
    pub fn change(
        self,
        change: impl FnOnce(&mut Turn) -> Flow,
        report: impl FnOnce(&mut Query) -> String,
    ) -> Reply {
        reply::compose(self.session, |session| {
            let mark = session.state.mark();
            let outcome = turns::take_turn(session, mark, |turn, _| {
                command::transaction(turn, |turn| change(turn).map(|()| true))
            })?;
            if outcome == Outcome::Done {
                let report = session.peek(report);
                session
                    .writer
                    .events
                    .extend(report.lines().map(Event::text));
            }
            Ok(outcome)
        })
    }

    pub fn is_tracing(&self) -> bool {
        self.session.log.trace.is_some()
    }
}
