//! What a turn leaves behind besides its changes and its words.

use crate::diagnostic::{Diagnostic, Span};
use crate::world::{EventId, Id, RuleId, SceneId};

/// A runaway turn must not fill the memory with its trace.
const MOST_TRACES: usize = 1 << 20;

/// What became of a rule that was filed under the action, or of an event.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Verdict {
    /// Its `on` names other values than the action has.
    OtherValues,
    /// Its `by` leaves out the actor.
    OtherActor,
    /// It has `once`, and has fired.
    Retired,
    Running,
    /// The clock has not come to the event's `at`.
    NotDue,
    ConditionFalse,
    Fired,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Trace {
    /// The reaction or the branch at this span was run, or the varying text there was shown.
    Reached(Span),
    Entered(Id),
    Rule(RuleId, Verdict),
    Event(EventId, Verdict),
    /// An NPC has spent its turn on the step of its schedule with this index.
    Step(Id, usize),
    /// A scene has begun, or else ended.
    Scene(SceneId, bool),
    /// The `try` of an `if try` at this span, and whether it was done.
    Attempt(Span, bool),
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

    /// A point in the trace that [`TurnLog::roll_back`] can return to.
    pub(super) fn mark(&self) -> usize {
        self.trace.as_ref().map_or(0, Vec::len)
    }

    pub(super) fn roll_back(&mut self, mark: usize) {
        if let Some(traces) = &mut self.trace {
            traces.truncate(mark);
        }
    }

    pub fn note(&mut self, trace: Trace) {
        if let Some(traces) = self
            .trace
            .as_mut()
            .filter(|traces| traces.len() < MOST_TRACES)
        {
            traces.push(trace);
        }
    }
}
