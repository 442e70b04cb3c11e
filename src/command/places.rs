//! Finds the room that `go to` names.

use super::parse::Understood;
use super::{Complaint, Parser, Token, extent};
use crate::diagnostic::closest;
use crate::engine::{Flow, Noun};
use crate::world::words::Small;
use crate::world::{Id, Quality};

impl Parser<'_, '_> {
    /// The visited room that `tokens` name.
    pub(super) fn place(&mut self, tokens: &[Token]) -> Understood<Id> {
        let (world, at) = (self.engine.world, extent(tokens).start);
        self.engine.spend(world.entities.len() / 8)?;
        let tiles = world.boards.iter().flat_map(|board| &board.tiles).filter_map(|tile| world.find(&tile.id));
        let rooms: Vec<Noun> = world
            .ids()
            .chain(tiles)
            .filter(|&id| world.is_room(id) && self.engine.is(id, Quality::Visited))
            .map(Noun::of)
            .collect();
        let mut found = self.among(&rooms, tokens)?;
        let closest_found = found.iter().map(|room| room.closeness).max();
        found.retain(|room| Some(room.closeness) == closest_found);
        let candidates: Vec<Id> = found.iter().map(|room| room.noun.id).collect();
        if let Some(&(_, picked)) =
            self.picks.iter().find(|(place, picked)| *place == at && candidates.contains(picked))
        {
            return Ok(picked);
        }
        match candidates[..] {
            [room] => return Ok(room),
            [_, _, ..] => return Err(Complaint::Which { at, candidates }),
            [] => {}
        }
        if let Some(thing) = self.things_called(tokens)?.first() {
            return Err(Complaint::RightHere(thing.noun.id));
        }
        if let Some(thing) = self.known_elsewhere(tokens)? {
            return Err(Complaint::NotHere(thing));
        }
        let names = rooms.iter().map(|room| self.name_of(room.id)).collect::<Flow<Vec<_>>>()?;
        let known = names
            .iter()
            .flat_map(|name| name.split(' '))
            .chain(world.words.directions.keys().map(|word| &**word))
            .filter(|word| word.len() > 2);
        let word = &tokens
            [tokens.iter().take_while(|token| token.is(Small::Article)).count().min(tokens.len().saturating_sub(1))..];
        let suggestion = word
            .last()
            .and_then(|last| closest(&last.word, known).filter(|&found| found != last.word))
            .map(String::from);
        Err(Complaint::UnknownPlace { word: extent(word), suggestion })
    }
}
