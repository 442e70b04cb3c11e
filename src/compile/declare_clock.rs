//! Reads `[clock]`.

use super::resolve;
use crate::diagnostic::{Problem, Report};
use crate::source::Documents;
use crate::world::{Clock, World};

pub fn run(documents: &Documents, world: &mut World, report: &mut Report) {
    let mut tables = documents
        .world
        .iter()
        .filter_map(|document| document.clock.as_ref());
    let Some(written) = tables.next() else {
        return;
    };
    for again in tables {
        let repeat = Problem::Repeated("[clock]".into()).at(again.span);
        report.add(repeat.related(written.span, "first declared here"));
    }
    if written.start.is_none() {
        let hint = "give it a time, as in `start = \"20:00\"`".to_string();
        report.add(
            Problem::missing("[clock]", "a `start`")
                .at(written.span)
                .hint(hint),
        );
    }
    world.clock = Some(Clock {
        start: written
            .start
            .as_ref()
            .and_then(|start| resolve::time_of_day(start, report))
            .unwrap_or(0),
        minutes: resolve::at_least(&written.minutes, 0, "minutes", report).unwrap_or(1),
    });
}
