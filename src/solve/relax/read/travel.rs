//! Where exits may lead, and what may follow when the player comes into a room.

use super::places::{self, within};
use super::statements::{self, one_of};
use super::values::{self, add_cases, known};
use super::{Context, Reader, Signal, Term, Value, actions, conditions, holding, time};
use crate::engine::{Action, Noun, Slot};
use crate::solve::relax::circuit::Gate;
use crate::solve::relax::variable::{Change, Variable};
use crate::world::{Direction, Expr, Id, Quality, VerbId, Way};

#[derive(Clone, Copy, PartialEq)]
pub enum Manner {
    /// The rooms' scripts run.
    Arriving,
    Placed,
}

/// What `next(room, direction)` may be.
pub fn next_rooms(reader: &mut Reader, room: Id, direction: Option<Direction>) -> Value {
    let world = reader.world;
    let (Some(declared), Some(direction)) = (world.room(room), direction) else {
        return known(0);
    };
    let mut rooms = Value::new();
    for exits in world.exit_tables(room).iter().chain([&declared.exits]) {
        add_ways(reader, exits.get(direction).unwrap_or_default(), &mut rooms);
    }
    rooms
}

/// What `way_to(target)` may be for someone in `room`.
pub fn ways_to(reader: &Reader, room: Term, target: Id) -> Value {
    let world = reader.world;
    let mut directions = known(0);
    if let Term::Known(room) = room {
        let room = Id::from_number(room);
        let tables = world
            .exit_tables(room)
            .iter()
            .chain(world.room(room).map(|room| &room.exits));
        for (direction, way) in tables.flat_map(|exits| exits.ways()) {
            if way.to == target || world.door(room, way.to) == Some(target) {
                directions.push((Gate::ALWAYS, Term::Known(direction.number())));
            }
        }
    }
    directions
}

/// The first of `ways` whose condition holds is taken.
fn add_ways(reader: &mut Reader, ways: &[Way], rooms: &mut Value) {
    let mut rest = Gate::ALWAYS;
    for way in ways {
        let truth = reader.with_locals(Vec::new(), |reader| conditions::holds(reader, &way.when));
        let taken = reader.and(rest, truth.yes);
        add_cases(reader, rooms, taken, &known(way.to.number()));
        rest = reader.and(rest, truth.no);
    }
    add_cases(reader, rooms, rest, &known(0));
}

/// The statement `travel`.
pub fn statement(reader: &mut Reader, guard: Gate, way: &Expr) -> Gate {
    let actor = reader.actor();
    let mut journeys = Vec::new();
    for (case, direction) in values::directions(reader, way) {
        for (is_there, from) in places::rooms_of(reader, actor) {
            let (Term::Known(from), Some(direction)) = (from, direction) else {
                continue;
            };
            let gate = reader.and(case, is_there);
            journeys.push((reader.and(guard, gate), Id::from_number(from), direction));
        }
    }
    one_of(reader, journeys, |reader, (guard, from, direction)| {
        if actor == Id::PLAYER {
            reader.context.here = Some(from);
        }
        let rooms = next_rooms(reader, from, Some(direction));
        one_of(reader, rooms, |reader, (gate, to)| {
            let guard = reader.and(guard, gate);
            match to {
                Term::Known(0) if direction == Direction::Outside => {
                    let is_inside = places::is_carried(reader, actor);
                    let guard = reader.and(guard, is_inside);
                    take_step(
                        reader,
                        guard,
                        reader.world.grammar.jobs.get_out,
                        Id::NOWHERE,
                    )
                }
                Term::Known(to @ 1..) => go_through(reader, guard, from, Id::from_number(to)),
                _ => Gate::NEVER,
            }
        })
    })
}

/// The actor's use of `verb` on the way to something else. The reach of its noun is not checked.
fn take_step(reader: &mut Reader, guard: Gate, verb: VerbId, noun: Id) -> Gate {
    let here = reader.context.here;
    let action = actions::step(reader, verb, noun);
    let after = actions::perform_unchecked(reader, guard, action);
    let has_stayed = after == Gate::NEVER || reader.context.here == here;
    reader.context.here = here.filter(|_| has_stayed);
    after
}

