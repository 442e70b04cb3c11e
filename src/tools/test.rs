//! Replays a transcript, and compares the replies.

use crate::diagnostic::Finding;
use crate::game::World;
use crate::source::{Decoded, normalise};
use crate::transcript::{self, Coverage, MalformedTranscript, Site, Transcript, stamp};

/// How one transcript's replay went. It has passed if there is no fault and no difference.
#[non_exhaustive]
pub struct TestReport {
    /// The first fault of the world's that the replay met.
    pub fault: Option<TranscriptFault>,
    /// The replies that are not what the transcript expects, in order.
    pub differences: Vec<Difference>,
    pub(crate) file: Decoded,
    pub(crate) expected: Transcript,
    pub(crate) actual: Transcript,
    coverage: Coverage,
}

/// A mistake in the world that a transcript's input ran into.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct TranscriptFault {
    /// The input's line in the transcript.
    pub line: usize,
    /// The mistake, and where it is in the world.
    pub finding: Finding,
}

/// A reply that is not what a transcript expects.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Difference {
    /// The input's line in the transcript.
    pub line: usize,
    /// The line or key that was played. The opening has none.
    pub input: Option<String>,
    /// The transcript's reply.
    pub expected: String,
    /// The game's reply.
    pub actual: String,
}

/// How many of a world's rooms, rules, events, topics and branches its transcripts reach.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct CoverageReport {
    /// How many the world has.
    pub total: usize,
    /// Each that was never reached, as its location, its kind and its first line of source.
    pub missed: Vec<String>,
}

/// Replays the transcript whose file holds `bytes`.
pub fn test(world: &World, bytes: Vec<u8>) -> Result<TestReport, MalformedTranscript> {
    let file = Decoded::new(bytes);
    let expected = Transcript::parse(&normalise(file.text.clone()))?;
    let replay = transcript::replay(world, &expected);
    let fault = replay.first_fault.map(|(line, fault)| TranscriptFault {
        line,
        finding: Finding::new(&fault, &world.compiled.sources),
    });
    Ok(TestReport {
        fault,
        differences: differences(&expected, &replay.actual),
        file,
        expected,
        actual: replay.actual,
        coverage: replay.coverage,
    })
}

fn differences(expected: &Transcript, actual: &Transcript) -> Vec<Difference> {
    let pairs = expected.exchanges.iter().zip(&actual.exchanges);
    pairs
        .filter(|(expected, actual)| expected.reply != actual.reply)
        .map(|(expected, actual)| Difference {
            line: expected.line,
            input: expected.input.clone(),
            expected: expected.reply.clone(),
            actual: actual.reply.clone(),
        })
        .collect()
}

/// What the `reports` of a world's transcripts have reached between them.
pub fn coverage(world: &World, reports: &[TestReport]) -> CoverageReport {
    let sites = Site::all_with_varying_text(&world.compiled);
    let missed = sites
        .iter()
        .filter(|site| !reports.iter().any(|report| report.coverage.has(site)))
        .map(|site| site.describe(&world.compiled))
        .collect();
    CoverageReport {
        total: sites.len(),
        missed,
    }
}

impl TestReport {
    /// The transcript's text with the game's replies in place of those that differ.
    /// It keeps its comments, its line ends and any byte-order mark.
    pub fn blessed(&self) -> String {
        let raw = &self.file.text;
        let text = normalise(raw.clone());
        let mut amended = transcript::amend(&text, &self.expected, &self.actual);
        if stamp::is_intact(&text) {
            amended = stamp::apply(&amended);
        }
        if raw.starts_with('\u{feff}') {
            amended.insert(0, '\u{feff}');
        }
        amended.replace('\n', usual_line_end(raw))
    }
}

/// The line end that most of the lines of `text` have.
fn usual_line_end(text: &str) -> &'static str {
    let line_feeds = text.matches('\n').count();
    if line_feeds == 0 && text.contains('\r') {
        "\r"
    } else if 2 * text.matches("\r\n").count() > line_feeds {
        "\r\n"
    } else {
        "\n"
    }
}
