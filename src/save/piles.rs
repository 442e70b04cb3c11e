//! Restores counted things.
//!
//! A save holds only the piles that play has changed. If the author moves a pile that the player has taken from, the
//! two together would make more than there ever were. So the total is kept: the world's, plus what play made or used up.

use rustc_hash::FxHashSet;

use super::edits::Edits;
use super::format::SavedEntity;
use super::places::Placer;
use super::read::Draft;
use crate::diagnostic::limits;
use crate::engine::Slot;
use crate::world::{Id, Quality};

/// A saved count of one thing in one holder.
struct Pile<'a> {
    /// The save's label for the holder.
    label: &'a str,
    /// The holder, unless it is gone or can no longer hold the pile.
    holder: Option<Id>,
    count: i64,
    /// What the holder started with when the save was made, if the save says.
    old_start: Option<i64>,
    /// What the holder starts with in this world.
    new_start: i64,
}

impl Pile<'_> {
    fn is_edited(&self) -> bool {
        let has_new_start = match self.old_start {
            Some(old_start) => old_start != self.new_start,
            // A save never holds a count that equals the start, so one that does shows that the start has changed.
            None => self.count == self.new_start,
        };
        self.holder.is_none() || has_new_start
    }

    /// The saved count, plus what an edit has added to the pile's start. What the player holds never changes.
    fn restored_count(&self) -> i64 {
        match (self.holder, self.old_start) {
            (Some(holder), Some(old_start)) if holder != Id::PLAYER => {
                self.count.saturating_add(self.new_start - old_start).max(0)
            }
            _ => self.count,
        }
    }
}

pub fn restore(edits: &Edits, placer: &Placer, draft: &mut Draft) {
    let mut all = Vec::new();
    for (label, saved) in &edits.save.entities {
        if let Some(id) = edits.entity(label)
            && edits.world.has(id, Quality::Counted)
        {
            let piles = saved_piles(edits, placer, draft, id, label, saved);
            all.push((id, piles));
        }
    }
    let board_of = |pile: &Pile| placer.position(pile.label).map(|(board, ..)| board.id);
    // Pieces that are pushed about make a puzzle, and half of one layout with half of another may have no solution.
    let is_piece = |id: Id| edits.world.has(id, Quality::Fixed);
    for (id, piles) in all.iter().filter(|(id, _)| is_piece(*id)) {
        let starts = edits.world.index.piles.get(id).into_iter().flatten();
        let boards: FxHashSet<Id> = starts.map(|&holder| edits.world.area_of(holder)).collect();
        let edited = piles
            .iter()
            .filter(|pile| pile.is_edited())
            .filter_map(board_of);
        draft
            .changes
            .reset_boards
            .extend(edited.filter(|board| boards.contains(board)));
    }
    for (id, mut piles) in all {
        if is_piece(id) {
            piles.retain(|pile| {
                board_of(pile).is_none_or(|board| !draft.changes.reset_boards.contains(&board))
            });
        }
        restore_counts(edits, placer, draft, id, &piles);
    }
}

fn saved_piles<'a>(
    edits: &Edits,
    placer: &Placer,
    draft: &mut Draft,
    id: Id,
    label: &str,
    saved: &'a SavedEntity,
) -> Vec<Pile<'a>> {
    let old_start = |holder: &str| {
        let starts = edits.save.edition.as_ref()?.piles.get(label);
        Some(
            starts
                .and_then(|starts| starts.get(holder))
                .map_or(0, |start| (*start).clamp(0, limits::INTEGER)),
        )
    };
    let mut counts: Vec<(&str, i64, Option<i64>)> = saved
        .counts
        .iter()
        .map(|(holder, &count)| (holder.as_str(), count, old_start(holder)))
        .collect();
    if let Some(place) = &saved.place {
        // An edit has made a single thing a counted one. It becomes a pile of one, where the player left it.
        draft.changes.drop_name(&format!("the place of {label}"));
        counts.push((place, 1, None));
    }
    let mut piles = Vec::new();
    for (label, count, old_start) in counts {
        let found = edits.holder(label);
        match found {
            Some(Id::NOWHERE) => continue,
            Some(_) => {}
            None => draft.drop_entity(edits, label),
        }
        let holder = found.filter(|&holder| placer.can_stay(draft, id, holder));
        let new_start = holder.map_or(0, |holder| Slot::Count(id, holder).start(edits.world));
        piles.push(Pile {
            label,
            holder,
            count: count.clamp(0, limits::INTEGER),
            old_start,
            new_start,
        });
    }
    piles
}

/// Sets the counts of the counted thing `id`, and corrects them if an edit would change their total.
fn restore_counts(edits: &Edits, placer: &Placer, draft: &mut Draft, id: Id, piles: &[Pile]) {
    let surplus = set_counts(draft, id, piles);
    if edits.has_edition() && !edits.was_moved(id) && !piles.iter().any(Pile::is_edited) {
        return;
    }
    let is_total_known = edits.has_edition() || !edits.script_effects().creates(id);
    let mut surplus = if is_total_known { surplus } else { 0 };

    // The surplus is taken first from the piles that have lost their holder. The rest of each moves nearby.
    for pile in piles {
        if pile.holder.is_some() || pile.count == 0 {
            continue;
        }
        let removed = surplus.min(pile.count);
        surplus -= removed;
        draft.changes.recounted.insert(id);
        let holder = placer
            .nearest_place(draft, id, pile.label)
            .unwrap_or_else(|| placer.fallback_place(draft, id));
        if removed < pile.count && holder != Id::NOWHERE {
            let slot = Slot::Count(id, holder);
            draft.set(slot, draft.get(slot).saturating_add(pile.count - removed));
        }
    }
    take_from_untouched_piles(edits, draft, id, piles, surplus);
}

/// Sets the count of each pile that still has a holder. Returns the surplus: how many more there now are than the
/// world's starting total and play account for.
fn set_counts(draft: &mut Draft, id: Id, piles: &[Pile]) -> i64 {
    let mut gain_over_start = 0i64;
    let mut gain_in_play = 0i64;
    for pile in piles {
        let count = pile.restored_count();
        if let Some(holder) = pile.holder {
            draft.set(Slot::Count(id, holder), count);
            if draft.get(Slot::Count(id, holder)) < count {
                draft.changes.recounted.insert(id);
            }
        }
        gain_over_start = gain_over_start.saturating_add(count - pile.new_start);
        if let Some(old_start) = pile.old_start {
            gain_in_play = gain_in_play.saturating_add(pile.count - old_start);
        }
    }
    gain_over_start.saturating_sub(gain_in_play).max(0)
}

/// Removes up to `surplus` of `id` from the world's starting piles that are not among the saved `piles`.
fn take_from_untouched_piles(
    edits: &Edits,
    draft: &mut Draft,
    id: Id,
    piles: &[Pile],
    mut surplus: i64,
) {
    let touched: FxHashSet<Id> = piles.iter().filter_map(|pile| pile.holder).collect();
    for &holder in edits.world.index.piles.get(&id).into_iter().flatten() {
        if surplus > 0 && holder != Id::PLAYER && !touched.contains(&holder) {
            let slot = Slot::Count(id, holder);
            let removed = surplus.min(draft.get(slot));
            surplus -= removed;
            draft.set(slot, draft.get(slot) - removed);
            draft.changes.recounted.insert(id);
        }
    }
}
