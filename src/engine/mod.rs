//! The rules of play. The engine never prints, reads a clock or opens a file: a turn takes actions and
//! the elapsed time, reaches state only through a [`Store`], and leaves its words in a [`Record`].

mod board_view;
mod boards;
mod chance;
mod describe;
mod dispatch;
mod evaluate;
mod execute;
mod functions;
mod holding;
mod neighbourhood;
mod output;
mod people;
mod scope;
mod state;
mod store;
mod text;
mod travel;
mod turn;
mod value;

pub use board_view::{BoardView, Square, Window};
pub use neighbourhood::Neighbourhood;
pub use output::{Output, Record, Shortcuts, Trace, Verdict};
pub use people::Closeness;
pub use scope::{Nouns, Sense};
pub use state::{Live, State};
pub use store::{Ids, Slot, Store};
pub use text::capitalised;
pub use turn::{Outcome, Tick};
pub use value::{Action, Noun, Value};

use crate::diagnostic::{Diagnostic, Problem, Span, limits};
use crate::world::World;

/// Why a script stopped early.
#[derive(Debug)]
pub enum Stop {
    Refused(Box<str>),
    Ended,
    Fault(Box<Diagnostic>),
}

pub type Flow<T = ()> = Result<T, Stop>;

/// How deep blocks, expressions and calls may go together. It keeps well within the smallest stack.
const FRAMES: usize = 6 * limits::DEPTH;

pub struct Engine<'a> {
    pub world: &'a World,
    pub store: &'a mut dyn Store,
    pub record: &'a mut Record,
    /// What `noun`, `verb` and the like stand for.
    action: Action,
    locals: smallvec::SmallVec<[Value; 8]>,
    /// Where the running script's locals start.
    base: usize,
    /// How many scripts are running, each started by the last.
    scripts: usize,
    /// The same for texts, conditions and arrivals.
    calls: usize,
    frames: usize,
    /// How many arrivals are under way, each inside the last.
    arrivals: usize,
    /// The rules that are running, which cannot match again.
    running: smallvec::SmallVec<[u32; 4]>,
    /// Whether the library's words are being left out, and where they would have stood.
    hushed: bool,
    hushed_at: Option<usize>,
    /// Whether text is being rendered, so that chance must not touch the game's generator.
    rendering: bool,
    /// Whether the player last heard that it is dark.
    told_dark: bool,
    /// Whether `on_start` is running, when there is no room to leave yet.
    opening: bool,
    /// The place to blame for a fault.
    span: Span,
}

impl<'a> Engine<'a> {
    pub fn new(world: &'a World, store: &'a mut dyn Store, record: &'a mut Record) -> Self {
        Engine {
            world,
            store,
            record,
            action: Action::default(),
            locals: Default::default(),
            base: 0,
            scripts: 0,
            calls: 0,
            frames: 0,
            arrivals: 0,
            running: Default::default(),
            hushed: false,
            hushed_at: None,
            rendering: false,
            told_dark: false,
            opening: false,
            span: Span::STAND_IN,
        }
    }

    fn fault<T>(&self, problem: Problem) -> Flow<T> {
        Err(Stop::Fault(Box::new(problem.at(self.span))))
    }

    /// Counts work against the limit for one line of input.
    pub fn spend(&mut self, steps: usize) -> Flow {
        self.record.steps += steps as u64;
        if self.record.steps > limits::STEPS {
            self.fault(Problem::TooManySteps)
        } else {
            Ok(())
        }
    }

    /// Runs `inner` one level further in.
    fn nested<T>(&mut self, inner: impl FnOnce(&mut Self) -> Flow<T>) -> Flow<T> {
        if self.frames >= FRAMES {
            return self.runaway("scripts are nested");
        }
        self.spend(1)?;
        self.frames += 1;
        let result = inner(self);
        self.frames -= 1;
        result
    }

    fn runaway<T>(&self, what: &'static str) -> Flow<T> {
        // Whichever call comes last, a long run of arrivals is the cause.
        self.fault(Problem::TooDeep(if self.arrivals > limits::DEPTH / 8 {
            travel::ENDLESS_ARRIVALS
        } else {
            what
        }))
    }

    /// Runs `inner` with local variables of its own.
    fn scoped<T>(&mut self, inner: impl FnOnce(&mut Self) -> Flow<T>) -> Flow<T> {
        let outer = std::mem::replace(&mut self.base, self.locals.len());
        let result = self.nested(inner);
        self.locals
            .truncate(std::mem::replace(&mut self.base, outer));
        result
    }

    /// As [`Engine::scoped`], and counted against the limit of depth. `what` says what went too deep, if it does.
    fn call<T>(&mut self, what: &'static str, inner: impl FnOnce(&mut Self) -> Flow<T>) -> Flow<T> {
        if self.calls >= limits::DEPTH {
            return self.runaway(what);
        }
        self.calls += 1;
        let result = self.scoped(inner);
        self.calls -= 1;
        result
    }

    /// Runs `inner` as something that only looks: it draws nothing from the game's generator.
    pub fn looking<T>(&mut self, inner: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.rendering, true);
        let result = inner(self);
        self.rendering = outer;
        result
    }

    /// Runs `inner` with `action` as the one that scripts and messages speak of.
    pub fn about<T>(&mut self, action: Action, inner: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.action, action);
        let result = inner(self);
        self.action = outer;
        result
    }
}
