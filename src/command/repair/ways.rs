//! Paths, stairs and doorways that are only words of the prose: "A path follows the water west", and then `follow path`.

use super::{Repair, rooms};
use crate::command::{Token, spell};
use crate::engine::query::{exits, sight, text};
use crate::engine::{Action, Flow, Query};
use crate::world::words::phrase;
use crate::world::{Direction, VerbId, WordList, World};

/// The repair for going along the way called `name`, if the room's description gives it just one direction.
pub fn along(
    query: &mut Query,
    verb: VerbId,
    tokens: &[Token],
    name: &[Token],
) -> Flow<Option<Repair>> {
    let world = query.world;
    let jobs = &world.grammar.jobs;
    let is_going =
        [jobs.enter, jobs.take, jobs.use_thing].contains(&rooms::as_motion(verb, tokens, world));
    let Some(way) = word_for_a_way(name, world).filter(|_| is_going) else {
        return Ok(None);
    };
    let here = query.here()?;
    let Some(description) = world.entity(here).description.as_ref() else {
        return Ok(None);
    };
    let description = text::render(query, description)?;
    let exits = exits::known(query, here)?;
    let mut directions: Vec<Direction> = Vec::new();
    for clause in description.split(['.', ',', ';', '!', '?']).map(phrase) {
        if clause
            .split(' ')
            .any(|word| world.words.same_word(word, &way.word))
        {
            // Only full names count, so that "in" and the "s" of a split word are not taken for directions.
            let is_named = |&direction: &Direction| {
                clause
                    .split(' ')
                    .any(|word| word == world.words.direction_name(direction))
            };
            directions.extend(exits.iter().map(|exit| exit.direction).filter(is_named));
        }
    }
    // In "climb down the path" the player has given a direction of their own.
    let typed = tokens
        .iter()
        .filter_map(|token| world.words.directions.get(&*token.word));
    let is_vertical = |direction: &Direction| [Direction::Up, Direction::Down].contains(direction);
    let contradicts = |only: &Direction| {
        typed
            .clone()
            .any(|own| own != only && is_vertical(own) == is_vertical(only))
    };
    Ok(match &directions[..] {
        [only] if !contradicts(only) && !sight::is_dark(query)? => {
            spell::plainest(&Action::going(*only, world), world).map(Repair::Rewording)
        }
        _ => None,
    })
}

/// The "path" of "muddy path" and of "path down to the shore", but not the "road" of "road map".
fn word_for_a_way<'t, 'l>(name: &'t [Token<'l>], world: &World) -> Option<&'t Token<'l>> {
    let words = &world.words;
    let index = name
        .iter()
        .rposition(|token| words.is_listed(WordList::Way, &token.word))?;
    let says_where_to = |next: &Token| {
        words.directions.contains_key(&*next.word)
            || words.is_listed(WordList::Preposition, &next.word)
    };
    name.get(index + 1)
        .is_none_or(says_where_to)
        .then_some(&name[index])
}
