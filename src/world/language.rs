//! The language in which a world is written.

use oxilangtag::LanguageTag;

/// The scripts that are written from right to left, and the languages whose usual script is one of them.
const RIGHT_TO_LEFT_SCRIPTS: [&str; 10] = [
    "Adlm", "Arab", "Aran", "Hebr", "Mand", "Nkoo", "Rohg", "Samr", "Syrc", "Thaa",
];
const RIGHT_TO_LEFT_LANGUAGES: [&str; 25] = [
    "apc", "ar", "arb", "arc", "ary", "arz", "azb", "bal", "ckb", "dv", "fa", "he", "iw", "ks",
    "lrc", "mzn", "nqo", "pnb", "prs", "ps", "sd", "syr", "ug", "ur", "yi",
];

#[derive(Debug)]
pub struct Language {
    /// A BCP 47 tag, in the usual mixture of cases.
    pub tag: String,
    pub is_right_to_left: bool,
}

impl Default for Language {
    fn default() -> Self {
        Language {
            tag: "en".into(),
            is_right_to_left: false,
        }
    }
}

impl Language {
    pub fn parse(text: &str) -> Option<Language> {
        let tag = LanguageTag::parse_and_normalize(text).ok()?;
        // The grammar of tags allows longer codes, but none is registered: "English" is a name, and not a code.
        if !(2..=3).contains(&tag.primary_language().len()) {
            return None;
        }
        let is_right_to_left = match tag.script() {
            Some(script) => RIGHT_TO_LEFT_SCRIPTS.contains(&script),
            None => RIGHT_TO_LEFT_LANGUAGES.contains(&tag.primary_language()),
        };
        Some(Language {
            tag: tag.into_inner(),
            is_right_to_left,
        })
    }
}
