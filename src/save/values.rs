//! Restores everything but places and reactions: counters, vars, props, qualities and what the parser remembers.

use super::edition::roster_entry;
use super::edits::Edits;
use super::format::{SavedEntity, Scalar, Trait};
use super::read::Draft;
use super::{LastCommand, Menu, ParserMemory, errands};
use crate::diagnostic::limits;
use crate::engine::Slot;
use crate::world::words::lower;
use crate::world::{Ending, Id, Numbered, Pronoun, Quality, QuestionId, Symbol, Type, WithIds};

pub fn restore(edits: &Edits, draft: &mut Draft) {
    restore_progress(edits, draft);
    for (id, value) in &edits.save.vars {
        let slot = match edits.renames.symbol(edits.world, id) {
            Some(Symbol::Var(var)) => Some(Slot::Var(var)),
            _ => None,
        };
        restore_scalar(edits, draft, slot, value, id);
    }
    for (label, saved) in &edits.save.entities {
        match edits.entity(label) {
            Some(id) => restore_entity(edits, draft, id, label, saved),
            None if stood_for_a_room(edits, label, saved) => {}
            None => draft.drop_entity(edits, label),
        }
    }
}

/// Whether a thing that is gone was only ever seen, and has a room's id and one more word, as `yard_view` has. Such
/// scenery can be deleted with no loss, since a room answers to its own name.
fn stood_for_a_room(edits: &Edits, label: &str, saved: &SavedEntity) -> bool {
    let room = label
        .rsplit_once('_')
        .and_then(|(room, _)| edits.entity(room));
    let is_only_met = serde_json::to_string(saved).is_ok_and(|json| json == r#"{"met":true}"#);
    is_only_met && room.is_some_and(|room| edits.world.is_room(room))
}

fn restore_progress(edits: &Edits, draft: &mut Draft) {
    let (world, save) = (edits.world, edits.save);
    draft.set(Slot::Turns, save.turns);
    draft.set(Slot::Score, save.score);
    draft.set(Slot::Elapsed, save.elapsed_ms);
    draft.set(Slot::TimedOut, save.timed_out.into());
    if let Some(label) = &save.came_from
        && let Some(room) = edits.entity(label)
        && world.is_room(room)
    {
        draft.set(Slot::Previous, room.number());
    }
    if let Some(id) = &save.question {
        restore_question(edits, draft, id);
    }
    if let Some(saved) = &save.ending {
        let plain = if saved.won { Ending::WIN } else { Ending::LOSE };
        let ending = world
            .endings
            .with_ids()
            .find(|(_, ending)| ending.won == saved.won && ending.id == saved.id)
            .map_or(plain, |(id, _)| id);
        draft.set(Slot::Ending, ending.number());
    }
}

fn restore_question(edits: &Edits, draft: &mut Draft, saved_id: &str) {
    let questions = || {
        edits
            .world
            .questions
            .with_ids()
            .map(|(id, question)| (id, question.id.as_str()))
    };
    let found = questions()
        .find(|(_, name)| lower(name) == lower(saved_id))
        .map(|(id, _)| id)
        .or_else(|| only_new(edits, "question", questions()));
    if let Some(question) = found {
        draft.set(Slot::Question, question.number());
        restore_questions_beneath(edits, draft, question);
    } else {
        draft.changes.drop_name(saved_id);
        draft.changes.lost_question = true;
    }
}

/// One that is gone, or that stays no more, is left out.
fn restore_questions_beneath(edits: &Edits, draft: &mut Draft, top: QuestionId) {
    let mut stack = vec![top];
    for saved in edits.save.beneath.iter().rev() {
        let mut all = edits.world.questions.with_ids();
        let found = all.find(|(_, question)| question.stays && lower(&question.id) == lower(saved));
        stack.extend(found.map(|(id, _)| id).filter(|id| !stack.contains(id)));
    }
    for pair in stack.windows(2) {
        draft.set(Slot::Beneath(pair[0]), pair[1].number());
    }
}

/// The one of `ids` that the saved world did not have, if there is exactly one. A lost id is taken to be renamed to it.
pub(super) fn only_new<'a, I>(
    edits: &Edits,
    kind: &str,
    ids: impl Iterator<Item = (I, &'a str)>,
) -> Option<I> {
    let mut new = ids.filter(|(_, id)| edits.roster_has(roster_entry(kind, id)) == Some(false));
    let (first, _) = new.next()?;
    new.next().is_none().then_some(first)
}

/// Sets a var or a prop. If it is gone or has another type now, it is reported as dropped under `name`.
fn restore_scalar(
    edits: &Edits,
    draft: &mut Draft,
    slot: Option<Slot>,
    value: &Scalar,
    name: &str,
) {
    let typed_slot = slot.and_then(|slot| Some((slot, slot.kind(edits.world)?)));
    match (typed_slot, value) {
        (Some((slot, Type::Boolean)), Scalar::Boolean(flag)) => draft.set(slot, (*flag).into()),
        (Some((slot, Type::Integer)), Scalar::Number(number)) => draft.set(slot, *number),
        (Some((slot, Type::Text)), Scalar::Text(text)) if slot.allows(text, edits.world) => {
            draft.state.set_text(
                edits.world,
                slot,
                text[..text.floor_char_boundary(limits::TEXT_BYTES)].into(),
            )
        }
        (Some((slot, Type::Thing)), Scalar::Thing { thing }) => match edits.entity(thing) {
            Some(id) => draft.set(slot, id.number()),
            None => draft.drop_entity(edits, thing),
        },
        _ => draft.changes.drop_progress(name),
    }
}

fn restore_entity(edits: &Edits, draft: &mut Draft, id: Id, label: &str, saved: &SavedEntity) {
    let world = edits.world;
    for (quality, flag) in saved.qualities() {
        if flag != world.has(id, quality) && is_no_longer_changeable(edits, id, quality) {
            draft.changes.put_back.insert(id);
        } else {
            draft.set(Slot::Quality(id, quality), flag.into());
        }
    }
    fit_to_new_keys(edits, draft, id, saved);
    if let Some(health) = saved.health {
        draft.set(Slot::Health(id), health);
    }
    if let Some(step) = saved.route {
        draft.set(Slot::Route(id), step);
    }
    errands::restore(edits, draft, id, saved);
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
        let slot = prop.map(|prop| Slot::Prop(id, prop));
        restore_scalar(edits, draft, slot, value, &format!("{label}.{name}"));
    }
}

