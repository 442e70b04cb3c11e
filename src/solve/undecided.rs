//! Tells the author why a verdict is undecided, and what to change.

use super::budget::{Attempt, Undecided};
use super::explore::PlayerMove;
use super::model::{Certainty, Model};
use super::reasons;
use crate::diagnostic::Span;
use crate::engine::Slot;
use crate::world::{Id, Thing, World};

/// The first move that has a move of this `certainty`.
pub fn first_player_move<'m>(model: &'m Model, certainty: Certainty) -> Option<&'m PlayerMove> {
    let transitions = model
        .transitions
        .iter()
        .filter(|transition| transition.certainty == certainty);
    transitions
        .filter_map(|transition| transition.player_move)
        .map(|player_move| &model.player_moves[player_move])
        .next()
}

/// Says which moves that are not certain may have left the verdict open.
pub fn by_uncertain_transitions(model: &Model) -> Option<Undecided> {
    let world = model.world;
    let mut reasons = Vec::new();
    if let Some(verb) = first_player_move(model, Certainty::InList).and_then(PlayerMove::verb) {
        reasons.push(format!(
            "a list, as in `{} all`, does several things in one turn, and that could change the verdict; \
             the solver plans with single commands only, so leave time for those",
            world.verbs[verb].id.replace('_', " ")
        ));
    }
    match first_player_move(model, Certainty::MaybeUntypable) {
        Some(PlayerMove::Act(action)) => {
            let mut words = Vec::from_iter(action.verb.map(|verb| world.verbs[verb].id.clone()));
            let nouns = action.nouns.iter().filter(|noun| noun.id != Id::NOWHERE);
            words.extend(nouns.map(|noun| world.label(noun.id)));
            reasons.push(format!(
                "the verdict may hang on the action `{}`, which the parser can take for another; \
                 give its verb a pattern, and each thing a word, that no other has",
                words.join(" ")
            ));
        }
        Some(_) => reasons.push(
            "the verdict may hang on whether a line such as `go back` answers a question or drops it; \
             give the question `insist = true`, and each answer its own choice"
                .into(),
        ),
        None => {}
    }
    (!reasons.is_empty()).then(|| Undecided(reasons.join(". Also, ")))
}

/// Says which number could not be followed far enough. It is an error if following counters further cannot help.
pub fn by_counter(model: &Model, slot: Option<Slot>) -> Attempt<Undecided> {
    let world = model.world;
    let slot = slot.or_else(|| {
        let inexact = model
            .transitions
            .iter()
            .filter(|transition| transition.inexact_step.is_some());
        inexact
            .flat_map(|transition| &transition.changes[1..])
            .map(|change| model.variables[change.variable].slot)
            .find(|&slot| model.is_open_ended(slot))
    });
    let span = match slot {
        Some(Slot::Var(var)) => world.vars[var].variable.span,
        Some(Slot::Count(thing, _) | Slot::Prop(thing, _)) => world.entity(thing).span,
        _ => Span::STAND_IN,
    };
    let advice = match slot {
        Some(Slot::Generator) => {
            let reason = "a draw has more than 1,000 outcomes, or a topic's `when` or a stored text uses chance; \
                          draw a small number into a var";
            return Err(Undecided(reason.into()));
        }
        Some(Slot::Turns) => {
            "compare it with numbers, with `turns % N`, or with a var that is set to `turns + N`"
        }
        Some(Slot::Score | Slot::SceneTurns(_)) => {
            "only compare it with numbers, or count in a var with a `max`"
        }
        Some(Slot::Time) => "move the clock on by less than a day in one turn",
        Some(Slot::Count(..)) => "give the thing a small `max`",
        _ => "give it a `min` and a `max` that are close together",
    };
    let name = slot.map_or("a number".into(), |slot| reasons::describe(slot, world));
    let reason = format!(
        "the verdict hangs on the exact value of {name}, which can go further than the solver follows; {advice}"
    );
    Ok(Undecided::at(world, span, &reason))
}

/// Says why deadlines cannot be told from other soft-locks.
pub fn by_tangled_time() -> Undecided {
    let reason = "a deadline cannot be told from another soft-lock while an event can refuse or fault, \
                  or reads more of the command than its verb; do that in a rule";
    Undecided(reason.into())
}

/// Adds to the reason why a proof was stopped, if the world has a pile that is likely to be the cause.
pub fn with_large_pile(Undecided(reason): Undecided, world: &World) -> Undecided {
    const LARGE: i64 = 100;
    let is_large = |&(id, thing): &(Id, &Thing)| {
        world.is_portable(id) && thing.counts.iter().any(|&(_, count)| count >= LARGE)
    };
    match world.things().find(is_large) {
        Some((id, _)) => Undecided(format!(
            "{reason}. So many of `{}` can be left about in very many ways, and a var that holds the amount is far quicker",
            world.label(id)
        )),
        None => Undecided(reason),
    }
}
