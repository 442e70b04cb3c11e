//! Other meanings of a command that the library has refused.

use super::{Repair, Told, advice, leaving, rooms, rules, ways};
use crate::command::disambiguation::makes_sense;
use crate::command::matching::Matcher;
use crate::command::names::NameMatch;
use crate::command::{Command, Line, Parser, Token, filler, missing, reading};
use crate::engine::query::exits::{self, Passage};
use crate::engine::{Action, Flow, Query};
use crate::world::{Direction, Id, Quality, Role, World};

/// What else `tokens` may mean, now that `refused` has come to nothing. None of the world's rules has decided it.
pub fn of_refused(
    parser: &mut Parser,
    line: &Line,
    tokens: &[Token],
    refused: &Action,
    told: &Told,
) -> Flow<Option<Repair>> {
    let world = parser.query.world;
    let jobs = &world.grammar.jobs;
    let tokens = filler::trim(tokens, &world.words);
    let [noun, second] = refused.nouns;
    if noun.id == Id::NOWHERE {
        let action = in_or_out(parser, refused)?;
        return Ok(action.map(|action| Repair::Command(Command::single(action))));
    }
    if second.id != Id::NOWHERE && refused.verb == Some(jobs.use_thing) {
        return Ok(rules::naming_both(parser, refused.nouns, None)?.map(Repair::Rewording));
    }
    if second.id != Id::NOWHERE || fits(&mut parser.query, refused)? {
        return Ok(None);
    }
    let mut matcher = Matcher::new(tokens, &world.words);
    let Some((pattern, fit)) = matcher.first_whole_fit(&world.grammar) else {
        return Ok(None);
    };
    // Scenery can stand for a room, or for the way to one.
    let (verb, name) = (
        rooms::as_motion(pattern.verb, tokens, world),
        fit.slot(Role::Noun, tokens),
    );
    if world.has(noun.id, Quality::Scenery)
        && [jobs.enter, jobs.get_out].contains(&verb)
        && let Some(repair) =
            rooms::for_name(&mut parser.query, verb, name, NameMatch::Inflected, told)?
    {
        return Ok(Some(repair));
    }
    if world.has(noun.id, Quality::Detail)
        && let Some(repair) = ways::along(&mut parser.query, pattern.verb, tokens, name)?
    {
        return Ok(Some(repair));
    }
    if let Some(repair) = advice::question_for_someone(parser, line, tokens)? {
        return Ok(Some(repair));
    }
    // A pattern that the world has written means what the world says.
    if !pattern.from_library {
        return Ok(None);
    }
    by_another_pattern(parser, line, tokens, refused)
}

/// `out` and `leave` take the only exit, and `in` the only thing that can be entered, where no exit has that name.
fn in_or_out(parser: &mut Parser, refused: &Action) -> Flow<Option<Action>> {
    let world = parser.query.world;
    let jobs = &world.grammar.jobs;
    let direction = match refused.direction {
        Some(direction) if refused.verb == Some(jobs.go) => direction,
        None if refused.verb == Some(jobs.get_out) => Direction::Outside,
        _ => return Ok(None),
    };
    let query = &mut parser.query;
    let here = query.here()?;
    if !matches!(exits::passage(query, here, direction)?, Passage::None)
        || !query.is_in(Id::PLAYER, here)
    {
        return Ok(None);
    }
    if direction == Direction::Outside {
        return Ok(leaving::way_out(query)?.map(|way| Action::going(way, world)));
    }
    if direction != Direction::Inside {
        return Ok(None);
    }
    let entering = Action::of_verb(jobs.enter, world);
    let only = missing::only_sensible_thing(parser, &entering, 0)?;
    Ok(only.map(|thing| Action {
        nouns: [thing, entering.nouns[1]],
        ..entering
    }))
}

/// The first of the `second_readings` whose verb the noun fits, or that a rule is about.
fn by_another_pattern(
    parser: &mut Parser,
    line: &Line,
    tokens: &[Token],
    refused: &Action,
) -> Flow<Option<Repair>> {
    let world = parser.query.world;
    let mut matcher = Matcher::new(tokens, &world.words);
    let patterns = world.grammar.second_readings.iter();
    for pattern in patterns.filter(|pattern| Some(pattern.verb) != refused.verb) {
        let Some(fit) = matcher
            .fits(&pattern.elements)
            .iter()
            .find(|fit| fit.is_whole(&pattern.elements))
        else {
            continue;
        };
        let Ok(command) = reading::read(parser, line, tokens, pattern, fit) else {
            continue;
        };
        if let Command::Act { actions, .. } = &command
            && let [action] = &actions[..]
            && (world.has_rule_about(pattern.verb, action.nouns[0].id)
                || fits(&mut parser.query, action)?
                || is_a_look_at_a_detail(action, world))
        {
            return Ok(Some(Repair::Command(command)));
        }
    }
    Ok(None)
}

fn is_a_look_at_a_detail(action: &Action, world: &World) -> bool {
    action.verb == Some(world.grammar.jobs.examine)
        && world.has(action.nouns[0].id, Quality::Detail)
}

/// Whether the verb says which things it `fits`, and the noun is one.
fn fits(query: &mut Query, action: &Action) -> Flow<bool> {
    let verb = &query.world.verbs[action.verb.unwrap_or_default()];
    Ok(verb.fits[0].is_some() && makes_sense(query, action, 0, action.nouns[0])?)
}
