//! The scripts and texts that are running, and the limits on how deep they go and how much work they do.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::{Flow, Stop, Value};
use crate::diagnostic::{Problem, Span, limits};
use crate::world::{Id, LocalId, RuleId, VariationId, World};

/// How deep blocks, expressions and calls may go together. It keeps well within the smallest native stack.
const MOST_FRAMES: usize = 6 * limits::DEPTH;

/// How many bytes of text cost one step.
const BYTES_PER_STEP: usize = 16;

pub(super) const ENDLESS_ARRIVALS: &str = "arrivals lead to arrivals";

/// Between two lines of input it is empty.
#[derive(Clone, Debug, Default)]
pub struct CallStack {
    pub(super) locals: Vec<Value>,
    /// Where the innermost script's locals start.
    pub(super) base: usize,
    /// The blocks, expressions and calls that are under way.
    frames: usize,
    /// The texts, conditions and arrivals among them.
    pub(super) calls: usize,
    /// The scripts among them.
    pub(super) scripts: usize,
    /// The arrivals among them.
    pub(super) arrivals: usize,
    /// The rules that are running, each with the actor for whom it cannot match again.
    pub(super) running_rules: SmallVec<[(RuleId, Id); 4]>,
    /// The index of the first scene that has still to take its part in this turn, if any has.
    pub(super) next_scene: Option<usize>,
    /// The descriptions that the present run of `say` statements has rendered, so that each is rendered only once.
    pub(super) shown_descriptions: Option<Vec<(Id, Value)>>,
    /// The counts of the varying text that has been shown since they were last put in the store.
    pub(super) shown: FxHashMap<VariationId, i64>,
    /// Where in the source a fault would be reported.
    span: Span,
    /// The work done for this line of input.
    pub(super) steps: u64,
    /// How many random choices this line's text has made.
    pub(super) cosmetic_draws: u64,
    /// How many draws have been made on the game's luck, whether or not they were rolled back.
    pub(super) draws: u64,
    /// Each text that has been rendered, with its source. It is kept only if it is set to `Some` beforehand.
    #[cfg(feature = "tools")]
    pub renderings: Option<Vec<(Span, String)>>,
}

impl CallStack {
    /// Sets one of the innermost script's locals, and gives what it held.
    pub(super) fn set_local(&mut self, local: LocalId, value: Value) -> Value {
        let index = self.base + local.index();
        if self.locals.len() <= index {
            self.locals.resize(index + 1, Value::Number(0));
        }
        std::mem::replace(&mut self.locals[index], value)
    }

    /// The varying text that has been shown since this was last called, with the new count of each.
    pub fn take_shown(&mut self) -> FxHashMap<VariationId, i64> {
        std::mem::take(&mut self.shown)
    }

    /// Whether this line of input has done half the work that it may.
    pub fn is_half_spent(&self) -> bool {
        self.steps > limits::STEPS / 2
    }

    /// Starts the count of work afresh, as for a new line of input.
    pub fn renew_limits(&mut self) {
        self.steps = 0;
        self.cosmetic_draws = 0;
    }
}

/// What a [`Query`](super::Query) and a [`Turn`](super::Turn) share: a world, and a stack to run its scripts on.
pub trait Context<'w>: Sized {
    fn world(&self) -> &'w World;

    fn stack(&mut self) -> &mut CallStack;

    fn fault<T>(&mut self, problem: Problem) -> Flow<T> {
        Err(Stop::Fault(Box::new(problem.at(self.stack().span))))
    }

    /// Counts work against the limit for one line of input.
    #[inline]
    fn spend(&mut self, steps: usize) -> Flow {
        self.stack().steps += steps as u64;
        if self.stack().steps > limits::STEPS {
            return self.fault(Problem::TooManySteps);
        }
        Ok(())
    }

    /// Counts the work of copying or comparing so much text.
    fn spend_on_text(&mut self, bytes: usize) -> Flow {
        self.spend(1 + bytes / BYTES_PER_STEP)
    }

    /// Runs `inner` one frame deeper.
    #[inline]
    fn nested<T>(&mut self, inner: impl FnOnce(&mut Self) -> Flow<T>) -> Flow<T> {
        if self.stack().frames >= MOST_FRAMES {
            return self.too_deep("scripts are nested");
        }
        self.spend(1)?;
        self.stack().frames += 1;
        let result = inner(self);
        self.stack().frames -= 1;
        result
    }

    /// Runs `inner` with local variables of its own.
    fn with_own_locals<T>(&mut self, inner: impl FnOnce(&mut Self) -> Flow<T>) -> Flow<T> {
        let stack = self.stack();
        let outer_base = stack.base;
        stack.base = stack.locals.len();
        let result = self.nested(inner);
        let stack = self.stack();
        stack.locals.truncate(stack.base);
        stack.base = outer_base;
        result
    }

    /// As [`Context::with_own_locals`], and counted against the limit on calls. `what` says what went too deep.
    fn call<T>(&mut self, what: &'static str, inner: impl FnOnce(&mut Self) -> Flow<T>) -> Flow<T> {
        if self.stack().calls >= limits::DEPTH {
            return self.too_deep(what);
        }
        self.stack().calls += 1;
        let result = self.with_own_locals(inner);
        self.stack().calls -= 1;
        result
    }

    #[cold]
    fn too_deep<T>(&mut self, what: &'static str) -> Flow<T> {
        // Whichever call happens to come last, a long run of arrivals is the cause.
        let is_endless_arrival = self.stack().arrivals > limits::DEPTH / 8;
        self.fault(Problem::TooDeep(if is_endless_arrival {
            ENDLESS_ARRIVALS
        } else {
            what
        }))
    }

    /// Runs `inner`, and reports any fault in it at `span`. A fault inside the library is reported at the world's
    /// script that led there.
    #[inline]
    fn with_span<T>(&mut self, span: Span, inner: impl FnOnce(&mut Self) -> Flow<T>) -> Flow<T> {
        let outer = self.stack().span;
        if span.start < self.world().library_start || outer == Span::STAND_IN {
            self.stack().span = span;
        }
        let result = inner(self);
        self.stack().span = outer;
        result
    }
}
