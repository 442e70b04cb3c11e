//! Warnings about things.

use rustc_hash::FxHashMap;

use super::Warnings;
use super::usage::Usage;
use crate::diagnostic::Warning;
use crate::world::words::mentions;
use crate::world::{Id, Quality, Thing, World};

/// Each thing is compared with only so many earlier things of its name, which keeps the check fast in a huge world.
const MOST_COMPARED: usize = 32;

/// The things as the author declared them: no details, and one for all its copies.
fn declared(world: &World) -> impl Iterator<Item = (Id, &Thing)> {
    let is_declared = |id| world.original(id) == id && !world.has(id, Quality::Detail);
    world.things().filter(move |&(id, _)| is_declared(id))
}

/// Things that start nowhere, and that no script brings in.
pub fn unused(world: &World, usage: &Usage, warnings: &mut Warnings) {
    for (id, thing) in declared(world) {
        if id == Id::PLAYER || !thing.places.is_empty() || !thing.counts.is_empty() {
            continue;
        }
        let is_unused = |copy: &Id| !usage.moved.contains(copy);
        let unused: Vec<Id> = world.copies_of(id).filter(is_unused).collect();
        let label = match unused[..] {
            [] => continue,
            [first, ..] if unused.len() < world.copies_of(id).len() => world.label(first),
            _ => world.declared_label(id),
        };
        let key = if world.has(id, Quality::Counted) {
            "counts"
        } else {
            "in"
        };
        let advice =
            format!("say where it starts with `{key}`, or bring it in with `give` or `move`");
        let span = world.entity(id).span;
        warnings.warn(Warning::UnusedThing(label), span, &advice, None);
    }
}

/// TOML keys that do nothing, because the thing lacks the quality that they are about.
pub fn idle_keys(world: &World, warnings: &mut Warnings) {
    for (id, thing) in declared(world) {
        let Some((span, needed)) = thing.idle_key else {
            continue;
        };
        warnings.warn(
            Warning::IdleKey(world.declared_label(id), needed),
            span,
            &format!("add `{needed} = true`"),
            None,
        );
    }
}

/// Counted things that have a state, which is one for every pile.
pub fn shared_state(world: &World, warnings: &mut Warnings) {
    for id in world.ids().filter(|&id| world.has(id, Quality::Counted)) {
        let change = if world.has(id, Quality::Switchable) {
            "switching one switches"
        } else if world.has(id, Quality::Openable) {
            "opening one opens"
        } else {
            continue;
        };
        warnings.warn(
            Warning::SharedState(world.label(id), change),
            world.entity(id).span,
            "for a state of its own each, write `copies` and `in` in place of `counts`",
            None,
        );
    }
}

/// Doors and containers that start locked, and that the player can never get past.
pub fn no_key(world: &World, usage: &Usage, warnings: &mut Warnings) {
    if usage.opens_any_lock {
        return;
    }
    for (id, thing) in declared(world) {
        let is_keyless = world.has(id, Quality::Locked) && thing.key == Id::NOWHERE;
        let is_got_past = |copy| usage.opened.contains(&copy) || is_emptied(copy, world, usage);
        if !is_keyless || world.copies_of(id).any(is_got_past) {
            continue;
        }
        let advice = format!(
            "give it a `key`, or unlock it in a script with `{}.locked = false`",
            world.label(id)
        );
        let warning = Warning::NoKey(world.declared_label(id));
        warnings.warn(warning, world.entity(id).span, &advice, None);
    }
}

/// Whether `id` is a container that holds things, all of which a script may take out.
fn is_emptied(id: Id, world: &World, usage: &Usage) -> bool {
    let held = world.index.contents.get(&id).into_iter().flatten();
    let mut inside = held
        .filter(|&&thing| !world.has(thing, Quality::Part))
        .peekable();
    inside.peek().is_some() && inside.all(|thing| usage.moved.contains(thing))
}

/// A thing that others of its name are compared with.
struct Namesake<'w> {
    id: Id,
    thing: &'w Thing,
    /// The rooms that it never leaves, if it cannot move.
    rooms: Option<&'w [Id]>,
}

impl Namesake<'_> {
    fn may_meet(&self, other: &Namesake) -> bool {
        let (Some(ours), Some(theirs)) = (self.rooms, other.rooms) else {
            return true;
        };
        ours.iter().any(|room| theirs.binary_search(room).is_ok())
    }

    /// Whether every word for it is also a word for `other`.
    fn has_no_word_of_its_own(&self, other: &Namesake) -> bool {
        let theirs = &other.thing.phrases;
        let mut words = self.thing.phrases.iter().flat_map(|own| own.split(' '));
        words.all(|word| theirs.iter().any(|phrase| mentions(phrase, word)))
    }
}

/// Two things of one name, which may meet, where one has no word that the other lacks. Copies are meant to be alike,
/// and the parser prefers any other thing to a detail.
pub fn same_words(world: &World, usage: &Usage, warnings: &mut Warnings) {
    let mut by_name: FxHashMap<&str, Vec<Namesake>> = FxHashMap::default();
    for (id, thing) in declared(world) {
        let Some(name) = thing.phrases.first().filter(|name| !name.is_empty()) else {
            continue;
        };
        let may_move = world.copies_of(id).any(|copy| usage.moved.contains(&copy));
        let rooms = fixed_rooms(id, world, usage).filter(|_| !may_move);
        let later = Namesake { id, thing, rooms };
        let namesakes = by_name.entry(name).or_default();
        let mut recent = namesakes.iter().rev().take(MOST_COMPARED);
        let confusable = recent.find(|earlier| {
            later.may_meet(earlier)
                && (later.has_no_word_of_its_own(earlier) || earlier.has_no_word_of_its_own(&later))
        });
        if let Some(earlier) = confusable {
            let related = Some((world.entity(earlier.id).span, "the other one"));
            let advice = "give each a word of its own in `name`, or make them one thing with `copies` or `counts`";
            warnings.warn(
                Warning::SameWords(world.declared_label(id), world.declared_label(earlier.id)),
                world.entity(id).span,
                advice,
                related,
            );
        }
        namesakes.push(later);
    }
}

/// The rooms in which a thing, or the whole that it is a part of, directly starts, if nothing can move it from them.
fn fixed_rooms<'w>(id: Id, world: &'w World, usage: &Usage) -> Option<&'w [Id]> {
    let whole = world
        .outwards_from(id)
        .find(|&outer| !world.has(outer, Quality::Part) || usage.moved.contains(&outer))?;
    let thing = world.thing(whole)?;
    let stands_still = thing.character.is_some()
        && !world.index.has_actors
        && world.index.movers.binary_search(&whole).is_err();
    let stays_put = (world.has(whole, Quality::Fixed) || stands_still)
        && !usage.moved.contains(&whole)
        && thing.places.iter().all(|&place| world.is_room(place));
    stays_put.then_some(&thing.places)
}
