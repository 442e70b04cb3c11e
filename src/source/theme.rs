//! `[world.theme]`: the look of an exported page.

use serde::Deserialize;

use super::Text;

#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(
    feature = "tools",
    derive(schemars::JsonSchema),
    schemars(deny_unknown_fields)
)]
#[serde(default)]
pub struct Theme {
    /// The story's family of type: serif, sans, mono, rounded or typewriter. Unless set, serif.
    pub font: Option<Text>,
    /// The colours for dark text on a light page.
    pub light: Scheme,
    /// The colours for light text on a dark page.
    pub dark: Scheme,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(
    feature = "tools",
    derive(schemars::JsonSchema),
    schemars(deny_unknown_fields)
)]
#[serde(default)]
pub struct Scheme {
    /// The background, as "#rgb" or "#rrggbb".
    pub paper: Option<Text>,
    /// The text, as "#rgb" or "#rrggbb".
    pub ink: Option<Text>,
    /// Highlights, as "#rgb" or "#rrggbb".
    pub accent: Option<Text>,
}
