//! What a world can declare, and how it plays.

mod boards;
mod chance;
mod counted;
mod events;
mod light;
mod npcs;
mod rooms;
mod rules;
mod scripts;
mod text;
mod things;
mod worlds;
