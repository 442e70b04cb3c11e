//! Finds renames for a legacy save. With no notes to go by, the clues come from the ids themselves, from the hashes
//! of fired rules, and from what the player must have seen.

use std::collections::BTreeSet;

use rustc_hash::{FxHashMap, FxHashSet};

use super::clues::{self, Clues, Hashes, MATCH_THRESHOLD, identifiers};
use super::format::Save;
use super::renames::Renames;
use super::{reachability, rename_clues};
use crate::world::words::lower;
use crate::world::{Id, Memory, Quality, Symbol, World};

/// How many bytes of rules may be hashed again to test guesses.
const MAX_BYTES_REHASHED: usize = 16 << 20;

/// Pairs `missing` ids with the symbols that they have become.
pub fn find<'s>(
    renames: &Renames,
    world: &World,
    save: &Save,
    missing: &[&'s str],
) -> Vec<(&'s str, Symbol)> {
    let is_unnamed = |&symbol: &Symbol| !renames.is_named(rename_clues::id_of(world, symbol));
    let symbols: Vec<Symbol> = rename_clues::symbols(world).filter(is_unnamed).collect();
    let proofs = proved_by_rules(renames, world, save, missing);
    let lost_rooms = missing
        .iter()
        .filter(|id| role_in(save, id) == "room")
        .count();
    let saved = |id: &&str| saved_clues(save, id, lost_rooms);
    let candidate = |&symbol: &Symbol| {
        let mut clues = candidate_clues(renames, world, symbol);
        let id = lower(rename_clues::id_of(world, symbol));
        for old in proofs.get(&*id).into_iter().flatten() {
            clues.add(2 * MATCH_THRESHOLD, &["proof", old]);
        }
        clues
    };
    let saved: Vec<Hashes> = missing.iter().map(saved).collect();
    let candidates: Vec<Clues> = symbols.iter().map(candidate).collect();
    let may_pair =
        |old: usize, new: usize| role_in(save, missing[old]) == role_of(world, symbols[new]);
    let pairs = clues::link_records(&saved, &candidates, may_pair);
    pairs
        .into_iter()
        .map(|(old, new)| (missing[old], symbols[new]))
        .collect()
}

/// The clues to an id that the world has lost. `lost_rooms` is the number of rooms that it has lost in all.
fn saved_clues(save: &Save, id: &str, lost_rooms: usize) -> Hashes {
    let role = role_in(save, id);
    let mut clues = Clues::default();
    clues.add_unweighted(&["proof", id]);
    clues.add_unweighted(&[role, "name", &lower(id).replace('_', " ")]);
    clues.add_unweighted(&[role, "expected"]);
    if role == "room" && lost_rooms == 1 {
        clues.add_unweighted(&["the lost room"]);
    }
    clues.add_unweighted(&[role, "noun", last_word(&lower(id), '_')]);
    clues.hashes()
}

fn last_word(text: &str, separator: char) -> &str {
    text.rsplit(separator).next().unwrap_or(text)
}

/// The clues to a symbol that the save does not name, to be matched with [`saved_clues`].
fn candidate_clues(renames: &Renames, world: &World, symbol: Symbol) -> Clues {
    let mut clues = Clues::default();
    let Symbol::Entity(id) = symbol else {
        return clues;
    };
    let role = role_of(world, symbol);
    let entity = world.entity(id);
    let name = lower(entity.name.constant().unwrap_or_default());
    clues.add(4, &[role, "name", &name]);
    clues.add(4, &[role, "noun", last_word(&name, ' ')]);
    clues.add(4, &[role, "noun", last_word(&lower(&entity.id), '_')]);
    if let Some(detail) = world.thing(id).filter(|_| world.has(id, Quality::Detail)) {
        // Scenery that has become a detail has lost its id, which is likely to be among its words.
        for phrase in detail.phrases.iter().filter(|phrase| ***phrase != *name) {
            clues.add(4, &[role, "name", phrase]);
        }
    }
    if should_be_named(renames, world, id) {
        clues.add(4, &[role, "expected"]);
        if role == "room" {
            clues.add(4, &["the lost room"]);
        }
    }
    clues
}

