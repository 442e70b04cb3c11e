//! The integration tests, in one binary so that they are linked once.
//!
//! A module's path selects its tests: `cargo test saves::` runs those in `saves/`.

mod bundled;
mod cli;
mod common;
mod docs;
mod errors;
mod language;
mod lsp;
mod play;
mod saves;
mod solver;
#[cfg(unix)]
mod terminal;
mod tools;
