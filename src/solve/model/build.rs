//! Turns the runs of an exploration into a model.

use rustc_hash::{FxHashMap, FxHashSet};

use super::lists::{Lists, inside_a_list};
use super::{
    Certainty, Change, Model, ModelState, PHASE, Phase, READY, Transition, ValueIndex, Variable,
};
use crate::engine::{Action, Noun, Slot};
use crate::solve::budget::{Attempt, Budget, Undecided};
use crate::solve::explore::{self, End, Exploration, PlayerMove, Run, Step, Timetable};
use crate::solve::timers::Timers;
use crate::world::World;

/// The most variables. The proof recurses once for each.
const MOST_VARIABLES: usize = 4_000;

struct Builder<'b, 'w> {
    model: Model<'w>,
    variable_indices: FxHashMap<Slot, usize>,
    time: Timetable,
    lists: Lists,
    /// Whether the runs of each command include the passing of time.
    includes_time: bool,
    budget: &'b Budget<'b>,
}

/// The phase in which a tick is due. Those come straight after [`READY`].
fn phase_at(stop: Option<usize>) -> ValueIndex {
    stop.map_or(READY, |stop| stop as ValueIndex + 1)
}

impl<'w> Model<'w> {
    pub fn new(
        world: &'w World,
        mut exploration: Exploration<'w>,
        budget: &Budget,
    ) -> Attempt<Model<'w>> {
        if exploration.time.stops.len() > MOST_VARIABLES {
            return Err(Undecided(format!(
                "the solver follows at most {MOST_VARIABLES} events and wanderers"
            )));
        }
        let lists = Lists::of(&exploration, world);
        let steps = std::mem::take(&mut exploration.steps);
        let mut phases = vec![Phase::Ready];
        phases.extend(vec![Phase::Ticking; exploration.time.stops.len()]);
        phases.extend(vec![Phase::Listing; lists.verbs.len()]);
        let mut builder = Builder {
            model: Model::empty(world, phases, exploration.domains),
            variable_indices: FxHashMap::default(),
            time: exploration.time,
            lists,
            includes_time: steps
                .iter()
                .any(|(step, _)| matches!(step, Step::ListItem(_))),
            budget,
        };
        let mut openings = Vec::new();
        for (index, (step, runs)) in steps.into_iter().enumerate() {
            budget.spend(runs.len())?;
            match step {
                Step::Opening => openings = runs,
                _ => builder.add(index, step, &runs)?,
            }
        }
        builder.open_and_close_lists();
        builder.allow_overtime(&exploration.timers);
        let mut model = builder.finish(&openings)?;
        model.reduce(budget)?;
        if model.variables.len() > MOST_VARIABLES {
            return Err(Undecided(format!(
                "more than {MOST_VARIABLES} things and vars bear on the ending, which is more than the solver follows"
            )));
        }
        budget.check()?;
        super::order::reorder(&mut model);
        let is_overtime = |transition: &mut Transition| transition.certainty == Certainty::Overtime;
        model.overtime = model.transitions.extract_if(.., is_overtime).collect();
        model.index();
        Ok(model)
    }

    fn empty(world: &'w World, phases: Vec<Phase>, domains: explore::Domains<'w>) -> Model<'w> {
        Model {
            world,
            variables: vec![Variable {
                slot: Slot::Ending,
                values: Vec::new(),
            }],
            phases,
            transitions: Vec::new(),
            overtime: Vec::new(),
            player_moves: Vec::new(),
            starts: Vec::new(),
            probes: Vec::new(),
            player_holder: None,
            nearby: Vec::new(),
            domains,
        }
    }
}

