//! Compiles what belongs to NPCs alone.

use super::checker::{Checker, Context};
use super::define_rules::{self, Identity, one_statement};
use super::resolve::{self, Sort};
use crate::diagnostic::Problem;
use crate::source::{self, FlagOrText, Located, Talk};
use crate::world::words::lower;
use crate::world::{Character, Course, Expr, Id, Quality, Reaction, StatementKind, Thing, Wander};

pub fn npc(id: Id, written: &source::Npc, thing: &mut Thing, checker: &mut Checker) {
    let entity = checker.world.entity(id);
    thing.health = resolve::at_least(&written.health, 1, "health", checker.report).unwrap_or(0);
    thing.max_health = thing.health;
    let kind = format!("topic of {}", lower(&entity.id));
    let talk = written.talk.as_ref().map(|talk| match talk {
        Talk::Text(text) => Reaction {
            body: one_statement(
                StatementKind::Say(Expr::Text(checker.text(text))),
                text.span,
            ),
            span: text.span,
            ..Reaction::default()
        },
        Talk::Table(table) => define_rules::reaction(
            table,
            table.span,
            Identity::new("talk", &|| vec![lower(&entity.id).into()]),
            Context::Anywhere,
            checker,
        ),
    });
    thing.character = Some(Box::new(Character {
        on_defeat: checker.optional_script(&written.on_defeat),
        talk,
        topics: written
            .topics
            .iter()
            .map(|topic| define_rules::topic(topic, &kind, true, checker))
            .collect(),
        wander: written
            .wander
            .as_ref()
            .and_then(|written| wander(written, entity.qualities.has(Quality::Counted), checker)),
    }));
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
