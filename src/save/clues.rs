//! Record linkage: pairs what a save knew with what the world declares, by the clues that they share.
//!
//! A clue is the hash of one fact, such as a name, an exit or a word of a text. An edit changes only a few of them.

use std::cmp::Reverse;

use rustc_hash::{FxHashMap, FxHashSet};
use serde::{Deserialize, Serialize};

use crate::world::words::fingerprint;

/// The total weight of shared clues at which two records count as one.
pub const MATCH_THRESHOLD: u32 = 8;

/// A clue that more candidates than this share is ignored. It says little, and would make pairing quadratic.
const MAX_SHARERS: usize = 64;

/// The number of hexadecimal digits in a hash.
const DIGITS: usize = 7;

/// Hashes a fact. Saves hold the results, so neither this function nor the facts given to it may change.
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

    /// Adds a clue that a save records only if no other record has it.
    pub fn add_unique(&mut self, weight: u32, fact: &[&str]) {
        self.0.push(Clue {
            hash: hash(fact),
            weight,
            must_be_unique: true,
        });
    }

    /// Adds a clue of a saved record. It needs no weight, because a match is weighed by the candidate's clue.
    pub fn add_unweighted(&mut self, fact: &[&str]) {
        self.add(0, fact);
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
        hashes
            .0
            .iter()
            .map(|hash| format!("{hash:0DIGITS$x}"))
            .collect()
    }
}

/// Chooses the clues that a save holds for each record: the first `limit`, less any that should be unique and are not.
pub fn select_for_save(records: &[Clues], limit: usize) -> Vec<Hashes> {
    let mut first_owners = FxHashMap::default();
    let mut shared = FxHashSet::default();
    for (record, clues) in records.iter().enumerate() {
        for clue in clues.0.iter().filter(|clue| clue.must_be_unique) {
            if *first_owners.entry(clue.hash).or_insert(record) != record {
                shared.insert(clue.hash);
            }
        }
    }
    let is_kept = |clue: &&Clue| !clue.must_be_unique || !shared.contains(&clue.hash);
    let select = |clues: &Clues| {
        let kept = clues.0.iter().filter(is_kept).take(limit);
        Hashes(kept.map(|clue| clue.hash).collect())
    };
    records.iter().map(select).collect()
}

/// Pairs indexes into `saved` with indexes into `candidates`. The matching is greedy: the strongest match comes
/// first, and each index is used at most once.
pub fn link_records(
    saved: &[Hashes],
    candidates: &[Clues],
    may_pair: impl Fn(usize, usize) -> bool,
) -> Vec<(usize, usize)> {
    let sharers = inverted_index(candidates);
    let mut matches = Vec::new();
    for (record, hashes) in saved.iter().enumerate() {
        let mut weights: FxHashMap<usize, u32> = FxHashMap::default();
        for hash in FxHashSet::from_iter(&hashes.0) {
            for &(candidate, weight) in sharers.get(hash).into_iter().flatten() {
                *weights.entry(candidate).or_default() += weight;
            }
        }
        for (candidate, weight) in weights {
            if weight >= MATCH_THRESHOLD && may_pair(record, candidate) {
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

/// Maps the hash of each clue to the candidates that have it, and the weight that it has for each.
fn inverted_index(candidates: &[Clues]) -> FxHashMap<u32, Vec<(usize, u32)>> {
    let mut sharers: FxHashMap<u32, Vec<(usize, u32)>> = FxHashMap::default();
    for (candidate, clues) in candidates.iter().enumerate() {
        for clue in &clues.0 {
            let list = sharers.entry(clue.hash).or_default();
            if list.last().is_none_or(|&(last, _)| last != candidate) {
                list.push((candidate, clue.weight));
            }
        }
    }
    sharers.retain(|_, list| list.len() <= MAX_SHARERS);
    sharers
}

fn is_identifier_char(letter: char) -> bool {
    letter.is_alphanumeric() || letter == '_'
}

/// The words of `text` that could be ids.
pub fn identifiers(text: &str) -> impl Iterator<Item = &str> {
    text.split(|letter| !is_identifier_char(letter))
        .filter(|word| !word.is_empty())
}

/// Replaces each word of `text` for which `replacement` returns another.
pub fn replace_identifiers<'a>(
    text: &str,
    replacement: impl Fn(&str) -> Option<&'a str>,
) -> String {
    let mut replaced = String::with_capacity(text.len());
    for piece in text.split_inclusive(|letter| !is_identifier_char(letter)) {
        let word = piece.trim_end_matches(|letter| !is_identifier_char(letter));
        replaced.push_str(replacement(word).unwrap_or(word));
        replaced.push_str(&piece[word.len()..]);
    }
    replaced
}
