//! Tells a slip of the fingers from a word that the game does not know.

mod dictionary;

use crate::diagnostic::closest;

/// The word that a typo may have been meant as.
#[derive(Clone, Debug)]
pub struct Suggestion {
    pub word: String,
    /// Whether one slip explains it, and explains no other word as well.
    pub is_sure: bool,
}

/// The one of the `known` words that `typed` is nearest to. A real word is no typo, however near it is.
pub fn suggestion<'k>(typed: &str, known: impl Iterator<Item = &'k str>) -> Option<Suggestion> {
    if dictionary::is_english(typed) {
        return None;
    }
    let length = typed.chars().count();
    // Any two letters are one change away from some word.
    let reversed: String = typed.chars().rev().collect();
    let known: Vec<&str> = known
        .filter(|&word| length > 2 || word == reversed)
        .collect();
    let word = closest(typed, known.iter().copied()).filter(|&word| word != typed)?;
    let is_one_slip_away = |word: &str| strsim::osa_distance(typed, word) == 1;
    let is_a_rival = |other: &&str| {
        is_one_slip_away(other) && !other.starts_with(word) && !word.starts_with(other)
    };
    Some(Suggestion {
        word: word.into(),
        is_sure: length > 2 && is_one_slip_away(word) && !known.iter().any(is_a_rival),
    })
}

#[cfg(test)]
mod tests;
