//! The visited rooms around the player, laid out for the page to draw.

use serde_json::{Value, json};

use crate::engine::{Engine, Flow, Neighbourhood};
use crate::world::layout;

/// The most rooms that are laid out, nearest first.
const NEAREST: usize = 100;

/// The rooms, the player's first, and the pairs that exits join. A board or a shifting room has no map.
pub fn chart(engine: &mut Engine) -> Flow<Value> {
    let Some(Neighbourhood { rooms, links }) = engine.neighbourhood(NEAREST, |_| true)? else {
        return Ok(Value::Null);
    };
    // The heading keeps the name of a dark room to itself.
    let mut names = vec![engine.heading()?];
    for (id, _) in &rooms[1..] {
        names.push(engine.prose(&engine.world.entity(*id).name)?);
    }
    let rooms = names.iter().zip(layout::lay_out(names.len(), &links, 0));
    let rooms =
        rooms.map(|(name, spot)| json!({ "name": name, "level": spot.level, "row": spot.row, "column": spot.column }));
    let links = links.iter().map(|&(from, direction, to)| {
        json!({ "from": from, "to": to, "isLevel": direction.is_some_and(|way| way.offset().is_some()) })
    });
    Ok(json!({ "rooms": rooms.collect::<Value>(), "links": links.collect::<Value>() }))
}
