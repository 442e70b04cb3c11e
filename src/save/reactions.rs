//! Matches a save's fired reactions with the world's reactions, and corrects the score if their points have changed.

use std::collections::VecDeque;

use rustc_hash::FxHashMap;

use super::clues::{self, Clues, Hashes, identifiers};
use super::edition::{self, ranks_among_equals};
use super::edits::Edits;
use super::format::Fired;
use super::legacy_reaction_clues;
use super::reaction_clues::{self, family};
use super::read::Draft;
use crate::engine::Slot;
use crate::world::{Id, Memory, MemoryId, Numbered};

const MAX_TRIGGERS_COMPARED: usize = 16;

/// For each of the save's fired reactions, the index of its match in `World::memories`, if it has one.
type Matches = Vec<Option<usize>>;

pub fn restore(edits: &Edits, draft: &mut Draft) {
    let mut matches = match_unedited(edits);
    if matches.contains(&None) {
        match_edited(edits, &mut matches);
    }
    for (saved, found) in edits.save.fired.iter().zip(&matches) {
        let Some(index) = *found else {
            draft.changes.drop_progress(&saved.key);
            continue;
        };
        let memory = &edits.world.memories[index];
        let id = MemoryId::from_index(index);
        for member in &saved.retired_for {
            let key = if memory.is_for_things {
                edits.entity(member).map(|thing| thing.0)
            } else {
                member.parse().ok()
            };
            if let Some(key) = key.filter(|_| memory.once) {
                draft.set(Slot::FiredFor(id, key), 1);
            }
        }
        let has_retired =
            memory.once && (saved.retired || saved.scored) && saved.retired_for.is_empty();
        draft.set(Slot::Fired(id), has_retired.into());
        draft.set(Slot::Scored(id), is_scored(saved, memory).into());
    }
    let saved = draft.get(Slot::Score);
    draft.set(Slot::Score, score(edits, &matches, saved));
    draft.changes.old_score = (draft.get(Slot::Score) != saved).then_some(saved);
}

/// Whether a reaction's points count as earned. A retired reaction cannot fire again, so it is owed any points that
/// an edit has given it.
fn is_scored(saved: &Fired, memory: &Memory) -> bool {
    memory.points != 0 && (saved.scored || saved.retired && memory.once)
}

/// Matches the reactions that have an `id`, and those whose key and text are both unchanged.
fn match_unedited(edits: &Edits) -> Matches {
    let mut by_id = FxHashMap::default();
    let mut by_place = FxHashMap::default();
    let mut duplicates: FxHashMap<(&str, u32), VecDeque<usize>> = FxHashMap::default();
    let places = ranks_among_equals(
        edits
            .world
            .memories
            .iter()
            .map(|memory| memory.key.as_str()),
    );
    for (index, memory) in edits.world.memories.iter().enumerate() {
        let fingerprint = Memory::fingerprint(&memory.texts);
        if is_id(&memory.key) {
            by_id.insert(memory.key.as_str(), index);
        } else {
            by_place.insert((memory.key.as_str(), fingerprint, places[index].0), index);
            duplicates
                .entry((&memory.key, fingerprint))
                .or_default()
                .push_back(index);
        }
    }
    let mut is_taken = vec![false; places.len()];
    let mut matches = Matches::new();
    for saved in &edits.save.fired {
        let key = saved.key.as_str();
        let found = by_id
            .remove(key)
            .or_else(|| by_place.remove(&(key, saved.fingerprint, saved.nth)));
        if let Some(index) = found {
            is_taken[index] = true;
        }
        matches.push(found);
    }
    // A reaction whose index among its key has changed takes the first free one with the same key and text.
    for (saved, found) in edits.save.fired.iter().zip(&mut matches) {
        let Some(duplicates) = duplicates.get_mut(&(saved.key.as_str(), saved.fingerprint)) else {
            continue;
        };
        while found.is_none()
            && let Some(index) = duplicates.pop_front()
        {
            if !is_taken[index] {
                *found = Some(index);
            }
        }
    }
    matches
}

/// Whether `key` is an `id` that the author gave. A key that is made from the triggers has a colon.
fn is_id(key: &str) -> bool {
    !key.contains(':')
}

/// Fills the gaps in `matches` by record linkage.
fn match_edited(edits: &Edits, matches: &mut Matches) {
    let (world, fired) = (edits.world, &edits.save.fired);
    let lost: Vec<usize> = (0..fired.len())
        .filter(|&at| matches[at].is_none())
        .collect();
    let (saved, mut candidates) = clues_for(edits, matches, &lost);
    // A reaction that is matched already, or that has not been edited since the save, is no candidate.
    for &index in matches.iter().flatten() {
        candidates[index] = Clues::default();
    }
    for (memory, clues) in world.memories.iter().zip(&mut candidates) {
        if edits.roster_has(edition::reaction_entry(memory)) == Some(true) {
            *clues = Clues::default();
        }
    }
    let may_pair = |record: usize, index: usize| {
        may_match(edits, &fired[lost[record]].key, &world.memories[index])
    };
    for (record, index) in clues::link_records(&saved, &candidates, may_pair) {
        matches[lost[record]] = Some(index);
    }
}

