//! The proof: builds a model, reaches the verdicts on it, and records each answer as it comes.

use super::budget::{Attempt, Budget, SECOND, Stage, Undecided};
use super::explore::{self, StaticFacts};
use super::findings::Findings;
use super::model::{Certainty, Model, PHASE, Phase, ValueIndex, Variable};
use super::play::Player;
use super::prove::{self, Deadlines, EMPTY, Reachability, is_never_worse_off};
use super::search::{Planner, Target, play_to};
use super::timers::Timers;
use super::{ReachableFault, undecided, unreachable};
use crate::diagnostic::Finding;
use crate::engine::Slot;
use crate::game::World;

/// How far counters are followed past the numbers that they are compared with, try by try.
const MARGINS: [i64; 4] = [1, 8, 120, explore::WIDEST];
/// The work that the reachability analysis gets before the quicker ways to a verdict are tried.
const FIRST_TRY: u64 = SECOND;
/// The work that goes into finding paths to the states that overtime cannot win.
const PATHS_TO_INCURABLE: u64 = 3 * SECOND;
/// A breadth-first search for a shorter walkthrough is hopeless beyond this length.
const LONGEST_SHORTEST: usize = 40;

/// Gives the reason, if a verdict is left open.
pub fn prove(
    world: &World,
    facts: &StaticFacts,
    seed: u64,
    findings: &Findings,
    budget: &Budget,
) -> Option<Undecided> {
    let mut obstacle = None;
    for margin in MARGINS {
        budget.enter(Stage::Reading);
        findings.update(|solution| solution.assumes_single_commands = false);
        let model = explore::explore(&world.compiled, facts, margin, budget)
            .and_then(|found| Model::new(&world.compiled, found, budget));
        let result = model.and_then(|model| {
            let prover = Prover {
                world,
                timers: &facts.timers,
                model: &model,
                budget,
                planner: Planner::new(&model, seed, facts.redundancy.skips_shortcuts, budget),
                findings,
            };
            prover.run()
        });
        match result {
            Ok(None) => return None,
            Ok(wants_wider) => obstacle = wants_wider,
            // The widest windows may be too much, and the reason that called for them is then the one to mend.
            Err(_) if margin == explore::WIDEST && budget.check().is_ok() => break,
            Err(reason) => return Some(reason),
        }
    }
    obstacle
}

pub struct Prover<'a> {
    pub world: &'a World,
    pub timers: &'a Timers,
    pub model: &'a Model<'a>,
    pub budget: &'a Budget<'a>,
    pub planner: Planner<'a>,
    pub findings: &'a Findings<'a>,
}

