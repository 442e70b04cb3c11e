//! Learns what every command can do, by symbolic execution of the real engine.

mod amounts;
mod choices;
mod domains;
mod grounding;
mod inputs;
mod logic;
mod obstacles;
mod player_move;
mod primitives;
mod rounds;
mod static_facts;
mod steps;
mod symbolic_store;
mod timetable;
mod typing;
mod whereabouts;

pub use domains::Domains;
pub use player_move::{PlayerMove, WRONG_TEXT};
pub use rounds::{Exploration, explore};
pub use static_facts::StaticFacts;
pub use steps::{End, Run, Step};
pub use symbolic_store::Change;
pub use timetable::Timetable;
pub use whereabouts::Whereabouts;
