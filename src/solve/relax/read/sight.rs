//! What may be seen and touched. Being shut in something is never taken to hide anything.

use super::conditions::{self, either, of_cases};
use super::places::{self, within};
use super::{Context, Lemma, Reader, Term, Truth};
use crate::engine::{Action, Sense, Slot};
use crate::solve::relax::circuit::Gate;
use crate::world::{Id, Quality};

pub fn perceives(reader: &mut Reader, viewer: Id, thing: Id, sense: Sense) -> Gate {
    if viewer == thing {
        return Gate::ALWAYS;
    }
    if viewer != Id::PLAYER {
        return are_together(reader, viewer, thing);
    }
    if let Some(room) = reader.context.here {
        return perceives_in(reader, thing, room, sense);
    }
    reader.has_read_here = true;
    reader.lemma(Lemma::Perceived(thing, sense), |reader| {
        let mut ways = Vec::new();
        for room in reader.rooms() {
            let is_there = within(reader, Id::PLAYER, room);
            let is_perceived = perceives_in(reader, thing, room, sense);
            ways.push(reader.and(is_there, is_perceived));
        }
        reader.circuit.any(ways)
    })
}

/// For an NPC, being in the same room is taken to be enough.
fn are_together(reader: &mut Reader, npc: Id, thing: Id) -> Gate {
    reader.lemma(Lemma::Together(npc, thing), |reader| {
        let mut ways = vec![places::is_carried(reader, npc), within(reader, npc, thing)];
        for room in reader.rooms() {
            let [one, other] = [npc, thing].map(|id| within(reader, id, room));
            ways.push(reader.and(one, other));
        }
        reader.circuit.any(ways)
    })
}

fn perceives_in(reader: &mut Reader, thing: Id, room: Id, sense: Sense) -> Gate {
    if thing == room {
        return is_lit(reader, room);
    }
    let is_near = near(reader, thing, room, sense);
    if is_near == Gate::NEVER {
        return is_near;
    }
    let is_felt = [
        is_lit(reader, room),
        within(reader, thing, Id::PLAYER),
        within(reader, Id::PLAYER, thing),
    ];
    let is_felt = reader.circuit.any(is_felt);
    reader.and(is_near, is_felt)
}

fn near(reader: &mut Reader, thing: Id, room: Id, sense: Sense) -> Gate {
    reader.lemma(Lemma::Near(thing, room, sense), |reader| {
        let mut ways = vec![places::is_in(reader, thing, room).yes];
        for (is_carried, carrier) in places::carriers(reader, thing) {
            if carrier == Id::PLAYER {
                ways.push(is_carried);
                continue;
            }
            let is_open = [
                lets_through(reader, carrier, sense),
                places::is_part(reader, thing).yes,
                within(reader, Id::PLAYER, carrier),
                within(reader, Id::PLAYER, thing),
            ];
            let is_open = reader.circuit.any(is_open);
            let is_exposed = reader.and(is_carried, is_open);
            let further = near(reader, carrier, room, sense);
            ways.push(reader.and(is_exposed, further));
        }
        reader.circuit.any(ways)
    })
}

fn lets_through(reader: &mut Reader, holder: Id, sense: Sense) -> Gate {
    let is = |quality| reader.world.has(holder, quality);
    if is(Quality::Container) {
        if sense != Sense::Touch && is(Quality::Transparent) {
            return Gate::ALWAYS;
        }
        return reader.is(holder, Quality::Open).yes;
    }
    let is_shown = match sense {
        Sense::Light => is(Quality::Npc),
        Sense::Sight => is(Quality::ShowsHeld),
        Sense::Touch => false,
    };
    Gate::when(is_shown || is(Quality::Supporter))
}

fn needs_light(reader: &mut Reader, room: Id) -> Truth {
    let Some(condition) = reader.world.room(room).and_then(|room| room.dark.as_ref()) else {
        return reader.is(room, Quality::Dark);
    };
    let context = Context {
        action: Some(Action::NONE),
        here: Some(room),
        ..Context::default()
    };
    reader.with_context(context, |reader| conditions::truth(reader, condition))
}

fn is_lit(reader: &mut Reader, room: Id) -> Gate {
    reader.lemma(Lemma::Lit(room), |reader| {
        let world = reader.world;
        let mut ways = vec![needs_light(reader, room).no];
        for &light in &world.index.lights {
            let mut shines = near(reader, light, room, Sense::Light);
            if world.has(light, Quality::Switchable) {
                let is_on = reader.is(light, Quality::On).yes;
                shines = reader.and(shines, is_on);
            }
            ways.push(shines);
        }
        reader.circuit.any(ways)
    })
}

pub fn is_dark(reader: &mut Reader) -> Truth {
    let is_enclosed = places::is_carried(reader, Id::PLAYER);
    let mut cases = Vec::new();
    for (gate, term) in places::rooms_of(reader, Id::PLAYER) {
        if let Term::Known(room) = term {
            let room = Id::from_number(room);
            let no = is_lit(reader, room);
            let is_gloomy = reader.nested(Truth::EITHER, |reader| needs_light(reader, room));
            let yes = reader.or(is_gloomy.yes, is_enclosed);
            cases.push((gate, Truth { yes, no }));
        }
    }
    of_cases(reader, &cases)
}

pub fn knows(reader: &mut Reader, id: Id) -> Truth {
    let is_met = reader.is(id, Quality::Met);
    if reader.world.thing(id).is_none() {
        let is_visited = reader.is(id, Quality::Visited);
        return either(reader, is_met, is_visited);
    }
    reader.watched.insert(id);
    is_met
}

/// Lets the player meet each thing that logic asks about, by seeing it.
pub fn look_around(reader: &mut Reader) {
    let mut watched = Vec::from_iter(reader.watched.iter().copied());
    watched.sort_unstable();
    for thing in watched {
        let is_seen = perceives(reader, Id::PLAYER, thing, Sense::Sight);
        reader.set(is_seen, Slot::Quality(thing, Quality::Met), 1);
    }
}
