//! Writes a save's `edition`: how the world declared what the save names.
//!
//! A game is saved after every turn, so each note is made into JSON once for a world, and a save only copies it.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;
use serde::Serialize;

use super::clues::{self, Hashes};
use super::format::{FiredNote, Note, Trait, WorldNote};
use super::renames::Aliases;
use super::{memory_clues, reach, rename_clues};
use crate::engine::Slot;
use crate::world::words::{fingerprint, lower};
use crate::world::{
    Board, Id, Memory, MemoryId, MemoryNotes, Numbered, Quality, SaveNotes, Type, World,
};

/// A world with more ids and reactions than this has no roster, so that an early save stays small.
const LONGEST_ROSTER: usize = 1000;

const MOST_CLUES: usize = 24;

/// Adds the field `edition` to the end of the object in `json`.
pub fn append(json: &mut String, world: &World, changes: &[(Slot, i64)], fired: &[MemoryId]) {
    let notes = notes(world);
    let mut named = Vec::with_capacity(changes.len());
    let mut vars = Vec::new();
    let mut piles: BTreeMap<String, BTreeMap<String, i64>> = BTreeMap::new();
    // The holders around a holder are noted too, so that its contents have somewhere to go if it is removed.
    let around = |holder: Id| world.outwards_from(holder).map(|id| world.area_of(id));
    for &(slot, value) in changes {
        if let Slot::Holder(id)
        | Slot::Quality(id, _)
        | Slot::Count(id, _)
        | Slot::Prop(id, _)
        | Slot::Health(id)
        | Slot::Route(id) = slot
        {
            named.push(world.area_of(id));
        }
        if matches!(slot, Slot::Holder(_) | Slot::Previous) || slot.kind(world) == Some(Type::Thing)
        {
            named.extend(around(Id::from_number(value)));
        }
        if let Slot::Var(var) = slot {
            vars.push(notes.vars[var.index()].as_str());
        }
        if let Slot::Count(id, holder) = slot {
            named.extend(around(holder));
            if slot.start(world) != 0 {
                piles
                    .entry(world.label(id))
                    .or_default()
                    .insert(world.label(holder), slot.start(world));
            }
        }
    }
    named.sort();
    named.dedup();
    let entities = named
        .iter()
        .filter(|&&id| id > Id::SPREAD)
        .map(|id| notes.entities[id.index()].as_str());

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
    json.extend(["],\n    \"piles\": ", &compact(&piles), "\n  }\n}\n"]);
}

fn append_lines<'a>(json: &mut String, lines: impl Iterator<Item = &'a str>) {
    let mut separator = "\n      ";
    for line in lines {
        json.push_str(separator);
        json.push_str(line);
        separator = ",\n      ";
    }
}

fn compact(value: &impl Serialize) -> String {
    serde_json::to_string(value).unwrap_or_default()
}

pub fn notes(world: &World) -> &SaveNotes {
    world.index.save_notes.get_or_init(|| {
        let mut clues = clues::worth_saving(
            &rename_clues::of_world(world, &Aliases::default()),
            MOST_CLUES,
        );
        let var_clues = clues.split_off(world.entities.len());
        let field = |id: &str, note: Note| format!("{}: {}", compact(&id), compact(&note));
        let entity = |(id, clues)| field(&world.entity(id).id, entity_note(world, id, clues));
        let vars = world.vars.iter().zip(var_clues);
        let note = WorldNote {
            layout: layout(world),
            max_score: world.settings.max_score,
            roster: roster(world),
        };
        SaveNotes {
            world: compact(&note),
            entities: world.ids().zip(clues).map(entity).collect(),
            vars: vars
                .map(|(var, clues)| {
                    field(
                        &var.id,
                        Note {
                            clues,
                            ..Note::default()
                        },
                    )
                })
                .collect(),
            memories: memory_notes(world),
        }
    })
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
        is: traits(world, id),
        layout: world
            .board(id)
            .map_or(0, |board| board_layout(world, board)),
        clues,
    }
}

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
        (Trait::HasExits, reach::exits(world, id).next().is_some()),
    ];
    all.into_iter()
        .filter(|&(_, holds)| holds)
        .map(|(fact, _)| fact)
        .collect()
}

fn memory_notes(world: &World) -> Vec<MemoryNotes> {
    let all = clues::worth_saving(
        &memory_clues::of_world(world, &Aliases::default()),
        MOST_CLUES,
    );
    let places = places_among_equals(world.memories.iter().map(|memory| memory.key.as_str()));
    let notes = |((memory, clues), (nth, of)): ((&Memory, Hashes), (usize, usize))| MemoryNotes {
        fingerprint: Memory::fingerprint(&memory.texts),
        nth,
        of,
        note: compact(&FiredNote {
            points: memory.points,
            clues,
        }),
    };
    world
        .memories
        .iter()
        .zip(all)
        .zip(places)
        .map(notes)
        .collect()
}

/// For each key, how many equal ones come before it, and how many there are in all.
pub fn places_among_equals<'a>(keys: impl Iterator<Item = &'a str>) -> Vec<(usize, usize)> {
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
pub fn memory_entry(memory: &Memory) -> u32 {
    clues::hash(&[
        "memory",
        &memory.key,
        &Memory::fingerprint(&memory.texts).to_string(),
    ])
}

fn roster(world: &World) -> Option<Hashes> {
    if world.symbols.len() + world.props.len() + world.questions.len() + world.memories.len()
        > LONGEST_ROSTER
    {
        return None;
    }
    let mut entries: Vec<u32> = world
        .symbols
        .keys()
        .map(|id| roster_entry("symbol", id))
        .collect();
    entries.extend(
        world
            .props
            .iter()
            .map(|prop| roster_entry("prop", &prop.id)),
    );
    entries.extend(
        world
            .questions
            .iter()
            .map(|question| roster_entry("question", &question.id)),
    );
    entries.extend(world.memories.iter().map(memory_entry));
    entries.sort_unstable();
    Some(Hashes(entries))
}

/// A hash of all that decides what the player can get to. The order of the declarations does not change it.
pub fn layout(world: &World) -> u32 {
    let mut sum = 0u32;
    let mut add = |fact: &[&str]| sum = sum.wrapping_add(clues::hash(fact));
    let id_of = |id: Id| &*world.entity(id).id;
    for id in world.ids() {
        for (_, to) in reach::exits(world, id) {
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
