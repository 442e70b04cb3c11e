//! Warnings: what loads, but is probably not what the author meant.

mod contrast;
mod encoding;
mod markup;
mod names;
mod refusals;
mod rooms;
mod rules;
mod story;
mod things;
mod usage;
mod variables;
mod verbs;

use rustc_hash::FxHashSet;

use crate::diagnostic::{Diagnostic, Problem, Report, Span, Warning};
use crate::world::World;

/// The warnings that the world does not allow, in source order.
pub fn check(world: &World, doubts: &encoding::EncodingDoubts) -> Vec<Diagnostic> {
    let usage = usage::Usage::of(world);
    let mut warnings = Warnings {
        allowed: world.settings.allow.iter().map(String::as_str).collect(),
        places: FxHashSet::default(),
        report: Report::default(),
    };
    encoding::doubtful(world, doubts, &mut warnings);
    names::hiding(world, &mut warnings);
    rooms::no_way_in(world, &usage, &mut warnings);
    rooms::one_way(world, &mut warnings);
    rooms::idle_doors(world, &mut warnings);
    rooms::broken_routes(world, &mut warnings);
    things::unused(world, &usage, &mut warnings);
    things::idle_keys(world, &mut warnings);
    things::shared_state(world, &mut warnings);
    things::no_key(world, &usage, &mut warnings);
    things::same_words(world, &usage, &mut warnings);
    variables::idle_vars(world, &usage, &mut warnings);
    variables::unread_props(world, &usage, &mut warnings);
    rules::hidden(world, &mut warnings);
    refusals::rolled_back(world, &mut warnings);
    refusals::try_in_events(world, &mut warnings);
    story::got_round_by_orders(world, &mut warnings);
    story::unused_scenes(world, &mut warnings);
    story::unknown_subjects(world, &usage, &mut warnings);
    verbs::shadowing(world, &mut warnings);
    verbs::same_patterns(world, &mut warnings);
    verbs::unused(world, &mut warnings);
    markup::in_prose(world, &mut warnings);
    contrast::too_low(world, &mut warnings);
    warnings.report.finish()
}

/// The warnings so far.
struct Warnings<'w> {
    allowed: FxHashSet<&'w str>,
    /// Where each sort of warning has been given. A key of a kind gets one warning, and not one for each member.
    places: FxHashSet<(&'static str, Span)>,
    report: Report,
}

impl Warnings<'_> {
    /// Whether the world does not allow the warning, and there is still room to show it.
    fn wants(&self, warning: &Warning) -> bool {
        !self.report.is_full()
            && !self.allowed.contains(warning.name())
            && !self.allowed.contains(allow_entry(warning).as_str())
    }

    /// Adds a warning, unless the world allows it. `related` is a second place that explains it, with its label.
    fn warn(
        &mut self,
        warning: Warning,
        span: Span,
        advice: &str,
        related: Option<(Span, &'static str)>,
    ) {
        if !self.wants(&warning) || !self.places.insert((warning.name(), span)) {
            return;
        }
        let allow_entry = allow_entry(&warning);
        let hint = format!(
            "{advice}\nif it is intended, put \"{allow_entry}\" in the `allow` list of [world]"
        );
        self.report.add(Diagnostic {
            related,
            ..Problem::Warning(warning).at(span).hint(hint)
        });
    }
}

/// The narrowest entry of `allow` that silences the warning.
fn allow_entry(warning: &Warning) -> String {
    let name = warning.name();
    match warning.subject() {
        Some(id) => format!("{name}:{}", id.to_lowercase().replace(' ', "")),
        None => name.into(),
    }
}
