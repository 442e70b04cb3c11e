//! Cuts a script that does not parse into words, texts and signs.

use std::ops::Range;

use super::Language;
use crate::source::hints::STATEMENTS;

/// The signs that are longer than one character, the longest first.
const SIGNS: [&str; 17] = [
    "===", "!==", "==", "!=", "<=", ">=", "=>", "=<", "<>", "~=", ":=", "+=", "-=", "++", "--",
    "&&", "||",
];
const KEYWORDS: [&str; 13] = [
    "if", "else", "for", "let", "in", "and", "or", "not", "to", "from", "is", "then", "where",
];

pub struct Token<'t> {
    pub text: &'t str,
    pub range: Range<usize>,
    pub starts_a_statement: bool,
    /// Whether it is in a condition, or between an `if` and its brace.
    pub is_in_a_condition: bool,
}

impl Token<'_> {
    pub fn ends_a_statement(&self) -> bool {
        ["\n", ";", "}"].contains(&self.text)
    }

    pub fn is_a_number(&self) -> bool {
        self.text.bytes().all(|byte| byte.is_ascii_digit())
    }

    fn is_a_value(&self) -> bool {
        let is_a_keyword = KEYWORDS
            .iter()
            .any(|word| word.eq_ignore_ascii_case(self.text));
        self.text
            .starts_with(|first| is_a_letter(first) || first == '"' || first == '\'')
            && !is_a_keyword
    }
}

fn is_a_letter(letter: char) -> bool {
    letter.is_alphanumeric() || letter == '_'
}

/// Spaces and comments are left out.
pub fn of(text: &str, language: Language) -> Vec<Token<'_>> {
    let mut tokens: Vec<Token> = Vec::new();
    let mut at = 0;
    while let Some(first) = text[at..].chars().next() {
        let range = at..at + length_of_token(&text[at..], first);
        at = range.end;
        if first == '#' || first != '\n' && first.is_whitespace() {
            continue;
        }
        let last = tokens.last();
        let follows_a_break = last.is_none_or(|last| last.ends_a_statement() || last.text == "{");
        let is_after_if =
            last.is_some_and(|last| last.is_in_a_condition || last.text.eq_ignore_ascii_case("if"));
        tokens.push(Token {
            text: &text[range.clone()],
            range,
            starts_a_statement: follows_a_break && language == Language::Script,
            is_in_a_condition: language == Language::Condition || is_after_if && !follows_a_break,
        });
    }
    tokens
}

fn length_of_token(text: &str, first: char) -> usize {
    let end = match first {
        '#' => text.find('\n'),
        '"' | '\'' => text[1..].find(first).map(|close| close + 2),
        _ if is_a_letter(first) => text.find(|letter| !is_a_letter(letter)),
        _ if text.starts_with("//") => Some(2),
        _ => Some(
            SIGNS
                .iter()
                .find(|sign| text.starts_with(**sign))
                .map_or(first.len_utf8(), |sign| sign.len()),
        ),
    };
    end.unwrap_or(text.len())
}

/// How many of `tokens` make the value that they start with, such as `3`, `box.open` or `count(coin)`.
pub fn operand(tokens: &[Token]) -> Option<usize> {
    tokens.first().filter(|first| first.is_a_value())?;
    let (mut length, mut depth) = (1, 0);
    while let Some(token) = tokens.get(length) {
        let touches_the_last = tokens[length - 1].range.end == token.range.start;
        match token.text {
            "(" if depth > 0 || touches_the_last => depth += 1,
            ")" if depth > 0 => depth -= 1,
            "." if tokens.get(length + 1).is_some_and(Token::is_a_value) => length += 1,
            _ if depth > 0 => {}
            _ => break,
        }
        length += 1;
    }
    Some(length)
}

/// How many of `tokens` there are before the end of the line, an `else`, or an `end` that closes an `if`.
pub fn rest_of_statement(tokens: &[Token]) -> Option<usize> {
    let is_the_end = |token: &Token| ["\n", "}", "else", "end", "endif"].contains(&token.text);
    let length = tokens.iter().position(is_the_end).unwrap_or(tokens.len());
    (length > 0).then_some(length)
}

/// Whether `tokens` start with a statement's word, or with an assignment.
pub fn starts_a_statement(tokens: &[Token]) -> bool {
    let is_an_assignment = |length: usize| {
        tokens
            .get(length)
            .is_some_and(|next| ["=", "+=", "-="].contains(&next.text))
    };
    let is_a_call =
        tokens.len() > 1 && ["hurt", "describe"].contains(&tokens[0].text) && tokens[1].text == "(";
    tokens
        .first()
        .is_some_and(|first| !first.is_in_a_condition && STATEMENTS.contains(&first.text))
        || operand(tokens).is_some_and(is_an_assignment) && !tokens[0].is_in_a_condition
        || is_a_call
}
