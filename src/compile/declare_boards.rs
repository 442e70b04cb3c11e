//! Lays out each board, and gives its cells their ids.

use rustc_hash::FxHashMap;

use super::declare_entities::{Declaration, claim};
use super::declare_kinds::Kinds;
use super::qualities;
use super::resolve::{self, Sort};
use crate::diagnostic::{Problem, Report, Span, limits};
use crate::source::{self, Located, Text, syntax};
use crate::world::{Board, Entity, Id, Quality, Symbol, World};

/// The cells in which legends start a thing.
pub struct LegendStart {
    pub cells: Vec<Id>,
    /// The first legend entry that names the thing.
    pub span: Span,
}

pub type LegendStarts = FxHashMap<Id, LegendStart>;

/// Returns none if the boards are too large to lay out.
pub fn run(
    declared: &[Declaration],
    kinds: &Kinds,
    world: &mut World,
    report: &mut Report,
) -> Option<LegendStarts> {
    let mut starts = LegendStarts::default();
    let mut next_cell = world.entities.len();
    let mut piles = 0usize;
    // The built-in entities and the boards themselves have ids, but do not count against the limit.
    let uncounted = declared
        .iter()
        .filter(|other| matches!(other, Declaration::Builtin | Declaration::Board(_)))
        .count();
    for (id, declaration) in world.ids().zip(declared) {
        let Declaration::Board(source) = declaration else {
            continue;
        };
        let span = world.entity(id).span;
        let (rows, columns) = size(source, span, report);
        if rows.saturating_mul(columns).saturating_add(next_cell) > limits::ENTITIES + uncounted {
            report.add(Problem::TooManyEntities.at(span));
            return None;
        }
        let first = Id::from_index(next_cell);
        next_cell += rows * columns;
        let mut board = board(id, source, first, (rows, columns), world, report);
        give_kinds(&mut board, source, kinds, world, report)?;
        let cells_by_tile = cells_by_tile(&board);
        world.boards.push(board);
        for ((key, entry), cells) in source.legend.iter().zip(&cells_by_tile[1..]) {
            piles = piles.saturating_add(cells.len().saturating_mul(entry.things.len()));
            if piles > limits::ENTITIES {
                report.add(Problem::TooManyEntities.at(key.span));
                return None;
            }
            apply_entry(key, entry, cells, &mut starts, world, report);
        }
    }
    Some(starts)
}

/// The board, starting in its first cell that is no wall.
fn board(
    id: Id,
    source: &source::Board,
    first: Id,
    (rows, columns): (usize, usize),
    world: &World,
    report: &mut Report,
) -> Board {
    let mut board = Board {
        id,
        first,
        rows: rows as u32,
        columns: columns as u32,
        diagonals: source.diagonals,
        grid: source.grid,
        tiles: vec![tile(None, source, world.entity(id).span)],
        ..Board::default()
    };
    for (key, entry) in source.legend.iter() {
        board.tiles.push(tile(Some(entry), source, key.span));
    }
    if let Some(map) = &source.map {
        board.layout = layout(map, source, columns, world, report);
    }
    let mut cells = (first.0..first.0 + board.size()).map(Id);
    board.start = cells.find(|&cell| !board.is_wall(cell)).unwrap_or(first);
    board
}

/// The cells that the map gives to each of a board's tiles.
fn cells_by_tile(board: &Board) -> Vec<Vec<Id>> {
    let mut cells = vec![Vec::new(); board.tiles.len()];
    for (&tile, cell) in board.layout.iter().zip(board.first.0..) {
        cells[tile as usize].push(Id(cell));
    }
    cells
}

/// Gives each tile the board's kinds and its own, and makes the cells members. It gives none if they are too many.
fn give_kinds(
    board: &mut Board,
    source: &source::Board,
    kinds: &Kinds,
    world: &mut World,
    report: &mut Report,
) -> Option<()> {
    let shared = world.entity(board.id).kinds.clone();
    board.tiles[0].kinds = shared.clone();
    for (tile, (_, entry)) in board.tiles[1..].iter_mut().zip(source.legend.iter()) {
        let mut lineage = kinds.lineage(&entry.room.kind, report);
        lineage.extend_from_slice(&shared);
        lineage.sort_unstable();
        lineage.dedup();
        tile.kinds = lineage.into();
    }
    let most_kinds = board
        .tiles
        .iter()
        .map(|tile| tile.kinds.len())
        .max()
        .unwrap_or(0);
    if most_kinds == 0 {
        return Some(());
    }
    // Every cell so far is counted as if it had as many kinds, which bounds the sum over all boards.
    let cells = (board.first.0 + board.size()) as usize - world.entities.len();
    if cells.saturating_mul(most_kinds * size_of::<Id>()) > limits::EXPANDED_BYTES {
        report.add(Problem::ExpansionTooLarge.at(world.entity(board.id).span));
        return None;
    }
    for cell in (board.first.0..board.first.0 + board.size()).map(Id) {
        for &kind in board.tile(cell).kinds.iter() {
            world.kinds[kind].members.push(cell);
        }
    }
    Some(())
}

