//! The commands worth trying now, for programs that play.

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use crate::command::spell;
use crate::engine::query::{exits, questions, sight, spoilers, topics};
use crate::engine::{Action, Fact, Flow, Noun, Nouns, Query, Sense};
use crate::world::{Role, Target, Trigger, VerbId};

/// Whether to hold back what the player has not learnt. Only the solver's search is told all.
#[derive(Clone, Copy, PartialEq)]
pub enum Secrets {
    Kept,
    Told,
}

pub fn worth_trying(query: &mut Query, secrets: Secrets) -> Flow<Vec<String>> {
    let world = query.world;
    if !world.keys.is_empty() {
        let names = world.keys.iter().map(|(key, _)| key.clone());
        return Ok(names.filter(|key| key.chars().count() == 1).collect());
    }
    let mut commands = IndexSet::with_hasher(FxBuildHasher);
    if let Some(question) = questions::open(query) {
        let listed = topics::listed(query, &world.questions[question].choices)?;
        commands.extend((1..=listed.len()).map(|number| number.to_string()));
        if questions::insists(query, question) {
            return Ok(commands.into_iter().collect());
        }
    }
    let actions = actions(query, secrets)?;
    commands.reserve(actions.len());
    for action in &actions {
        commands.extend(spell::plainest(action, world));
    }
    Ok(commands.into_iter().collect())
}

/// The ways out, what the library can do with the known things, what the world's rules name, and the known topics.
fn actions(query: &mut Query, secrets: Secrets) -> Flow<Vec<Action>> {
    let world = query.world;
    let at_hand = match secrets {
        Secrets::Kept => spoilers::known_things(query)?,
        Secrets::Told => sight::in_sight(query)?,
    };
    let things: Nouns = at_hand
        .into_iter()
        .filter(|thing| thing.id != query.viewer)
        .map(Noun::one)
        .collect();
    let here = query.here()?;
    let mut actions: Vec<Action> = exits::known(query, here)?
        .iter()
        .map(|exit| Action::going(exit.direction, world))
        .collect();
    for &verb in &world.grammar.offered {
        add_matching(
            query,
            &Trigger {
                verb: Some(verb),
                ..Trigger::default()
            },
            &things,
            &mut actions,
        )?;
    }
    let subjects: IndexSet<Target, FxBuildHasher> = things
        .iter()
        .flat_map(|thing| world.targets_of(thing.id))
        .collect();
    for subject in subjects.into_iter().chain([Target::NONE]) {
        for (rule, trigger) in world.rules.about(subject) {
            let is_secret = secrets == Secrets::Kept && is_magic_word(query, trigger);
            if !rule.only_refuses() && !is_secret {
                add_matching(query, trigger, &things, &mut actions)?;
            }
        }
    }
    for &npc in &things {
        let is_known = secrets == Secrets::Told || spoilers::knows(query, Fact::Speaker(npc.id));
        if world.character(npc.id).is_some() && is_known {
            let phrases = topics::phrases_for(query, world.topics_of(npc.id))?;
            actions.extend(
                phrases
                    .iter()
                    .map(|phrase| Action::asking(npc, phrase, world)),
            );
        }
    }
    Ok(actions)
}

/// Whether a rule is about a verb alone that the story has not named. That there is such a rule is the whole secret.
fn is_magic_word(query: &mut Query, trigger: &Trigger) -> bool {
    let Some(verb) = trigger.verb else {
        return false;
    };
    let is_alone = trigger.noun.or(trigger.second).is_none()
        && trigger.direction.is_none()
        && !usually_has(query, verb, Role::Noun);
    is_alone && !spoilers::knows(query, Fact::Verb(verb))
}

/// Whether the verb's first pattern has a slot for `role`.
fn usually_has(query: &Query, verb: VerbId, role: Role) -> bool {
    let world = query.world;
    world.verbs[verb]
        .patterns
        .first()
        .is_some_and(|&pattern| world.grammar.patterns[pattern].has(role))
}

/// Adds what `trigger` names, with whatever fits the slots that it leaves open. A number or a text is never given away.
fn add_matching(
    query: &mut Query,
    trigger: &Trigger,
    things: &[Noun],
    actions: &mut Vec<Action>,
) -> Flow {
    let Some(verb) = trigger.verb else {
        return Ok(());
    };
    let takes_a_secret = trigger.number.is_some()
        || trigger.text.is_some()
        || usually_has(query, verb, Role::Number)
        || usually_has(query, verb, Role::Text);
    let lacks_direction = usually_has(query, verb, Role::Direction) && trigger.direction.is_none();
    if takes_a_secret || lacks_direction {
        return Ok(());
    }
    let mut action = Action {
        direction: trigger.direction,
        ..Action::of_verb(verb, query.world)
    };
    for noun in fillers(query, &action, Role::Noun, trigger.noun, things)? {
        action.nouns = [noun, Noun::NONE];
        for second in fillers(query, &action, Role::Second, trigger.second, things)? {
            actions.push(Action {
                nouns: [noun, second],
                ..action.clone()
            });
        }
    }
    Ok(())
}

/// What can fill the slot for `role`: what is `named` and at hand, or else all that fit.
fn fillers(
    query: &mut Query,
    action: &Action,
    role: Role,
    named: Option<Target>,
    things: &[Noun],
) -> Flow<Nouns> {
    if let Some(target) = named {
        let mut fitting: Nouns = things
            .iter()
            .copied()
            .filter(|thing| target.includes(thing.id, query.world))
            .collect();
        // One pile stands for all those of a counted thing.
        fitting.dedup_by_key(|thing| thing.id);
        return Ok(fitting);
    }
    if !action
        .verb
        .is_some_and(|verb| usually_has(query, verb, role))
    {
        return Ok(Nouns::from_slice(&[Noun::NONE]));
    }
    let slot = role as usize;
    let other = action.nouns[1 - slot].id;
    let needs_touch = Sense::from(action.access[slot]) == Sense::Touch;
    let mut trial = action.clone();
    let mut fitting = Nouns::new();
    for &thing in things.iter().filter(|thing| thing.id != other) {
        trial.nouns[slot] = thing;
        if sight::fits(query, &trial, slot)?
            && (!needs_touch || sight::perceives(query, thing, Sense::Touch)?)
        {
            fitting.push(thing);
        }
    }
    Ok(fitting)
}
