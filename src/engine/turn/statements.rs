//! Runs scripts, statement by statement.

use super::{Trace, Turn, dispatch, holding, procedures};
use crate::diagnostic::limits;
use crate::engine::narrator::Passage;
use crate::engine::query::evaluate;
use crate::engine::value::Operand;
use crate::engine::{Action, Context, Flow, Narration, Slot, Stop, Value, Words};
use crate::world::{
    Block, Direction, EndingId, Expr, Id, Move, Numbered, Quality, QuestionId, Reaction, Role,
    Statement, StatementKind, Stock, VerbId,
};

/// Runs one of the world's own scripts, whose words no `report` replaces.
pub(super) fn run(turn: &mut Turn, script: &Block) -> Flow {
    if script.statements.is_empty() {
        return Ok(());
    }
    // The outermost script is not nested in any, so it does not count.
    if turn.stack.scripts > limits::DEPTH {
        return turn.too_deep("calls are nested");
    }
    turn.narrator.begin_passage(Passage::Script);
    turn.stack.scripts += 1;
    let result = turn.with_own_locals(|turn| block(turn, script));
    turn.stack.scripts -= 1;
    turn.narrator.end_passage();
    result
}

/// Fires a reaction of the world's.
pub(super) fn react(turn: &mut Turn, reaction: &Reaction) -> Flow {
    remember(turn, reaction);
    run(turn, &reaction.body)
}

/// Notes that a reaction has fired, and scores its points the first time.
pub(super) fn remember(turn: &mut Turn, reaction: &Reaction) {
    turn.log.note(Trace::Reached(reaction.span));
    if reaction.once {
        turn.store.set(Slot::Fired(reaction.memory), 1);
    }
    if reaction.points != 0 && turn.store.get(Slot::Scored(reaction.memory)) == 0 {
        turn.store.set(Slot::Scored(reaction.memory), 1);
        turn.store.add(Slot::Score, reaction.points);
    }
}

pub(super) fn block(turn: &mut Turn, block: &Block) -> Flow {
    let outer_locals = turn.stack.locals.len();
    let result = block.statements.iter().try_for_each(|statement| {
        // Nothing changes between one `say` and the next, so they share the descriptions that they render.
        if let StatementKind::Say(_) = statement.kind {
            turn.stack.shown_descriptions.get_or_insert_default();
        } else {
            turn.stack.shown_descriptions = None;
        }
        turn.with_span(statement.span, |turn| {
            turn.nested(|turn| execute(turn, statement))
        })
    });
    turn.stack.shown_descriptions = None;
    turn.stack.locals.truncate(outer_locals);
    result
}

fn execute(turn: &mut Turn, statement: &Statement) -> Flow {
    match &statement.kind {
        StatementKind::Say(text) => turn.tell(Narration::Account(Words::Value(text))),
        StatementKind::Refuse(text) => turn.refuse(Words::Value(text)),
        StatementKind::ShowPicture(picture) => turn.tell(Narration::Picture(*picture)),
        StatementKind::ShowBoard(board) => turn.tell(Narration::Board(*board)),
        StatementKind::Set { .. } | StatementKind::Add { .. }
            if !turn.store.needs_assignment(statement.span) =>
        {
            Ok(())
        }
        StatementKind::Set { target, value } => {
            let value = evaluate::value(&mut turn.query(), value)?;
            assign(turn, target, value)
        }
        StatementKind::Add {
            target,
            value,
            sign,
        } => {
            let amount = evaluate::number(&mut turn.query(), value)?;
            increase(turn, target, amount * sign)
        }
        StatementKind::If(branches) => match evaluate::first_true(&mut turn.query(), branches)? {
            Some(body) => branch(turn, body),
            None => Ok(()),
        },
        StatementKind::For {
            local,
            holder,
            body,
        } => for_each(turn, local.index(), holder, body),
        StatementKind::Move(movement) => move_thing(turn, movement),
        StatementKind::Try { verb, values } => try_action(turn, *verb, values),
        StatementKind::Run(script) => run(turn, &turn.world.scripts[*script]),
        StatementKind::Ask(question) => ask(turn, *question),
        StatementKind::End { ending, text } => {
            if let Some(text) = text {
                turn.tell(Narration::Words(Words::Value(text)))?;
            }
            end_game(turn, *ending)
        }
        StatementKind::Call(procedure, arguments) => {
            let arguments = evaluate::values(&mut turn.query(), arguments)?;
            procedures::call(turn, *procedure, &arguments)
        }
    }
}

pub(super) fn end_game(turn: &mut Turn, ending: EndingId) -> Flow {
    turn.store.set(Slot::Ending, ending.number());
    turn.store.set(Slot::Question, 0);
    Err(Stop::Ended)
}