fn tile(entry: Option<&source::Tile>, board: &source::Board, span: Span) -> Entity {
    let dark = entry.and_then(|entry| entry.room.dark.as_deref());
    let qualities = qualities::of_room(dark.or(board.room.dark.as_deref()))
        .with(Quality::Wall, entry.is_some_and(|entry| entry.wall));
    let id = entry
        .and_then(|entry| entry.id.as_ref())
        .map(|id| id.as_str().into())
        .unwrap_or_default();
    Entity {
        id,
        span,
        qualities,
        ..Entity::default()
    }
}

/// The lines of a map, without trailing spaces or blank lines at either end.
fn map_lines(map: &str) -> impl Iterator<Item = &str> + Clone {
    map.trim_end()
        .lines()
        .map(str::trim_end)
        .skip_while(|line| line.is_empty())
}

fn size(source: &source::Board, span: Span, report: &mut Report) -> (usize, usize) {
    if let Some(map) = &source.map {
        if let Some(size) = source.rows.as_ref().or(source.columns.as_ref()) {
            report.add(Problem::Conflict("map", "rows` or `columns").at(size.span));
        }
        let columns = map_lines(map).map(|line| line.chars().count()).max();
        if columns.is_none() {
            report.add(Problem::missing("a map", "at least one cell").at(map.span));
        }
        return (map_lines(map).count().max(1), columns.unwrap_or(1));
    }
    let mut side = |value: &Option<Located<i64>>, key| {
        if value.is_none() {
            report.add(Problem::missing("a board", "`rows` and `columns`, or a `map`").at(span));
        }
        resolve::at_least(value, 1, key, report)
            .map_or(1, |size| usize::try_from(size).unwrap_or(usize::MAX))
    };
    (side(&source.rows, "rows"), side(&source.columns, "columns"))
}

/// The index of each cell's tile. Short lines are padded with the plain tile, which is the first.
fn layout(
    map: &Text,
    source: &source::Board,
    columns: usize,
    world: &World,
    report: &mut Report,
) -> Vec<u32> {
    let mut tiles: FxHashMap<char, u32> = [(' ', 0), ('.', 0)].into_iter().collect();
    tiles.extend(
        source
            .legend
            .iter()
            .zip(1..)
            .filter_map(|((key, _), tile)| Some((resolve::character(key, report)?, tile))),
    );
    let mut layout = Vec::new();
    for line in map_lines(map) {
        for (at, letter) in line
            .char_indices()
            .chain(std::iter::repeat((0, ' ')))
            .take(columns)
        {
            layout.push(*tiles.entry(letter).or_insert_with(|| {
                let start = line.as_ptr().addr() - map.as_ptr().addr() + at;
                if !report.is_full() {
                    report.add(Problem::NotInLegend(letter).at(syntax::part_of(
                        map,
                        start..start + letter.len_utf8(),
                        &world.sources,
                    )));
                }
                0
            }));
        }
    }
    layout
}

/// Names the `cells` of one legend entry on the latest board, and starts its things there.
fn apply_entry(
    key: &Text,
    entry: &source::Tile,
    cells: &[Id],
    starts: &mut LegendStarts,
    world: &mut World,
    report: &mut Report,
) {
    match (&entry.id, cells) {
        (Some(id), &[cell]) => claim(id, Symbol::Entity(cell), world, report),
        (Some(id), _) => report.add(
            Problem::missing("a legend entry with an `id`", "exactly one cell in the map")
                .at(id.span),
        ),
        (None, _) => {}
    }
    let mut starts_here = entry.start;
    for name in entry.things.iter() {
        match resolve::entity(name, Sort::Thing, world, report) {
            Some(Id::PLAYER) => starts_here = true,
            Some(thing) => {
                let start = starts.entry(thing).or_insert(LegendStart {
                    cells: Vec::new(),
                    span: name.span,
                });
                start.cells.extend(cells);
            }
            None => {}
        }
    }
    if starts_here && cells.len() > 1 {
        report.add(
            Problem::missing("the player's start", "exactly one cell in the map").at(key.span),
        );
    }
    if starts_here && entry.wall {
        report.add(Problem::Conflict("wall", "start").at(key.span));
    }
    if starts_here
        && let Some(&cell) = cells.first()
        && let Some(board) = world.boards.last_mut()
    {
        board.start = cell;
    }
}
