//! Tells deadlines from other soft-locks, by way of *overtime*: the game in which a timer may be left out of any
//! turn, or set back to its start.

use super::diagram::{EMPTY, Node, Operation};
use super::reachability::Reachability;
use super::stages::{Repertoire, Stages};
use crate::solve::budget::{Attempt, Budget};
use crate::solve::model::{Model, Phase, READY, ValueIndex};

/// The soft-locks of a reachability analysis, sorted by whether time is to blame.
pub struct Deadlines {
    /// The states that may be won in overtime.
    pub curable: Node,
    /// The soft-locks that are not among them, and those that are.
    pub incurable: Node,
    pub late: Node,
    /// Whether it is sure that every soft-lock is a deadline.
    pub are_all: bool,
}

impl Deadlines {
    /// For a world that has no timers, or for an analysis of overtime.
    pub fn none(analysis: &Reachability) -> Deadlines {
        Deadlines {
            curable: analysis.winnable,
            incurable: analysis.stuck,
            late: EMPTY,
            are_all: false,
        }
    }

    /// For a world whose timers cannot be left out. It claims nothing.
    pub fn unknown(analysis: &Reachability) -> Deadlines {
        Deadlines {
            incurable: EMPTY,
            late: analysis.stuck,
            ..Deadlines::none(analysis)
        }
    }

    pub fn of(analysis: &mut Reachability, model: &Model, budget: &Budget) -> Attempt<Deadlines> {
        let [cured, curable] = won_in_overtime(analysis, model, budget)?;
        let ready = analysis.in_phases(analysis.possible, &[READY]);
        let (stuck, diagram) = (analysis.stuck, &mut analysis.diagram);
        let is_all_cured = diagram.combine(Operation::Difference, ready, cured) == EMPTY;
        let incurable = diagram.combine(Operation::Difference, stuck, curable);
        // Beside a soft-lock that is surely no deadline, one is called a deadline only if that is sure too.
        let helped = if incurable == EMPTY { curable } else { cured };
        Ok(Deadlines {
            curable,
            incurable,
            late: diagram.combine(Operation::Intersection, stuck, helped),
            are_all: is_all_cured && model.is_exact(),
        })
    }
}

/// The states that are sure to be won in overtime, and those that may be.
fn won_in_overtime(
    analysis: &mut Reachability,
    model: &Model,
    budget: &Budget,
) -> Attempt<[Node; 2]> {
    let stages = Stages::new(model, budget).with_overtime(model);
    let longer = stages.forwards(&mut analysis.diagram, Repertoire::All, analysis.possible)?;
    let unknown = model.phases_where(|phase| matches!(phase, Phase::Imprecise(_)));
    let unknown = analysis.in_phases(longer, &unknown);
    let mut cured = analysis.in_phases(longer, &model.wins());
    let diagram = &mut analysis.diagram;
    if model.is_certain() {
        cured = diagram.combine(Operation::Union, cured, analysis.winnable);
    }
    for repertoire in [Repertoire::Tidy, Repertoire::Certain] {
        cured = stages.backwards(diagram, repertoire, cured, longer)?;
    }
    let may_be_cured = diagram.combine(Operation::Union, cured, unknown);
    let curable = stages.backwards(diagram, Repertoire::All, may_be_cured, longer)?;
    Ok([cured, curable])
}

/// The analysis of overtime, if it is exact. That is quicker to make than one of which states are too late, since the
/// timers then say nothing of how far the player has come.
pub fn analyse_overtime(model: &Model, budget: &Budget) -> Attempt<Option<Reachability>> {
    if model.overtime.is_empty() || !model.is_exact() {
        return Ok(None);
    }
    let stages = Stages::new(model, budget).with_overtime(model);
    let analysis = Reachability::by(stages, model, budget)?;
    let is_open =
        |phase: ValueIndex| matches!(model.phases[usize::from(phase)], Phase::Imprecise(_));
    let is_exact = !analysis.phases(analysis.possible).into_iter().any(is_open);
    Ok(is_exact.then_some(analysis))
}
