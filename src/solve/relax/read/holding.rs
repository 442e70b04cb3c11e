//! Where a script may move things.

use super::places::{self, within};
use super::statements::one_of;
use super::values::{self, things};
use super::{Reader, Signal, Term, travel};
use crate::engine::Slot;
use crate::solve::relax::circuit::Gate;
use crate::solve::relax::variable::{Change, Variable};
use crate::world::{Comparison, Expr, Id, Move, Quality};

pub fn statement(reader: &mut Reader, guard: Gate, movement: &Move) -> Gate {
    if let (Expr::Thing(thing), None, None) = (&movement.thing, &movement.amount, &movement.from)
        && let [(Gate::ALWAYS, Term::Stored(Variable::Slot(Slot::Holder(other))))] =
            values::value(reader, &movement.to)[..]
        && !reader.world.has(*thing, Quality::Counted)
    {
        move_beside(reader, guard, *thing, other);
        return guard;
    }
    let amount = movement.amount.as_ref();
    let amounts = amount.map(|amount| values::resolved(reader, amount));
    let sources = movement.from.as_ref().map(|from| things(reader, from));
    let moved = for_each_pair(
        reader,
        guard,
        &movement.thing,
        &movement.to,
        |reader, guard, (thing, term), to| {
            if !reader.world.has(thing, Quality::Counted) {
                return move_thing(reader, guard, (thing, term), to);
            }
            let amount = match amounts.as_deref() {
                Some(&[(_, Term::Known(amount))]) => amount.max(0),
                None if term != Term::Pile(thing) => 1,
                _ => 0,
            };
            let Some(sources) = &sources else {
                transfer(reader, guard, (thing, term), to, amount);
                return guard;
            };
            for &(gate, from, _) in sources {
                let mut guard = reader.and(guard, gate);
                if from == Id::NOWHERE {
                    transfer(
                        reader,
                        guard,
                        (thing, Term::Known(thing.number())),
                        to,
                        amount,
                    );
                } else {
                    let has_some = places::is_in(reader, thing, from).yes;
                    guard = reader.and(guard, has_some);
                    transfer(reader, guard, (thing, Term::Pile(thing)), to, amount);
                }
            }
            guard
        },
    );
    // With `from` or an amount, the statement may do nothing.
    if amounts.is_none() && sources.is_none() {
        return moved;
    }
    if moved != guard {
        reader.context.here = None;
    }
    guard
}

pub fn place(reader: &mut Reader, guard: Gate, thing: &Expr, holder: &Expr) -> Gate {
    for_each_pair(
        reader,
        guard,
        thing,
        holder,
        |reader, guard, (thing, term), to| {
            // Whoever gets off a part is put beside its whole.
            if thing == Id::PLAYER
                && reader.world.index.has_parts
                && reader.world.thing(to).is_some()
            {
                for outer in places::possible_surroundings(reader, to) {
                    let is_around = within(reader, to, outer);
                    let gate = reader.and(guard, is_around);
                    put(reader, gate, (thing, term), outer);
                }
            }
            put(reader, guard, (thing, term), to);
            travel::follow_thing(reader, guard, thing, to, travel::Manner::Placed)
        },
    )
}

/// Reads `read` for each thing that `one` may be, with each that `other` may be.
fn for_each_pair(
    reader: &mut Reader,
    guard: Gate,
    one: &Expr,
    other: &Expr,
    mut read: impl FnMut(&mut Reader, Gate, (Id, Term), Id) -> Gate,
) -> Gate {
    let (ones, others) = (things(reader, one), things(reader, other));
    let pairs = ones
        .iter()
        .flat_map(|one| others.iter().map(move |other| (one, other)));
    let mut all_go_on = true;
    let after = one_of(
        reader,
        pairs,
        |reader, (&(gate, thing, term), &(case, to, _))| {
            let gate = reader.and(gate, case);
            let guard = reader.and(guard, gate);
            let after = reader.nested(guard, |reader| read(reader, guard, (thing, term), to));
            all_go_on &= after == guard;
            after
        },
    );
    if all_go_on { guard } else { after }
}

/// If that takes the player along, it is an arrival.
pub fn move_thing(reader: &mut Reader, guard: Gate, (thing, term): (Id, Term), to: Id) -> Gate {
    put(reader, guard, (thing, term), to);
    travel::follow_thing(reader, guard, thing, to, travel::Manner::Arriving)
}

