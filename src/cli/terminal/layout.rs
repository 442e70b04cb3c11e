//! Turns a reply into the lines of a terminal.

use crossterm::style::{Color, Stylize};
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use super::styled;
use crate::cli::console::wants_colour;
use crate::world::Colour;
use crate::{BoardView, Event, Square};

/// The widest that prose is set.
const PROSE_COLUMNS: usize = 100;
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
    let mut rows = 1;
    let mut used = 0;
    for width in text.chars().filter_map(|letter| letter.width()) {
        if used + width > columns {
            rows += 1;
            used = 0;
        }
        used += width;
    }
    rows + usize::from(used == columns)
}

/// The lines for a window of `columns` by `rows`. Prose keeps to a readable width, however wide that is.
pub fn lines<'a>(
    events: impl Iterator<Item = &'a Event>,
    (columns, rows): (usize, usize),
) -> Vec<String> {
    let prose_columns = columns.min(PROSE_COLUMNS);
    let lines_of = |event: &Event| match event {
        Event::Text { runs, .. } if !runs.is_empty() => styled::wrap(runs, prose_columns, columns),
        Event::Text { text, .. } | Event::Choice { text, .. } => wrap(text, prose_columns),
        Event::Heading(name) => wrap(name, prose_columns)
            .into_iter()
            .map(|line| line.bold().to_string())
            .collect(),
        Event::Picture(art) => art.lines().map(String::from).collect(),
        Event::Image(image) if image.alt.is_empty() => Vec::new(),
        Event::Image(image) => wrap(&image.alt, prose_columns),
        Event::Board(view) => fitted(view, (columns, rows))
            .unwrap_or_else(|| [board(view).0, caption(view, columns)].concat()),
        Event::Gap => vec![String::new()],
        Event::Mention { .. } => Vec::new(),
    };
    events.flat_map(lines_of).collect()
}

/// The board and its caption within `columns` by `rows`, if they can be made to fit.
pub fn fitted(view: &BoardView, (columns, rows): (usize, usize)) -> Option<Vec<String>> {
    let caption = caption(view, columns);
    let rows = rows.checked_sub(caption.len())?;
    let (lines, width) = board(view);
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
    let width = lines.first().map_or(0, |line| glyphs(line).width());
    let in_colour = wants_colour(&std::io::stdout());
    let draw = if in_colour { coloured_glyphs } else { glyphs };
    (lines.iter().map(|line| draw(line)).collect(), width)
}

fn glyphs(squares: &[Square]) -> String {
    squares.iter().map(|square| square.glyph).collect()
}

/// The squares' glyphs, with one escape code for each run of one colour.
fn coloured_glyphs(squares: &[Square]) -> String {
    let mut line = String::new();
    for run in squares.chunk_by(|one, next| one.colour == next.colour) {
        let text = glyphs(run);
        line += &match run[0].colour {
            Some(Colour::Grey) => text.with(Color::DarkGrey).to_string(),
            Some(colour) => text.with(terminal_colour(colour)).bold().to_string(),
            None => text,
        };
    }
    line
}

fn terminal_colour(colour: Colour) -> Color {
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
