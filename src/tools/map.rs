//! Draws a world's map.

use crate::game::World;

/// The language that a map is drawn in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum MapFormat {
    /// A finished picture.
    Svg,
    /// A graph for Graphviz to lay out.
    Dot,
}

/// The map of the whole world as it starts, secrets and all.
pub fn map(world: &World, format: MapFormat) -> String {
    match format {
        MapFormat::Svg => crate::map::svg(&world.compiled),
        MapFormat::Dot => crate::map::dot(&world.compiled),
    }
}
