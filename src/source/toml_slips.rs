//! Names the slip behind an error of the TOML parser's, where the lines around it show what was meant.

use std::ops::Range;

use super::line_slips;
use crate::diagnostic::{Diagnostic, Problem, Span};

/// What files start with that are no plain text, and what to call them.
const OTHER_FORMATS: [(&str, &str); 6] = [
    ("{\\rtf", "rich text (RTF)"),
    ("PK\u{3}\u{4}", "a word processor's document, or a zip file"),
    ("ÐÏ\u{11}à", "a word processor's document"),
    ("%PDF", "a PDF"),
    ("<!DOCTYPE", "a web page"),
    ("<html", "a web page"),
];
const COMMENT_MARKS: [&str; 4] = ["//", "/*", "--", ";"];
const SCRIPT_KEYS: [&str; 6] = [
    "do",
    "after",
    "on_enter",
    "on_leave",
    "on_start",
    "on_defeat",
];

/// How much of what follows a slip the parser misreads because of it.
#[derive(Clone, Copy, PartialEq)]
pub enum Reach {
    Line,
    Table,
    File,
}

/// The error for a file that is not plain text at all.
pub fn other_format(text: &str, base: u32) -> Option<Diagnostic> {
    let starts = |start: &str| {
        text.get(..start.len())
            .is_some_and(|own| own.eq_ignore_ascii_case(start))
    };
    let (_, name) = OTHER_FORMATS.iter().find(|(start, _)| starts(start))?;
    let hint = "save it as plain text; in TextEdit, choose Format, Make Plain Text first";
    let problem = Problem::Toml(format!("this file is {name}, and a world is plain text"));
    Some(problem.at(Span::new(base, 0..0)).hint(hint.to_string()))
}

/// A file's lines, one of which has an error.
pub struct Lines<'t> {
    text: &'t str,
    base: u32,
    /// The bytes of each, without its end.
    ranges: Vec<Range<usize>>,
    faulty: usize,
}

impl<'t> Lines<'t> {
    /// The error is at byte `offset` of `text`.
    pub fn new(text: &'t str, base: u32, offset: usize) -> Self {
        let mut ranges = Vec::new();
        let mut start = 0;
        for line in text.split('\n') {
            ranges.push(start..start + line.len());
            start += line.len() + 1;
        }
        let faulty = ranges.partition_point(|range| range.start <= offset) - 1;
        Lines {
            text,
            base,
            ranges,
            faulty,
        }
    }

    /// The slip that has made the parser give `message` at `span`.
    pub fn slip(&self, message: &str, span: Span) -> Option<(Diagnostic, Reach)> {
        if !message.contains("duplicate key") {
            return self
                .foreign_comment()
                .or_else(|| self.transcript())
                .or_else(|| self.backslash_in_a_path(span))
                .or_else(|| self.nearly_toml(span));
        }
        if self.is_a_header(self.faulty) {
            return self.table_pasted_twice(span);
        }
        self.forgotten_rules_header()
            .or_else(|| self.second_script(span))
    }

