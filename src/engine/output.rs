//! What the engine has to say, as events for a front end to lay out.

use super::{BoardView, Window};
use crate::diagnostic::{Diagnostic, Span};
use crate::world::Id;

#[derive(Clone, Debug, PartialEq)]
pub enum Output {
    /// Prose, which a front end may wrap.
    Text(String),
    /// The name of a room.
    Heading(String),
    /// Text whose layout is kept.
    Picture(String),
    Board(Box<BoardView>),
    /// An empty line.
    Gap,
}

/// What became of a rule that was about the action.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Verdict {
    OtherValues,
    Retired,
    Running,
    ConditionFalse,
    Fired,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Trace {
    /// A reaction, a branch or a way was run.
    Reached(Span),
    Entered(Id),
    Rule(u32, Verdict),
    Event(u32, Verdict),
}

/// What a study of the rules may leave out of a turn. Play leaves out nothing.
#[derive(Clone, Debug, Default)]
pub struct Shortcuts {
    /// The turn stops after the action, and the caller runs each [`Tick`](super::Tick).
    pub defers_time: bool,
    /// The nouns are taken to be at hand.
    pub assumes_access: bool,
    /// The parser sees these things and no others.
    pub sight: Option<super::Nouns>,
    /// Assignments whose results only narration reads.
    pub idle_statements: rustc_hash::FxHashSet<Span>,
}

/// What one line of input has produced and used up.
#[derive(Clone, Debug, Default)]
pub struct Record {
    pub output: Vec<Output>,
    pub fault: Option<Box<Diagnostic>>,
    /// The NPC whose topics should be listed.
    pub conversation: Option<Id>,
    /// Whether anything was said besides the library's account of the action itself.
    pub eventful: bool,
    /// Whether narration is skipped. Text that logic reads is rendered even so.
    pub quiet: bool,
    pub shortcuts: Shortcuts,
    /// Kept only when someone wants it.
    pub trace: Option<Vec<Trace>>,
    pub window: Window,
    pub(super) steps: u64,
    pub(super) bytes: usize,
    pub(super) asides: u64,
}

impl Record {
    /// Readies it for the next line of input.
    pub fn reset(&mut self) {
        self.output.clear();
        (self.fault, self.conversation, self.eventful) = (None, None, false);
        self.renew_limits();
    }

    pub fn renew_limits(&mut self) {
        (self.steps, self.bytes, self.asides) = (0, 0, 0);
    }

    pub(super) fn note(&mut self, trace: Trace) {
        const MOST: usize = 1 << 20;
        if let Some(traces) = self.trace.as_mut().filter(|traces| traces.len() < MOST) {
            traces.push(trace);
        }
    }
}
