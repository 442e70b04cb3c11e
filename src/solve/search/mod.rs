//! Finds paths through the model, and plays them in the real game.

mod greedy;
mod plan;
mod replay;
mod tree;

pub use plan::{Planner, Target};
pub use replay::play_to;
