//! Lists the commands that the relaxation reads. A number, a text and an amount are left open, and stand for any.

use super::ranges::Ranges;
use super::read::{self, Care, Reader};
use crate::engine::{Action, Noun};
use crate::solve::budget::{Attempt, Budget};
use crate::solve::explore::{Shape, StaticFacts, orders, shapes};
use crate::world::{Access, Direction, Id, Quality, Role, Rule, RuleId, WithIds, World};

/// Every command that some rule may carry out. There are none if they are too many.
pub fn all(world: &World, facts: &StaticFacts, budget: &Budget) -> Attempt<Option<Vec<Action>>> {
    let mut ranges = Ranges::of(world, std::iter::empty());
    let mut reader = Reader::new(world, &facts.timers, &mut ranges, Care::Blind);
    let mut commands = Vec::new();
    let obedient = orders::obedient_npcs(world);
    for shape in shapes(world) {
        let obeying = obedient.iter().filter(|&&npc| world.obeys(npc, shape.verb));
        for &actor in [Id::PLAYER].iter().chain(obeying) {
            let before = reader.steps;
            let actions = of_shape(&shape, actor, facts, world, &mut reader);
            budget.spend((reader.steps - before) as usize / 8)?;
            if reader.has_given_up() {
                return Ok(None);
            }
            if actor == Id::PLAYER {
                commands.extend(
                    actions
                        .iter()
                        .flat_map(|action| with_named_things(action, facts, world)),
                );
            } else {
                commands.extend(actions.iter().map(|deed| orders::to_do(deed, world)));
            }
        }
    }
    commands.extend(obedient.iter().flat_map(|&npc| orders::to_go(npc, world)));
    // Of two commands that do the same, a search keeps the first, and `jump` reads better than `jump over dial`.
    commands.sort_by_key(|command| {
        command
            .nouns
            .iter()
            .filter(|noun| noun.id != Id::NOWHERE)
            .count()
    });
    Ok(Some(commands))
}

fn of_shape(
    shape: &Shape,
    actor: Id,
    facts: &StaticFacts,
    world: &World,
    reader: &mut Reader,
) -> Vec<Action> {
    let verb = Some(shape.verb);
    let triggers = || world.rules.all.iter().flat_map(|rule| &rule.triggers);
    let is_named = triggers().any(|trigger| trigger.verb == verb);
    if !is_named && triggers().all(|trigger| trigger.verb.is_some()) {
        return Vec::new();
    }
    // A rule on `*` that cannot tell one second noun from another does the same with none.
    let heeds_second = is_named
        || facts
            .redundancy
            .heeds_second(&world.rules.on_any_verb(), shape.verb, world);
    let firsts = fillers(shape.access(Role::Noun), world);
    let seconds = fillers(shape.access(Role::Second).filter(|_| heeds_second), world);
    let directions = if shape.has(Role::Direction) {
        Direction::ALL.map(Some).into()
    } else {
        vec![None]
    };
    let mut action = Action {
        actor,
        is_ordered: actor != Id::PLAYER,
        verb,
        access: [Role::Noun, Role::Second].map(|role| shape.access(role).unwrap_or_default()),
        number: shape.has(Role::Number).then_some(0),
        typed: shape.has(Role::Text).then(|| "".into()),
        ..Action::NONE
    };
    let mut actions = Vec::new();
    for &noun in &firsts {
        for &second in &seconds {
            reader.steps += 1;
            if reader.has_given_up() || !may_matter(shape, actor, [noun, second], facts, world) {
                continue;
            }
            for &direction in &directions {
                action.nouns = [noun, second].map(Noun::of);
                action.direction = direction;
                let is_an_order = shape.verb == world.grammar.jobs.order;
                if is_an_order
                    || !facts.redundancy.adds_nothing(&action, world)
                        && !read::is_always_refused(reader, &action)
                {
                    actions.push(action.clone());
                }
            }
        }
    }
    actions
}

/// An order that is itself a command brings its noun as the second noun, which the world's rules may look at.
fn with_named_things(action: &Action, facts: &StaticFacts, world: &World) -> Vec<Action> {
    let order = world.grammar.jobs.order;
    let rules = world.rules.all.with_ids();
    let mut actions = vec![action.clone()];
    if action.verb == Some(order) && action.nouns[1].id == Id::NOWHERE {
        let is_on_orders = |rule: &Rule| {
            rule.triggers
                .iter()
                .any(|trigger| trigger.verb.is_none_or(|verb| verb == order))
        };
        let rules: Vec<RuleId> = rules
            .filter(|(_, rule)| is_on_orders(rule))
            .map(|(id, _)| id)
            .collect();
        let things = fillers(
            facts
                .redundancy
                .heeds_second(&rules, order, world)
                .then_some(Access::Seen),
            world,
        );
        actions.extend(
            things
                .into_iter()
                .filter(|&thing| thing != Id::NOWHERE)
                .map(|thing| Action {
                    nouns: [action.nouns[0], Noun::of(thing)],
                    access: [action.access[0], Access::Seen],
                    ..action.clone()
                }),
        );
    }
    actions
}

/// What can fill a slot that asks for `access`.
fn fillers(access: Option<Access>, world: &World) -> Vec<Id> {
    let fits = |&id: &Id| match access {
        None => id == Id::NOWHERE,
        Some(Access::Known) => id != Id::NOWHERE && id != Id::SPREAD,
        Some(Access::Npc) => id == Id::PLAYER || world.has(id, Quality::Npc),
        Some(_) => world.thing(id).is_some(),
    };
    world.ids().filter(fits).collect()
}

fn may_matter(
    shape: &Shape,
    actor: Id,
    nouns: [Id; 2],
    facts: &StaticFacts,
    world: &World,
) -> bool {
    let jobs = &world.grammar.jobs;
    if nouns.iter().any(|&noun| world.has(noun, Quality::Detail)) {
        let is_a_look = [jobs.examine, jobs.read].contains(&shape.verb);
        let rules = world.candidates_for(actor, shape.verb, nouns);
        return is_a_look
            && (nouns[1] == Id::NOWHERE
                || facts.redundancy.heeds_second(&rules, shape.verb, world));
    }
    let rules = world.candidates_for(actor, shape.verb, nouns);
    // `take X from Y` is `take X`, unless a rule can tell.
    if shape.verb == jobs.take && nouns[1] != Id::NOWHERE {
        return facts.redundancy.heeds_second(&rules, shape.verb, world);
    }
    !rules.is_empty() || shape.verb == jobs.order
}
