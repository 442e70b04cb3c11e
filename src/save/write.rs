//! State to JSON.

use super::format::{FORMAT, Fired, Save, SavedEnding, SavedEntity, SavedParser, Scalar};
use super::{ParserMemory, edition, knowledge};
use crate::engine::{Slot, State};
use crate::world::{EndingId, Id, MemoryId, Numbered, Pronoun, QuestionId, Type, World};

/// `game` is the id of the world that the save is for.
pub fn write(game: &str, world: &World, state: &State, parser_memory: &ParserMemory) -> String {
    let get = |slot| state.get(world, slot);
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
        came_from: (get(Slot::Previous) != 0)
            .then(|| world.label(Id::from_number(get(Slot::Previous)))),
        question: QuestionId::from_number(get(Slot::Question))
            .map(|question| world.questions[question].id.clone()),
        ending: EndingId::from_number(get(Slot::Ending))
            .map(|ending| &world.endings[ending])
            .map(|ending| SavedEnding {
                won: ending.won,
                id: ending.id.clone(),
            }),
        fired: memories
            .iter()
            .map(|&memory| fired(world, state, memory))
            .collect(),
        parser: parser(world, parser_memory, &changes),
        ..Save::default()
    };
    save.entities.reserve(changes.len());
    for &(slot, value) in &changes {
        if let Slot::Var(var) = slot {
            save.vars
                .insert(world.vars[var].id.clone(), scalar(world, state, slot));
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
        Slot::Prop(_, prop) => drop(
            entity
                .props
                .insert(world.props[prop].id.clone(), scalar(world, state, slot)),
        ),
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
fn fired_memories(world: &World, changes: &[(Slot, i64)]) -> Vec<MemoryId> {
    let mut memories = Vec::new();
    for &(slot, _) in changes {
        if let Slot::Fired(memory) | Slot::Scored(memory) = slot {
            memories.push(memory);
        }
    }
    memories.sort_unstable_by_key(|&memory| (&world.memories[memory].key, memory));
    memories.dedup();
    memories
}

fn fired(world: &World, state: &State, memory: MemoryId) -> Fired {
    let notes = &edition::notes(world).memories[memory.index()];
    Fired {
        key: world.memories[memory].key.clone(),
        print: notes.fingerprint,
        nth: notes.nth,
        of: notes.of,
        retired: state.get(world, Slot::Fired(memory)) != 0,
        scored: state.get(world, Slot::Scored(memory)) != 0,
    }
}

fn parser(world: &World, parser_memory: &ParserMemory, changes: &[(Slot, i64)]) -> SavedParser {
    let named = Pronoun::ALL
        .into_iter()
        .zip(&parser_memory.pronouns)
        .filter(|(_, things)| !things.is_empty());
    SavedParser {
        pronouns: named
            .map(|(pronoun, things)| (pronoun, things.iter().map(|&id| world.label(id)).collect()))
            .collect(),
        last: parser_memory.last_command.text.clone(),
        picks: parser_memory
            .last_command
            .picks
            .iter()
            .map(|&(at, id)| (at, world.label(id)))
            .collect(),
        menu: parser_memory
            .menu
            .as_ref()
            .map(|menu| (world.label(menu.npc), menu.topics.clone())),
        menu_is_open: parser_memory.menu.as_ref().is_some_and(|menu| menu.is_open),
        known: knowledge::write(world, changes),
        // A restored question that is gone stands for the first var, and the world may have none.
        asking: parser_memory.asking.map(|var| {
            world
                .vars
                .get(var.index())
                .map(|var| var.id.clone())
                .unwrap_or_default()
        }),
    }
}
