//! The answers to the parser's own questions, such as "Which do you mean?".

use super::{answering, barred, verbs};
use crate::command::{Line, Unfinished, answers};
use crate::engine::query::{exits, spoilers, text};
use crate::engine::{Flow, Noun, Query};
use crate::game::clarification::Clarification;
use crate::game::view::{Offer, things};
use crate::world::{Id, Role, Stock};

/// There are none for a number or a text, which may be the answer to a puzzle.
pub fn answers(query: &mut Query, question: &Clarification) -> Flow<Vec<Offer>> {
    match question {
        Clarification::Which { candidates, .. } => candidates_named(query, candidates),
        Clarification::Completion(unfinished) => fillers(query, unfinished),
        Clarification::Correction { suggested, .. } => {
            let yes = &query.world.words.yes_and_no[0];
            let is_asked = suggested.is_some() && !yes.is_empty();
            Ok(Vec::from_iter(
                is_asked.then(|| answering(yes, yes.clone())),
            ))
        }
    }
}

/// Each candidate as the question lists it.
fn candidates_named(query: &mut Query, candidates: &[Id]) -> Flow<Vec<Offer>> {
    let world = query.world;
    let mut offers = Vec::new();
    for (number, &thing) in (1_i64..).zip(candidates) {
        // A world's own wording of the question may name none of them.
        if world.has_reworded(Stock::Which) && spoilers::is_secret(query, Noun::of(thing))? {
            continue;
        }
        let label = text::stock(query, Stock::WhichEntry, &[number.into(), thing.into()])?;
        // A number that is in another candidate's name, as in "locker 2", would pick that one.
        let mut reply = number.to_string();
        let line = Line::new(&reply, &world.words);
        if answers::pick(query, &line.tokens, candidates)? != [thing] {
            reply = things::name(query, Noun::of(thing))?;
        }
        offers.push(answering(&label, reply));
    }
    Ok(offers)
}

/// Every known thing or way out that could fill the slot, whether or not it is the right one.
fn fillers(query: &mut Query, unfinished: &Unfinished) -> Flow<Vec<Offer>> {
    let world = query.world;
    let mut offers = Vec::new();
    if barred::is_barred(query, unfinished.verb)? {
        return Ok(offers);
    }
    match unfinished.role {
        Role::Noun | Role::Second => {
            for thing in things::in_order(query)? {
                if !unfinished.named.contains(&thing.id)
                    && verbs::can_fill(query, unfinished.access, thing)?
                {
                    let name = things::name(query, thing.one())?;
                    offers.push(answering(&name, name.clone()));
                }
            }
        }
        Role::Direction => {
            let here = query.here()?;
            for exit in exits::known(query, here)? {
                let name = world.words.direction_name(exit.direction);
                offers.push(answering(name, name.into()));
            }
        }
        Role::Number | Role::Text => {}
    }
    Ok(offers)
}
