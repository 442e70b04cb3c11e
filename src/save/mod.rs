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
mod knowledge;
mod locks;
mod memories;
mod memory_clues;
mod piles;
mod places;
mod reach;
mod read;
mod rejection;
mod rename_clues;
mod renames;
mod scripted;
mod summary;
mod values;
mod write;

pub use changes::Changes;
pub use read::read;
pub use rejection::{Damage, Rejection, SaveError};
pub use summary::Summary;
pub use write::write;

use crate::world::{Id, VarId};

/// What a save keeps besides the engine's state: what the parser remembers.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct ParserMemory {
    /// What "it", "them", "him" and "her" stand for.
    pub pronouns: [Vec<Id>; 4],
    pub last_command: LastCommand,
    pub menu: Option<Menu>,
    /// The var whose opening question is waiting for an answer.
    pub asking: Option<VarId>,
}

impl ParserMemory {
    /// Stops showing the topics that were last listed. Their numbers can still be typed.
    pub fn close_menu(&mut self) {
        if let Some(menu) = &mut self.menu {
            menu.is_open = false;
        }
    }
}

/// The command that `again` repeats.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct LastCommand {
    pub text: String,
    /// The answers that settled its ambiguous names, by where each name starts in the text.
    pub picks: Vec<(usize, Id)>,
}

/// The topics that were last listed.
#[derive(Clone, Debug, PartialEq)]
pub struct Menu {
    pub npc: Id,
    /// What each number asks about.
    pub topics: Vec<String>,
    /// Whether no turn has passed since they were listed.
    pub is_open: bool,
}