/// Mends what an edit to `initial`, `part_of` or `dark` has left without a meaning, or without a record.
fn fit_to_new_keys(edits: &Edits, draft: &mut Draft, id: Id, saved: &SavedEntity) {
    let world = edits.world;
    let thing = world.thing(id);
    let has_initial = thing.is_some_and(|thing| thing.initial.is_some());
    let has_left_its_start =
        saved.place.is_some() && thing.is_some_and(|thing| !thing.places.is_empty());
    let is_moved = has_initial && (saved.moved == Some(true) || has_left_its_start);
    draft.set(Slot::Quality(id, Quality::Moved), is_moved.into());

    let is_part = match (&saved.place, saved.part) {
        (Some(whole), None | Some(true)) => {
            // A part that has been fixed to another whole has changed only its holder.
            let is_on_a_thing = edits
                .entity(whole)
                .is_some_and(|whole| world.thing(whole).is_some());
            is_on_a_thing && world.index.attaches_parts && draft.is(id, Quality::Part)
        }
        _ => world.may_be_a_part(id) && draft.is(id, Quality::Part),
    };
    draft.set(Slot::Quality(id, Quality::Part), is_part.into());

    if !world.index.sets_darkness {
        draft.set(
            Slot::Quality(id, Quality::Dark),
            world.has(id, Quality::Dark).into(),
        );
    }
}

/// Whether an edit took away what lets the player change `quality`, so that they could never change it back.
fn is_no_longer_changeable(edits: &Edits, id: Id, quality: Quality) -> bool {
    let needed = match quality {
        Quality::Open => Trait::Openable,
        Quality::Locked => Trait::Lockable,
        Quality::On => Trait::Switchable,
        Quality::Worn => Trait::Wearable,
        _ => return false,
    };
    edits.has_lost(id, needed, |effects| effects.assigns(id, quality))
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
        last_words: edits
            .save
            .ending
            .as_ref()
            .map(|ending| ending.text.clone())
            .unwrap_or_default(),
    }
}
