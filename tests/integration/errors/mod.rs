//! Mistakes in a world, each with its smallest input and its whole message.

mod conversation;
mod cures;
mod declarations;
mod faults;
mod images;
mod kinds;
mod limits;
mod people;
mod rejection;
mod rules;
mod scripts;
mod sets;
mod text;
mod time;
mod toml;
mod varying;