/// Whether the player would have come across `id`, so that the save would name it if it had this id then.
pub fn should_be_named(renames: &Renames, world: &World, id: Id) -> bool {
    let is_named = |id: Id| renames.is_named(&world.entity(world.area_of(id)).id);
    if let Some(thing) = world.thing(id) {
        let mut holders = thing
            .places
            .iter()
            .chain(thing.counts.iter().map(|(holder, _)| holder));
        return holders.any(|&holder| is_named(holder));
    }
    let is_known_thing =
        |&inner: &Id| world.thing(inner).is_some_and(|it| it.places.len() < 2) && is_named(inner);
    let holds_known_thing = world
        .index
        .contents
        .get(&id)
        .into_iter()
        .flatten()
        .any(is_known_thing);
    let is_start = matches!(world.settings.start[..], [start] if world.area_of(start) == id);
    is_start || holds_known_thing && reachability::exits(world, id).any(|(_, to)| is_named(to))
}

/// Tests guesses at renames against the hashes of fired rules. If putting a missing id in place of a new one gives a
/// rule the hash that the save has, that proves the rename. The result maps each new id to the old ids so proved.
fn proved_by_rules<'s>(
    renames: &Renames,
    world: &World,
    save: &Save,
    missing: &[&'s str],
) -> FxHashMap<String, Vec<&'s str>> {
    let fired: FxHashSet<(&str, u32)> = save
        .fired
        .iter()
        .map(|fired| (fired.key.as_str(), fired.fingerprint))
        .collect();
    let mut proofs: FxHashMap<String, Vec<&str>> = FxHashMap::default();
    let fingerprints: FxHashSet<u32> = save.fired.iter().map(|fired| fired.fingerprint).collect();
    let mut work = 0;
    for memory in &world.memories {
        if fired.contains(&(memory.key.as_str(), Memory::fingerprint(&memory.texts))) {
            continue;
        }
        let length: usize = memory
            .texts
            .iter()
            .chain([&memory.key])
            .map(String::len)
            .sum();
        let without_guess = renames.aliases.saved_fingerprints(memory);
        for new in rename_candidates(renames, world, memory) {
            for &old in missing {
                work += length + 64 * renames.aliases.count();
                if work > MAX_BYTES_REHASHED {
                    return proofs;
                }
                let mut guess = renames.aliases.clone();
                guess.insert(&new, old);
                let key = guess.saved_text(&memory.key).to_lowercase();
                // A hash that comes out right only with the guess is proof, whatever has become of the key.
                let is_proof = |fingerprint: u32| {
                    fired.contains(&(key.as_str(), fingerprint))
                        || !without_guess.contains(&fingerprint)
                            && fingerprints.contains(&fingerprint)
                };
                if guess.saved_fingerprints(memory).into_iter().any(is_proof) {
                    proofs.entry(new.clone()).or_default().push(old);
                }
            }
        }
    }
    proofs
}

/// The ids in a reaction that the save does not name, and that may therefore be new names.
fn rename_candidates(renames: &Renames, world: &World, memory: &Memory) -> BTreeSet<String> {
    // Rules that only score all have one hash, which proves little. So the player must also have met the thing.
    let only_scores = memory.texts.iter().all(String::is_empty);
    let was_met = |id: &str| {
        world
            .find(id)
            .is_some_and(|id| should_be_named(renames, world, id))
    };
    let texts = memory.texts.iter().chain([&memory.key]);
    texts
        .flat_map(|text| identifiers(text))
        .map(|word| lower(word).into_owned())
        .filter(|id| world.symbols.contains_key(id.as_str()) && !renames.is_named(id))
        .filter(|id| !only_scores || was_met(id))
        .collect()
}

/// What a legacy save shows an id to have been. A board is named only through its cells.
fn role_in(save: &Save, id: &str) -> &'static str {
    if save.vars.contains_key(id) {
        return "var";
    }
    match save.entities.get(id) {
        Some(entity) if entity.visited.is_some() => "room",
        Some(_) => "thing",
        None => "board",
    }
}

fn role_of(world: &World, symbol: Symbol) -> &'static str {
    match symbol {
        Symbol::Var(_) => "var",
        Symbol::Kind(_) => "kind",
        Symbol::Entity(id) if world.has(id, Quality::Room) => "room",
        Symbol::Entity(id) if world.thing(id).is_some() => "thing",
        Symbol::Entity(id) if world.board(id).is_some() => "board",
        Symbol::Entity(_) => "builtin",
    }
}
