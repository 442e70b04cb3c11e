//! Warns of a theme whose text would be hard to read.

use super::Warnings;
use crate::diagnostic::Warning;
use crate::world::World;
use crate::world::theme::LEAST_CONTRAST;

/// Only the author's own colours are checked, because the others are made to suit the paper.
pub(super) fn too_low(world: &World, warnings: &mut Warnings) {
    let theme = &world.settings.theme;
    for (scheme, palette) in [
        (&theme.light, theme.light_palette()),
        (&theme.dark, theme.dark_palette()),
    ] {
        for (key, chosen, colour) in [
            ("ink", scheme.ink, palette.ink),
            ("accent", scheme.accent, palette.accent),
        ] {
            let contrast = colour.contrast(palette.paper);
            if let Some(chosen) = chosen.filter(|_| contrast < LEAST_CONTRAST) {
                // It is rounded down, so that a near miss is not shown as enough.
                let ratio = format!("{:.1}", (contrast * 10.0).floor() / 10.0);
                let advice = format!(
                    "text needs {LEAST_CONTRAST} to 1, which `{}` has on `{}`",
                    colour.legible_on(palette.paper, LEAST_CONTRAST),
                    palette.paper
                );
                let warning = Warning::LowContrast { key, ratio };
                warnings.warn(warning, chosen.span, &advice, None);
            }
        }
    }
}