/// A rule about getting out or about the door may do something else instead, and then nobody goes anywhere.
fn go_through(reader: &mut Reader, mut guard: Gate, from: Id, to: Id) -> Gate {
    let (world, actor) = (reader.world, reader.actor());
    let jobs = &world.grammar.jobs;
    let mut instead = Vec::new();
    for (is_inside, carrier) in places::carriers(reader, actor) {
        let gate = reader.and(guard, is_inside);
        instead.push(take_step(reader, gate, jobs.get_out, carrier));
    }
    if let Some(door) = world.door(from, to) {
        let is_open = reader.is(door, Quality::Open);
        if world.settings.implicit_actions {
            let is_unlocked = reader.is(door, Quality::Locked).no;
            let can_open = reader.and(is_open.no, is_unlocked);
            let gate = reader.and(guard, can_open);
            instead.push(take_step(reader, gate, jobs.open, door));
        }
        let is_gone = reader.test(
            Variable::holder(door),
            crate::world::Comparison::NotEqual,
            Id::SPREAD.number(),
        );
        let is_clear = reader.or(is_open.yes, is_gone.yes);
        guard = reader.and(guard, is_clear);
    }
    let here = reader.context.here;
    for vehicle in vehicles(reader, actor) {
        let is_aboard = within(reader, actor, vehicle);
        let gate = reader.and(guard, is_aboard);
        holding::move_thing(reader, gate, (vehicle, Term::Known(vehicle.number())), to);
        if actor == Id::PLAYER {
            reader.context.here = here;
        }
    }
    let arrived = holding::move_thing(reader, guard, (actor, Term::Known(actor.number())), to);
    instead.retain(|&gate| gate != Gate::NEVER);
    if !instead.is_empty() && actor == Id::PLAYER {
        reader.context.here = None;
    }
    reader.circuit.any(instead.into_iter().chain([arrived]))
}

/// What may travel with `actor` in it: a vehicle, or a thing that one is a part of.
fn vehicles(reader: &mut Reader, actor: Id) -> Vec<Id> {
    let mut around = vec![(actor, false)];
    let mut next = 0;
    while let Some(&(inner, is_vehicle)) = around.get(next) {
        let takes_whole = is_vehicle && places::is_part(reader, inner).yes != Gate::NEVER;
        for (_, carrier) in places::carriers(reader, inner) {
            let entry = (
                carrier,
                takes_whole || reader.world.has(carrier, Quality::Vehicle),
            );
            if !around.contains(&entry) {
                around.push(entry);
            }
        }
        next += 1;
    }
    around.retain(|&(_, is_vehicle)| is_vehicle);
    around.into_iter().map(|(thing, _)| thing).collect()
}

/// `thing` has been moved to `to`. If it is the player, or may have the player in it, they come into that room.
pub fn follow_thing(reader: &mut Reader, guard: Gate, thing: Id, to: Id, manner: Manner) -> Gate {
    let is_aboard = if thing == Id::PLAYER {
        Gate::ALWAYS
    } else {
        within(reader, Id::PLAYER, thing)
    };
    let carried = reader.and(guard, is_aboard);
    if carried == Gate::NEVER {
        return guard;
    }
    if thing == Id::PLAYER && reader.world.is_room(to) {
        return come_into(reader, guard, to, manner);
    }
    let here = reader.context.here;
    for (gate, room) in places::rooms_of(reader, to) {
        if let Term::Known(room @ 1..) = room {
            let gate = reader.and(carried, gate);
            reader.context.here = here;
            come_into(reader, gate, Id::from_number(room), manner);
        }
    }
    reader.context.here = None;
    guard
}

