//! The player's map: the visited rooms around them, as text.

use rustc_hash::FxHashMap;
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use super::Game;
use crate::engine::{Engine, Flow, Outcome, Output};
use crate::world::layout::{self, Spot};
use crate::world::{Direction, Id, Quality, Stock};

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
                return engine.draw_board_at(engine.record.output.len()).map(|()| Outcome::Done);
            }
            if engine.world.room(here).is_none_or(|room| room.alignment.is_some()) {
                return engine.tell(Stock::NoMap, &[]).map(|()| Outcome::Refused);
            }
            let rooms = survey(engine, here)?;
            engine.emit(Output::Picture(draw(&rooms))).map(|()| Outcome::Done)
        })
    }
}

/// The visited rooms that compass points join to `here`, which is first.
fn survey(engine: &mut Engine, here: Id) -> Flow<Vec<Room>> {
    let (mut ids, mut links, mut rooms) = (vec![here], Vec::new(), Vec::new());
    let mut places = FxHashMap::from_iter([(here, 0)]);
    while let Some(&id) = ids.get(rooms.len()) {
        let exits = engine.known_exits(id)?;
        for &(direction, to) in exits.iter().filter(|(direction, _)| direction.offset().is_some()) {
            let Some(to) = to.filter(|&to| engine.world.cell(to).is_none() && engine.is(to, Quality::Visited)) else {
                continue;
            };
            if ids.len() < NEAREST && !places.contains_key(&to) {
                places.insert(to, ids.len());
                ids.push(to);
            }
            links.extend(places.get(&to).map(|&place| (rooms.len(), Some(direction), place)));
        }
        let name = engine.prose(&engine.world.entity(id).name)?.replace('\n', " ");
        rooms.push(Room {
            name,
            exits: exits.into_iter().map(|(direction, _)| direction).collect(),
            spot: Spot::default(),
        });
    }
    let spots = layout::lay_out(rooms.len(), &links, 0);
    rooms.iter_mut().zip(spots).for_each(|(room, spot)| room.spot = spot);
    Ok(rooms)
}

/// Each room is `[name]`, or `<NAME>` for the player's, with a stroke for each exit and `^` or `v` for stairs.
fn draw(rooms: &[Room]) -> String {
    let window = |part: fn(Spot) -> i64, size: i64| {
        let all = || rooms.iter().map(|room| part(room.spot));
        let (least, most) = (all().min().unwrap_or(0), all().max().unwrap_or(0));
        let first = (part(rooms[0].spot) - size / 2).min(most + 1 - size).max(least);
        first..(first + size).min(most + 1)
    };
    let (rows, columns) = (window(|spot| spot.row, DOWN), window(|spot| spot.column, ACROSS));
    let mut canvas = vec![
        vec![" ".to_string(); (columns.end - columns.start) as usize * PLACE + 2];
        (rows.end - rows.start) as usize * 2 + 1
    ];
    for (index, room) in rooms
        .iter()
        .enumerate()
        .filter(|(_, room)| rows.contains(&room.spot.row) && columns.contains(&room.spot.column))
    {
        let (y, x) =
            ((room.spot.row - rows.start) as usize * 2 + 1, (room.spot.column - columns.start) as usize * PLACE + 2);
        canvas[y][x..x + NAME + 2].fill(String::new());
        canvas[y][x] = label(&room.name, index == 0);
        for direction in &room.exits {
            let (down, column, mark) = match (direction, direction.offset()) {
                (_, Some((0, across))) => (0, if across < 0 { x - 1 } else { x + NAME + 2 }, "-"),
                (_, Some((down, 0))) => (down, x + NAME / 2 + 1, "|"),
                (_, Some((down, across))) => {
                    (down, if across < 0 { x - 1 } else { x + NAME + 2 }, if down == across { "\\" } else { "/" })
                }
                (Direction::Up, _) => (-1, x + NAME - 1, "^"),
                (Direction::Down, _) => (1, x + 2, "v"),
                _ => continue,
            };
            canvas[y.saturating_add_signed(down as isize)][column] = mark.into();
        }
    }
    let lines: Vec<String> = canvas.iter().map(|line| line.concat().trim_end().into()).collect();
    lines.join("\n").trim_matches('\n').into()
}

fn label(name: &str, is_here: bool) -> String {
    let name = if is_here { name.to_uppercase() } else { name.into() };
    let (mut room, is_cut) = (NAME - usize::from(name.width() > NAME), name.width() > NAME);
    let fits = |letter: &char| room.checked_sub(letter.width().unwrap_or(0)).map(|left| room = left).is_some();
    let shown: String = name.chars().take_while(fits).chain(is_cut.then_some('…')).collect();
    let spare = NAME.saturating_sub(shown.width());
    let (open, close) = if is_here { ('<', '>') } else { ('[', ']') };
    format!("{open}{}{shown}{}{close}", " ".repeat(spare / 2), " ".repeat(spare - spare / 2))
}
