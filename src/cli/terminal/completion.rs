//! Tab completion: a verb at the start of a command, and after it a thing in sight.

use rustyline::completion::Completer;
use rustyline::highlight::Highlighter;
use rustyline::hint::Hinter;
use rustyline::validate::Validator;
use rustyline::{Context, Helper};

use crate::world::words::fold;

#[derive(Default)]
pub struct Words {
    pub verbs: Vec<String>,
    pub nouns: Vec<String>,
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
        let before = line[..cursor].trim_end_matches(char::is_alphanumeric);
        let typed = fold(&line[before.len()..cursor]);
        let starts_command =
            before.trim_end().is_empty() || before.trim_end().ends_with(['.', ';']);
        let words = if starts_command {
            &self.verbs
        } else {
            &self.nouns
        };
        let found: Vec<String> = words
            .iter()
            .filter(|word| word.starts_with(&*typed))
            .map(|word| format!("{word} "))
            .collect();
        self.has_listed
            .set(self.has_listed.get() || found.len() > 1);
        Ok((before.len(), found))
    }
}

impl Hinter for Words {
    type Hint = String;
}

impl Highlighter for Words {}
impl Validator for Words {}
impl Helper for Words {}
