//! What a turn leaves behind besides its changes and its words.

use crate::diagnostic::{Diagnostic, Span};
use crate::world::{EventId, Id, RuleId};

/// A runaway turn must not fill the memory with its trace.
const MOST_TRACES: usize = 1 << 20;

/// What became of a rule that was filed under the action, or of an event.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Verdict {
    /// Its `on` names other values than the action has.
    OtherValues,
    /// It has `once`, and has fired.
    Retired,
    Running,
    ConditionFalse,
    Fired,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Trace {
    /// The reaction or the branch at this span was run.
    Reached(Span),
    Entered(Id),
    Rule(RuleId, Verdict),
    Event(EventId, Verdict),
}

#[derive(Clone, Debug, Default)]
pub struct TurnLog {
    /// The first fault.
    pub fault: Option<Box<Diagnostic>>,
    /// The NPC whose topics should be listed.
    pub conversation: Option<Id>,
    /// It is kept only if it is set to `Some` beforehand.
    pub trace: Option<Vec<Trace>>,
}

impl TurnLog {
    /// Readies it for the next line of input. The trace stays until it is taken.
    pub fn reset(&mut self) {
        self.fault = None;
        self.conversation = None;
    }

    pub(super) fn note(&mut self, trace: Trace) {
        if let Some(traces) = self
            .trace
            .as_mut()
            .filter(|traces| traces.len() < MOST_TRACES)
        {
            traces.push(trace);
        }
    }
}
