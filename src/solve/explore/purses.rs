//! *Purses*: the vars from which large amounts are taken, as gold is.
//!
//! A purse holds few of the numbers between its least and its most, so its values are listed, where a counter's are a window.

use rustc_hash::FxHashSet;

use crate::diagnostic::Span;
use crate::engine::Slot;
use crate::solve::timers::Timers;
use crate::world::logic::visit_with_scripts;
use crate::world::{Expr, Node, Operator, Property, StatementKind, VarId, Visit, World};

/// The least amount that is large.
const LARGE: i64 = 100;

pub fn purses(logic: &[(Node, Span)], timers: &Timers, world: &World) -> FxHashSet<VarId> {
    let mut purses = FxHashSet::default();
    let nodes = logic.iter().map(|&(node, _)| node);
    visit_with_scripts(nodes, world, &mut |visit| {
        if let Visit::Statement(statement) = visit
            && let Some((var, amount)) = spending(&statement.kind)
            && may_be_large(amount, var, world)
            && !timers.is_timer(Slot::Var(var))
        {
            purses.insert(var);
        }
    });
    purses
}

/// The var and the amount of `var -= amount` or `var = var - amount`.
fn spending(statement: &StatementKind) -> Option<(VarId, &Expr)> {
    match statement {
        StatementKind::Add {
            target: Expr::Var(var),
            value,
            sign: ..0,
        } => Some((*var, value)),
        StatementKind::Set {
            target: Expr::Var(var),
            value: Expr::Arithmetic(first, rest),
        } => match (&**first, &rest[..]) {
            (Expr::Var(own), [(Operator::Subtract, amount, _)]) if own == var => {
                Some((*var, amount))
            }
            _ => None,
        },
        _ => None,
    }
}

fn may_be_large(amount: &Expr, purse: VarId, world: &World) -> bool {
    let starts_large = |slot: Slot| slot.start(world) >= LARGE;
    match amount {
        Expr::Number(number) => *number >= LARGE,
        Expr::Property(_, Property::Own(prop)) => {
            world.ids().any(|id| starts_large(Slot::Prop(id, *prop)))
        }
        Expr::Var(var) => starts_large(Slot::Var(*var)),
        _ => starts_large(Slot::Var(purse)),
    }
}
