//! What scripts can do to a whole board, and the picture of one.

use super::scope::Nouns;
use super::{Engine, Flow, Noun, Output, Slot};
use crate::diagnostic::Problem;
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

/// The part of a board that is in view.
#[derive(Clone, Debug, PartialEq)]
pub struct BoardView {
    pub columns: usize,
    /// Row by row.
    pub squares: Vec<Square>,
    pub grid: bool,
    /// Whether this is all of the board.
    pub is_whole: bool,
    /// The world's `status`, which goes under the board.
    pub caption: String,
}

impl BoardView {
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

    /// The cells of `board` that fit in `window`, around the player if they are on it.
    pub fn view(&mut self, board: &Board, window: Window) -> Flow<BoardView> {
        let centre = board.locate(self.here()?).map_or((0, 0), |cell| (cell.row, cell.column));
        let range = |centre: u32, shown: u32, size: u32| {
            let shown = shown.clamp(1, size);
            let start = centre.saturating_sub(shown / 2).min(size - shown);
            start..start + shown
        };
        let (rows, columns) =
            (range(centre.0, window.rows, board.rows), range(centre.1, window.columns, board.columns));
        let cells =
            rows.flat_map(|row| columns.clone().map(move |column| Id(board.first.0 + row * board.columns + column)));
        let squares: Vec<Square> = cells.map(|cell| self.square(cell)).collect();
        self.spend(squares.len())?;
        let caption =
            self.world.settings.status.as_ref().map(|status| self.prose(status)).transpose()?.unwrap_or_default();
        Ok(BoardView {
            columns: columns.len(),
            is_whole: squares.len() == board.size() as usize,
            squares,
            grid: board.grid,
            caption,
        })
    }

    /// NPCs are drawn over the player, over items, over the cell.
    fn square(&mut self, cell: Id) -> Square {
        let (world, tile) = (self.world, self.world.entity(cell));
        let mut things = self.store.contents(cell);
        if !things.is_empty() && self.here().is_ok_and(|here| here == cell) {
            things.push(Id::PLAYER);
        }
        let glyph = |id: Id| world.entity(id).glyph.or((id == Id::PLAYER).then_some('@'));
        let layer = |&id: &Id| (world.has(id, Quality::Npc), id == Id::PLAYER, !world.has(id, Quality::Fixed));
        let Some(top) = things.into_iter().filter(|&id| glyph(id).is_some()).max_by_key(layer) else {
            return Square { glyph: tile.glyph.unwrap_or(' '), colour: tile.colour };
        };
        let colour = world.entity(top).colour;
        match world.room(cell).and_then(|room| room.glyphs.iter().find(|(thing, _)| *thing == top)) {
            Some(&(_, glyph)) => Square { glyph, colour: tile.colour.or(colour) },
            None => Square { glyph: glyph(top).unwrap_or(' '), colour },
        }
    }
}
