//! The player's map: the visited rooms around them, as text.

use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use super::Game;
use crate::engine::{Engine, Flow, Neighbourhood, Outcome, Output};
use crate::world::layout::{self, Spot};
use crate::world::{Direction, Stock};

/// The most rooms that are laid out, nearest first; and the most shown across and down.
const NEAREST: usize = 400;
const ACROSS: i64 = 5;
const DOWN: i64 = 9;
/// The columns of a room's name, and of the whole of its place in a row.
const NAME: usize = 11;
const PLACE: usize = NAME + 4;

struct Room {
    name: String,
    exits: Vec<Direction>,
    spot: Spot,
}

impl Game {
    pub(super) fn show_chart(&mut self) -> Flow<Outcome> {
        self.engine(|engine| {
            let here = engine.here()?;
            if engine.world.cell(here).is_some() {
                return engine
                    .draw_board_at(engine.record.output.len())
                    .map(|()| Outcome::Done);
            }
            let Some(around) =
                engine.neighbourhood(NEAREST, |direction| direction.offset().is_some())?
            else {
                return engine.tell(Stock::NoMap, &[]).map(|()| Outcome::Refused);
            };
            let rooms = laid_out(engine, around)?;
            engine
                .emit(Output::Picture(draw(&rooms)))
                .map(|()| Outcome::Done)
        })
    }
}

fn laid_out(engine: &mut Engine, Neighbourhood { rooms, links }: Neighbourhood) -> Flow<Vec<Room>> {
    let spots = layout::lay_out(rooms.len(), &links, 0);
    let room = |((id, exits), spot)| {
        Ok(Room {
            name: engine
                .prose(&engine.world.entity(id).name)?
                .replace('\n', " "),
            exits,
            spot,
        })
    };
    rooms.into_iter().zip(spots).map(room).collect()
}

/// Each room is `[name]`, or `<NAME>` for the player's, with a stroke for each exit and `^` or `v` for stairs.
fn draw(rooms: &[Room]) -> String {
    let window = |part: fn(Spot) -> i64, size: i64| {
        let all = || rooms.iter().map(|room| part(room.spot));
        let (least, most) = (all().min().unwrap_or(0), all().max().unwrap_or(0));
        let first = (part(rooms[0].spot) - size / 2)
            .min(most + 1 - size)
            .max(least);
        first..(first + size).min(most + 1)
    };
    let (rows, columns) = (
        window(|spot| spot.row, DOWN),
        window(|spot| spot.column, ACROSS),
    );
    let mut canvas = vec![
        vec![" ".to_string(); (columns.end - columns.start) as usize * PLACE + 2];
        (rows.end - rows.start) as usize * 2 + 1
    ];
    for (index, room) in rooms
        .iter()
        .enumerate()
        .filter(|(_, room)| rows.contains(&room.spot.row) && columns.contains(&room.spot.column))
    {
        let (y, x) = (
            (room.spot.row - rows.start) as usize * 2 + 1,
            (room.spot.column - columns.start) as usize * PLACE + 2,
        );
        canvas[y][x..x + NAME + 2].fill(String::new());
        canvas[y][x] = label(&room.name, index == 0);
        for direction in &room.exits {
            let (down, column, mark) = match (direction, direction.offset()) {
                (_, Some((0, across))) => (0, if across < 0 { x - 1 } else { x + NAME + 2 }, "-"),
                (_, Some((down, 0))) => (down, x + NAME / 2 + 1, "|"),
                (_, Some((down, across))) => (
                    down,
                    if across < 0 { x - 1 } else { x + NAME + 2 },
                    if down == across { "\\" } else { "/" },
                ),
                (Direction::Up, _) => (-1, x + NAME - 1, "^"),
                (Direction::Down, _) => (1, x + 2, "v"),
                _ => continue,
            };
            canvas[y.saturating_add_signed(down as isize)][column] = mark.into();
        }
    }
    let lines: Vec<String> = canvas
        .iter()
        .map(|line| line.concat().trim_end().into())
        .collect();
    lines.join("\n").trim_matches('\n').into()
}

fn label(name: &str, is_here: bool) -> String {
    let name = if is_here {
        name.to_uppercase()
    } else {
        name.into()
    };
    let (mut room, is_cut) = (NAME - usize::from(name.width() > NAME), name.width() > NAME);
    let fits = |letter: &char| {
        room.checked_sub(letter.width().unwrap_or(0))
            .map(|left| room = left)
            .is_some()
    };
    let shown: String = name
        .chars()
        .take_while(fits)
        .chain(is_cut.then_some('…'))
        .collect();
    let spare = NAME.saturating_sub(shown.width());
    let (open, close) = if is_here { ('<', '>') } else { ('[', ']') };
    format!(
        "{open}{}{shown}{}{close}",
        " ".repeat(spare / 2),
        " ".repeat(spare - spare / 2)
    )
}
