//! Translates a script or a condition that is written in English, or as another programming language would have it.
//!
//! It is a guess, made only for a text that has failed. The compiler believes it only if it then passes.

mod phrasebook;
mod tokens;

use std::ops::Range;

use phrasebook::Phrase;
use tokens::Token;

use super::Text;
use super::syntax;
use crate::diagnostic::{Fix, Sources};

/// A longer text is not translated, and no text has more than so many phrases replaced.
const MOST_BYTES: usize = 4096;
const MOST_STEPS: usize = 40;

#[derive(Clone, Copy, PartialEq)]
pub enum Language {
    Script,
    Condition,
}

pub struct Translation {
    pub text: String,
    /// Whether every phrase that was replaced has a hint of its own, which says more than the translation would.
    pub is_explained: bool,
}

/// `text` with each foreign phrase replaced, if it has any.
pub fn translate(text: &str, language: Language) -> Option<Translation> {
    let mut translation = Translation {
        text: text.into(),
        is_explained: true,
    };
    for _ in 0..MOST_STEPS * usize::from(text.len() <= MOST_BYTES) {
        let Some((range, replacement, is_explained)) = next_step(&translation.text, language)
        else {
            break;
        };
        translation.text.replace_range(range, &replacement);
        translation.is_explained &= is_explained;
    }
    (translation.text != text).then_some(translation)
}

/// Where the first phrase that `text` has stands, what it becomes, and whether it is explained.
fn next_step(text: &str, language: Language) -> Option<(Range<usize>, String, bool)> {
    let tokens = tokens::of(text, language);
    phrasebook::all().find_map(|(phrase, is_explained)| {
        let (range, replacement) =
            (0..tokens.len()).find_map(|at| match_at(text, &tokens, at, phrase))?;
        Some((range, replacement, is_explained))
    })
}

/// `phrasebook.rs` explains the patterns.
fn match_at(
    text: &str,
    tokens: &[Token],
    start: usize,
    &(pattern, replacement): &Phrase,
) -> Option<(Range<usize>, String)> {
    let mut at = start;
    let mut end = None;
    let mut replacement = replacement.to_string();
    for element in pattern.split(' ') {
        let length = match element {
            "^" => tokens.get(at)?.starts_a_statement.then_some(0)?,
            "?" => tokens[at].is_in_a_condition.then_some(0)?,
            "$" => tokens
                .get(at)
                .is_none_or(Token::ends_a_statement)
                .then_some(0)?,
            "dollar" => (tokens.get(at)?.text == "$").then_some(1)?,
            "statement" => tokens::starts_a_statement(&tokens[at..]).then_some(0)?,
            ">>" => {
                end = Some(at);
                0
            }
            "#" => tokens
                .get(at)
                .filter(|token| token.is_a_number())
                .map(|_| 1)?,
            "$x" | "$y" | "$rest" => {
                let length = if element == "$rest" {
                    tokens::rest_of_statement(&tokens[at..])?
                } else {
                    tokens::operand(&tokens[at..])?
                };
                let written = &text[tokens[at].range.start..tokens[at + length - 1].range.end];
                replacement = replacement.replace(element, written);
                length
            }
            words => {
                let token = tokens.get(at)?;
                let is_one = |word: &str| word.eq_ignore_ascii_case(token.text);
                (is_one(words) || words.split('/').any(is_one)).then_some(1)?
            }
        };
        at += length;
    }
    let last = end.unwrap_or(at) - 1;
    let mut range = tokens[start].range.start..tokens[last].range.end;
    if replacement.starts_with(';') {
        range.start = text[..range.start].trim_end_matches(' ').len();
    }
    if replacement.is_empty() {
        range.end = text.len() - text[range.end..].trim_start_matches(' ').len();
    }
    if replacement == "not" && !text[range.end..].starts_with(' ') {
        replacement.push(' ');
    }
    Some((range, replacement))
}

impl Translation {
    /// The bytes that differ: those of `original`, and those of this text.
    fn difference(&self, original: &str) -> [Range<usize>; 2] {
        let same = |(one, other): (char, char)| (one == other).then(|| one.len_utf8());
        let start: usize = original
            .chars()
            .zip(self.text.chars())
            .map_while(same)
            .sum();
        let [one, other] = [original, &self.text].map(|text| text[start..].chars().rev());
        let tail: usize = one.zip(other).map_while(same).sum();
        [start..original.len() - tail, start..self.text.len() - tail]
    }

    /// A hint that shows the first line that differs from the `original`.
    pub fn hint(&self, original: &str) -> String {
        let [_, changed] = self.difference(original);
        let start = self.text[..changed.start]
            .rfind('\n')
            .map_or(0, |at| at + 1);
        let line = self.text[start..].lines().next().unwrap_or_default();
        format!("write `{}`", line.trim())
    }

    /// The edit that puts this text in the `original`'s place. If it cannot stand between the same quotes, it gets new ones.
    pub fn fix(&self, original: &Text, sources: &Sources) -> Fix {
        let [old, new] = self.difference(original);
        let (span, text) = (
            syntax::part_of(original, old.clone(), sources),
            &self.text[new],
        );
        let quote = sources.text(original.span).chars().next().unwrap_or('"');
        if sources.text(span) == &original[old] && !text.contains([quote, '\\']) {
            return Fix {
                span,
                text: text.into(),
            };
        }
        Fix {
            span: original.span,
            text: serde_json::Value::from(self.text.as_str()).to_string(),
        }
    }
}
