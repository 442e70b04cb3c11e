//! Saves a game as JSON, and restores it. A save names everything by id, so it outlives edits to its world.
//!
//! `format.rs` declares the JSON, `write.rs` fills it in, and `read.rs` lists the steps of a restore.
//! These modules share a few terms:
//!
//! - A *label* is how a save names a room, cell or thing: its id, or a board's id with a row and a column.
//! - A *reaction* is a rule, event, topic or choice. The world has a `Memory` for each that can retire or score.
//! - The *edition* is the part of a save that describes the world as it was then, in one *note* for each declaration.
//! - A *legacy* save comes from the first release, and has no edition.

mod changes;
mod clues;
mod edition;
mod edits;
mod errands;
mod format;
mod knowledge;
mod legacy_reaction_clues;
mod legacy_renames;
mod locks;
mod piles;
mod places;
mod reachability;
mod reaction_clues;
mod reactions;
mod read;
mod rejection;
mod rename_clues;
mod renames;
mod script_effects;
mod summary;
mod time;
mod values;
mod variations;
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
    /// What was said as the game ended, if it has.
    pub last_words: String,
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
