//! Where things may be.

use super::conditions::either;
use super::values::{add_cases, known};
use super::{Care, Lemma, Reader, Term, Truth, Value, only};
use crate::engine::Slot;
use crate::solve::relax::circuit::Gate;
use crate::solve::relax::variable::Variable;
use crate::world::{Comparison, Id, Quality};

/// Whether `thing` is directly in `holder`.
pub fn is_in(reader: &mut Reader, thing: Id, holder: Id) -> Truth {
    let world = reader.world;
    let Some(declared) = world.thing(thing) else {
        return Truth::of(false);
    };
    if world.has(thing, Quality::Counted) {
        return if holder == Id::NOWHERE {
            reader.test(Variable::Total(thing), Comparison::LessOrEqual, 0)
        } else {
            let count = Variable::Slot(Slot::Count(thing, holder));
            reader.test(count, Comparison::Greater, 0)
        };
    }
    let mut is_held_by =
        |id: Id| reader.test(Variable::holder(thing), Comparison::Equal, id.number());
    let is_there = is_held_by(holder);
    if declared.places.len() > 1 && declared.places.contains(&holder) {
        let is_spread = is_held_by(Id::SPREAD);
        return either(reader, is_there, is_spread);
    }
    is_there
}

/// All that can come to hold `thing` directly.
pub fn possible_holders(reader: &mut Reader, thing: Id) -> Vec<Id> {
    let Some(declared) = reader.world.thing(thing) else {
        return Vec::new();
    };
    if reader.world.has(thing, Quality::Counted) {
        return reader.ranges.piles(thing);
    }
    let numbers = &reader.ranges.get(Variable::holder(thing)).values;
    let mut holders: Vec<Id> = numbers.iter().copied().map(Id::from_number).collect();
    if let Some(at) = holders.iter().position(|&holder| holder == Id::SPREAD) {
        holders.remove(at);
        holders.extend(&declared.places);
    }
    reader.steps += holders.len() as u64 / 8;
    holders
}

/// All that can come to hold `thing`, at any depth.
pub fn possible_surroundings(reader: &mut Reader, thing: Id) -> Vec<Id> {
    let mut around = possible_holders(reader, thing);
    let mut next = 0;
    while let Some(&inner) = around.get(next) {
        for holder in possible_holders(reader, inner) {
            if !around.contains(&holder) {
                around.push(holder);
            }
        }
        next += 1;
    }
    around
}

/// The things that can come to hold `thing` directly, each with when it may.
pub fn carriers(reader: &mut Reader, thing: Id) -> Vec<(Gate, Id)> {
    let mut holders = possible_holders(reader, thing);
    holders.retain(|&holder| reader.world.thing(holder).is_some());
    let guarded = |holder| (is_in(reader, thing, holder).yes, holder);
    holders.into_iter().map(guarded).collect()
}

/// What `holder(thing)` may be.
pub fn holders_of(reader: &mut Reader, thing: Id) -> Value {
    let Some(declared) = reader.world.thing(thing) else {
        return known(0);
    };
    if reader.care == Care::Blind {
        return only(Term::Unknown);
    }
    let is_counted = reader.world.has(thing, Quality::Counted);
    if let Some(room) = reader.context.here.filter(|_| thing == Id::PLAYER) {
        let carriers = carriers(reader, thing).into_iter();
        let inside = carriers.map(|(gate, carrier)| (gate, Term::Known(carrier.number())));
        return inside.chain(known(room.number())).collect();
    }
    reader.has_read_here |= thing == Id::PLAYER;
    if !is_counted && declared.places.len() < 2 {
        return only(Term::Stored(Variable::holder(thing)));
    }
    let mut holders = Value::from_iter(is_counted.then_some((Gate::ALWAYS, Term::Known(0))));
    for holder in possible_holders(reader, thing) {
        let gate = is_in(reader, thing, holder).yes;
        add_cases(reader, &mut holders, gate, &known(holder.number()));
    }
    holders
}

/// What `room(thing)` may be.
pub fn rooms_of(reader: &mut Reader, thing: Id) -> Value {
    if reader.world.thing(thing).is_none() {
        return known(if reader.world.is_room(thing) {
            thing.number()
        } else {
            0
        });
    }
    if let Some(room) = reader.context.here.filter(|_| thing == Id::PLAYER) {
        return known(room.number());
    }
    reader.has_read_here |= thing == Id::PLAYER;
    let mut rooms = Value::new();
    for room in reader.rooms() {
        rooms.push((within(reader, thing, room), Term::Known(room.number())));
    }
    if thing != Id::PLAYER {
        rooms.push((is_nowhere(reader, thing), Term::Known(0)));
    }
    rooms.retain(|(gate, _)| *gate != Gate::NEVER);
    rooms
}

/// Whether `thing` may be in no room.
fn is_nowhere(reader: &mut Reader, thing: Id) -> Gate {
    if reader.world.has(thing, Quality::Counted) {
        return Gate::ALWAYS;
    }
    within(reader, thing, Id::NOWHERE)
}

/// Whether `thing` may be in `outer`, at any depth.
pub fn within(reader: &mut Reader, thing: Id, outer: Id) -> Gate {
    reader.lemma(Lemma::Within(thing, outer), |reader| {
        let mut ways = vec![is_in(reader, thing, outer).yes];
        for (is_carried, carrier) in carriers(reader, thing) {
            let further = within(reader, carrier, outer);
            ways.push(reader.and(is_carried, further));
        }
        reader.circuit.any(ways)
    })
}

pub fn is_within(reader: &mut Reader, thing: Id, outer: Id) -> Truth {
    Truth {
        yes: within(reader, thing, outer),
        no: if reader.world.has(thing, Quality::Counted) && outer == Id::NOWHERE {
            Gate::ALWAYS
        } else {
            is_in(reader, thing, outer).no
        },
    }
}

/// Whether `thing` may be in or on another thing.
pub fn is_carried(reader: &mut Reader, thing: Id) -> Gate {
    let carriers = carriers(reader, thing).into_iter();
    reader.circuit.any(carriers.map(|(gate, _)| gate))
}

pub fn is_part(reader: &mut Reader, id: Id) -> Truth {
    let world = reader.world;
    if world.has(id, Quality::Detail) {
        return Truth::of(world.index.has_parts && world.has(id, Quality::Part));
    }
    if !world.index.has_parts || !world.may_be_a_part(id) {
        return Truth::of(false);
    }
    reader.is(id, Quality::Part)
}
