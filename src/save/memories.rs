//! Finds the reactions that a save has as fired, and brings the score into line with them.

use std::collections::VecDeque;

use rustc_hash::FxHashMap;

use super::clues::{self, Clues, Hashes, identifiers};
use super::edition::{self, places_among_equals};
use super::edits::Edits;
use super::format::Fired;
use super::key_clues;
use super::memory_clues::{self, family};
use super::read::Draft;
use crate::engine::Slot;
use crate::world::{Id, Memory, MemoryId, Numbered};

const MOST_TRIGGERS_COMPARED: usize = 16;

/// For each of the save's fired reactions, its place among the world's memories.
type Matches = Vec<Option<usize>>;

pub fn restore(edits: &Edits, draft: &mut Draft) {
    let mut matches = unedited(edits);
    if matches.contains(&None) {
        match_edited(edits, &mut matches);
    }
    for (saved, found) in edits.save.fired.iter().zip(&matches) {
        let Some(index) = *found else {
            draft.changes.drop_progress(&saved.key);
            continue;
        };
        let memory = &edits.world.memories[index];
        draft.set(
            Slot::Fired(MemoryId::from_index(index)),
            (memory.once && (saved.retired || saved.scored)).into(),
        );
        draft.set(
            Slot::Scored(MemoryId::from_index(index)),
            is_scored(saved, memory).into(),
        );
    }
    let saved = draft.get(Slot::Score);
    draft.set(Slot::Score, score(edits, &matches, saved));
    draft.changes.old_score = (draft.get(Slot::Score) != saved).then_some(saved);
}

/// A retired reaction cannot fire again, so it is owed any points that it has been given since.
fn is_scored(saved: &Fired, memory: &Memory) -> bool {
    memory.points != 0 && (saved.scored || saved.retired && memory.once)
}

