//! Warnings about vars and props.

use rustc_hash::FxHashSet;

use super::Warnings;
use super::usage::Usage;
use crate::diagnostic::{Warning, closest};
use crate::world::{PropId, WithIds, World};

/// Vars that are never read, or never set.
pub fn idle_vars(world: &World, usage: &Usage, warnings: &mut Warnings) {
    for (id, var) in world.vars.with_ids() {
        if !usage.read_vars.contains(&id) {
            warnings.warn(
                Warning::UnreadVar(var.id.clone()),
                var.variable.span,
                "test it in a `when`, show it in a text, or remove it",
                None,
            );
        } else if var.ask.is_none() && !usage.set_vars.contains(&id) {
            warnings.warn(
                Warning::UnsetVar(var.id.clone()),
                var.variable.span,
                "no script changes it, so it keeps its starting value",
                None,
            );
        }
    }
}

/// Props that a room or a thing has, and that nothing reads. One that hides a built-in has a better warning.
pub fn unread_props(world: &World, usage: &Usage, warnings: &mut Warnings) {
    let declared: FxHashSet<PropId> = world
        .declarations()
        .flat_map(|entity| &entity.props)
        .map(|&(prop, _)| prop)
        .collect();
    let hiding: FxHashSet<_> = world.hiding_names.iter().map(|name| name.span).collect();
    for (id, prop) in world.props.with_ids() {
        let warning = Warning::UnreadProp(prop.id.clone());
        let is_idle = declared.contains(&id) && !usage.read_props.contains(&id);
        if !is_idle || hiding.contains(&prop.span) || !warnings.wants(&warning) {
            continue;
        }
        let read = usage.read_props.iter().map(|&read| &*world.props[read].id);
        let advice = match closest(&prop.id, read) {
            Some(meant) => format!("did you mean `{meant}`?"),
            None => "test it in a `when`, show it in a text, or remove it".into(),
        };
        warnings.warn(warning, prop.span, &advice, None);
    }
}
