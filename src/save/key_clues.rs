//! The clues to an edited reaction in a save with no notes, which has only its key, its hash and its place.

use super::clues::{Clues, ENOUGH, Hashes, replace_identifiers};
use super::edits::Edits;
use super::format::Fired;
use super::inferred_renames::should_be_named;
use super::memory_clues::{SavedKey, saved_keys, squeezed};
use crate::world::Memory;

/// How many conditions of lost events are tried on each event.
const MOST_CONDITIONS: usize = 32;

/// The clues that a save with no notes gives. `unexplained` is the score that no matched reaction accounts for.
pub fn of_saved(edits: &Edits, saved: &Fired, unexplained: i64) -> Hashes {
    let mut clues = Clues::default();
    clues.add(0, &["print", &saved.print.to_string()]);
    let Some((kind, triggers)) = saved.key.split_once(':') else {
        return clues.hashes();
    };
    let key = squeezed(&saved.key);
    clues.add(0, &["nth", &key, &saved.nth.to_string()]);
    clues.add(
        0,
        &["place", &key, &saved.nth.to_string(), &saved.of.to_string()],
    );
    let points = if saved.scored { unexplained } else { 0 }.to_string();
    for trigger in triggers.split(|letter| letter == ',' && kind == "rule") {
        clues.add(0, &["trigger", kind, &squeezed(trigger)]);
        let is_gone =
            |word: &str| edits.save.entities.contains_key(word) && edits.entity(word).is_none();
        let blanked = replace_identifiers(&format!("{kind} {trigger}"), |word| {
            is_gone(word).then_some("_")
        });
        clues.add(0, &["blanked", &squeezed(&blanked)]);
        clues.add(0, &["blanked", &squeezed(&blanked), &points]);
        if saved.of == 1 {
            clues.add(0, &["only trigger", kind, &squeezed(trigger)]);
            clues.add(0, &["points", kind, &squeezed(trigger), &points]);
        }
    }
    clues.hashes()
}

/// For each memory, the clues that can meet those of [`of_saved`].
pub fn of_world(edits: &Edits, lost: &[&Fired]) -> Vec<Clues> {
    let (world, renames) = (edits.world, &edits.renames);
    let keys = saved_keys(world, &renames.aliases);
    let is_newcomer = |word: &str| {
        !renames.is_named(word)
            && world
                .find(word)
                .is_some_and(|id| should_be_named(renames, world, id))
    };
    let old_conditions: Vec<&str> = lost
        .iter()
        .filter_map(|saved| saved.key.strip_prefix("event:"))
        .take(MOST_CONDITIONS)
        .collect();
    let mut all = Vec::new();
    for (at, memory) in world.memories.iter().enumerate() {
        let mut clues = Clues::default();
        // Rules that only score all have one hash, which proves little.
        let weight = if memory.texts.iter().all(String::is_empty) {
            3
        } else {
            20
        };
        for print in renames
            .aliases
            .saved_fingerprints(memory)
            .into_iter()
            .chain([Memory::fingerprint(&memory.texts)])
        {
            clues.add(weight, &["print", &print.to_string()]);
        }
        // An event's key is its condition, so the rest of its text can be recognised even if that has changed.
        if memory.kind == "event" && memory.texts[1..].iter().any(|text| !text.is_empty()) {
            let mut texts = memory
                .texts
                .each_ref()
                .map(|text| renames.aliases.saved_text(text));
            for condition in &old_conditions {
                texts[0] = condition.to_string();
                clues.add(ENOUGH, &["print", &Memory::fingerprint(&texts).to_string()]);
            }
        }
        let SavedKey {
            kind,
            triggers,
            key,
            nth,
            of,
        } = &keys[at];
        clues.add(1, &["nth", key, &nth.to_string()]);
        clues.add(3, &["place", key, &nth.to_string(), &of.to_string()]);
        let points = memory.points.to_string();
        for trigger in triggers {
            clues.add(5, &["trigger", kind, &squeezed(trigger)]);
            if !trigger.is_empty() {
                clues.add(3, &["only trigger", kind, &squeezed(trigger)]);
                clues.add(5, &["points", kind, &squeezed(trigger), &points]);
            }
            let whole = format!("{kind} {trigger}");
            let blanked = replace_identifiers(&whole, |word| is_newcomer(word).then_some("_"));
            if blanked != whole {
                clues.add(5, &["blanked", &squeezed(&blanked)]);
                clues.add(3, &["blanked", &squeezed(&blanked), &points]);
            }
        }
        all.push(clues);
    }
    all
}
