//! Tells of who comes and goes.

use super::{NpcMove, Writer};
use crate::engine::query::{exits, sight};
use crate::engine::{Flow, Query, Sense};
use crate::world::{Id, Stock};

/// The room that the player sees the move from, if they see it at all.
pub fn seen_from(query: &mut Query, moved: &NpcMove) -> Flow<Option<Id>> {
    let root = sight::scope_root(query, Sense::Sight)?;
    let is_seen = (root == moved.from || root == moved.to) && !sight::is_dark(query)?;
    Ok(is_seen.then_some(root))
}

/// On a board, the picture tells of it.
pub fn tell_move(
    writer: &mut Writer,
    query: &mut Query,
    moved: &NpcMove,
    is_following: bool,
) -> Flow {
    if query.world.cell(moved.from).is_some() && query.world.cell(moved.to).is_some() {
        return Ok(());
    }
    let Some(root) = seen_from(query, moved)? else {
        return Ok(());
    };
    if is_following {
        return writer.tell_stock(query, Stock::Follows, &[moved.npc.into()]);
    }
    let (message, other_room, known_way) = if root == moved.from {
        (Stock::Leaves, moved.to, moved.direction)
    } else {
        (Stock::Arrives, moved.from, None)
    };
    let direction = match known_way {
        Some(direction) => Some(direction),
        None => exits::directions_between(query, root, |room| room == other_room)?
            .first()
            .copied(),
    };
    writer.is_eventful = true;
    writer.tell_stock(query, message, &[moved.npc.into(), direction.into()])
}
