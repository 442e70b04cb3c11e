//! Restores counted things.
//!
//! A save holds only the piles that play has changed. If the author moves a pile that the player has taken from, the
//! two together would make more than there ever were. So the total is kept: the world's, plus what play made or used up.

use rustc_hash::FxHashSet;

use super::edits::Edits;
use super::format::SavedEntity;
use super::places::Surroundings;
use super::read::Draft;
use crate::diagnostic::limits;
use crate::engine::Slot;
use crate::world::{Id, Quality};

struct Pile<'a> {
    label: &'a str,
    /// None if it is gone, or no longer fit to hold the pile.
    holder: Option<Id>,
    count: i64,
    /// What the holder started with when the save was made, if the save says.
    old_start: Option<i64>,
    new_start: i64,
}

impl Pile<'_> {
    fn is_edited(&self) -> bool {
        // A save never holds a count that equals the start, so one that does shows that the start has changed.
        self.holder.is_none()
            || self
                .old_start
                .map_or(self.count == self.new_start, |old| old != self.new_start)
    }
}

pub fn restore(edits: &Edits, surroundings: &Surroundings, draft: &mut Draft) {
    let mut all = Vec::new();
    for (label, saved) in &edits.save.entities {
        if let Some(id) = edits
            .entity(label)
            .filter(|&id| edits.world.has(id, Quality::Counted))
        {
            all.push((
                id,
                saved_piles(edits, surroundings, draft, id, label, saved),
            ));
        }
    }
    let board_of = |pile: &Pile| {
        surroundings
            .position(pile.label)
            .map(|(board, ..)| board.id)
    };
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
        lay_out(edits, surroundings, draft, id, &piles);
    }
}

fn saved_piles<'a>(
    edits: &Edits,
    surroundings: &Surroundings,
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
        // What was a single thing is counted. It is one of the world's, wherever the player left it.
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
        let holder = found.filter(|&holder| surroundings.can_stay(draft, id, holder));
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

fn lay_out(edits: &Edits, surroundings: &Surroundings, draft: &mut Draft, id: Id, piles: &[Pile]) {
    // How many more there are than the world starts with, and how many more play had made.
    let mut gain = 0i64;
    let mut saved_gain = 0i64;
    for pile in piles {
        let added = pile
            .old_start
            .filter(|_| pile.holder.is_some())
            .map_or(0, |old| pile.new_start - old);
        // What the player holds is theirs, whatever a new game would start with.
        let count = if pile.holder == Some(Id::PLAYER) {
            pile.count
        } else {
            pile.count.saturating_add(added).max(0)
        };
        if let Some(holder) = pile.holder {
            draft.set(Slot::Count(id, holder), count);
            if draft.get(Slot::Count(id, holder)) < count {
                draft.changes.recounted.insert(id);
            }
        }
        gain = gain.saturating_add(count - pile.new_start);
        saved_gain = saved_gain.saturating_add(pile.old_start.map_or(0, |old| pile.count - old));
    }
    if edits.has_notes() && !edits.was_moved(id) && !piles.iter().any(Pile::is_edited) {
        return;
    }
    let is_total_known = edits.has_notes() || !edits.scripted().creates(id);
    let mut excess = if is_total_known {
        gain.saturating_sub(saved_gain).max(0)
    } else {
        0
    };

    for pile in piles
        .iter()
        .filter(|pile| pile.holder.is_none() && pile.count > 0)
    {
        let removed = excess.min(pile.count);
        excess -= removed;
        draft.changes.recounted.insert(id);
        let holder = surroundings
            .near(draft, id, pile.label)
            .unwrap_or_else(|| surroundings.last_resort(draft, id));
        if removed < pile.count && holder != Id::NOWHERE {
            let slot = Slot::Count(id, holder);
            draft.set(slot, draft.get(slot).saturating_add(pile.count - removed));
        }
    }
    let touched: FxHashSet<Id> = piles.iter().filter_map(|pile| pile.holder).collect();
    for &holder in edits.world.index.piles.get(&id).into_iter().flatten() {
        if excess > 0 && holder != Id::PLAYER && !touched.contains(&holder) {
            let slot = Slot::Count(id, holder);
            let removed = excess.min(draft.get(slot));
            excess -= removed;
            draft.set(slot, draft.get(slot) - removed);
            draft.changes.recounted.insert(id);
        }
    }
}
