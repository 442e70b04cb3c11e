//! Writes an action as a command that a player could type.

#[cfg(feature = "tools")]
use super::{Parser, parse};
use crate::engine::{Action, Noun};
use crate::world::words::FunctionWord;
#[cfg(feature = "tools")]
use crate::world::words::phrase;
use crate::world::{Element, Id, Pattern, Role, World};

/// Room for most commands.
const USUAL_BYTES: usize = 32;

/// How fully a thing is named.
#[derive(Clone, Copy, PartialEq)]
enum Naming {
    Name,
    /// Its aliases and then its name, to tell it from things with the same name.
    EveryWord,
    /// Its name and, for a pile, what holds it: "coin from purse".
    WithHolder,
}

/// `action` in the first of its verb's patterns that has just its slots.
pub fn plainest(action: &Action, world: &World) -> Option<String> {
    let pattern = patterns_for(action, world).next()?;
    Some(in_pattern(action, pattern, Naming::Name, 0, world))
}

/// Ways to write `action`, the plainest first, for when the parser might take one of them otherwise.
pub fn every_way(action: &Action, world: &World) -> Vec<String> {
    let mut lines = Vec::new();
    for naming in [Naming::Name, Naming::EveryWord, Naming::WithHolder] {
        for pattern in patterns_for(action, world) {
            lines.push(in_pattern(action, pattern, naming, 0, world));
        }
    }
    for pattern in patterns_for(action, world) {
        for synonym in 1..most_synonyms(pattern) {
            lines.push(in_pattern(action, pattern, Naming::Name, synonym, world));
        }
        if let Some(typed) = &action.typed {
            let quoted = Action {
                typed: Some(format!("\"{typed}\"").into()),
                ..action.clone()
            };
            lines.push(in_pattern(&quoted, pattern, Naming::Name, 0, world));
        }
    }
    if action.verb == Some(world.grammar.jobs.order) {
        lines.push(addressed(action, world));
    }
    lines
}

/// An order, as "guard, open the gate".
pub fn addressed(order: &Action, world: &World) -> String {
    let mut line = String::new();
    push_noun(&mut line, order.nouns[0], Naming::Name, world);
    line.extend([", ", order.typed.as_deref().unwrap_or_default()]);
    line
}

/// Whether `text` is read as `wanted` and nothing more.
#[cfg(feature = "tools")]
pub fn reads_as(parser: &mut Parser, text: &str, wanted: &Action) -> bool {
    let Ok(Some(mut read)) = parse::sole_action(parser, text) else {
        return false;
    };
    let world = parser.query.world;
    // What an obeyed order names is no matter, unless a rule may look at it.
    if wanted.order.is_some()
        && world
            .rules
            .own_naming(world.grammar.jobs.order)
            .next()
            .is_none()
    {
        read.nouns[1] = wanted.nouns[1];
        read.access[1] = wanted.access[1];
    }
    let has_same_order = match (read.ordered_deed(), wanted.ordered_deed()) {
        (Some(read), Some(wanted)) => is_same(read, wanted),
        _ => read.order == wanted.order,
    };
    has_same_order && is_same(&read, wanted)
}

#[cfg(feature = "tools")]
fn is_same(read: &Action, wanted: &Action) -> bool {
    let has_same_access = |slot: usize| {
        read.nouns[slot].id == Id::NOWHERE || read.access[slot] == wanted.access[slot]
    };
    read.verb == wanted.verb
        && read.nouns == wanted.nouns
        && (0..2).all(has_same_access)
        && read.direction == wanted.direction
        && read.number == wanted.number
        && read.typed.as_deref().map(phrase) == wanted.typed.as_deref().map(phrase)
}

/// `action` as `pattern` words it. Where the pattern has a choice of words, `synonym` picks one.
fn in_pattern(
    action: &Action,
    pattern: &Pattern,
    naming: Naming,
    synonym: usize,
    world: &World,
) -> String {
    let mut text = String::with_capacity(USUAL_BYTES);
    for element in &pattern.elements {
        if !text.is_empty() {
            text.push(' ');
        }
        match element {
            Element::Word(words) => text.push_str(&words[synonym.min(words.len() - 1)]),
            Element::Slot(role @ (Role::Noun | Role::Second), _) => {
                push_noun(&mut text, action.nouns[*role as usize], naming, world);
            }
            Element::Slot(Role::Direction, _) => {
                text.extend(action.direction.map(|way| world.words.direction_name(way)));
            }
            Element::Slot(Role::Number, _) => {
                text.extend(action.number.map(|number| number.to_string()));
            }
            Element::Slot(Role::Text, _) => text.extend(action.typed.as_deref()),
        }
    }
    text
}

fn push_noun(text: &mut String, noun: Noun, naming: Naming, world: &World) {
    if noun.id == Id::PLAYER {
        text.push_str(&world.words.me);
        return;
    }
    if noun.amount != 1 {
        text.push_str(&format!("{} ", noun.amount));
    }
    let phrases = world.phrases(noun.id);
    if phrases.is_empty() {
        let room = world.entity(noun.id);
        text.push_str(room.name.constant().unwrap_or(&room.id));
    } else if naming == Naming::EveryWord {
        let reversed: Vec<&str> = phrases.iter().rev().map(|phrase| &**phrase).collect();
        text.push_str(reversed.join(" ").trim());
    } else {
        // A name that changes in play is empty here, so the thing's id, which is its last phrase, stands in for it.
        let name = phrases
            .first()
            .filter(|name| !name.is_empty())
            .or(phrases.last());
        text.extend(name.map(|name| &**name));
    }
    if naming == Naming::WithHolder && noun.is_pile() && world.thing(noun.pile).is_some() {
        text.extend([" ", word_for_from(world), " "]);
        push_noun(text, Noun::of(noun.pile), Naming::Name, world);
    }
}

/// The alphabetically first of the world's words for "from".
fn word_for_from(world: &World) -> &str {
    let meanings = world.words.meanings.iter();
    meanings
        .filter(|(_, meaning)| **meaning == FunctionWord::From)
        .map(|(word, _)| &**word)
        .min()
        .unwrap_or_default()
}

fn most_synonyms(pattern: &Pattern) -> usize {
    let synonyms = |element: &Element| match element {
        Element::Word(words) => words.len(),
        Element::Slot(..) => 0,
    };
    pattern.elements.iter().map(synonyms).max().unwrap_or(0)
}

/// The patterns of the action's verb that have just its slots, as written.
fn patterns_for<'w>(action: &Action, world: &'w World) -> impl Iterator<Item = &'w Pattern> {
    let ids = action
        .verb
        .into_iter()
        .flat_map(|verb| &world.verbs[verb].patterns);
    ids.map(|&id| &world.grammar.patterns[id])
        .filter(|pattern| has_the_slots_of(pattern, action))
}

/// Whether `pattern` has a slot for each thing that `action` fills, and no other.
pub fn has_the_slots_of(pattern: &Pattern, action: &Action) -> bool {
    let filled = [
        (Role::Noun, action.nouns[0].id != Id::NOWHERE),
        (Role::Second, action.nouns[1].id != Id::NOWHERE),
        (Role::Direction, action.direction.is_some()),
        (Role::Number, action.number.is_some()),
        (Role::Text, action.typed.is_some()),
    ];
    filled
        .into_iter()
        .all(|(role, is_filled)| pattern.has(role) == is_filled)
}
