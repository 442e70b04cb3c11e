//! State to JSON and back. A save names everything by id, so it outlives edits to its world.

mod format;
mod read;
mod summary;
mod write;

pub use read::{SaveError, read};
pub use summary::Summary;
pub use write::write;

use crate::world::Id;

/// What a restore could not keep as it was saved.
pub struct Changes {
    /// The names in the save that mean nothing in this world.
    pub dropped: Vec<String>,
}

/// What a save keeps besides the engine's state: what the parser remembers.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Recollection {
    /// What "it", "them", "him" and "her" stand for.
    pub pronouns: [Vec<Id>; 4],
    /// The command that `again` repeats, and the answers that settled its doubtful names.
    pub last: (String, Vec<(usize, Id)>),
    /// The NPC whose topics were last listed, and what each number asks about.
    pub menu: Option<(Id, Vec<String>)>,
    /// The var whose opening question is waiting for an answer.
    pub asking: Option<usize>,
}
