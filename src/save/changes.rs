//! What a restore could not keep as it was saved.

use std::collections::BTreeSet;

use crate::diagnostic::printable;
use crate::world::Id;

#[derive(Debug, Default, PartialEq)]
pub struct Changes {
    /// The ids and keys in the save that mean nothing in this world. Only programs see these.
    /// The other fields are told to the player.
    pub dropped: BTreeSet<String>,
    /// The names of the rooms and things that are gone.
    pub gone: BTreeSet<String>,
    /// Whether a var, a prop or a fired reaction is gone.
    pub lost_progress: bool,
    pub lost_question: bool,
    pub moved_player: bool,
    /// The things that could not stay where they were.
    pub moved: BTreeSet<Id>,
    /// The things that can no longer be closed, locked, worn or switched as they were.
    pub put_back: BTreeSet<Id>,
    /// The counted things whose piles had to change.
    pub recounted: BTreeSet<Id>,
    /// The things that were unlocked, because a new lock would have trapped the player.
    pub unlocked: BTreeSet<Id>,
    /// The boards whose pieces went back to their starting cells.
    pub reset_boards: BTreeSet<Id>,
    /// The saved score, if it had to change.
    pub old_score: Option<i64>,
}

impl Changes {
    pub fn is_empty(&self) -> bool {
        *self == Changes::default()
    }

    pub(super) fn drop_name(&mut self, name: &str) {
        self.dropped.insert(quoted(name));
    }

    pub(super) fn drop_progress(&mut self, name: &str) {
        self.drop_name(name);
        self.lost_progress = true;
    }
}

/// Shortens `text` from a save and makes it printable, so that a message can quote it.
pub fn quoted(text: &str) -> String {
    printable(&text[..text.floor_char_boundary(200)]).into()
}
