//! Writes the keys of kinds into a room or a thing. Each function takes the kinds with the strongest first.

use rustc_hash::FxHashSet;

use crate::diagnostic::Span;
use crate::source::{
    Item, Kind, Located, Npc, Room, Scalar, Subject, Table, Text, TextOrReaction, Texts, Thing, Var,
};
use crate::world::Direction;
use crate::world::words::{lower, phrase};

/// A key that a kind sets, and where.
pub type Key = (&'static str, Span);

/// Declares two functions for some plain keys. One fills in those that are missing, and one finds the first that a
/// kind sets.
macro_rules! plain_keys {
    ($fill:ident, $first:ident, $own:ty, $theirs:ty, [$($key:ident),*]) => {
        fn $fill(own: &mut $own, kind: &$theirs) {
            $(if own.$key.is_none() {
                own.$key.clone_from(&kind.$key);
            })*
        }

        fn $first(kind: &$theirs) -> Option<Key> {
            None$(.or(kind.$key.as_ref().map(|value| (stringify!($key), value.span))))*
        }
    };
}

plain_keys!(
    fill_room,
    plain_room_key,
    Room,
    Kind,
    [alignment, dark, on_enter, on_leave, picture]
);
plain_keys!(
    fill_npc,
    plain_npc_key,
    Npc,
    Kind,
    [
        health,
        on_defeat,
        wander,
        obeys,
        shows_held,
        schedule,
        schedule_repeats
    ]
);
plain_keys!(
    fill_thing,
    plain_thing_key,
    Thing,
    Thing,
    [
        article, proper, pronoun, listed, initial, absent, plural, copies, max, glyph, colour,
        damage
    ]
);
plain_keys!(fill_place, place_key, Thing, Thing, [part_of, counts]);
plain_keys!(
    fill_item,
    plain_item_key,
    Item,
    Item,
    [
        text,
        fixed,
        scenery,
        container,
        supporter,
        enterable,
        vehicle,
        transparent,
        openable,
        open,
        locked,
        key,
        edible,
        drinkable,
        heals,
        wearable,
        worn,
        light,
        switchable,
        on,
        between
    ]
);

/// A key of the kind's that only a room can have.
pub fn room_key(kind: &Kind) -> Option<Key> {
    plain_room_key(kind).or(kind.exits.first().map(|(way, _)| ("exits", way.span)))
}

/// A key of the kind's that any thing can have, and no room.
pub fn thing_key(kind: &Kind) -> Option<Key> {
    let thing = &kind.item.thing;
    plain_thing_key(thing)
        .or(place_key(thing))
        .or(thing.holders.as_ref().map(|holders| ("in", holders.span)))
}

/// A key of the kind's that only an item or a door can have.
pub fn item_key(kind: &Kind) -> Option<Key> {
    plain_item_key(&kind.item)
}

/// A key of the kind's that only an NPC can have.
pub fn npc_key(kind: &Kind) -> Option<Key> {
    let talk = kind.talk.as_ref().map(|talk| match talk {
        TextOrReaction::Text(text) => ("talk", text.span),
        TextOrReaction::Table(table) => ("talk", table.span),
    });
    plain_npc_key(kind)
        .or(talk)
        .or(kind.topics.first().map(|topic| ("topics", topic.span)))
}

pub fn room(own: &mut Room, kinds: &[&Kind]) {
    let mut words = own.words.to_vec();
    for kind in kinds {
        fill_room(own, kind);
        words.extend_from_slice(&kind.item.thing.words);
        fill(&mut own.known, &kind.item.thing.known);
        fill(&mut own.name, &kind.item.thing.name);
        fill(&mut own.description, &kind.item.thing.description);
    }
    own.words = Texts::List(words);
    let same_way = |way: &str| {
        Direction::parse(way)
            .map_or(way, |way| way.id())
            .to_string()
    };
    add_missing(
        &mut own.exits,
        kinds.iter().map(|kind| &kind.exits),
        same_way,
    );
    details(&mut own.details, kinds);
    props(&mut own.props, kinds);
}

pub fn item(own: &mut Item, kinds: &[&Kind]) {
    for kind in kinds {
        fill_item(own, &kind.item);
    }
    thing(&mut own.thing, kinds);
}

pub fn npc(own: &mut Npc, kinds: &[&Kind]) {
    for kind in kinds {
        fill_npc(own, kind);
        fill(&mut own.talk, &kind.talk);
        own.topics.extend_from_slice(&kind.topics);
    }
    thing(&mut own.thing, kinds);
}

pub fn subject(own: &mut Subject, kinds: &[&Kind]) {
    for kind in kinds {
        fill(&mut own.known, &kind.item.thing.known);
    }
    props(&mut own.props, kinds);
}

fn thing(own: &mut Thing, kinds: &[&Kind]) {
    let mut words = own.words.to_vec();
    for kind in kinds.iter().map(|kind| &kind.item.thing) {
        fill_thing(own, kind);
        fill(&mut own.known, &kind.known);
        fill(&mut own.name, &kind.name);
        fill(&mut own.description, &kind.description);
        words.extend_from_slice(&kind.words);
        // `in`, `part_of` and `counts` each say where a thing starts, so any of them wins over all three.
        if own.holders.is_none() && place_key(own).is_none() {
            own.holders.clone_from(&kind.holders);
            fill_place(own, kind);
        }
    }
    own.words = Texts::List(words);
    details(&mut own.details, kinds);
    props(&mut own.props, kinds);
}

fn fill<T: Clone>(own: &mut Option<T>, inherited: &Option<T>) {
    if own.is_none() {
        own.clone_from(inherited);
    }
}

/// Adds each entry of the `inherited` tables whose key is not there yet. `identity` says which keys are the same.
fn add_missing<'k, T: Clone + 'k>(
    own: &mut Table<T>,
    inherited: impl Iterator<Item = &'k Table<T>>,
    identity: impl Fn(&str) -> String,
) {
    let mut present: FxHashSet<String> = own.iter().map(|(key, _)| identity(key)).collect();
    for entry in inherited.flat_map(|table| table.iter()) {
        if present.insert(identity(&entry.0)) {
            own.0.push(entry.clone());
        }
    }
}

/// A detail replaces an inherited one that has the same first word.
fn details(own: &mut Table<Text>, kinds: &[&Kind]) {
    let name = |words: &str| phrase(words.split('/').next().unwrap_or_default());
    add_missing(own, kinds.iter().map(|kind| &kind.item.thing.details), name);
}

/// A plain value replaces only the start of an inherited prop, which keeps its `min`, `max` and `one_of`.
fn props(own: &mut Table<Var>, kinds: &[&Kind]) {
    let inherited = || kinds.iter().map(|kind| &kind.item.thing.props);
    add_missing(own, inherited(), |id| lower(id).into());
    let mut tables = rustc_hash::FxHashMap::default();
    for (id, var) in inherited().flat_map(|table| table.iter()) {
        if let Var::Table(table) = var {
            tables.entry(lower(id)).or_insert(table);
        }
    }
    for (id, var) in &mut own.0 {
        let Some(&table) = tables.get(&*lower(id)) else {
            continue;
        };
        let mut table = table.clone();
        let located = |value| {
            Some(Located {
                value,
                span: id.span,
            })
        };
        match var {
            Var::Table(_) => continue,
            Var::Text(thing) if table.thing.is_some() => table.value.thing = Some(thing.clone()),
            Var::Text(text) => table.value.start = located(Scalar::Text(text.clone())),
            Var::Number(number) => table.value.start = located(Scalar::Number(*number)),
            Var::Boolean(flag) => table.value.start = located(Scalar::Boolean(*flag)),
        }
        *var = Var::Table(table);
    }
}
