//! Which copies of a thing are alike just now.

use rustc_hash::FxHashMap;

use super::Query;
use crate::engine::{Context, Flow, Noun, Nouns, Slot};
use crate::world::{Id, Quality, Type};

/// All that could tell one copy from another.
#[derive(PartialEq, Eq, Hash)]
struct Likeness {
    original: Id,
    numbers: Vec<i64>,
    texts: Vec<std::sync::Arc<str>>,
}

/// `things`, with the copies that are alike and in one holder as one: the first of them, with their number as its amount.
pub fn grouped(query: &mut Query, things: &[Noun]) -> Flow<Nouns> {
    let mut groups = Nouns::new();
    let mut places: FxHashMap<Likeness, usize> = FxHashMap::default();
    for &thing in things {
        let is_a_copy = query
            .world
            .thing(thing.id)
            .is_some_and(|thing| thing.copy_of.is_some());
        // One that holds something is like no other.
        if things.len() > 1 && is_a_copy && query.contents(thing.id)?.is_empty() {
            let place = *places
                .entry(likeness(query, thing.id)?)
                .or_insert(groups.len());
            if let Some(group) = groups.get_mut(place) {
                group.amount += thing.amount;
                continue;
            }
        }
        groups.push(thing);
    }
    Ok(groups)
}

fn likeness(query: &mut Query, id: Id) -> Flow<Likeness> {
    use Quality::{Fixed, Locked, Moved, On, Open, Part, Worn};
    let world = query.world;
    let props = &world.entity(id).props;
    query.spend(1 + props.len())?;
    let mut slots = vec![Slot::Holder(id), Slot::Health(id)];
    slots.extend(
        [Open, Locked, On, Worn, Fixed, Part, Moved].map(|quality| Slot::Quality(id, quality)),
    );
    slots.extend(props.iter().map(|&(prop, _)| Slot::Prop(id, prop)));
    let mut likeness = Likeness {
        original: world.original(id),
        numbers: Vec::new(),
        texts: Vec::new(),
    };
    for slot in slots {
        if slot.kind(world) == Some(Type::Text) {
            likeness.texts.push(query.store.text(slot));
        } else {
            likeness.numbers.push(query.store.get(slot));
        }
    }
    Ok(likeness)
}
