//! Lists what no play can reach.

use rustc_hash::FxHashSet;

use super::Unreachable;
use super::model::{Model, Phase, ValueIndex};
use crate::diagnostic::Span;
use crate::transcript::Site;
use crate::world::{Id, Quality};

/// The rooms, things, reactions and named endings that are not among the `reached` sites and `phases`.
pub fn list(model: &Model, reached: &FxHashSet<Span>, phases: &[ValueIndex]) -> Vec<Unreachable> {
    let world = model.world;
    let named = |kind: &str, name: String| Unreachable {
        description: format!("{kind} {name}"),
        name,
    };
    let mut list = Vec::new();
    for id in world.ids() {
        if id > Id::SPREAD
            && !world.has(id, Quality::Detail)
            && !world.has(id, Quality::Subject)
            && !reached.contains(&world.entity(id).span)
        {
            let kind = if world.thing(id).is_some() {
                "thing"
            } else {
                "room"
            };
            list.push(named(kind, world.label(id)));
        }
    }
    for site in Site::all(world) {
        if !["room", "branch"].contains(&site.kind) && !reached.contains(&site.span) {
            list.push(Unreachable {
                name: world.sources.location(site.span),
                description: site.describe(world),
            });
        }
    }
    for (index, ending) in world.endings.iter().enumerate() {
        let is_this = |&phase: &ValueIndex| matches!(model.phases[usize::from(phase)], Phase::Ended(own) if own == index);
        if let Some(id) = &ending.id
            && !phases.iter().any(is_this)
        {
            list.push(named("ending", id.clone()));
        }
    }
    list
}
