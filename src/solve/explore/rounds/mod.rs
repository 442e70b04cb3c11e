//! Runs every command over the symbolic store, again and again, until the domains stop growing.

mod study;

use std::rc::Rc;

use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use super::PlayerMove;
use super::amounts;
use super::grounding::{self, Arguments};
use super::steps::{End, Run, Step};
use super::typing::{Names, Typing};
use super::whereabouts::Rooms;
use super::{Domains, StaticFacts, Timetable, Whereabouts};
use crate::diagnostic::Span;
use crate::engine::{Action, Noun, Slot};
use crate::solve::budget::{Attempt, Budget, Undecided};
use crate::solve::timers::Timers;
use crate::world::{Id, Quality, Target, World};

const MOST_ROUNDS: usize = 400;

pub struct Exploration<'w> {
    pub steps: Vec<(Step, Vec<Run>)>,
    pub domains: Domains<'w>,
    /// Empty if time's passing is part of each move's runs.
    pub time: Timetable,
    /// Whether logic can tell how many turns have passed.
    pub counts_turns: bool,
    pub timers: Timers,
}

/// For each step that has been studied, its runs and the keys of the domains that they rest on.
type Studies = IndexMap<Step, Option<(Vec<Run>, Vec<Slot>)>, FxBuildHasher>;

struct Explorer<'a, 'w> {
    world: &'w World,
    facts: &'a StaticFacts,
    budget: &'a Budget<'a>,
    domains: Domains<'w>,
    time: Timetable,
    defers_time: bool,
    /// Whether the states in which a player's move can be typed are worked out. That is slow, so it waits for the
    /// domains.
    checks_states: bool,
    /// Whether the commands with a second noun that no rule names are left out. They are many, and seldom add a value.
    is_warming_up: bool,
    names: Names,
    arguments: Arguments,
    typings: FxHashMap<Action, Rc<Typing>>,
    /// The timetable that tells whether a command that changes nothing is no more than waiting.
    idling: Timetable,
    /// Where the step in hand can be taken.
    rooms: Rooms,
    /// The commands by which each rule that changes nothing is probed.
    probes: FxHashMap<Span, FxHashSet<PlayerMove>>,
}

/// `margin` is how far counters are followed past the numbers that they are compared with.
pub fn explore<'w>(
    world: &'w World,
    facts: &StaticFacts,
    margin: i64,
    budget: &Budget,
) -> Attempt<Exploration<'w>> {
    if let Some(obstacle) = &facts.obstacles.first {
        return Err(obstacle.clone());
    }
    if !facts.time.sees_command {
        let apart = Explorer::new(world, facts, margin, budget, true).run()?;
        // A refusal or a fault in an event takes back the whole command, so the two must be studied together.
        let can_undo_command = |(step, runs): &(Step, Vec<Run>)| {
            matches!(step, Step::Tick(_))
                && runs
                    .iter()
                    .any(|run| matches!(run.end, End::Refused | End::Fault(_)))
        };
        if !apart.steps.iter().any(can_undo_command) {
            return Ok(apart);
        }
    }
    Explorer::new(world, facts, margin, budget, false).run()
}

impl<'a, 'w> Explorer<'a, 'w> {
    fn new(
        world: &'w World,
        facts: &'a StaticFacts,
        margin: i64,
        budget: &'a Budget<'a>,
        defers_time: bool,
    ) -> Self {
        let time = if defers_time {
            facts.time.clone()
        } else {
            facts.time.without_stops()
        };
        Explorer {
            world,
            facts,
            budget,
            domains: Domains::new(world, facts, margin),
            time,
            defers_time,
            checks_states: false,
            is_warming_up: true,
            names: Names::of(world),
            arguments: Arguments::default(),
            typings: FxHashMap::default(),
            idling: facts.time.clone(),
            rooms: None,
            probes: FxHashMap::default(),
        }
    }

