//! State to JSON and back. A save names everything by id, so it outlives edits to its world.
//!
//! `read.rs` lists the steps of a restore.

mod changes;
mod clues;
mod edition;
mod edits;
mod format;
mod inferred_renames;
mod key_clues;
mod locks;
mod memories;
mod memory_clues;
mod piles;
mod places;
mod reach;
mod read;
mod rename_clues;
mod renames;
mod scripted;
mod summary;
mod values;
mod write;

pub use changes::Changes;
pub use read::{SaveError, read};
pub use summary::Summary;
pub use write::write;

use crate::world::Id;

/// What a save keeps besides the engine's state: what the parser remembers.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct ParserMemory {
    /// What "it", "them", "him" and "her" stand for.
    pub pronouns: [Vec<Id>; 4],
    /// The command that `again` repeats, and the answers that settled its doubtful names.
    pub last: (String, Vec<(usize, Id)>),
    /// The NPC whose topics were last listed, and what each number asks about.
    pub menu: Option<(Id, Vec<String>)>,
    /// The var whose opening question is waiting for an answer.
    pub asking: Option<usize>,
}
