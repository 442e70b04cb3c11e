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
    /// The story's font: serif, sans, mono, rounded or typewriter. Unless set, it is serif. Each stands for a list of
    /// fonts that the player's system may have.
    ///
    /// Example: `font = "typewriter"`
    pub font: Option<Text>,
    /// The colours of the page in its light scheme. Its `paper` must be a light colour.
    ///
    /// Example: `light = { paper = "#fdf6e3", ink = "#222" }`
    pub light: Scheme,
    /// The colours of the page in its dark scheme. Its `paper` must be a dark colour.
    ///
    /// Example: `dark = { paper = "#0b1d2a", accent = "#fc6" }`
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
    /// The colour of the background, as "#rgb" or "#rrggbb".
    ///
    /// Example: `paper = "#0b1d2a"`
    pub paper: Option<Text>,
    /// The colour of the text, as "#rgb" or "#rrggbb".
    ///
    /// Example: `ink = "#dfe8ee"`
    pub ink: Option<Text>,
    /// The colour of highlights, as "#rgb" or "#rrggbb".
    ///
    /// Example: `accent = "#fc6"`
    pub accent: Option<Text>,
}
