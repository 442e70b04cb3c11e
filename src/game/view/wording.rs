//! The words in which an offer is labelled, and the line that it types.

use crate::command::{Parser, parse, spell};
use crate::engine::{Action, Flow};
use crate::world::{Direction, Element, PatternId, VerbId, World};

/// A verb's patterns, the plainest first. Those that a world adds to a library verb are its rarer phrasings,
/// unless the world has words of its own for the directions, and so is in another language.
pub fn patterns(world: &World, verb: VerbId) -> Vec<PatternId> {
    let is_translated = world.words.direction_name(Direction::North) != Direction::North.id();
    let mut patterns = world.verbs[verb].patterns.clone();
    patterns.sort_by_key(|&pattern| world.grammar.patterns[pattern].from_library == is_translated);
    patterns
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