fn come_into(reader: &mut Reader, mut guard: Gate, room: Id, manner: Manner) -> Gate {
    let world = reader.world;
    let has_script = |room: Id, leaving: bool| {
        let scripts = world
            .room(room)
            .map(|room| [&room.on_enter, &room.on_leave]);
        scripts.is_some_and(|scripts| !scripts[usize::from(leaving)].statements.is_empty())
    };
    let runs_scripts = manner == Manner::Arriving && !reader.context.is_setting_up;
    if runs_scripts && reader.has_farewells {
        let mut departures = Vec::new();
        for (gate, from) in places::rooms_of(reader, Id::PLAYER) {
            let mut gate = reader.and(guard, gate);
            if let Term::Known(from) = from
                && has_script(Id::from_number(from), true)
            {
                let from = Id::from_number(from);
                gate = call(reader, gate, Signal::Leaves(from), Signal::HasLeft(from));
            }
            departures.push(gate);
        }
        guard = reader.circuit.any(departures);
    }
    reader.set(guard, Slot::Quality(room, Quality::Visited), 1);
    reader.context.here = Some(room);
    if runs_scripts && has_script(room, false) {
        guard = call(
            reader,
            guard,
            Signal::Arrives(room),
            Signal::HasEntered(room),
        );
    }
    settle_in(reader, guard, room);
    let is_thrown_out = reader.context.must_stay_in.is_some_and(|own| own != room);
    if is_thrown_out { Gate::NEVER } else { guard }
}

/// Sets off a room's script, and goes on if that runs to its end.
fn call(reader: &mut Reader, guard: Gate, start: Signal, end: Signal) -> Gate {
    reader.send(guard, start);
    let has_ended = reader.signal(end);
    reader.and(guard, has_ended)
}

pub fn settle_in(reader: &mut Reader, mut guard: Gate, room: Id) {
    let change = Change::To(room.number());
    reader.circuit.write(guard, Variable::Room, change);
    if reader.context.is_followed_by_events && guard != Gate::NEVER {
        let is_safe = time::is_safe(reader, room);
        guard = reader.and(guard, is_safe);
    }
    reader.circuit.write(guard, Variable::Standing, change);
}

/// Reads each room's `on_enter` and `on_leave`.
pub fn room_scripts(reader: &mut Reader) {
    let world = reader.world;
    for id in reader.rooms() {
        let Some(room) = world.room(id) else { continue };
        for (script, start, end) in [
            (&room.on_enter, Signal::Arrives(id), Signal::HasEntered(id)),
            (&room.on_leave, Signal::Leaves(id), Signal::HasLeft(id)),
        ] {
            let context = Context {
                here: Some(id),
                ..Context::default()
            };
            let (start, end) = (reader.signal(start), reader.signal(end));
            let after = reader.with_context(context, |reader| {
                statements::run(reader, start, script, Vec::new())
            });
            reader.circuit.connect(after, end);
        }
    }
}

/// All that an NPC may do on the way to somewhere.
pub fn walk(reader: &mut Reader, guard: Gate, npc: Id) {
    let world = reader.world;
    let jobs = &world.grammar.jobs;
    let mut steps = Vec::from(Direction::ALL.map(|direction| Action::going(direction, world)));
    for (door, thing) in world
        .things()
        .filter(|&(id, _)| world.has(id, Quality::Door))
    {
        steps.push(Action::new(jobs.open, Noun::of(door)));
        steps.push(Action {
            nouns: [Noun::of(door), Noun::of(thing.key)],
            ..Action::new(jobs.unlock, Noun::NONE)
        });
    }
    for (_, carrier) in places::carriers(reader, npc) {
        steps.push(Action::new(jobs.get_out, Noun::of(carrier)));
    }
    for step in steps {
        for is_ordered in [false, true] {
            let action = Action {
                actor: npc,
                is_ordered,
                ..step.clone()
            };
            let context = Context {
                action: Some(Action::by(npc)),
                ..Context::default()
            };
            reader.with_context(context, |reader| actions::perform(reader, guard, action));
        }
    }
}
