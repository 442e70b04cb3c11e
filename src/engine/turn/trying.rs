//! The statement `try`, which takes another action through the rules.

use super::{Turn, acting};
use crate::engine::query::{evaluate, sight};
use crate::engine::{Action, Flow, Sense};
use crate::world::{Direction, Expr, Id, Quality, Role, Stock, VerbId};

/// A refusal stops the script that tried, but for that of an NPC who is not in the middle of an action already.
pub fn statement(
    turn: &mut Turn,
    actor: &Option<Expr>,
    verb: VerbId,
    values: &[(Role, Expr)],
) -> Flow {
    let stands_alone = actor.is_some() || turn.action.verb.is_none();
    let action = evaluate_action(turn, actor, verb, values)?;
    if stands_alone && action.actor != Id::PLAYER {
        return acting::is_done(turn, |turn| attempt(turn, action)).map(drop);
    }
    attempt(turn, action)
}

/// Whether the action is done, as `if try` asks.
pub fn is_done(
    turn: &mut Turn,
    actor: &Option<Expr>,
    verb: VerbId,
    values: &[(Role, Expr)],
) -> Flow<bool> {
    let action = evaluate_action(turn, actor, verb, values)?;
    acting::is_done(turn, |turn| attempt(turn, action))
}

fn evaluate_action(
    turn: &mut Turn,
    actor: &Option<Expr>,
    verb: VerbId,
    values: &[(Role, Expr)],
) -> Flow<Action> {
    let mut action = Action::of_verb(verb, turn.world);
    match actor {
        Some(actor) => action.actor = evaluate::noun(&mut turn.query(), actor)?.id,
        None => (action.actor, action.is_ordered) = (turn.action.actor, turn.action.is_ordered),
    }
    for (role, value) in values {
        let value = evaluate::value(&mut turn.query(), value)?;
        match role {
            Role::Noun => action.nouns[0] = value.noun(),
            Role::Second => action.nouns[1] = value.noun(),
            Role::Direction => action.direction = Direction::from_number(value.number()),
            Role::Number => action.number = Some(value.number()),
            Role::Text => action.typed = Some(value.text().into()),
        }
    }
    Ok(action)
}

fn attempt(turn: &mut Turn, mut action: Action) -> Flow {
    for slot in 0..2 {
        let noun = action.nouns[slot];
        if turn.world.has(noun.id, Quality::Counted) && !noun.is_pile() {
            let Some(pile) = likeliest_pile(turn, &action, slot)? else {
                return turn.refuse_stock(Stock::CannotSee, &[noun.into()]);
            };
            action.nouns[slot].pile = pile;
        }
    }
    acting::perform(turn, action)
}

/// The pile at hand that `try` means by the counted thing in `slot`: one that fits the verb, or else the first.
fn likeliest_pile(turn: &mut Turn, action: &Action, slot: usize) -> Flow<Option<Id>> {
    let mut query = turn.query();
    let query = &mut query.with_viewer(action.actor);
    let root = sight::scope_root(query, Sense::Sight)?;
    let mut action = action.clone();
    let mut first = None;
    for pile in query.piles_near(action.nouns[slot].id, root)? {
        action.nouns[slot] = pile;
        if sight::perceives(query, pile, Sense::Sight)? {
            if sight::fits(query, &action, slot)? {
                return Ok(Some(pile.pile));
            }
            first = first.or(Some(pile.pile));
        }
    }
    Ok(first)
}
