//! The words in which a click is labelled, and the line that it types.

use crate::command::{Command, Line, Parser};
use crate::engine::{Action, Flow};
use crate::world::{Direction, Element, World};

/// A verb's patterns, the plainest first. Those that a world adds to a library verb are its rarer phrasings,
/// unless the world has words of its own for the directions, and so is in another language.
pub fn patterns(world: &World, verb: usize) -> Vec<usize> {
    let is_translated = world.words.direction_name(Direction::North) != Direction::North.id();
    let mut patterns = world.verbs[verb].patterns.clone();
    patterns.sort_by_key(|&index| world.grammar.patterns[index].from_library == is_translated);
    patterns
}

/// The plainest line that the parser takes for `action`, and for nothing else.
pub fn command(parser: &mut Parser, action: &Action) -> Flow<String> {
    let world = parser.engine.world;
    let openings: Vec<&str> = (action.verb.iter().flat_map(|&verb| patterns(world, verb)))
        .filter_map(
            |index| match world.grammar.patterns[index].elements.first()? {
                Element::Word(words) => words.first().map(|word| &**word),
                Element::Slot(..) => action.direction.map(|way| world.words.direction_name(way)),
            },
        )
        .collect();
    let mut spellings = parser.spellings(action)?;
    spellings.sort_by_key(|text| {
        let opening = openings
            .iter()
            .position(|&word| text.split(' ').next() == Some(word));
        opening.unwrap_or(openings.len())
    });
    let gist = |action: &Action| (action.verb, action.nouns.map(|noun| noun.id));
    for text in &spellings {
        let line = Line::new(text, &world.words);
        if let [sentence] = &parser.sentences(&line)?[..]
            && let Ok(Command::Act { actions, .. }) = parser.parse(&line, sentence)
            && matches!(&actions[..], [only] if gist(only) == gist(action))
        {
            return Ok(text.clone());
        }
    }
    Ok(spellings.into_iter().next().unwrap_or_default())
}
