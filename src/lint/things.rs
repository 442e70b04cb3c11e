//! Warnings about things and vars.

use rustc_hash::FxHashMap;

use super::Findings;
use super::usage::Usage;
use crate::diagnostic::Warning;
use crate::world::words::mentions;
use crate::world::{Id, Quality, Thing, WithIds, World};

pub fn unused(world: &World, usage: &Usage, findings: &mut Findings) {
    let is_out = |(id, thing): &(Id, &Thing)| {
        *id != Id::PLAYER
            && thing.places.is_empty()
            && thing.counts.is_empty()
            && !usage.moved.contains(id)
    };
    for (id, _) in world.things().filter(is_out) {
        let key = if world.has(id, Quality::Counted) {
            "counts"
        } else {
            "in"
        };
        let advice =
            format!("say where it starts with `{key}`, or bring it in with `give` or `move`");
        findings.warn(
            Warning::UnusedThing(world.label(id)),
            world.entity(id).span,
            &advice,
            None,
        );
    }
}

pub fn idle_keys(world: &World, findings: &mut Findings) {
    for (id, (span, needed)) in world
        .things()
        .filter_map(|(id, thing)| Some((id, thing.idle_key?)))
    {
        findings.warn(
            Warning::IdleKey(world.label(id), needed),
            span,
            &format!("add `{needed} = true`"),
            None,
        );
    }
}

pub fn idle_vars(world: &World, usage: &Usage, findings: &mut Findings) {
    for (index, var) in world.vars.with_ids() {
        if !usage.read_vars.contains(&index) {
            findings.warn(
                Warning::UnreadVar(var.id.clone()),
                var.variable.span,
                "test it in a `when`, show it in a text, or remove it",
                None,
            );
        } else if var.ask.is_none() && !usage.set_vars.contains(&index) {
            findings.warn(
                Warning::UnsetVar(var.id.clone()),
                var.variable.span,
                "no script changes it, so it keeps its starting value",
                None,
            );
        }
    }
}

/// Two things of one name, which may meet, where one has no word that the other lacks.
pub fn same_words(world: &World, usage: &Usage, findings: &mut Findings) {
    /// Each thing is compared with only so many earlier namesakes.
    const COMPARED: usize = 32;
    let stays_put = |id: Id, thing: &Thing| {
        let is_still = world.has(id, Quality::Fixed)
            || thing
                .character
                .as_ref()
                .is_some_and(|character| character.wander.is_none());
        is_still
            && !usage.moved.contains(&id)
            && thing.places.iter().all(|&place| world.is_room(place))
    };
    let is_covered = |one: &Thing, other: &Thing| {
        one.phrases
            .iter()
            .flat_map(|own| own.split(' '))
            .all(|word| other.phrases.iter().any(|theirs| mentions(theirs, word)))
    };
    let mut by_name: FxHashMap<&str, Vec<(Id, &Thing)>> = FxHashMap::default();
    for (id, thing) in world.things() {
        let Some(name) = thing.phrases.first().filter(|name| !name.is_empty()) else {
            continue;
        };
        let namesakes = by_name.entry(name).or_default();
        let is_confusable = |&&(earlier, other): &&(Id, &Thing)| {
            let may_meet = !stays_put(id, thing)
                || !stays_put(earlier, other)
                || thing
                    .places
                    .iter()
                    .any(|place| other.places.binary_search(place).is_ok());
            may_meet && (is_covered(thing, other) || is_covered(other, thing))
        };
        if let Some(&(earlier, _)) = namesakes.iter().rev().take(COMPARED).find(is_confusable) {
            let related = Some((world.entity(earlier).span, "the other one"));
            let advice =
                "give each a word of its own in `name`, or make them one thing with `counts`";
            findings.warn(
                Warning::SameWords(world.label(id), world.label(earlier)),
                world.entity(id).span,
                advice,
                related,
            );
        }
        namesakes.push((id, thing));
    }
}
