//! Learns what every command can do, by running the real engine over a store that forks.

mod amounts;
mod deeds;
mod domains;
mod fork;
mod inputs;
mod logic;
mod rounds;
mod survey;
mod timetable;
mod typing;
mod whereabouts;

pub use deeds::{PlayerMove, WRONG_TEXT};
pub use domains::Domains;
pub use fork::Change;
pub use rounds::{End, Exploration, Run, Step, explore};
pub use survey::StaticFacts;
pub use timetable::Timetable;
pub use whereabouts::Whereabouts;
