//! Scope and light: what the viewer can see and touch.

use super::{Query, evaluate};
use crate::diagnostic::limits;
use crate::engine::value::NO_ACTION;
use crate::engine::{Action, Context, Flow, Noun, Nouns, Slot};
use crate::world::{Access, Id, Quality};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Sense {
    Sight,
    Touch,
    /// Like sight, but a lamp shines in an NPC's hands.
    Light,
}

impl From<Access> for Sense {
    /// The sense by which a thing must be at hand in order to fill a slot.
    fn from(access: Access) -> Sense {
        match access {
            Access::Seen | Access::Npc | Access::Known => Sense::Sight,
            Access::Reach | Access::Held => Sense::Touch,
        }
    }
}

/// How a thing lies, when nothing shuts it off from the viewer.
#[derive(Clone, Copy, PartialEq)]
enum Nearness {
    Carried,
    Around,
}

/// Whether `sense` reaches into and out of `holder`.
pub fn lets_through(query: &mut Query, holder: Id, sense: Sense) -> bool {
    let qualities = query.world.entity(holder).qualities;
    if qualities.has(Quality::Container) {
        let is_see_through = sense != Sense::Touch && qualities.has(Quality::Transparent);
        return is_see_through || query.is(holder, Quality::Open);
    }
    let is_shown = match sense {
        Sense::Light => qualities.has(Quality::Npc),
        Sense::Sight => qualities.has(Quality::ShowsHeld) || holder == Id::PLAYER,
        Sense::Touch => false,
    };
    holder == query.viewer || qualities.has(Quality::Supporter) || is_shown
}

/// The outermost holder that the viewer's `sense` reaches: the room, or what the viewer is shut in.
#[inline]
pub fn scope_root(query: &mut Query, sense: Sense) -> Flow<Id> {
    let holder = Id::from_number(query.store.get(Slot::Holder(query.viewer)));
    if query.world.thing(holder).is_none() {
        Ok(holder)
    } else {
        scope_root_above(query, holder, sense)
    }
}

#[cold]
fn scope_root_above(query: &mut Query, mut inner: Id, sense: Sense) -> Flow<Id> {
    // Whoever is on a part is outside its whole.
    let mut is_outside = false;
    for _ in 0..=limits::DEPTH {
        if query.world.thing(inner).is_none() || !is_outside && !lets_through(query, inner, sense) {
            return Ok(inner);
        }
        is_outside = query.is_part(inner);
        inner = Id::from_number(query.store.get(Slot::Holder(inner)));
    }
    query.nested_too_deep()
}

/// There is none if `thing` is not under `root`, or something between them stops `sense`.
fn nearness(query: &mut Query, thing: Noun, root: Id, sense: Sense) -> Flow<Option<Nearness>> {
    let mut inner = thing;
    for _ in 0..=limits::DEPTH {
        let carrier = if inner.is_pile() {
            Some(inner.pile)
        } else {
            query.store.carrier_towards(inner.id, [root, query.viewer])
        };
        let Some(carrier) = carrier else {
            let lies_in_root = query.world.thing(root).is_none() && query.is_in(inner.id, root);
            return Ok(lies_in_root.then_some(Nearness::Around));
        };
        if carrier == query.viewer {
            return Ok(Some(Nearness::Carried));
        }
        if carrier == root {
            return Ok(Some(Nearness::Around));
        }
        if !query.is_part(inner.id) && !lets_through(query, carrier, sense) {
            return Ok(None);
        }
        inner = Noun::of(carrier);
    }
    query.nested_too_deep()
}

/// Whether the viewer can see or touch `thing`. In the dark that is only what they carry or are in.
pub fn perceives(query: &mut Query, thing: Noun, sense: Sense) -> Flow<bool> {
    let root = scope_root(query, sense)?;
    let is_a_thing = query.world.thing(thing.id).is_some();
    if thing.id == query.viewer || thing.id == root && is_a_thing {
        return Ok(true);
    }
    if !is_a_thing {
        return Ok(thing.id == root && !is_dark(query)?);
    }
    for pile in piles_or_itself(query, thing, root)? {
        let is_perceived = match nearness(query, pile, root, sense)? {
            None => false,
            Some(Nearness::Carried) => true,
            Some(Nearness::Around) => {
                !is_dark(query)? || query.is_within(Noun::of(query.viewer), thing.id)?
            }
        };
        if is_perceived {
            return Ok(true);
        }
    }
    Ok(false)
}

/// The piles that a counted thing may stand for under `root`. Anything else stands for itself.
fn piles_or_itself(query: &mut Query, thing: Noun, root: Id) -> Flow<Nouns> {
    if query.world.has(thing.id, Quality::Counted) {
        if !thing.is_pile() {
            return query.piles_near(thing.id, root);
        }
        if !query.is_in(thing.id, thing.pile) {
            return Ok(Nouns::new());
        }
    }
    Ok(Nouns::from_slice(&[thing]))
}

