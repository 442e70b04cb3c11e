//! Drawn codes: vars that get a large random number, which logic only ever tests for being the `number` that is typed.
//!
//! One such number is then as good as another, so a few outcomes of the draw stand for all.

use std::collections::BTreeSet;

use rustc_hash::{FxHashMap, FxHashSet};

use super::inputs::Comparands;
use crate::diagnostic::Span;
use crate::world::logic::LogicWalk;
use crate::world::{Builtin, Comparison, Expr, Function, Node, StatementKind, VarId, Visit, World};

/// The most outcomes of one draw that are all followed.
pub const MOST_OUTCOMES: u64 = 1_000;

/// The outcomes that stand for all, by how many a draw has. Each is counted from the draw's lowest.
pub type Samples = FxHashMap<u64, Vec<u64>>;

/// What logic does with vars and draws.
#[derive(Default)]
struct Uses {
    /// Each large draw that is stored in a var, with its bounds.
    codes: Vec<(VarId, i64, i64)>,
    /// The draws and the reads of vars that are accounted for.
    harmless: FxHashSet<*const Expr>,
    /// The vars that are read in another way, and those that are changed in another way.
    read: FxHashSet<VarId>,
    changed: FxHashSet<VarId>,
    has_other_large_draw: bool,
}

/// There are none unless every large draw in the world is a code.
pub fn samples(logic: &[(Node, Span)], comparands: &Comparands, world: &World) -> Samples {
    let mut uses = Uses::default();
    let mut walk = LogicWalk::new(world);
    for &(node, _) in logic {
        walk.visit(node, &mut |visit| uses.note(visit));
    }
    let is_misused = |var: &VarId| uses.read.contains(var) || uses.changed.contains(var);
    if uses.has_other_large_draw || uses.codes.iter().any(|(var, ..)| is_misused(var)) {
        return Samples::default();
    }
    let Some(landmarks) = comparands.fixed_numbers(&uses.changed, world) else {
        return Samples::default();
    };
    let mut samples = Samples::default();
    for &(_, low, high) in &uses.codes {
        // Between two landmarks, there must be room for all the codes to differ, and to be alike.
        let reach = uses.codes.len() as i64;
        let bounds = uses.codes.iter().flat_map(|&(_, low, high)| [low, high]);
        let near = bounds
            .chain(landmarks.iter().copied())
            .flat_map(|mark| mark.saturating_sub(reach)..=mark.saturating_add(reach));
        let outcomes = near.filter(|number| (low..=high).contains(number));
        let known = samples.entry(outcomes_between(low, high)).or_default();
        let offsets = outcomes.map(|number| number.abs_diff(low));
        *known = Vec::from_iter(BTreeSet::from_iter(offsets.chain(known.iter().copied())));
    }
    samples
}

fn outcomes_between(low: i64, high: i64) -> u64 {
    high.abs_diff(low).saturating_add(1)
}

/// The bounds of a draw, if they are written out.
fn bounds_of(expr: &Expr) -> Option<(i64, i64)> {
    match expr {
        Expr::Call(Function::Random, ends, _) => match ends[..] {
            [Expr::Number(low), Expr::Number(high)] if low <= high => Some((low, high)),
            _ => None,
        },
        _ => None,
    }
}

impl Uses {
    /// Takes in one step of a walk over logic, which must go from the outside in.
    fn note(&mut self, visit: Visit) {
        match visit {
            Visit::Statement(statement) => self.note_statement(&statement.kind),
            Visit::Read(Expr::Compare(sides, Comparison::Equal | Comparison::NotEqual, _)) => {
                for (input, other) in [(&sides[0], &sides[1]), (&sides[1], &sides[0])] {
                    if matches!(
                        (input, other),
                        (Expr::Builtin(Builtin::Number), Expr::Var(_))
                    ) {
                        self.harmless.insert(other);
                    }
                }
            }
            Visit::Read(expr) if self.harmless.contains(&std::ptr::from_ref(expr)) => {}
            Visit::Read(Expr::Var(var)) => self.read.extend([*var]),
            Visit::Read(draw @ Expr::Call(Function::Random, ..)) => {
                self.has_other_large_draw |= bounds_of(draw)
                    .is_none_or(|(low, high)| outcomes_between(low, high) > MOST_OUTCOMES);
            }
            Visit::Read(_) | Visit::Varying(_) => {}
        }
    }

    fn note_statement(&mut self, statement: &StatementKind) {
        match statement {
            StatementKind::Set {
                target: Expr::Var(var),
                value,
            } => match bounds_of(value) {
                Some((low, high)) if outcomes_between(low, high) > MOST_OUTCOMES => {
                    self.codes.push((*var, low, high));
                    self.harmless.insert(value);
                }
                _ => self.changed.extend([*var]),
            },
            StatementKind::Add {
                target: Expr::Var(var),
                ..
            } => self.changed.extend([*var]),
            _ => {}
        }
    }
}
