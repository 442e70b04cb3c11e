//! Finding paths: through the model, and through the real game.

mod dead_ends;
mod greedy;
mod plan;
mod play;
mod replay;
mod tree;

pub use dead_ends::find_dead_ends;
pub use plan::{Plan, Planner, Target};
pub use play::search_by_playing;
pub use replay::{Path, Player, play_to};
