//! Turns the runs of an exploration into a model.

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Change, Model, Move, PHASE, Phase, Point, READY, Value, Variable};
use crate::engine::Slot;
use crate::solve::budget::{Attempt, Budget, Undecided};
use crate::solve::explore::{self, End, Exploration, Run, Step, Timetable};
use crate::world::World;

/// The most variables. The proof recurses once for each.
const MOST_VARIABLES: usize = 4_000;

struct Builder<'w> {
    model: Model<'w>,
    places: FxHashMap<Slot, usize>,
    time: Timetable,
}

impl<'w> Model<'w> {
    pub fn new(world: &'w World, exploration: Exploration<'w>, budget: &Budget) -> Attempt<Model<'w>> {
        let Exploration { steps, domains, time } = exploration;
        if time.stops() > MOST_VARIABLES {
            return Err(Undecided(format!("the solver follows at most {MOST_VARIABLES} events and wanderers")));
        }
        let phases = std::iter::once(Phase::Ready).chain((0..time.stops()).map(|_| Phase::Ticking)).collect();
        let variables = vec![Variable { slot: Slot::Ending, values: Vec::new() }];
        let (moves, deeds, starts, probes, nearby) = Default::default();
        let model = Model { world, variables, phases, moves, deeds, starts, probes, place: None, nearby, domains };
        let mut builder = Builder { model, places: FxHashMap::default(), time };
        let mut openings = Vec::new();
        for (index, (step, runs)) in steps.into_iter().enumerate() {
            budget.spend(runs.len())?;
            match step {
                Step::Opening => openings = runs,
                _ => builder.add(index, step, &runs),
            }
        }
        let mut model = builder.finish(&openings)?;
        model.reduce(budget)?;
        if model.variables.len() > MOST_VARIABLES {
            return Err(Undecided(format!(
                "more than {MOST_VARIABLES} things and vars bear on the ending, which is more than the solver follows"
            )));
        }
        model.reorder();
        model.index();
        Ok(model)
    }
}

impl<'w> Builder<'w> {
    /// The phase that a run leads to, if the turn does not simply go on to `next`.
    fn phase_after(&mut self, end: &End, next: Value) -> Value {
        let phase = match end {
            End::Done => return next,
            End::Refused => return READY,
            End::Ended(ending) => Phase::Ended(*ending),
            End::Fault(fault) => Phase::Fault(fault.clone()),
            End::Lost(slot) => Phase::Lost(explore::Domains::key(*slot)),
        };
        let is_same = |known: &Phase| match (known, &phase) {
            (Phase::Ended(one), Phase::Ended(other)) => one == other,
            (Phase::Fault(one), Phase::Fault(other)) => {
                one.span == other.span && std::mem::discriminant(&one.problem) == std::mem::discriminant(&other.problem)
            }
            (Phase::Lost(one), Phase::Lost(other)) => one == other,
            _ => false,
        };
        self.model.phases.iter().position(is_same).unwrap_or_else(|| {
            self.model.phases.push(phase);
            self.model.phases.len() - 1
        }) as Value
    }

    fn variable(&mut self, slot: Slot) -> Option<usize> {
        let model = &mut self.model;
        if !model.domains.is_observed(slot) || model.domains.values(slot).len() < 2 {
            return None;
        }
        Some(*self.places.entry(slot).or_insert_with(|| {
            model.variables.push(Variable { slot, values: model.domains.values(slot).to_vec() });
            model.variables.len() - 1
        }))
    }

    /// With `only_needs`, nothing is written.
    fn changes(&mut self, phases: (Value, Value), written: &[explore::Change], only_needs: bool) -> Vec<Change> {
        let mut changes = vec![Change { variable: PHASE, pairs: smallvec::smallvec![phases] }];
        for (slot, pairs) in written {
            let Some(variable) = self.variable(*slot) else { continue };
            let place = |value: &i64| {
                self.model.variables[variable].values.binary_search(value).ok().map(|place| place as Value)
            };
            let pairs = pairs
                .iter()
                .filter_map(|(from, to)| place(from).zip(place(if only_needs { from } else { to })))
                .collect();
            changes.push(Change { variable, pairs });
        }
        changes.sort_unstable_by_key(|change| change.variable);
        changes
    }

    fn add(&mut self, index: usize, step: Step, runs: &[Run]) {
        let phase_at = |stop: Option<usize>| stop.map_or(READY, |stop| stop as Value + 1);
        let (from, next) = match &step {
            Step::Tick(stop) => (phase_at(Some(*stop)), phase_at(self.time.stop_after(*stop))),
            Step::Deed(deed) => (READY, phase_at(self.time.first_stop(deed, self.model.world))),
            _ => (READY, READY),
        };
        let deed = if let Step::Deed(deed) = step {
            self.model.deeds.push(deed);
            Some(self.model.deeds.len() - 1)
        } else {
            None
        };
        let mut moves = Vec::new();
        for run in runs {
            if !run.sites.is_empty() {
                let needs = self.changes((from, from), &run.changes, true);
                self.model.probes.push((run.sites.clone(), needs));
            }
            if !matches!(run.end, End::Refused) || run.is_inexact {
                let to = self.phase_after(&run.end, next);
                let changes = self.changes((from, to), &run.changes, !matches!(run.end, End::Done));
                moves.push(Move { deed, changes, is_lucky: run.is_lucky, doubt: run.is_inexact.then_some(index) });
            }
        }
        let sizes = |variable: usize| self.model.size(variable);
        let merged = super::reduce::merge(moves, &sizes);
        self.model.moves.extend(merged);
    }

    fn finish(mut self, openings: &[Run]) -> Attempt<Model<'w>> {
        let mut starts = FxHashSet::default();
        for run in openings {
            let phase = self.phase_after(&run.end, READY);
            self.model.probes.push((run.sites.clone(), Vec::new()));
            let model = &mut self.model;
            let value = |Variable { slot, values }: &Variable| {
                let set = run.changes.iter().find(|(written, _)| written == slot).map(|(_, pairs)| pairs[0].1);
                let value = set.unwrap_or_else(|| model.domains.start(*slot));
                values.binary_search(&model.domains.fit(*slot, value)).ok().map(|place| place as Value)
            };
            let point: Option<Point> =
                std::iter::once(Some(phase)).chain(model.variables[1..].iter().map(value)).collect();
            let point =
                point.ok_or_else(|| Undecided("the opening sets a value that the solver cannot follow".into()))?;
            if starts.insert(point.clone()) {
                self.model.starts.push(point);
            }
        }
        self.model.variables[PHASE].values = (0..self.model.phases.len() as i64).collect();
        Ok(self.model)
    }
}
