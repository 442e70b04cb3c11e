//! Proofs about every state of a model at once.

mod cache;
mod deadlines;
mod diagram;
mod mutexes;
mod preimage;
mod prerequisites;
mod reachability;
mod relations;
mod reversibility;
mod saturate;
mod stages;

pub use deadlines::{Deadlines, analyse_overtime};
pub use diagram::{EMPTY, Node, Operation};
pub use reachability::Reachability;
pub use reversibility::is_never_worse_off;
