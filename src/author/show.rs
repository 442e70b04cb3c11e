//! `/show`: what the game's state holds.

use super::names::{self, Setting};
use crate::engine::{Noun, Query, Slot};
use crate::world::words::lower;
use crate::world::{Attribute, Flag, Id, Property, Quality, ScenePhase, WithIds, World};

/// The most ids that a line lists.
const MOST_LISTED: usize = 50;

pub fn show(query: &mut Query, name: &str) -> Result<String, String> {
    let world = query.world;
    let mut lines = Vec::new();
    if name.is_empty() {
        let time = world.clock.as_ref().map(|_| "time");
        for name in world
            .vars
            .iter()
            .map(|var| &*var.id)
            .chain(["score"])
            .chain(time)
        {
            lines.push(Setting::named(name, world)?.shown(name, query));
        }
        lines.extend(world.scenes.iter().filter_map(|own| scene(query, &own.id)));
    } else if let Some(id) = world.find(name) {
        lines.extend(whereabouts(query, id, name));
        lines.extend(relations(query, id));
        lines.extend(values(query, id, name));
        lines.extend(errands(query, id, name));
        lines.extend(scene(query, name));
    } else if let Some(line) = scene(query, name) {
        lines.push(line);
    } else if let Some(kind) = names::kind(name, world) {
        let members = listed("members", &kind.members, world);
        lines.push(format!("{name} is a kind"));
        lines.push(members.unwrap_or("it has no members".into()));
    } else {
        lines.push(Setting::named(name, world)?.shown(name, query));
    }
    Ok(lines.join("\n"))
}

/// The vars and scenes, and then a line for each thing. Scenery is left out unless it opens or has props.
pub fn whole_state(query: &mut Query) -> String {
    let world = query.world;
    let mut lines = vec![show(query, "").unwrap_or_default()];
    for (id, _) in world.things() {
        let is_background = world.has(id, Quality::Scenery)
            && !world.has(id, Quality::Openable)
            && world.entity(id).props.is_empty();
        if !is_background {
            let name = world.label(id);
            let mut facts = Vec::from_iter(whereabouts(query, id, &name));
            facts.extend(values(query, id, &name));
            facts.extend(errands(query, id, &name));
            lines.push(facts.join("; "));
        }
    }
    lines.join("\n")
}

/// A line of ids after a heading, unless there are none.
fn listed(heading: &str, ids: &[Id], world: &World) -> Option<String> {
    let shown = ids.iter().take(MOST_LISTED);
    let mut labels: Vec<String> = shown.map(|&id| world.label(id)).collect();
    if ids.len() > MOST_LISTED {
        labels.push(format!("and {} more", ids.len() - MOST_LISTED));
    }
    (!ids.is_empty()).then(|| format!("{heading}: {}", labels.join(", ")))
}

fn scene(query: &mut Query, name: &str) -> Option<String> {
    let (id, _) = query
        .world
        .scenes
        .with_ids()
        .find(|(_, scene)| lower(&scene.id) == lower(name))?;
    let turns = query.store.get(Slot::SceneTurns(id));
    Some(match query.store.get(Slot::Scene(id)) {
        phase if phase == ScenePhase::Waiting as i64 => format!("the scene {name} has not begun"),
        phase if phase == ScenePhase::Ended as i64 => format!("the scene {name} has ended"),
        _ => format!("the scene {name} is playing, at turn {turns}"),
    })
}

/// Where an NPC has been sent, and how far it has come in its schedule.
fn errands(query: &mut Query, id: Id, name: &str) -> Vec<String> {
    let world = query.world;
    let mut lines = Vec::new();
    if query.store.get(Slot::Goal(id)) != 0 {
        let goal = Setting::of(id, Property::Attribute(Attribute::Goal), world);
        lines.push(goal.shown(&format!("{name}.goal"), query));
    }
    if let Some(schedule) = world.schedule_of(id) {
        let index = query.store.get(Slot::Step(id)) as usize;
        lines.push(match schedule.steps.get(index) {
            Some(step) => format!(
                "its schedule is at step {} ({})",
                index + 1,
                world.sources.location(step.reaction.span)
            ),
            None => "its schedule is over".into(),
        });
    }
    lines
}

fn whereabouts(query: &mut Query, id: Id, name: &str) -> Option<String> {
    if query.world.has(id, Quality::Subject) {
        let not = if query.is(id, Quality::Met) {
            ""
        } else {
            "not "
        };
        return Some(format!("{name} is {not}known"));
    }
    query.world.thing(id)?;
    let relation = if query.world.has(id, Quality::Detail) {
        "a detail of"
    } else if query.is_part(id) {
        "a part of"
    } else {
        "in"
    };
    Some(format!("{name} is {relation} {}", holders(query, id)))
}

fn holders(query: &mut Query, thing: Id) -> String {
    let world = query.world;
    if !world.has(thing, Quality::Counted) {
        return world.label(query.holder(Noun::of(thing)));
    }
    let mut piles = Vec::new();
    for pile in query.store.piles(thing) {
        piles.push(format!(
            "{} ({})",
            world.label(pile),
            query.store.get(Slot::Count(thing, pile))
        ));
    }
    if piles.is_empty() {
        world.label(Id::NOWHERE)
    } else {
        piles.join(", ")
    }
}

/// Its kinds, its parts and its details.
fn relations(query: &mut Query, id: Id) -> Vec<String> {
    let world = query.world;
    let mut lines = Vec::new();
    let kinds = world.entity(id).kinds.iter();
    let kinds: Vec<&str> = kinds.map(|&kind| &*world.kinds[kind].id).collect();
    if !kinds.is_empty() {
        lines.push(format!("kinds: {}", kinds.join(", ")));
    }
    let parts: Vec<Id> = query
        .parts(id)
        .iter()
        .flatten()
        .map(|part| part.id)
        .collect();
    lines.extend(listed("parts", &parts, world));
    let mut details = world.index.contents.get(&id).cloned().unwrap_or_default();
    details.retain(|&held| world.has(held, Quality::Detail));
    lines.extend(listed("details", &details, world));
    lines
}

/// Which of the yes-or-no properties are true of it, and its darkness, its props and its health.
fn values(query: &mut Query, id: Id, name: &str) -> Vec<String> {
    let world = query.world;
    let mut lines = Vec::new();
    let flags = Flag::ALL.iter().filter(|flag| query.is(id, flag.quality()));
    let flags: Vec<&str> = flags.map(|flag| flag.primitive().name).collect();
    if !flags.is_empty() {
        lines.push(format!("true of it: {}", flags.join(", ")));
    }
    let mut line = |key: &str, property| {
        Setting::of(id, property, world).shown(&format!("{name}.{key}"), query)
    };
    if world.is_room(id) {
        let mut darkness = line("dark", Property::Attribute(Attribute::Dark));
        if world.has(id, Quality::DarkByCondition) {
            darkness += ", by its condition";
        }
        lines.push(darkness);
    }
    for &(prop, _) in &world.entity(id).props {
        lines.push(line(&world.props[prop].id, Property::Own(prop)));
    }
    if world.max_health(id) > 0 {
        lines.push(line("health", Property::Attribute(Attribute::Health)));
    }
    lines
}
