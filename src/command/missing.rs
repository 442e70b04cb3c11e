//! Supplies what a command leaves out, or asks for it.

use super::disambiguation::makes_sense;
use super::matching::Fit;
use super::tokens::joined;
use super::{ParseError, ParseResult, Parser, Token, extent};
use crate::engine::query::{sight, text};
use crate::engine::{Action, Flow, Noun, Prose, Query, Sense};
use crate::world::{Access, Element, Id, Pattern, Quality, Role, Stock, VerbId, World};

/// A command that stops short of a slot.
#[derive(Clone, Debug)]
pub struct Unfinished {
    pub question: Prose,
    /// The byte at which the command ends in the line.
    pub end: usize,
    /// The pattern's words that go between the command and the answer, such as the "in" that "put key" lacks.
    pub words_before_slot: String,
    pub role: Role,
    /// What the slot asks of a thing.
    pub access: Access,
    pub verb: VerbId,
    /// The noun and the second noun, as far as the command has named them.
    pub named: [Id; 2],
}

/// Infers the slot that `fit` stops short of, and gives the note that says so. Failing that, the error is a question.
pub fn infer_or_ask(
    parser: &mut Parser,
    tokens: &[Token],
    pattern: &Pattern,
    fit: &Fit,
    action: &mut Action,
) -> ParseResult<Option<String>> {
    let Some((index, role)) = next_slot(pattern, fit) else {
        return Ok(None);
    };
    let is_last = index + 1 == pattern.elements.len();
    if is_last
        && matches!(role, Role::Noun | Role::Second)
        && let Some(note) = infer(parser, pattern.verb, action, role as usize)?
    {
        return Ok(Some(note));
    }
    let query = &mut parser.query;
    let so_far = pattern.elements[..index]
        .iter()
        .map(|element| restate(query, element, tokens, fit, action))
        .collect::<Flow<Vec<_>>>()?;
    Err(ParseError::Unfinished(Unfinished {
        question: question(
            &mut query.with_action(action),
            pattern,
            role,
            so_far.join(" "),
        )?,
        end: extent(tokens).end,
        words_before_slot: so_far[fit.matched..].join(" "),
        role,
        access: pattern.access(role).unwrap_or_default(),
        verb: pattern.verb,
        named: action.nouns.map(|noun| noun.id),
    }))
}

/// Infers each noun that is still unnamed, if the verb has a `fits` for it. A list is given no second noun.
pub fn infer_optional(
    parser: &mut Parser,
    verb: VerbId,
    action: &mut Action,
    is_list: bool,
    notes: &mut Vec<String>,
) -> Flow {
    let world = parser.query.world;
    let slots = if is_list { 0..1 } else { 0..2 };
    for slot in slots {
        if action.nouns[slot].id != Id::NOWHERE || world.verbs[verb].fits[slot].is_none() {
            continue;
        }
        let note = infer(parser, verb, action, slot)?;
        // What the player gets out of goes without saying.
        if verb != world.grammar.jobs.get_out {
            notes.extend(note);
        }
    }
    Ok(())
}

/// The index and the role of the first slot that `fit` has not reached.
fn next_slot(pattern: &Pattern, fit: &Fit) -> Option<(usize, Role)> {
    let mut missing = pattern.elements.iter().enumerate().skip(fit.matched);
    missing.find_map(|(index, element)| match element {
        Element::Slot(role, _) => Some((index, *role)),
        Element::Word(_) => None,
    })
}

/// Fills `slot` if just one thing at hand makes sense in it, and gives the note that tells the player.
fn infer(
    parser: &mut Parser,
    verb: VerbId,
    action: &mut Action,
    slot: usize,
) -> Flow<Option<String>> {
    let Some(noun) = only_sensible_thing(parser, action, slot)? else {
        return Ok(None);
    };
    let noun = noun.one();
    action.nouns[slot] = noun;
    let query = &mut parser.query;
    let note = if slot == 0 {
        text::stock(query, Stock::Inferred, &[noun.into()])?
    } else {
        let preposition = preposition_of_second(verb, query.world);
        text::stock(
            query,
            Stock::InferredSecond,
            &[noun.into(), preposition.into()],
        )?
    };
    Ok(Some(note.into()))
}

pub fn only_sensible_thing(
    parser: &mut Parser,
    action: &Action,
    slot: usize,
) -> Flow<Option<Noun>> {
    let mut only: Option<Noun> = None;
    for noun in parser.scope()?.to_vec() {
        let query = &mut parser.query;
        let is_at_hand =
            !action.access[slot].needs_touch() || sight::perceives(query, noun, Sense::Touch)?;
        let is_the_other_noun = noun.id == action.nouns[1 - slot].id;
        let is_a_detail = query.world.has(noun.id, Quality::Detail);
        if !is_at_hand
            || is_the_other_noun
            || noun.id == Id::PLAYER && action.access[slot] != Access::Npc
            || is_a_detail
            || !makes_sense(query, action, slot, noun)?
        {
            continue;
        }
        if only.is_some_and(|earlier| {
            query.world.original(earlier.id) != query.world.original(noun.id)
        }) {
            return Ok(None);
        }
        only = Some(noun);
    }
    Ok(only)
}

/// The word, such as "with", that the verb's patterns put before the second noun. It is empty if there is none.
fn preposition_of_second(verb: VerbId, world: &World) -> &str {
    for &pattern in &world.verbs[verb].patterns {
        for pair in world.grammar.patterns[pattern].elements.windows(2) {
            if let [Element::Word(synonyms), Element::Slot(Role::Second, _)] = pair {
                return &synonyms[0];
            }
        }
    }
    ""
}

/// One element of the command so far, as the question repeats it.
fn restate(
    query: &mut Query,
    element: &Element,
    tokens: &[Token],
    fit: &Fit,
    action: &Action,
) -> Flow<String> {
    match element {
        Element::Word(synonyms) => Ok(synonyms[0].to_string()),
        Element::Slot(role @ (Role::Noun | Role::Second), _) => {
            text::stock(query, Stock::The, &[action.nouns[*role as usize].into()]).map(String::from)
        }
        Element::Slot(role, _) => Ok(joined(fit.slot(*role, tokens))),
    }
}

fn question(query: &mut Query, pattern: &Pattern, role: Role, so_far: String) -> Flow<Prose> {
    match role {
        Role::Direction => text::stock(query, Stock::WhichWay, &[so_far.into()]),
        Role::Number => text::stock(query, Stock::HowMany, &[so_far.into()]),
        Role::Noun | Role::Second | Role::Text => {
            let is_a_person = pattern.access(role) == Some(Access::Npc);
            text::stock(query, Stock::What, &[so_far.into(), is_a_person.into()])
        }
    }
}
