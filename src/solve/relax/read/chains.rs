//! When each branch of a chain of `if` and `else if` may be taken.
//!
//! After `if has(lamp) and lit`, the branch `else if has(lamp)` needs `not lit`. It is not enough that the lamp can be
//! put down, though that too would fail the first test.

use super::{Reader, conditions};
use crate::solve::relax::circuit::Gate;
use crate::world::Expr;
use crate::world::primitives::Effect;

/// The parts that a condition joins by `and`, each with the gate that is on if it may fail.
type Parts<'e> = Vec<(&'e Expr, Gate)>;

/// The conditions that have been tested in one state, and have failed.
pub struct Chain<'e> {
    /// The guard before them.
    start: Gate,
    failed: Vec<Parts<'e>>,
    /// The guard after them.
    pub rest: Gate,
}

impl<'e> Chain<'e> {
    pub fn new(guard: Gate) -> Self {
        Chain {
            start: guard,
            failed: Vec::new(),
            rest: guard,
        }
    }

    /// Adds the next branch's `condition`, and gives the guard of that branch.
    pub fn test(&mut self, reader: &mut Reader, condition: &'e Expr) -> Gate {
        let exprs = match condition {
            Expr::All(exprs) => exprs,
            only => std::slice::from_ref(only),
        };
        let mut holds = Gate::ALWAYS;
        let mut parts = Parts::new();
        for expr in exprs {
            let truth = conditions::truth(reader, expr);
            if truth.yes == Gate::NEVER {
                return Gate::NEVER;
            }
            holds = reader.and(holds, truth.yes);
            parts.push((expr, truth.no));
        }
        let is_reached = self.fails_in_spite_of(reader, exprs);
        let fails = reader.circuit.any(parts.iter().map(|&(_, fails)| fails));
        self.rest = reader.and(self.rest, fails);
        self.failed.push(parts);
        reader.and(is_reached, holds)
    }

    /// The guard after the conditions so far, where each of `holding` is true.
    fn fails_in_spite_of(&self, reader: &mut Reader, holding: &[Expr]) -> Gate {
        let holds = |expr: &Expr| holding.iter().any(|own| is_same(own, expr));
        reader.steps += self.failed.len() as u64;
        if !self.failed.iter().flatten().any(|&(expr, _)| holds(expr)) {
            return self.rest;
        }
        let mut guard = self.start;
        for parts in &self.failed {
            let others = parts.iter().filter(|&&(expr, _)| !holds(expr));
            let fails = reader.circuit.any(others.map(|&(_, fails)| fails));
            guard = reader.and(guard, fails);
        }
        guard
    }
}

/// Whether two expressions are sure to have one value in one state.
fn is_same(one: &Expr, other: &Expr) -> bool {
    let are_same = |ones: &[Expr], others: &[Expr]| {
        ones.len() == others.len() && ones.iter().zip(others).all(|(a, b)| is_same(a, b))
    };
    let is_alike = match (one, other) {
        (Expr::Number(one), Expr::Number(other)) => one == other,
        (Expr::Thing(one), Expr::Thing(other)) => one == other,
        (Expr::Var(one), Expr::Var(other)) => one == other,
        (Expr::Builtin(one), Expr::Builtin(other)) => one == other,
        (Expr::Not(one), Expr::Not(other)) => is_same(one, other),
        (Expr::All(ones), Expr::All(others)) | (Expr::Any(ones), Expr::Any(others)) => {
            are_same(ones, others)
        }
        (Expr::In(ones), Expr::In(others)) => are_same(&**ones, &**others),
        (Expr::Property(one, own), Expr::Property(other, its)) => own == its && is_same(one, other),
        (Expr::Call(own, ones, _), Expr::Call(its, others, _)) => {
            own == its && are_same(ones, others)
        }
        (Expr::Compare(ones, own, _), Expr::Compare(others, its, _)) => {
            own == its && are_same(&**ones, &**others)
        }
        _ => false,
    };
    let may_draw = [Effect::Draws, Effect::TestsConditions, Effect::RendersText];
    is_alike && !may_draw.into_iter().any(|effect| one.has(effect))
}
