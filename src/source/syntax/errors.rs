//! Turns pest's failures into diagnostics, and refuses nesting that would overflow its stack.

use pest::error::{Error, ErrorVariant, InputLocation};

use super::{Reader, Rule};
use crate::diagnostic::{Diagnostic, GIVES_ADVICE, Problem, limits};
use crate::source::hints;

/// The diagnostic for pest's `error` in `text`, which was parsed as the rule `whole`.
pub(super) fn syntax_error(
    reader: Reader,
    error: &Error<Rule>,
    text: &str,
    whole: Rule,
) -> Box<Diagnostic> {
    let (InputLocation::Pos(at) | InputLocation::Span((at, _))) = error.location;
    if !GIVES_ADVICE {
        return reader.fail(Problem::Toml("this does not parse".into()), at..at);
    }
    let at = back_to_is(text, at);
    let (before, rest) = text.split_at(at);
    let hint =
        hints::script_syntax(before, rest, whole == Rule::template).or_else(|| match whole {
            Rule::script => hints::unknown_statement(before, rest),
            Rule::condition => hints::words_in_a_condition(rest),
            _ => None,
        });
    if whole == Rule::template
        && let Some(brace) = unclosed_tag(before, rest)
    {
        return reader
            .fail(Problem::OpenTag, brace..brace + 1)
            .hint(hint)
            .into();
    }
    let rules = match &error.variant {
        ErrorVariant::ParsingError { positives, .. } => &positives[..],
        ErrorVariant::CustomError { .. } => &[],
    };
    let wants_assignment = rules.contains(&Rule::assign) && !rules.contains(&Rule::block_end);
    let (at, expected) = match misread_statement(before, rest) {
        Some(found) if wants_assignment => found,
        _ => (at, expectation(rules, whole)),
    };
    let token = token(&text[at..]);
    let found = match token {
        "" => "nothing more".into(),
        "\n" => "the end of the line".into(),
        _ => format!("`{token}`"),
    };
    let expected = expected.into();
    let problem = Problem::Syntax { expected, found };
    reader.fail(problem, at..at + token.len()).hint(hint).into()
}

/// After an `is` that no value follows, as in `box is in hall`, the mistake is the `is`.
fn back_to_is(text: &str, at: usize) -> usize {
    let before = text[..at].strip_suffix(" is ");
    before.map_or(at, |before| before.len() + 1)
}

/// The offset of a `{` in `before` that nothing closes.
fn unclosed_tag(before: &str, rest: &str) -> Option<usize> {
    let brace = before.rfind(['{', '}'])?;
    (before[brace..].starts_with('{') && !rest.contains('}')).then_some(brace)
}

fn is_word(letter: char) -> bool {
    letter.is_alphanumeric() || letter == '_'
}

/// The word, the run of one sign or the one character that `text` starts with.
fn token(text: &str) -> &str {
    let length = match text.chars().next() {
        Some(letter) if is_word(letter) => text.find(|next| !is_word(next)),
        Some(sign @ ('&' | '|' | '=' | '+')) => text.find(|next| next != sign),
        other => other.map(char::len_utf8),
    };
    &text[..length.unwrap_or(text.len())]
}

/// The grammar takes any lone word for the start of an assignment. If the word before the error was none,
/// this gives the offset of the real mistake, and what was expected there.
fn misread_statement(before: &str, rest: &str) -> Option<(usize, &'static str)> {
    let line = before.rsplit(['\n', ';', '{']).next()?.trim_start();
    let word = line.trim_end();
    if word.is_empty() || !word.chars().all(is_word) || rest.starts_with(['=', '+', '-', '*', '/'])
    {
        return None;
    }
    Some(match word {
        "say" | "refuse" | "win" | "lose" => (before.len(), "text in a pair of quotes"),
        _ if hints::STATEMENTS.contains(&word) => (before.len(), "a name"),
        _ => (before.len() - line.len(), "a statement"),
    })
}

/// Words for the most helpful of the `rules` that could have come next.
fn expectation(rules: &[Rule], whole: Rule) -> &'static str {
    let most_helpful_first = [
        (Rule::close, "`)`"),
        (Rule::list_end, "`]`"),
        (Rule::tag_end, "`}`"),
        (Rule::block_start, "`{`"),
        (Rule::block, "`{`"),
        (Rule::block_end, "a statement or `}`"),
        (Rule::say, "a statement"),
        (Rule::script, "a statement"),
        (Rule::to, "`to`"),
        (Rule::with, "`with`"),
        (Rule::statement_end, "the end of the statement"),
        (Rule::assign, "`=`, `+=` or `-=`"),
        (Rule::prose, "text, or a tag that starts with `{`"),
        (Rule::template, "text, or a tag that starts with `{`"),
        (Rule::identifier, "a name"),
        (Rule::operator, "an operator such as `==` or `and`"),
    ];
    let fallback = if whole == Rule::script && rules.is_empty() {
        "a statement"
    } else {
        "a value"
    };
    most_helpful_first
        .iter()
        .find(|(rule, _)| rules.contains(rule))
        .map_or(fallback, |(_, words)| words)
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
            b'(' | b'[' => depth += 1,
            b')' | b']' | b'}' => depth = depth.saturating_sub(1),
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
    (from + 1..bytes.len())
        .find(|&at| bytes[at] == end)
        .unwrap_or(bytes.len())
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
