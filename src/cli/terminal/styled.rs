//! Wraps prose that has styles. Each row turns its own styles on and off, so anything may come between two rows.

use std::ops::Range;

use crossterm::style::Stylize;
use textwrap::core::{Word, break_words};
use textwrap::word_splitters::split_words;
use textwrap::wrap_algorithms::wrap_first_fit;
use textwrap::{WordSeparator, WordSplitter};

use crate::Run;

/// The rows of `runs`, wrapped to `columns`. Fixed width is broken only where it meets the edge of the `window`.
pub fn wrap(runs: &[Run], columns: usize, window: usize) -> Vec<String> {
    let mut rows = Vec::new();
    for line in lines(runs) {
        let ranges = line.rows(columns.max(2), window.max(2));
        rows.extend(ranges.into_iter().map(|range| line.draw(range)));
    }
    rows
}

/// Cuts the runs at their line breaks.
fn lines(runs: &[Run]) -> Vec<Line<'_>> {
    let mut lines = Vec::new();
    let mut line = Line::default();
    for run in runs {
        for (index, part) in run.text.split('\n').enumerate() {
            if index > 0 {
                lines.push(std::mem::take(&mut line));
            }
            let start = line.text.len();
            line.text.push_str(part);
            line.spans.push((start..line.text.len(), run));
        }
    }
    lines.push(line);
    lines
}

/// Text with no line break in it.
#[derive(Default)]
struct Line<'a> {
    text: String,
    /// The bytes of `text` in order, each range with the run that gives its style.
    spans: Vec<(Range<usize>, &'a Run)>,
}

impl<'a> Line<'a> {
    /// The span that holds the byte `at`, and those after it.
    fn spans_from(&self, at: usize) -> &[(Range<usize>, &'a Run)] {
        &self.spans[self.spans.partition_point(|(range, _)| range.end <= at)..]
    }

    fn is_fixed(&self, at: usize) -> bool {
        let span = self.spans_from(at).first();
        span.is_some_and(|(_, run)| run.fixed_width)
    }

    /// The words that plain prose would be cut into, but with each stretch of fixed width as one word.
    fn words(&self, columns: usize) -> Vec<Word<'_>> {
        let plain = WordSeparator::new().find_words(&self.text);
        let plain = break_words(split_words(plain, &WordSplitter::HyphenSplitter), columns);
        let mut words = Vec::new();
        let mut start = 0;
        let mut end = 0;
        for word in plain {
            end += length(&word);
            if end > start && !(self.is_fixed(end - 1) && self.is_fixed(end)) {
                words.push(Word::from(&self.text[start..end]));
                start = end;
            }
        }
        words
    }

    /// The bytes of each row, without the spaces at its end.
    fn rows(&self, columns: usize, window: usize) -> Vec<Range<usize>> {
        let words = break_words(self.words(columns), window);
        let mut rows = Vec::new();
        let mut start = 0;
        for row in wrap_first_fit(&words, &[columns as f64]) {
            let end = start + row.iter().map(length).sum::<usize>();
            let spaces = row.last().map_or(0, |word| word.whitespace.len());
            rows.push(start..end - spaces);
            start = end;
        }
        rows
    }

    fn draw(&self, row: Range<usize>) -> String {
        let mut drawn = String::new();
        for (range, run) in self.spans_from(row.start) {
            if range.start >= row.end {
                break;
            }
            let mut part = self.text[range.start.max(row.start)..range.end.min(row.end)].stylize();
            if run.bold {
                part = part.bold();
            }
            if run.italic {
                part = part.italic();
            }
            drawn += &part.to_string();
        }
        drawn
    }
}

/// The bytes of a word and of the spaces after it.
fn length(word: &Word) -> usize {
    word.word.len() + word.whitespace.len()
}