    fn line(&self, index: usize) -> &'t str {
        &self.text[self.ranges[index].clone()]
    }

    fn span(&self, range: Range<usize>) -> Span {
        Span::new(self.base, range)
    }

    fn is_a_header(&self, index: usize) -> bool {
        let line = self.line(index).trim();
        line.starts_with('[') && line.ends_with(']') && !line.contains(['=', ','])
    }

    fn key_and_value(&self, index: usize) -> Option<(&'t str, &'t str)> {
        let (key, value) = self.line(index).split_once('=')?;
        Some((key.trim(), value.trim()))
    }

    fn has_key(&self, index: usize, wanted: &str) -> bool {
        self.key_and_value(index)
            .is_some_and(|(key, _)| key == wanted)
    }

    /// The lines of the table that has this line, from its header up to the next one.
    fn table_around(&self, index: usize) -> Range<usize> {
        let start = (0..=index)
            .rfind(|&line| self.is_a_header(line))
            .unwrap_or(0);
        let end = (index + 1..self.ranges.len()).find(|&line| self.is_a_header(line));
        start..end.unwrap_or(self.ranges.len())
    }

    fn foreign_comment(&self) -> Option<(Diagnostic, Reach)> {
        let line = self.line(self.faulty);
        let is_outside_quotes = |&at: &usize| {
            ['"', '\'']
                .iter()
                .any(|&quote| line[..at].trim_end().ends_with(quote))
                || !line[..at].contains(['"', '\''])
        };
        let is_apart = |&at: &usize| at == 0 || line[..at].ends_with([' ', '\t']);
        let (at, mark) = COMMENT_MARKS.iter().find_map(|mark| {
            let mut places = line.match_indices(mark).map(|(at, _)| at);
            Some((
                places.find(|at| is_apart(at) && is_outside_quotes(at))?,
                *mark,
            ))
        })?;
        let start = self.ranges[self.faulty].start + at;
        let span = self.span(start..start + mark.len());
        let error = Problem::Toml(format!("a comment cannot start with `{mark}`")).at(span);
        if mark == "/*" && !line.contains("*/") {
            return Some((
                error.hint("start each line of it with `#`".to_string()),
                Reach::Table,
            ));
        }
        Some((
            error.hint("start it with `#`".to_string()).fix(span, "#"),
            Reach::Line,
        ))
    }

    /// The faulty line is no key, and a line that starts with a prompt follows before any key does.
    fn transcript(&self) -> Option<(Diagnostic, Reach)> {
        let mut prose =
            (self.faulty..self.ranges.len()).take_while(|&line| self.key_and_value(line).is_none());
        prose
            .find(|&line| self.line(line).starts_with('>') && !self.line(line).starts_with(">>"))?;
        let problem = Problem::Toml("this is a transcript of play, and no part of a world".into());
        let hint = "delete it, or keep it beside the world in a file that ends in .transcript, for `advent test`";
        Some((
            problem
                .at(self.span(self.ranges[self.faulty].clone()))
                .hint(hint.to_string()),
            Reach::File,
        ))
    }

    fn backslash_in_a_path(&self, span: Span) -> Option<(Diagnostic, Reach)> {
        let line = self.line(self.faulty);
        let is_a_path = [".toml", ".png", ".jpg", ".jpeg", ".gif", ".webp"]
            .iter()
            .any(|ending| line.contains(&format!("{ending}\"")));
        let error = (is_a_path && line.contains('\\')).then(|| backslash_error(span))?;
        let whole = self.span(self.ranges[self.faulty].clone());
        Some((error.fix(whole, with_slashes(line)), Reach::Line))
    }

    fn nearly_toml(&self, span: Span) -> Option<(Diagnostic, Reach)> {
        let line = self.line(self.faulty);
        let (problem, mended) =
            line_slips::mend(line).filter(|_| toml::de::DeTable::parse(line).is_err())?;
        let reach = if mended.starts_with('[') {
            Reach::Table
        } else {
            Reach::Line
        };
        let error = Problem::Toml(problem.into())
            .at(span)
            .hint(format!("write `{mended}`"));
        Some((
            error.fix(self.span(self.ranges[self.faulty].clone()), mended),
            reach,
        ))
    }

    /// Two tables under one header that have a key in common. If they are the same, it is certain that one can go.
    fn table_pasted_twice(&self, span: Span) -> Option<(Diagnostic, Reach)> {
        let header = self.line(self.faulty).trim();
        let older =
            self.table_around((0..self.faulty).find(|&line| self.line(line).trim() == header)?);
        let newer = self.table_around(self.faulty);
        let mut keys = newer.clone().filter_map(|line| self.key_and_value(line));
        if ["[rules]", "[events]"].contains(&header)
            || !keys.any(|(key, _)| older.clone().any(|line| self.has_key(line, key)))
        {
            return None;
        }
        let hint = "if this is a newer version of it, delete the older; if it is another, give it another id";
        let mut error = Problem::Toml("this table is declared twice".into())
            .at(span)
            .related(self.span(self.ranges[older.start].clone()), "the older one")
            .hint(hint.to_string());
        let bytes = |lines: &Range<usize>| {
            self.ranges[lines.start].start
                ..self
                    .ranges
                    .get(lines.end)
                    .map_or(self.text.len(), |next| next.start)
        };
        if self.text[bytes(&older)].trim() == self.text[bytes(&newer)].trim() {
            error = error.fix(self.span(bytes(&older)), "");
        }
        Some((error, Reach::Table))
    }

    /// A key is set twice because a rule has been written under another table, or under another rule.
    fn forgotten_rules_header(&self) -> Option<(Diagnostic, Reach)> {
        let table = self.table_around(self.faulty);
        let names_an_action = |&line: &usize| {
            self.key_and_value(line)
                .is_some_and(|(key, value)| key == "on" && value.starts_with(['"', '\'', '[']))
        };
        let own = usize::from(self.line(table.start).trim() == "[[rules]]");
        let line = (table.start..=self.faulty)
            .filter(names_an_action)
            .nth(own)?;
        // Two `on` keys with no other between them were meant for one rule.
        if self.has_key(line.checked_sub(1)?, "on") {
            return None;
        }
        let start = self.ranges[line].start;
        let at = start + self.line(line).find("on")?;
        Some((
            missing_header("rules", self.span(at..at + 2), self.span(start..start)),
            Reach::Table,
        ))
    }

    /// A second `do` or `when`, which was meant to add to the first.
    fn second_script(&self, span: Span) -> Option<(Diagnostic, Reach)> {
        let (key, value) = self.key_and_value(self.faulty)?;
        let mut table = self.table_around(self.faulty);
        let lacks_on = self.line(table.start).trim() == "[[rules]]"
            && !table.any(|line| self.has_key(line, "on"));
        let (joint, hint) = match key {
            "when" if lacks_on => {
                let hint =
                    "the action that a rule is about goes in `on`, and its condition in `when`";
                let error = Problem::Toml("this key is set twice".into()).at(span);
                return Some((error.hint(hint.to_string()), Reach::Line));
            }
            "when" => (
                " and ",
                "join the conditions in one `when`, with `and`".to_string(),
            ),
            _ if SCRIPT_KEYS.contains(&key) => (
                "; ",
                format!(
                    "put all the statements in one `{key}`, with `;` or a new line between them"
                ),
            ),
            _ => return None,
        };
        let above = self
            .faulty
            .checked_sub(1)
            .filter(|&above| self.has_key(above, key))?;
        let mut error = Problem::Toml("this key is set twice".into())
            .at(span)
            .hint(hint);
        let (_, first) = self.key_and_value(above)?;
        let read = |value: &str| {
            Some(
                toml::de::DeValue::parse(value)
                    .ok()?
                    .into_inner()
                    .as_str()?
                    .to_string(),
            )
        };
        if let (Some(first), Some(second)) = (read(first), read(value))
            && ![&first, &second]
                .iter()
                .any(|text| text.contains(" or ") || text.contains('#'))
        {
            let joined = serde_json::Value::from(format!("{first}{joint}{second}"));
            let both = self.ranges[above].start..self.ranges[self.faulty].end;
            error = error.fix(self.span(both), format!("{key} = {joined}"));
        }
        Some((error, Reach::Line))
    }
}

/// The error for a rule or an event that starts at `key` with no header, which belongs at `place`.
pub fn missing_header(list: &str, key: Span, place: Span) -> Diagnostic {
    let one = list.trim_end_matches('s');
    Problem::Toml(format!("this {one} has no header"))
        .at(key)
        .hint(format!(
            "put `[[{list}]]` on a line above it; each {one} needs its own"
        ))
        .fix(place, format!("[[{list}]]\n"))
}

pub fn backslash_error(span: Span) -> Diagnostic {
    Problem::Toml("inside \"…\" a backslash starts an escape".into())
        .at(span)
        .hint("write `/` between folders, on Windows too".to_string())
}

pub fn with_slashes(path: &str) -> String {
    path.replace("\\\\", "/").replace('\\', "/")
}
