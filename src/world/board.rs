//! Boards: grids of rooms that share a few declarations.

use super::{Block, Direction, Entity, Id, Numbered, Quality};

/// An index into the world's boards. As an entity, a board has an [`Id`] too.
#[derive(Clone, Copy, Debug)]
pub struct BoardId(usize);

impl Numbered for BoardId {
    fn from_index(index: usize) -> BoardId {
        BoardId(index)
    }

    fn index(self) -> usize {
        self.0
    }
}

#[derive(Debug, Default)]
pub struct Board {
    pub id: Id,
    /// The id of the upper left cell. The others follow, row by row.
    pub first: Id,
    pub rows: u32,
    pub columns: u32,
    pub start: Id,
    pub diagonals: bool,
    pub grid: bool,
    pub on_edge: Option<Block>,
    /// The plain cell, then one for each entry of the legend.
    pub tiles: Vec<Entity>,
    /// Each cell's tile. Empty when every cell is plain.
    pub layout: Vec<u32>,
}

/// A cell's position on its board, counted from 0.
#[derive(Clone, Copy)]
pub struct Cell<'w> {
    pub board: &'w Board,
    pub row: u32,
    pub column: u32,
}

impl Board {
    pub fn size(&self) -> u32 {
        self.rows * self.columns
    }

    pub fn contains(&self, id: Id) -> bool {
        id.0.checked_sub(self.first.0)
            .is_some_and(|offset| offset < self.size())
    }

    pub fn locate(&self, id: Id) -> Option<Cell<'_>> {
        let offset = self.contains(id).then(|| id.0 - self.first.0)?;
        Some(Cell {
            board: self,
            row: offset / self.columns,
            column: offset % self.columns,
        })
    }

    pub fn tile(&self, cell: Id) -> &Entity {
        let tile = self
            .layout
            .get((cell.0 - self.first.0) as usize)
            .copied()
            .unwrap_or(0);
        &self.tiles[tile as usize]
    }

    pub fn is_wall(&self, cell: Id) -> bool {
        self.tile(cell).qualities.has(Quality::Wall)
    }

    /// The cell as authors count: from 1, or from the far side with a negative number.
    pub fn at(&self, row: i64, column: i64) -> Option<Id> {
        let from_zero = |position: i64, size: u32| {
            if position < 0 {
                position + i64::from(size)
            } else {
                position - 1
            }
        };
        self.cell(from_zero(row, self.rows), from_zero(column, self.columns))
    }

    pub fn cell(&self, row: i64, column: i64) -> Option<Id> {
        let inside = |position: i64, size: u32| {
            u32::try_from(position)
                .ok()
                .filter(|&position| position < size)
        };
        Some(Id(self.first.0
            + inside(row, self.rows)? * self.columns
            + inside(column, self.columns)?))
    }

    pub fn allows(&self, direction: Direction) -> bool {
        direction
            .offset()
            .is_some_and(|(down, across)| self.diagonals || down == 0 || across == 0)
    }
}

impl Cell<'_> {
    /// The next cell, wall or not. There is none past the edge.
    pub fn neighbour(self, direction: Direction) -> Option<Id> {
        let (down, across) = direction
            .offset()
            .filter(|_| self.board.allows(direction))?;
        self.board
            .cell(i64::from(self.row) + down, i64::from(self.column) + across)
    }
}

/// Splits `cell(board, row, column)`.
pub fn parse_cell(text: &str) -> Option<(&str, i64, i64)> {
    let inside = text.trim().strip_prefix("cell(")?.strip_suffix(')')?;
    let mut parts = inside.splitn(3, ',').map(str::trim);
    Some((
        parts.next()?,
        parts.next()?.parse().ok()?,
        parts.next()?.parse().ok()?,
    ))
}

/// A colour on a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
#[expect(missing_docs, reason = "each is its name")]
pub enum Colour {
    Red,
    Green,
    Yellow,
    Blue,
    Magenta,
    Cyan,
    White,
    Grey,
}

impl Colour {
    pub(crate) const NAMED: [(&str, Colour); 8] = [
        ("red", Colour::Red),
        ("green", Colour::Green),
        ("yellow", Colour::Yellow),
        ("blue", Colour::Blue),
        ("magenta", Colour::Magenta),
        ("cyan", Colour::Cyan),
        ("white", Colour::White),
        ("grey", Colour::Grey),
    ];
}

/// The keys that `[keys]` can name besides single characters.
pub const KEY_NAMES: [&str; 13] = [
    "up",
    "down",
    "left",
    "right",
    "home",
    "end",
    "page_up",
    "page_down",
    "centre",
    "space",
    "enter",
    "backspace",
    "escape",
];
