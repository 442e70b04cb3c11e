//! Seeded chance that is the same on every platform. Saves and transcripts rely on these exact draws.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};

use super::{Engine, Slot};

/// Seeding spends four steps of SplitMix64, so this moves on to fresh ones.
const STRIDE: u64 = 0x9e37_79b9_7f4a_7c15_u64.wrapping_mul(4);

/// Draws one of `0..count` and moves `position` on. All of the generator's state is that one number.
pub fn draw(position: &mut u64, count: u64) -> u64 {
    let bits = Xoshiro256PlusPlus::seed_from_u64(*position).next_u64();
    *position = position.wrapping_add(STRIDE);
    ((u128::from(bits) * u128::from(count)) >> 64) as u64
}

impl Engine<'_> {
    pub(super) fn pick(&mut self, count: u64) -> u64 {
        match count {
            0 | 1 => 0,
            _ if self.rendering => self.pick_aside(count),
            _ => self.store.pick(count),
        }
    }

    pub(super) fn chance(&mut self, percent: i64) -> bool {
        match percent {
            ..=0 | 100.. => percent > 0,
            _ if self.rendering => (self.pick_aside(100) as i64) < percent,
            _ => self.store.chance(percent),
        }
    }

    /// A draw for text: it follows from the game's state, and leaves it alone.
    fn pick_aside(&mut self, count: u64) -> u64 {
        self.record.asides += 1;
        let (generator, turns) = (
            self.store.get(Slot::Generator) as u64,
            self.store.get(Slot::Turns) as u64,
        );
        draw(
            &mut (!generator ^ turns.rotate_left(40) ^ self.record.asides.rotate_left(16)),
            count,
        )
    }
}
