//! Reaches the verdicts on one model, and records each answer as it comes.

use super::budget::{Attempt, Budget, Stage, Undecided};
use super::model::{Certainty, Model, PHASE, Phase, ValueIndex};
use super::prove::{EMPTY, Reachability, is_never_worse_off};
use super::search::{Path, Planner, Target, play_to};
use super::{NamedEnding, Solution, undecided, unreachable};
use crate::engine::Slot;
use crate::game::World;

/// The work that the reachability analysis gets before the methods that count no states are tried.
const FIRST_TRY: u64 = 2_500_000;

pub struct Solver<'a> {
    pub world: &'a World,
    pub model: &'a Model<'a>,
    pub budget: &'a Budget<'a>,
    pub planner: Planner<'a>,
    pub solution: &'a mut Solution,
}

impl<'a> Solver<'a> {
    pub fn new(
        world: &'a World,
        model: &'a Model<'a>,
        seed: u64,
        budget: &'a Budget<'a>,
        solution: &'a mut Solution,
    ) -> Self {
        Solver {
            world,
            model,
            budget,
            planner: Planner::new(model, seed, budget),
            solution,
        }
    }

    /// Gives a reason if it is left undecided in a way that following counters further might mend.
    pub fn run(mut self) -> Attempt<Option<Undecided>> {
        let model = self.model;
        let may_be_reached = self
            .planner
            .relaxation
            .reach(&model.starts)
            .swap_remove(PHASE);
        let mut phases: Vec<ValueIndex> = (0..may_be_reached.len() as ValueIndex).collect();
        phases.retain(|&phase| may_be_reached[usize::from(phase)]);
        self.budget.enter(Stage::Walkthrough);
        if self.solution.walkthrough.is_none() {
            let mut wins = model.wins();
            wins.retain(|win| phases.contains(win));
            self.solution.walkthrough = self.path_to(wins)?;
            self.solution.winnable = self.solution.walkthrough.as_ref().map(|_| true);
        }
        self.budget.enter(Stage::Proving);
        if let Some(reachability) = self
            .budget
            .at_most(FIRST_TRY, |budget| Reachability::of(model, budget))?
        {
            return self.conclude(reachability);
        }
        if self.solution.walkthrough.is_some() && self.imprecise_slot(&phases).is_none() {
            self.solution.soft_lock_free = self.prove_by_reversibility()?.then_some(true);
            if self.solution.soft_lock_free.is_some() || self.search_for_soft_locks()? {
                self.report_phases(&phases, &[])?;
                let sites = model.probes.iter().flat_map(|(sites, _)| sites);
                self.solution.unreachable =
                    unreachable::list(model, &sites.copied().collect(), &phases);
                return Ok(None);
            }
        }
        self.conclude(Reachability::of(model, self.budget)?)
    }

    /// A slot whose exact value is needed, but not followed, in one of `phases`.
    fn imprecise_slot(&self, phases: &[ValueIndex]) -> Option<Slot> {
        phases
            .iter()
            .find_map(|&phase| match self.model.phases[usize::from(phase)] {
                Phase::Imprecise(slot) => Some(slot),
                _ => None,
            })
    }

    /// Whether each start can be won, and no move leads from a winnable state to a soft-lock.
    fn prove_by_reversibility(&mut self) -> Attempt<bool> {
        if !is_never_worse_off(self.model, self.budget)? {
            return Ok(false);
        }
        let wins = self.model.wins();
        let target = Target {
            is_met: &|state| wins.contains(&state[PHASE]),
            guide: vec![(PHASE, wins.clone())],
        };
        if self.model.starts.len() == 1 {
            return Ok(true);
        }
        // A plan that is not replayed proves a win only if its moves are certain.
        if !self.model.is_certain() {
            return Ok(false);
        }
        for start in &self.model.starts {
            if self.planner.plan(start, &target)?.is_none() {
                return Ok(false);
            }
        }
        Ok(true)
    }

    fn path_to(&mut self, phases: Vec<ValueIndex>) -> Attempt<Option<Path>> {
        if phases.is_empty() {
            return Ok(None);
        }
        let target = Target {
            is_met: &|state| phases.contains(&state[PHASE]),
            guide: vec![(PHASE, phases.clone())],
        };
        Ok(play_to(self.world, &mut self.planner, &target, None)?.map(|(player, _)| player.path))
    }

    fn conclude(&mut self, mut reachability: Reachability) -> Attempt<Option<Undecided>> {
        let model = self.model;
        let phases = reachability.phases(reachability.possible);
        if let Some(slot) = self.imprecise_slot(&phases) {
            self.report_phases(&phases, &[])?;
            return undecided::by_counter(model, Some(slot)).map(Some);
        }
        self.budget.enter(Stage::Explaining);
        let is_exact = model.is_exact();
        let sure_phases = if is_exact {
            reachability.phases(reachability.reachable)
        } else {
            Vec::new()
        };
        self.solution.states = Some(reachability.diagram.count(reachability.reachable));
        let wins = model.wins();
        if wins.iter().any(|win| sure_phases.contains(win)) {
            self.solution.winnable = Some(true);
        } else if !wins.iter().any(|win| phases.contains(win)) {
            self.solution.winnable.get_or_insert(false);
        }
        if !reachability.has_unproved && !reachability.hangs_on_counter {
            self.solution.soft_lock_free = Some(true);
        }
        let sites = reachability.sites(model, self.budget)?;
        self.solution.unreachable = unreachable::list(model, &sites, &phases);
        self.explain_soft_locks(&mut reachability)?;
        if reachability.stuck != EMPTY && is_exact {
            self.solution.soft_lock_free = Some(false);
        }
        self.report_phases(&phases, &sure_phases)?;
        let faults = phases
            .iter()
            .filter(|&&phase| matches!(model.phases[usize::from(phase)], Phase::Fault(_)));
        let has_open_fault = faults.count() > self.solution.faults.len();
        if self.solution.soft_lock_free.is_some()
            && self.solution.winnable.is_some()
            && !has_open_fault
        {
            return Ok(None);
        }
        self.solution.assumes_single_commands |=
            undecided::first_player_move(model, Certainty::InList).is_some();
        match undecided::by_uncertain_transitions(model).filter(|_| !reachability.hangs_on_counter)
        {
            Some(reason) if is_exact => Err(reason),
            Some(reason) => Ok(Some(reason)),
            None => undecided::by_counter(model, None).map(Some),
        }
    }

    /// Finds a path to each named ending and each fault among `phases`. A fault in `sure` stands without one.
    fn report_phases(&mut self, phases: &[ValueIndex], sure: &[ValueIndex]) -> Attempt<()> {
        let model = self.model;
        self.solution.endings.clear();
        self.solution.faults.clear();
        for &phase in phases {
            match &model.phases[usize::from(phase)] {
                Phase::Ended(ending) => {
                    let ending = &model.world.endings[*ending];
                    let Some(id) = &ending.id else { continue };
                    let path = self.path_to(vec![phase])?;
                    self.solution.endings.extend(path.map(|path| NamedEnding {
                        id: id.clone(),
                        won: ending.won,
                        path,
                    }));
                }
                Phase::Fault(fault) => {
                    let path = self.path_to(vec![phase])?;
                    if path.is_some() || sure.contains(&phase) {
                        self.solution.faults.push(((**fault).clone(), path));
                    }
                }
                _ => {}
            }
        }
        Ok(())
    }
}
