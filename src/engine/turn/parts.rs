//! Fixes parts on, and lets two things change places with all that goes with each place.

use super::{Turn, holding};
use crate::engine::{Flow, Noun, Slot};
use crate::world::{Id, Quality};

/// Makes `part` a part of `whole`. With `nowhere`, a part comes off and lies where its whole is.
pub fn attach(turn: &mut Turn, part: Id, whole: Id) -> Flow {
    if whole == Id::NOWHERE {
        if !turn.query().is_part(part) {
            return Ok(());
        }
        let beside = turn.query().holder_of_whole(part);
        return holding::move_thing(turn, Noun::of(part), beside);
    }
    if part == Id::PLAYER || !is_single_thing(turn, part) || !is_single_thing(turn, whole) {
        return holding::cannot_move(turn, part, whole);
    }
    holding::move_thing(turn, Noun::of(part), whole)?;
    set_quality(turn, part, Quality::Worn, false);
    set_quality(turn, part, Quality::Part, true);
    Ok(())
}

/// Where a thing is, and how it is there.
struct Place {
    holder: Id,
    is_worn: bool,
    is_part: bool,
}

pub fn swap(turn: &mut Turn, one: Id, other: Id) -> Flow {
    if !is_single_thing(turn, one) || !is_single_thing(turn, other) {
        return holding::cannot_move(turn, one, other);
    }
    let mut moves = [(one, place_of(turn, other)), (other, place_of(turn, one))];
    // The player goes last, so as to arrive in a room that the other has left.
    if holding::carries_player(turn, one)? {
        moves.reverse();
    }
    for (thing, place) in moves {
        holding::move_thing(turn, Noun::of(thing), place.holder)?;
        let is_worn = place.is_worn && turn.world.has(thing, Quality::Wearable);
        if is_worn != turn.query().is(thing, Quality::Worn) {
            set_quality(turn, thing, Quality::Worn, is_worn);
        }
        if place.is_part && thing != Id::PLAYER {
            set_quality(turn, thing, Quality::Part, true);
        }
    }
    Ok(())
}

fn place_of(turn: &mut Turn, thing: Id) -> Place {
    let mut query = turn.query();
    Place {
        holder: query.holder(Noun::of(thing)),
        is_worn: query.is(thing, Quality::Worn),
        is_part: query.is_part(thing),
    }
}

fn is_single_thing(turn: &Turn, id: Id) -> bool {
    turn.world.thing(id).is_some() && !turn.world.has(id, Quality::Counted)
}

fn set_quality(turn: &mut Turn, thing: Id, quality: Quality, value: bool) {
    holding::tracking_load(turn, thing, |turn| {
        turn.store.set(Slot::Quality(thing, quality), value.into())
    });
}
