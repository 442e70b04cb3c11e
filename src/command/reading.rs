//! Reads the command that one pattern gives, once it has been laid over the tokens.

use smallvec::smallvec;

use super::matching::{Fit, direction};
use super::noun_phrase::{self, NounPhrase};
use super::tokens::without_articles;
use super::{Command, Line, ParseError, ParseResult, Parser, Token, extent};
use super::{disambiguation, following, missing, orders, places, times};
use crate::engine::query::knowledge;
use crate::engine::{Action, Nouns};
use crate::world::{Access, GameCommand, Id, Pattern, Quality, Role, World};

/// The things that a slot names.
#[derive(Default)]
pub struct Objects {
    pub nouns: Nouns,
    /// Whether the player named a list or `all`, even if that came to one thing.
    pub is_list: bool,
}

/// The command that `pattern` gives when laid over `tokens` as `fit`.
pub fn read(
    parser: &mut Parser,
    line: &Line,
    tokens: &[Token],
    pattern: &Pattern,
    fit: &Fit,
) -> ParseResult<Command> {
    let world = parser.query.world;
    let slot = |role| fit.slot(role, tokens);
    if pattern.verb == world.grammar.jobs.follow
        && let Some(direction) = following::way_taken(parser, slot(Role::Noun))
    {
        return Ok(Command::single(Action::going(direction, world)));
    }
    let mut action = Action {
        actor: parser.query.viewer,
        ..action_without_nouns(line, tokens, pattern, fit, world)
    };
    let objects = resolve_nouns(parser, slot(Role::Noun), slot(Role::Second), &mut action)?;
    let has_second = |action: &Action| action.nouns[1].id != Id::NOWHERE;
    let mut notes = Vec::new();
    if !fit.is_whole(&pattern.elements) {
        // "give gem" is not the start of giving something to the gem.
        if has_second(&action) && is_implausible(&action, world) {
            return Err(ParseError::Unexpected(extent(slot(Role::Second))));
        }
        // There is no point in asking what to tell a table.
        if is_implausible(&action, world) {
            return Ok(Command::single(action));
        }
        notes.extend(missing::infer_or_ask(
            parser,
            tokens,
            pattern,
            fit,
            &mut action,
        )?);
    }
    match world.verbs[pattern.verb].game_command {
        Some(GameCommand::GoTo) => {
            return places::visited_room(parser, slot(Role::Text)).map(Command::GoTo);
        }
        Some(command @ (GameCommand::WaitFor | GameCommand::WaitUntil))
            if !times::is_meant(command, slot(Role::Text), line, &world.words) =>
        {
            return Err(ParseError::Unexpected(extent(slot(Role::Text))));
        }
        Some(command) => return Ok(Command::Game(command, line.typed(slot(Role::Text)).into())),
        None => {}
    }
    if pattern.verb == world.grammar.jobs.order
        && !has_second(&action)
        && action.direction.is_none()
    {
        orders::add_direction_and_noun(parser, &mut action, line, slot(Role::Text));
    }
    if pattern.verb == world.grammar.jobs.order && !objects.is_list {
        notes.extend(orders::add_obedience(
            parser,
            &mut action,
            line,
            slot(Role::Text),
        )?);
    }
    missing::infer_optional(
        parser,
        pattern.verb,
        &mut action,
        objects.is_list,
        &mut notes,
    )?;
    let mut command = for_each_object(action, &objects, notes);
    if let Command::Act { actions, .. } = &mut command
        && pattern.verb == world.grammar.jobs.examine
    {
        for action in actions
            .iter_mut()
            .filter(|action| is_really_reading(action, world))
        {
            action.verb = Some(world.grammar.jobs.read);
        }
    }
    Ok(command)
}

/// Whether examining a thing would only show its `text`, and the world has rules for reading it but none for examining it.
fn is_really_reading(action: &Action, world: &World) -> bool {
    let [noun, second] = action.nouns.map(|noun| noun.id);
    let has_own_rule = |verb| {
        let candidates = world.candidates_for(action.actor, verb, [noun, second]);
        let mut rules = candidates.into_iter().map(|rule| &world.rules.all[rule]);
        rules.any(|rule| !rule.from_library && rule.triggers.iter().any(|on| on.verb == Some(verb)))
    };
    world.has(noun, Quality::Readable)
        && second == Id::NOWHERE
        && world.entity(noun).description.is_none()
        && has_own_rule(world.grammar.jobs.read)
        && !has_own_rule(world.grammar.jobs.examine)
}

