//! Tiny random worlds, each made from a seed.

pub mod dice;
mod puzzle;
mod story;

use advent::World;

use super::key::Horizon;
use dice::Dice;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Family {
    /// Things, rules and scripts.
    Things,
    /// The same, with kinds, copies, parts, details, sets and functions.
    Kinds,
    /// People who act, the clock, scenes, conversation, luck and deadlines.
    Story,
}

/// A generated world, with what its generator knows about the passing of time in it.
#[derive(Clone)]
pub struct Sample {
    pub source: String,
    pub horizon: Horizon,
    pub timers: Timers,
}

/// What a world has that might count as a timer. This decides whether the oracle can tell what more time would allow.
#[derive(Clone)]
pub enum Timers {
    None,
    /// The only timer is a deadline that loses the game. This holds the same world without it.
    Deadline(Box<Sample>),
    Other,
}

pub fn generate(seed: u64) -> (Family, Sample) {
    let mut dice = Dice::new(seed);
    match dice.below(4) {
        0 => (Family::Things, puzzle::generate(dice, false)),
        1 => (Family::Kinds, puzzle::generate(dice, true)),
        _ => (Family::Story, story::generate(dice)),
    }
}

impl Sample {
    pub fn load(&self) -> World {
        World::from_text("world.toml", &self.source)
            .unwrap_or_else(|error| panic!("{}\n{error}", self.source))
    }

    /// Adds `events` that may do anything as time passes. `horizon` is that of the whole world with them.
    fn with_timer(self, events: &str, horizon: Horizon) -> Sample {
        Sample {
            source: self.source + events,
            horizon,
            timers: Timers::Other,
        }
    }

    /// Adds `events` that only count the time and lose the game.
    fn with_deadline(self, events: &str, horizon: Horizon) -> Sample {
        let mut timed = self.clone().with_timer(events, horizon);
        if matches!(self.timers, Timers::None) {
            timed.timers = Timers::Deadline(Box::new(self));
        }
        timed
    }
}
