//! Writes a game's state as the JSON of a save.

use super::format::{FORMAT, Fired, Save, SavedEnding, SavedEntity, SavedParser, Scalar};
use super::{ParserMemory, edition, errands, knowledge, time};
use crate::engine::{Slot, State};
use crate::world::{EndingId, Id, MemoryId, Numbered, Pronoun, Quality, QuestionId, Type, World};

/// Returns the save's JSON. `game` is the id of the world that the save is for.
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
        beneath: questions_beneath(world, state),
        ending: EndingId::from_number(get(Slot::Ending))
            .map(|ending| &world.endings[ending])
            .map(|ending| SavedEnding {
                won: ending.won,
                id: ending.id.clone(),
                text: parser_memory.last_words.clone(),
            }),
        fired: memories
            .iter()
            .map(|&memory| fired(world, state, &changes, memory))
            .collect(),
        parser: parser(world, parser_memory, &changes),
        ..Save::default()
    };
    add_changes(&mut save, world, state, &changes);
    time::write(&mut save, world, state);
    let mut json = serde_json::to_string_pretty(&save).unwrap_or_default();
    edition::append(&mut json, world, &changes, &memories);
    json
}

/// The room, cell or thing whose state `slot` is a part of.
pub(super) fn owner_of(slot: Slot) -> Option<Id> {
    match slot {
        Slot::Holder(id)
        | Slot::Quality(id, _)
        | Slot::Count(id, _)
        | Slot::Prop(id, _)
        | Slot::Health(id)
        | Slot::Route(id)
        | Slot::Goal(id)
        | Slot::Step(id)
        | Slot::Underway(id)
        | Slot::Round(id)
        | Slot::Trail(id) => Some(id),
        _ => None,
    }
}

/// Fills in the save's `vars` and `entities`.
fn add_changes(save: &mut Save, world: &World, state: &State, changes: &[(Slot, i64)]) {
    save.entities.reserve(changes.len());
    for &(slot, value) in changes {
        if let Slot::Var(var) = slot {
            let id = world.vars[var].id.clone();
            save.vars.insert(id, scalar(world, state, slot));
        } else if let Slot::Shown(variation) = slot {
            save.shown
                .insert(world.variations[variation].key.clone(), value);
        } else if let Some(id) = owner_of(slot) {
            let entity = save.entities.entry(world.label(id)).or_default();
            add_to_entity(entity, slot, value, world, state);
        }
    }
}

fn add_to_entity(entity: &mut SavedEntity, slot: Slot, value: i64, world: &World, state: &State) {
    match slot {
        Slot::Holder(thing) => {
            let holder = Id::from_number(value);
            entity.place = Some(world.label(holder));
            // A restore takes off what the player does not hold, unless it is told that it is worn.
            if holder != Id::PLAYER && state.get(world, Slot::Quality(thing, Quality::Worn)) != 0 {
                entity.worn = Some(true);
            }
        }
        Slot::Goal(_) => entity.goal = Some(world.label(Id::from_number(value))),
        Slot::Step(npc) | Slot::Underway(npc) | Slot::Round(npc) => {
            entity.step = Some(errands::write_step(world, state, npc))
        }
        Slot::Trail(_) => entity.left = errands::write_trail(value),
        Slot::Quality(_, quality) => entity.set_quality(quality, value != 0),
        Slot::Count(_, holder) => {
            entity.counts.insert(world.label(holder), value);
        }
        Slot::Prop(_, prop) => {
            let id = world.props[prop].id.clone();
            entity.props.insert(id, scalar(world, state, slot));
        }
        Slot::Health(_) => entity.health = Some(value),
        Slot::Route(_) => entity.route = Some(value),
        _ => {}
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
        if let Slot::Fired(memory) | Slot::FiredFor(memory, _) | Slot::Scored(memory) = slot {
            memories.push(memory);
        }
    }
    memories.sort_unstable_by_key(|&memory| (&world.memories[memory].key, memory));
    memories.dedup();
    memories
}

fn questions_beneath(world: &World, state: &State) -> Vec<String> {
    let below =
        |&question: &QuestionId| QuestionId::from_number(state.get(world, Slot::Beneath(question)));
    let top = QuestionId::from_number(state.get(world, Slot::Question));
    let stack = std::iter::successors(top, below)
        .take(world.questions.len())
        .skip(1);
    let mut ids: Vec<String> = stack
        .map(|question| world.questions[question].id.clone())
        .collect();
    ids.reverse();
    ids
}

/// `changes` are sorted.
fn retired_for(world: &World, changes: &[(Slot, i64)], memory: MemoryId) -> Vec<String> {
    let first = changes.partition_point(|&(slot, _)| slot < Slot::FiredFor(memory, 0));
    let members = changes[first..].iter().map_while(|&(slot, _)| match slot {
        Slot::FiredFor(own, key) if own == memory => Some(key),
        _ => None,
    });
    let is_for_things = world.memories[memory].is_for_things;
    members
        .map(|key| {
            if is_for_things {
                world.label(Id(key))
            } else {
                key.to_string()
            }
        })
        .collect()
}

fn fired(world: &World, state: &State, changes: &[(Slot, i64)], memory: MemoryId) -> Fired {
    let notes = &edition::notes(world).memories[memory.index()];
    Fired {
        key: world.memories[memory].key.clone(),
        fingerprint: notes.fingerprint,
        nth: notes.nth,
        of: notes.of,
        retired: state.get(world, Slot::Fired(memory)) != 0,
        retired_for: retired_for(world, changes, memory),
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
