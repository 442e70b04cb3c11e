//! What ends a command early, and the exit status that it gives.

use std::io::{self, Write};
use std::process::ExitCode;

use super::console::wants_colour;
use crate::LoadError;
use crate::diagnostic::printable;

#[derive(Debug)]
pub enum Failure {
    World(LoadError),
    /// Something is wrong with a file, in these words.
    File(String),
    Io(io::Error),
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        Failure::Io(error)
    }
}

impl Failure {
    pub fn file(action: &str, path: &std::path::Path, error: &io::Error) -> Self {
        Failure::File(format!(
            "cannot {action} `{}`: {}",
            path.display(),
            reason(error)
        ))
    }

    /// The message, as it suits standard error.
    pub fn render(&self) -> String {
        self.render_in(wants_colour(&io::stderr()))
    }

    pub fn render_in(&self, colour: bool) -> String {
        match self {
            Failure::World(error) => error.render(colour),
            Failure::File(message) => format!("error: {}", printable(message)),
            Failure::Io(error) => format!("error: {}", reason(error)),
        }
    }

    pub fn report(self) -> ExitCode {
        if matches!(&self, Failure::Io(error) if error.kind() == io::ErrorKind::BrokenPipe) {
            return ExitCode::SUCCESS;
        }
        warn(&self.render());
        ExitCode::FAILURE
    }
}

/// Writes a line to standard error. If that fails there is nobody left to tell.
pub fn warn(message: &str) {
    writeln!(io::stderr(), "{message}").unwrap_or_default();
}

/// The system's words for `error`, without its number.
pub fn reason(error: &io::Error) -> String {
    let text = error.to_string();
    let words = text.split(" (os error").next().unwrap_or_default();
    words
        .chars()
        .take(1)
        .flat_map(char::to_lowercase)
        .chain(words.chars().skip(1))
        .collect()
}
