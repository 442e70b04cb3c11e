//! Rooms as nouns: `enter kitchen`, `leave the shop`, `go to the yard` next door, and `x tower` from outside it.

use super::prose::Prose;
use super::{Failure, Repair, Told, leaving, ways};
use crate::command::matching::Matcher;
use crate::command::names::{self, NameMatch, naming_words};
use crate::command::{Command, ParseError, Parser, Token, descriptions, places};
use crate::engine::query::{exits, sight};
use crate::engine::{Action, Flow, Noun, Outcome, Query};
use crate::world::{
    Direction, Element, GameCommand, Id, Pattern, Quality, Role, Stock, VerbId, World,
};

/// Where a room is, from the player.
#[derive(Clone, Copy, PartialEq)]
enum Whereabouts {
    Here,
    NextDoor(Direction),
    /// It is further off, and has been visited.
    Away,
}

struct Place {
    room: Id,
    whereabouts: Whereabouts,
    name_match: NameMatch,
}

/// The repair for a command whose one noun names a room or a way to one, or that is only a room's name.
pub fn as_nouns(parser: &mut Parser, failure: &Failure) -> Flow<Option<Repair>> {
    let (world, tokens, told) = (parser.query.world, failure.tokens, failure.told);
    let (query, enter) = (&mut parser.query, world.grammar.jobs.enter);
    let Some((pattern, fit)) = Matcher::new(tokens, &world.words).first_whole_fit(&world.grammar)
    else {
        return for_name(query, enter, tokens, NameMatch::Head, told);
    };
    if pattern.has(Role::Second) {
        return Ok(None);
    }
    let is_go_to = world.verbs[pattern.verb].game_command == Some(GameCommand::GoTo);
    let name = fit.slot(if is_go_to { Role::Text } else { Role::Noun }, tokens);
    let verb = if is_go_to {
        enter
    } else {
        as_motion(pattern.verb, tokens, world)
    };
    // A thing that is elsewhere keeps its name, unless that is just a room's too.
    let elsewhere = match *failure.error {
        ParseError::NotHere(thing) => Some(thing),
        _ => None,
    };
    let least = match elsewhere {
        Some(thing) if !world.has(thing, Quality::Scenery) => NameMatch::Whole,
        _ if is_go_to => NameMatch::Partial,
        _ => NameMatch::Inflected,
    };
    if let Some(repair) = for_name(query, verb, name, least, told)? {
        return Ok(Some(repair));
    }
    if let Some(repair) = ways::along(query, pattern.verb, tokens, name)? {
        return Ok(Some(repair));
    }
    match elsewhere {
        Some(thing) if is_go_to => towards_thing(query, thing),
        None if verb == enter && is_only_heard_of(query, name, told)? => Ok(Some(Repair::Advice(
            Stock::NotVisited,
            Vec::new(),
            Outcome::Refused,
        ))),
        _ => Ok(None),
    }
}

/// Said of a room, "walk down" and "cross" mean to enter it, as does any verb that starts as one of `enter`'s patterns does.
pub fn as_motion(verb: VerbId, tokens: &[Token], world: &World) -> VerbId {
    let (grammar, jobs) = (&world.grammar, &world.grammar.jobs);
    let starts_alike = |pattern: &Pattern| {
        let word = &*tokens[0].word;
        pattern.verb == jobs.enter
            && matches!(&pattern.elements[0], Element::Word(words) if words.iter().any(|own| **own == *word))
    };
    let is_motion = ![jobs.get_out, jobs.take].contains(&verb)
        && grammar
            .patterns
            .iter()
            .chain(&grammar.second_readings)
            .any(starts_alike);
    if is_motion { jobs.enter } else { verb }
}

/// A walk to where the player has seen a thing that does not move.
fn towards_thing(query: &mut Query, thing: Id) -> Flow<Option<Repair>> {
    let room = query.room_of(Noun::of(thing))?;
    let is_where_it_was = query.is(thing, Quality::Fixed)
        && query.is(thing, Quality::Met)
        && query.is(room, Quality::Visited)
        && query
            .world
            .thing(thing)
            .is_some_and(|own| own.start() == room);
    Ok(is_where_it_was.then_some(Repair::Command(Command::GoTo(room))))
}

