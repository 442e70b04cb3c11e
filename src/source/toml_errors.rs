//! Reports the TOML parser's errors in plain words, without those that only follow from another.

use super::hints;
use super::toml_slips::{Lines, Reach};
use crate::diagnostic::{Diagnostic, Problem, Report, Sources, Span};

/// How far past its own line a mistake makes the parser report false errors.
#[derive(Clone, Copy, PartialEq)]
enum Cascade {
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

/// One of the parser's errors, with the text around it.
struct ParserError<'a> {
    span: Span,
    message: &'a str,
    line: &'a str,
    /// The offset of the error within `line`.
    column: usize,
    file: &'a str,
    /// The file's text up to the error.
    before: &'a str,
    after: &'a str,
}

pub fn report(errors: &[toml::de::Error], base: u32, sources: &Sources, report: &mut Report) {
    let span_of = |error: &toml::de::Error| Span::new(base, error.span().unwrap_or(0..0));
    let mut errors: Vec<_> = errors.iter().collect();
    errors.sort_by_key(|error| span_of(error).start);
    // A line gets one error at most, so errors are passed over until this offset.
    let mut next_line = 0;
    let mut cascade = Cascade::None;
    for error in errors {
        let span = span_of(error);
        if span.start < next_line || report.is_full() || cascade == Cascade::Rest {
            continue;
        }
        let Some(error) = ParserError::new(span, error.message(), sources) else {
            continue;
        };
        let skipped = error.before.get(next_line.saturating_sub(base) as usize..);
        next_line = span.start + (error.line.len() - error.column) as u32 + 1;
        if cascade.explains(&error, skipped.unwrap_or_default()) {
            continue;
        }
        if let Some(diagnostic) = error.as_fatal(base) {
            report.add(diagnostic);
            return;
        }
        let lines = Lines::new(error.file, base, error.before.len());
        if let Some((slip, reach)) = lines.slip(error.message, span) {
            report.add(slip);
            cascade = match reach {
                Reach::Line => Cascade::None,
                Reach::Table => Cascade::Keys,
                Reach::File => Cascade::Rest,
            };
            continue;
        }
        let problem = Problem::Toml(reword(error.message, error.line).into());
        let hint = hints::toml_syntax(error.message, error.line, error.column);
        report.add(problem.at(span).hint(hint));
        cascade = Cascade::after(&error);
    }
}

impl<'a> ParserError<'a> {
    fn new(span: Span, message: &'a str, sources: &'a Sources) -> Option<Self> {
        let position = sources.position(span)?;
        let text = position.file.text.as_str();
        let offset = (span.start - position.file.base) as usize;
        let (before, after) = text.split_at_checked(offset).unwrap_or((text, ""));
        Some(ParserError {
            span,
            message,
            line: position.line_text,
            column: position.within_line.start,
            file: text,
            before,
            after,
        })
    }

    /// Its diagnostic, if it is a mistake after which no other error can be trusted.
    fn as_fatal(&self, base: u32) -> Option<Diagnostic> {
        if self.message.contains("recurs") {
            return Some(Problem::TooDeep("tables and lists are nested").at(self.span));
        }
        if let Some(opening) = unclosed_long_text(self.message, self.before) {
            let quotes = opening..opening + 3;
            let hint = format!("end it with {}", &self.before[quotes.clone()]);
            let problem = Problem::Toml("this text is never closed".into());
            return Some(problem.at(Span::new(base, quotes)).hint(hint));
        }
        let header = single_header(self.message, self.line, self.before)?;
        let hint = format!("write `{}`", self.line.trim());
        let problem =
            Problem::Toml("this header needs double brackets, as the later ones have".into());
        Some(problem.at(Span::new(base, header)).hint(hint))
    }
}

impl Cascade {
    fn after(error: &ParserError) -> Cascade {
        let is_about = |words: &[&str]| words.iter().any(|word| error.message.contains(word));
        let opens_bracket = error
            .line
            .split_once('=')
            .is_some_and(|(_, value)| value.trim_start().starts_with(['{', '[']));
        let is_open_quote = is_about(&["invalid basic string", "invalid literal string"]);
        if is_about(&["inline table", "array", "key-value pairs"]) || is_open_quote && opens_bracket
        {
            Cascade::Rest
        } else if is_open_quote || is_about(&["key with no value"]) {
            Cascade::Prose
        } else if is_about(&["duplicate key"]) && has_header(error.line) {
            Cascade::Keys
        } else if is_about(&["escape"]) && !error.line.contains('"') {
            let to_string_end = error.after.find("\"\"\"").unwrap_or(0) as u32;
            Cascade::Escapes(error.span.start.saturating_add(to_string_end))
        } else {
            Cascade::None
        }
    }

    /// Whether `error` only follows from the earlier mistake. `skipped` is the text since the last error's line.
    fn explains(self, error: &ParserError, skipped: &str) -> bool {
        match self {
            Cascade::Prose => !error.line.contains('=') && !has_header(skipped),
            Cascade::Keys => !has_header(skipped),
            Cascade::Escapes(end) => error.span.start < end,
            Cascade::None | Cascade::Rest => false,
        }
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
        "string values must be quoted" if line.trim_end().ends_with('=') => "this key has no value",
        "string values must be quoted" => "this text is not in straight quotes",
        "invalid basic string" | "invalid literal string" if message.ends_with('`') => {
            "this text is never closed"
        }
        "duplicate key" if has_header(line) => "this table is declared twice",
        "duplicate key" => "this key is set twice",
        _ => message,
    }
}
