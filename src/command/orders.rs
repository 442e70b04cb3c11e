//! Orders given to people: `NPC, order` and `tell NPC to order`.

use std::sync::Arc;

use super::matching::{Matcher, is_command_word};
use super::{Command, Line, ParseError, ParseResult, Parser, Token};
use super::{absence, filler, names, ranking, reading};
use crate::engine::query::topics;
use crate::engine::{Action, Flow, Order};
use crate::world::{Access, GameCommand, Id, Pattern, Quality};

/// Whether the tokens before a comma or a colon say who is spoken to: they start no command, or they name a person.
pub fn is_addressee(parser: &mut Parser, tokens: &[Token]) -> Flow<bool> {
    let world = parser.query.world;
    let tokens = filler::trim(tokens, &world.words);
    if tokens
        .first()
        .is_some_and(|first| !is_command_word(&first.word, world))
    {
        return Ok(true);
    }
    if names::in_scope(parser, tokens)?
        .iter()
        .any(|thing| world.has(thing.id(), Quality::Npc))
    {
        return Ok(true);
    }
    let elsewhere = absence::known_elsewhere(&mut parser.query, tokens)?;
    Ok(
        matches!(elsewhere, Some(ParseError::NotHere(id)) if world.has(id, Quality::Npc))
            && !is_a_command(parser, tokens),
    )
}

/// Whether the tokens are a verb that needs nothing more, as "watch" is not and "look" is.
fn is_a_command(parser: &Parser, tokens: &[Token]) -> bool {
    let world = parser.query.world;
    Matcher::new(tokens, &world.words)
        .first_whole_fit(&world.grammar)
        .is_some()
}

/// The command that gives `order` to `addressee`.
pub fn read(
    parser: &mut Parser,
    line: &Line,
    addressee: &[Token],
    order: &[Token],
) -> ParseResult<Command> {
    let mut action = Action {
        verb: Some(parser.query.world.grammar.jobs.order),
        access: [Access::Npc, Access::Seen],
        typed: Some(line.typed(order).into()),
        ..Action::default()
    };
    match reading::resolve_nouns(parser, addressee, &[], &mut action) {
        Ok(_) => {}
        Err(ParseError::NotInScope(name)) => {
            return Err(why_no_addressee(parser, addressee, &name)?);
        }
        Err(error) => return Err(error),
    }
    add_direction_and_noun(parser, &mut action, line, order);
    let notes = add_obedience(parser, &mut action, line, order)?;
    Ok(Command::Act {
        actions: [action].into(),
        is_list: false,
        notes,
    })
}

/// A name that is nobody's, and is a slip for a verb, is taken for that.
fn why_no_addressee(parser: &mut Parser, addressee: &[Token], name: &[Token]) -> Flow<ParseError> {
    let error = absence::diagnose(parser, name)?;
    let is_known = matches!(
        error,
        ParseError::NotHere(_)
            | ParseError::NoneHere(_)
            | ParseError::UnknownNoun {
                suggestion: Some(_),
                ..
            }
    );
    if is_known || absence::names_a_person(&mut parser.query, name)? {
        return Ok(error);
    }
    Ok(match ranking::why_no_pattern_fits(parser, addressee, 0)? {
        ParseError::UnknownVerb {
            suggestion: None, ..
        } => error,
        slip => slip,
    })
}

/// If `order` is a command, gives `action` its direction, and its noun as the second noun. An order within an order is
/// only text.
pub fn add_direction_and_noun(
    parser: &mut Parser,
    action: &mut Action,
    line: &Line,
    order: &[Token],
) {
    if parser.is_in_an_order {
        return;
    }
    parser.is_in_an_order = true;
    let command = ranking::best_reading(parser, line, order);
    parser.is_in_an_order = false;
    if let Ok(Command::Act { actions, .. }) = command
        && let Some(ordered) = actions.first()
    {
        action.direction = ordered.direction;
        action.nouns[1] = ordered.nouns[0];
        action.access[1] = Access::Seen;
    }
}

/// If the NPC would obey `order`, gives `action` what they are to do. It returns the notes on what the parser supplied.
pub fn add_obedience(
    parser: &mut Parser,
    action: &mut Action,
    line: &Line,
    order: &[Token],
) -> Flow<Vec<String>> {
    let world = parser.query.world;
    let npc = action.nouns[0].id;
    if parser.is_in_an_order
        || world
            .character(npc)
            .is_none_or(|character| character.obeys.is_none())
    {
        return Ok(Vec::new());
    }
    let order = filler::trim(order, &world.words);
    let is_obeyed = |action: &Action| action.verb.is_some_and(|verb| world.obeys(npc, verb));
    match ranking::best_reading(&mut parser.for_order_to(npc), line, order) {
        Ok(Command::Act { actions, notes, .. }) if actions.iter().all(is_obeyed) => {
            action.order = Some(Arc::new(Order::Do(actions.into_vec())));
            return Ok(notes);
        }
        Ok(Command::GoTo(room)) if world.obeys(npc, world.grammar.jobs.go) => {
            action.order = Some(Arc::new(Order::GoTo(room)))
        }
        Ok(_) => {}
        Err(ParseError::Stop(stop)) => return Err(stop),
        Err(error) => parser.doubt = doubt(parser, error, action, order)?,
    }
    Ok(Vec::new())
}

/// The error to tell, if the order starts with a verb that is obeyed. A mistake gives way to a topic, and a question does not.
fn doubt(
    parser: &mut Parser,
    error: ParseError,
    action: &Action,
    order: &[Token],
) -> Flow<Option<ParseError>> {
    let npc = action.nouns[0].id;
    if !starts_with_obeyed_verb(parser, npc, order) {
        return Ok(None);
    }
    if !matches!(error, ParseError::Which { .. } | ParseError::Unfinished(_)) {
        let typed = action.typed.as_deref().unwrap_or_default();
        let topic = topics::about(&mut parser.query.with_action(action), npc, typed)?;
        if topic.is_some_and(|choice| !choice.topic.catches_all) {
            return Ok(None);
        }
    }
    match error {
        ParseError::NotInScope(name) => absence::diagnose(parser, &name).map(Some),
        other => Ok(Some(other)),
    }
}

/// The verb is that of the first pattern that the order fits, or if it fits none, of any that it starts.
fn starts_with_obeyed_verb(parser: &Parser, npc: Id, order: &[Token]) -> bool {
    let world = parser.query.world;
    let is_obeyed = |pattern: &Pattern| match world.verbs[pattern.verb].game_command {
        Some(command) => command == GameCommand::GoTo && world.obeys(npc, world.grammar.jobs.go),
        None => world.obeys(npc, pattern.verb),
    };
    if let Some((pattern, _)) = Matcher::new(order, &world.words).first_whole_fit(&world.grammar) {
        return is_obeyed(pattern);
    }
    let patterns = order
        .first()
        .and_then(|first| world.grammar.by_first_word.get(&*first.word));
    patterns
        .into_iter()
        .flatten()
        .any(|&(_, pattern)| is_obeyed(&world.grammar.patterns[pattern]))
}
