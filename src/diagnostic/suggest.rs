//! Finds the word that a misspelling was meant to be.

use unicode_normalization::UnicodeNormalization;

/// A word of more letters than this gets no suggestion.
const LONGEST: usize = 64;

/// The candidate nearest to `word`, if one is near enough to be a slip of the fingers.
pub fn closest<'a>(word: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    // Full-width letters and ligatures are compared as the plain ones. A player's words have been folded already.
    let word = if super::GIVES_ADVICE {
        word.nfkc().collect::<String>().to_lowercase()
    } else {
        word.into()
    };
    let length = word.chars().count();
    let allowed = match length {
        0..=1 => 0,
        2..=5 => 1,
        6..=LONGEST => 2,
        _ => return None,
    };
    // Of those that are equally near, the best has the same first letter, and then the most letters.
    candidates
        .into_iter()
        .filter(|candidate| candidate.chars().count().abs_diff(length) <= allowed)
        .map(|candidate| {
            let distance = strsim::osa_distance(&word, &candidate.to_lowercase());
            let other_initial = candidate.chars().next() != word.chars().next();
            (
                distance,
                other_initial,
                std::cmp::Reverse(candidate.len()),
                candidate,
            )
        })
        .filter(|&(distance, ..)| distance <= allowed)
        .min()
        .map(|(.., candidate)| candidate)
}

/// A hint that names the nearest candidate, or one that is `word` with a part added or left out.
pub fn did_you_mean<'a>(
    word: &str,
    candidates: impl IntoIterator<Item = &'a str>,
) -> Option<String> {
    if !super::GIVES_ADVICE {
        return None;
    }
    let candidates: Vec<&str> = candidates.into_iter().collect();
    let is_part = |part: &str, whole: &str| {
        part.len() > 2 && (whole.starts_with(part) || whole.ends_with(part))
    };
    let related = || {
        candidates
            .iter()
            .copied()
            .filter(|other| is_part(word, other) || is_part(other, word))
            .min()
    };
    let found = closest(word, candidates.iter().copied()).or_else(related)?;
    Some(format!("did you mean `{found}`?"))
}
