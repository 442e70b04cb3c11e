//! The picture of a board.

use std::ops::Range;

use unicode_width::UnicodeWidthChar;

use crate::world::Colour;

/// The most cells of a board that are drawn at once.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Window {
    /// The most cells down.
    pub rows: u32,
    /// The most cells across.
    pub columns: u32,
}

impl Default for Window {
    fn default() -> Self {
        Window {
            rows: 24,
            columns: 39,
        }
    }
}

/// How one cell of a board is drawn.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Square {
    /// Its character.
    pub glyph: char,
    /// Its colour, if it has one of its own.
    pub colour: Option<Colour>,
}

impl Square {
    pub(crate) const BLANK: Square = Square {
        glyph: ' ',
        colour: None,
    };

    fn ruling(glyph: char) -> Square {
        Square {
            glyph,
            colour: Some(Colour::Grey),
        }
    }

    fn width(&self) -> usize {
        self.glyph.width().unwrap_or(1)
    }
}

/// The part of a board that is in view.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct BoardView {
    /// How many squares each row has.
    pub columns: usize,
    /// The squares, row by row.
    pub squares: Vec<Square>,
    /// Whether lines are ruled between the squares.
    pub grid: bool,
    /// Whether this is all of the board.
    pub is_whole: bool,
    /// The player's row and column in the view, from 0, if they are on this board.
    pub player: Option<(usize, usize)>,
    /// The world's `status`, which goes under the board.
    pub caption: String,
}

/// A run of at most `shown` out of `0..size`, with `centre` as near its middle as the ends allow.
pub fn around(centre: usize, shown: usize, size: usize) -> Range<usize> {
    let shown = shown.clamp(1, size);
    let start = centre.saturating_sub(shown / 2).min(size - shown);
    start..start + shown
}

impl BoardView {
    /// At most `rows` by `columns` of the view, around the player.
    #[cfg(feature = "cli")]
    pub(crate) fn cropped(&self, rows: usize, columns: usize) -> BoardView {
        let (row, column) = self.player.unwrap_or_default();
        let rows = around(row, rows, self.squares.len() / self.columns);
        let columns = around(column, columns, self.columns);
        let kept = self
            .squares
            .chunks(self.columns)
            .take(rows.end)
            .skip(rows.start);
        let squares: Vec<Square> = kept
            .flat_map(|row| &row[columns.clone()])
            .copied()
            .collect();
        BoardView {
            columns: columns.len(),
            is_whole: self.is_whole && squares.len() == self.squares.len(),
            squares,
            grid: self.grid,
            player: self
                .player
                .map(|_| (row - rows.start, column - columns.start)),
            caption: self.caption.clone(),
        }
    }

    /// The lines of the picture in fixed-width type, with any grid, and with every square as wide as the widest.
    pub fn lines(&self) -> Vec<Vec<Square>> {
        let widest = self.squares.iter().map(Square::width).max().unwrap_or(1);
        let bar = self.grid.then_some(Square::ruling('|'));
        let rule = self.grid.then(|| self.rule(widest));
        let mut lines = Vec::from_iter(rule.clone());
        for row in self.squares.chunks(self.columns.max(1)) {
            let mut line = Vec::from_iter(bar);
            for square in row {
                line.push(*square);
                line.extend(std::iter::repeat_n(
                    Square::ruling(' '),
                    widest - square.width(),
                ));
                line.extend(bar);
            }
            lines.push(line);
            lines.extend(rule.clone());
        }
        lines
    }

    /// The picture and its caption as plain text.
    pub(crate) fn to_text(&self) -> String {
        let mut lines: Vec<String> = Vec::new();
        for line in self.lines() {
            let glyphs: String = line.iter().map(|square| square.glyph).collect();
            lines.push(glyphs.trim_end().into());
        }
        if !self.caption.is_empty() {
            lines.push(self.caption.clone());
        }
        lines.join("\n")
    }

    /// The line between two rows of a grid.
    fn rule(&self, square_width: usize) -> Vec<Square> {
        let mut rule = vec![Square::ruling('+')];
        for _ in 0..self.columns {
            rule.extend(std::iter::repeat_n(Square::ruling('-'), square_width));
            rule.push(Square::ruling('+'));
        }
        rule
    }
}