pub fn put(reader: &mut Reader, guard: Gate, (thing, term): (Id, Term), to: Id) {
    let world = reader.world;
    if guard == Gate::NEVER || world.thing(thing).is_none() || thing == to {
        return;
    }
    if world.has(thing, Quality::Counted) {
        return transfer(reader, guard, (thing, term), to, 0);
    }
    reader.set(guard, Slot::Holder(thing), to.number());
    for quality in [Quality::Part, Quality::Worn] {
        let is_set = reader.is(thing, quality).yes;
        let gate = reader.and(guard, is_set);
        reader.set(gate, Slot::Quality(thing, quality), 0);
    }
}

/// Moves some from a pile, or makes new ones. An `amount` of 0 is unknown.
fn transfer(reader: &mut Reader, mut guard: Gate, (thing, term): (Id, Term), to: Id, amount: i64) {
    let total = Variable::Total(thing);
    if term == Term::Pile(thing) || to == Id::NOWHERE {
        let has_some = reader.fact(total, Comparison::Greater, 0);
        guard = reader.and(guard, has_some);
        reader.circuit.write(guard, total, Change::Down(amount));
    } else {
        reader.circuit.write(guard, total, Change::Up(amount));
    }
    if to != Id::NOWHERE {
        let count = Variable::Slot(Slot::Count(thing, to));
        reader.circuit.write(guard, count, Change::Up(amount));
    }
}

/// Moves `thing` to wherever `other` may be. There are many such places, so they are gone through once, by [`joins`].
fn move_beside(reader: &mut Reader, guard: Gate, thing: Id, other: Id) {
    let here = reader.context.here;
    reader.send(guard, Signal::Join(thing, other));
    if thing != Id::PLAYER && within(reader, Id::PLAYER, thing) == Gate::NEVER {
        reader.context.here = here;
    }
}

pub fn joins(reader: &mut Reader) {
    let signals = reader.signals.iter().map(|(&signal, &gate)| (gate, signal));
    let mut signals: Vec<(Gate, Signal)> = signals.collect();
    signals.sort_unstable_by_key(|&(gate, _)| gate);
    for (guard, signal) in signals {
        let Signal::Join(thing, other) = signal else {
            continue;
        };
        for holder in places::possible_holders(reader, other) {
            let is_there = places::is_in(reader, other, holder).yes;
            reader.context.here = None;
            move_perhaps(reader, guard, is_there, thing, holder);
        }
    }
}

/// A move that may not be made. If it might take the player along, their room is no longer known.
fn move_perhaps(reader: &mut Reader, guard: Gate, condition: Gate, thing: Id, to: Id) {
    let (guard, here) = (reader.and(guard, condition), reader.context.here);
    move_thing(reader, guard, (thing, Term::Known(thing.number())), to);
    reader.context.here = here.filter(|_| reader.context.here == here);
}

pub fn swap(reader: &mut Reader, guard: Gate, one: &Expr, other: &Expr) {
    for_each_pair(
        reader,
        guard,
        one,
        other,
        |reader, guard, (one, _), other| {
            for (thing, other) in [(one, other), (other, one)] {
                move_beside(reader, guard, thing, other);
                for quality in [Quality::Part, Quality::Worn] {
                    let is_set = reader.is(other, quality).yes;
                    let gate = reader.and(guard, is_set);
                    reader.set(gate, Slot::Quality(thing, quality), 1);
                }
            }
            guard
        },
    );
}

/// Setting `part_of`. A part that comes off lies where any of its wholes is.
pub fn attach(reader: &mut Reader, guard: Gate, part: &Expr, whole: &Expr) {
    for_each_pair(
        reader,
        guard,
        part,
        whole,
        |reader, guard, (part, _), whole| {
            if whole != Id::NOWHERE {
                move_perhaps(reader, guard, Gate::ALWAYS, part, whole);
                reader.set(guard, Slot::Quality(part, Quality::Part), 1);
                return guard;
            }
            let is_part = places::is_part(reader, part).yes;
            for (is_carried, whole) in places::carriers(reader, part) {
                let is_fixed_on = reader.and(is_part, is_carried);
                for outer in places::possible_surroundings(reader, whole) {
                    let is_around = within(reader, whole, outer);
                    let condition = reader.and(is_fixed_on, is_around);
                    move_perhaps(reader, guard, condition, part, outer);
                }
            }
            guard
        },
    );
}
