//! Sets what scripts assign to.

use super::{Turn, clock, holding, parts};
use crate::diagnostic::{Problem, limits};
use crate::engine::query::evaluate;
use crate::engine::value::Operand;
use crate::engine::{Context, Flow, Slot, Value};
use crate::world::{Attribute, Builtin, Expr, Id, Property, Quality};

/// Sets what `target` names. A number stops at its bounds, and a property of `nowhere` cannot change.
pub fn assign(turn: &mut Turn, target: &Expr, value: Value) -> Flow {
    if let Expr::Local(local) = target {
        turn.stack.set_local(*local, value);
        return Ok(());
    }
    if let Expr::Property(part, Property::Attribute(Attribute::PartOf)) = target {
        let part = evaluate::noun(&mut turn.query(), part)?.id;
        return parts::attach(turn, part, value.noun().id);
    }
    if let Expr::Property(npc, Property::Attribute(Attribute::Goal)) = target {
        return send(turn, npc, value.noun().id);
    }
    if let Expr::Builtin(Builtin::Time) = target {
        clock::advance_to(turn, value.number());
        return Ok(());
    }
    let Operand::Slot(slot) = evaluate::operand(&mut turn.query(), target)? else {
        return Ok(());
    };
    if let Value::Text(_) | Value::Prose(_) = value {
        let text = value.text();
        if !is_of_nowhere(slot) {
            turn.spend_on_text(text.len())?;
            turn.store.set_text(slot, text.into());
        }
        return Ok(());
    }
    let (least, most) = slot.bounds(turn.world);
    change(turn, slot, |turn| {
        turn.store.set(slot, value.number().clamp(least, most))
    })
}

pub(super) fn increase(turn: &mut Turn, target: &Expr, amount: i64) -> Flow {
    if let Expr::Builtin(Builtin::Time) = target {
        clock::advance(turn, amount);
        return Ok(());
    }
    match evaluate::operand(&mut turn.query(), target)? {
        Operand::Slot(slot) => change(turn, slot, |turn| turn.store.add(slot, amount)),
        Operand::Value(local) => {
            let sum = (local.number() + amount).clamp(-limits::INTEGER, limits::INTEGER);
            assign(turn, target, sum.into())
        }
    }
}

fn send(turn: &mut Turn, npc: &Expr, goal: Id) -> Flow {
    match evaluate::noun(&mut turn.query(), npc)?.id {
        Id::NOWHERE => {}
        npc if npc != Id::PLAYER && turn.world.can_act(npc) => {
            turn.store.set(Slot::Goal(npc), goal.number())
        }
        other => {
            return turn.fault(Problem::wrong_kind(
                &turn.world.label(other),
                "no single NPC",
                "one that can have a `goal`",
            ));
        }
    }
    Ok(())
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
