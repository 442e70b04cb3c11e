//! Mistakes in a world, each with its smallest input and its whole message.

mod declarations;
mod faults;
mod limits;
mod rejection;
mod rules;
mod scripts;
mod text;
mod toml;
