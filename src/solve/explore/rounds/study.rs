//! Executes one step symbolically, and adds what it finds to the domains.

use rustc_hash::FxHashSet;

use super::Explorer;
use crate::engine::turn::command::Steps;
use crate::engine::{CallStack, Noun, Outcome, Query, Silent, Slot, Turn, TurnLog};
use crate::solve::budget::Attempt;
use crate::solve::explore::PlayerMove;
use crate::solve::explore::amounts;
use crate::solve::explore::domains::WIDEST;
use crate::solve::explore::steps::{End, MOST_RUNS, Run, Step, finish, perform, too_many_outcomes};
use crate::solve::explore::symbolic_store::{DomainUpdate, SymbolicStore};
use crate::solve::explore::typing::{self, Typing};
use crate::solve::explore::{Timetable, Whereabouts};
use crate::world::{Access, Id, World};

/// Sorting so many values into classes counts as one unit of work.
const VALUES_PER_WORK: usize = 64;

impl Explorer<'_, '_> {
    /// The runs of one step that matter, and the keys of the domains that they rest on.
    pub(super) fn study(&mut self, step: &Step) -> Attempt<(Vec<Run>, Vec<Slot>)> {
        let nouns = match step {
            Step::Sight(thing) => [Noun::of(*thing), Noun::NONE],
            _ => step.action().map_or([Noun::NONE; 2], |action| action.nouns),
        };
        let is_at_hand = |slot: usize| {
            step.action()
                .is_none_or(|action| action.access[slot] != Access::Known)
        };
        let at_hand = [0, 1].map(|slot| {
            if is_at_hand(slot) {
                nouns[slot]
            } else {
                Noun::NONE
            }
        });
        self.rooms = self.arguments.whereabouts.shared(at_hand, self.world);
        let mut consulted = nouns
            .map(|noun| Slot::Holder(Whereabouts::anchor(noun)))
            .to_vec();
        // Most commands are refused whatever is at hand, which is far quicker to see without asking what is.
        let is_command = matches!(step, Step::PlayerMove(_));
        let can_skip_access =
            is_command && nouns[0].id != Id::NOWHERE && !self.facts.time.sees_command;
        if can_skip_access && let Some(runs) = self.trial(step, &mut consulted)? {
            return Ok((runs, consulted));
        }
        let mut runs = self.runs(step, false, &Typing::Always, &mut consulted)?;
        if let Step::PlayerMove(PlayerMove::Act(action)) = step
            && runs.iter().any(|run| !matches!(run.end, End::Refused))
        {
            self.budget.spend(256)?;
            match &*self.typing(action) {
                Typing::Always => {}
                Typing::Never => runs.clear(),
                Typing::Sometimes(_) if !self.checks_states => {}
                sometimes => runs = self.runs(step, false, sometimes, &mut consulted)?,
            }
        }
        for run in &runs {
            if matches!(run.end, End::Done | End::Ended(_)) {
                self.admit_results(step, run)?;
            }
        }
        Ok((runs, consulted))
    }

    /// Adds the values that `run` writes to the domains.
    fn admit_results(&mut self, step: &Step, run: &Run) -> Attempt<()> {
        for &(slot, ref pairs) in &run.changes {
            if self.domains.is_observed(slot) {
                for &(_, after) in pairs.iter().filter(|(before, after)| before != after) {
                    self.domains.admit(slot, after);
                }
            }
            if *step == Step::Opening {
                // A start is known exactly, so it need not lie at the edge of a window.
                self.domains.cover(slot, pairs[0].1);
            }
            if self.domains.values(slot).len() > WIDEST as usize + 1 {
                return Err(self.too_many_values());
            }
        }
        Ok(())
    }

    /// Runs a command as if its nouns were at hand. If it can change nothing even so, this gives all the runs that it
    /// needs.
    fn trial(&mut self, step: &Step, consulted: &mut Vec<Slot>) -> Attempt<Option<Vec<Run>>> {
        /// After so many commands, a rule that only refuses or only talks is taken to be reachable.
        const MOST_PROBES: usize = 40;
        let runs = self.runs(step, true, &Typing::Always, consulted)?;
        if runs
            .iter()
            .any(|run| !matches!(run.end, End::Refused) || run.is_inexact)
        {
            return Ok(None);
        }
        let mut assumed = Vec::new();
        for &site in runs.iter().flat_map(|run| &run.sites) {
            let (probes, Step::PlayerMove(player_move)) =
                (self.probes.entry(site).or_default(), step)
            else {
                continue;
            };
            if probes.len() < MOST_PROBES || probes.contains(player_move) {
                probes.insert(player_move.clone());
                return Ok(None);
            }
            assumed.push(site);
        }
        let run = Run {
            changes: Vec::new(),
            end: End::Refused,
            sites: assumed,
            uses_chance: false,
            is_inexact: false,
            is_typable: true,
        };
        Ok(Some(Vec::from_iter((!run.sites.is_empty()).then_some(run))))
    }