    fn run(mut self) -> Attempt<Exploration<'w>> {
        let world = self.world;
        grounding::check_size(world)?;
        self.domains.expect_carrying();
        for verb in [world.grammar.jobs.wait, world.grammar.jobs.inventory] {
            if !matches!(*self.typing(&Action::new(verb, Noun::NONE)), Typing::Always) {
                self.idling.shadowed.push(verb);
            }
        }
        let mut studies = Studies::default();
        for _ in 0..MOST_ROUNDS {
            if self.round(&mut studies)? || std::mem::take(&mut self.is_warming_up) {
                continue;
            }
            if self.checks_states {
                let steps = studies
                    .into_iter()
                    .filter_map(|(step, study)| Some((step, study?.0)));
                return Ok(Exploration {
                    steps: steps.filter(|(_, runs)| !runs.is_empty()).collect(),
                    domains: self.domains,
                    time: self.time,
                    counts_turns: self.facts.counts_turns,
                    timers: self.facts.timers.clone(),
                });
            }
            self.checks_states = true;
            for (step, study) in &mut studies {
                let typing = step.action().and_then(|action| self.typings.get(action));
                if typing.is_some_and(|typing| matches!(**typing, Typing::Sometimes(_))) {
                    *study = None;
                }
            }
        }
        Err(self.too_many_values())
    }

    /// Studies each step that is new, or that rests on a domain which has grown. It says whether there was one.
    fn round(&mut self, studies: &mut Studies) -> Attempt<bool> {
        let world = self.world;
        let mut grown = self.domains.take_grown();
        let arguments = Arguments {
            whereabouts: Whereabouts::new(world, &mut self.domains),
            inputs: self.facts.comparands.inputs(world, &self.domains),
            limits: amounts::limits(world, &mut self.domains),
        };
        if arguments != self.arguments {
            let moved = arguments
                .whereabouts
                .changed_since(&self.arguments.whereabouts);
            grown.extend(moved.map(Slot::Holder));
            self.arguments = arguments;
            let steps = self.steps()?.into_iter();
            *studies = steps
                .map(|step| studies.swap_remove_entry(&step).unwrap_or((step, None)))
                .collect();
        }
        let mut has_studied = false;
        let mut bytes = 0;
        for (step, study) in studies {
            if self.is_warming_up && !is_plain(step, world) {
                continue;
            }
            self.budget.spend(1)?;
            if study
                .as_ref()
                .is_none_or(|(_, consulted)| consulted.iter().any(|key| grown.contains(key)))
            {
                has_studied = true;
                *study = Some(self.study(step)?);
            }
            let changes = study
                .iter()
                .flat_map(|(runs, _)| runs)
                .flat_map(|run| &run.changes);
            bytes += changes
                .map(|(_, pairs)| 64 + 16 * pairs.len())
                .sum::<usize>();
            self.budget.hold(bytes)?;
        }
        Ok(has_studied)
    }

    fn steps(&self) -> Attempt<Vec<Step>> {
        let mut steps = vec![Step::Opening];
        let includes_time = !self.defers_time && !self.facts.time.stops.is_empty();
        for player_move in grounding::all(
            self.world,
            self.facts,
            &self.arguments,
            &self.names,
            self.budget,
        )? {
            if includes_time
                && matches!(&player_move, PlayerMove::Act(action) if action.nouns[0].id != Id::NOWHERE)
            {
                steps.push(Step::ListItem(player_move.clone()));
            }
            steps.push(Step::PlayerMove(player_move));
        }
        steps.extend((0..self.time.stops.len()).map(Step::Tick));
        let things = self
            .world
            .things()
            .filter(|&(id, _)| !self.world.has(id, Quality::Detail));
        steps.extend(things.map(|(id, _)| Step::Sight(id)));
        Ok(steps)
    }

    fn typing(&mut self, action: &Action) -> Rc<Typing> {
        let find = || {
            Rc::new(Typing::of(
                action,
                self.world,
                &mut self.domains,
                &self.names,
            ))
        };
        self.typings
            .entry(action.clone())
            .or_insert_with(find)
            .clone()
    }

    fn too_many_values(&mut self) -> Undecided {
        let vars = self.domains.take_grown().into_iter().filter_map(|slot| {
            if let Slot::Var(var) = slot {
                Some(var)
            } else {
                None
            }
        });
        let var = vars.min().map(|var| &self.world.vars[var]);
        let name = var.map_or("a value".into(), |var| {
            format!(
                "{}: `{}`",
                self.world.sources.location(var.variable.span),
                var.id
            )
        });
        Undecided(format!(
            "{name} takes ever more values; give it a `min` and a `max` that are close together"
        ))
    }
}

/// Whether `step` has no second noun, or one that a rule of the world's names.
fn is_plain(step: &Step, world: &World) -> bool {
    let Some(&Action {
        verb: Some(verb),
        nouns: [noun, second],
        ..
    }) = step.action()
    else {
        return true;
    };
    let names =
        |target: Option<Target>, id| target.is_some_and(|target| target.includes(id, world));
    let mut triggers = world.rules.own_naming(verb).flat_map(|rule| &rule.triggers);
    second.id == Id::NOWHERE
        || triggers.any(|trigger| names(trigger.noun, noun.id) && names(trigger.second, second.id))
}
