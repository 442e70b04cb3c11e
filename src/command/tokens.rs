//! Cuts a line into tokens.

use std::borrow::Cow;
use std::ops::Range;

use pest::Parser as _;

use crate::diagnostic::limits;
use crate::world::words::{FunctionWord, Vocabulary, fold, phrase};

#[derive(pest_derive::Parser)]
#[grammar = "grammar/command.pest"]
pub(super) struct Grammar;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    Word,
    Number(i64),
    Quoted,
    Stop,
    Comma,
}

#[derive(Clone, Debug)]
pub struct Token<'l> {
    pub kind: Kind,
    /// Folded. For quoted text it is a phrase, and for punctuation empty.
    pub word: Cow<'l, str>,
    pub function: Option<FunctionWord>,
    /// Where it stands in the line.
    pub at: Range<usize>,
}

impl Token<'_> {
    pub fn is(&self, meaning: FunctionWord) -> bool {
        self.function == Some(meaning)
    }

    pub fn is_mark(&self) -> bool {
        matches!(self.kind, Kind::Stop | Kind::Comma)
    }

    /// Its value, in digits or as a word.
    pub fn number(&self) -> Option<i64> {
        match (self.kind, self.function) {
            (Kind::Number(number), _) | (_, Some(FunctionWord::Number(number))) => Some(number),
            _ => None,
        }
    }
}

pub struct Line<'l> {
    pub text: &'l str,
    pub tokens: Vec<Token<'l>>,
}

impl<'l> Line<'l> {
    pub fn new(text: &'l str, words: &Vocabulary) -> Self {
        let pairs = Grammar::parse(Rule::line, text).map(pest::iterators::Pairs::flatten);
        let token = |pair: pest::iterators::Pair<'l, Rule>| {
            let (span, raw) = (pair.as_span(), pair.as_str());
            let (kind, word) = match pair.as_rule() {
                Rule::word => (Kind::Word, Some(fold(raw)).filter(|word| !word.is_empty())?),
                Rule::number => (
                    Kind::Number(number(raw)),
                    raw.trim_start_matches('-').into(),
                ),
                Rule::quoted => (Kind::Quoted, phrase(raw).into()),
                Rule::stop => (Kind::Stop, "".into()),
                Rule::comma => (Kind::Comma, "".into()),
                _ => return None,
            };
            let function = if kind == Kind::Word {
                words.meaning(&word)
            } else {
                None
            };
            Some(Token {
                kind,
                word,
                function,
                at: span.start()..span.end(),
            })
        };
        let mut tokens = Vec::with_capacity(4);
        pairs
            .into_iter()
            .for_each(|pairs| tokens.extend(pairs.skip(1).filter_map(token)));
        Line { text, tokens }
    }

    /// `tokens` as they were typed. Quoted text that stands alone loses its quotes.
    pub fn typed(&self, tokens: &[Token]) -> &'l str {
        match tokens {
            [only] if only.kind == Kind::Quoted => self.text[only.at.clone()]
                .trim_matches(['"', '“', '”'])
                .trim(),
            _ => &self.text[extent(tokens)],
        }
    }

    /// `tokens` before and after the first colon between them, as in "guard: hello".
    pub(super) fn split_at_colon<'t>(
        &self,
        tokens: &'t [Token<'l>],
    ) -> Option<(&'t [Token<'l>], &'t [Token<'l>])> {
        let has_colon = |pair: &[Token]| self.text[pair[0].at.end..pair[1].at.start].contains(':');
        tokens
            .windows(2)
            .position(has_colon)
            .map(|before| tokens.split_at(before + 1))
    }

    /// The tokens without the polite words and punctuation at either end.
    pub fn trimmed(&self, words: &Vocabulary) -> &[Token<'l>] {
        without_filler(&self.tokens, words)
    }
}

