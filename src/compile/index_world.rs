//! Builds the world's look-ups, and checks that things start in places that make sense together.

use rustc_hash::FxHashSet;

use crate::diagnostic::{Problem, Report, limits};
use crate::world::{Id, Index, Quality, Thing, VerbId, WithIds, World};

pub fn run(world: &mut World, report: &mut Report) {
    let mut index = Index::default();
    let mut doors = rustc_hash::FxHashMap::default();
    for (id, thing) in world.things() {
        add(id, thing, world, &mut index);
        check_nesting(id, world, report);
        if world.has(id, Quality::Door)
            && let [one, other] = thing.places[..]
            && let Some(earlier) = doors.insert((one, other), id)
        {
            let problem = Problem::Repeated(format!(
                "between = [{}, {}]",
                world.label(one),
                world.label(other)
            ));
            report.add(
                problem
                    .at(world.entity(id).span)
                    .related(world.entity(earlier).span, "this door joins the same rooms"),
            );
        }
    }
    let carried = index.contents.get(&Id::PLAYER).into_iter().flatten();
    index.starting_load = carried.filter(|&&id| !world.has(id, Quality::Worn)).count() as i64;
    index.has_unlisted_things = world.things().any(|(id, _)| world.may_be_unlisted(id));
    index.secret_verbs = secret_verbs(world);
    world.index = index;
    world.doors = doors;
}

/// The verbs that can stand alone, and that the world has declared or has a rule about. A free verb, such as a hint,
/// counts too.
fn secret_verbs(world: &World) -> Vec<VerbId> {
    let ruled: FxHashSet<VerbId> = world
        .rules
        .about(Id::NOWHERE)
        .filter_map(|(_, trigger)| trigger.verb)
        .collect();
    let verbs = world.verbs.with_ids().filter(|(id, verb)| {
        let is_ordinary = verb.game_command.is_none() && verb.offered.is_none();
        is_ordinary
            && (verb.free || !verb.from_library || ruled.contains(id))
            && world.bare_pattern(*id).is_some()
    });
    verbs.map(|(id, _)| id).collect()
}

fn add(id: Id, thing: &Thing, world: &World, index: &mut Index) {
    for &holder in &thing.places {
        index.contents.entry(holder).or_default().push(id);
    }
    for &(holder, count) in &thing.counts {
        let pile = index.counts.entry((id, holder)).or_insert_with(|| {
            index.contents.entry(holder).or_default().push(id);
            index.piles.entry(id).or_default().push(holder);
            0
        });
        *pile = (*pile + count).min(thing.max);
    }
    if let Some(holders) = index.piles.get_mut(&id) {
        holders.sort_unstable();
    }
    let is = |quality| world.has(id, quality);
    if is(Quality::Light) {
        index.lights.push(id);
    }
    if id == Id::PLAYER
        || is(Quality::Container)
        || is(Quality::Supporter)
        || is(Quality::Npc) && !is(Quality::Counted)
    {
        index.holders.push(id);
    }
    if thing
        .character
        .as_ref()
        .is_some_and(|character| character.wander.is_some())
    {
        index.wanderers.push(id);
    }
}

fn check_nesting(id: Id, world: &World, report: &mut Report) {
    let mut holders = world
        .outwards_from(id)
        .skip(1)
        .take_while(|&holder| world.thing(holder).is_some());
    let entity = world.entity(id);
    if holders
        .by_ref()
        .take(limits::DEPTH)
        .any(|holder| holder == id)
    {
        report.add(Problem::InsideItself(entity.id.to_string()).at(entity.span));
    } else if holders.next().is_some() && report.is_empty() {
        report.add(Problem::TooDeep("things are nested").at(entity.span));
    }
}