fn ask(turn: &mut Turn, question: QuestionId) -> Flow {
    turn.store.set(Slot::Question, question.number());
    match &turn.world.questions[question].say {
        Some(text) => turn.tell(Narration::Words(Words::Template(text))),
        None => Ok(()),
    }
}

fn branch(turn: &mut Turn, body: &Block) -> Flow {
    turn.log.note(Trace::Reached(body.span));
    block(turn, body)
}

fn set_local(turn: &mut Turn, local: usize, value: Value) {
    let index = turn.stack.base + local;
    if turn.stack.locals.len() <= index {
        turn.stack.locals.resize(index + 1, Value::Number(0));
    }
    turn.stack.locals[index] = value;
}

/// Sets what `target` names. A number stops at its bounds, and a property of `nowhere` cannot change.
pub fn assign(turn: &mut Turn, target: &Expr, value: Value) -> Flow {
    if let Expr::Local(local) = target {
        set_local(turn, local.index(), value);
        return Ok(());
    }
    let Operand::Slot(slot) = evaluate::operand(&mut turn.query(), target)? else {
        return Ok(());
    };
    if let Value::Text(text) = value {
        if !is_of_nowhere(slot) {
            turn.spend_on_text(text.len())?;
            turn.store.set_text(slot, text);
        }
        return Ok(());
    }
    let (least, most) = slot.bounds(turn.world);
    change(turn, slot, |turn| {
        turn.store.set(slot, value.number().clamp(least, most))
    })
}

fn increase(turn: &mut Turn, target: &Expr, amount: i64) -> Flow {
    match evaluate::operand(&mut turn.query(), target)? {
        Operand::Slot(slot) => change(turn, slot, |turn| turn.store.add(slot, amount)),
        Operand::Value(local) => {
            let sum = (local.number() + amount).clamp(-limits::INTEGER, limits::INTEGER);
            assign(turn, target, sum.into())
        }
    }
}

fn is_of_nowhere(slot: Slot) -> bool {
    matches!(
        slot,
        Slot::Quality(Id::NOWHERE, _) | Slot::Prop(Id::NOWHERE, _) | Slot::Count(_, Id::NOWHERE)
    )
}

/// Lets `write` change `slot`, with the checks and the bookkeeping that holding and wearing need.
fn change(turn: &mut Turn, slot: Slot, write: impl FnOnce(&mut Turn)) -> Flow {
    if is_of_nowhere(slot) {
        return Ok(());
    }
    if let Slot::Count(thing, holder) = slot {
        holding::check_destination(turn, thing, holder)?;
    }
    if let Slot::Count(thing, _) | Slot::Quality(thing, Quality::Worn) = slot {
        holding::tracking_load(turn, thing, write);
    } else {
        write(turn);
    }
    Ok(())
}

fn for_each(turn: &mut Turn, local: usize, holder: &Expr, body: &Block) -> Flow {
    let holder = evaluate::noun(&mut turn.query(), holder)?.id;
    for thing in turn.query().contents(holder)? {
        set_local(turn, local, thing.into());
        branch(turn, body)?;
    }
    Ok(())
}

fn move_thing(turn: &mut Turn, movement: &Move) -> Flow {
    let query = &mut turn.query();
    let amount = movement
        .amount
        .as_ref()
        .map(|amount| evaluate::number(query, amount))
        .transpose()?;
    let mut thing = evaluate::noun(query, &movement.thing)?;
    let from = movement
        .from
        .as_ref()
        .map(|from| evaluate::noun(query, from))
        .transpose()?
        .map(|from| from.id);
    let to = evaluate::noun(query, &movement.to)?.id;
    if query.world.has(thing.id, Quality::Counted) {
        // `remove coin` takes one from the player, and any other move of no particular pile makes new ones.
        let default_pile = if to == Id::NOWHERE && !thing.is_pile() {
            Id::PLAYER
        } else {
            thing.pile
        };
        thing.pile = from.unwrap_or(default_pile);
        thing.amount = amount.unwrap_or(thing.amount);
    } else if from.is_some_and(|from| !query.is_in(thing.id, from))
        || amount.is_some_and(|amount| amount < 1)
    {
        return Ok(());
    }
    holding::move_thing(turn, thing, to)
}

fn try_action(turn: &mut Turn, verb: VerbId, values: &[(Role, Expr)]) -> Flow {
    let mut action = Action {
        actor: turn.action.actor,
        ..Action::of_verb(verb, turn.world)
    };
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
    for slot in 0..2 {
        let noun = action.nouns[slot];
        if turn.world.has(noun.id, Quality::Counted) && !noun.is_pile() {
            let Some(pile) = dispatch::likeliest_pile(turn, &action, slot)? else {
                return turn.refuse_stock(Stock::CannotSee, &[noun.into()]);
            };
            action.nouns[slot].pile = pile;
        }
    }
    dispatch::perform(turn, action).map(drop)
}
