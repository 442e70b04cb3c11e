//! Runs every command over the forking store, again and again, until the domains stop growing.

use std::rc::Rc;

use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use super::amounts;
use super::deeds::{self, Fillers, PlayerMove};
use super::domains::WIDEST;
use super::fork::{Change, Lesson, SymbolicStore};
use super::typing::{self, Names, Typing};
use super::whereabouts::Rooms;
use super::{Domains, StaticFacts, Timetable, Whereabouts};
use crate::diagnostic::{Diagnostic, Span};
use crate::engine::{Action, Engine, Noun, Outcome, Record, Sense, Shortcuts, Slot, Tick, Trace};
use crate::solve::budget::{Attempt, Budget, Undecided};
use crate::world::{Id, World};

/// The most ways that one command may turn out, and the most rounds.
const MOST_RUNS: usize = 60_000;
const MOST_ROUNDS: usize = 400;

/// What is studied.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Step {
    PlayerMove(PlayerMove),
    /// A deed with no time passing after it. It is studied only where a deed's own runs include that.
    ListItem(PlayerMove),
    /// The part of time's passing at this stop of [`Exploration::time`].
    Tick(usize),
    /// Whether the player can see a thing.
    Sight(Id),
    Opening,
}

impl Step {
    fn action(&self) -> Option<&Action> {
        match self {
            Step::PlayerMove(PlayerMove::Act(action)) | Step::ListItem(PlayerMove::Act(action)) => {
                Some(action)
            }
            _ => None,
        }
    }
}

#[derive(Clone, Debug)]
pub enum End {
    Done,
    Refused,
    Ended(usize),
    Fault(Box<Diagnostic>),
    /// The exact value of this slot was needed.
    Lost(Slot),
}

/// One way that a step can turn out.
#[derive(Clone, Debug)]
pub struct Run {
    pub changes: Vec<Change>,
    pub end: End,
    /// The rooms, things and reactions that it reaches.
    pub sites: Vec<Span>,
    pub is_lucky: bool,
    pub is_inexact: bool,
    /// Whether a line is known that the parser reads as its deed, in the states that it covers.
    pub is_typable: bool,
}

pub struct Exploration<'w> {
    pub steps: Vec<(Step, Vec<Run>)>,
    pub domains: Domains<'w>,
    /// Empty if time's passing is part of each deed's runs.
    pub time: Timetable,
    /// Whether logic can tell how many turns have passed.
    pub counts_turns: bool,
}

/// For each step that has been studied, its runs and the keys of the domains that they rest on.
type Studies = IndexMap<Step, Option<(Vec<Run>, Vec<Slot>)>, FxBuildHasher>;

struct Explorer<'a, 'w> {
    world: &'w World,
    survey: &'a StaticFacts,
    budget: &'a Budget<'a>,
    domains: Domains<'w>,
    record: Record,
    time: Timetable,
    defers_time: bool,
    /// Whether the states in which a deed can be typed are worked out. That is slow, so it waits for the domains.
    checks_states: bool,
    names: Names,
    fillers: Fillers,
    typings: FxHashMap<Action, Rc<Typing>>,
    /// The passing of time as the survey found it, and what the player can idle with.
    idling: Timetable,
    /// Where the step in hand can be taken.
    rooms: Rooms,
    /// The commands by which each rule that changes nothing is probed.
    probes: FxHashMap<Span, FxHashSet<PlayerMove>>,
}

/// `margin` is how far counters are followed past the numbers that they are compared with.
pub fn explore<'w>(
    world: &'w World,
    survey: &StaticFacts,
    margin: i64,
    budget: &Budget,
) -> Attempt<Exploration<'w>> {
    if let Some(obstacle) = &survey.obstacle {
        return Err(Undecided(obstacle.clone()));
    }
    if !survey.time.sees_command {
        let apart = Explorer::new(world, survey, margin, budget, true).run()?;
        // A refusal or a fault in an event takes back the whole command, so the two must be studied together.
        let is_tangled = |(step, runs): &(Step, Vec<Run>)| {
            matches!(step, Step::Tick(_))
                && runs
                    .iter()
                    .any(|run| matches!(run.end, End::Refused | End::Fault(_)))
        };
        if !apart.steps.iter().any(is_tangled) {
            return Ok(apart);
        }
    }
    Explorer::new(world, survey, margin, budget, false).run()
}

