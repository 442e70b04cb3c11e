//! Puts the solver's questions to one model, and records the answers as they come.

use rustc_hash::FxHashSet;

use super::budget::{Attempt, Budget, Stage, Undecided};
use super::explore::PlayerMove;
use super::model::{Certainty, Model, PHASE, Phase, Value};
use super::prove::{EMPTY, Reachability, is_never_worse_off};
use super::search::{Path, Planner, Target, pursue};
use super::{NamedEnding, Solution, Unreachable, blame};
use crate::diagnostic::Span;
use crate::engine::Slot;
use crate::game::World;
use crate::transcript::Site;
use crate::world::Id;

/// The work that a census gets before the methods that need none are tried.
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
        let hoped_for = self.planner.relaxed.reach(&model.starts).swap_remove(PHASE);
        let phases: Vec<Value> = (0..)
            .zip(hoped_for)
            .filter(|(_, is_reached)| *is_reached)
            .map(|(phase, _)| phase)
            .collect();
        self.budget.enter(Stage::Walkthrough);
        if self.solution.walkthrough.is_none() {
            self.solution.walkthrough = self.path_to(
                model
                    .wins()
                    .into_iter()
                    .filter(|win| phases.contains(win))
                    .collect(),
            )?;
            self.solution.winnable = self.solution.walkthrough.as_ref().map(|_| true);
        }
        self.budget.enter(Stage::Proving);
        if let Some(census) = self
            .budget
            .at_most(FIRST_TRY, |budget| Reachability::take(model, budget))?
        {
            return self.conclude(census);
        }
        if self.solution.walkthrough.is_some() && self.lost_on(&phases).is_none() {
            self.solution.soft_lock_free = self.prove_by_moves()?.then_some(true);
            if self.solution.soft_lock_free.is_some() || self.hunt_soft_locks()? {
                self.report_phases(&phases, &[])?;
                self.report_unreachable(
                    &model
                        .probes
                        .iter()
                        .flat_map(|(sites, _)| sites)
                        .copied()
                        .collect(),
                    &phases,
                );
                return Ok(None);
            }
        }
        self.conclude(Reachability::take(model, self.budget)?)
    }

    fn prove_by_moves(&mut self) -> Attempt<bool> {
        if !is_never_worse_off(self.model, self.budget)? {
            return Ok(false);
        }
        let wins = self.model.wins();
        let target = Target {
            is_met: &|point| wins.contains(&point[PHASE]),
            guide: vec![(PHASE, wins.clone())],
        };
        for start in self
            .model
            .starts
            .iter()
            .filter(|_| self.model.starts.len() > 1)
        {
            if self.planner.plan(start, &target)?.is_none() {
                return Ok(false);
            }
        }
        Ok(true)
    }

    fn path_to(&mut self, phases: Vec<Value>) -> Attempt<Option<Path>> {
        if phases.is_empty() {
            return Ok(None);
        }
        let target = Target {
            is_met: &|point| phases.contains(&point[PHASE]),
            guide: vec![(PHASE, phases.clone())],
        };
        Ok(pursue(self.world, &mut self.planner, &target, None)?.map(|(player, _)| player.path))
    }

    fn lost_on(&self, phases: &[Value]) -> Option<Slot> {
        phases.iter().find_map(|&phase| {
            if let Phase::Lost(slot) = self.model.phases[usize::from(phase)] {
                Some(slot)
            } else {
                None
            }
        })
    }

    fn conclude(&mut self, mut census: Reachability) -> Attempt<Option<Undecided>> {
        let (model, phases) = (self.model, census.phases(census.possible));
        if let Some(slot) = self.lost_on(&phases) {
            self.report_phases(&phases, &[])?;
            return self.beyond_reach(Some(slot));
        }
        self.budget.enter(Stage::Explaining);
        let is_exact = model.moves.iter().all(|next| next.doubt.is_none());
        let sure_phases = if is_exact {
            census.phases(census.reachable)
        } else {
            Vec::new()
        };
        self.solution.states = Some(census.diagram.count(census.reachable));
        let wins = model.wins();
        if wins.iter().any(|win| sure_phases.contains(win)) {
            self.solution.winnable = Some(true);
        } else if !wins.iter().any(|win| phases.contains(win)) {
            self.solution.winnable.get_or_insert(false);
        }
        if !census.has_unproved && !census.has_doubt {
            self.solution.soft_lock_free = Some(true);
        }
        self.report_unreachable(&census.sites(model, self.budget)?, &phases);
        self.explain_soft_locks(&mut census)?;
        if census.stuck != EMPTY && is_exact {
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
        match self.uncertainty().filter(|_| !census.has_doubt) {
            Some(reason) if is_exact => Err(reason),
            Some(reason) => Ok(Some(reason)),
            None => self.beyond_reach(None),
        }
    }

    /// Says which moves that are not certain may have left the verdict open.
    fn uncertainty(&mut self) -> Option<Undecided> {
        let (model, world) = (self.model, self.model.world);
        let first_deed = |certainty: Certainty| {
            model
                .moves
                .iter()
                .filter(|next| next.certainty == certainty)
                .find_map(|next| next.deed)
        };
        let mut reasons = Vec::new();
        if let Some(verb) = first_deed(Certainty::InList).and_then(|deed| model.deeds[deed].verb())
        {
            self.solution.assumes_single_commands = true;
            reasons.push(format!(
                "a list, as in `{} all`, does several things in one turn, and that could change the verdict; \
                 the solver plans with single commands only, so leave time for those",
                world.verbs[verb].id.replace('_', " ")
            ));
        }
        match first_deed(Certainty::MaybeUntypable).map(|deed| &model.deeds[deed]) {
            Some(PlayerMove::Act(action)) => {
                let verb = action.verb.map(|verb| world.verbs[verb].id.clone());
                let nouns = action.nouns.iter().filter(|noun| noun.id != Id::NOWHERE).map(|noun| world.label(noun.id));
                reasons.push(format!(
                    "the verdict may hang on the action `{}`, which the parser can take for another; \
                     give its verb a pattern, and each thing a word, that no other has",
                    verb.into_iter().chain(nouns).collect::<Vec<_>>().join(" ")
                ));
            }
            Some(PlayerMove::Answer(..) | PlayerMove::Dismiss) => reasons.push(
                "the verdict may hang on whether a line such as `go back` answers a question or drops it; \
                 give the question `insist = true`, and each answer its own choice"
                    .into(),
            ),
            None => {}
        }
        (!reasons.is_empty()).then(|| Undecided(reasons.join(". Also, ")))
    }

    /// Says which number could not be followed far enough.
    fn beyond_reach(&self, slot: Option<Slot>) -> Attempt<Option<Undecided>> {
        let (model, world) = (self.model, self.model.world);
        let doubtful = model
            .moves
            .iter()
            .filter(|next| next.doubt.is_some())
            .flat_map(|next| &next.changes[1..]);
        let slot = slot.or_else(|| {
            doubtful
                .map(|change| model.variables[change.variable].slot)
                .find(|&slot| model.is_open_ended(slot))
        });
        let span = match slot {
            Some(Slot::Var(var)) => world.vars[var as usize].variable.span,
            Some(Slot::Count(thing, _) | Slot::Prop(thing, _)) => world.entity(thing).span,
            _ => Span::STAND_IN,
        };
        let place = Some(world.sources.location(span))
            .filter(|place| !place.is_empty())
            .map(|place| place + ": ")
            .unwrap_or_default();
        let advice = match slot {
            Some(Slot::Generator) => return Err(Undecided("a draw has more than 1,000 outcomes, or a topic's `when` or a stored text uses chance; draw a small number into a var".into())),
            Some(Slot::Turns | Slot::Score) => "only compare it with numbers, or count in a var with a `max`",
            Some(Slot::Count(..)) => "give the thing a small `max`",
            _ => "give it a `min` and a `max` that are close together",
        };
        let name = slot.map_or("a number".into(), |slot| blame::describe(slot, world));
        Ok(Some(Undecided(format!(
            "{place}the verdict hangs on the exact value of {name}, which can go further than the solver follows; {advice}"
        ))))
    }

    /// Finds a path to each named ending and each fault among `phases`. A fault in `sure` stands without one.
    fn report_phases(&mut self, phases: &[Value], sure: &[Value]) -> Attempt<()> {
        let model = self.model;
        (self.solution.endings, self.solution.faults) = Default::default();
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
                    self.solution.faults.extend(
                        (path.is_some() || sure.contains(&phase))
                            .then(|| ((**fault).clone(), path)),
                    );
                }
                _ => {}
            }
        }
        Ok(())
    }

    fn report_unreachable(&mut self, reached: &FxHashSet<Span>, phases: &[Value]) {
        let (model, world) = (self.model, self.model.world);
        let kind = |id: Id| {
            if world.thing(id).is_some() {
                "thing"
            } else {
                "room"
            }
        };
        let ids = world
            .ids()
            .filter(|&id| id > Id::SPREAD && !reached.contains(&world.entity(id).span));
        let sites = Site::all(world).into_iter().filter(|site| {
            !["room", "branch"].contains(&site.kind) && !reached.contains(&site.span)
        });
        let is_reached = |index: usize| {
            phases
                .iter()
                .any(|&phase| matches!(model.phases[usize::from(phase)], Phase::Ended(ending) if ending == index))
        };
        let endings = world
            .endings
            .iter()
            .enumerate()
            .filter(|&(index, _)| !is_reached(index))
            .filter_map(|(_, ending)| ending.id.clone());
        let named = |kind: &str, name: String| Unreachable {
            description: format!("{kind} {name}"),
            name,
        };
        self.solution.unreachable = ids
            .map(|id| named(kind(id), world.label(id)))
            .chain(sites.map(|site| Unreachable {
                name: world.sources.location(site.span),
                description: site.describe(world),
            }))
            .chain(endings.map(|name| named("ending", name)))
            .collect();
    }
}
