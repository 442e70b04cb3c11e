//! Transcripts: a record of play as plain text, which can be played again and compared.

mod amend;
mod coverage;
mod format;
mod replay;
mod saves;
pub mod stamp;

pub use amend::amend;
pub use coverage::{Coverage, Site};
#[cfg(feature = "cli")]
pub use format::starts_with_seed;
pub use format::{Exchange, MalformedTranscript, Transcript};
pub use replay::replay;