impl<'w> Builder<'_, 'w> {
    /// The phase that a run leads to, if the turn does not simply go on to `next_phase`.
    fn phase_after(&mut self, end: &End, next_phase: ValueIndex) -> ValueIndex {
        let phase = match end {
            End::Done => return next_phase,
            End::Refused => return READY,
            End::Ended(ending) => Phase::Ended(*ending),
            End::Fault(fault) => Phase::Fault(fault.clone()),
            End::Imprecise(slot) => Phase::Imprecise(explore::Domains::key(*slot)),
        };
        let is_same = |known: &Phase| match (known, &phase) {
            (Phase::Ended(one), Phase::Ended(other)) => one == other,
            (Phase::Fault(one), Phase::Fault(other)) => {
                one.span == other.span
                    && std::mem::discriminant(&one.problem)
                        == std::mem::discriminant(&other.problem)
            }
            (Phase::Imprecise(one), Phase::Imprecise(other)) => one == other,
            _ => false,
        };
        self.model
            .phases
            .iter()
            .position(is_same)
            .unwrap_or_else(|| {
                self.model.phases.push(phase);
                self.model.phases.len() - 1
            }) as ValueIndex
    }

    fn variable(&mut self, slot: Slot) -> Option<usize> {
        let model = &mut self.model;
        if !model.domains.is_observed(slot) || model.domains.values(slot).len() < 2 {
            return None;
        }
        Some(*self.variable_indices.entry(slot).or_insert_with(|| {
            model.variables.push(Variable {
                slot,
                values: model.domains.values(slot).to_vec(),
            });
            model.variables.len() - 1
        }))
    }

    /// With `only_needs`, nothing is written.
    fn changes(
        &mut self,
        phases: (ValueIndex, ValueIndex),
        written: &[explore::Change],
        only_needs: bool,
    ) -> Vec<Change> {
        let mut changes = vec![Change {
            variable: PHASE,
            pairs: smallvec::smallvec![phases],
        }];
        for (slot, pairs) in written {
            let Some(variable) = self.variable(*slot) else {
                continue;
            };
            let index = |value: &i64| {
                self.model.variables[variable]
                    .values
                    .binary_search(value)
                    .ok()
                    .map(|index| index as ValueIndex)
            };
            let pairs = pairs
                .iter()
                .filter_map(|(from, to)| index(from).zip(index(if only_needs { from } else { to })))
                .collect();
            changes.push(Change { variable, pairs });
        }
        changes.sort_unstable_by_key(|change| change.variable);
        changes
    }

    fn add(&mut self, index: usize, step: Step, runs: &[Run]) -> Attempt<()> {
        let (player_move, is_single) = match step {
            Step::PlayerMove(player_move) => (player_move, true),
            Step::ListItem(player_move) => (player_move, false),
            Step::Tick(stop) => {
                let phases = (phase_at(Some(stop)), phase_at(self.time.stops[stop].next));
                return self.add_runs(runs, phases, None, Some(index));
            }
            Step::Sight(_) | Step::Opening => {
                return self.add_runs(runs, (READY, READY), None, Some(index));
            }
        };
        let world = self.model.world;
        let move_index = Some(self.model.player_moves.len());
        let next_phase = phase_at(self.time.first_stop(&player_move, world));
        let lists = self.lists.indices_of(&player_move);
        self.model.player_moves.push(player_move);
        if is_single {
            self.add_runs(runs, (READY, next_phase), move_index, Some(index))?;
        }
        for list in lists {
            let listing = self.listing_phase(list);
            let ends_turn = is_single && self.includes_time;
            let runs: Vec<Run> = runs
                .iter()
                .map(|run| inside_a_list(run, ends_turn, world.questions.len()))
                .collect();
            self.add_runs(
                &runs,
                (listing, if ends_turn { READY } else { listing }),
                move_index,
                None,
            )?;
        }
        Ok(())
    }

    /// Adds the transitions that lead `from` one phase to `next_phase`. `step` is their step's number, or none in a
    /// list.
    fn add_runs(
        &mut self,
        runs: &[Run],
        (from, next_phase): (ValueIndex, ValueIndex),
        player_move: Option<usize>,
        step: Option<usize>,
    ) -> Attempt<()> {
        let mut transitions = Vec::new();
        for run in runs {
            self.budget.spend(run.changes.len())?;
            if !run.sites.is_empty() {
                let needs = self.changes((from, from), &run.changes, true);
                self.model.probes.push((run.sites.clone(), needs));
            }
            let certainty = match (step, run.is_typable) {
                (None, _) => Certainty::InList,
                (_, false) => Certainty::MaybeUntypable,
                (_, true) => Certainty::Certain,
            };
            let inexact_step = step.filter(|_| run.is_inexact);
            if !matches!(run.end, End::Refused) || inexact_step.is_some() {
                let to = self.phase_after(&run.end, next_phase);
                let changes = self.changes((from, to), &run.changes, !matches!(run.end, End::Done));
                transitions.push(Transition {
                    player_move,
                    changes,
                    uses_chance: run.uses_chance,
                    certainty,
                    inexact_step,
                });
            }
        }
        let sizes = |variable: usize| self.model.size(variable);
        let merged = super::merge::merge(transitions, &sizes, self.budget)?;
        self.model.transitions.extend(merged);
        Ok(())
    }

    fn listing_phase(&self, list: usize) -> ValueIndex {
        (1 + self.time.stops.len() + list) as ValueIndex
    }

    /// A list opens when no question is waiting. Unless its last action has let time pass, it closes by doing so.
    fn open_and_close_lists(&mut self) {
        let world = self.model.world;
        for (verb, list) in self.lists.verbs.clone() {
            let listing = self.listing_phase(list);
            let player_move = PlayerMove::Act(Action::new(verb, Noun::NONE));
            let mut ends =
                vec![self.changes((READY, listing), &[(Slot::Question, vec![(0, 0)])], false)];
            if !self.includes_time {
                let domains = &mut self.model.domains;
                let turns = domains.values(Slot::Turns).to_vec();
                let passed = i64::from(player_move.takes_time(world));
                let counted = turns
                    .into_iter()
                    .map(|turn| (turn, domains.fit(Slot::Turns, turn + passed)))
                    .collect();
                let next_phase = phase_at(self.time.first_stop(&player_move, world));
                ends.push(self.changes((listing, next_phase), &[(Slot::Turns, counted)], false));
            }
            for changes in ends {
                let certainty = Certainty::InList;
                self.model.transitions.push(Transition {
                    player_move: None,
                    changes,
                    uses_chance: false,
                    certainty,
                    inexact_step: None,
                });
            }
        }
    }

    /// Adds the transitions that leave a timer out of a turn, and those that set one back to its start.
    fn allow_overtime(&mut self, timers: &Timers) {
        let stops = self.time.stops.clone();
        let mut all = Vec::new();
        for stop in (0..stops.len()).filter(|&stop| stops[stop].is_timed) {
            let phases = (phase_at(Some(stop)), phase_at(stops[stop].next));
            all.push(self.changes(phases, &[], false));
        }
        let has_timed_stops = !all.is_empty();
        for Variable { slot, values } in self.model.variables.clone().split_off(1) {
            let start = slot.start(self.model.world);
            if has_timed_stops && timers.is_timer(slot) && values.contains(&start) {
                let pairs = values.iter().map(|&value| (value, start)).collect();
                all.push(self.changes((READY, READY), &[(slot, pairs)], false));
            }
        }
        let overtime = all.into_iter().map(|changes| Transition {
            player_move: None,
            changes,
            uses_chance: false,
            certainty: Certainty::Overtime,
            inexact_step: None,
        });
        self.model.transitions.extend(overtime);
    }

    fn finish(mut self, openings: &[Run]) -> Attempt<Model<'w>> {
        let mut starts = FxHashSet::default();
        for run in openings {
            let phase = self.phase_after(&run.end, READY);
            self.model.probes.push((run.sites.clone(), Vec::new()));
            let model = &mut self.model;
            let value = |Variable { slot, values }: &Variable| {
                let set = run
                    .changes
                    .iter()
                    .find(|(written, _)| written == slot)
                    .map(|(_, pairs)| pairs[0].1);
                let value = set.unwrap_or_else(|| model.domains.start(*slot));
                values
                    .binary_search(&model.domains.fit(*slot, value))
                    .ok()
                    .map(|index| index as ValueIndex)
            };
            let state: Option<ModelState> = std::iter::once(Some(phase))
                .chain(model.variables[1..].iter().map(value))
                .collect();
            let state = state.ok_or_else(|| {
                Undecided("the opening sets a value that the solver cannot follow".into())
            })?;
            if starts.insert(state.clone()) {
                self.model.starts.push(state);
            }
        }
        self.model.variables[PHASE].values = (0..self.model.phases.len() as i64).collect();
        Ok(self.model)
    }
}
