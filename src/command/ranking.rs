//! Tries each pattern on a command, and keeps the best reading.

use std::cmp::Reverse;

use super::matching::{Fit, Matcher, is_command_word};
use super::{Command, Line, ParseError, ParseResult, Parser, Token};
use super::{absence, answers, names, places, reading, typos};
use crate::engine::{Context, Flow, Noun};
use crate::world::{Element, Pattern, Role, World};

/// How good an imperfect reading is, from worst to best.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Rank {
    /// It matches only a verb and free text, as anything at all is the start of "look {text} up in {thing}".
    Guess,
    WrongAndUnfinished,
    Wrong,
    /// It is understood, but [implausible](reading::is_implausible).
    Implausible,
    /// It is right so far. The less it lacks, the better.
    Unfinished(Reverse<Shortfall>),
    /// It is whole and understood, though there is nothing to do it to, or it only names the room.
    Whole,
}

/// What an unfinished command lacks. The fields are compared in this order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Shortfall {
    words_before_slot: usize,
    elements: usize,
    slot: MissingSlot,
}

/// What the next slot takes, from the likeliest to be left out to the least likely.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum MissingSlot {
    Thing,
    Direction,
    Other,
}

struct Reading {
    rank: Rank,
    result: ParseResult<Command>,
    from_library: bool,
}

/// The first whole reading of `tokens` that is acceptable, or else the imperfect one of the highest rank.
pub fn best_reading(parser: &mut Parser, line: &Line, tokens: &[Token]) -> ParseResult<Command> {
    let world = parser.query.world;
    let mut matcher = Matcher::new(tokens, &world.words);
    // Most commands end here, before any work on patterns that they only begin.
    if let Some((pattern, fit)) = matcher.first_whole_fit(&world.grammar)
        && !pattern.has(Role::Text)
    {
        parser.query.spend(tokens.len())?;
        let result = reading::read(parser, line, tokens, pattern, &fit);
        if is_acceptable(&result, world) {
            return result;
        }
    }
    try_every_pattern(parser, line, tokens, &mut matcher)
}

fn try_every_pattern(
    parser: &mut Parser,
    line: &Line,
    tokens: &[Token],
    matcher: &mut Matcher,
) -> ParseResult<Command> {
    let world = parser.query.world;
    let first_word = tokens.first().map_or("", |token| &token.word);
    let mut best: Option<Reading> = None;
    for pattern in world.grammar.candidates(first_word) {
        let fits = matcher.fits(&pattern.elements);
        if !fits.is_empty()
            && let Some(best) = &best
            && gives_way_to(parser, pattern, best)?
        {
            continue;
        }
        for fit in fits {
            parser.query.spend(tokens.len())?;
            let result = reading::read(parser, line, tokens, pattern, fit);
            if fit.is_whole(&pattern.elements) && is_acceptable(&result, world) {
                return result;
            }
            let reading = ranked(parser, result, pattern, fit)?;
            if best.as_ref().is_none_or(|best| reading.rank > best.rank) {
                best = Some(reading);
            }
        }
    }
    match best {
        Some(best) => best.result,
        None => Err(why_no_pattern_fits(parser, tokens, matcher.furthest())?),
    }
}

/// Whether this result, from a whole pattern, ends the search.
fn is_acceptable(result: &ParseResult<Command>, world: &World) -> bool {
    match result {
        Ok(Command::Act { actions, .. }) => !actions
            .iter()
            .any(|action| reading::is_implausible(action, world)),
        Ok(_) | Err(ParseError::Which { .. } | ParseError::Stop(_)) => true,
        Err(_) => false,
    }
}

/// Whether to skip `pattern`, so that its free text does not swallow a command in which a more exact pattern has found
/// a real mistake. A command about the game gives way to any pattern, and the library's patterns to the world's.
fn gives_way_to(parser: &mut Parser, pattern: &Pattern, best: &Reading) -> Flow<bool> {
    let is_weaker = parser.query.world.verbs[pattern.verb]
        .game_command
        .is_some()
        || pattern.from_library && !best.from_library;
    if !is_weaker || !pattern.has(Role::Text) {
        return Ok(false);
    }
    Ok(match (best.rank, &best.result) {
        (Rank::Wrong, Err(ParseError::NotInScope(name))) => matches!(
            absence::diagnose(parser, name)?,
            ParseError::NotHere(_) | ParseError::NoneHere(_)
        ),
        (rank, _) => matches!(rank, Rank::Implausible | Rank::Wrong),
    })
}

/// Ranks a result that did not end the search. One that examines the room becomes `look`.
fn ranked(
    parser: &mut Parser,
    mut result: ParseResult<Command>,
    pattern: &Pattern,
    fit: &Fit,
) -> Flow<Reading> {
    let rank = match &result {
        Ok(_) if !is_acceptable(&result, parser.query.world) => Rank::Implausible,
        Ok(_) | Err(ParseError::Which { .. } | ParseError::Unfinished(_)) => {
            rank_of_unfinished(pattern, fit)
        }
        Err(_) if !fit.is_whole(&pattern.elements) => Rank::WrongAndUnfinished,
        Err(ParseError::NothingFits | ParseError::Closed(_) | ParseError::TooFew(_)) => Rank::Whole,
        Err(ParseError::NotInScope(name)) => match places::look_at_room(parser, pattern, name)? {
            Some(look) => {
                result = Ok(look);
                Rank::Whole
            }
            None => Rank::Wrong,
        },
        Err(_) => Rank::Wrong,
    };
    Ok(Reading {
        rank,
        result,
        from_library: pattern.from_library,
    })
}

fn rank_of_unfinished(pattern: &Pattern, fit: &Fit) -> Rank {
    let (matched, missing) = pattern.elements.split_at(fit.matched);
    if matches!(matched, [_, Element::Slot(Role::Text, _)]) {
        return Rank::Guess;
    }
    let words_before_slot = missing
        .iter()
        .take_while(|element| matches!(element, Element::Word(_)))
        .count();
    let slot = match missing.get(words_before_slot) {
        Some(Element::Slot(Role::Noun | Role::Second, _)) => MissingSlot::Thing,
        Some(Element::Slot(Role::Direction, _)) => MissingSlot::Direction,
        _ => MissingSlot::Other,
    };
    Rank::Unfinished(Reverse(Shortfall {
        words_before_slot,
        elements: missing.len(),
        slot,
    }))
}

/// The error for tokens that fit no pattern. `furthest` is the index of the last token that any pattern reached.
pub fn why_no_pattern_fits(
    parser: &mut Parser,
    tokens: &[Token],
    furthest: usize,
) -> Flow<ParseError> {
    let world = parser.query.world;
    let Some(first) = tokens.first() else {
        return Ok(ParseError::Unexpected(0..0));
    };
    if is_command_word(&first.word, world) {
        return Ok(ParseError::Unexpected(tokens[furthest].range.clone()));
    }
    if let Some(thing) = names::in_scope(parser, tokens)?.first() {
        return Ok(ParseError::BareNoun(Noun::of(thing.noun.id)));
    }
    if answers::list_index(tokens).is_some() {
        return Ok(ParseError::NothingToChoose);
    }
    let known = world
        .grammar
        .public_words()
        .chain(world.words.directions.keys().map(|word| &**word))
        .filter(|word| word.len() > 1);
    Ok(ParseError::UnknownVerb {
        word: first.range.clone(),
        suggestion: typos::suggestion(&first.word, known),
    })
}
