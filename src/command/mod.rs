//! A player's line to actions, and actions back to a line.

mod answers;
mod chain;
mod error;
mod matching;
mod missing;
mod names;
mod nouns;
mod orders;
mod parse;
mod places;
mod reading;
mod spell;
mod tokens;

pub use chain::Sentence;
pub use error::ParseError;
pub use missing::Unfinished;
pub use parse::{Command, Parser, Picks};
pub use tokens::{Line, Token, extent};