/// The matches by `id`, and by key and text together.
fn unedited(edits: &Edits) -> Matches {
    let mut by_id = FxHashMap::default();
    let mut by_place = FxHashMap::default();
    let mut twins: FxHashMap<(&str, u32), VecDeque<usize>> = FxHashMap::default();
    let places = places_among_equals(
        edits
            .world
            .memories
            .iter()
            .map(|memory| memory.key.as_str()),
    );
    for (index, memory) in edits.world.memories.iter().enumerate() {
        let print = Memory::fingerprint(&memory.texts);
        if is_id(&memory.key) {
            by_id.insert(memory.key.as_str(), index);
        } else {
            by_place.insert((memory.key.as_str(), print, places[index].0), index);
            twins
                .entry((&memory.key, print))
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
            .or_else(|| by_place.remove(&(key, saved.print, saved.nth)));
        if let Some(index) = found {
            is_taken[index] = true;
        }
        matches.push(found);
    }
    for (saved, found) in edits.save.fired.iter().zip(&mut matches) {
        let Some(twins) = twins.get_mut(&(saved.key.as_str(), saved.print)) else {
            continue;
        };
        while found.is_none()
            && let Some(index) = twins.pop_front()
        {
            *found = Some(index).filter(|&index| !is_taken[index]);
        }
    }
    matches
}

fn is_id(key: &str) -> bool {
    !key.contains(':')
}

fn match_edited(edits: &Edits, matches: &mut Matches) {
    let (world, fired) = (edits.world, &edits.save.fired);
    let lost: Vec<usize> = (0..fired.len())
        .filter(|&at| matches[at].is_none())
        .collect();
    let (saved, mut candidates): (Vec<Hashes>, _) = match &edits.save.edition {
        Some(edition) => {
            let clues = |&at: &usize| {
                edition
                    .fired
                    .get(at)
                    .map(|note| note.clues.clone())
                    .unwrap_or_default()
            };
            (
                lost.iter().map(clues).collect(),
                memory_clues::of_world(world, &edits.renames.aliases),
            )
        }
        None => {
            let unexplained = edits.save.score.saturating_sub(earned(edits, matches));
            let lost: Vec<&Fired> = lost.iter().map(|&at| &fired[at]).collect();
            let saved = lost
                .iter()
                .map(|saved| key_clues::of_saved(edits, saved, unexplained));
            (saved.collect(), key_clues::of_world(edits, &lost))
        }
    };
    // A reaction that is matched already, or that has not been edited since the save, is no candidate.
    for &index in matches.iter().flatten() {
        candidates[index] = Clues::default();
    }
    for (memory, clues) in world.memories.iter().zip(&mut candidates) {
        if edits.roster_has(edition::memory_entry(memory)) == Some(true) {
            *clues = Clues::default();
        }
    }
    let may_pair = |record: usize, index: usize| {
        may_be(edits, &fired[lost[record]].key, &world.memories[index])
    };
    for (record, index) in clues::pair_up(&saved, &candidates, may_pair) {
        matches[lost[record]] = Some(index);
    }
}

/// Whether `memory` can be the reaction that had `key`. It cannot if it is about other things than that one was.
fn may_be(edits: &Edits, key: &str, memory: &Memory) -> bool {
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
    let triggers = triggers.take(MOST_TRIGGERS_COMPARED);
    match family(kind) {
        "rule" => triggers
            .map(|trigger| identifiers(trigger).skip(1).take(2).collect())
            .collect(),
        "talk" => triggers.map(|npc| vec![npc.trim()]).collect(),
        "topic" => vec![identifiers(kind).skip(2).collect()],
        _ => vec![Vec::new()],
    }
}

fn may_share_subject(edits: &Edits, before: &[&str], now: &[&str]) -> bool {
    let things: Vec<Id> = now.iter().filter_map(|id| edits.world.find(id)).collect();
    if before.is_empty() || things.is_empty() {
        return true;
    }
    // A thing that is gone may have been renamed, but not to one that the save knows as another.
    let has_stranger = things
        .iter()
        .any(|&id| !edits.renames.is_named(&edits.world.entity(id).id));
    before.iter().any(|id| {
        edits
            .entity(id)
            .map_or(has_stranger, |thing| things.contains(&thing))
    })
}

/// The points that the matched reactions are worth in this world.
fn earned(edits: &Edits, matches: &Matches) -> i64 {
    let memories = matches
        .iter()
        .map(|found| found.map(|index| &edits.world.memories[index]));
    let points = |(saved, memory): (&Fired, Option<&Memory>)| {
        memory
            .filter(|memory| is_scored(saved, memory))
            .map(|memory| memory.points)
    };
    edits
        .save
        .fired
        .iter()
        .zip(memories)
        .filter_map(points)
        .fold(0, i64::saturating_add)
}

/// The score of a player who had done the same in this world, as nearly as the save can tell.
fn score(edits: &Edits, matches: &Matches, saved: i64) -> i64 {
    let (world, fired) = (edits.world, &edits.save.fired);
    let most = world.settings.max_score;
    if let Some(edition) = &edits.save.edition {
        let scored = fired
            .iter()
            .zip(&edition.fired)
            .filter(|(saved, _)| saved.scored);
        let was_earned = scored
            .map(|(_, note)| note.points)
            .fold(0, i64::saturating_add);
        let score = saved
            .saturating_sub(was_earned)
            .saturating_add(earned(edits, matches));
        let was_within = saved <= edition.world.max_score;
        return if was_within && most > 0 {
            score.min(most)
        } else {
            score
        };
    }
    let has_lost_points = fired
        .iter()
        .zip(matches)
        .any(|(saved, found)| saved.scored && found.is_none());
    if !edits.scripted().changes_score {
        let has_scored = fired.iter().any(|saved| saved.scored);
        return if has_scored {
            earned(edits, matches)
        } else {
            saved
        };
    }
    if has_lost_points && most > 0 {
        let in_all = world
            .memories
            .iter()
            .map(|memory| memory.points.max(0))
            .fold(0, i64::saturating_add);
        let to_come = in_all.saturating_sub(earned(edits, matches));
        return saved.min(most.saturating_sub(to_come).max(0));
    }
    saved
}
