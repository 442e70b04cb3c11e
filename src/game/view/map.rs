//! The visited rooms around the player.

use rustc_hash::FxHashMap;

use super::{Map, MapLink, MapRoom};
use crate::diagnostic::printable;
use crate::engine::query::{exits, spoilers, text};
use crate::engine::{Flow, Query};
use crate::world::layout::{self, Link};
use crate::world::{Direction, Id, Quality, Stock};

/// At most `most` rooms, nearest first, by the directions that it `follows`.
pub fn around_player(
    query: &mut Query,
    most: usize,
    follows: fn(Direction) -> bool,
) -> Flow<Option<Map>> {
    let world = query.world;
    let here = query.here()?;
    if world.cell(here).is_some() || world.room(here).is_none_or(|room| room.alignment.is_some()) {
        return Ok(None);
    }
    let mut ids = vec![here];
    let mut indices = FxHashMap::from_iter([(here, 0)]);
    let mut rooms = Vec::new();
    let mut links: Vec<Link> = Vec::new();
    while let Some(&id) = ids.get(rooms.len()) {
        let exits = exits::known(query, id)?;
        for exit in exits.iter().filter(|exit| follows(exit.direction)) {
            let Some(to) = exit
                .to
                .filter(|&to| world.cell(to).is_none() && query.is(to, Quality::Visited))
            else {
                continue;
            };
            if ids.len() < most && !indices.contains_key(&to) {
                indices.insert(to, ids.len());
                ids.push(to);
            }
            if let Some(&to) = indices.get(&to) {
                links.push((rooms.len(), Some(exit.direction), to));
            }
        }
        let exits = exits.iter().map(|exit| exit.direction).collect();
        rooms.push(MapRoom {
            name: name(query, id)?,
            level: 0,
            row: 0,
            column: 0,
            exits,
        });
    }
    Ok(Some(laid_out(rooms, &links)))
}

fn name(query: &mut Query, room: Id) -> Flow<String> {
    let name = if spoilers::has_seen(query, room) {
        text::render(query, &query.world.entity(room).name)?
    } else {
        text::stock(query, Stock::UnseenRoom, &[])?
    };
    Ok(printable(&name).replace('\n', " "))
}

fn laid_out(mut rooms: Vec<MapRoom>, links: &[Link]) -> Map {
    let spots = layout::lay_out(rooms.len(), links, 0);
    for (room, spot) in rooms.iter_mut().zip(spots) {
        room.level = spot.level;
        room.row = spot.row;
        room.column = spot.column;
    }
    let link = |&(from, direction, to): &Link| MapLink {
        from,
        to,
        is_level: direction.is_some_and(|direction| direction.offset().is_some()),
    };
    Map {
        rooms,
        links: links.iter().map(link).collect(),
    }
}
