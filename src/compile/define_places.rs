//! Works out where each thing starts.

use super::checker::Checker;
use super::declare_boards::LegendStart;
use super::resolve::Sort;
use crate::diagnostic::Problem;
use crate::source::{self, Text};
use crate::world::{Id, Quality, Thing};

pub fn place(
    id: Id,
    written: &source::Thing,
    legend: Option<&LegendStart>,
    thing: &mut Thing,
    checker: &mut Checker,
) {
    if written.counts.is_some() {
        place_piles(written, legend, thing, checker);
    } else if let Some(whole) = &written.part_of {
        thing.places = Vec::from_iter(whole_of(id, whole, written, legend, checker));
    } else {
        thing.places = starting_holders(id, written, legend, checker);
    }
}

fn whole_of(
    id: Id,
    name: &Text,
    written: &source::Thing,
    legend: Option<&LegendStart>,
    checker: &mut Checker,
) -> Option<Id> {
    if written.holders.is_some() || legend.is_some() {
        let hint = "a part is wherever its whole is".to_string();
        return checker.fail(Problem::Conflict("part_of", "in").at(name.span).hint(hint));
    }
    if checker.world.has(id, Quality::Door) {
        return checker.fail(Problem::Conflict("part_of", "between").at(name.span));
    }
    let whole = checker.entity(name, Sort::Thing)?;
    if checker.world.has(whole, Quality::Counted) {
        let hint = "give it `copies` in place of `counts`".to_string();
        return checker.fail(
            Problem::wrong_kind(name, "counted", "a single thing")
                .at(name.span)
                .hint(hint),
        );
    }
    Some(whole)
}

/// Where a thing that is not counted starts, from its `in` and the legends of boards.
fn starting_holders(
    id: Id,
    written: &source::Thing,
    legend: Option<&LegendStart>,
    checker: &mut Checker,
) -> Vec<Id> {
    if let Some(max) = &written.max {
        checker
            .report
            .add(Problem::missing("`max`", "`counts`").at(max.span));
    }
    let named: &[Text] = written.holders.as_ref().map_or(&[], |names| names);
    let sort = if named.len() > 1 {
        Sort::Room
    } else {
        Sort::Holder
    };
    let mut holders = checker.entities(named, sort);
    holders.extend(legend.iter().flat_map(|legend| &legend.cells));
    holders.retain(|&holder| holder != Id::NOWHERE);
    holders.sort_unstable();
    holders.dedup();
    if holders.len() > 1 && !checker.world.has(id, Quality::Scenery) {
        let in_span = written.holders.as_ref().map(|names| names.span);
        let span = in_span.or(legend.map(|legend| legend.span));
        let problem =
            Problem::missing("a thing in several places", "`scenery = true`, or `counts`");
        checker.report.add(problem.at(span.unwrap_or_default()));
    }
    holders
}

/// Works out who starts with how many of a counted thing, from its `counts` and the legends of boards.
fn place_piles(
    written: &source::Thing,
    legend: Option<&LegendStart>,
    thing: &mut Thing,
    checker: &mut Checker,
) {
    if let Some(names) = &written.holders {
        let hint = "`counts = { hall = 1 }` says where, and how many".to_string();
        let conflict = Problem::Conflict("in", "counts").at(names.span);
        checker.report.add(conflict.hint(hint));
    }
    let singular = [
        ("copies", written.copies.as_ref().map(|copies| copies.span)),
        ("part_of", written.part_of.as_ref().map(|whole| whole.span)),
        (
            "initial",
            written.initial.as_ref().map(|initial| initial.span),
        ),
    ];
    for (key, span) in singular {
        if let Some(span) = span {
            checker
                .report
                .add(Problem::Conflict(key, "counts").at(span));
        }
    }
    for &cell in legend.iter().flat_map(|legend| &legend.cells) {
        thing.counts.push((cell, 1));
    }
    for (holder, count) in written.counts.iter().flat_map(|counts| counts.iter()) {
        if !(0..=thing.max).contains(&count.value) {
            let problem = Problem::out_of_range("counts", "from 0 to the thing's `max`");
            checker.report.add(problem.at(count.span));
        }
        for holder in checker.entities(std::slice::from_ref(holder), Sort::Holder) {
            if holder != Id::NOWHERE && count.value > 0 {
                thing.counts.push((holder, count.value));
            }
        }
    }
}
