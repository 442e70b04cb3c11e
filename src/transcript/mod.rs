//! Transcripts: a record of play as plain text, which can be played again and compared.

mod coverage;
mod format;
mod replay;

pub use coverage::{Coverage, Site};
pub use format::{Exchange, Transcript};
pub use replay::replay;
