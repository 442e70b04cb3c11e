//! A player's line to actions, and actions back to a line.
//!
//! A line goes through these modules, in this order:
//!
//! 1. `tokens` cuts it into tokens, and `chain` divides those into sentences of one command each.
//! 2. `parse` drops a sentence's `filler`, and hands an order for a person to `orders`.
//! 3. `ranking` tries the verbs' patterns, which `matching` lays over the tokens, and keeps the best reading.
//! 4. `reading` fills an action from one pattern. `noun_phrase` finds what its nouns could mean, by their `names`,
//!    `disambiguation` chooses among those, and `missing` supplies or asks for what was left out.
//! 5. If that fails, the game reads the sentence again *leniently*, when a name may have `descriptions` in it. After that
//!    it asks `repair` what else the player may have meant.
//!
//! The work is done by functions that take a [`Parser`], which holds only what they share.

mod absence;
mod all;
pub mod answers;
pub mod chain;
mod descriptions;
mod disambiguation;
mod error;
mod filler;
mod following;
mod grammar;
mod matching;
mod missing;
mod names;
mod noun_phrase;
mod orders;
pub mod parse;
mod parser;
mod places;
mod ranking;
mod reading;
pub mod repair;
pub mod spell;
pub mod times;
mod tokens;
mod typos;

pub use chain::Sentence;
pub use disambiguation::SpareCopies;
pub use error::ParseError;
pub use missing::Unfinished;
pub use parse::Command;
pub use parser::{Parser, Picks};
pub use tokens::{Line, Token, extent};
pub use typos::Suggestion;

type ParseResult<T> = Result<T, ParseError>;
