//! Restores what needs no place: counters, vars, props, qualities and what the parser remembers.

use super::edition::roster_entry;
use super::edits::Edits;
use super::format::{SavedEntity, Scalar, Trait};
use super::read::Draft;
use super::{LastCommand, Menu, ParserMemory};
use crate::diagnostic::limits;
use crate::engine::Slot;
use crate::world::words::lower;
use crate::world::{Ending, Id, Numbered, Pronoun, Quality, Symbol, Type, WithIds};

pub fn restore(edits: &Edits, draft: &mut Draft) {
    progress(edits, draft);
    for (id, value) in &edits.save.vars {
        let slot = match edits.renames.symbol(edits.world, id) {
            Some(Symbol::Var(var)) => Some(Slot::Var(var)),
            _ => None,
        };
        scalar(edits, draft, slot, value, id);
    }
    for (label, saved) in &edits.save.entities {
        match edits.entity(label) {
            Some(id) => entity(edits, draft, id, label, saved),
            None => draft.drop_entity(edits, label),
        }
    }
}

fn progress(edits: &Edits, draft: &mut Draft) {
    let (world, save) = (edits.world, edits.save);
    draft.set(Slot::Turns, save.turns);
    draft.set(Slot::Score, save.score);
    draft.set(Slot::Elapsed, save.elapsed_ms);
    draft.set(Slot::TimedOut, save.timed_out.into());
    if let Some(room) = save
        .came_from
        .as_ref()
        .and_then(|room| edits.entity(room))
        .filter(|&room| world.is_room(room))
    {
        draft.set(Slot::Previous, room.number());
    }
    if let Some(id) = &save.question {
        let ids = || {
            world
                .questions
                .with_ids()
                .map(|(id, question)| (id, question.id.as_str()))
        };
        match ids()
            .find(|(_, own)| lower(own) == lower(id))
            .map(|(at, _)| at)
            .or_else(|| only_new(edits, "question", ids()))
        {
            Some(question) => draft.set(Slot::Question, question.number()),
            None => {
                draft.changes.drop_name(id);
                draft.changes.lost_question = true;
            }
        }
    }
    if let Some(saved) = &save.ending {
        let named = world
            .endings
            .with_ids()
            .find(|(_, ending)| ending.won == saved.won && ending.id == saved.id)
            .map(|(id, _)| id);
        draft.set(
            Slot::Ending,
            named
                .unwrap_or(if saved.won { Ending::WIN } else { Ending::LOSE })
                .number(),
        );
    }
}

/// The number of the one id among `ids` that the saved world did not have. A lost id is taken to be renamed to it.
fn only_new<'a, I>(
    edits: &Edits,
    kind: &str,
    ids: impl Iterator<Item = (I, &'a str)>,
) -> Option<I> {
    let mut new = ids.filter(|(_, id)| edits.roster_has(roster_entry(kind, id)) == Some(false));
    let (first, _) = new.next()?;
    new.next().is_none().then_some(first)
}

fn scalar(edits: &Edits, draft: &mut Draft, slot: Option<Slot>, value: &Scalar, name: &str) {
    match (
        slot.and_then(|slot| Some((slot, slot.kind(edits.world)?))),
        value,
    ) {
        (Some((slot, Type::Boolean)), Scalar::Boolean(flag)) => draft.set(slot, (*flag).into()),
        (Some((slot, Type::Integer)), Scalar::Number(number)) => draft.set(slot, *number),
        (Some((slot, Type::Text)), Scalar::Text(text)) => draft.state.set_text(
            edits.world,
            slot,
            text[..text.floor_char_boundary(limits::TEXT_BYTES)].into(),
        ),
        (Some((slot, Type::Thing)), Scalar::Thing { thing }) => match edits.entity(thing) {
            Some(id) => draft.set(slot, id.number()),
            None => draft.drop_entity(edits, thing),
        },
        _ => draft.changes.drop_progress(name),
    }
}

fn entity(edits: &Edits, draft: &mut Draft, id: Id, label: &str, saved: &SavedEntity) {
    let world = edits.world;
    for (quality, flag) in saved.qualities() {
        let Some(flag) = flag else { continue };
        if flag != world.has(id, quality) && has_lost_its_use(edits, id, quality) {
            draft.changes.put_back.insert(id);
        } else {
            draft.set(Slot::Quality(id, quality), flag.into());
        }
    }
    if let Some(health) = saved.health {
        draft.set(Slot::Health(id), health);
    }
    if let Some(step) = saved.route {
        draft.set(Slot::Route(id), step);
    }
    for (name, value) in &saved.props {
        let declared = world
            .entity(id)
            .props
            .iter()
            .map(|&(prop, _)| (prop, world.props[prop].id.as_str()));
        let prop = world
            .prop_ids
            .get(&*lower(name))
            .copied()
            .or_else(|| only_new(edits, "prop", declared));
        scalar(
            edits,
            draft,
            prop.map(|prop| Slot::Prop(id, prop)),
            value,
            &format!("{label}.{name}"),
        );
    }
}

/// Whether an edit took away what lets the player change `quality`, so that they could never change it back.
fn has_lost_its_use(edits: &Edits, id: Id, quality: Quality) -> bool {
    let needed = match quality {
        Quality::Open => Trait::Openable,
        Quality::Locked => Trait::Lockable,
        Quality::On => Trait::Switchable,
        Quality::Worn => Trait::Wearable,
        _ => return false,
    };
    edits.has_lost(id, needed, |scripted| scripted.assigns(id, quality))
}

pub fn parser_memory(edits: &Edits) -> ParserMemory {
    let (world, saved) = (edits.world, &edits.save.parser);
    let thing = |label: &String| edits.entity(label).filter(|&id| world.thing(id).is_some());
    let asks = |id: &String| match edits.renames.symbol(world, id) {
        Some(Symbol::Var(var)) if world.vars[var].ask.is_some() => Some(var),
        _ => None,
    };
    let picks = saved
        .picks
        .iter()
        .filter_map(|(at, label)| Some((*at, edits.entity(label)?)));
    ParserMemory {
        pronouns: Pronoun::ALL.map(|pronoun| {
            saved
                .pronouns
                .get(&pronoun)
                .into_iter()
                .flatten()
                .filter_map(thing)
                .collect()
        }),
        last_command: LastCommand {
            text: saved.last.clone(),
            picks: picks.collect(),
        },
        menu: saved.menu.as_ref().and_then(|(npc, topics)| {
            Some(Menu {
                npc: thing(npc)?,
                topics: topics.clone(),
                is_open: saved.menu_is_open,
            })
        }),
        // If that question is gone, the opening goes on from the first.
        asking: saved.asking.as_ref().map(|id| asks(id).unwrap_or_default()),
    }
}
