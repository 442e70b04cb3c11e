//! Warnings about names that hide a built-in.

use super::Warnings;
use crate::diagnostic::Warning;
use crate::world::{Hidden, HidingName, World};

pub fn hiding(world: &World, warnings: &mut Warnings) {
    for HidingName { name, span, hides } in &world.hiding_names {
        let (what, advice) = match hides {
            Hidden::Value => (
                "the built-in value",
                format!("scripts that say `{name}` may get the world's own: give it another id"),
            ),
            Hidden::Set => (
                "the built-in set",
                format!("scripts that say `{name}` get the world's own: give it another id"),
            ),
            Hidden::Property => (
                "the built-in property",
                format!(
                    "scripts that say `.{name}` get the prop, and the library does not: rename it, or for the built-in move it out of `props`"
                ),
            ),
            Hidden::Function => (
                "the built-in function",
                format!("scripts that call `{name}` get the world's own: give it another name"),
            ),
            Hidden::GameCommand => (
                "the command",
                "the player can no longer use the stock command: give the verb another id and other patterns".into(),
            ),
            Hidden::StockAction => (
                "the library's verb",
                "its `default` takes the place of the stock action: remove that, or give the verb another id".into(),
            ),
            Hidden::Message => (
                "the library's message",
                "the library goes on using its own: rename this one, or reword the library's with `replaces = true`".into(),
            ),
            Hidden::Wording => (
                "the library's message",
                format!(
                    "the library will say this too: rename it, or write `{name} = {{ replaces = true, say = \"…\" }}`"
                ),
            ),
        };
        let warning = Warning::HiddenBuiltin(name.clone(), what);
        warnings.warn(warning, *span, &advice, None);
    }
}