impl Prover<'_> {
    /// Gives a reason if it is left undecided in a way that following counters further might mend.
    fn run(mut self) -> Attempt<Option<Undecided>> {
        let model = self.model;
        let may_be_reached = self
            .planner
            .relaxation
            .reach(&model.starts)
            .swap_remove(PHASE);
        let mut phases: Vec<ValueIndex> = (0..may_be_reached.len() as ValueIndex).collect();
        phases.retain(|&phase| may_be_reached[usize::from(phase)]);
        self.budget.enter(Stage::Walkthrough);
        self.find_walkthrough(&phases)?;
        self.budget.enter(Stage::Proving);
        let first_try = self
            .budget
            .at_most(FIRST_TRY, |budget| Reachability::of(model, budget))?;
        if let Some(reachability) = first_try {
            return self.conclude(reachability);
        }
        if !self.findings.lacks_walkthrough() && self.settle_without_counting(&phases)? {
            self.budget.enter(Stage::Explaining);
            self.report_phases(&phases, &[])?;
            let sites = model.probes.iter().flat_map(|(sites, _)| sites);
            let unreachable = unreachable::list(model, &sites.copied().collect(), &phases);
            self.findings
                .update(|solution| solution.unreachable = unreachable);
            return Ok(None);
        }
        self.conclude(Reachability::of(model, self.budget)?)
    }

    /// With a walkthrough already, it looks only for one that is sure to be the shortest.
    fn find_walkthrough(&mut self, phases: &[ValueIndex]) -> Attempt<()> {
        let known = self.findings.walkthrough();
        if known
            .as_ref()
            .is_some_and(|path| path.is_shortest || path.commands.len() > LONGEST_SHORTEST)
        {
            return Ok(());
        }
        let mut wins = self.model.wins();
        wins.retain(|win| phases.contains(win));
        if let Some(player) = self.play_to(wins, known.is_some())? {
            self.findings.note_walkthrough(player.path);
        }
        Ok(())
    }

    /// Says whether it has come to a verdict by a way that is quicker than counting the states.
    fn settle_without_counting(&mut self, phases: &[ValueIndex]) -> Attempt<bool> {
        let findings = self.findings;
        if findings.is_unwinnable() {
            // The start is then a soft-lock, unless the game is over at once.
            let is_stuck = Player::start(self.world, self.planner.seed).is_playing();
            findings.update(|solution| solution.soft_lock_free = is_stuck.then_some(false));
            return Ok(true);
        }
        if findings.has_incurable_soft_lock() {
            return Ok(true);
        }
        if self.imprecise_slot(phases).is_none() && self.prove_by_reversibility()? {
            self.note_free();
            return Ok(true);
        }
        let Some(mut overtime) = prove::analyse_overtime(self.model, self.budget)? else {
            return Ok(false);
        };
        if overtime.has_unproved {
            // A state that overtime cannot win is a soft-lock, if it can be reached without overtime.
            let (budget, deadlines) = (self.budget, Deadlines::none(&overtime));
            budget.at_most(PATHS_TO_INCURABLE, |_| {
                self.explain_soft_locks(&mut overtime, &deadlines)
            })?;
            return Ok(findings.has_incurable_soft_lock());
        }
        findings.note_free_but_for_deadlines();
        Ok(findings.read(|solution| solution.soft_lock_free.is_some() || solution.allows_deadline))
    }

    fn note_free(&self) {
        self.findings.update(|solution| {
            solution.soft_lock_free.get_or_insert(true);
            solution.free_but_for_deadlines.get_or_insert(true);
        });
        self.findings.note_complete();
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
            guide: Some(vec![(PHASE, wins.clone())]),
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

    /// With `is_brief`, it searches only breadth first.
    fn play_to(&mut self, phases: Vec<ValueIndex>, is_brief: bool) -> Attempt<Option<Player>> {
        if phases.is_empty() {
            return Ok(None);
        }
        let target = Target {
            is_met: &|state| phases.contains(&state[PHASE]),
            guide: (!is_brief).then(|| vec![(PHASE, phases.clone())]),
        };
        play_to(self.world, &mut self.planner, &target)
    }

    fn conclude(&mut self, mut reachability: Reachability) -> Attempt<Option<Undecided>> {
        let (model, findings) = (self.model, self.findings);
        let phases = reachability.phases(reachability.possible);
        if let Some(slot) = self.imprecise_slot(&phases) {
            return undecided::by_counter(model, Some(slot)).map(Some);
        }
        let is_exact = model.is_exact();
        let sure_phases = if is_exact {
            reachability.phases(reachability.reachable)
        } else {
            Vec::new()
        };
        self.note_verdicts(&reachability, &phases, &sure_phases);
        let deadlines = self.find_deadlines(&mut reachability)?;
        self.budget.enter(Stage::Explaining);
        let sites = reachability.sites(model, self.budget)?;
        let unreachable = unreachable::list(model, &sites, &phases);
        findings.update(|solution| solution.unreachable = unreachable);
        findings.relist(|| self.explain_soft_locks(&mut reachability, &deadlines))?;
        self.report_phases(&phases, &sure_phases)?;
        let faults = phases
            .iter()
            .filter(|&&phase| matches!(model.phases[usize::from(phase)], Phase::Fault(_)));
        let knows_every_fault = findings.read(|solution| faults.count() <= solution.faults.len());
        if !knows_every_fault {
            findings.note_doubtful_fault();
        }
        let is_settled = findings.read(|solution| {
            let knows_enough =
                solution.free_but_for_deadlines.is_some() || !solution.allows_deadline;
            solution.soft_lock_free.is_some()
                && solution.winnable.is_some()
                && knows_enough
                && knows_every_fault
        });
        if is_settled {
            findings.note_complete();
            return Ok(None);
        }
        let has_lists = undecided::first_player_move(model, Certainty::InList).is_some();
        findings.update(|solution| solution.assumes_single_commands |= has_lists);
        match undecided::by_uncertain_transitions(model).filter(|_| !reachability.hangs_on_counter)
        {
            Some(reason) if is_exact => Err(reason),
            Some(reason) => Ok(Some(reason)),
            None if is_exact => Err(undecided::by_tangled_time()),
            None => undecided::by_counter(model, None).map(Some),
        }
    }

    /// `phases` are those that play may reach, and `sure` those that it is known to.
    fn note_verdicts(
        &self,
        reachability: &Reachability,
        phases: &[ValueIndex],
        sure: &[ValueIndex],
    ) {
        let (model, findings) = (self.model, self.findings);
        let wins = model.wins();
        let states = reachability.diagram.count(reachability.reachable);
        findings.update(|solution| {
            solution.states = Some(states);
            if wins.iter().any(|win| sure.contains(win)) {
                solution.winnable = Some(true);
            } else if !wins.iter().any(|win| phases.contains(win)) {
                solution.winnable.get_or_insert(false);
            }
            if reachability.stuck != EMPTY && model.is_exact() {
                solution.soft_lock_free = Some(false);
            }
        });
    }

    /// Tells what part time has in the soft-locks, and records that.
    fn find_deadlines(&self, reachability: &mut Reachability) -> Attempt<Deadlines> {
        let (model, findings) = (self.model, self.findings);
        let is_timer = |variable: &Variable| self.timers.is_timer(variable.slot);
        // A timer that can never start has been dropped from the model.
        let has_running_timer = self.timers.exist()
            && (!model.overtime.is_empty() || model.variables[1..].iter().any(is_timer));
        let deadlines = if !reachability.has_unproved && !reachability.hangs_on_counter {
            self.note_free();
            Deadlines::none(reachability)
        } else if !has_running_timer {
            Deadlines::none(reachability)
        } else if model.overtime.is_empty() {
            Deadlines::unknown(reachability)
        } else {
            Deadlines::of(reachability, model, self.budget)?
        };
        if deadlines.are_all {
            findings.note_free_but_for_deadlines();
        } else if deadlines.incurable != EMPTY && model.is_exact() {
            findings.update(|solution| solution.free_but_for_deadlines = Some(false));
        }
        Ok(deadlines)
    }

    /// Finds a path to each named ending and each fault among `phases`. A fault in `sure` stands without one.
    fn report_phases(&mut self, phases: &[ValueIndex], sure: &[ValueIndex]) -> Attempt<()> {
        let (model, findings) = (self.model, self.findings);
        for &phase in phases {
            match &model.phases[usize::from(phase)] {
                Phase::Ended(ending) => {
                    let Some(id) = &model.world.endings[*ending].id else {
                        continue;
                    };
                    let is_known =
                        findings.read(|solution| solution.endings.iter().any(|own| own.id == *id));
                    if let Some(player) = self.play_to(vec![phase], is_known)? {
                        findings.note_end(&player);
                    }
                }
                Phase::Fault(fault) => {
                    if let Some(player) = self.play_to(vec![phase], false)? {
                        findings.note_end(&player);
                    }
                    let finding = Finding::new(fault, &model.world.sources);
                    findings.update(|solution| {
                        let is_known = solution
                            .faults
                            .iter()
                            .any(|own| own.finding.start == finding.start);
                        if sure.contains(&phase) && !is_known {
                            solution.faults.push(ReachableFault {
                                finding,
                                path: None,
                            });
                        }
                    });
                }
                _ => {}
            }
        }
        Ok(())
    }
}
