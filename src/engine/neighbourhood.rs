//! The visited rooms around the player, for a map.

use rustc_hash::FxHashMap;

use super::{Engine, Flow};
use crate::world::{Direction, Id, Quality};

pub struct Neighbourhood {
    /// Nearest first, each with the directions of its known exits.
    pub rooms: Vec<(Id, Vec<Direction>)>,
    /// The exits that join them, by their places in `rooms`.
    pub links: Vec<(usize, Option<Direction>, usize)>,
}

impl Engine<'_> {
    /// At most `most` rooms, by the directions that it `follows`. A board and a shifting room have none.
    pub fn neighbourhood(
        &mut self,
        most: usize,
        follows: fn(Direction) -> bool,
    ) -> Flow<Option<Neighbourhood>> {
        let (world, here) = (self.world, self.here()?);
        if world.cell(here).is_some()
            || world.room(here).is_none_or(|room| room.alignment.is_some())
        {
            return Ok(None);
        }
        let (mut ids, mut rooms, mut links) = (vec![here], Vec::new(), Vec::new());
        let mut places = FxHashMap::from_iter([(here, 0)]);
        while let Some(&id) = ids.get(rooms.len()) {
            let exits = self.known_exits(id)?;
            for &(direction, to) in exits.iter().filter(|(direction, _)| follows(*direction)) {
                let Some(to) =
                    to.filter(|&to| world.cell(to).is_none() && self.is(to, Quality::Visited))
                else {
                    continue;
                };
                if ids.len() < most && !places.contains_key(&to) {
                    places.insert(to, ids.len());
                    ids.push(to);
                }
                links.extend(
                    places
                        .get(&to)
                        .map(|&place| (rooms.len(), Some(direction), place)),
                );
            }
            rooms.push((
                id,
                exits.into_iter().map(|(direction, _)| direction).collect(),
            ));
        }
        Ok(Some(Neighbourhood { rooms, links }))
    }
}
