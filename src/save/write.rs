//! State to JSON.

use super::format::{FORMAT, Fired, Save, SavedEnding, SavedEntity, SavedParser, Scalar};
use super::{ParserMemory, edition};
use crate::engine::{Slot, State};
use crate::world::{Id, Pronoun, Type, World};

/// `game` is the id of the world that the save is for.
pub fn write(game: &str, world: &World, state: &State, recollection: &ParserMemory) -> String {
    let get = |slot| state.get(world, slot);
    let place = |slot| (get(slot) as usize).checked_sub(1);
    let changes = state.changes();
    let memories = fired_memories(world, &changes);
    let mut save = Save {
        format: FORMAT,
        game: game.into(),
        chance: format!("{:016x}", get(Slot::Generator) as u64),
        turns: get(Slot::Turns),
        score: get(Slot::Score),
        elapsed_ms: get(Slot::Elapsed),
        timed_out: get(Slot::TimedOut) != 0,
        alignment: get(Slot::Alignment),
        came_from: place(Slot::Previous).map(|_| world.label(Id::from_number(get(Slot::Previous)))),
        question: place(Slot::Question).map(|question| world.questions[question].id.clone()),
        ending: place(Slot::Ending)
            .map(|ending| &world.endings[ending])
            .map(|ending| SavedEnding {
                won: ending.won,
                id: ending.id.clone(),
            }),
        fired: memories
            .iter()
            .map(|&memory| fired(world, state, memory))
            .collect(),
        parser: parser(world, recollection),
        ..Save::default()
    };
    save.entities.reserve(changes.len());
    for &(slot, value) in &changes {
        if let Slot::Var(var) = slot {
            save.vars.insert(
                world.vars[var as usize].id.clone(),
                scalar(world, state, slot),
            );
        } else if let Slot::Holder(id)
        | Slot::Quality(id, _)
        | Slot::Count(id, _)
        | Slot::Prop(id, _)
        | Slot::Health(id)
        | Slot::Route(id) = slot
        {
            note(
                save.entities.entry(world.label(id)).or_default(),
                slot,
                value,
                world,
                state,
            );
        }
    }
    let mut json = serde_json::to_string_pretty(&save).unwrap_or_default();
    edition::append(&mut json, world, &changes, &memories);
    json
}

fn note(entity: &mut SavedEntity, slot: Slot, value: i64, world: &World, state: &State) {
    match slot {
        Slot::Holder(_) => entity.place = Some(world.label(Id::from_number(value))),
        Slot::Quality(_, quality) => entity
            .flags()
            .into_iter()
            .filter(|(own, _)| *own == quality)
            .for_each(|(_, flag)| *flag = Some(value != 0)),
        Slot::Count(_, holder) => drop(entity.counts.insert(world.label(holder), value)),
        Slot::Prop(_, prop) => drop(entity.props.insert(
            world.props[prop as usize].id.clone(),
            scalar(world, state, slot),
        )),
        Slot::Health(_) => entity.health = Some(value),
        _ => entity.route = Some(value),
    }
}

fn scalar(world: &World, state: &State, slot: Slot) -> Scalar {
    let value = state.get(world, slot);
    match slot.kind(world) {
        Some(Type::Boolean) => Scalar::Boolean(value != 0),
        Some(Type::Text) => Scalar::Text(state.text(world, slot).to_string()),
        Some(Type::Thing) => Scalar::Thing {
            thing: world.label(Id::from_number(value)),
        },
        _ => Scalar::Number(value),
    }
}

/// The memories that have retired or scored, in the order of their keys.
fn fired_memories(world: &World, changes: &[(Slot, i64)]) -> Vec<u32> {
    let mut memories = Vec::new();
    for &(slot, _) in changes {
        if let Slot::Fired(memory) | Slot::Scored(memory) = slot {
            memories.push(memory);
        }
    }
    memories.sort_unstable_by_key(|&memory| (&world.memories[memory as usize].key, memory));
    memories.dedup();
    memories
}

fn fired(world: &World, state: &State, memory: u32) -> Fired {
    let notes = &edition::notes(world).memories[memory as usize];
    Fired {
        key: world.memories[memory as usize].key.clone(),
        print: notes.fingerprint,
        nth: notes.nth,
        of: notes.of,
        retired: state.get(world, Slot::Fired(memory)) != 0,
        scored: state.get(world, Slot::Scored(memory)) != 0,
    }
}

fn parser(world: &World, recollection: &ParserMemory) -> SavedParser {
    let named = Pronoun::ALL
        .into_iter()
        .zip(&recollection.pronouns)
        .filter(|(_, things)| !things.is_empty());
    SavedParser {
        pronouns: named
            .map(|(pronoun, things)| (pronoun, things.iter().map(|&id| world.label(id)).collect()))
            .collect(),
        last: recollection.last.0.clone(),
        picks: recollection
            .last
            .1
            .iter()
            .map(|&(at, id)| (at, world.label(id)))
            .collect(),
        menu: recollection
            .menu
            .as_ref()
            .map(|(npc, topics)| (world.label(*npc), topics.clone())),
        // A restored question that is gone stands for the first var, and the world may have none.
        asking: recollection.asking.map(|var| {
            world
                .vars
                .get(var)
                .map(|var| var.id.clone())
                .unwrap_or_default()
        }),
    }
}