/// Whether `name` is a room's, and the story has lately used it.
fn is_only_heard_of(query: &mut Query, name: &[Token], told: &Told) -> Flow<bool> {
    let world = query.world;
    if !Prose::of_story(query, told)?.has_phrase(&naming_words(name, &world.words).join(" ")) {
        return Ok(false);
    }
    let rooms: Vec<Id> = world.ids().filter(|&id| world.is_room(id)).collect();
    let named = names::among(query, &rooms, name)?;
    Ok(named
        .iter()
        .any(|room| room.name_match > NameMatch::Partial && !query.is(room.id(), Quality::Visited)))
}

/// The repair for doing `verb` to the room that `name` fits, at `least` so well.
pub fn for_name(
    query: &mut Query,
    verb: VerbId,
    name: &[Token],
    least: NameMatch,
    told: &Told,
) -> Flow<Option<Repair>> {
    let world = query.world;
    let jobs = &world.grammar.jobs;
    let mut places = named_places(query, name, told)?;
    let best = places.iter().map(|place| place.name_match).max();
    places.retain(|place| Some(place.name_match) == best && place.name_match >= least);
    // The nearest will do, but the player cannot go into the room that they are in.
    places.sort_by_key(|place| match place.whereabouts {
        Whereabouts::Here if verb == jobs.enter => 2,
        Whereabouts::Here => 0,
        Whereabouts::NextDoor(_) => 1,
        Whereabouts::Away => 3,
    });
    let place = match &places[..] {
        [first, second, ..]
            if first.whereabouts != Whereabouts::Here
                && std::mem::discriminant(&first.whereabouts)
                    == std::mem::discriminant(&second.whereabouts) =>
        {
            return Ok(None);
        }
        [first, ..] => first,
        [] => return Ok(None),
    };
    let command = |action| Some(Repair::Command(Command::single(action)));
    Ok(match place.whereabouts {
        Whereabouts::NextDoor(direction) if verb == jobs.enter => {
            command(Action::going(direction, world))
        }
        _ if verb == jobs.enter => Some(Repair::Command(Command::GoTo(place.room))),
        Whereabouts::Here if verb == jobs.examine => command(Action::of_verb(jobs.look, world)),
        Whereabouts::Here if verb == jobs.get_out => leaving::this_room(query)?,
        Whereabouts::Here => Repair::refusal(world, Stock::OnlyScenery, Vec::new()),
        Whereabouts::NextDoor(direction) => Repair::refusal(
            world,
            Stock::NextDoor,
            vec![place.room.into(), direction.into()],
        ),
        Whereabouts::Away => None,
    })
}

/// The rooms that answer to `name`, among those that the player has been in or has been told lie next door.
fn named_places(query: &mut Query, name: &[Token], told: &Told) -> Flow<Vec<Place>> {
    let world = query.world;
    let words = naming_words(name, &world.words);
    let here = query.here()?;
    let mut rooms = vec![(here, Whereabouts::Here)];
    if !sight::is_dark(query)? {
        let story = Prose::of_story(query, told)?;
        for exit in exits::known(query, here)? {
            let Some(room) = exit.to.or_else(|| barred_room(query, here, exit.direction)) else {
                continue;
            };
            if rooms.iter().any(|&(near, _)| near == room) {
                continue;
            }
            let is_known = query.is(room, Quality::Visited)
                || query.is(room, Quality::Met)
                || words.iter().all(|word| story.has_word(word, &world.words))
                || story.has_phrase(&names::folded_name(query, room)?);
            rooms.extend(is_known.then_some((room, Whereabouts::NextDoor(exit.direction))));
        }
    }
    let mut away = places::visited_rooms(query)?;
    away.retain(|&room| rooms.iter().all(|&(near, _)| near != room));
    rooms.extend(away.into_iter().map(|room| (room, Whereabouts::Away)));
    let mut places: Vec<Place> = Vec::new();
    for (room, whereabouts) in rooms {
        if let Some(named) = descriptions::match_loosely(query, Noun::of(room), &words)? {
            places.push(Place {
                room,
                whereabouts,
                name_match: named.name_match,
            });
        }
    }
    Ok(places)
}

/// Where an exit that is barred just now would lead.
fn barred_room(query: &Query, from: Id, direction: Direction) -> Option<Id> {
    let ways = query.world.room(from)?.exits.get(direction)?;
    ways.iter().map(|way| way.to).find(|&to| to != Id::NOWHERE)
}
