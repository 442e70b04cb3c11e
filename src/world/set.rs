//! Sets, and the loops and queries that walk them.

use super::{Aggregate, BuiltinSet, Expr, KindId, LocalId, Type};
use crate::diagnostic::Span;

#[derive(Clone, Debug)]
pub enum Set {
    Kind(KindId),
    List(Vec<Expr>),
    /// From the first number to the last, both included.
    Range(Box<[Expr; 2]>, Span),
    Builtin(BuiltinSet, Vec<Expr>),
}

impl Set {
    pub fn operands(&self) -> &[Expr] {
        match self {
            Set::Kind(_) => &[],
            Set::List(operands) | Set::Builtin(_, operands) => operands,
            Set::Range(ends, _) => &ends[..],
        }
    }
}

/// `local in set where filter`.
#[derive(Clone, Debug)]
pub struct Selection {
    pub local: LocalId,
    pub set: Set,
    pub filter: Option<Expr>,
}

/// A query, such as `sum(x in things, x.weight)`.
#[derive(Clone, Debug)]
pub struct Aggregation {
    pub aggregate: Aggregate,
    pub selection: Selection,
    /// What each member counts as. Without it, each is itself.
    pub value: Option<Expr>,
    /// The type of the members.
    pub kind: Type,
    pub span: Span,
}
