//! Runs every command over the forking store, again and again, until the domains stop growing.

use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use super::deeds::{self, Deed};
use super::domains::WIDEST;
use super::fork::{Change, Fork, Lesson};
use super::whereabouts::Rooms;
use super::{Domains, Survey, Timetable, Whereabouts};
use crate::diagnostic::{Diagnostic, Span};
use crate::engine::{Action, Engine, Noun, Outcome, Record, Sense, Shortcuts, Slot, Tick, Trace};
use crate::solve::budget::{Attempt, Budget, Undecided};
use crate::world::{Id, Quality, World};

/// The most ways that one command may turn out, and the most rounds.
const MOST_RUNS: usize = 60_000;
const MOST_ROUNDS: usize = 400;

/// What is studied.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Step {
    Deed(Deed),
    /// The part of time's passing at this stop of [`Exploration::time`].
    Tick(usize),
    /// Whether the player can see a thing.
    Sight(Id),
    Opening,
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
}

pub struct Exploration<'w> {
    pub steps: Vec<(Step, Vec<Run>)>,
    pub domains: Domains<'w>,
    /// Empty if time's passing is part of each deed's runs.
    pub time: Timetable,
}

/// For each step that has been studied, its runs and the keys of the domains that they rest on.
type Studies = IndexMap<Step, Option<(Vec<Run>, Vec<Slot>)>, FxBuildHasher>;

struct Explorer<'a, 'w> {
    world: &'w World,
    survey: &'a Survey,
    budget: &'a Budget<'a>,
    domains: Domains<'w>,
    record: Record,
    time: Timetable,
    /// Where the step in hand can be taken.
    rooms: Rooms,
    /// The commands by which each rule that changes nothing is probed.
    probes: FxHashMap<Span, FxHashSet<Deed>>,
}

/// `margin` is how far counters are followed past the numbers that they are compared with.
pub fn explore<'w>(world: &'w World, survey: &Survey, margin: i64, budget: &Budget) -> Attempt<Exploration<'w>> {
    if let Some(obstacle) = &survey.obstacle {
        return Err(Undecided(obstacle.clone()));
    }
    if !survey.time.sees_command {
        let apart = Explorer::new(world, survey, margin, budget, true).run()?;
        // A refusal or a fault in an event takes back the whole command, so the two must be studied together.
        let is_tangled = |(step, runs): &(Step, Vec<Run>)| {
            matches!(step, Step::Tick(_)) && runs.iter().any(|run| matches!(run.end, End::Refused | End::Fault(_)))
        };
        if !apart.steps.iter().any(is_tangled) {
            return Ok(apart);
        }
    }
    Explorer::new(world, survey, margin, budget, false).run()
}

impl<'a, 'w> Explorer<'a, 'w> {
    fn new(world: &'w World, survey: &'a Survey, margin: i64, budget: &'a Budget<'a>, defers_time: bool) -> Self {
        let mut record = Record::default();
        (record.quiet, record.trace) = (true, Some(Vec::new()));
        record.shortcuts =
            Shortcuts { defers_time, assumes_access: false, idle_statements: survey.idle_statements.clone() };
        let time = if defers_time { survey.time.clone() } else { Timetable::default() };
        Explorer {
            world,
            survey,
            budget,
            domains: Domains::new(world, margin),
            record,
            time,
            rooms: None,
            probes: FxHashMap::default(),
        }
    }

