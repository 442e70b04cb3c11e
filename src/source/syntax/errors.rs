//! Turns pest's failures into diagnostics, and refuses nesting that would overflow its stack.

use pest::error::{Error, ErrorVariant, InputLocation};

use super::{Reader, Rule};
use crate::diagnostic::{Diagnostic, Problem, limits};
use crate::source::slips;

impl Reader<'_> {
    pub(super) fn syntax_error(self, error: &Error<Rule>, text: &str, whole: Rule) -> Box<Diagnostic> {
        let (InputLocation::Pos(at) | InputLocation::Span((at, _))) = error.location;
        let (before, rest) = text.split_at(at);
        let is_word = |c: char| c.is_alphanumeric() || c == '_';
        let length = match rest.chars().next() {
            Some(letter) if is_word(letter) => rest.find(|c| !is_word(c)).unwrap_or(rest.len()),
            other => other.map_or(0, char::len_utf8),
        };
        let found = match &rest[..length] {
            "" => "nothing more".into(),
            "\n" => "the end of the line".into(),
            token => format!("`{token}`"),
        };
        let rules = match &error.variant {
            ErrorVariant::ParsingError { positives, .. } => &positives[..],
            ErrorVariant::CustomError { .. } => &[],
        };
        let problem = Problem::Syntax { expected: expectation(rules, whole).into(), found };
        let hint = slips::script_syntax(before, rest, whole == Rule::template);
        self.fail(problem, at..at + length).hint(hint).into()
    }
}

/// The most telling of the `rules` that could have come next.
fn expectation(rules: &[Rule], whole: Rule) -> &'static str {
    let telling = [
        (Rule::close, "`)`"),
        (Rule::tag_end, "`}`"),
        (Rule::block_start, "`{`"),
        (Rule::block, "`{`"),
        (Rule::block_end, "a statement or `}`"),
        (Rule::say, "a statement"),
        (Rule::script, "a statement"),
        (Rule::to, "`to`"),
        (Rule::statement_end, "the end of the statement"),
        (Rule::assign, "`=`, `+=` or `-=`"),
        (Rule::prose, "text, or a tag that starts with `{`"),
        (Rule::template, "text, or a tag that starts with `{`"),
        (Rule::identifier, "a name"),
        (Rule::operator, "an operator such as `==` or `and`"),
    ];
    let fallback = if whole == Rule::script && rules.is_empty() { "a statement" } else { "a value" };
    telling.iter().find(|(rule, _)| rules.contains(rule)).map_or(fallback, |(_, words)| words)
}

/// Where brackets first nest past the limit. Those in strings, comments and prose do not count.
pub fn too_deep(text: &str, is_template: bool) -> Option<usize> {
    let (mut depth, mut at) = (0usize, 0);
    let bytes = text.as_bytes();
    while let Some(&byte) = bytes.get(at) {
        let in_prose = is_template && depth == 0;
        match byte {
            b'{' if in_prose && bytes.get(at + 1) == Some(&b'{') => at += 1,
            b'{' => depth += 1,
            _ if in_prose => {}
            b'(' => depth += 1,
            b')' | b'}' => depth = depth.saturating_sub(1),
            b'#' => at = skip_to(bytes, at, b'\n'),
            b'"' | b'\'' => at = string_end(bytes, at),
            _ => {}
        }
        if depth > limits::DEPTH {
            return Some(at);
        }
        at += 1;
    }
    None
}

fn skip_to(bytes: &[u8], from: usize, end: u8) -> usize {
    (from + 1..bytes.len()).find(|&at| bytes[at] == end).unwrap_or(bytes.len())
}

/// The closing quote of the string that opens at `start`, as the grammar's `string` finds it.
fn string_end(bytes: &[u8], start: usize) -> usize {
    let (mut at, mut in_tag) = (start + 1, false);
    while let Some(&byte) = bytes.get(at) {
        match byte {
            b'"' | b'\'' if in_tag => at = skip_to(bytes, at, byte),
            b'}' => in_tag = false,
            _ if in_tag => {}
            b'\\' => at += 1,
            b'{' if bytes.get(at + 1) == Some(&b'{') => at += 1,
            b'{' => in_tag = true,
            _ if byte == bytes[start] => break,
            _ => {}
        }
        at += 1;
    }
    at
}
