//! Finds the room that `go to` or `examine` names.

use super::names::{self, Candidate, NameMatch};
use super::tokens::without_articles;
use super::{Command, ParseError, ParseResult, Parser, Token, absence, extent, typos};
use crate::engine::query::sight;
use crate::engine::{Action, Context, Flow, Query};
use crate::world::{Id, Pattern, Quality};

/// The command `look`, if `pattern` examines `name`, and that names this room and no known thing.
pub fn look_at_room(
    parser: &mut Parser,
    pattern: &Pattern,
    name: &[Token],
) -> Flow<Option<Command>> {
    let query = &mut parser.query;
    let jobs = &query.world.grammar.jobs;
    if pattern.verb != jobs.examine || sight::is_dark(query)? {
        return Ok(None);
    }
    let here = query.here()?;
    if names::among(query, &[here], name)?.is_empty() {
        return Ok(None);
    }
    // A detail elsewhere with this room's name is the room, as seen from there.
    let known = absence::known_things(query, name)?;
    let is_detail = |thing: &Candidate| query.world.has(thing.id(), Quality::Detail);
    if !known.iter().all(is_detail) {
        return Ok(None);
    }
    Ok(Some(Command::single(Action::of_verb(
        jobs.look,
        query.world,
    ))))
}

/// The visited room that answers to `name`.
pub fn visited_room(parser: &mut Parser, name: &[Token]) -> ParseResult<Id> {
    let world = parser.query.world;
    let visited = if parser.is_scope_fixed {
        world.ids().filter(|&id| world.is_room(id)).collect()
    } else {
        visited_rooms(&mut parser.query)?
    };
    let mut named = names::among(&mut parser.query, &visited, name)?;
    names::keep_best_named(&mut named);
    // "go to the cook" does not mean Cook's Lane, if the player is in that lane or has met her.
    if !parser.is_scope_fixed
        && named
            .iter()
            .any(|room| room.name_match == NameMatch::Partial)
    {
        let things = absence::known_things(&mut parser.query, name)?;
        let is_someone = |thing: &Candidate| {
            thing.name_match >= NameMatch::Head && world.has(thing.id(), Quality::Npc)
        };
        let here = parser.query.here()?;
        if things.iter().any(is_someone) || named.iter().all(|room| room.id() == here) {
            named.clear();
        }
    }
    let candidates: Vec<Id> = named.iter().map(Candidate::id).collect();
    let at = extent(name).start;
    if let Some(picked) = parser.picked(at, |room| candidates.contains(&room)) {
        return Ok(picked);
    }
    match candidates[..] {
        [] => Err(why_no_room(parser, name, &visited)?),
        [room] => Ok(room),
        _ => Err(ParseError::Which { at, candidates }),
    }
}

pub fn visited_rooms(query: &mut Query) -> Flow<Vec<Id>> {
    let world = query.world;
    query.spend(world.entities.len() / 8)?;
    let tiles = world
        .boards
        .iter()
        .flat_map(|board| &board.tiles)
        .filter_map(|tile| world.find(&tile.id));
    Ok(world
        .ids()
        .chain(tiles)
        .filter(|&id| world.is_room(id) && query.is(id, Quality::Visited))
        .collect())
}

/// The error for a name that none of the `visited` rooms answers to.
fn why_no_room(parser: &mut Parser, name: &[Token], visited: &[Id]) -> Flow<ParseError> {
    let about_a_thing = match names::in_scope(parser, name)?.first() {
        Some(thing) => Some(ParseError::RightHere(thing.id())),
        None => absence::known_elsewhere(&mut parser.query, name)?,
    };
    let query = &mut parser.query;
    let guessable = match about_a_thing {
        // Scenery that stands for a room has told the player its name, so admitting to the room gives nothing away.
        Some(ParseError::RightHere(id) | ParseError::NotHere(id))
            if query.world.has(id, Quality::Scenery) =>
        {
            query
                .world
                .ids()
                .filter(|&id| query.world.is_room(id))
                .collect()
        }
        Some(_) => Vec::new(),
        None => adjacent_rooms(query)?,
    };
    let named = names::among(query, &guessable, name)?;
    if named
        .iter()
        .any(|room| room.name_match != NameMatch::Partial)
    {
        return Ok(ParseError::NotVisited);
    }
    match about_a_thing {
        Some(error) => Ok(error),
        None => unknown_place(query, name, visited),
    }
}

/// The rooms that an exit without a condition leads to from here.
fn adjacent_rooms(query: &mut Query) -> Flow<Vec<Id>> {
    let world = query.world;
    let Some(room) = world.room(query.here()?) else {
        return Ok(Vec::new());
    };
    Ok(room
        .exits
        .ways()
        .filter(|(_, way)| way.when.is_none() && world.is_room(way.to))
        .map(|(_, way)| way.to)
        .collect())
}

/// The error for a name that means nothing, with the visited room or the direction that it may be a typo for.
fn unknown_place(query: &mut Query, name: &[Token], visited: &[Id]) -> Flow<ParseError> {
    let room_names = visited
        .iter()
        .map(|&room| names::folded_name(query, room))
        .collect::<Flow<Vec<_>>>()?;
    let known = room_names
        .iter()
        .flat_map(|name| name.split(' '))
        .chain(query.world.words.directions.keys().map(|word| &**word))
        .filter(|word| word.len() > 2);
    let name = without_articles(name);
    let suggestion = name
        .last()
        .and_then(|last| typos::suggestion(&last.word, known));
    Ok(ParseError::UnknownPlace {
        word: extent(name),
        suggestion,
    })
}
