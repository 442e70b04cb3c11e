use std::collections::BTreeSet;

use super::dictionary::{bits, is_english, stems};
use crate::world::words::fold;

#[test]
fn words_are_told_from_typos() {
    for word in [
        "glue", "shoo", "horses", "kicked", "dont", "colour", "color",
    ] {
        assert!(is_english(word), "{word}");
    }
    for typo in ["porrait", "tkae", "lmap", "exmaine", "nroth"] {
        assert!(!is_english(typo), "{typo}");
    }
}

#[test]
#[ignore = "it rewrites english.bloom from Debian's word lists"]
fn remake_the_filter() {
    let read = |name| std::fs::read_to_string(format!("/usr/share/dict/{name}-english-small"));
    let lists = read("american").unwrap() + &read("british").unwrap();
    let is_wanted = |word: &&str| {
        let is_a_possessive = word.ends_with("'s") && word.len() > 6;
        word.starts_with(char::is_lowercase) && (3..=9).contains(&word.len()) && !is_a_possessive
    };
    let words: BTreeSet<_> = lists.lines().filter(is_wanted).map(fold).collect();
    let is_needed =
        |word: &&str| !stems(word).any(|stem| words.contains(stem) && stems(stem).count() == 0);
    let needed: Vec<&str> = words.iter().map(|word| &**word).filter(is_needed).collect();
    let bytes = needed.len() * 10 / 8;
    let mut filter = vec![0_u8; bytes];
    for bit in needed.iter().flat_map(|word| bits(word, bytes)) {
        filter[bit / 8] |= 1 << (bit % 8);
    }
    let path = concat!(
        env!("CARGO_MANIFEST_DIR"),
        "/src/command/typos/english.bloom"
    );
    std::fs::write(path, filter).unwrap();
}
