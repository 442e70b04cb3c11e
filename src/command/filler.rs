//! Filler: phrases such as "please" and "try to", which add nothing at either end of a command.

use super::tokens::{Token, TokenKind, trim_punctuation};
use crate::world::words::Vocabulary;

/// `tokens` without the filler and punctuation at either end. Filler is kept if nothing else would remain.
pub fn trim<'t, 'l>(mut tokens: &'t [Token<'l>], words: &Vocabulary) -> &'t [Token<'l>] {
    loop {
        tokens = trim_punctuation(tokens);
        if tokens.len() < 2 {
            return tokens;
        }
        if let Some(length) = at_start(tokens, words)
            && length < tokens.len()
        {
            tokens = &tokens[length..];
        } else if let Some(length) = at_end(&tokens[1..], words) {
            tokens = &tokens[..tokens.len() - length];
        } else {
            return tokens;
        }
    }
}

/// The length of the longest filler phrase that `tokens` start with.
pub fn at_start(tokens: &[Token], words: &Vocabulary) -> Option<usize> {
    let phrases = words.filler.get(&*tokens.first()?.word)?;
    phrases
        .iter()
        .filter(|phrase| phrase.len() <= tokens.len())
        .find(|phrase| spells(&tokens[..phrase.len()], phrase))
        .map(Vec::len)
}

/// The length of the longest filler phrase that `tokens` end with.
fn at_end(tokens: &[Token], words: &Vocabulary) -> Option<usize> {
    let phrases = words.filler.get(&*tokens.last()?.word)?;
    phrases
        .iter()
        .filter(|phrase| phrase.len() <= tokens.len())
        .find(|phrase| spells(&tokens[tokens.len() - phrase.len()..], phrase))
        .map(Vec::len)
}

fn spells(tokens: &[Token], phrase: &[Box<str>]) -> bool {
    tokens
        .iter()
        .zip(phrase)
        .all(|(token, word)| token.kind == TokenKind::Word && *token.word == **word)
}
