//! Finds the room that `go to` or `examine` names.

use super::parse::Understood;
use super::tokens::without_articles;
use super::{Command, ParseError, Parser, Token, extent};
use crate::diagnostic::closest;
use crate::engine::Action;
use crate::engine::Context;
use crate::engine::query::sight;
use crate::engine::{Flow, Noun};
use crate::world::{Id, Pattern, Quality};

impl Parser<'_, '_> {
    /// `look`, if `pattern` examines `name`, and that is of this room and of no known thing.
    pub(super) fn look_at_room(
        &mut self,
        pattern: &Pattern,
        name: &[Token],
    ) -> Flow<Option<Command>> {
        let known = &self.query.world.grammar.jobs;
        if pattern.verb != known.examine || sight::is_dark(&mut self.query)? {
            return Ok(None);
        }
        let here = Noun::of(self.query.here()?);
        if self.among(&[here], name)?.is_empty() || self.known_elsewhere(name)?.is_some() {
            return Ok(None);
        }
        Ok(Some(Command::Act {
            actions: smallvec::smallvec![Action::of_verb(known.look, self.query.world)],
            is_list: false,
            notes: Vec::new(),
        }))
    }

    /// The visited room that `tokens` name.
    pub(super) fn place(&mut self, tokens: &[Token]) -> Understood<Id> {
        let (world, at) = (self.query.world, extent(tokens).start);
        self.query.spend(world.entities.len() / 8)?;
        let tiles = world
            .boards
            .iter()
            .flat_map(|board| &board.tiles)
            .filter_map(|tile| world.find(&tile.id));
        let rooms: Vec<Noun> = world
            .ids()
            .chain(tiles)
            .filter(|&id| world.is_room(id) && self.query.is(id, Quality::Visited))
            .map(Noun::of)
            .collect();
        let mut found = self.among(&rooms, tokens)?;
        let closest_found = found.iter().map(|room| room.closeness).max();
        found.retain(|room| Some(room.closeness) == closest_found);
        let candidates: Vec<Id> = found.iter().map(|room| room.noun.id).collect();
        if let Some(&(_, picked)) = self
            .picks
            .iter()
            .find(|(place, picked)| *place == at && candidates.contains(picked))
        {
            return Ok(picked);
        }
        match candidates[..] {
            [room] => return Ok(room),
            [_, _, ..] => return Err(ParseError::Which { at, candidates }),
            [] => {}
        }
        let about_a_thing = match self.things_called(tokens)?.first() {
            Some(thing) => Some(ParseError::RightHere(thing.noun.id)),
            None => self.known_elsewhere(tokens)?,
        };
        if let Some(error) = about_a_thing {
            // Scenery that stands for a room has told the player its name, so this gives nothing away.
            let is_scenery = matches!(error, ParseError::RightHere(id) | ParseError::NotHere(id) if world.has(id, Quality::Scenery));
            let all: Vec<Noun> = world
                .ids()
                .filter(|&id| is_scenery && world.is_room(id))
                .map(Noun::of)
                .collect();
            let is_a_room = self
                .among(&all, tokens)?
                .iter()
                .any(|room| room.closeness > 0);
            return Err(if is_a_room {
                ParseError::NotVisited
            } else {
                error
            });
        }
        let ways = world
            .room(self.query.here()?)
            .into_iter()
            .flat_map(|room| room.exits.ways());
        let next_door: Vec<Noun> = ways
            .filter(|(_, way)| way.when.is_none() && world.is_room(way.to))
            .map(|(_, way)| Noun::of(way.to))
            .collect();
        if self
            .among(&next_door, tokens)?
            .iter()
            .any(|room| room.closeness > 0)
        {
            return Err(ParseError::NotVisited);
        }
        let names = rooms
            .iter()
            .map(|room| self.name_of(room.id))
            .collect::<Flow<Vec<_>>>()?;
        let known = names
            .iter()
            .flat_map(|name| name.split(' '))
            .chain(world.words.directions.keys().map(|word| &**word))
            .filter(|word| word.len() > 2);
        let word = without_articles(tokens);
        let suggestion = word
            .last()
            .and_then(|last| closest(&last.word, known).filter(|&found| found != last.word))
            .map(String::from);
        Err(ParseError::UnknownPlace {
            word: extent(word),
            suggestion,
        })
    }
}