/// Whether the viewer cannot see. An NPC needs no light.
#[inline]
pub fn is_dark(query: &mut Query) -> Flow<bool> {
    if query.viewer != Id::PLAYER {
        return Ok(false);
    }
    let root = scope_root(query, Sense::Sight)?;
    let world = query.world;
    let entity = world.entity(root);
    let is_lit = match entity.room() {
        Some(room) if room.dark.is_none() && !world.index.sets_darkness => {
            !entity.qualities.has(Quality::Dark)
        }
        Some(_) => !needs_light(query, root)?,
        None => false,
    };
    Ok(!is_lit && !has_light(query, root)?)
}

/// Whether `room` is one that is dark unless there is a light in it.
#[inline(never)]
pub fn needs_light(query: &mut Query, room: Id) -> Flow<bool> {
    let world = query.world;
    match world.room(room).map(|room| &room.dark) {
        // Darkness must not hang on the command in hand, so the condition is tested without one.
        Some(Some(condition)) => query
            .with_action(&NO_ACTION)
            .with_viewer(Id::PLAYER)
            .call("darkness is nested", |query| {
                evaluate::truth(query, condition)
            }),
        Some(None) if world.index.sets_darkness => Ok(query.is(room, Quality::Dark)),
        Some(None) | None => Ok(world.has(room, Quality::Dark)),
    }
}

/// Whether a light shines in a room, or inside a closed thing.
#[inline(never)]
fn has_light(query: &mut Query, root: Id) -> Flow<bool> {
    let world = query.world;
    let near = query.store.nearby(root, &world.index.lights);
    query.spend(near.len())?;
    for light in near
        .into_iter()
        .chain([root])
        .filter(|&light| world.has(light, Quality::Light))
    {
        for pile in piles_or_itself(query, Noun::of(light), root)? {
            let is_in_view = light == root || nearness(query, pile, root, Sense::Light)?.is_some();
            if is_in_view
                && (!world.has(light, Quality::Switchable) || query.is(light, Quality::On))
            {
                return Ok(true);
            }
        }
    }
    Ok(false)
}

/// Everything that the viewer can see, or in the dark has at hand: the surroundings, then what is carried.
pub fn in_sight(query: &mut Query) -> Flow<Nouns> {
    let root = scope_root(query, Sense::Sight)?;
    let mut found = Nouns::new();
    if is_dark(query)? {
        let mut inner = query.viewer;
        while inner != root
            && found.len() < limits::DEPTH
            && let Some(carrier) = query.store.carrier(inner)
        {
            found.push(Noun::of(carrier));
            inner = carrier;
        }
    } else {
        if query.world.thing(root).is_some() {
            found.push(Noun::of(root));
        }
        gather(query, root, true, &mut found)?;
    }
    gather(query, query.viewer, true, &mut found)?;
    Ok(found)
}

/// What can be seen in `holder` from inside it, at any depth.
pub fn seen_in(query: &mut Query, holder: Id) -> Flow<Nouns> {
    let mut found = Nouns::new();
    gather(query, holder, true, &mut found)?;
    Ok(found)
}

/// Adds the parts of `holder` to `found`, and its contents if they `are_seen`. Each thing comes before its own.
fn gather(query: &mut Query, holder: Id, are_seen: bool, found: &mut Nouns) -> Flow {
    for &thing in &query.contents_and_parts(holder)? {
        if !are_seen && !query.is_part(thing.id) {
            continue;
        }
        found.push(thing);
        let shows_contents = lets_through(query, thing.id, Sense::Sight);
        if shows_contents || query.world.index.has_parts {
            query.nested(|query| gather(query, thing.id, shows_contents, found))?;
        }
    }
    Ok(())
}

/// Whether the noun in `slot` is one that the action's verb `fits`, and that the slot can take.
pub fn fits(query: &mut Query, action: &Action, slot: usize) -> Flow<bool> {
    let Some(verb) = action.verb else {
        return Ok(true);
    };
    let noun = action.nouns[slot];
    if action.access[slot] == Access::Npc && !action.is_other_person(noun.id, query.world) {
        return Ok(false);
    }
    if query.world.has(noun.id, Quality::Detail) && verb != query.world.grammar.jobs.examine {
        return Ok(false);
    }
    match &query.world.verbs[verb].fits[slot] {
        Some(condition) => evaluate::truth(&mut query.without_rng().with_action(action), condition),
        None => Ok(action.access[slot] != Access::Held || query.is_held_by(noun, action.actor)),
    }
}
