//! Seeded chance that is the same on every platform. Saves and transcripts rely on these exact draws.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};

/// Seeding spends four steps of SplitMix64, so this moves on to fresh ones.
const STRIDE: u64 = 0x9e37_79b9_7f4a_7c15_u64.wrapping_mul(4);

/// Draws one of `0..count` and moves `position` on. All of the generator's state is that one number.
pub fn draw(position: &mut u64, count: u64) -> u64 {
    let bits = Xoshiro256PlusPlus::seed_from_u64(*position).next_u64();
    *position = position.wrapping_add(STRIDE);
    ((u128::from(bits) * u128::from(count)) >> 64) as u64
}

/// The `nth` draw of one reply's text. It follows from the game's generator and turn, and leaves the generator alone.
pub fn draw_cosmetic(generator: u64, turns: u64, nth: u64, count: u64) -> u64 {
    let mut position = !generator ^ turns.rotate_left(40) ^ nth.rotate_left(16);
    draw(&mut position, count)
}
