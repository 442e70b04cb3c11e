//! Writes a save's `edition`: how the world declared what the save names.
//!
//! A game is saved after every turn, so each note is made into JSON once for a world, and a save only copies it.

use rustc_hash::FxHashMap;
use serde::Serialize;

use super::clues::{self, Hashes};
use super::format::{FiredNote, Note, PileStarts, Trait, WorldNote};
use super::renames::Aliases;
use super::write::owner_of;
use super::{reachability, reaction_clues, rename_clues};
use crate::engine::Slot;
use crate::world::words::{fingerprint, lower};
use crate::world::{
    Board, Id, Memory, MemoryId, MemoryNotes, Numbered, Quality, SaveNotes, Type, World,
};

/// A world with more ids and reactions than this has no roster, so that an early save stays small.
const MAX_ROSTER_LENGTH: usize = 1000;

/// The number of clues that a save holds for one declaration.
const MAX_CLUES: usize = 24;

/// Adds the field `edition` to the end of the object in `json`.
pub fn append(json: &mut String, world: &World, changes: &[(Slot, i64)], fired: &[MemoryId]) {
    let notes = notes(world);
    let entities = mentioned_entities(world, changes)
        .into_iter()
        .map(|id| notes.entities[id.index()].as_str());
    let vars = changes.iter().filter_map(|(slot, _)| match slot {
        Slot::Var(var) => Some(notes.vars[var.index()].as_str()),
        _ => None,
    });
    let piles = pile_starts(world, changes);

    json.truncate(json.len().saturating_sub("\n}".len()));
    json.extend([
        ",\n  \"edition\": {\n    \"world\": ",
        &notes.world,
        ",\n    \"notes\": {",
    ]);
    append_lines(json, entities.chain(vars));
    json.push_str("},\n    \"fired\": [");
    append_lines(
        json,
        fired
            .iter()
            .map(|&memory| notes.memories[memory.index()].note.as_str()),
    );
    json.extend(["],\n    \"piles\": ", &compact_json(&piles), "\n  }\n}\n"]);
}

/// The declared rooms, boards and things that `changes` refer to, in order.
fn mentioned_entities(world: &World, changes: &[(Slot, i64)]) -> Vec<Id> {
    // The holders around a holder are included, so that its contents have somewhere to go if it is removed.
    let with_holders = |holder: Id| world.outwards_from(holder).map(|id| world.area_of(id));
    let mut mentioned = Vec::with_capacity(changes.len());
    for &(slot, value) in changes {
        if let Some(id) = owner_of(slot) {
            mentioned.push(world.area_of(id));
        }
        let value_is_entity = matches!(slot, Slot::Holder(_) | Slot::Goal(_) | Slot::Previous)
            || slot.kind(world) == Some(Type::Thing);
        if value_is_entity {
            mentioned.extend(with_holders(Id::from_number(value)));
        }
        if let Slot::Count(_, holder) = slot {
            mentioned.extend(with_holders(holder));
        }
    }
    mentioned.retain(|&id| id > Id::SPREAD);
    mentioned.sort();
    mentioned.dedup();
    mentioned
}

/// The count that the world starts with for each changed pile, unless that is 0.
fn pile_starts(world: &World, changes: &[(Slot, i64)]) -> PileStarts {
    let mut piles = PileStarts::new();
    for &(slot, _) in changes {
        if let Slot::Count(id, holder) = slot
            && slot.start(world) != 0
        {
            let starts = piles.entry(world.label(id)).or_default();
            starts.insert(world.label(holder), slot.start(world));
        }
    }
    piles
}

fn append_lines<'a>(json: &mut String, lines: impl Iterator<Item = &'a str>) {
    let mut separator = "\n      ";
    for line in lines {
        json.push_str(separator);
        json.push_str(line);
        separator = ",\n      ";
    }
}

fn compact_json(value: &impl Serialize) -> String {
    serde_json::to_string(value).unwrap_or_default()
}

/// The notes on all of the world's declarations, which are made on first use.
pub fn notes(world: &World) -> &SaveNotes {
    world.index.save_notes.get_or_init(|| make_notes(world))
}

fn make_notes(world: &World) -> SaveNotes {
    let all_clues = rename_clues::of_world(world, &Aliases::default());
    let mut entity_clues = clues::select_for_save(&all_clues, MAX_CLUES);
    let var_clues = entity_clues.split_off(world.entities.len());
    let json_field =
        |id: &str, note: Note| format!("{}: {}", compact_json(&id), compact_json(&note));

    let mut notes = SaveNotes {
        world: compact_json(&WorldNote {
            layout: layout(world),
            max_score: world.settings.max_score,
            roster: roster(world),
        }),
        memories: memory_notes(world),
        ..SaveNotes::default()
    };
    for (id, clues) in world.ids().zip(entity_clues) {
        let note = entity_note(world, id, clues);
        notes.entities.push(json_field(&world.entity(id).id, note));
    }
    for (var, clues) in world.vars.iter().zip(var_clues) {
        let note = Note {
            clues,
            ..Note::default()
        };
        notes.vars.push(json_field(&var.id, note));
    }
    notes
}

fn entity_note(world: &World, id: Id, clues: Hashes) -> Note {
    let entity = world.entity(id);
    let label = |id: Id| (id != Id::NOWHERE && id != Id::SPREAD).then(|| world.label(id));
    Note {
        name: entity
            .name
            .constant()
            .filter(|name| *name != entity.id.replace('_', " "))
            .map(String::from),
        start: world.thing(id).and_then(|thing| label(thing.start())),
        key: world.thing(id).and_then(|thing| label(thing.key)),
        traits: traits(world, id),
        layout: world
            .board(id)
            .map_or(0, |board| board_layout(world, board)),
        clues,
    }
}

