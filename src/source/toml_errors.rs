//! Reports the TOML parser's errors in plain words, without those that only follow from another.

use super::hints;
use crate::diagnostic::{Problem, Report, Sources, Span};

/// How far past its own line a mistake throws the parser.
#[derive(Clone, Copy, PartialEq)]
enum Wake {
    None,
    /// Over the lines of prose that were meant to be inside the quotes.
    Prose,
    /// Over the keys of a table whose header was a repeat.
    Keys,
    /// Over the other backslashes of one string, which ends at this offset.
    Escapes(u32),
    /// Over everything, because a bracket was left open.
    Rest,
}

pub fn report(errors: &[toml::de::Error], base: u32, sources: &Sources, report: &mut Report) {
    let mut errors: Vec<_> = errors
        .iter()
        .map(|error| {
            (
                Span::new(base, error.span().unwrap_or(0..0)),
                error.message(),
            )
        })
        .collect();
    errors.sort_by_key(|(span, _)| span.start);
    let (mut next_line, mut wake) = (0, Wake::None);
    for (span, message) in errors {
        if span.start < next_line || report.is_full() || wake == Wake::Rest {
            continue;
        }
        let Some(at) = sources.position(span) else {
            continue;
        };
        let (text, offset) = (at.file.text.as_str(), (span.start - base) as usize);
        let (before, after) = text.split_at_checked(offset).unwrap_or((text, ""));
        let skipped = before
            .get(next_line.saturating_sub(base) as usize..)
            .unwrap_or_default();
        let follows = match wake {
            Wake::Prose => !at.line_text.contains('=') && !has_header(skipped),
            Wake::Keys => !has_header(skipped),
            Wake::Escapes(end) => span.start < end,
            Wake::None | Wake::Rest => false,
        };
        next_line = span.start + (at.line_text.len() - at.within_line.start) as u32 + 1;
        if follows {
            continue;
        }
        if message.contains("recurs") {
            return report.add(Problem::TooDeep("tables and lists are nested").at(span));
        }
        if let Some(opening) = unclosed_long_text(message, before) {
            let problem = Problem::Toml("this text is never closed".into())
                .at(Span::new(base, opening..opening + 3));
            return report
                .add(problem.hint(format!("end it with {}", &before[opening..opening + 3])));
        }
        if let Some(header) = single_header(message, at.line_text, before) {
            let problem =
                Problem::Toml("this header needs double brackets, as the later ones have".into());
            return report.add(
                problem
                    .at(Span::new(base, header))
                    .hint(format!("write `{}`", at.line_text.trim())),
            );
        }
        let hint = hints::toml_syntax(message, at.line_text, at.within_line.start);
        report.add(
            Problem::Toml(reword(message, at.line_text).into())
                .at(span)
                .hint(hint),
        );
        wake = wake_of(
            message,
            at.line_text,
            span.start
                .saturating_add(after.find("\"\"\"").unwrap_or(0) as u32),
        );
    }
}

/// Where `[rules]` stands, if `message` is that the `[[rules]]` on `line` repeats it.
fn single_header(message: &str, line: &str, before: &str) -> Option<std::ops::Range<usize>> {
    let single = line
        .trim()
        .strip_prefix('[')?
        .strip_suffix(']')
        .filter(|single| single.starts_with('['))?;
    let starts_a_line = |&(at, _): &(usize, &str)| {
        matches!(
            before[..at].trim_end_matches([' ', '\t']).chars().last(),
            None | Some('\n')
        )
    };
    let (at, _) = before
        .match_indices(single)
        .find(starts_a_line)
        .filter(|_| message.contains("duplicate key"))?;
    Some(at..at + single.len())
}

fn has_header(lines: &str) -> bool {
    lines.lines().any(|line| line.trim_start().starts_with('['))
}

fn wake_of(message: &str, line: &str, string_end: u32) -> Wake {
    let is_about = |words: &[&str]| words.iter().any(|word| message.contains(word));
    let opens_bracket = line
        .split_once('=')
        .is_some_and(|(_, value)| value.trim_start().starts_with(['{', '[']));
    let is_open_quote = is_about(&["invalid basic string", "invalid literal string"]);
    match () {
        () if is_about(&["inline table", "array", "key-value pairs"])
            || is_open_quote && opens_bracket =>
        {
            Wake::Rest
        }
        () if is_open_quote => Wake::Prose,
        () if is_about(&["duplicate key"]) && has_header(line) => Wake::Keys,
        () if is_about(&["escape"]) && !line.contains('"') => Wake::Escapes(string_end),
        () => Wake::None,
    }
}

/// Where the text opens, if `message` is that a multi-line string runs on to the end of the file.
fn unclosed_long_text(message: &str, before: &str) -> Option<usize> {
    match message {
        "invalid multi-line literal string, expected `'`" => before.rfind("'''"),
        "invalid multi-line basic string, expected `\"`" => before.rfind("\"\"\""),
        _ => None,
    }
}

fn reword<'a>(message: &'a str, line: &str) -> &'a str {
    match message.split(',').next().unwrap_or_default() {
        "missing comma between key-value pairs" => "expected `,` or `}`",
        "unexpected key or value" => "expected the end of the line",
        "missing escaped value" => "this cannot follow a backslash",
        "string values must be quoted" => "this text is not in straight quotes",
        "invalid basic string" | "invalid literal string" if message.ends_with('`') => {
            "this text is never closed"
        }
        "duplicate key" if has_header(line) => "this table is declared twice",
        "duplicate key" => "this key is set twice",
        _ => message,
    }
}
