//! `--bless`: puts the game's replies into a transcript, once it is sure that the file is one of this world's.

use std::path::Path;

use super::suites::owner_of;
use crate::cli::failure::Failure;
use crate::cli::files::write_atomically;
use crate::cli::kinds::{Toml, has_ending};
use crate::cli::worlds::Origin;
use crate::diagnostic::EncodingDoubt;
use crate::source::{Decoded, normalise};
use crate::transcript::{self, Transcript, stamp};

/// A transcript's file, with what it expects and what the game said.
pub struct Replayed<'a> {
    pub path: &'a Path,
    pub file: &'a Decoded,
    pub expected: &'a Transcript,
    pub actual: &'a Transcript,
}

impl Replayed<'_> {
    /// Why the file must not be rewritten with the replies of the world at `origin`, if it must not.
    pub fn objection(&self, origin: &Origin) -> Option<String> {
        if !self.is_transcript() {
            return Some(
                "it does not look like a transcript; if it is one, make `% seed 0` its first line"
                    .into(),
            );
        }
        if let Some((doubt @ EncodingDoubt::Malformed(_), _)) = self.file.doubt {
            return Some(format!("{doubt}; save it as UTF-8"));
        }
        let owner = owner_of(self.path)?;
        let is_own = match origin {
            Origin::Disk(world) => world.canonicalize().ok() == owner.canonicalize().ok(),
            Origin::Bundled(_) => false,
        };
        (!is_own).then(|| format!("its name makes it a transcript of `{}`", owner.display()))
    }

    /// Any text can be replayed, so this looks for signs that the file was meant to be.
    fn is_transcript(&self) -> bool {
        let text = normalise(self.file.text.clone());
        if text.contains('\0') || matches!(Toml::of_text(&text), Toml::Main | Toml::Other) {
            return false;
        }
        let is_named_so = self
            .path
            .canonicalize()
            .is_ok_and(|real| has_ending(&real, "transcript"));
        if is_named_so || transcript::starts_with_seed(&text) {
            return true;
        }
        // Otherwise it must start as this game does, or be a list of commands that has no replies yet.
        let exchanges = &self.expected.exchanges;
        let opens_alike =
            !exchanges[0].reply.is_empty() && exchanges[0].reply == self.actual.exchanges[0].reply;
        exchanges.len() > 1
            && (opens_alike || exchanges.iter().all(|exchange| exchange.reply.is_empty()))
    }

    /// Rewrites the replies that differ. The file keeps its line ends, and is written as UTF-8.
    pub fn bless(&self) -> Result<(), Failure> {
        let raw = &self.file.text;
        let text = normalise(raw.clone());
        let mut amended = transcript::amend(&text, self.expected, self.actual);
        if stamp::is_intact(&text) {
            amended = stamp::apply(&amended);
        }
        let mark = if raw.starts_with('\u{feff}') {
            "\u{feff}"
        } else {
            ""
        };
        let contents = format!("{mark}{}", amended.replace('\n', line_end(raw)));
        write_atomically(self.path, contents.as_bytes())
            .map_err(|error| Failure::file("write", self.path, &error))
    }
}

/// The line end that most of the lines of `text` have.
fn line_end(text: &str) -> &'static str {
    let feeds = text.matches('\n').count();
    if feeds == 0 && text.contains('\r') {
        "\r"
    } else if 2 * text.matches("\r\n").count() > feeds {
        "\r\n"
    } else {
        "\n"
    }
}
