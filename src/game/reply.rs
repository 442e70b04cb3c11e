//! What a game says to one line of input.

use std::borrow::Cow;

use super::SaveEvent;
use crate::diagnostic::{Diagnostic, printable};
use crate::engine::{Outcome, Output};

/// The game's answer to one line of input. It holds no control character but the line break.
#[derive(Clone, Debug)]
pub struct Reply {
    pub(crate) output: Vec<Output>,
    pub(crate) prompt: String,
    pub(crate) fault: Option<Box<Diagnostic>>,
    pub(crate) save_events: Vec<SaveEvent>,
    outcome: Outcome,
}

fn clean(text: &mut String) {
    if let Cow::Owned(cleaned) = printable(text) {
        *text = cleaned;
    }
}

impl Reply {
    pub(crate) fn new(
        mut output: Vec<Output>,
        outcome: Outcome,
        mut prompt: String,
        fault: Option<Box<Diagnostic>>,
    ) -> Self {
        for piece in &mut output {
            match piece {
                Output::Text(text) | Output::Heading(text) | Output::Picture(text) => clean(text),
                Output::Board(view) => clean(&mut view.caption),
                Output::Gap => {}
            }
        }
        clean(&mut prompt);
        Reply {
            output,
            prompt,
            fault,
            save_events: Vec::new(),
            outcome,
        }
    }

    /// What became of the input.
    pub fn outcome(&self) -> Outcome {
        self.outcome
    }

    /// The reply as plain, unwrapped text.
    pub fn text(&self) -> String {
        let mut text = String::new();
        self.write(&mut text);
        text.pop();
        text
    }

    /// The pieces to show, with an empty line before each heading and none doubled or at either end.
    pub(crate) fn pieces(&self) -> impl Iterator<Item = &Output> {
        let (mut rest, mut follows_piece) = (&self.output[..], false);
        std::iter::from_fn(move || {
            let gaps = rest
                .iter()
                .position(|piece| !matches!(piece, Output::Gap))?;
            rest = &rest[gaps..];
            follows_piece = !(follows_piece && (gaps > 0 || matches!(rest[0], Output::Heading(_))));
            if follows_piece {
                rest.split_off_first()
            } else {
                Some(&Output::Gap)
            }
        })
    }

    /// Appends the reply to `text` as piped play shows it, with the prompt after an empty line if `goes_on`.
    pub(crate) fn write_with_prompt(&self, text: &mut String, goes_on: bool) {
        self.write(text);
        if goes_on {
            text.push_str(if self.output.is_empty() { "" } else { "\n" });
            text.push_str(&self.prompt);
        }
    }

    /// Appends the reply to `text`, each line ended.
    pub(crate) fn write(&self, text: &mut String) {
        for piece in self.pieces() {
            match piece {
                Output::Text(words) | Output::Heading(words) | Output::Picture(words) => {
                    text.push_str(words)
                }
                Output::Board(view) => {
                    let lines = view
                        .lines()
                        .into_iter()
                        .map(|line| line.iter().map(|square| square.glyph).collect::<String>());
                    let caption = Some(view.caption.clone()).filter(|caption| !caption.is_empty());
                    text.push_str(
                        &lines
                            .map(|line| line.trim_end().into())
                            .chain(caption)
                            .collect::<Vec<String>>()
                            .join("\n"),
                    );
                }
                Output::Gap => {}
            }
            text.push('\n');
        }
    }
}
