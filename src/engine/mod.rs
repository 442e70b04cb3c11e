//! The rules of play, in three parts: a [`Query`] reads, a [`Turn`] does, and a [`Narrator`] tells.
//!
//! The engine never prints, reads a clock or opens a file. It reaches state only through a [`Store`].

mod arguments;
mod chance;
mod live;
pub mod narrator;
mod prose;
pub mod query;
mod slot;
mod stack;
mod state;
mod store;
mod trail;
pub mod turn;
mod value;

pub use live::{LiveStore, StateReader};
pub use narrator::{Event, Narration, Narrator, Silent, Words, Writer};
pub use prose::Prose;
pub use query::{Query, Sense};
pub use slot::{Fact, Slot};
pub use stack::{CallStack, Context};
pub use state::State;
pub use store::{FEW, Ids, Luck, ReadStore, Store};
pub use trail::Trail;
pub use turn::{Outcome, Turn, TurnLog};
#[cfg(feature = "tools")]
pub use turn::{Tick, Trace};
pub use value::{Action, Noun, Nouns, Order, Value};

use crate::diagnostic::Diagnostic;

/// Why a script stopped early.
#[derive(Debug)]
pub enum Stop {
    /// The action was refused, in these words.
    Refused(Box<Prose>),
    Ended,
    Fault(Box<Diagnostic>),
}

/// The result of anything that a script can stop.
pub type Flow<T = ()> = Result<T, Stop>;
