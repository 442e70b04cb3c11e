//! `--bless` rewrites a file only once it is sure that the file is one of this world's transcripts.

use std::path::Path;

use super::suites::owner_of;
use crate::cli::kinds::{Toml, has_ending};
use crate::cli::worlds::Origin;
use crate::diagnostic::EncodingDoubt;
use crate::source::normalise;
use crate::tools::TestReport;
use crate::transcript;

/// Why the file at `path` must not be rewritten with the replies of the world at `origin`, if it must not.
pub fn objection(path: &Path, report: &TestReport, origin: &Origin) -> Option<String> {
    if !is_transcript(path, report) {
        return Some(
            "it does not look like a transcript; if it is one, make `% seed 0` its first line"
                .into(),
        );
    }
    if let Some((doubt @ EncodingDoubt::Malformed(_), _)) = report.file.doubt {
        return Some(format!("{doubt}; save it as UTF-8"));
    }
    let owner = owner_of(path)?;
    let is_own = match origin {
        Origin::Disk(world) => world.canonicalize().ok() == owner.canonicalize().ok(),
        Origin::Bundled(_) => false,
    };
    (!is_own).then(|| format!("its name makes it a transcript of `{}`", owner.display()))
}

/// Any text can be replayed, so this looks for signs that the file was meant to be.
fn is_transcript(path: &Path, report: &TestReport) -> bool {
    let text = normalise(report.file.text.clone());
    if text.contains('\0') || matches!(Toml::of_text(&text), Toml::Main | Toml::Other) {
        return false;
    }
    let is_named_so = path
        .canonicalize()
        .is_ok_and(|real| has_ending(&real, "transcript"));
    if is_named_so || transcript::starts_with_seed(&text) {
        return true;
    }
    // Otherwise it must start as this game does, or be a list of commands that has no replies yet.
    let exchanges = &report.expected.exchanges;
    let opening = &exchanges[0].reply;
    let opens_alike = !opening.is_empty() && *opening == report.actual.exchanges[0].reply;
    let has_no_replies = exchanges.iter().all(|exchange| exchange.reply.is_empty());
    exchanges.len() > 1 && (opens_alike || has_no_replies)
}
