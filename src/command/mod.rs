//! A player's line to actions, and actions back to a line.

mod chain;
mod complaint;
mod matching;
mod names;
mod nouns;
mod offers;
mod parse;
mod spell;
mod tokens;

pub use chain::Sentence;
pub use complaint::Complaint;
pub use parse::{Command, Parser, Picks, Unfinished};
pub use tokens::{Line, Token, extent};
