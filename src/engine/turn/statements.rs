//! Runs scripts, statement by statement.

use super::assignment::{assign, increase};
use super::{Trace, Turn, acting, holding, memory, parts, procedures, questions, scenes, trying};
use crate::diagnostic::limits;
use crate::engine::narrator::Passage;
use crate::engine::query::{aggregates, evaluate};

use crate::engine::{Context, Flow, Narration, Slot, Stop, Value, Words};
use crate::world::{
    Block, EndingId, Expr, Id, Move, Numbered, Quality, Reaction, Selection, Statement,
    StatementKind, Test,
};

/// Runs one of the world's own scripts, whose words no `report` replaces.
pub(super) fn run(turn: &mut Turn, script: &Block) -> Flow {
    run_with(turn, script, &[])
}

pub(super) fn run_with(turn: &mut Turn, script: &Block, arguments: &[Value]) -> Flow {
    if script.statements.is_empty() {
        return Ok(());
    }
    // The outermost script is not nested in any, so it does not count.
    if turn.stack.scripts > limits::DEPTH {
        return turn.too_deep("calls are nested");
    }
    turn.narrator.begin_passage(Passage::Script);
    turn.stack.scripts += 1;
    let result = turn.with_own_locals(|turn| {
        turn.stack.locals.extend_from_slice(arguments);
        block(turn, script)
    });
    turn.stack.scripts -= 1;
    turn.narrator.end_passage();
    result
}

/// Fires a reaction of the world's.
pub(super) fn react(turn: &mut Turn, reaction: &Reaction) -> Flow {
    memory::remember(turn, reaction);
    run(turn, &reaction.body)
}

pub(super) fn block(turn: &mut Turn, block: &Block) -> Flow {
    let outer_locals = turn.stack.locals.len();
    let result = block.statements.iter().try_for_each(|statement| {
        // The library tells of one thing in several `say`s, which share the descriptions that they render.
        if !matches!(statement.kind, StatementKind::Say(_)) {
            turn.stack.shown_descriptions = None;
        } else if statement.span.start < turn.world.library_start
            || turn.stack.shown_descriptions.is_none()
        {
            turn.stack.shown_descriptions = Some(Vec::new());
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
        StatementKind::If(branches) => choose_branch(turn, branches),
        StatementKind::For { selection, body } => for_each(turn, selection, body),
        StatementKind::Swap([one, other]) => {
            let one = evaluate::noun(&mut turn.query(), one)?;
            let other = evaluate::noun(&mut turn.query(), other)?;
            parts::swap(turn, one.id, other.id)
        }
        StatementKind::Move(movement) => move_thing(turn, movement),
        StatementKind::Try {
            actor,
            verb,
            values,
        } => trying::statement(turn, actor, *verb, values),
        StatementKind::Run(script, arguments) => {
            let arguments = evaluate::values(&mut turn.query(), arguments)?;
            run_with(turn, &turn.world.scripts[*script], &arguments)
        }
        StatementKind::Ask(question) => questions::ask(turn, *question),
        StatementKind::BeginScene(scene) => scenes::begin(turn, *scene),
        StatementKind::EndScene(scene) => scenes::end(turn, *scene),
        StatementKind::Learn(known) => learn(turn, known),
        StatementKind::End { ending, text } => {
            if let Some(text) = text {
                acting::aloud(turn, |turn| turn.tell(Narration::Words(Words::Value(text))))?;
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
    questions::close_all(turn);
    Err(Stop::Ended)
}

fn learn(turn: &mut Turn, known: &Expr) -> Flow {
    let id = evaluate::noun(&mut turn.query(), known)?.id;
    if id != Id::NOWHERE {
        turn.store.set(Slot::Quality(id, Quality::Met), 1);
    }
    Ok(())
}

fn branch(turn: &mut Turn, body: &Block) -> Flow {
    turn.log.note(Trace::Reached(body.span));
    block(turn, body)
}

fn choose_branch(turn: &mut Turn, branches: &[(Test, Block)]) -> Flow {
    for (test, body) in branches {
        let is_passed = match test {
            Test::Holds(condition) => evaluate::truth(&mut turn.query(), condition)?,
            Test::Tries { attempt, wanted } => {
                let was_done = is_done(turn, attempt)?;
                turn.log.note(Trace::Attempt(attempt.span, was_done));
                was_done == *wanted
            }
        };
        if is_passed {
            return branch(turn, body);
        }
    }
    Ok(())
}

/// Whether the one `try` in `attempt` is done.
fn is_done(turn: &mut Turn, attempt: &Block) -> Flow<bool> {
    let [
        Statement {
            kind:
                StatementKind::Try {
                    actor,
                    verb,
                    values,
                },
            span,
        },
    ] = &attempt.statements[..]
    else {
        return Ok(false);
    };
    turn.stack.shown_descriptions = None;
    turn.with_span(*span, |turn| {
        turn.nested(|turn| trying::is_done(turn, actor, *verb, values))
    })
}

fn for_each(turn: &mut Turn, selection: &Selection, body: &Block) -> Flow {
    for member in aggregates::selected(&mut turn.query(), selection)? {
        turn.stack.set_local(selection.local, member);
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
