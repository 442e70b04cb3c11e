//! The manual and the source say what the product does.

mod examples;
mod layers;
mod library;
mod primitives;
mod tools_page;
