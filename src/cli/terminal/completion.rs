//! Tab completion: a verb at the start of a command, and after it a thing in sight.

use rustyline::completion::Completer;
use rustyline::highlight::Highlighter;
use rustyline::hint::Hinter;
use rustyline::validate::Validator;
use rustyline::{Context, Helper};

use crate::game::view;

#[derive(Default)]
pub struct Words {
    pub completer: Option<view::Completer>,
    /// Whether several choices may have been printed under the prompt.
    pub has_listed: std::cell::Cell<bool>,
}

impl Completer for Words {
    type Candidate = String;

    fn complete(
        &self,
        line: &str,
        cursor: usize,
        _: &Context,
    ) -> rustyline::Result<(usize, Vec<String>)> {
        let Some(completer) = &self.completer else {
            return Ok((cursor, Vec::new()));
        };
        let view::Completion { before, words } = completer.complete(&line[..cursor]);
        // `before` may end in a space that the line lacks.
        let kept = if line[..cursor].starts_with(&before) {
            before.len()
        } else {
            before.trim_end().len()
        };
        let gap = &before[kept..];
        let found: Vec<String> = words.iter().map(|word| format!("{gap}{word} ")).collect();
        self.has_listed
            .set(self.has_listed.get() || found.len() > 1);
        Ok((kept, found))
    }
}

impl Hinter for Words {
    type Hint = String;
}

impl Highlighter for Words {}
impl Validator for Words {}
impl Helper for Words {}