/// The clues to the fired reactions at the indexes `lost`, and the clues to all of the world's reactions.
fn clues_for(edits: &Edits, matches: &Matches, lost: &[usize]) -> (Vec<Hashes>, Vec<Clues>) {
    if let Some(edition) = &edits.save.edition {
        let noted_clues = |&at: &usize| match edition.fired.get(at) {
            Some(note) => note.clues.clone(),
            None => Hashes::default(),
        };
        let candidates = reaction_clues::of_world(edits.world, &edits.renames.aliases);
        return (lost.iter().map(noted_clues).collect(), candidates);
    }
    let unexplained = edits.save.score.saturating_sub(earned(edits, matches));
    let lost: Vec<&Fired> = lost.iter().map(|&at| &edits.save.fired[at]).collect();
    let saved = lost
        .iter()
        .map(|saved| legacy_reaction_clues::of_saved(edits, saved, unexplained));
    (
        saved.collect(),
        legacy_reaction_clues::of_world(edits, &lost),
    )
}

/// Whether `memory` can be the reaction that had `key`. It cannot if it is about other things than that one was.
fn may_match(edits: &Edits, key: &str, memory: &Memory) -> bool {
    let Some((kind, triggers)) = key.split_once(':') else {
        return true;
    };
    if family(kind) != family(&memory.kind) {
        return false;
    }
    let before = subjects(kind, triggers.split(','));
    let now = subjects(&memory.kind, memory.triggers.iter().map(String::as_str));
    before
        .iter()
        .any(|before| now.iter().any(|now| may_share_subject(edits, before, now)))
}

/// For each trigger, the words that may be the ids of things: a rule's slots, or the NPC that speaks.
fn subjects<'a>(kind: &'a str, triggers: impl Iterator<Item = &'a str>) -> Vec<Vec<&'a str>> {
    let triggers = triggers.take(MAX_TRIGGERS_COMPARED);
    match family(kind) {
        "rule" => triggers
            .map(|trigger| identifiers(trigger).skip(1).take(2).collect())
            .collect(),
        "talk" => triggers.map(|npc| vec![npc.trim()]).collect(),
        "topic" => vec![identifiers(kind).skip(2).collect()],
        _ => vec![Vec::new()],
    }
}

/// Whether a saved trigger with the subjects `before` can be about the same thing as one with the subjects `now`.
fn may_share_subject(edits: &Edits, before: &[&str], now: &[&str]) -> bool {
    let things: Vec<Id> = now.iter().filter_map(|id| edits.world.find(id)).collect();
    if before.is_empty() || things.is_empty() {
        return true;
    }
    // A thing that is gone may have been renamed, but not to one that the save knows as another.
    let has_unknown_thing = things
        .iter()
        .any(|&id| !edits.renames.is_named(&edits.world.entity(id).id));
    before.iter().any(|id| {
        edits
            .entity(id)
            .map_or(has_unknown_thing, |thing| things.contains(&thing))
    })
}

/// The points that the matched reactions are worth in this world.
fn earned(edits: &Edits, matches: &Matches) -> i64 {
    let mut total = 0i64;
    for (saved, found) in edits.save.fired.iter().zip(matches) {
        let Some(index) = *found else { continue };
        let memory = &edits.world.memories[index];
        if is_scored(saved, memory) {
            total = total.saturating_add(memory.points);
        }
    }
    total
}

/// The score of a player who had done the same in this world, as nearly as the save can tell.
fn score(edits: &Edits, matches: &Matches, saved_score: i64) -> i64 {
    let Some(edition) = &edits.save.edition else {
        return legacy_score(edits, matches, saved_score);
    };
    let mut earned_before = 0i64;
    for (saved, note) in edits.save.fired.iter().zip(&edition.fired) {
        if saved.scored {
            earned_before = earned_before.saturating_add(note.points);
        }
    }
    let score = saved_score
        .saturating_sub(earned_before)
        .saturating_add(earned(edits, matches));
    let max_score = edits.world.settings.max_score;
    if saved_score <= edition.world.max_score && max_score > 0 {
        score.min(max_score)
    } else {
        score
    }
}

/// The score for a legacy save, which does not say what each reaction was worth.
fn legacy_score(edits: &Edits, matches: &Matches, saved_score: i64) -> i64 {
    let (world, fired) = (edits.world, &edits.save.fired);
    if !edits.script_effects().changes_score {
        // All points come from reactions, so the score can be added up afresh.
        let has_scored = fired.iter().any(|saved| saved.scored);
        return if has_scored {
            earned(edits, matches)
        } else {
            saved_score
        };
    }
    let max_score = world.settings.max_score;
    let has_lost_points = fired
        .iter()
        .zip(matches)
        .any(|(saved, found)| saved.scored && found.is_none());
    if !has_lost_points || max_score <= 0 {
        return saved_score;
    }
    // The points that are still to be earned must not take the score past the maximum.
    let all_points = world
        .memories
        .iter()
        .map(|memory| memory.points.max(0))
        .fold(0, i64::saturating_add);
    let unearned = all_points.saturating_sub(earned(edits, matches));
    saved_score.min(max_score.saturating_sub(unearned).max(0))
}