impl<'a, 'w> Explorer<'a, 'w> {
    fn new(
        world: &'w World,
        survey: &'a StaticFacts,
        margin: i64,
        budget: &'a Budget<'a>,
        defers_time: bool,
    ) -> Self {
        let mut record = Record::default();
        (record.quiet, record.trace) = (true, Some(Vec::new()));
        record.shortcuts = Shortcuts {
            idle_statements: survey.idle_statements.clone(),
            ..Shortcuts::default()
        };
        let time = if defers_time {
            survey.time.clone()
        } else {
            Timetable::default()
        };
        Explorer {
            world,
            survey,
            budget,
            domains: Domains::new(world, margin),
            record,
            time,
            defers_time,
            checks_states: false,
            names: Names::of(world),
            fillers: Fillers::default(),
            typings: FxHashMap::default(),
            idling: survey.time.clone(),
            rooms: None,
            probes: FxHashMap::default(),
        }
    }

    fn run(mut self) -> Attempt<Exploration<'w>> {
        let world = self.world;
        deeds::check_size(world)?;
        self.domains.expect_carrying();
        for verb in [world.grammar.jobs.wait, world.grammar.jobs.inventory] {
            if !matches!(*self.typing(&Action::new(verb, Noun::NONE)), Typing::Always) {
                self.idling.shadowed.push(verb);
            }
        }
        let mut studies = Studies::default();
        for _ in 0..MOST_ROUNDS {
            let (mut grown, mut bytes) = (self.domains.take_grown(), 0);
            let fillers = Fillers {
                whereabouts: Whereabouts::new(world, &mut self.domains),
                inputs: self.survey.comparands.inputs(world, &self.domains),
                limits: amounts::limits(world, &mut self.domains),
            };
            if fillers != self.fillers {
                grown.extend(
                    fillers
                        .whereabouts
                        .changed_since(&self.fillers.whereabouts)
                        .map(Slot::Holder),
                );
                self.fillers = fillers;
                let steps = self.steps()?.into_iter();
                studies = steps
                    .map(|step| studies.swap_remove_entry(&step).unwrap_or((step, None)))
                    .collect();
            }
            let mut is_settled = true;
            for (step, study) in &mut studies {
                self.budget.spend(1)?;
                if study
                    .as_ref()
                    .is_none_or(|(_, consulted)| consulted.iter().any(|key| grown.contains(key)))
                {
                    is_settled = false;
                    *study = Some(self.study(step)?);
                }
                bytes += study
                    .iter()
                    .flat_map(|(runs, _)| runs)
                    .flat_map(|run| &run.changes)
                    .map(|(_, pairs)| 64 + 16 * pairs.len())
                    .sum::<usize>();
                self.budget.hold(bytes)?;
            }
            if is_settled && !self.checks_states {
                self.checks_states = true;
                for (step, study) in &mut studies {
                    let typing = step.action().and_then(|action| self.typings.get(action));
                    if typing.is_some_and(|typing| matches!(**typing, Typing::Sometimes(_))) {
                        *study = None;
                    }
                }
            } else if is_settled {
                let steps = studies
                    .into_iter()
                    .filter_map(|(step, study)| Some((step, study?.0)))
                    .filter(|(_, runs)| !runs.is_empty());
                let counts_turns = self.survey.counts_turns;
                return Ok(Exploration {
                    steps: steps.collect(),
                    domains: self.domains,
                    time: self.time,
                    counts_turns,
                });
            }
        }
        Err(self.too_many_values())
    }

    fn steps(&self) -> Attempt<Vec<Step>> {
        let mut steps = vec![Step::Opening];
        let includes_time = !self.defers_time && !self.survey.time.ticks.is_empty();
        for deed in deeds::all(
            self.world,
            self.survey,
            &self.fillers,
            &self.names,
            self.budget,
        )? {
            if includes_time
                && matches!(&deed, PlayerMove::Act(action) if action.nouns[0].id != Id::NOWHERE)
            {
                steps.push(Step::ListItem(deed.clone()));
            }
            steps.push(Step::PlayerMove(deed));
        }
        steps.extend((0..self.time.stops()).map(Step::Tick));
        steps.extend(self.world.things().map(|(id, _)| Step::Sight(id)));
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
        let var = vars.min().map(|var| &self.world.vars[var as usize]);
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

    /// The runs of one step that matter, and the keys of the domains that they rest on.
    fn study(&mut self, step: &Step) -> Attempt<(Vec<Run>, Vec<Slot>)> {
        let nouns = match step {
            Step::Sight(thing) => [Noun::of(*thing), Noun::NONE],
            _ => step.action().map_or([Noun::NONE; 2], |action| action.nouns),
        };
        self.rooms = self.fillers.whereabouts.shared(nouns, self.world);
        let mut consulted = nouns
            .map(|noun| Slot::Holder(Whereabouts::anchor(noun)))
            .to_vec();
        // Most commands are refused whatever is at hand, which is far quicker to see without asking what is.
        let can_skip_access = matches!(step, Step::PlayerMove(PlayerMove::Act(action)) if action.nouns[0].id != Id::NOWHERE && !self.survey.time.sees_command);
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
        for run in runs
            .iter()
            .filter(|run| matches!(run.end, End::Done | End::Ended(_)))
        {
            for (slot, pairs) in &run.changes {
                let is_new = |&&(before, after): &&(i64, i64)| before != after;
                if self.domains.is_observed(*slot) {
                    pairs
                        .iter()
                        .filter(is_new)
                        .for_each(|&(_, after)| self.domains.admit(*slot, after));
                }
                if *step == Step::Opening {
                    // A start is known exactly, so it need not lie at the edge of a window.
                    self.domains.cover(*slot, pairs[0].1);
                }
                if self.domains.values(*slot).len() > WIDEST as usize + 1 {
                    return Err(self.too_many_values());
                }
            }
        }
        Ok((runs, consulted))
    }

    /// Runs a command as if its nouns were at hand. If it can change nothing even so, this gives all the runs that it needs.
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
            let (probes, Step::PlayerMove(deed)) = (self.probes.entry(site).or_default(), step)
            else {
                continue;
            };
            if probes.len() < MOST_PROBES || probes.contains(deed) {
                probes.insert(deed.clone());
                return Ok(None);
            }
            assumed.push(site);
        }
        let run = Run {
            changes: Vec::new(),
            end: End::Refused,
            sites: assumed,
            is_lucky: false,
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
            .and_then(|action| amounts::largest(action, &self.fillers.limits, world));
        let edge = largest.and_then(|noun| self.domains.edges(Slot::Count(noun.id, noun.pile)).1);
        self.record.shortcuts.defers_time = self.defers_time || matches!(step, Step::ListItem(_));
        let mut fork = SymbolicStore::new(world, &mut self.domains, !self.survey.reads_amounts);
        fork.input = step
            .action()
            .and_then(|action| Some((action.number?, &self.survey.comparands)));
        fork.amount = largest.map_or(0, |noun| noun.amount);
        (fork.from_start, fork.consulted) =
            (matches!(step, Step::Opening), std::mem::take(consulted));
        fork.rooms = self.rooms.as_deref();
        // A command that changes nothing is no more than waiting, and if waiting is always open it adds nothing.
        let may_be_idle = is_trial
            && matches!(step, Step::PlayerMove(deed) if self.idling.can_idle_like(deed, world));
        let mut runs = Vec::new();
        for count in 0.. {
            if count == MOST_RUNS {
                return Err(too_tangled(step, &self.time, &runs, world));
            }
            self.record.reset();
            self.record.trace.iter_mut().for_each(Vec::clear);
            self.record.shortcuts.assumes_access = is_trial;
            let mut engine = Engine::new(world, &mut fork, &mut self.record);
            let overflow = largest.and_then(|noun| amounts::overflow(noun, edge, &mut engine));
            let mut is_typable =
                !matches!(step, Step::PlayerMove(deed) if deed.may_be_misread(&mut engine));
            let mut outcome = perform(step, &self.time, &mut engine);
            if let (Some(action), Typing::Sometimes(spellings)) = (step.action(), typing)
                && outcome != Outcome::Refused
            {
                is_typable = fork.before_the_run(|fork| {
                    typing::is_typable(
                        spellings,
                        action,
                        &mut Engine::new(world, fork, &mut Record::default()),
                    )
                });
            }
            self.budget.spend(1 + fork.consulted.len())?;
            if let Some(overflow) = overflow
                && (self.survey.reads_amounts
                    || outcome != Outcome::Refused && !overflow.is_at_edge)
            {
                fork.lost_on.get_or_insert(overflow.slot);
            }
            if may_be_idle && outcome == Outcome::Done && !fork.has_written() {
                outcome = Outcome::Refused;
            }
            runs.extend(
                finish(step, outcome, &mut fork, &mut self.record, world)
                    .map(|run| Run { is_typable, ..run }),
            );
            if is_trial
                && runs
                    .last()
                    .is_some_and(|run: &Run| !matches!(run.end, End::Refused))
                || !fork.choices.advance()
            {
                break;
            }
        }
        *consulted = std::mem::take(&mut fork.consulted);
        let mut added = FxHashSet::default();
        for lesson in std::mem::take(&mut fork.lessons) {
            match lesson {
                Lesson::Read(slot) => self.domains.observe(slot),
                Lesson::Tested(slot, value) => self.domains.cover(slot, value),
                Lesson::Added(slot)
                    if !is_trial && self.domains.is_observed(slot) && added.insert(slot) =>
                {
                    self.domains.make_counter(slot)
                }
                Lesson::Set(slot, value) if !is_trial => self.domains.note_set(slot, value),
                Lesson::Added(_) | Lesson::Set(..) => {}
            }
        }
        Ok(runs)
    }
}

