//! Transcripts: a record of play as plain text, which can be played again and compared.
//!
//! An exported page only writes them, so all that reads them needs the `tools` feature.

#[cfg(feature = "tools")]
mod amend;
#[cfg(feature = "tools")]
mod coverage;
mod exchange;
#[cfg(feature = "tools")]
mod format;
mod recorder;
#[cfg(feature = "tools")]
mod replay;
mod saves;
#[cfg(feature = "tools")]
pub mod stamp;

#[cfg(feature = "tools")]
pub use amend::amend;
#[cfg(feature = "tools")]
pub use coverage::{Coverage, Site};
#[cfg(feature = "tools")]
pub use exchange::Exchange;
#[cfg(feature = "cli")]
pub use format::starts_with_seed;
#[cfg(feature = "tools")]
pub use format::{MalformedTranscript, Transcript};
pub use recorder::Recorder;
#[cfg(feature = "tools")]
pub use replay::{replay, shows_a_win};
