//! The start of a game: the vars that it asks for, and then its opening.

use std::time::Duration;

use super::session::Session;
use super::{knowledge, pronouns, saving};
use crate::diagnostic::{limits, printable};
use crate::engine::turn::command;
use crate::engine::{Flow, Outcome, Slot, State};
use crate::save::ParserMemory;
use crate::world::words::{FunctionWord, phrase};
use crate::world::{Numbered, Stock, Type, VarId, WithIds};

/// Starts from the beginning. Any game in progress is kept among the autosaves.
pub fn start(session: &mut Session, seed: u64) -> Flow<Outcome> {
    saving::keep_replaced(session, saving::progress(session));
    session.replace_game(State::default(), ParserMemory::default());
    session.noticing.skip_to(session.writer.events.len());
    session.set(Slot::Generator, seed as i64);
    session.turn(command::place_player);
    ask_from(session, VarId::from_index(0))
}

/// Asks for the first var from `first` on that has an `ask`, or opens the game if there is none.
pub fn ask_from(session: &mut Session, first: VarId) -> Flow<Outcome> {
    let world = session.world.clone();
    let mut later = world.vars.with_ids().skip(first.index());
    let next = later.find_map(|(id, var)| Some((id, var.ask.as_ref()?)));
    session.memory.asking = next.map(|(id, _)| id);
    if let Some((_, ask)) = next {
        session.narrate(|writer, query| writer.tell_template(query, &ask.question))?;
        return Ok(Outcome::Question);
    }
    let mark = session.state.mark();
    let outcome = session.turn(command::open);
    knowledge::look_around(session, mark)?;
    pronouns::follow_listing(session);
    session.state.forget_history();
    session.elapsed = Duration::ZERO;
    Ok(outcome)
}

/// Takes `line` as the value of the var that was asked for.
pub fn answer_ask(session: &mut Session, id: VarId, line: &str) -> Flow<Outcome> {
    let world = session.world.clone();
    let next = VarId::from_index(id.index() + 1);
    // A restored game may have been waiting on a question that the world no longer has.
    let Some((var, ask)) = world
        .vars
        .get(id.index())
        .and_then(|var| Some((var, var.ask.as_ref()?)))
    else {
        return ask_from(session, id);
    };
    let answer = printable(line).replace('\n', " ");
    let answer = answer.trim();
    if answer.is_empty() {
        return ask_from(session, if ask.has_default { next } else { id });
    }
    let slot = Slot::Var(id);
    let kind = var.variable.kind;
    if kind == Type::Text {
        session.state.set_text(&world, slot, answer.into());
        return ask_from(session, next);
    }
    let number = match world.words.meaning(&phrase(answer)) {
        Some(FunctionWord::Yes) if kind == Type::Boolean => Some(1),
        Some(FunctionWord::No) if kind == Type::Boolean => Some(0),
        _ if kind == Type::Boolean => {
            return session.answer(Outcome::Question, Stock::NeedYesOrNo, &[]);
        }
        Some(FunctionWord::Number(number)) => Some(number),
        _ => answer.parse().ok(),
    };
    let (least, most) = slot.bounds(&world);
    let Some(number) = number.filter(|number| (least..=most).contains(number)) else {
        let is_bounded = most - least < limits::INTEGER / 2;
        return session.answer(
            Outcome::Question,
            Stock::NeedNumber,
            &[is_bounded.into(), least.into(), most.into()],
        );
    };
    session.set(slot, number);
    ask_from(session, next)
}
