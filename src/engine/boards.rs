//! What scripts can do to a whole board, and the picture of one.

use std::ops::Range;

use super::scope::Nouns;
use super::{Engine, Flow, Noun, Output, Slot};
use crate::diagnostic::{Problem, limits};
use crate::world::{Board, Colour, Id, Quality};

/// The most cells of a board that are drawn at once.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Window {
    pub rows: u32,
    pub columns: u32,
}

impl Default for Window {
    fn default() -> Self {
        Window { rows: 24, columns: 39 }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Square {
    pub glyph: char,
    pub colour: Option<Colour>,
}

impl Square {
    const BLANK: Square = Square { glyph: ' ', colour: None };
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
        let kept = self.squares.chunks(self.columns).take(rows.end).skip(rows.start);
        let squares: Vec<Square> = kept.flat_map(|row| &row[columns.clone()]).copied().collect();
        BoardView {
            columns: columns.len(),
            is_whole: self.is_whole && squares.len() == self.squares.len(),
            squares,
            grid: self.grid,
            player: self.player.map(|_| (row - rows.start, column - columns.start)),
            caption: self.caption.clone(),
        }
    }

    /// The lines of the picture, with the rules of its grid and with every square as wide as the widest.
    pub fn lines(&self) -> Vec<Vec<Square>> {
        let width = |square: &Square| unicode_width::UnicodeWidthChar::width(square.glyph).unwrap_or(1);
        let widest = self.squares.iter().map(width).max().unwrap_or(1);
        let line = |glyph| Square { glyph, colour: Some(Colour::Grey) };
        let bar = || self.grid.then_some(line('|'));
        let padded = |square: &Square| {
            std::iter::once(*square).chain(std::iter::repeat_n(line(' '), widest - width(square))).chain(bar())
        };
        let cell_rule = std::iter::repeat_n(line('-'), widest).chain([line('+')]);
        let rule = self.grid.then(|| {
            std::iter::once(line('+')).chain(cell_rule.cycle().take(self.columns * (widest + 1))).collect::<Vec<_>>()
        });
        let rows =
            self.squares.chunks(self.columns).map(|row| bar().into_iter().chain(row.iter().flat_map(padded)).collect());
        rule.clone().into_iter().chain(rows.flat_map(|row| std::iter::once(row).chain(rule.clone()))).collect()
    }
}

impl<'w> Engine<'w> {
    fn board(&self, id: Id) -> Flow<&'w Board> {
        let wrong = || Problem::WrongKind { name: self.world.label(id), actual: "no board", expected: "a board" };
        self.world.board(id).map_or_else(|| self.fault(wrong()), Ok)
    }

    /// The things on a board's cells, in id order.
    pub(super) fn on_board(&mut self, board: Id) -> Flow<Nouns> {
        let (world, board) = (self.world, self.board(board)?);
        let mut found = Nouns::new();
        self.spend(world.entities.len())?;
        for (id, _) in world.things().filter(|&(id, _)| id != Id::PLAYER) {
            found.extend(self.pieces(id, board)?);
        }
        Ok(found)
    }

    /// The thing, or its piles, if on `board`.
    fn pieces(&mut self, thing: Id, board: &Board) -> Flow<Nouns> {
        if !self.world.has(thing, Quality::Counted) {
            return Ok(self.is_in(thing, board.id).then_some(Noun::of(thing)).into_iter().collect());
        }
        let piles = self.store.piles(thing);
        self.spend(piles.len())?;
        let pile = |pile| Noun { id: thing, pile, amount: self.store.get(Slot::Count(thing, pile)) };
        Ok(piles.into_iter().filter(|&cell| board.contains(cell)).map(pile).collect())
    }

