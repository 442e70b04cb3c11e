//! Finds renames for a save with no notes, from the ids themselves, the fired rules and what the player must have seen.

use std::collections::BTreeSet;

use rustc_hash::{FxHashMap, FxHashSet};

use super::clues::{self, Clues, ENOUGH, Hashes, identifiers};
use super::format::Save;
use super::renames::Renames;
use super::{reach, rename_clues};
use crate::world::words::lower;
use crate::world::{Id, Memory, Quality, Symbol, World};

/// How many bytes of rules may be hashed again to test guesses.
const MOST_REHASHED: usize = 16 << 20;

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
    let saved = |id: &&str| {
        let role = role_in(save, id);
        let mut clues = Clues::default();
        clues.add(0, &["proof", id]);
        clues.add(0, &[role, "name", &lower(id).replace('_', " ")]);
        clues.add(0, &[role, "expected"]);
        if role == "room" && lost_rooms == 1 {
            clues.add(0, &["the lost room"]);
        }
        if let Some(noun) = lower(id).rsplit('_').next() {
            clues.add(0, &[role, "noun", noun]);
        }
        clues.hashes()
    };
    let candidate = |&symbol: &Symbol| {
        let mut clues = inferred_clues(renames, world, symbol);
        for old in proofs
            .get(&*lower(rename_clues::id_of(world, symbol)))
            .into_iter()
            .flatten()
        {
            clues.add(2 * ENOUGH, &["proof", old]);
        }
        clues
    };
    let saved: Vec<Hashes> = missing.iter().map(saved).collect();
    let candidates: Vec<Clues> = symbols.iter().map(candidate).collect();
    let may_pair =
        |old: usize, new: usize| role_in(save, missing[old]) == role_of(world, symbols[new]);
    let pairs = clues::pair_up(&saved, &candidates, may_pair);
    pairs
        .into_iter()
        .map(|(old, new)| (missing[old], symbols[new]))
        .collect()
}

fn inferred_clues(renames: &Renames, world: &World, symbol: Symbol) -> Clues {
    let mut clues = Clues::default();
    let Symbol::Entity(id) = symbol else {
        return clues;
    };
    let role = role_of(world, symbol);
    let entity = world.entity(id);
    let name = lower(entity.name.constant().unwrap_or_default());
    clues.add(4, &[role, "name", &name]);
    for noun in [
        name.rsplit(' ').next(),
        lower(&entity.id).rsplit('_').next(),
    ]
    .into_iter()
    .flatten()
    {
        clues.add(4, &[role, "noun", noun]);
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
    is_start || holds_known_thing && reach::exits(world, id).any(|(_, to)| is_named(to))
}

/// By new id, the missing ids that give a rule the hash of a fired one when they are put in its place.
fn proved_by_rules<'s>(
    renames: &Renames,
    world: &World,
    save: &Save,
    missing: &[&'s str],
) -> FxHashMap<String, Vec<&'s str>> {
    let fired: FxHashSet<(&str, u32)> = save
        .fired
        .iter()
        .map(|fired| (fired.key.as_str(), fired.print))
        .collect();
    let mut proofs: FxHashMap<String, Vec<&str>> = FxHashMap::default();
    let prints: FxHashSet<u32> = save.fired.iter().map(|fired| fired.print).collect();
    let mut work = 0;
    for memory in &world.memories {
        if fired.contains(&(memory.key.as_str(), Memory::fingerprint(&memory.texts))) {
            continue;
        }
        let texts = || memory.texts.iter().chain([&memory.key]);
        let words = texts().flat_map(|text| identifiers(text)).map(lower);
        let unnamed: BTreeSet<_> = words
            .filter(|id| world.symbols.contains_key(&**id) && !renames.is_named(id))
            .collect();
        let unguessed = renames.aliases.saved_fingerprints(memory);
        let is_bare = memory.texts.iter().all(String::is_empty);
        for new in unnamed {
            // Rules that only score all have one hash, which proves little.
            if is_bare
                && !world
                    .find(&new)
                    .is_some_and(|id| should_be_named(renames, world, id))
            {
                continue;
            }
            for &old in missing {
                work += texts().map(String::len).sum::<usize>() + 64 * renames.aliases.count();
                if work > MOST_REHASHED {
                    return proofs;
                }
                let mut guess = renames.aliases.clone();
                guess.insert(&new, old);
                let key = guess.saved_text(&memory.key).to_lowercase();
                // A hash that comes out right only with the guess is proof, whatever has become of the key.
                let is_proof = |print: u32| {
                    fired.contains(&(key.as_str(), print))
                        || !unguessed.contains(&print) && prints.contains(&print)
                };
                if guess.saved_fingerprints(memory).into_iter().any(is_proof) {
                    proofs.entry(new.to_string()).or_default().push(old);
                }
            }
        }
    }
    proofs
}

/// What a save with no notes shows an id to have been. A board is named only through its cells.
fn role_in(save: &Save, id: &str) -> &'static str {
    match save.entities.get(id) {
        _ if save.vars.contains_key(id) => "var",
        Some(entity) if entity.visited.is_some() => "room",
        Some(_) => "thing",
        None => "board",
    }
}

fn role_of(world: &World, symbol: Symbol) -> &'static str {
    match symbol {
        Symbol::Var(_) => "var",
        Symbol::Entity(id) if world.has(id, Quality::Room) => "room",
        Symbol::Entity(id) if world.thing(id).is_some() => "thing",
        Symbol::Entity(id) if world.board(id).is_some() => "board",
        Symbol::Entity(_) => "builtin",
    }
}
