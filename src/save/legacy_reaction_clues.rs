//! The clues to an edited reaction in a legacy save, which has only the reaction's key, its hash, and its index
//! among those with that key.

use super::clues::{Clues, Hashes, MATCH_THRESHOLD, replace_identifiers};
use super::edits::Edits;
use super::format::Fired;
use super::legacy_renames::should_be_named;
use super::reaction_clues::{SavedKey, normalized, saved_keys};
use super::renames::Aliases;
use crate::world::Memory;

/// How many conditions of lost events are tried on each event.
const MAX_CONDITIONS: usize = 32;

/// The clues to a fired reaction. `unexplained` is the part of the score that no matched reaction accounts for.
pub fn of_saved(edits: &Edits, saved: &Fired, unexplained: i64) -> Hashes {
    let mut clues = Clues::default();
    clues.add_unweighted(&["print", &saved.fingerprint.to_string()]);
    let Some((kind, triggers)) = saved.key.split_once(':') else {
        return clues.hashes();
    };
    let key = normalized(&saved.key);
    clues.add_unweighted(&["nth", &key, &saved.nth.to_string()]);
    clues.add_unweighted(&["place", &key, &saved.nth.to_string(), &saved.of.to_string()]);
    let points = if saved.scored { unexplained } else { 0 }.to_string();
    for trigger in triggers.split(|letter| letter == ',' && kind == "rule") {
        clues.add_unweighted(&["trigger", kind, &normalized(trigger)]);
        let is_gone =
            |word: &str| edits.save.entities.contains_key(word) && edits.entity(word).is_none();
        let blanked = replace_identifiers(&format!("{kind} {trigger}"), |word| {
            is_gone(word).then_some("_")
        });
        clues.add_unweighted(&["blanked", &normalized(&blanked)]);
        clues.add_unweighted(&["blanked", &normalized(&blanked), &points]);
        if saved.of == 1 {
            clues.add_unweighted(&["only trigger", kind, &normalized(trigger)]);
            clues.add_unweighted(&["points", kind, &normalized(trigger), &points]);
        }
    }
    clues.hashes()
}

/// The clues to each of the world's reactions, to be matched with [`of_saved`].
/// `lost` are the fired reactions that have no match yet.
pub fn of_world(edits: &Edits, lost: &[&Fired]) -> Vec<Clues> {
    let aliases = &edits.renames.aliases;
    let old_conditions: Vec<&str> = lost
        .iter()
        .filter_map(|saved| saved.key.strip_prefix("event:"))
        .take(MAX_CONDITIONS)
        .collect();
    let keys = saved_keys(edits.world, aliases);
    let mut all = Vec::new();
    for (memory, key) in edits.world.memories.iter().zip(&keys) {
        let mut clues = Clues::default();
        add_fingerprints(&mut clues, memory, aliases, &old_conditions);
        add_key(&mut clues, edits, key, memory.points);
        all.push(clues);
    }
    all
}

/// Adds each hash that the reaction's text may have had when the save was made.
fn add_fingerprints(
    clues: &mut Clues,
    memory: &Memory,
    aliases: &Aliases,
    old_conditions: &[&str],
) {
    // Rules that only score all have one hash, which proves little.
    let only_scores = memory.texts.iter().all(String::is_empty);
    let weight = if only_scores { 3 } else { 20 };
    let current = Memory::fingerprint(&memory.texts);
    for fingerprint in aliases
        .saved_fingerprints(memory)
        .into_iter()
        .chain([current])
    {
        clues.add(weight, &["print", &fingerprint.to_string()]);
    }
    // An event's key is its condition, so the rest of its text can be recognised even if that has changed.
    if memory.kind == "event" && memory.texts[1..].iter().any(|text| !text.is_empty()) {
        let mut texts = memory.texts.each_ref().map(|text| aliases.saved_text(text));
        for condition in old_conditions {
            texts[0] = condition.to_string();
            clues.add(
                MATCH_THRESHOLD,
                &["print", &Memory::fingerprint(&texts).to_string()],
            );
        }
    }
}

/// Adds the clues that come from the reaction's key and triggers.
fn add_key(clues: &mut Clues, edits: &Edits, saved_key: &SavedKey, points: i64) {
    let (world, renames) = (edits.world, &edits.renames);
    let may_be_renamed = |word: &str| {
        !renames.is_named(word)
            && world
                .find(word)
                .is_some_and(|id| should_be_named(renames, world, id))
    };
    let SavedKey {
        kind,
        triggers,
        key,
        nth,
        of,
    } = saved_key;
    clues.add(1, &["nth", key, &nth.to_string()]);
    clues.add(3, &["place", key, &nth.to_string(), &of.to_string()]);
    let points = points.to_string();
    for trigger in triggers {
        clues.add(5, &["trigger", kind, &normalized(trigger)]);
        if !trigger.is_empty() {
            clues.add(3, &["only trigger", kind, &normalized(trigger)]);
            clues.add(5, &["points", kind, &normalized(trigger), &points]);
        }
        // With the renamed ids blanked out on both sides, the old trigger and the new one are equal.
        let whole = format!("{kind} {trigger}");
        let blanked = replace_identifiers(&whole, |word| may_be_renamed(word).then_some("_"));
        if blanked != whole {
            clues.add(5, &["blanked", &normalized(&blanked)]);
            clues.add(3, &["blanked", &normalized(&blanked), &points]);
        }
    }
}