    /// Puts `count` of a thing on cells drawn at random, none a wall or the player's.
    pub(super) fn scatter(&mut self, count: i64, thing: Id, board: Id) -> Flow {
        let (board, here) = (self.board(board)?, self.here()?);
        self.spend(board.layout.len() / 8)?;
        let cells = (0..board.layout.len() as u32).map(|offset| Id(board.first.0 + offset));
        let listed: Vec<Id> = cells.filter(|&cell| cell != here && !board.is_wall(cell)).collect();
        let free =
            if board.layout.is_empty() { board.size() - u32::from(board.contains(here)) } else { listed.len() as u32 };
        if free > 0 {
            self.spend(count.clamp(0, limits::STEPS as i64 + 1) as usize)?;
        }
        for _ in 0..count {
            if free == 0 {
                return self.fault(Problem::BoardFull(self.world.label(board.id)));
            }
            let drawn = self.pick(free.into()) as u32;
            let counted_off =
                Id(board.first.0 + drawn + u32::from(board.contains(here) && board.first.0 + drawn >= here.0));
            self.move_thing(Noun::of(thing), listed.get(drawn as usize).copied().unwrap_or(counted_off))?;
        }
        Ok(())
    }

    pub(super) fn clear(&mut self, thing: Id, board: Id) -> Flow {
        self.pieces(thing, self.board(board)?)?.into_iter().try_for_each(|piece| self.move_thing(piece, Id::NOWHERE))
    }

    /// Puts back what a board started with: its own things, and exactly its piles.
    pub(super) fn reset(&mut self, board: Id) -> Flow {
        let (world, board) = (self.world, self.board(board)?);
        self.spend(world.entities.len())?;
        for (id, thing) in world.things() {
            if world.has(id, Quality::Counted) {
                self.clear(id, board.id)?;
            } else if board.contains(thing.start()) {
                self.move_thing(Noun::of(id), thing.start())?;
            }
            self.spend(thing.counts.len())?;
            for &(cell, amount) in thing.counts.iter().filter(|(cell, _)| board.contains(*cell)) {
                self.put(Noun { amount, ..Noun::of(id) }, cell)?;
            }
        }
        Ok(())
    }

    pub(super) fn show_board(&mut self, board: Id) -> Flow {
        if self.record.quiet {
            return Ok(());
        }
        let view = self.view(self.board(board)?, self.record.window)?;
        self.emit(Output::Board(Box::new(view)))
    }

    /// Draws the player's board before the words from `said` on, unless a script has drawn one.
    pub fn draw_board_at(&mut self, said: usize) -> Flow {
        let Some(cell) = self.here().map(|here| self.world.cell(here))? else { return Ok(()) };
        if self.record.output[said..].iter().any(|output| matches!(output, Output::Board(_))) {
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
        let player = board.locate(here).map(|cell| (cell.row as usize, cell.column as usize));
        let (row, column) = player.unwrap_or_default();
        let rows = around(row, window.rows as usize, board.rows as usize);
        let columns = around(column, window.columns as usize, board.columns as usize);
        let id = |row: usize, column: usize| Id(board.first.0 + row as u32 * board.columns + column as u32);
        let cells = rows.clone().flat_map(|row| columns.clone().map(move |column| id(row, column)));
        let is_dark = player.is_some() && self.is_dark()?;
        let square = |cell| match () {
            () if !is_dark => self.square(cell, here),
            () if cell == here => self.figure(Id::PLAYER).unwrap_or(Square::BLANK),
            () => Square::BLANK,
        };
        let squares: Vec<Square> = cells.map(square).collect();
        self.spend(squares.len())?;
        let caption =
            self.world.settings.status.as_ref().map(|status| self.prose(status)).transpose()?.unwrap_or_default();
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
        Some(Square { glyph: entity.glyph.or((thing == Id::PLAYER).then_some('@'))?, colour: entity.colour })
    }

    /// NPCs are drawn over the player, over items, over the cell.
    fn square(&mut self, cell: Id, here: Id) -> Square {
        let (world, tile) = (self.world, self.world.entity(cell));
        let things = self.store.contents(cell).into_iter().chain((cell == here).then_some(Id::PLAYER));
        let layer = |id: Id| (world.has(id, Quality::Npc), id == Id::PLAYER, !world.has(id, Quality::Fixed));
        let figures = things.filter_map(|thing| Some((thing, self.figure(thing)?)));
        let Some((top, figure)) = figures.max_by_key(|&(thing, _)| layer(thing)) else {
            return Square { glyph: tile.glyph.unwrap_or(' '), colour: tile.colour };
        };
        match world.room(cell).and_then(|room| room.glyphs.iter().find(|(thing, _)| *thing == top)) {
            Some(&(_, glyph)) => Square { glyph, colour: tile.colour.or(figure.colour) },
            None => figure,
        }
    }
}
