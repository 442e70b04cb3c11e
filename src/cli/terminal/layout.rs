//! Turns a reply into the lines of a terminal.

use crossterm::style::{Color, Stylize};
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use crate::cli::failure::wants_colour;
use crate::world::Colour;
use crate::{BoardView, Event, Square};

/// The widest that prose is set.
const MEASURE: usize = 100;
/// A board of more cells than this scrolls to fit a window. A smaller one is meant to be seen whole.
const MOST_SEEN_WHOLE: usize = 20 * 20;
/// The fewest cells each way of a scrolling board that are worth showing.
const FEWEST_SEEN: usize = 5;

/// Wraps by display width. A word longer than the line is broken, so no text is lost.
pub fn wrap(text: &str, columns: usize) -> Vec<String> {
    let options =
        textwrap::Options::new(columns.max(2)).wrap_algorithm(textwrap::WrapAlgorithm::FirstFit);
    textwrap::wrap(text, options)
        .into_iter()
        .map(String::from)
        .collect()
}

/// The rows that `text` and the cursor after it take. A wide character that does not fit starts the next row.
pub fn rows_filled(text: &str, columns: usize) -> usize {
    let (rows, used) =
        text.chars()
            .filter_map(|letter| letter.width())
            .fold((1, 0), |(rows, used), width| {
                if used + width > columns {
                    (rows + 1, width)
                } else {
                    (rows, used + width)
                }
            });
    rows + usize::from(used == columns)
}

/// The lines for a window of `columns` by `rows`. Prose keeps to a readable width, however wide that is.
pub fn lines<'a>(
    pieces: impl Iterator<Item = &'a Event>,
    (columns, rows): (usize, usize),
) -> Vec<String> {
    let measure = columns.min(MEASURE);
    let piece = |piece: &Event| match piece {
        Event::Text { text } | Event::Choice { text, .. } => wrap(text, measure),
        Event::Heading(name) => wrap(name, measure)
            .into_iter()
            .map(|line| line.bold().to_string())
            .collect(),
        Event::Picture(art) => art.lines().map(String::from).collect(),
        Event::Board(view) => fitted(view, (columns, rows))
            .unwrap_or_else(|| [board(view).0, caption(view, columns)].concat()),
        Event::Gap => vec![String::new()],
        Event::Mention { .. } => Vec::new(),
    };
    pieces.flat_map(piece).collect()
}

/// The board and its caption within `columns` by `rows`, if they can be made to fit.
pub fn fitted(view: &BoardView, (columns, rows): (usize, usize)) -> Option<Vec<String>> {
    let caption = caption(view, columns);
    let (rows, (lines, width)) = (rows.checked_sub(caption.len())?, board(view));
    if width <= columns && lines.len() <= rows {
        return Some([lines, caption].concat());
    }
    let border = usize::from(view.grid);
    let across = columns.saturating_sub(border) / ((width - border) / view.columns).max(1);
    let down = rows.saturating_sub(border) / (1 + border);
    let can_scroll = !view.is_whole || view.squares.len() > MOST_SEEN_WHOLE;
    (can_scroll && across.min(down) >= FEWEST_SEEN)
        .then(|| [board(&view.cropped(down, across)).0, caption].concat())
}

fn caption(view: &BoardView, columns: usize) -> Vec<String> {
    if view.caption.is_empty() {
        Vec::new()
    } else {
        wrap(&view.caption, columns)
    }
}

/// The board's lines, and how many columns they take.
fn board(view: &BoardView) -> (Vec<String>, usize) {
    let lines = view.lines();
    let width = lines.first().map_or(0, |line| {
        line.iter()
            .map(|square| square.glyph)
            .collect::<String>()
            .width()
    });
    let in_colour = wants_colour(&std::io::stdout());
    let run = |squares: &[Square]| {
        let text: String = squares.iter().map(|square| square.glyph).collect();
        match squares[0].colour.filter(|_| in_colour) {
            Some(Colour::Grey) => text.with(Color::DarkGrey).to_string(),
            Some(colour) => text.with(shade(colour)).bold().to_string(),
            None => text,
        }
    };
    (
        lines
            .iter()
            .map(|line| {
                line.chunk_by(|one, next| one.colour == next.colour)
                    .map(run)
                    .collect()
            })
            .collect(),
        width,
    )
}

fn shade(colour: Colour) -> Color {
    match colour {
        Colour::Red => Color::DarkRed,
        Colour::Green => Color::DarkGreen,
        Colour::Yellow => Color::DarkYellow,
        Colour::Blue => Color::Blue,
        Colour::Magenta => Color::DarkMagenta,
        Colour::Cyan => Color::DarkCyan,
        Colour::White => Color::White,
        Colour::Grey => Color::DarkGrey,
    }
}
