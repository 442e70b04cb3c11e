//! Transcripts: a record of play as plain text, which can be played again and compared.

mod amend;
mod coverage;
mod format;
mod replay;
mod saves;
pub mod stamp;

pub use amend::amend;
pub use coverage::{Coverage, Site};
pub use format::{Exchange, Transcript, starts_with_seed};
pub use replay::replay;
