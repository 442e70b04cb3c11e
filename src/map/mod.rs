//! Pictures of a world's map, as SVG or DOT.

mod dot;
mod graph;
mod svg;

pub use dot::dot;
pub use graph::Graph;
pub use svg::svg;
