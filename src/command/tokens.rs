//! Cuts a line into tokens.

use std::borrow::Cow;
use std::ops::Range;

use super::filler;
use super::grammar::{self, Lexeme, Rule};
use crate::diagnostic::limits;
use crate::world::words::{FunctionWord, QUOTES, Vocabulary, fold, phrase};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum TokenKind {
    Word,
    Number(i64),
    Quoted,
    /// A full stop, or another mark that ends a sentence.
    Stop,
    Comma,
}

#[derive(Clone, Debug)]
pub struct Token<'l> {
    pub kind: TokenKind,
    /// Its text, [folded](fold). For quoted text that may be several words, and for punctuation it is empty.
    pub word: Cow<'l, str>,
    pub function: Option<FunctionWord>,
    /// Its bytes in the line.
    pub range: Range<usize>,
}

impl<'l> Token<'l> {
    /// There is no token for a word of which folding leaves nothing, such as a lone apostrophe.
    fn new(line: &'l str, (rule, range): &Lexeme, words: &Vocabulary) -> Option<Self> {
        let typed = &line[range.clone()];
        let (kind, word) = match rule {
            Rule::word => (TokenKind::Word, fold(typed)),
            Rule::number => (
                TokenKind::Number(clamped_number(typed)),
                typed.trim_start_matches('-').into(),
            ),
            Rule::quoted => (TokenKind::Quoted, phrase(typed).into()),
            Rule::stop => (TokenKind::Stop, "".into()),
            Rule::comma => (TokenKind::Comma, "".into()),
            _ => return None,
        };
        let function = match kind {
            TokenKind::Word if word.is_empty() => return None,
            TokenKind::Word => words.meaning(&word),
            _ => None,
        };
        Some(Token {
            kind,
            word,
            function,
            range: range.clone(),
        })
    }

    pub fn is(&self, meaning: FunctionWord) -> bool {
        self.function == Some(meaning)
    }

    pub fn is_punctuation(&self) -> bool {
        matches!(self.kind, TokenKind::Stop | TokenKind::Comma)
    }

    /// Its value, if it is a number in digits or in words.
    pub fn number(&self) -> Option<i64> {
        match (self.kind, self.function) {
            (TokenKind::Number(number), _) | (_, Some(FunctionWord::Number(number))) => {
                Some(number)
            }
            _ => None,
        }
    }

    /// A copy that does not borrow from the line.
    pub(super) fn to_static(&self) -> Token<'static> {
        Token {
            kind: self.kind,
            word: self.word.to_string().into(),
            function: self.function,
            range: self.range.clone(),
        }
    }
}

pub struct Line<'l> {
    pub text: &'l str,
    pub tokens: Vec<Token<'l>>,
}

impl<'l> Line<'l> {
    pub fn new(text: &'l str, words: &Vocabulary) -> Self {
        let tokens = grammar::with_lexemes(text, |lexemes| {
            let mut tokens = Vec::with_capacity(lexemes.len());
            for lexeme in lexemes {
                if let Some(token) = Token::new(text, lexeme, words) {
                    tokens.push(token);
                }
            }
            tokens
        });
        Line { text, tokens }
    }

    /// `tokens` as they were typed. Quoted text that stands alone loses its quotes.
    pub fn typed(&self, tokens: &[Token]) -> &'l str {
        let typed = &self.text[extent(tokens)];
        match tokens {
            [only] if only.kind == TokenKind::Quoted => typed.trim_matches(QUOTES).trim(),
            _ => typed,
        }
    }

    /// `tokens` before and after the first colon between them, as in "guard: hello".
    pub(super) fn split_at_colon<'t>(
        &self,
        tokens: &'t [Token<'l>],
    ) -> Option<(&'t [Token<'l>], &'t [Token<'l>])> {
        let has_colon =
            |pair: &[Token]| self.text[pair[0].range.end..pair[1].range.start].contains(':');
        let before = tokens.windows(2).position(has_colon)?;
        Some(tokens.split_at(before + 1))
    }

    /// The tokens without the polite words and punctuation at either end.
    pub fn trimmed(&self, words: &Vocabulary) -> &[Token<'l>] {
        filler::trim(&self.tokens, words)
    }
}

fn clamped_number(digits: &str) -> i64 {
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

/// The bytes of the line from the first of `tokens` to the last.
pub fn extent(tokens: &[Token]) -> Range<usize> {
    match (tokens.first(), tokens.last()) {
        (Some(first), Some(last)) => first.range.start..last.range.end,
        _ => 0..0,
    }
}

/// The folded words of `tokens`, with a space between each two.
pub(super) fn joined(tokens: &[Token]) -> String {
    let words: Vec<&str> = tokens.iter().map(|token| &*token.word).collect();
    words.join(" ")
}

/// `tokens` without the punctuation at either end.
pub(super) fn trim_punctuation<'t, 'l>(mut tokens: &'t [Token<'l>]) -> &'t [Token<'l>] {
    while let [first, rest @ ..] = tokens
        && first.is_punctuation()
    {
        tokens = rest;
    }
    while let [rest @ .., last] = tokens
        && last.is_punctuation()
    {
        tokens = rest;
    }
    tokens
}

/// `tokens` without their leading articles. The last token always stays.
pub(super) fn without_articles<'t, 'l>(tokens: &'t [Token<'l>]) -> &'t [Token<'l>] {
    let articles = tokens
        .iter()
        .take_while(|token| token.is(FunctionWord::Article))
        .count();
    &tokens[articles.min(tokens.len().saturating_sub(1))..]
}

/// `tokens` with each compound function word, such as "apart from", made into one token.
pub(super) fn with_compounds_merged<'l>(
    mut tokens: &[Token<'l>],
    words: &Vocabulary,
) -> Vec<Token<'l>> {
    const LONGEST_COMPOUND: usize = 3;
    let mut merged = Vec::with_capacity(tokens.len());
    while let Some(first) = tokens.first() {
        let (token, length) = (2..=LONGEST_COMPOUND)
            .rev()
            .find_map(|length| Some((compound(tokens.get(..length)?, words)?, length)))
            .unwrap_or_else(|| (first.clone(), 1));
        merged.push(token);
        tokens = &tokens[length..];
    }
    merged
}

/// The one function word that `tokens` spell together, if they do.
fn compound(tokens: &[Token], words: &Vocabulary) -> Option<Token<'static>> {
    let word = joined(tokens);
    Some(Token {
        kind: TokenKind::Word,
        function: Some(words.meaning(&word)?),
        word: word.into(),
        range: extent(tokens),
    })
}
