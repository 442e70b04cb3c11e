//! Moves things between holders, and keeps the count of what the player carries.

use super::{Turn, travel};
use crate::diagnostic::{Problem, limits};
use crate::engine::{Context, Flow, Noun, Slot};
use crate::world::{Comparison, Id, Quality};

/// Moves a thing, or `thing.amount` of a counted one. If that takes the player to a room, it is an arrival.
pub fn move_thing(turn: &mut Turn, thing: Noun, to: Id) -> Flow {
    let to = check_destination(turn, thing.id, to)?;
    if !carries_player(turn, thing.id)? {
        return put(turn, thing, to);
    }
    let room = turn.query().room_of(Noun::of(to))?;
    if room == Id::NOWHERE {
        return cannot_move(turn, thing.id, to);
    }
    let is_sent_to_a_room = thing.id == Id::PLAYER && room == to;
    if is_sent_to_a_room || room != turn.query().here()? {
        travel::arrive(turn, thing.id, to)
    } else {
        put(turn, thing, to)
    }
}

/// As [`move_thing`], but the rooms' scripts do not run, and nothing is described.
pub(super) fn move_without_arrival(turn: &mut Turn, thing: Noun, to: Id) -> Flow {
    let to = check_destination(turn, thing.id, to)?;
    let room_before = turn.query().here()?;
    put(turn, thing, to)?;
    let room = turn.query().here().unwrap_or(Id::NOWHERE);
    if room == Id::NOWHERE {
        return cannot_move(turn, thing.id, to);
    }
    if room != room_before {
        travel::settle_in(turn, room);
    }
    Ok(())
}

/// Whether `thing` is the player, or has the player in it.
pub(super) fn carries_player(turn: &mut Turn, thing: Id) -> Flow<bool> {
    Ok(thing == Id::PLAYER || turn.query().is_within(Noun::of(Id::PLAYER), thing)?)
}

pub(super) fn cannot_move<T>(turn: &mut Turn, thing: Id, to: Id) -> Flow<T> {
    turn.fault(Problem::Immovable {
        thing: turn.world.label(thing),
        holder: turn.world.label(to),
    })
}

/// Checks that `thing` can go to `to`, and gives the holder that is meant: for a board, its starting cell.
pub(super) fn check_destination(turn: &mut Turn, thing: Id, to: Id) -> Flow<Id> {
    let world = turn.world;
    if world.thing(thing).is_none()
        || world.has(to, Quality::Counted)
        || world.has(to, Quality::Subject)
    {
        return cannot_move(turn, thing, to);
    }
    let mut depth = 0;
    let mut outer = world.thing(to).map(|_| to);
    while let Some(holder) = outer.filter(|_| depth < limits::DEPTH) {
        if holder == thing {
            return turn.fault(Problem::InsideItself(world.label(thing)));
        }
        outer = turn.store.carrier(holder);
        depth += 1;
    }
    if depth == limits::DEPTH
        || depth > 0
            && turn
                .query()
                .holds_deeper_than(thing, limits::DEPTH - depth)?
    {
        return turn.fault(Problem::TooDeep("things are nested"));
    }
    Ok(world.board(to).map_or(to, |board| board.start))
}

/// The move itself, once it has been checked.
pub(super) fn put(turn: &mut Turn, thing: Noun, to: Id) -> Flow {
    tracking_load(turn, thing.id, |turn| {
        if turn.world.has(thing.id, Quality::Counted) {
            return transfer(turn, thing, to);
        }
        note_first_move(turn, thing.id);
        let comes_off = turn.world.index.has_actors && is_taken_from_npc(turn, thing.id, to);
        turn.store.set(Slot::Holder(thing.id), to.number());
        if turn.world.index.has_parts && turn.world.may_be_a_part(thing.id) {
            turn.store.set(Slot::Quality(thing.id, Quality::Part), 0);
        }
        if (to != Id::PLAYER || comes_off) && turn.query().is(thing.id, Quality::Worn) {
            turn.store.set(Slot::Quality(thing.id, Quality::Worn), 0);
        }
    });
    turn.spend(1)
}

/// Whether the player is getting something that an NPC may be wearing.
fn is_taken_from_npc(turn: &mut Turn, thing: Id, to: Id) -> bool {
    let world = turn.world;
    to == Id::PLAYER
        && world.has(thing, Quality::Wearable)
        && turn
            .store
            .carrier(thing)
            .is_some_and(|holder| world.has(holder, Quality::Npc))
}

/// Retires a thing's `initial` sentence. One that starts out of play keeps it as it comes into play.
fn note_first_move(turn: &mut Turn, id: Id) {
    let Some(thing) = turn.world.thing(id).filter(|thing| thing.initial.is_some()) else {
        return;
    };
    let enters_play = thing.places.is_empty() && turn.query().is_in(id, Id::NOWHERE);
    if !enters_play {
        turn.store.set(Slot::Quality(id, Quality::Moved), 1);
    }
}

/// Moves as many as the pile has and the new holder has room for. Without a pile they are new.
fn transfer(turn: &mut Turn, goods: Noun, to: Id) {
    let source = Slot::Count(goods.id, goods.pile);
    let target = Slot::Count(goods.id, to);
    let mut amount = goods.amount;
    if amount < 1 || goods.pile == to {
        return;
    }
    if goods.is_pile() && to != Id::NOWHERE {
        if turn.store.test(source, Comparison::Less, amount) {
            amount = turn.store.get(source);
        }
        let (_, most) = target.bounds(turn.world);
        if turn.store.test(target, Comparison::Greater, most - amount) {
            amount = most - turn.store.get(target);
        }
    }
    if goods.is_pile() {
        turn.store.add(source, -amount);
    }
    if to != Id::NOWHERE {
        turn.store.add(target, amount);
    }
    // The command's noun goes along, so that `after` rules speak of it where it now is.
    for noun in &mut turn.action.nouns {
        if noun.id == goods.id && noun.pile == goods.pile && amount >= noun.amount {
            noun.pile = to;
        }
    }
}

/// Runs `change`, and keeps the player's load true to what it did with `thing`. Only the player has a `carry_limit`.
pub(super) fn tracking_load(turn: &mut Turn, thing: Id, change: impl FnOnce(&mut Turn)) {
    if turn.world.settings.carry_limit.is_none() {
        return change(turn);
    }
    let before = weight(turn, thing);
    change(turn);
    let gain = weight(turn, thing) - before;
    if gain != 0 {
        turn.store.add(Slot::Load, gain);
    }
}

/// 1 if `thing` is in the player's hands, and otherwise 0.
fn weight(turn: &mut Turn, thing: Id) -> i64 {
    let mut query = turn.query();
    i64::from(
        query.is_in(thing, Id::PLAYER) && !query.is(thing, Quality::Worn) && !query.is_part(thing),
    )
}
