//! The manual and the source say what the product does.

mod examples;
mod keys;
mod layers;
mod library;
mod primitives;
mod tables;
mod tools_page;
