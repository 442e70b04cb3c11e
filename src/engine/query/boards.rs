//! What stands on a board, and how that is drawn.

use super::{Query, sight, text};
use crate::diagnostic::Problem;
use crate::engine::narrator::{BoardView, Square, Window, around};
use crate::engine::{Context, Flow, Noun, Nouns, Slot};
use crate::world::{Board, Id, Quality};

/// The board with this id. Anything else is a fault.
pub fn board<'w>(query: &mut Query<'_, 'w>, id: Id) -> Flow<&'w Board> {
    match query.world.board(id) {
        Some(board) => Ok(board),
        None => query.fault(Problem::WrongKind {
            name: query.world.label(id),
            actual: "no board",
            expected: "a board",
        }),
    }
}

/// The things on a board's cells besides the viewer, in id order.
pub fn things_on(query: &mut Query, board: &Board) -> Flow<Nouns> {
    let world = query.world;
    query.spend(world.entities.len())?;
    let mut found = Nouns::new();
    for (id, _) in world.things() {
        if id != query.viewer {
            found.extend(pieces(query, id, board)?);
        }
    }
    Ok(found)
}

/// The thing itself if it is on `board`, or each of its piles there.
pub fn pieces(query: &mut Query, thing: Id, board: &Board) -> Flow<Nouns> {
    let mut pieces = Nouns::new();
    if query.world.has(thing, Quality::Counted) {
        let piles = query.store.piles(thing);
        query.spend(piles.len())?;
        for pile in piles.into_iter().filter(|&cell| board.contains(cell)) {
            pieces.push(Noun {
                id: thing,
                pile,
                amount: query.store.get(Slot::Count(thing, pile)),
            });
        }
    } else if query.is_in(thing, board.id) {
        pieces.push(Noun::of(thing));
    }
    Ok(pieces)
}

/// The cells of `board` that fit in `window`, around the viewer if they are on it. In the dark, only the viewer shows.
pub fn view(query: &mut Query, board: &Board, window: Window) -> Flow<BoardView> {
    let here = query.here()?;
    let viewer = board
        .locate(here)
        .map(|cell| (cell.row as usize, cell.column as usize));
    let (viewer_row, viewer_column) = viewer.unwrap_or_default();
    let rows = around(viewer_row, window.rows as usize, board.rows as usize);
    let columns = around(
        viewer_column,
        window.columns as usize,
        board.columns as usize,
    );
    let is_dark = viewer.is_some() && sight::is_dark(query)?;
    let mut squares = Vec::with_capacity(rows.len() * columns.len());
    for row in rows.clone() {
        for column in columns.clone() {
            let cell = Id(board.first.0 + row as u32 * board.columns + column as u32);
            squares.push(if !is_dark {
                square(query, cell, here)
            } else if cell == here {
                figure(query, query.viewer).unwrap_or(Square::BLANK)
            } else {
                Square::BLANK
            });
        }
    }
    query.spend(squares.len())?;
    let caption = match &query.world.settings.status {
        Some(status) => text::render(query, status)?.into(),
        None => String::new(),
    };
    Ok(BoardView {
        columns: columns.len(),
        is_whole: squares.len() == board.size() as usize,
        squares,
        grid: board.grid,
        player: viewer.map(|_| (viewer_row - rows.start, viewer_column - columns.start)),
        caption,
    })
}

/// How a thing is drawn, if it is.
fn figure(query: &Query, thing: Id) -> Option<Square> {
    let entity = query.world.entity(thing);
    let glyph = entity.glyph.or((thing == query.viewer).then_some('@'))?;
    Some(Square {
        glyph,
        colour: entity.colour,
    })
}

/// NPCs are drawn over the viewer, who is drawn over loose items, then fixed ones, then the cell itself.
fn square(query: &mut Query, cell: Id, here: Id) -> Square {
    let (world, viewer) = (query.world, query.viewer);
    let tile = world.entity(cell);
    let things = query
        .store
        .contents(cell)
        .into_iter()
        .chain((cell == here).then_some(viewer));
    let layer = |id: Id| {
        (
            world.has(id, Quality::Npc),
            id == viewer,
            !world.has(id, Quality::Fixed),
        )
    };
    let figures = things.filter_map(|thing| Some((thing, figure(query, thing)?)));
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
