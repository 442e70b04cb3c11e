//! Restores how far varying text has moved on. Text that has been edited starts afresh, without a word.

use super::edits::Edits;
use super::read::Draft;
use crate::engine::Slot;
use crate::world::WithIds;

pub fn restore(edits: &Edits, draft: &mut Draft) {
    let saved = &edits.save.shown;
    if saved.is_empty() {
        return;
    }
    for (id, variation) in edits.world.variations.with_ids() {
        // A key starts with its owner, which may have been renamed.
        let before_renames = || {
            let (owner, rest) = variation.key.split_once(':')?;
            saved.get(&format!(
                "{}:{rest}",
                edits.renames.aliases.saved_text(owner).to_lowercase()
            ))
        };
        if let Some(&count) = saved.get(&variation.key).or_else(before_renames) {
            draft.set(Slot::Shown(id), count);
        }
    }
}
