//! One input with its reply, and how a transcript writes them.

use std::fmt;
use std::time::Duration;

/// A reply that stands for whatever the game says.
pub const ANYTHING: &str = "...";

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Exchange {
    pub comments: Vec<String>,
    /// The time that passes before the input.
    pub wait: Duration,
    pub manner: Manner,
    /// A line or a key. The opening has none.
    pub input: Option<String>,
    pub reply: String,
    /// Where it starts in its file.
    pub line: usize,
}

/// How an input was given.
#[derive(Clone, Debug, Default, PartialEq)]
pub enum Manner {
    /// As a key if the game was waiting for one, and otherwise as a line.
    #[default]
    Usual,
    /// As a line, though the game was waiting for a key. A page's buttons do this.
    Line,
    /// By a page's Undo button, which works even where the world has no word for it. The input is empty.
    UndoButton,
    /// By opening the save with this text, without a command. The input is empty.
    Save(String),
}

/// The first line of a transcript that starts with a game's opening.
pub fn seed_line(seed: u64) -> String {
    format!("% seed {seed}\n")
}

/// An input as a transcript holds it.
pub fn one_line(input: &str) -> String {
    input.trim().replace(['\n', '\r'], " ")
}

/// What goes before a line of a reply, so that it is not taken for an input or a comment.
pub fn escape_for(line: &str) -> &'static str {
    if line.starts_with(['>', '%', '\\']) {
        "\\"
    } else {
        ""
    }
}

impl fmt::Display for Exchange {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        if self.input.is_some() {
            writeln!(out)?;
        }
        for comment in &self.comments {
            writeln!(out, "{}", format!("% {comment}").trim_end())?;
        }
        if !self.wait.is_zero() {
            // Whole numbers spare a page's module the code that formats fractions.
            let seconds = format!("{}.{:03}", self.wait.as_secs(), self.wait.subsec_millis());
            let shortest = seconds.trim_end_matches('0').trim_end_matches('.');
            writeln!(out, "% wait {shortest}")?;
        }
        match &self.manner {
            Manner::Usual => {}
            Manner::Line => writeln!(out, "% input: line")?,
            Manner::UndoButton => writeln!(out, "% input: undo button")?,
            Manner::Save(json) => writeln!(out, "% input: save {json}")?,
        }
        match self.input.as_deref() {
            None => {}
            Some("") => writeln!(out, ">")?,
            Some(input) => writeln!(out, "> {input}")?,
        }
        for line in self.reply.lines() {
            writeln!(out, "{}{}", escape_for(line), line.trim_end())?;
        }
        Ok(())
    }
}
