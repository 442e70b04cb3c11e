//! The `map` command: the view's map of the player's level, drawn as text.

use std::ops::Range;

use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use super::session::Session;
use super::view::{MapRoom, map};
use crate::engine::narrator::Window;
use crate::engine::query::boards;
use crate::engine::{Event, Flow, Outcome};
use crate::world::{Direction, Stock};

/// The most rooms that are laid out, nearest first.
const MOST_ROOMS: usize = 400;
const MOST_ACROSS: i64 = 5;
const MOST_DOWN: i64 = 9;
/// The columns of a room's name; of that with its brackets; and of that with a stroke on either side.
const NAME_WIDTH: usize = 11;
const LABEL_WIDTH: usize = NAME_WIDTH + 2;
const ROOM_WIDTH: usize = LABEL_WIDTH + 2;

pub fn show(session: &mut Session) -> Flow<Outcome> {
    let picture = session.read(|query| {
        if let Some(cell) = query.world.cell(query.here()?) {
            return Ok(Some(Event::Board(Box::new(boards::view(
                query,
                cell.board,
                Window::default(),
            )?))));
        }
        let map = map::around_player(query, MOST_ROOMS, |direction| direction.offset().is_some())?;
        Ok(map.map(|map| Event::Picture(draw(&map.rooms))))
    })?;
    let Some(picture) = picture else {
        return session.answer(Outcome::Refused, Stock::NoMap, &[]);
    };
    session.narrate(|writer, query| writer.emit(query, picture))?;
    Ok(Outcome::Done)
}

/// Each room is `[name]`, or `<NAME>` for the player's, with a stroke for each exit and `^` or `v` for stairs.
fn draw(rooms: &[MapRoom]) -> String {
    let rows = window(rooms, |room| room.row, MOST_DOWN);
    let columns = window(rooms, |room| room.column, MOST_ACROSS);
    let blank_line = vec![" ".to_string(); columns.clone().count() * ROOM_WIDTH + 2];
    let mut canvas = vec![blank_line; rows.clone().count() * 2 + 1];
    for (index, room) in rooms.iter().enumerate() {
        if !rows.contains(&room.row) || !columns.contains(&room.column) {
            continue;
        }
        let y = (room.row - rows.start) as usize * 2 + 1;
        let x = (room.column - columns.start) as usize * ROOM_WIDTH + 2;
        // A label may have wide characters, so it goes whole into its first cell.
        canvas[y][x..x + LABEL_WIDTH].fill(String::new());
        canvas[y][x] = label(&room.name, index == 0);
        for (down, across, mark) in room.exits.iter().filter_map(|&direction| stroke(direction)) {
            canvas[y.saturating_add_signed(down)][x.saturating_add_signed(across)] = mark.into();
        }
    }
    let lines: Vec<String> = canvas
        .iter()
        .map(|line| line.concat().trim_end().into())
        .collect();
    lines.join("\n").trim_matches('\n').into()
}

/// At most `size` of the rooms' rows or columns, around the player's room, which is the first.
fn window(rooms: &[MapRoom], coordinate: fn(&MapRoom) -> i64, size: i64) -> Range<i64> {
    let least = rooms.iter().map(coordinate).min().unwrap_or(0);
    let most = rooms.iter().map(coordinate).max().unwrap_or(0);
    let centre = rooms.first().map_or(0, coordinate);
    let first = (centre - size / 2).min(most + 1 - size).max(least);
    first..(first + size).min(most + 1)
}

/// The mark for an exit, and how far down and across from the start of its room's label it stands.
fn stroke(direction: Direction) -> Option<(isize, isize, char)> {
    let (left, middle, right) = (-1, LABEL_WIDTH as isize / 2, LABEL_WIDTH as isize);
    Some(match direction {
        Direction::North => (-1, middle, '|'),
        Direction::South => (1, middle, '|'),
        Direction::East => (0, right, '-'),
        Direction::West => (0, left, '-'),
        Direction::Northeast => (-1, right, '/'),
        Direction::Southwest => (1, left, '/'),
        Direction::Northwest => (-1, left, '\\'),
        Direction::Southeast => (1, right, '\\'),
        Direction::Up => (-1, right - 3, '^'),
        Direction::Down => (1, 2, 'v'),
        Direction::Inside | Direction::Outside => return None,
    })
}

fn label(name: &str, is_here: bool) -> String {
    let name = shortened(if is_here {
        name.to_uppercase()
    } else {
        name.into()
    });
    let spare = NAME_WIDTH.saturating_sub(name.width());
    let (open, close) = if is_here { ('<', '>') } else { ('[', ']') };
    format!(
        "{open}{}{name}{}{close}",
        " ".repeat(spare / 2),
        " ".repeat(spare - spare / 2)
    )
}

fn shortened(name: String) -> String {
    if name.width() <= NAME_WIDTH {
        return name;
    }
    let mut short = String::new();
    let mut width = 0;
    for letter in name.chars() {
        width += letter.width().unwrap_or(0);
        if width >= NAME_WIDTH {
            break;
        }
        short.push(letter);
    }
    short + "…"
}
