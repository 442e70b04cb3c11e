//! The pieces of a reply.

use super::BoardView;

/// One piece of a [`Reply`](crate::Reply), for a front end to lay out.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Event {
    /// Prose, which a front end may wrap.
    #[non_exhaustive]
    Text {
        /// The words. An empty line in them starts a paragraph.
        text: String,
    },
    /// The name of a room.
    Heading(String),
    /// Text whose layout must be kept.
    Picture(String),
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
    pub(crate) fn text(text: impl Into<String>) -> Event {
        Event::Text { text: text.into() }
    }

    /// Its words, if it is made of words.
    pub fn words(&self) -> Option<&str> {
        match self {
            Event::Text { text }
            | Event::Heading(text)
            | Event::Picture(text)
            | Event::Choice { text, .. } => Some(text),
            Event::Board(_) | Event::Mention { .. } | Event::Gap => None,
        }
    }
}