    fn run(mut self) -> Attempt<Exploration<'w>> {
        let world = self.world;
        let limits: Vec<i64> = world.ids().map(|id| self.most_at_once(id)).collect();
        deeds::check_size(world)?;
        self.domains.expect_carrying();
        let (mut studies, mut whereabouts) = (Studies::default(), Whereabouts::default());
        for _ in 0..MOST_ROUNDS {
            let (mut grown, mut bytes) = (self.domains.take_grown(), 0);
            let earlier = std::mem::replace(&mut whereabouts, Whereabouts::new(world, &mut self.domains));
            if whereabouts != earlier {
                grown.extend(whereabouts.changed_since(&earlier).map(Slot::Place));
                let deeds =
                    deeds::all(world, self.survey, &whereabouts, |id| limits[id.index()])?.into_iter().map(Step::Deed);
                let others =
                    (0..self.time.stops()).map(Step::Tick).chain(world.things().map(|(id, _)| Step::Sight(id)));
                let steps = [Step::Opening].into_iter().chain(deeds).chain(others);
                studies = steps.map(|step| studies.swap_remove_entry(&step).unwrap_or((step, None))).collect();
            }
            let mut is_settled = true;
            for (step, study) in &mut studies {
                if study.as_ref().is_none_or(|(_, consulted)| consulted.iter().any(|key| grown.contains(key))) {
                    is_settled = false;
                    *study = Some(self.study(step, &whereabouts)?);
                }
                bytes += study
                    .iter()
                    .flat_map(|(runs, _)| runs)
                    .flat_map(|run| &run.changes)
                    .map(|(_, pairs)| 64 + 16 * pairs.len())
                    .sum::<usize>();
                self.budget.hold(bytes)?;
            }
            if is_settled {
                let steps = studies
                    .into_iter()
                    .filter_map(|(step, study)| Some((step, study?.0)))
                    .filter(|(_, runs)| !runs.is_empty());
                return Ok(Exploration { steps: steps.collect(), domains: self.domains, time: self.time });
            }
        }
        Err(self.too_many_values())
    }

    /// How many of a counted thing are tried in one command.
    fn most_at_once(&mut self, id: Id) -> i64 {
        const MOST: i64 = 12;
        let Some(thing) = self.world.thing(id).filter(|_| self.world.has(id, Quality::Counted)) else { return 1 };
        let named = self.survey.numbers.iter().copied().filter(|&number| number <= MOST).max().unwrap_or(0);
        thing.counts.iter().fold(named + 1, |sum, (_, count)| count.saturating_add(sum)).min(thing.max).min(MOST)
    }

    fn too_many_values(&mut self) -> Undecided {
        let vars = self
            .domains
            .take_grown()
            .into_iter()
            .filter_map(|slot| if let Slot::Var(var) = slot { Some(var) } else { None });
        let var = vars.min().map(|var| &self.world.vars[var as usize]);
        let name = var
            .map_or("a value".into(), |var| format!("{}: `{}`", self.world.sources.place(var.variable.span), var.id));
        Undecided(format!("{name} takes ever more values; give it a `min` and a `max` that are close together"))
    }

    /// The runs of one step that matter, and the keys of the domains that they rest on.
    fn study(&mut self, step: &Step, whereabouts: &Whereabouts) -> Attempt<(Vec<Run>, Vec<Slot>)> {
        let nouns = match step {
            Step::Deed(Deed::Act(action)) => action.nouns,
            Step::Sight(thing) => [Noun::of(*thing), Noun::NONE],
            _ => [Noun::NONE; 2],
        };
        self.rooms = whereabouts.shared(nouns, self.world);
        let mut consulted = nouns.map(|noun| Slot::Place(Whereabouts::anchor(noun))).to_vec();
        // Most commands are refused whatever is at hand, which is far quicker to see without asking what is.
        let can_skip_access = matches!(step, Step::Deed(Deed::Act(action)) if action.nouns[0].id != Id::NOWHERE && !self.survey.time.sees_command);
        if can_skip_access && let Some(runs) = self.trial(step, &mut consulted)? {
            return Ok((runs, consulted));
        }
        let runs = self.runs(step, false, &mut consulted)?;
        for run in runs.iter().filter(|run| matches!(run.end, End::Done | End::Ended(_))) {
            for (slot, pairs) in &run.changes {
                let is_new = |&&(before, after): &&(i64, i64)| before != after;
                if self.domains.is_observed(*slot) {
                    pairs.iter().filter(is_new).for_each(|&(_, after)| self.domains.admit(*slot, after));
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
        let runs = self.runs(step, true, consulted)?;
        if runs.iter().any(|run| !matches!(run.end, End::Refused) || run.is_inexact) {
            return Ok(None);
        }
        let mut assumed = Vec::new();
        for &site in runs.iter().flat_map(|run| &run.sites) {
            let (probes, Step::Deed(deed)) = (self.probes.entry(site).or_default(), step) else { continue };
            if probes.len() < MOST_PROBES || probes.contains(deed) {
                probes.insert(deed.clone());
                return Ok(None);
            }
            assumed.push(site);
        }
        let run = Run { changes: Vec::new(), end: End::Refused, sites: assumed, is_lucky: false, is_inexact: false };
        Ok(Some(Vec::from_iter((!run.sites.is_empty()).then_some(run))))
    }

    /// With `is_trial` the nouns are taken to be at hand, and it stops at the first run that changes anything.
    fn runs(&mut self, step: &Step, is_trial: bool, consulted: &mut Vec<Slot>) -> Attempt<Vec<Run>> {
        let world = self.world;
        let mut fork = Fork::new(world, &mut self.domains, !self.survey.reads_amounts);
        (fork.from_start, fork.consulted) = (matches!(step, Step::Opening), std::mem::take(consulted));
        fork.rooms = self.rooms.as_deref();
        // A command that changes nothing is no more than waiting, and if waiting is always open it adds nothing.
        let may_be_idle = is_trial && matches!(step, Step::Deed(deed) if self.survey.time.can_idle_like(deed, world));
        let mut runs = Vec::new();
        for count in 0.. {
            if count == MOST_RUNS {
                return Err(too_tangled(step, &self.time, &runs, world));
            }
            self.record.reset();
            self.record.trace.iter_mut().for_each(Vec::clear);
            self.record.shortcuts.assumes_access = is_trial;
            let outcome = perform(step, &self.time, &mut Engine::new(world, &mut fork, &mut self.record));
            self.budget.spend(1 + fork.consulted.len())?;
            let is_idle = may_be_idle && outcome == Outcome::Done && !fork.has_written();
            runs.extend(finish(
                step,
                if is_idle { Outcome::Refused } else { outcome },
                &mut fork,
                &mut self.record,
                world,
            ));
            if is_trial && runs.last().is_some_and(|run: &Run| !matches!(run.end, End::Refused))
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
                Lesson::Added(slot) if !is_trial && self.domains.is_observed(slot) && added.insert(slot) => {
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
        Step::Deed(deed) => deed.perform(engine),
        Step::Tick(stop) => {
            let (tick, verb) = time.at(*stop);
            engine.transaction(|engine| {
                engine.about(Action { verb, ..Action::default() }, |engine| engine.tick(tick)).map(|()| true)
            })
        }
        Step::Sight(thing) => engine.transaction(|engine| engine.perceives(Noun::of(*thing), Sense::Sight)),
        Step::Opening => {
            engine.begin();
            engine.open()
        }
    }
}

/// The run that has just been made, unless it is a refusal that tells nothing.
fn finish(step: &Step, outcome: Outcome, fork: &mut Fork, record: &mut Record, world: &World) -> Option<Run> {
    if fork.is_impossible {
        fork.clear();
        return None;
    }
    let site = |trace: &Trace| match *trace {
        Trace::Reached(span) => (span.start < world.library_start).then_some(span),
        Trace::Entered(room) => (outcome == Outcome::Done).then(|| world.entity(world.area_of(room)).span),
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
        && matches!(step, Step::Deed(_) | Step::Sight(_))
    {
        fork.clear();
        return None;
    }
    let mut changes = fork.take_changes();
    let ending =
        changes.iter().position(|(slot, _)| *slot == Slot::Ending).map(|at| changes.swap_remove(at).1[0].1 as usize);
    let end = match (lost_on, record.fault.take(), ending.and_then(|ending| ending.checked_sub(1))) {
        (Some(slot), ..) => End::Lost(slot),
        (_, Some(fault), _) => End::Fault(fault),
        (.., Some(ending)) => End::Ended(ending),
        _ if outcome == Outcome::Done && !matches!(step, Step::Sight(_)) => End::Done,
        _ => End::Refused,
    };
    Some(Run { changes, end, sites, is_lucky, is_inexact })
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
        Step::Deed(_) => reached,
    };
    let place = span
        .map(|span| world.sources.place(span))
        .filter(|place| !place.is_empty())
        .map_or("one command".into(), |place| format!("{place}: this"));
    Undecided(format!(
        "{place} can turn out in more than {MOST_RUNS} ways; name the things that it is about in place of a `for`, or draw fewer random numbers at once"
    ))
}
