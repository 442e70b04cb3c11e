//! The words in which an offer is labelled, and the line that it types.

use super::things;
use crate::command::{Parser, parse, spell};
use crate::diagnostic::printable;
use crate::engine::{Action, Flow, Query};
use crate::world::words::{divides_words, fold};
use crate::world::{Direction, Element, Id, Pattern, PatternId, Role, VerbId, World};

/// What stands for a slot that is still to be filled.
pub const BLANK: &str = "…";

/// Whether the world has words of its own for the directions, and so is in another language.
fn is_translated(world: &World) -> bool {
    world.words.direction_name(Direction::North) != Direction::North.id()
}

/// Whether `pattern` is the library's, or a translation of one, and so no magic word.
pub fn is_common_knowledge(world: &World, pattern: &Pattern) -> bool {
    pattern.from_library || world.verbs[pattern.verb].from_library && is_translated(world)
}

/// A verb's patterns, the plainest first. Those that a world adds to a library verb are its rarer phrasings,
/// unless the world is in another language.
pub fn patterns(world: &World, verb: VerbId) -> Vec<PatternId> {
    let is_translated = is_translated(world);
    let mut patterns = world.verbs[verb].patterns.clone();
    patterns.sort_by_key(|&pattern| world.grammar.patterns[pattern].from_library == is_translated);
    patterns
}

/// One of the folded words of `pattern`, as its author spelt it.
pub fn as_written<'w>(world: &'w World, pattern: &Pattern, word: &'w str) -> &'w str {
    if pattern.from_library {
        return word;
    }
    let source = world.sources.text(pattern.span).trim_matches('\'');
    source
        .split(|letter| letter == '/' || divides_words(letter))
        .find(|written| fold(written) == word)
        .unwrap_or(word)
}

/// `action` as `pattern` words it, in the game's own spelling, with a [`BLANK`] for each slot that it leaves empty.
/// A label leaves the noun out, because the menu's title names it.
pub fn in_words(
    query: &mut Query,
    pattern: &Pattern,
    action: &Action,
    is_label: bool,
) -> Flow<String> {
    let world = query.world;
    let mut line = String::new();
    for element in &pattern.elements {
        let name;
        let word = match *element {
            Element::Slot(Role::Noun, _) if is_label => continue,
            Element::Slot(role @ (Role::Noun | Role::Second), _)
                if action.nouns[role as usize].id != Id::NOWHERE =>
            {
                name = things::name(query, action.nouns[role as usize])?;
                Some(name.as_str())
            }
            Element::Slot(Role::Direction, _) => {
                action.direction.map(|way| world.words.direction_name(way))
            }
            Element::Slot(Role::Text, _) => action.typed.as_deref(),
            Element::Slot(..) => None,
            Element::Word(ref synonyms) => synonyms
                .first()
                .map(|word| as_written(world, pattern, word)),
        };
        if !line.is_empty() {
            line.push(' ');
        }
        line.push_str(word.unwrap_or(BLANK));
    }
    Ok(printable(&line).into())
}

/// `action` in the plainest pattern that has just its slots, in the game's own spelling.
pub fn echo(query: &mut Query, action: &Action) -> Flow<String> {
    let world = query.world;
    for id in action.verb.map_or(Vec::new(), |verb| patterns(world, verb)) {
        let pattern = &world.grammar.patterns[id];
        if spell::has_the_slots_of(pattern, action) {
            return in_words(query, pattern, action, false);
        }
    }
    Ok(String::new())
}

/// The plainest line that the parser takes for `action`, and for nothing else.
pub fn command(parser: &mut Parser, action: &Action) -> Flow<String> {
    let first_words = first_words(parser.query.world, action);
    let mut spellings = spell::every_way(action, parser.query.world);
    spellings.sort_by_key(|line| {
        let rank = first_words
            .iter()
            .position(|&word| line.split(' ').next() == Some(word));
        rank.unwrap_or(first_words.len())
    });
    for line in &spellings {
        if is_read_as(parser, line, action)? {
            return Ok(line.clone());
        }
    }
    Ok(spellings.into_iter().next().unwrap_or_default())
}

/// The word that each of the verb's patterns starts with, the plainest first.
fn first_words<'w>(world: &'w World, action: &Action) -> Vec<&'w str> {
    let first_word = |pattern: PatternId| match world.grammar.patterns[pattern].elements.first()? {
        Element::Word(synonyms) => synonyms.first().map(|word| &**word),
        Element::Slot(..) => action
            .direction
            .map(|direction| world.words.direction_name(direction)),
    };
    action
        .verb
        .iter()
        .flat_map(|&verb| patterns(world, verb))
        .filter_map(first_word)
        .collect()
}

/// Whether `text` gives the verb and the things of `action`.
fn is_read_as(parser: &mut Parser, text: &str, action: &Action) -> Flow<bool> {
    let gist = |action: &Action| (action.verb, action.nouns.map(|noun| noun.id));
    Ok(parse::sole_action(parser, text)?.is_some_and(|read| gist(&read) == gist(action)))
}
