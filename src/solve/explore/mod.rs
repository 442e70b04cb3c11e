//! Learns what every command can do, by running the real engine over a store that forks.

mod deeds;
mod domains;
mod fork;
mod rounds;
mod survey;

pub use deeds::{Deed, WRONG_TEXT};
pub use domains::Domains;
pub use fork::Change;
pub use rounds::{End, Exploration, Run, Step, explore};
pub use survey::Survey;
#[cfg(test)]
pub use {deeds::all as all_deeds, fork::Choices};
