//! The picture of a board.

use std::ops::Range;

use super::{Engine, Flow, Output};
use crate::world::{Board, Colour, Id, Quality};

/// The most cells of a board that are drawn at once.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Window {
    pub rows: u32,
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

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Square {
    pub glyph: char,
    pub colour: Option<Colour>,
}

impl Square {
    const BLANK: Square = Square {
        glyph: ' ',
        colour: None,
    };
}

/// The part of a board that is in view.
#[derive(Clone, Debug, PartialEq)]
pub struct BoardView {
    pub columns: usize,
    /// Row by row.
    pub squares: Vec<Square>,
    pub grid: bool,
    /// Whether this is all of the board.
    pub is_whole: bool,
    /// The player's row and column in the view, if they are on this board.
    pub player: Option<(usize, usize)>,
    /// The world's `status`, which goes under the board.
    pub caption: String,
}

/// As many as `shown` of `size` places, with `centre` as near their middle as the ends allow.
fn around(centre: usize, shown: usize, size: usize) -> Range<usize> {
    let shown = shown.clamp(1, size);
    let start = centre.saturating_sub(shown / 2).min(size - shown);
    start..start + shown
}

impl BoardView {
    /// At most `rows` by `columns` of the view, around the player.
    pub fn cropped(&self, rows: usize, columns: usize) -> BoardView {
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

    /// The lines of the picture, with the rules of its grid and with every square as wide as the widest.
    pub fn lines(&self) -> Vec<Vec<Square>> {
        let width =
            |square: &Square| unicode_width::UnicodeWidthChar::width(square.glyph).unwrap_or(1);
        let widest = self.squares.iter().map(width).max().unwrap_or(1);
        let line = |glyph| Square {
            glyph,
            colour: Some(Colour::Grey),
        };
        let bar = || self.grid.then_some(line('|'));
        let padded = |square: &Square| {
            std::iter::once(*square)
                .chain(std::iter::repeat_n(line(' '), widest - width(square)))
                .chain(bar())
        };
        let cell_rule = std::iter::repeat_n(line('-'), widest).chain([line('+')]);
        let rule = self.grid.then(|| {
            std::iter::once(line('+'))
                .chain(cell_rule.cycle().take(self.columns * (widest + 1)))
                .collect::<Vec<_>>()
        });
        let rows = self.squares.chunks(self.columns).map(|row| {
            bar()
                .into_iter()
                .chain(row.iter().flat_map(padded))
                .collect()
        });
        rule.clone()
            .into_iter()
            .chain(rows.flat_map(|row| std::iter::once(row).chain(rule.clone())))
            .collect()
    }
}

impl Engine<'_> {
    pub(super) fn show_board(&mut self, board: Id) -> Flow {
        if self.record.quiet {
            return Ok(());
        }
        let view = self.view(self.board(board)?, self.record.window)?;
        self.emit(Output::Board(Box::new(view)))
    }

    /// Draws the player's board before the words from `said` on, unless a script has drawn one.
    pub fn draw_board_at(&mut self, said: usize) -> Flow {
        let Some(cell) = self.here().map(|here| self.world.cell(here))? else {
            return Ok(());
        };
        if self.record.output[said..]
            .iter()
            .any(|output| matches!(output, Output::Board(_)))
        {
            return Ok(());
        }
        let words = self.record.output.split_off(said);
        self.show_board(cell.board.id)?;
        self.record.output.extend(words);
        Ok(())
    }

    /// The cells of `board` that fit in `window`, around the player if they are on it. In the dark, only the player.
    pub fn view(&mut self, board: &Board, window: Window) -> Flow<BoardView> {
        let here = self.here()?;
        let player = board
            .locate(here)
            .map(|cell| (cell.row as usize, cell.column as usize));
        let (row, column) = player.unwrap_or_default();
        let rows = around(row, window.rows as usize, board.rows as usize);
        let columns = around(column, window.columns as usize, board.columns as usize);
        let id = |row: usize, column: usize| {
            Id(board.first.0 + row as u32 * board.columns + column as u32)
        };
        let cells = rows
            .clone()
            .flat_map(|row| columns.clone().map(move |column| id(row, column)));
        let is_dark = player.is_some() && self.is_dark()?;
        let square = |cell| match () {
            () if !is_dark => self.square(cell, here),
            () if cell == here => self.figure(Id::PLAYER).unwrap_or(Square::BLANK),
            () => Square::BLANK,
        };
        let squares: Vec<Square> = cells.map(square).collect();
        self.spend(squares.len())?;
        let caption = self
            .world
            .settings
            .status
            .as_ref()
            .map(|status| self.prose(status))
            .transpose()?
            .unwrap_or_default();
        Ok(BoardView {
            columns: columns.len(),
            is_whole: squares.len() == board.size() as usize,
            squares,
            grid: board.grid,
            player: player.map(|_| (row - rows.start, column - columns.start)),
            caption,
        })
    }

    /// How a thing is drawn, if it is.
    fn figure(&self, thing: Id) -> Option<Square> {
        let entity = self.world.entity(thing);
        Some(Square {
            glyph: entity.glyph.or((thing == Id::PLAYER).then_some('@'))?,
            colour: entity.colour,
        })
    }

    /// NPCs are drawn over the player, over items, over the cell.
    fn square(&mut self, cell: Id, here: Id) -> Square {
        let (world, tile) = (self.world, self.world.entity(cell));
        let things = self
            .store
            .contents(cell)
            .into_iter()
            .chain((cell == here).then_some(Id::PLAYER));
        let layer = |id: Id| {
            (
                world.has(id, Quality::Npc),
                id == Id::PLAYER,
                !world.has(id, Quality::Fixed),
            )
        };
        let figures = things.filter_map(|thing| Some((thing, self.figure(thing)?)));
        let Some((top, figure)) = figures.max_by_key(|&(thing, _)| layer(thing)) else {
            return Square {
                glyph: tile.glyph.unwrap_or(' '),
                colour: tile.colour,
            };
        };
        match world
            .room(cell)
            .and_then(|room| room.glyphs.iter().find(|(thing, _)| *thing == top))
        {
            Some(&(_, glyph)) => Square {
                glyph,
                colour: tile.colour.or(figure.colour),
            },
            None => figure,
        }
    }
}
