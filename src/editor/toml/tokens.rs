//! Cuts TOML into tokens, and ends a multi-line string whose closing quotes have not been typed yet.

use std::ops::Range;

use toml_parser::Source;
use toml_parser::lexer::TokenKind;

pub struct Token {
    pub kind: TokenKind,
    pub range: Range<usize>,
}

/// The tokens of `text`, without spaces and comments.
pub fn of(text: &str) -> Vec<Token> {
    let mut tokens = Vec::new();
    let mut resume_at = Some(0);
    while let Some(base) = resume_at.take() {
        for token in Source::new(&text[base..]).lex() {
            let kind = token.kind();
            let mut range = base + token.span().start()..base + token.span().end();
            match kind {
                TokenKind::Whitespace | TokenKind::Comment | TokenKind::Eof => continue,
                TokenKind::MlBasicString | TokenKind::MlLiteralString => {
                    resume_at = runaway_end(text, &range);
                    range.end = resume_at.unwrap_or(range.end);
                }
                _ => {}
            }
            tokens.push(Token { kind, range });
            if resume_at.is_some() {
                break;
            }
        }
    }
    tokens
}

/// Where a multi-line string should end, if it has run on to the end of the file or to the opening of another.
fn runaway_end(text: &str, range: &Range<usize>) -> Option<usize> {
    let (quotes, body) = text[range.clone()].split_at_checked(3)?;
    let last_break = body.rfind('\n')?;
    let closed_line = body[last_break..].strip_suffix(quotes);
    if closed_line.is_some_and(|line| !awaits_a_value(line)) {
        return None;
    }
    let mut breaks = body.match_indices('\n').map(|(at, _)| at);
    let before_header = breaks.find(|at| body[at + 1..].starts_with('['));
    let end = before_header.or(closed_line.map(|_| last_break))?;
    Some(range.start + quotes.len() + end)
}

/// Whether the line ends as `key = ` does.
fn awaits_a_value(line: &str) -> bool {
    let key = line.strip_suffix(" = ");
    key.is_some_and(|key| key.ends_with(|letter: char| letter.is_alphanumeric() || letter == '"'))
}
