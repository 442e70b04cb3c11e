//! The pieces of a reply.

use std::sync::Arc;

use super::BoardView;
use crate::world::{Image, Picture, Style};

/// A stretch of text that is all in one style.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Run {
    /// The words.
    pub text: String,
    /// Whether they are in bold.
    pub bold: bool,
    /// Whether they are in italics.
    pub italic: bool,
    /// Whether they are in fixed width. Their spaces must then be kept, and their lines not wrapped.
    pub fixed_width: bool,
}

impl Run {
    /// Adds `text` in all of `styles` to the end of `runs`.
    pub(crate) fn extend(runs: &mut Vec<Run>, text: &str, styles: &[Style]) {
        let run = Run {
            text: text.into(),
            bold: styles.contains(&Style::Bold),
            italic: styles.contains(&Style::Italics),
            fixed_width: styles.contains(&Style::FixedWidth),
        };
        match runs.last_mut() {
            _ if text.is_empty() => {}
            Some(last) if last.style() == run.style() => last.text.push_str(text),
            _ => runs.push(run),
        }
    }

    pub(crate) fn is_plain(&self) -> bool {
        self.style() == [false; 3]
    }

    fn style(&self) -> [bool; 3] {
        [self.bold, self.italic, self.fixed_width]
    }
}

/// One piece of a [`Reply`](crate::Reply), for a front end to lay out.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Event {
    /// Prose, which a front end may wrap.
    #[non_exhaustive]
    Text {
        /// The words. An empty line in them starts a paragraph.
        text: String,
        /// The same words with their styles, one run after another. There are none if the words are all plain.
        runs: Vec<Run>,
    },
    /// The name of a room.
    Heading(String),
    /// Text whose layout must be kept.
    Picture(String),
    /// An image. A front end that cannot show it shows its `alt` as prose.
    Image(Arc<Image>),
    /// The part of a board that is in view.
    Board(Box<BoardView>),
    /// One line of a numbered list of topics or answers.
    #[non_exhaustive]
    Choice {
        /// What to type in order to pick it.
        number: usize,
        /// The world's words for it.
        label: String,
        /// The whole line, with its number.
        text: String,
    },
    /// The reply has named a thing that the player did not know of. It has no text of its own.
    #[non_exhaustive]
    Mention {
        /// The thing's id.
        id: String,
    },
    /// An empty line.
    Gap,
}

impl Event {
    pub(crate) fn picture(picture: &Picture) -> Event {
        match picture {
            Picture::Art(art) => Event::Picture(art.clone()),
            Picture::Image(image) => Event::Image(image.clone()),
        }
    }

    pub(crate) fn text(text: impl Into<String>) -> Event {
        Event::Text {
            text: text.into(),
            runs: Vec::new(),
        }
    }

    /// Its words, if it is made of words. An image's are its `alt`.
    pub fn words(&self) -> Option<&str> {
        match self {
            Event::Text { text, .. }
            | Event::Heading(text)
            | Event::Picture(text)
            | Event::Choice { text, .. } => Some(text),
            Event::Image(image) => Some(&image.alt),
            Event::Board(_) | Event::Mention { .. } | Event::Gap => None,
        }
    }
}