    /// With `is_trial` the nouns are taken to be at hand, and it stops at the first run that changes anything.
    fn runs(
        &mut self,
        step: &Step,
        is_trial: bool,
        typing: &Typing,
        consulted: &mut Vec<Slot>,
    ) -> Attempt<Vec<Run>> {
        let world = self.world;
        let largest = step
            .action()
            .and_then(|action| amounts::largest(action, &self.arguments.limits, world));
        let edge = largest.and_then(|noun| self.domains.edges(Slot::Count(noun.id, noun.pile)).1);
        let mut store = SymbolicStore::new(world, &mut self.domains, !self.facts.reads_amounts);
        store.input = step
            .action()
            .and_then(|action| Some((action.number?, &self.facts.comparands)));
        store.amount = largest.map_or(0, |noun| noun.amount);
        store.dead_stores = Some(&self.facts.dead_stores);
        store.samples = Some(&self.facts.samples);
        store.from_start = matches!(step, Step::Opening);
        store.consulted = std::mem::take(consulted);
        store.rooms = self.rooms.as_deref();
        // A command that changes nothing is no more than waiting, and if waiting is always open it adds nothing.
        let may_be_idle = is_trial
            && matches!(step, Step::PlayerMove(player_move) if self.idling.can_idle_like(player_move, world));
        let execution = Execution {
            world,
            step,
            time: &self.time,
            typing,
            steps: Steps {
                elapsed: 0,
                checks_nouns: !is_trial,
                passes_time: !self.defers_time && !matches!(step, Step::ListItem(_)),
            },
            largest,
            edge,
            reads_amounts: self.facts.reads_amounts,
        };
        let mut log = TurnLog {
            trace: Some(Vec::new()),
            ..TurnLog::default()
        };
        let spoken_to = step.action().filter(|action| action.typed.is_some());
        let matching = spoken_to.map_or(0, |action| 4 * world.topics_of(action.nouns[0].id).len());
        let mut runs = Vec::new();
        for count in 0.. {
            if count == MOST_RUNS {
                return Err(too_many_outcomes(step, &self.time, &runs, world));
            }
            let (mut outcome, is_typable) = execution.run(&mut store, &mut log);
            let sorting = std::mem::take(&mut store.values_sorted) / VALUES_PER_WORK;
            self.budget
                .spend(1 + store.consulted.len() + sorting + matching)?;
            if may_be_idle && outcome == Outcome::Done && !store.has_written() {
                outcome = Outcome::Refused;
            }
            let run = finish(step, outcome, &mut store, &mut log, world);
            let has_effect = run
                .as_ref()
                .is_some_and(|run| !matches!(run.end, End::Refused));
            runs.extend(run.map(|run| Run { is_typable, ..run }));
            if is_trial && has_effect || !store.branches.advance() {
                break;
            }
        }
        *consulted = std::mem::take(&mut store.consulted);
        let updates = std::mem::take(&mut store.updates);
        self.update_domains(updates, is_trial);
        Ok(runs)
    }

    /// What a trial writes may never happen in play, so only what it reads counts.
    fn update_domains(&mut self, updates: Vec<DomainUpdate>, is_trial: bool) {
        let mut added = FxHashSet::default();
        for update in updates {
            match update {
                DomainUpdate::Read(slot) => self.domains.observe(slot),
                DomainUpdate::Tested(slot, value) => self.domains.cover(slot, value),
                DomainUpdate::Added(slot)
                    if !is_trial && self.domains.is_observed(slot) && added.insert(slot) =>
                {
                    self.domains.make_counter(slot)
                }
                DomainUpdate::Set(slot, value) if !is_trial => self.domains.note_set(slot, value),
                DomainUpdate::Added(_) | DomainUpdate::Set(..) => {}
            }
        }
    }
}

/// What all the runs of one step have in common.
struct Execution<'a> {
    world: &'a World,
    step: &'a Step,
    time: &'a Timetable,
    typing: &'a Typing,
    steps: Steps,
    /// The noun that has the largest amount that is tried, and the top of its pile's window.
    largest: Option<Noun>,
    edge: Option<i64>,
    reads_amounts: bool,
}

impl Execution<'_> {
    /// Makes one run, and says whether the step can be typed in the states that it covers.
    fn run(&self, store: &mut SymbolicStore, log: &mut TurnLog) -> (Outcome, bool) {
        log.reset();
        if let Some(trace) = &mut log.trace {
            trace.clear();
        }
        let (mut narrator, mut stack) = (Silent, CallStack::default());
        let mut turn = Turn::new(self.world, store, &mut narrator, &mut stack, log);
        let overflow = self
            .largest
            .and_then(|noun| amounts::overflow(noun, self.edge, &mut turn.query()));
        let mut is_typable = !matches!(self.step, Step::PlayerMove(player_move) if player_move.may_be_misread(&mut turn.query()));
        let outcome = perform(self.step, self.time, self.steps, &mut turn);
        if let (Some(action), Typing::Sometimes(spellings)) = (self.step.action(), self.typing)
            && outcome != Outcome::Refused
        {
            is_typable = store.before_the_run(|store| {
                typing::is_typable(
                    spellings,
                    action,
                    &mut Query::new(self.world, store, &mut CallStack::default()),
                )
            });
        }
        if let Some(overflow) = overflow
            && (self.reads_amounts || outcome != Outcome::Refused && !overflow.is_at_edge)
        {
            store.imprecise_slot.get_or_insert(overflow.slot);
        }
        (outcome, is_typable)
    }
}
