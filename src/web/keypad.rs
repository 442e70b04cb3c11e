//! A world's keys, for an on-screen keypad.

use serde_json::{Value, json};

use crate::world::World;
use crate::world::words::phrase;

/// Each key with its command and, if that is a compass point, its step down and across.
pub fn keys(world: &World) -> Value {
    let step = |command: &str| {
        world
            .words
            .directions
            .get(phrase(command).rsplit(' ').next()?)?
            .offset()
    };
    world
        .keys
        .iter()
        .map(|(name, command)| json!({ "name": name, "command": command, "step": step(command) }))
        .collect()
}
