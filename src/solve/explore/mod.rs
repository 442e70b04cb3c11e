//! Learns what every command can do, by symbolic execution of the real engine.

mod amounts;
mod branches;
mod choices;
mod codes;
mod cycles;
mod domains;
mod grounding;
mod inputs;
mod obstacles;
pub mod orders;
mod player_move;
mod primitives;
mod purses;
mod redundancy;
mod rounds;
mod static_facts;
mod steps;
mod symbolic_store;
mod timetable;
mod typing;
mod whereabouts;

pub use domains::{Domains, WIDEST};
pub use grounding::{Shape, shapes};
pub use inputs::{Inputs, NONSENSE, texts_to_try};
pub use player_move::{PlayerMove, WRONG_TEXT};
pub use rounds::{Exploration, explore};
pub use static_facts::StaticFacts;
pub use steps::{End, Run, Step};
pub use symbolic_store::Change;
pub use timetable::{Part, Timetable};
pub use whereabouts::Whereabouts;
