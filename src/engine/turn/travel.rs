//! Going through exits and doors, and arriving.

use super::{Trace, Turn, acting, dispatch, holding, statements};
use crate::engine::narrator::NpcMove;
use crate::engine::query::exits::{self, Passage};
use crate::engine::stack::ENDLESS_ARRIVALS;
use crate::engine::{Context, Flow, Narration, Noun, Slot, Words};
use crate::world::{Comparison, Direction, Id, Quality, Stock, Way};

/// The actor's stock `go`.
pub fn go(turn: &mut Turn, direction: Direction) -> Flow {
    let world = turn.world;
    let from = turn.actor_query().here()?;
    match exits::passage(&mut turn.query(), from, direction)? {
        Passage::Open { to, way } => go_through(turn, [from, to], direction, way),
        Passage::Barred(refusal) => turn.refuse(Words::Template(refusal)),
        Passage::Wall => turn.refuse_stock(Stock::Blocked, &[]),
        Passage::Edge => match world
            .cell(from)
            .and_then(|cell| cell.board.on_edge.as_ref())
            .filter(|_| turn.action.actor == Id::PLAYER)
        {
            Some(script) => statements::run(turn, script),
            None => turn.refuse_stock(Stock::Blocked, &[]),
        },
        Passage::None
            if direction == Direction::Outside
                && turn.store.carrier(turn.action.actor).is_some() =>
        {
            let get_out = dispatch::step(turn, world.grammar.jobs.get_out, Noun::NONE);
            dispatch::perform(turn, get_out).map(drop)
        }
        Passage::None => turn.refuse_stock(Stock::NoWay, &[]),
    }
}

/// A rule about getting out or about the door may do something else instead, and then nobody goes anywhere.
fn go_through(
    turn: &mut Turn,
    [from, to]: [Id; 2],
    direction: Direction,
    way: Option<&Way>,
) -> Flow {
    let Some(traveller) = traveller(turn)? else {
        return Ok(());
    };
    if let Some(door) = turn.world.door(from, to)
        && !open_door(turn, door)?
    {
        return Ok(());
    }
    if turn.actor_query().here()? != from {
        return Ok(());
    }
    let is_players_own_move = turn.action.actor == Id::PLAYER;
    if !is_players_own_move && !holding::carries_player(turn, traveller)? {
        let npc = Noun::of(turn.action.actor);
        turn.tell(Narration::Goes(NpcMove {
            npc,
            from,
            to,
            direction: Some(direction),
        }))?;
        return holding::put(turn, Noun::of(traveller), to);
    }
    if let Some(text) = way.and_then(|way| way.say.as_ref()) {
        turn.tell(Narration::Words(Words::Template(text)))?;
    }
    turn.tell(Narration::Departure)?;
    arrive(turn, traveller, to)
}

/// What travels: the actor, or the outermost vehicle that they are in. They get out of anything else first.
/// A vehicle that is a part, such as a saddle, takes its whole along. There is none if they could not get out.
fn traveller(turn: &mut Turn) -> Flow<Option<Id>> {
    let actor = turn.action.actor;
    let mut traveller = actor;
    while let Some(holder) = turn.store.carrier(traveller) {
        let is_a_part = traveller != actor && turn.query().is_part(traveller);
        if is_a_part || turn.world.has(holder, Quality::Vehicle) {
            traveller = holder;
        } else if traveller != actor {
            break;
        } else if !get_out_of(turn, holder)? {
            return Ok(None);
        }
    }
    Ok(Some(traveller))
}

/// Gives whether the actor is out.
fn get_out_of(turn: &mut Turn, holder: Id) -> Flow<bool> {
    if !turn.world.settings.implicit_actions {
        return turn.refuse_stock(Stock::StillInside, &[holder.into()]);
    }
    let get_out = dispatch::step(turn, turn.world.grammar.jobs.get_out, Noun::of(holder));
    let actor = get_out.actor;
    dispatch::perform_implicitly(turn, Stock::FirstLeaving, get_out, dispatch::perform)?;
    Ok(!turn.query().is_in(actor, holder))
}

/// Opens the door if need be, and gives whether the way is then clear. A door that a script has moved bars nothing.
fn open_door(turn: &mut Turn, door: Id) -> Flow<bool> {
    if turn.query().is(door, Quality::Open)
        || !turn
            .store
            .test(Slot::Holder(door), Comparison::Equal, Id::SPREAD.number())
    {
        return Ok(true);
    }
    if turn.query().is(door, Quality::Locked) {
        return turn.refuse_stock(Stock::DoorLocked, &[door.into()]);
    }
    if !turn.world.settings.implicit_actions {
        return turn.refuse_stock(Stock::DoorClosed, &[door.into()]);
    }
    // A door on the way out can be found by feel, so its reach is not checked.
    let open = dispatch::step(turn, turn.world.grammar.jobs.open, Noun::of(door));
    dispatch::perform_implicitly(turn, Stock::FirstOpening, open, dispatch::perform_unchecked)?;
    Ok(turn.query().is(door, Quality::Open))
}

/// Moves the player, or the `traveller` that they are in, to `to`, with all that an arrival brings.
pub fn arrive(turn: &mut Turn, traveller: Id, to: Id) -> Flow {
    if turn.is_setting_up {
        return holding::put(turn, Noun::of(traveller), to);
    }
    acting::as_player(turn, |turn| leave_and_enter(turn, traveller, to))
}

fn leave_and_enter(turn: &mut Turn, traveller: Id, to: Id) -> Flow {
    turn.stack.arrivals += 1;
    let result = turn.call(ENDLESS_ARRIVALS, |turn| {
        let from = turn.query().here()?;
        if let Some(room) = turn.world.room(from) {
            statements::run(turn, &room.on_leave)?;
        }
        // That script may have moved things, so the destination is checked only now.
        holding::check_destination(turn, traveller, to)?;
        holding::put(turn, Noun::of(traveller), to)?;
        turn.store.set(Slot::Previous, from.number());
        enter(turn)
    });
    turn.stack.arrivals -= 1;
    result
}

/// The second half of an arrival, once the player is there.
pub fn enter(turn: &mut Turn) -> Flow {
    let room = turn.query().here()?;
    let Some(declared) = turn.world.room(room) else {
        return holding::cannot_move(turn, Id::PLAYER, room);
    };
    draw_exit_table(turn, room);
    turn.tell(Narration::Arrival)?;
    mark_visited(turn, room);
    statements::run(turn, &declared.on_enter)
}

/// Does what must be done for a room that the player is in, however they came there.
pub fn settle_in(turn: &mut Turn, room: Id) {
    draw_exit_table(turn, room);
    mark_visited(turn, room);
}

fn draw_exit_table(turn: &mut Turn, room: Id) {
    if !turn.world.alignments.is_empty() {
        let tables = turn.world.exit_tables(room).len();
        let drawn = turn.query().pick(tables as u64);
        turn.store.set(Slot::Alignment, drawn as i64);
    }
}

fn mark_visited(turn: &mut Turn, room: Id) {
    turn.log.note(Trace::Entered(room));
    turn.store.set(Slot::Quality(room, Quality::Visited), 1);
}
