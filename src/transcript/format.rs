//! The text of a transcript.
//!
//! `> ` starts an input, and the lines after it are the reply. `% seed N` and `% wait SECONDS` give the
//! luck and the timing, and any other line that starts with `%` is a comment. A reply's line that would
//! look like one of these starts with `\`.

use std::fmt;
use std::time::Duration;

/// A reply that stands for whatever the game says.
const ANYTHING: &str = "...";

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Exchange {
    pub comments: Vec<String>,
    /// The time that passes before the input.
    pub wait: Duration,
    /// A line or a key. The opening has none.
    pub input: Option<String>,
    pub reply: String,
    /// Where it starts in its file.
    pub line: usize,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Transcript {
    pub seed: u64,
    /// The opening first.
    pub exchanges: Vec<Exchange>,
}

#[derive(Debug, thiserror::Error)]
#[error("{line}: `% {name}` needs {needs}")]
pub struct Malformed {
    line: usize,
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

/// A line of a reply, as a transcript holds it.
pub(super) fn escaped(line: &str) -> String {
    if line.starts_with(['>', '%', '\\']) {
        format!("\\{line}")
    } else {
        line.into()
    }
}

/// Whether the notes at the top of `text` give a seed, as they do in every transcript that advent writes.
pub fn starts_with_seed(text: &str) -> bool {
    let lines = text.lines().filter(|line| !line.trim().is_empty());
    let mut notes = lines.map_while(|line| line.strip_prefix('%'));
    notes.any(|note| matches!(note.split_whitespace().collect::<Vec<_>>()[..], ["seed", _]))
}

impl Exchange {
    pub fn new(input: Option<&str>, wait: Duration, reply: &str) -> Self {
        Exchange {
            wait,
            input: input.map(|input| input.trim().replace(['\n', '\r'], " ")),
            reply: tidy(reply),
            ..Exchange::default()
        }
    }

    pub fn takes_any_reply(&self) -> bool {
        self.reply == ANYTHING
    }

    pub fn accept_any_reply(&mut self) {
        self.reply = ANYTHING.into();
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
    pub fn parse(text: &str) -> Result<Transcript, Malformed> {
        let (mut seed, mut exchanges) = (0, Vec::new());
        let (mut current, mut next) = (
            Exchange {
                line: 1,
                ..Exchange::default()
            },
            Exchange::default(),
        );
        for (line, text) in (1..).zip(text.lines()) {
            let malformed = |name, needs| Malformed { line, name, needs };
            if let Some(input) = text.strip_prefix('>') {
                let begun = Exchange {
                    input: Some(input.trim().into()),
                    line,
                    ..std::mem::take(&mut next)
                };
                exchanges.push(std::mem::replace(&mut current, begun));
            } else if let Some(note) = text.strip_prefix('%') {
                match note.split_whitespace().collect::<Vec<_>>()[..] {
                    ["seed", number] => {
                        seed = number
                            .parse()
                            .map_err(|_| malformed("seed", "a whole number"))?
                    }
                    ["wait", seconds] => {
                        let wait = seconds
                            .parse()
                            .ok()
                            .and_then(|seconds: f64| Duration::try_from_secs_f64(seconds).ok());
                        let wait = wait.ok_or_else(|| malformed("wait", "a number of seconds"))?;
                        next.wait = next.wait.saturating_add(Duration::from_millis(
                            (wait.as_secs_f64() * 1000.0).round() as u64,
                        ));
                    }
                    _ if exchanges.is_empty() && current.reply.trim().is_empty() => {
                        current.comments.push(note.trim().into())
                    }
                    _ => next.comments.push(note.trim().into()),
                }
            } else {
                current
                    .reply
                    .extend([text.strip_prefix('\\').unwrap_or(text), "\n"]);
            }
        }
        current.comments.append(&mut next.comments);
        exchanges.push(current);
        exchanges
            .iter_mut()
            .for_each(|exchange| exchange.reply = tidy(&exchange.reply));
        Ok(Transcript { seed, exchanges })
    }
}

impl fmt::Display for Exchange {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        if self.input.is_some() {
            writeln!(out)?;
        }
        self.comments
            .iter()
            .try_for_each(|comment| writeln!(out, "{}", format!("% {comment}").trim_end()))?;
        if !self.wait.is_zero() {
            writeln!(out, "% wait {}", self.wait.as_millis() as f64 / 1000.0)?;
        }
        if let Some(input) = &self.input {
            writeln!(out, "{}", format!("> {input}").trim_end())?;
        }
        self.reply
            .lines()
            .try_for_each(|line| writeln!(out, "{}", escaped(line)))
    }
}

impl fmt::Display for Transcript {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        writeln!(out, "% seed {}", self.seed)?;
        self.exchanges
            .iter()
            .try_for_each(|exchange| write!(out, "{exchange}"))
    }
}
