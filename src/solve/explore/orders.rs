//! The orders that NPCs obey, as the parser would read them.

use std::sync::Arc;

use crate::command::spell;
use crate::engine::{Action, Noun, Order};
use crate::world::{Access, Element, GameCommand, Id, VerbId, World};

pub fn obedient_npcs(world: &World) -> Vec<Id> {
    let obeys = |&id: &Id| world.character(id).is_some_and(|npc| npc.obeys.is_some());
    world.ids().filter(obeys).collect()
}

/// The order to do `deed`, given to its actor.
pub fn to_do(deed: &Action, world: &World) -> Action {
    let typed = spell::plainest(deed, world).unwrap_or_default();
    let order = Order::Do(vec![deed.clone()]);
    Action {
        direction: deed.direction,
        ..telling(deed.actor, &typed, order, world)
    }
}

/// The orders to go to each room, if the NPC takes them.
pub fn to_go(npc: Id, world: &World) -> Vec<Action> {
    let is_go_to = |verb: VerbId| world.verbs[verb].game_command == Some(GameCommand::GoTo);
    let mut patterns = world.grammar.patterns.iter();
    let pattern = patterns.find(|pattern| is_go_to(pattern.verb));
    let Some(pattern) = pattern.filter(|_| world.obeys(npc, world.grammar.jobs.go)) else {
        return Vec::new();
    };
    let order = |room: Id| {
        let entity = world.entity(room);
        let word = |element: &'_ Element| match element {
            Element::Word(words) => words[0].to_string(),
            Element::Slot(..) => entity.name.constant().unwrap_or(&entity.id).to_string(),
        };
        let words: Vec<String> = pattern.elements.iter().map(word).collect();
        telling(npc, &words.join(" "), Order::GoTo(room), world)
    };
    let rooms = world.ids().filter(|&id| world.is_room(id));
    rooms.map(order).collect()
}

/// The forms of `order` that the world's rules can tell apart: with its noun in the player's sight or not, and in its
/// plainest words, in others, or in one of the `texts` that they name.
pub fn wordings(order: &Action, texts: &[Arc<str>], world: &World) -> Vec<Action> {
    if world
        .rules
        .own_naming(world.grammar.jobs.order)
        .next()
        .is_none()
    {
        return vec![order.clone()];
    }
    let deed = order.ordered_deed();
    let other_words = deed.and_then(|deed| spell::every_way(deed, world).into_iter().nth(1));
    let mut words = Vec::from_iter(order.typed.clone());
    words.extend(other_words.map(Arc::from));
    words.extend_from_slice(texts);
    let named = deed
        .map(|deed| deed.nouns[0])
        .filter(|noun| noun.id != Id::NOWHERE);
    let mut wordings = Vec::new();
    for second in named.into_iter().chain([Noun::NONE]) {
        wordings.extend(words.iter().map(|typed| Action {
            nouns: [order.nouns[0], second],
            typed: Some(typed.clone()),
            ..order.clone()
        }));
    }
    wordings
}

fn telling(npc: Id, typed: &str, order: Order, world: &World) -> Action {
    Action {
        access: [Access::Npc, Access::Seen],
        typed: Some(typed.into()),
        order: Some(Arc::new(order)),
        ..Action::new(world.grammar.jobs.order, Noun::of(npc))
    }
}
