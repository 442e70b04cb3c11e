//! Compiles what belongs to NPCs alone.

use super::checker::{Checker, Context};
use super::define_conversation::{self, Speaker};
use super::define_reactions::{Identity, text_or_reaction};
use super::resolve::{self, Sort};
use super::{define_time, read_trigger};
use crate::diagnostic::Problem;
use crate::source::{self, FlagOrText, Located, Obeys};
use crate::world::words::lower;
use crate::world::{Character, Course, Id, Obedience, Quality, Schedule, Thing, Wander};

pub fn npc(id: Id, written: &source::Npc, thing: &mut Thing, checker: &mut Checker) {
    let entity = checker.world.entity(id);
    thing.health = resolve::at_least(&written.health, 1, "health", checker.report).unwrap_or(0);
    thing.max_health = thing.health;
    check_may_act(id, written, checker);
    let triggers = || vec![lower(&entity.id).into()];
    let talk = written
        .talk
        .as_ref()
        .map(|talk| text_or_reaction(talk, Identity::new("talk", &triggers), checker));
    thing.character = Some(Box::new(Character {
        on_defeat: checker.optional_script(&written.on_defeat),
        talk,
        topics: written
            .topics
            .iter()
            .map(|topic| define_conversation::topic(topic, Speaker::Npc(&entity.id), checker))
            .collect(),
        wander: written
            .wander
            .as_ref()
            .and_then(|written| wander(written, entity.qualities.has(Quality::Counted), checker)),
        obeys: written
            .obeys
            .as_ref()
            .and_then(|obeys| obedience(obeys, checker)),
        schedule: schedule(&entity.id, written, checker),
    }));
}

/// A counted NPC has no hands and no place of its own.
fn check_may_act(id: Id, written: &source::Npc, checker: &mut Checker) {
    let obeys = written.obeys.as_ref().map(|obeys| obeys.span);
    let schedule = written.schedule.as_ref().map(|schedule| schedule.span);
    checker.findings.has_actors |= obeys.or(schedule).is_some();
    if !checker.world.has(id, Quality::Counted) {
        return;
    }
    if let Some(span) = obeys.or(schedule) {
        checker
            .report
            .add(Problem::CannotAct(checker.world.label(id)).at(span));
    }
    if let Some(shows_held) = &written.shows_held {
        checker
            .report
            .add(Problem::Conflict("counts", "shows_held").at(shows_held.span));
    }
}

fn obedience(written: &Obeys, checker: &mut Checker) -> Option<Obedience> {
    let names = match written {
        Obeys::Boolean(obeys) => return obeys.then_some(Obedience::Anything),
        Obeys::Text(name) => std::slice::from_ref(name),
        Obeys::List(names) => names,
    };
    Some(Obedience::Verbs(
        names
            .iter()
            .filter_map(|name| read_trigger::verb(checker, name, 0))
            .collect(),
    ))
}

fn schedule(npc: &str, written: &source::Npc, checker: &mut Checker) -> Option<Schedule> {
    let repeats = written
        .schedule_repeats
        .as_ref()
        .is_some_and(|repeats| repeats.value);
    define_time::schedule(npc, written.schedule.as_ref()?, repeats, checker)
}

fn wander(
    written: &Located<source::Wander>,
    is_counted: bool,
    checker: &mut Checker,
) -> Option<Wander> {
    let when = checker.condition(&written.when, Context::Anywhere);
    if let Some(chance) = &written.chance
        && !(0..=100).contains(&chance.value)
    {
        let problem = Problem::out_of_range("chance", "from 0 to 100");
        checker.report.add(problem.at(chance.span));
    }
    Some(Wander {
        course: course(written, is_counted, checker)?,
        chance: written.chance.as_ref().map_or(100, |chance| chance.value),
        when,
    })
}

/// There is none after a mistake, or for `follow = false`.
fn course(
    written: &Located<source::Wander>,
    is_counted: bool,
    checker: &mut Checker,
) -> Option<Course> {
    let follow = written.follow.as_ref().map(|follow| &follow.value);
    match (&written.rooms, &written.route, follow) {
        (rooms, None, None) => {
            let mut rooms = checker.entities(rooms.as_ref().map_or(&[], |rooms| rooms), Sort::Area);
            rooms.sort_unstable();
            Some(Course::Rooms(rooms))
        }
        (None, Some(route), None) if is_counted => {
            checker.fail(Problem::Conflict("counts", "route").at(route.span))
        }
        (None, Some(route), None) if route.is_empty() => {
            checker.fail(Problem::missing("a route", "rooms").at(route.span))
        }
        (None, Some(route), None) => Some(Course::Route(checker.entities(route, Sort::Room))),
        (None, None, Some(FlagOrText::Boolean(follows))) => {
            follows.then_some(Course::Follow(Id::PLAYER))
        }
        (None, None, Some(FlagOrText::Text(leader))) => {
            checker.entity(leader, Sort::Thing).map(Course::Follow)
        }
        _ => {
            let problem = Problem::missing("`wander`", "just one of `rooms`, `route` and `follow`");
            checker.fail(problem.at(written.span))
        }
    }
}
