//! Reads the text of a transcript.
//!
//! `> ` starts an input, and the lines after it are the reply. `% seed N` and `% wait SECONDS` give the
//! luck and the timing, `% input:` says how the next input was given, and any other line that starts with `%` is a comment.
//! A reply's line that would
//! look like one of these starts with `\`.

use std::fmt;
use std::time::Duration;

use super::exchange::{ANYTHING, Exchange, Manner, one_line, seed_line};

#[derive(Clone, Debug, PartialEq)]
pub struct Transcript {
    pub seed: u64,
    /// The opening first.
    pub exchanges: Vec<Exchange>,
}

/// A `% seed` or `% wait` line of a transcript whose value cannot be read.
#[derive(Debug, thiserror::Error)]
#[error("{line}: `% {name}` needs {needs}")]
pub struct MalformedTranscript {
    /// The line, counted from 1.
    pub line: usize,
    name: &'static str,
    needs: &'static str,
}

/// A reply without the space that editors add and strip.
fn tidy(reply: &str) -> String {
    let lines: Vec<&str> = reply
        .trim_end()
        .lines()
        .map(str::trim_end)
        .skip_while(|line| line.is_empty())
        .collect();
    unicode_normalization::UnicodeNormalization::nfc(lines.join("\n").chars()).collect()
}

/// Whether a line gives the seed, a wait or a comment.
pub(super) fn is_note(line: &str) -> bool {
    line.starts_with('%')
}

/// Whether the notes at the top of `text` give a seed, as they do in every transcript that advent writes from a game's start.
#[cfg(feature = "cli")]
pub fn starts_with_seed(text: &str) -> bool {
    let lines = text.lines().filter(|line| !line.trim().is_empty());
    let mut notes = lines.map_while(|line| line.strip_prefix('%'));
    notes.any(|note| matches!(note.split_whitespace().collect::<Vec<_>>()[..], ["seed", _]))
}

impl Exchange {
    pub fn new(input: Option<&str>, wait: Duration, reply: &str) -> Self {
        Exchange {
            wait,
            input: input.map(one_line),
            reply: tidy(reply),
            ..Exchange::default()
        }
    }

    pub fn takes_any_reply(&self) -> bool {
        self.reply == ANYTHING
    }

    /// The same exchange with what the game really said, unless it takes anything.
    pub fn answered(&self, reply: &str) -> Self {
        Exchange {
            reply: if self.takes_any_reply() {
                ANYTHING.into()
            } else {
                tidy(reply)
            },
            ..self.clone()
        }
    }
}

impl Transcript {
    /// Whether it has no opening, because it goes on from a save.
    pub fn starts_from_a_save(&self) -> bool {
        match &self.exchanges[..] {
            [opening, first, ..] => {
                opening.reply.is_empty() && matches!(first.manner, Manner::Save(_))
            }
            _ => false,
        }
    }

    pub fn parse(text: &str) -> Result<Transcript, MalformedTranscript> {
        let mut seed = 0;
        let mut exchanges = Vec::new();
        let mut current = Exchange {
            line: 1,
            ..Exchange::default()
        };
        // Waits and comments come before the input that they belong to, so they gather here.
        let mut next = Exchange::default();
        for (line, text) in (1..).zip(text.lines()) {
            if let Some(input) = text.strip_prefix('>') {
                next.input = Some(input.trim().into());
                next.line = line;
                exchanges.push(current);
                current = std::mem::take(&mut next);
            } else if let Some(note) = text.strip_prefix('%') {
                let is_at_top = exchanges.is_empty() && current.reply.trim().is_empty();
                match Note::parse(note, line)? {
                    Note::Seed(number) => seed = number,
                    Note::Wait(wait) => next.wait = next.wait.saturating_add(wait),
                    Note::Manner(manner) => next.manner = manner,
                    Note::Comment(comment) if is_at_top => current.comments.push(comment),
                    Note::Comment(comment) => next.comments.push(comment),
                }
            } else {
                current.reply += text.strip_prefix('\\').unwrap_or(text);
                current.reply.push('\n');
            }
        }
        current.comments.append(&mut next.comments);
        exchanges.push(current);
        for exchange in &mut exchanges {
            exchange.reply = tidy(&exchange.reply);
        }
        Ok(Transcript { seed, exchanges })
    }
}

/// A line that starts with `%`.
enum Note {
    Seed(u64),
    Wait(Duration),
    Manner(Manner),
    Comment(String),
}

impl Note {
    /// Reads the `text` after the `%` on this `line`.
    fn parse(text: &str, line: usize) -> Result<Note, MalformedTranscript> {
        let malformed = |name, needs| MalformedTranscript { line, name, needs };
        match text.split_whitespace().collect::<Vec<_>>()[..] {
            ["seed", number] => number
                .parse()
                .map(Note::Seed)
                .map_err(|_| malformed("seed", "a whole number")),
            ["wait", seconds] => parse_seconds(seconds)
                .map(Note::Wait)
                .ok_or_else(|| malformed("wait", "a number of seconds")),
            ["input:", "line"] => Ok(Note::Manner(Manner::Line)),
            ["input:", "undo", "button"] => Ok(Note::Manner(Manner::UndoButton)),
            ["input:", "save", json, ..] if json.starts_with('{') => {
                let save = text.trim_start_matches(|letter| letter != '{');
                Ok(Note::Manner(Manner::Save(save.trim_end().into())))
            }
            _ => Ok(Note::Comment(text.trim().into())),
        }
    }
}

/// A number of seconds, to the nearest millisecond.
fn parse_seconds(text: &str) -> Option<Duration> {
    let exact = Duration::try_from_secs_f64(text.parse().ok()?).ok()?;
    let milliseconds = (exact.as_secs_f64() * 1000.0).round();
    Some(Duration::from_millis(milliseconds as u64))
}

impl fmt::Display for Transcript {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(&seed_line(self.seed))?;
        for exchange in &self.exchanges {
            write!(out, "{exchange}")?;
        }
        Ok(())
    }
}
