//! Runs a transcript, and marks the words that differ.

use serde::Serialize;
use similar::{ChangeTag, TextDiff};

use super::place::Place;
use crate::game::World;
use crate::tools::{self, Difference};
use crate::transcript::shows_a_win;

/// A test has passed if it has no error and no differences.
#[derive(Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct TestResult {
    file: String,
    /// What is wrong with the transcript, or the fault of the world's that it met.
    error: Option<String>,
    /// Where that fault is.
    place: Option<Place>,
    differences: Vec<ChangedReply>,
    /// Whether the transcript wins the game, and the same commands now do not.
    no_longer_wins: bool,
    /// The transcript with the game's replies in place of those that differ.
    accepted: Option<String>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct ChangedReply {
    line: usize,
    /// The opening has none.
    input: Option<String>,
    expected: Vec<Change>,
    actual: Vec<Change>,
}

/// Some words of a reply.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Change {
    text: String,
    is_changed: bool,
}

pub fn run(world: &World, file: &str, bytes: Vec<u8>) -> TestResult {
    let mut result = TestResult {
        file: file.into(),
        ..TestResult::default()
    };
    let report = match tools::test(world, bytes) {
        Ok(report) => report,
        Err(malformed) => {
            return TestResult {
                error: Some(malformed.to_string()),
                ..result
            };
        }
    };
    if let Some(fault) = &report.fault {
        result.error = Some(format!(
            "Line {} meets a mistake in the world: {}.",
            fault.line, fault.finding.message
        ));
        result.place = fault.finding.start.clone().map(Place::from);
    } else if !report.differences.is_empty() {
        result.accepted = Some(report.blessed());
    }
    result.no_longer_wins =
        shows_a_win(world, &report.expected) && !shows_a_win(world, &report.actual);
    result.differences = report.differences.into_iter().map(marked).collect();
    result
}

fn marked(difference: Difference) -> ChangedReply {
    let diff = TextDiff::from_words(&difference.expected, &difference.actual);
    let side = |other: ChangeTag| {
        let changes = diff
            .iter_all_changes()
            .filter(|change| change.tag() != other);
        changes
            .map(|change| Change {
                text: change.value().into(),
                is_changed: change.tag() != ChangeTag::Equal,
            })
            .collect()
    };
    ChangedReply {
        line: difference.line,
        input: difference.input.clone(),
        expected: side(ChangeTag::Insert),
        actual: side(ChangeTag::Delete),
    }
}
