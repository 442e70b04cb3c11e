//! Record linkage: pairs what a save knew with what the world declares, by the clues that they share.
//!
//! A clue is the hash of one fact, such as a name, an exit or a word of a text. An edit changes only a few of them.

use std::cmp::Reverse;

use rustc_hash::{FxHashMap, FxHashSet};
use serde::{Deserialize, Serialize};

use crate::world::words::fingerprint;

/// The total weight of shared clues at which two records count as one.
pub const ENOUGH: u32 = 8;

/// A clue that more candidates share says nothing. Skipping it keeps the pairing linear.
const MOST_SHARERS: usize = 64;

const DIGITS: usize = 7;

/// Saves hold its results, so neither it nor the facts given to it may change.
pub fn hash(fact: &[&str]) -> u32 {
    fingerprint(fact.iter().flat_map(|part| part.bytes().chain([0]))) >> (32 - 4 * DIGITS)
}

#[derive(Clone, Copy)]
pub struct Clue {
    pub hash: u32,
    pub weight: u32,
    /// Whether a save records it only if nothing else in its world has it.
    pub must_be_unique: bool,
}

#[derive(Default)]
pub struct Clues(pub Vec<Clue>);

impl Clues {
    pub fn add(&mut self, weight: u32, fact: &[&str]) {
        self.0.push(Clue {
            hash: hash(fact),
            weight,
            must_be_unique: false,
        });
    }

    pub fn add_unique(&mut self, weight: u32, fact: &[&str]) {
        self.0.push(Clue {
            hash: hash(fact),
            weight,
            must_be_unique: true,
        });
    }

    pub fn hashes(&self) -> Hashes {
        Hashes(self.0.iter().map(|clue| clue.hash).collect())
    }
}

/// A list of hashes, which a save holds as one run of hexadecimal digits.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(from = "String", into = "String")]
pub struct Hashes(pub Vec<u32>);

impl From<String> for Hashes {
    fn from(digits: String) -> Self {
        let parse = |chunk| u32::from_str_radix(str::from_utf8(chunk).ok()?, 16).ok();
        Hashes(digits.as_bytes().chunks(DIGITS).filter_map(parse).collect())
    }
}

impl From<Hashes> for String {
    fn from(hashes: Hashes) -> Self {
        let digits = |hash: u32| {
            (0..DIGITS)
                .rev()
                .filter_map(move |at| char::from_digit(hash >> (4 * at) & 15, 16))
        };
        hashes.0.into_iter().flat_map(digits).collect()
    }
}

/// For each of `all`, the clues that a save records: the first `most`, without those that fail to be unique.
pub fn worth_saving(all: &[Clues], most: usize) -> Vec<Hashes> {
    let mut owners: FxHashMap<u32, Option<usize>> = FxHashMap::default();
    for (index, clues) in all.iter().enumerate() {
        for clue in clues.0.iter().filter(|clue| clue.must_be_unique) {
            let owner = owners.entry(clue.hash).or_insert(Some(index));
            if *owner != Some(index) {
                *owner = None;
            }
        }
    }
    let is_kept = |clue: &&Clue| !clue.must_be_unique || owners[&clue.hash].is_some();
    all.iter()
        .map(|clues| {
            Hashes(
                clues
                    .0
                    .iter()
                    .filter(is_kept)
                    .map(|clue| clue.hash)
                    .take(most)
                    .collect(),
            )
        })
        .collect()
}

/// Pairs places in `saved` with places in `candidates`, the strongest match first, and each at most once.
pub fn pair_up(
    saved: &[Hashes],
    candidates: &[Clues],
    may_pair: impl Fn(usize, usize) -> bool,
) -> Vec<(usize, usize)> {
    let mut sharers: FxHashMap<u32, Vec<(usize, u32)>> = FxHashMap::default();
    for (candidate, clues) in candidates.iter().enumerate() {
        for clue in &clues.0 {
            let list = sharers.entry(clue.hash).or_default();
            if list.last().is_none_or(|&(last, _)| last != candidate) {
                list.push((candidate, clue.weight));
            }
        }
    }
    sharers.retain(|_, list| list.len() <= MOST_SHARERS);

    let mut matches = Vec::new();
    for (record, hashes) in saved.iter().enumerate() {
        let mut weights: FxHashMap<usize, u32> = FxHashMap::default();
        for hash in FxHashSet::from_iter(&hashes.0) {
            for &(candidate, weight) in sharers.get(hash).into_iter().flatten() {
                *weights.entry(candidate).or_default() += weight;
            }
        }
        for (candidate, weight) in weights {
            if weight >= ENOUGH && may_pair(record, candidate) {
                matches.push((Reverse(weight), record, candidate));
            }
        }
    }
    matches.sort_unstable();

    let mut record_is_taken = vec![false; saved.len()];
    let mut candidate_is_taken = vec![false; candidates.len()];
    let mut pairs = Vec::new();
    for (_, record, candidate) in matches {
        if !record_is_taken[record] && !candidate_is_taken[candidate] {
            record_is_taken[record] = true;
            candidate_is_taken[candidate] = true;
            pairs.push((record, candidate));
        }
    }
    pairs
}

fn is_in_id(letter: char) -> bool {
    letter.is_alphanumeric() || letter == '_'
}

/// The words of `text` that could be ids.
pub fn identifiers(text: &str) -> impl Iterator<Item = &str> {
    text.split(|letter| !is_in_id(letter))
        .filter(|word| !word.is_empty())
}

/// `text`, with each word for which `replacement` gives another replaced by it.
pub fn replace_identifiers<'a>(
    text: &str,
    replacement: impl Fn(&str) -> Option<&'a str>,
) -> String {
    let mut replaced = String::with_capacity(text.len());
    for piece in text.split_inclusive(|letter| !is_in_id(letter)) {
        let word = piece.trim_end_matches(|letter| !is_in_id(letter));
        replaced.push_str(replacement(word).unwrap_or(word));
        replaced.push_str(&piece[word.len()..]);
    }
    replaced
}
