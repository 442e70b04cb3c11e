//! The parts of a reply, as a page draws them.

use serde::Serialize;

use crate::game::{BoardView, Event, Run};
use crate::world::Colour;

/// An [`Event`] that shows.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "kind", rename_all = "lowercase")]
pub enum Piece {
    Text {
        text: String,
        #[serde(skip_serializing_if = "Option::is_none")]
        #[cfg_attr(test, ts(optional))]
        runs: Option<Vec<StyledText>>,
    },
    Heading {
        text: String,
    },
    Picture {
        text: String,
    },
    Image {
        id: String,
        alt: String,
    },
    Board(Board),
    Gap,
}

impl Piece {
    pub fn of(event: &Event) -> Option<Piece> {
        Some(match event {
            Event::Text { text, runs } => Piece::Text {
                text: text.clone(),
                runs: (!runs.is_empty()).then(|| runs.iter().map(StyledText::of).collect()),
            },
            Event::Choice { text, .. } => Piece::Text {
                text: text.clone(),
                runs: None,
            },
            Event::Heading(text) => Piece::Heading { text: text.clone() },
            Event::Picture(text) => Piece::Picture { text: text.clone() },
            Event::Image(image) => Piece::Image {
                id: image.id.clone(),
                alt: image.alt.clone(),
            },
            Event::Board(view) => Piece::Board(Board::of(view)),
            Event::Gap => Piece::Gap,
            Event::Mention { .. } => return None,
        })
    }
}

/// A [`Run`]. Text that is all plain has none.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct StyledText {
    text: String,
    bold: bool,
    italic: bool,
    fixed: bool,
}

impl StyledText {
    fn of(run: &Run) -> StyledText {
        StyledText {
            text: run.text.clone(),
            bold: run.bold,
            italic: run.italic,
            fixed: run.fixed_width,
        }
    }
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Board {
    /// Each square's glyph and colour.
    rows: Vec<Vec<(char, Option<Colour>)>>,
    grid: bool,
    player: Option<(usize, usize)>,
    caption: String,
}

impl Board {
    pub fn of(view: &BoardView) -> Board {
        let rows = view.squares.chunks(view.columns.max(1));
        Board {
            rows: rows
                .map(|row| {
                    row.iter()
                        .map(|square| (square.glyph, square.colour))
                        .collect()
                })
                .collect(),
            grid: view.grid,
            player: view.player,
            caption: view.caption.clone(),
        }
    }
}
