//! Builds the world's look-ups, and checks that things start in places that make sense together.

use rustc_hash::FxHashSet;

use crate::diagnostic::{Problem, Report, limits};
use crate::world::{Id, Index, Quality, Target, Thing, VerbId, WithIds, World};

pub fn run(world: &mut World, report: &mut Report) {
    let mut index = std::mem::take(&mut world.index);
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
    index.starting_load = carried
        .filter(|&&id| !world.has(id, Quality::Worn) && !world.has(id, Quality::Part))
        .count() as i64;
    index.has_parts |= index.attaches_parts;
    index.has_unlisted_things =
        index.has_parts || world.things().any(|(id, _)| world.may_be_unlisted(id));
    index.subjects = world
        .ids()
        .filter(|&id| world.has(id, Quality::Subject))
        .collect();
    index.has_lasting_questions = world
        .questions
        .iter()
        .any(|question| question.stays || question.open_while.is_some());
    index.secret_verbs = secret_verbs(world);
    world.index = index;
    world.doors = doors;
}

/// The verbs that can stand alone, and that the world has declared or has a rule about. A free verb, such as `notes`,
/// counts too if anything answers it.
fn secret_verbs(world: &World) -> Vec<VerbId> {
    let ruled: FxHashSet<VerbId> = world
        .rules
        .about(Target::NONE)
        .filter_map(|(_, trigger)| trigger.verb)
        .collect();
    let verbs = world.verbs.with_ids().filter(|(id, verb)| {
        let is_ordinary = verb.game_command.is_none() && verb.offered.is_none();
        let is_answered = || verb.declared.is_some() || world.has_rule_for_bare(*id);
        is_ordinary
            && (verb.free && is_answered() || !verb.from_library || ruled.contains(id))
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
    index.has_parts |= is(Quality::Part);
    index.has_initials |= thing.initial.is_some();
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
        let problem = if world.has(id, Quality::Part) {
            Problem::PartOfItself
        } else {
            Problem::InsideItself
        };
        report.add(problem(entity.id.to_string()).at(entity.span));
    } else if holders.next().is_some() && report.is_empty() {
        report.add(Problem::TooDeep("things are nested").at(entity.span));
    }
}
