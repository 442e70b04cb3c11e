//! Finds wins and soft-locks by playing the real game. It needs no model, and so works on any world.

mod blame;
mod blind;
mod dead_ends;
mod features;
mod fillings;
mod hopeless;
mod hunt;
mod leads;
mod player;
mod portfolio;
mod scout;
mod search;
mod shorten;
mod simulator;
mod slips;
mod stranding;
mod successors;
mod transcripts;

pub use player::{Path, Player};
#[cfg(feature = "cli")]
pub use portfolio::find_win;
pub use scout::Scout;
pub use slips::Slips;
