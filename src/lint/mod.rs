//! Warnings: what loads, but is probably not what the author meant.

mod encoding;
mod rooms;
mod rules;
mod things;
mod usage;
mod verbs;

use rustc_hash::FxHashSet;

use crate::diagnostic::{Diagnostic, Problem, Report, Span, Warning};
use crate::world::World;

/// The warnings that the world does not allow, in source order.
pub fn check(world: &World, doubts: &encoding::EncodingDoubts) -> Vec<Diagnostic> {
    let usage = usage::Usage::of(world);
    let mut findings = Findings {
        allowed: world.settings.allow.iter().map(String::as_str).collect(),
        report: Report::default(),
    };
    encoding::doubtful(world, doubts, &mut findings);
    rooms::no_way_in(world, &usage, &mut findings);
    rooms::one_way(world, &mut findings);
    things::unused(world, &usage, &mut findings);
    things::idle_keys(world, &mut findings);
    things::idle_vars(world, &usage, &mut findings);
    things::same_words(world, &usage, &mut findings);
    rules::hidden(world, &mut findings);
    rules::rolled_back(world, &mut findings);
    verbs::shadowing(world, &mut findings);
    verbs::unused(world, &mut findings);
    findings.report.finish()
}

struct Findings<'w> {
    allowed: FxHashSet<&'w str>,
    report: Report,
}

impl Findings<'_> {
    fn warn(
        &mut self,
        warning: Warning,
        span: Span,
        advice: &str,
        related: Option<(Span, &'static str)>,
    ) {
        let name = warning.name();
        let allowance = warning.subject().map_or(name.into(), |id| {
            format!("{name}:{}", id.to_lowercase().replace(' ', ""))
        });
        if !self.allowed.contains(name) && !self.allowed.contains(allowance.as_str()) {
            let hint = format!(
                "{advice}\nif it is intended, put \"{allowance}\" in the `allow` list of [world]"
            );
            self.report.add(Diagnostic {
                related,
                ..Problem::Warning(warning).at(span).hint(hint)
            });
        }
    }
}