/// Whether `action` treats a thing as a person, or does something to a person with that same person.
pub fn is_implausible(action: &Action, world: &World) -> bool {
    let lacks_a_person = |slot: usize| {
        let id = action.nouns[slot].id;
        action.access[slot] == Access::Npc
            && id != Id::NOWHERE
            && !action.is_other_person(id, world)
    };
    let is_reflexive = action.access[1] == Access::Npc && action.nouns[0].id == action.nouns[1].id;
    lacks_a_person(0) || lacks_a_person(1) || is_reflexive
}

fn action_without_nouns(
    line: &Line,
    tokens: &[Token],
    pattern: &Pattern,
    fit: &Fit,
    world: &World,
) -> Action {
    let usual_access = world.verbs[pattern.verb].access;
    let access = |role| pattern.access(role).unwrap_or(usual_access[role as usize]);
    let text = fit.slot(Role::Text, tokens);
    Action {
        verb: Some(pattern.verb),
        access: [access(Role::Noun), access(Role::Second)],
        direction: direction(fit.slot(Role::Direction, tokens), &world.words),
        number: fit
            .slot(Role::Number, tokens)
            .first()
            .and_then(Token::number),
        typed: (!text.is_empty()).then(|| line.typed(text).into()),
        ..Action::default()
    }
}

/// The command that does `action` to each of `objects`.
fn for_each_object(action: Action, objects: &Objects, notes: Vec<String>) -> Command {
    let actions = if objects.nouns.len() > 1 {
        let with_noun = |&noun| Action {
            nouns: [noun, action.nouns[1]],
            ..action.clone()
        };
        objects.nouns.iter().map(with_noun).collect()
    } else {
        smallvec![action]
    };
    Command::Act {
        actions,
        is_list: objects.is_list,
        notes,
    }
}

/// Resolves both nouns into `action`, each with the help of the other. The first may be a list, which is returned.
pub fn resolve_nouns(
    parser: &mut Parser,
    first: &[Token],
    second: &[Token],
    action: &mut Action,
) -> ParseResult<Objects> {
    match (first, second) {
        ([], []) => Ok(Objects::default()),
        (_, []) => {
            let first = read_phrase(parser, first, action.access[0])?;
            choose_first(parser, first, action)
        }
        ([], _) => {
            let second = read_phrase(parser, second, action.access[1])?;
            choose_second(parser, second, action)?;
            Ok(Objects::default())
        }
        _ => {
            let first = read_phrase(parser, first, action.access[0])?;
            let second = read_phrase(parser, second, action.access[1])?;
            choose_both(parser, first, second, action)
        }
    }
}

#[inline]
fn read_phrase(parser: &mut Parser, tokens: &[Token], access: Access) -> ParseResult<NounPhrase> {
    if access != Access::Known || parser.is_scope_fixed {
        return noun_phrase::read(parser, tokens);
    }
    let known = knowledge::all_known(&mut parser.query)?;
    parser.with_scope(known, |parser| match noun_phrase::read(parser, tokens) {
        Err(ParseError::NotInScope(name)) => {
            Err(ParseError::NotKnown(extent(without_articles(&name))))
        }
        result => result,
    })
}

fn choose_both(
    parser: &mut Parser,
    mut first: NounPhrase,
    mut second: NounPhrase,
    action: &mut Action,
) -> ParseResult<Objects> {
    // In "put all in the box except the lamp", the exception is typed with the second noun but belongs to the first.
    first.except.append(&mut second.except);
    action.nouns = [&first, &second].map(|phrase| phrase.sole_candidate().unwrap_or_default());
    // What a plural or `all` stands for may depend on the second noun, so that is chosen first.
    if first.is_plural() {
        choose_second(parser, second, action)?;
        return choose_first(parser, first, action);
    }
    let objects = choose_first(parser, first, action)?;
    choose_second(parser, second, action)?;
    Ok(objects)
}

fn choose_first(
    parser: &mut Parser,
    phrase: NounPhrase,
    action: &mut Action,
) -> ParseResult<Objects> {
    let objects = disambiguation::choose(parser, phrase, action, 0)?;
    action.nouns[0] = objects.nouns.first().copied().unwrap_or_default();
    Ok(objects)
}

fn choose_second(parser: &mut Parser, phrase: NounPhrase, action: &mut Action) -> ParseResult<()> {
    let [noun] = disambiguation::choose(parser, phrase, action, 1)?.nouns[..] else {
        return Err(ParseError::OneOnly);
    };
    action.nouns[1] = noun;
    Ok(())
}