fn perform(step: &Step, time: &Timetable, engine: &mut Engine) -> Outcome {
    match step {
        Step::PlayerMove(deed) | Step::ListItem(deed) => deed.perform(engine),
        Step::Tick(stop) => {
            let (tick, verb) = time.at(*stop);
            engine.transaction(|engine| {
                engine
                    .about(
                        Action {
                            verb,
                            ..Action::default()
                        },
                        |engine| engine.tick(tick),
                    )
                    .map(|()| true)
            })
        }
        Step::Sight(thing) => {
            engine.transaction(|engine| engine.perceives(Noun::of(*thing), Sense::Sight))
        }
        Step::Opening => {
            engine.begin();
            engine.open()
        }
    }
}

/// The run that has just been made, unless it is a refusal that tells nothing.
fn finish(
    step: &Step,
    outcome: Outcome,
    fork: &mut SymbolicStore,
    record: &mut Record,
    world: &World,
) -> Option<Run> {
    if fork.is_impossible {
        fork.clear();
        return None;
    }
    let site = |trace: &Trace| match *trace {
        Trace::Reached(span) => (span.start < world.library_start).then_some(span),
        Trace::Entered(room) => {
            (outcome == Outcome::Done).then(|| world.entity(world.area_of(room)).span)
        }
        Trace::Rule(..) | Trace::Event(..) => None,
    };
    let mut sites: Vec<Span> = record.trace.iter().flatten().filter_map(site).collect();
    if let (Step::Sight(thing), Outcome::Done) = (step, outcome) {
        sites.push(world.entity(*thing).span);
    }
    let (lost_on, is_lucky, is_inexact) = (fork.lost_on, fork.is_lucky, fork.is_inexact);
    if outcome == Outcome::Refused
        && sites.is_empty()
        && lost_on.is_none()
        && !is_inexact
        && matches!(
            step,
            Step::PlayerMove(_) | Step::ListItem(_) | Step::Sight(_)
        )
    {
        fork.clear();
        return None;
    }
    let mut changes = fork.take_changes();
    let ending = changes
        .iter()
        .position(|(slot, _)| *slot == Slot::Ending)
        .map(|at| changes.swap_remove(at).1[0].1 as usize);
    let end = match (
        lost_on,
        record.fault.take(),
        ending.and_then(|ending| ending.checked_sub(1)),
    ) {
        (Some(slot), ..) => End::Lost(slot),
        (_, Some(fault), _) => End::Fault(fault),
        (.., Some(ending)) => End::Ended(ending),
        _ if outcome == Outcome::Done && !matches!(step, Step::Sight(_)) => End::Done,
        _ => End::Refused,
    };
    Some(Run {
        changes,
        end,
        sites,
        is_lucky,
        is_inexact,
        is_typable: true,
    })
}

fn too_tangled(step: &Step, time: &Timetable, runs: &[Run], world: &World) -> Undecided {
    let reached = runs.iter().rev().find_map(|run| run.sites.first().copied());
    let span = match step {
        Step::Tick(stop) => match time.at(*stop).0 {
            Tick::Wander(npc) => Some(world.entity(npc).span),
            Tick::Event(event) => reached.or(Some(world.events[event as usize].span)),
            Tick::Clock => None,
        },
        Step::Sight(thing) => Some(world.entity(*thing).span),
        Step::Opening => reached.or(Some(world.settings.on_start.span)),
        Step::PlayerMove(_) | Step::ListItem(_) => reached,
    };
    let place = span
        .map(|span| world.sources.location(span))
        .filter(|place| !place.is_empty())
        .map_or("one command".into(), |place| format!("{place}: this"));
    Undecided(format!(
        "{place} can turn out in more than {MOST_RUNS} ways; name the things that it is about in place of a `for`, or draw fewer random numbers at once"
    ))
}
