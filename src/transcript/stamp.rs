//! A comment with a checksum, which shows whether a transcript that the solver wrote has been edited since.

use sha2::{Digest, Sha256};

const PREFIX: &str =
    "% Written by `advent solve`, which replaces this file unless it is edited. Checksum ";

/// `text` with a stamp as its second line, in place of any that it had.
pub fn apply(text: &str) -> String {
    let plain = remove(text);
    let checksum: String = Sha256::digest(&plain)[..4]
        .iter()
        .map(|byte| format!("{byte:02x}"))
        .collect();
    let (first, rest) = plain.split_once('\n').unwrap_or((&plain, ""));
    format!("{first}\n{PREFIX}{checksum}\n{rest}")
}

/// Whether `text` has a stamp, and has not changed since it was given it.
pub fn is_intact(text: &str) -> bool {
    apply(text).trim_end() == text.trim_end()
}

fn remove(text: &str) -> String {
    text.trim_end()
        .lines()
        .filter(|line| !line.starts_with(PREFIX))
        .flat_map(|line| [line, "\n"])
        .collect()
}