fn number(digits: &str) -> i64 {
    let overflow = if digits.starts_with('-') {
        i64::MIN
    } else {
        i64::MAX
    };
    digits
        .parse()
        .unwrap_or(overflow)
        .clamp(-limits::INTEGER, limits::INTEGER)
}

/// Where `tokens` stand in their line.
pub fn extent(tokens: &[Token]) -> Range<usize> {
    tokens
        .first()
        .zip(tokens.last())
        .map_or(0..0, |(first, last)| first.at.start..last.at.end)
}

pub(super) fn without_marks<'t, 'l>(tokens: &'t [Token<'l>]) -> &'t [Token<'l>] {
    let start = tokens.iter().take_while(|token| token.is_mark()).count();
    &tokens[start
        ..tokens
            .iter()
            .rposition(|token| !token.is_mark())
            .map_or(start, |last| last + 1)]
}

/// `tokens` without their leading articles. The last token always stays.
pub(super) fn without_articles<'t, 'l>(tokens: &'t [Token<'l>]) -> &'t [Token<'l>] {
    let articles = tokens
        .iter()
        .take_while(|token| token.is(FunctionWord::Article))
        .count();
    &tokens[articles.min(tokens.len().saturating_sub(1))..]
}

/// How many tokens at the start of `tokens` are one polite phrase.
pub(super) fn leading_filler(tokens: &[Token], words: &Vocabulary) -> usize {
    filler_near(tokens.first(), words)
        .find(|filler| {
            tokens
                .get(..filler.len())
                .is_some_and(|start| spells(start, filler))
        })
        .map_or(0, Vec::len)
}

/// The polite phrases that start or end with `token`.
fn filler_near<'w>(
    token: Option<&Token>,
    words: &'w Vocabulary,
) -> std::slice::Iter<'w, Vec<Box<str>>> {
    token
        .and_then(|token| words.filler.get(&*token.word))
        .map_or(&[][..], Vec::as_slice)
        .iter()
}

fn spells(tokens: &[Token], words: &[Box<str>]) -> bool {
    tokens
        .iter()
        .zip(words)
        .all(|(token, word)| token.kind == Kind::Word && *token.word == **word)
}

/// Filler is only dropped while something else remains.
pub(super) fn without_filler<'t, 'l>(
    mut tokens: &'t [Token<'l>],
    words: &Vocabulary,
) -> &'t [Token<'l>] {
    loop {
        tokens = without_marks(tokens);
        let ends_with = |filler: &&Vec<Box<str>>| {
            tokens.len() > filler.len() && spells(&tokens[tokens.len() - filler.len()..], filler)
        };
        tokens = match leading_filler(tokens, words) {
            length if length > 0 && length < tokens.len() => &tokens[length..],
            _ => match filler_near(tokens.last(), words).find(ends_with) {
                Some(filler) => &tokens[..tokens.len() - filler.len()],
                None => return tokens,
            },
        };
    }
}

/// `tokens` with each small word that is written as several, such as "apart from", made one token.
pub(super) fn with_small_phrases_joined<'l>(
    mut tokens: &[Token<'l>],
    words: &Vocabulary,
) -> Vec<Token<'l>> {
    const LONGEST: usize = 3;
    let mut joined = Vec::with_capacity(tokens.len());
    while let Some(first) = tokens.first() {
        let as_one = |length: usize| {
            let run = tokens.get(..length)?;
            let word = run
                .iter()
                .map(|token| &*token.word)
                .collect::<Vec<_>>()
                .join(" ");
            let function = Some(words.meaning(&word)?);
            Some((
                Token {
                    kind: Kind::Word,
                    word: word.into(),
                    function,
                    at: extent(run),
                },
                length,
            ))
        };
        let (token, length) = (2..=LONGEST)
            .rev()
            .find_map(as_one)
            .unwrap_or_else(|| (first.clone(), 1));
        joined.push(token);
        tokens = &tokens[length..];
    }
    joined
}
