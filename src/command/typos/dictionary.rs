//! Whether a word is common English, by a Bloom filter: a few kilobytes where the words would take a few hundred.
//!
//! It never misses a word that it was made from. It takes about one other word in a hundred for English, and such a typo
//! only goes uncorrected. `english.md` says where the words are from, and how to make the filter again.

use crate::world::words::fingerprint;

const FILTER: &[u8] = include_bytes!("english.bloom");
const BITS_PER_WORD: u32 = 7;
/// A word that is one in the filter with such an ending is left out of it.
const ENDINGS: [&str; 3] = ["s", "ed", "ing"];

/// `word` is folded.
pub fn is_english(word: &str) -> bool {
    let is_set = |bit: usize| FILTER[bit / 8] >> (bit % 8) & 1 == 1;
    stems(word)
        .chain([word])
        .any(|form| bits(form, FILTER.len()).all(is_set))
}

pub(super) fn stems(word: &str) -> impl Iterator<Item = &str> {
    let stems = ENDINGS
        .iter()
        .filter_map(|ending| word.strip_suffix(ending));
    stems.filter(|stem| stem.len() > 2)
}

/// The bits that stand for `word` in a filter of so many `bytes`, by double hashing.
pub(super) fn bits(word: &str, bytes: usize) -> impl Iterator<Item = usize> {
    let (first, step) = (
        fingerprint(word.bytes()),
        fingerprint(word.bytes().rev().chain([0])),
    );
    (0..BITS_PER_WORD)
        .map(move |nth| first.wrapping_add(step.wrapping_mul(nth)) as usize % (8 * bytes))
}
