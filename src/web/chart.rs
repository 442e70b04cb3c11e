//! The visited rooms around the player, laid out for the page to draw.

use rustc_hash::FxHashMap;
use serde_json::{Value, json};

use crate::engine::{Engine, Flow};
use crate::world::{Quality, layout};

/// The most rooms that are laid out, nearest first.
const NEAREST: usize = 100;

/// The rooms, the player's first, and the pairs that exits join. A board or a shifting room has no map.
pub fn chart(engine: &mut Engine) -> Flow<Value> {
    let (world, here) = (engine.world, engine.here()?);
    if world.cell(here).is_some() || world.room(here).is_none_or(|room| room.alignment.is_some()) {
        return Ok(Value::Null);
    }
    let (mut ids, mut names, mut links) = (vec![here], Vec::new(), Vec::new());
    let mut places = FxHashMap::from_iter([(here, 0)]);
    while let Some(&id) = ids.get(names.len()) {
        for (direction, to) in engine.known_exits(id)? {
            let Some(to) = to.filter(|&to| world.cell(to).is_none() && engine.is(to, Quality::Visited)) else {
                continue;
            };
            if ids.len() < NEAREST && !places.contains_key(&to) {
                places.insert(to, ids.len());
                ids.push(to);
            }
            links.extend(places.get(&to).map(|&place| (names.len(), Some(direction), place)));
        }
        // The heading keeps the name of a dark room to itself.
        names.push(if id == here { engine.heading()? } else { engine.prose(&world.entity(id).name)? });
    }
    let rooms = names.iter().zip(layout::lay_out(names.len(), &links, 0));
    let rooms =
        rooms.map(|(name, spot)| json!({ "name": name, "level": spot.level, "row": spot.row, "column": spot.column }));
    let links = links.iter().map(|&(from, direction, to)| {
        json!({ "from": from, "to": to, "isLevel": direction.is_some_and(|way| way.offset().is_some()) })
    });
    Ok(json!({ "rooms": rooms.collect::<Value>(), "links": links.collect::<Value>() }))
}