/// The traits with which `id` is declared in this world.
pub fn traits(world: &World, id: Id) -> Vec<Trait> {
    let is = |quality| world.has(id, quality);
    let has_key = world
        .thing(id)
        .is_some_and(|thing| thing.key != Id::NOWHERE);
    let all = [
        (
            Trait::Holder,
            id == Id::PLAYER
                || is(Quality::Container)
                || is(Quality::Supporter)
                || is(Quality::Npc),
        ),
        (Trait::Enterable, is(Quality::Enterable)),
        (Trait::Openable, is(Quality::Openable)),
        (Trait::Lockable, has_key || is(Quality::Locked)),
        (Trait::Locked, is(Quality::Locked)),
        (Trait::Switchable, is(Quality::Switchable)),
        (Trait::Wearable, is(Quality::Wearable)),
        (
            Trait::HasExits,
            reachability::exits(world, id).next().is_some(),
        ),
    ];
    all.into_iter()
        .filter(|&(_, holds)| holds)
        .map(|(fact, _)| fact)
        .collect()
}

fn memory_notes(world: &World) -> Vec<MemoryNotes> {
    let all_clues = reaction_clues::of_world(world, &Aliases::default());
    let saved_clues = clues::select_for_save(&all_clues, MAX_CLUES);
    let ranks = ranks_among_equals(world.memories.iter().map(|memory| memory.key.as_str()));
    let mut notes = Vec::new();
    for ((memory, clues), (nth, of)) in world.memories.iter().zip(saved_clues).zip(ranks) {
        notes.push(MemoryNotes {
            fingerprint: Memory::fingerprint(&memory.texts),
            nth,
            of,
            note: compact_json(&FiredNote {
                points: memory.points,
                clues,
            }),
        });
    }
    notes
}

/// For each key, how many equal ones come before it, and how many there are in all.
pub fn ranks_among_equals<'a>(keys: impl Iterator<Item = &'a str>) -> Vec<(usize, usize)> {
    let mut counts: FxHashMap<&str, usize> = FxHashMap::default();
    let mut places = Vec::new();
    for key in keys {
        let count = counts.entry(key).or_default();
        places.push((key, *count));
        *count += 1;
    }
    places
        .into_iter()
        .map(|(key, nth)| (nth, counts[key]))
        .collect()
}

/// How the roster lists an id. `kind` names its namespace.
pub fn roster_entry(kind: &str, id: &str) -> u32 {
    clues::hash(&[kind, &lower(id)])
}

/// How the roster lists a reaction. It changes with any edit to its key or its text.
pub fn reaction_entry(memory: &Memory) -> u32 {
    clues::hash(&[
        "memory",
        &memory.key,
        &Memory::fingerprint(&memory.texts).to_string(),
    ])
}

/// The hashes of all the world's ids and reactions. A restore takes whatever is missing from them to be new.
fn roster(world: &World) -> Option<Hashes> {
    let length =
        world.symbols.len() + world.props.len() + world.questions.len() + world.memories.len();
    if length > MAX_ROSTER_LENGTH {
        return None;
    }
    let mut entries = Vec::with_capacity(length);
    for id in world.symbols.keys() {
        entries.push(roster_entry("symbol", id));
    }
    for prop in world.props.iter() {
        entries.push(roster_entry("prop", &prop.id));
    }
    for question in world.questions.iter() {
        entries.push(roster_entry("question", &question.id));
    }
    for scene in &world.scenes {
        entries.push(roster_entry("scene", &scene.id));
    }
    entries.extend(world.memories.iter().map(reaction_entry));
    entries.sort_unstable();
    Some(Hashes(entries))
}

/// A hash of all that decides what the player can get to. The order of the declarations does not change it.
pub fn layout(world: &World) -> u32 {
    let mut sum = 0u32;
    let mut add = |fact: &[&str]| sum = sum.wrapping_add(clues::hash(fact));
    let id_of = |id: Id| &*world.entity(id).id;
    for id in world.ids() {
        for (_, to) in reachability::exits(world, id) {
            add(&["exit", id_of(id), id_of(world.area_of(to))]);
        }
        if let Some(board) = world.board(id) {
            add(&["board", id_of(id), &board_layout(world, board).to_string()]);
        }
        if let Some(thing) = world.thing(id) {
            let lock = if world.has(id, Quality::Locked) {
                "locked"
            } else {
                "unlocked"
            };
            for &place in &thing.places {
                add(&[lock, id_of(id), id_of(place), id_of(thing.key)]);
            }
        }
    }
    sum
}

/// A hash of a board's size, its start, its walls and how many things start in each cell.
pub fn board_layout(world: &World, board: &Board) -> u32 {
    let cells = (0..board.layout.len() as u32).map(|offset| Id(board.first.0 + offset));
    let describe = |cell: Id| {
        let things = world.index.contents.get(&cell).map_or(0, Vec::len);
        [u8::from(board.is_wall(cell)), things as u8]
    };
    let measures = [board.rows, board.columns, board.start.0 - board.first.0];
    fingerprint(
        measures
            .into_iter()
            .flat_map(u32::to_le_bytes)
            .chain(cells.flat_map(describe)),
    )
}
