//! Recognises the transitions that put things down or take them implicitly. This only steers searches.

use super::{Change, Model, PHASE, READY, Transition, ValueIndex, Variable};
use crate::engine::Slot;
use crate::solve::explore::PlayerMove;
use crate::world::{Access, Id, Quality};

/// The portable thing whose place `variable` is, or the size of one of whose piles.
pub fn luggage_of(model: &Model, variable: usize) -> Option<Id> {
    match model.variables[variable].slot {
        Slot::Holder(thing) if model.world.is_portable(thing) => Some(thing),
        Slot::Count(thing, _) => Some(thing),
        _ => None,
    }
}

/// The portable things that the player moves by a transition with these `changes`, while staying in one place.
pub fn handled_by(model: &Model, changes: &[Change]) -> Vec<Id> {
    let written = changes[1..].iter().filter(|change| change.writes());
    let variables = written.map(|change| change.variable);
    let is_a_command = changes[PHASE].pairs[0].0 == READY;
    let is_a_walk = variables
        .clone()
        .any(|own| Some(own) == model.player_holder);
    let things = variables.filter_map(|variable| luggage_of(model, variable));
    things.filter(|_| is_a_command && !is_a_walk).collect()
}

/// Whether this change of `variable` is a thing's leaving the player's hands, and staying in play.
pub fn is_put_down(model: &Model, variable: usize, from: ValueIndex, to: ValueIndex) -> bool {
    let Variable { slot, values } = &model.variables[variable];
    let from = values[usize::from(from)];
    let to = values[usize::from(to)];
    match *slot {
        Slot::Holder(thing) => {
            model.world.has(thing, Quality::Item)
                && from != to
                && ![Id::PLAYER, Id::NOWHERE].contains(&Id::from_number(to))
        }
        Slot::Count(_, holder) => holder != Id::PLAYER && to > from,
        _ => false,
    }
}

/// Whether `transition` is a command that puts one thing down, and changes nothing else.
pub fn only_puts_down(model: &Model, transition: &Transition) -> bool {
    let written = || {
        transition.changes[1..]
            .iter()
            .filter(|change| change.writes())
    };
    let is_down = |change: &&Change| {
        change
            .pairs
            .iter()
            .any(|&(from, to)| is_put_down(model, change.variable, from, to))
    };
    let Some(PlayerMove::Act(action)) = transition
        .player_move
        .map(|player_move| &model.player_moves[player_move])
    else {
        return false;
    };
    let mut variables = written().map(|change| &model.variables[change.variable]);
    written().any(|change| is_down(&change))
        && variables
            .all(|variable| variable.slot == Slot::Load || variable.owner() == action.nouns[0].id)
}

/// What `transition` does when the things that its verb needs in hand are there already, if it can be made then.
pub fn without_taking(model: &Model, transition: &Transition) -> Option<Vec<Change>> {
    let mut changes = transition.changes.clone();
    let Some(PlayerMove::Act(action)) = transition
        .player_move
        .map(|player_move| &model.player_moves[player_move])
    else {
        return Some(changes);
    };
    let is_needed = |thing: Id| {
        (0..2).any(|slot| action.nouns[slot].id == thing && action.access[slot] == Access::Held)
    };
    for change in &mut changes {
        let Variable { slot, values } = &model.variables[change.variable];
        change.pairs.retain(|&mut (from, to)| match *slot {
            Slot::Holder(thing) if is_needed(thing) => {
                from == to || values[usize::from(to)] != Id::PLAYER.number()
            }
            Slot::Count(thing, holder) if is_needed(thing) => holder == Id::PLAYER || to >= from,
            _ => true,
        });
    }
    changes
        .iter()
        .all(|change| !change.pairs.is_empty())
        .then_some(changes)
}
