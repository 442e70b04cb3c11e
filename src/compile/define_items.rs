//! Compiles what belongs to items and doors alone.

use super::checker::Checker;
use super::resolve::Sort;
use crate::diagnostic::{Problem, Report, Span};
use crate::source::{self, Located};
use crate::world::words::lower;
use crate::world::{Entity, Id, Qualities, Quality, Thing};

pub fn item(id: Id, written: &source::Item, thing: &mut Thing, checker: &mut Checker) {
    let entity = checker.world.entity(id);
    let is_worn = entity.qualities.has(Quality::Worn);
    thing.text = checker.optional_text(&written.text);
    thing.heals = written.heals.as_ref().map_or(0, |heals| heals.value);
    thing.key = written
        .key
        .as_ref()
        .and_then(|key| checker.entity(key, Sort::Thing))
        .unwrap_or(Id::NOWHERE);
    if is_worn && written.thing.holders.is_none() && written.thing.part_of.is_none() {
        thing.places = vec![Id::PLAYER];
    }
    thing.idle_key = idle_key(written, entity.qualities);
    check_conflicts(written, entity, checker.report);
    let wearer = thing.start();
    checker.findings.has_actors |= is_worn && wearer != Id::PLAYER;
    if is_worn && !checker.world.can_act(wearer) {
        let problem = Problem::missing("a worn thing", "`in = \"player\"`, or an NPC to be `in`");
        checker.report.add(problem.at(entity.span));
    }
    if entity.qualities.has(Quality::Door) {
        place_door(written, entity, thing, checker);
    } else if let Some(rooms) = &written.between {
        let hint = format!("a door is declared as `[doors.{}]`", entity.id);
        let problem = Problem::UnknownKey("between".into());
        checker.report.add(problem.at(rooms.span).hint(hint));
    }
}

/// An `open = false` or `on = false` that does nothing, with the key that it would need.
fn idle_key(written: &source::Item, qualities: Qualities) -> Option<(Span, &'static str)> {
    let where_false = |flag: &Option<Located<bool>>| {
        flag.as_ref()
            .filter(|flag| !flag.value)
            .map(|flag| flag.span)
    };
    if qualities.has(Quality::Open)
        && let Some(span) = where_false(&written.open)
    {
        return Some((span, "openable"));
    }
    if qualities.has(Quality::Light) && !qualities.has(Quality::Switchable) {
        return Some((where_false(&written.on)?, "switchable"));
    }
    None
}

fn check_conflicts(written: &source::Item, entity: &Entity, report: &mut Report) {
    let is = |quality| entity.qualities.has(quality);
    let mut conflict = |one, other| report.add(Problem::Conflict(one, other).at(entity.span));
    if is(Quality::Container) && is(Quality::Supporter) {
        conflict("container", "supporter");
    }
    if is(Quality::Open) && is(Quality::Locked) {
        conflict("open", "locked");
    }
    if is(Quality::Counted) && (is(Quality::Container) || is(Quality::Supporter)) {
        conflict("counts", "container` or `supporter");
    }
    if is(Quality::Counted) && is(Quality::Wearable) {
        conflict("counts", "wearable");
    }
    if is(Quality::Door) && written.thing.copies.is_some() {
        conflict("between", "copies");
    }
    if is(Quality::Door) && (is(Quality::Counted) || written.thing.holders.is_some()) {
        conflict("between", "in` or `counts");
    }
}

fn place_door(written: &source::Item, entity: &Entity, thing: &mut Thing, checker: &mut Checker) {
    match &written.between {
        Some(rooms) if rooms.len() == 2 && lower(&rooms[0]) != lower(&rooms[1]) => {
            thing.places = rooms
                .iter()
                .filter_map(|room| checker.entity(room, Sort::Room))
                .collect();
            thing.places.sort_unstable();
        }
        rooms => {
            let span = rooms.as_ref().map_or(entity.span, |rooms| rooms.span);
            let problem = Problem::missing("a door", "two rooms to stand `between`");
            checker
                .report
                .add(problem.at(span).hint(source::hints::BETWEEN.to_string()));
        }
    }
}
