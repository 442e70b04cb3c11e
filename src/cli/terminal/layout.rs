//! Turns a reply into the lines of a terminal.

use crossterm::style::{Color, Stylize};
use unicode_width::UnicodeWidthStr;

use crate::cli::failure::wants_colour;
use crate::engine::{BoardView, Output, Square};
use crate::world::Colour;

/// Wraps by display width. A word longer than the line is broken, so no text is lost.
pub fn wrap(text: &str, columns: usize) -> Vec<String> {
    let options = textwrap::Options::new(columns.max(2)).wrap_algorithm(textwrap::WrapAlgorithm::FirstFit);
    textwrap::wrap(text, options).into_iter().map(String::from).collect()
}

pub fn lines<'a>(pieces: impl Iterator<Item = &'a Output>, columns: usize) -> Vec<String> {
    let piece = |piece: &Output| match piece {
        Output::Text(text) => wrap(text, columns),
        Output::Heading(name) => wrap(name, columns).into_iter().map(|line| line.bold().to_string()).collect(),
        Output::Picture(art) => art.lines().map(String::from).collect(),
        Output::Board(view) => [board(view).0, caption(view, columns)].concat(),
        Output::Gap => vec![String::new()],
    };
    pieces.flat_map(piece).collect()
}

pub fn caption(view: &BoardView, columns: usize) -> Vec<String> {
    if view.caption.is_empty() { Vec::new() } else { wrap(&view.caption, columns) }
}

/// The board's lines, and how many columns they take.
pub fn board(view: &BoardView) -> (Vec<String>, usize) {
    let lines = view.lines();
    let width = lines.first().map_or(0, |line| line.iter().map(|square| square.glyph).collect::<String>().width());
    let in_colour = wants_colour(&std::io::stdout());
    let run = |squares: &[Square]| {
        let text: String = squares.iter().map(|square| square.glyph).collect();
        match squares[0].colour.filter(|_| in_colour) {
            Some(Colour::Grey) => text.with(Color::DarkGrey).to_string(),
            Some(colour) => text.with(shade(colour)).bold().to_string(),
            None => text,
        }
    };
    (lines.iter().map(|line| line.chunk_by(|one, next| one.colour == next.colour).map(run).collect()).collect(), width)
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
