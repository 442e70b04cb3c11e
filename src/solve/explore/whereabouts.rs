//! The rooms in which each thing might be at hand. A command is only tried where all its nouns might be.

use super::Domains;
use crate::diagnostic::limits;
use crate::engine::{Noun, Slot};
use crate::world::{Id, Quality, World};

/// Sorted rooms, or none for anywhere.
pub type Rooms = Option<Vec<Id>>;

/// For each entity that is declared. An empty table allows anything anywhere.
#[derive(Default, PartialEq)]
pub struct Whereabouts(Vec<Rooms>);

impl Whereabouts {
    pub fn new(world: &World, domains: &mut Domains) -> Self {
        let is_single = |id: Id| world.thing(id).is_some() && !world.has(id, Quality::Counted);
        Whereabouts(
            world
                .ids()
                .map(|id| {
                    is_single(id)
                        .then(|| rooms_of(id, world, domains))
                        .flatten()
                })
                .collect(),
        )
    }

    /// The things of which this says something else than `earlier` does.
    pub fn changed_since<'a>(&'a self, earlier: &'a Whereabouts) -> impl Iterator<Item = Id> + 'a {
        (0..self.0.len())
            .filter(|&index| earlier.0.get(index) != Some(&self.0[index]))
            .map(Id::from_index)
    }

    /// What decides where `noun` is: itself, or the holder of its pile.
    pub fn anchor(noun: Noun) -> Id {
        if noun.is_pile() { noun.pile } else { noun.id }
    }

    /// Where both `nouns` might be at hand.
    pub fn shared(&self, nouns: [Noun; 2], world: &World) -> Rooms {
        let of = |noun: &Noun| match Self::anchor(*noun) {
            _ if self.0.is_empty() => None,
            room if world.is_room(room) => Some(vec![room]),
            holder if noun.is_pile() && world.has(holder, Quality::Npc) => Some(Vec::new()),
            thing => self.0[thing.index()].clone(),
        };
        match (of(&nouns[0]), of(&nouns[1])) {
            (Some(mut one), Some(other)) => {
                one.retain(|room| other.binary_search(room).is_ok());
                Some(one)
            }
            (one, other) => one.or(other),
        }
    }
}

/// The rooms that `thing` can be in at any depth. If the player can carry it, that is anywhere.
fn rooms_of(thing: Id, world: &World, domains: &mut Domains) -> Rooms {
    let mut rooms = Vec::new();
    let mut holders = vec![thing];
    let mut index = 0;
    while let Some(&inner) = holders.get(index) {
        if inner == Id::PLAYER || holders.len() > limits::DEPTH {
            return None;
        }
        for &number in domains.values(Slot::Holder(inner)) {
            let holder = Id::from_number(number);
            if holder == Id::SPREAD {
                rooms.extend(
                    world
                        .thing(inner)
                        .into_iter()
                        .flat_map(|thing| &thing.places),
                );
            } else if world.is_room(holder) {
                rooms.push(holder);
            } else if world.thing(holder).is_some() && !holders.contains(&holder) {
                holders.push(holder);
            }
        }
        index += 1;
    }
    rooms.sort_unstable();
    rooms.dedup();
    Some(rooms)
}
