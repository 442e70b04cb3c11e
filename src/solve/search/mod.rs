//! Finding paths: through the model, and through the real game.

mod hunt;
mod plan;
mod replay;
mod roam;

pub use hunt::hunt;
pub use plan::{Planner, Target};
pub use replay::{Path, Player, pursue};
pub use roam::roam;
