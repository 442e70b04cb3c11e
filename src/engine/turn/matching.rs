//! Finds the rules that match the action in hand.

use smallvec::SmallVec;

use super::{Trace, Turn, Verdict};
use crate::engine::query::wording::{self, Closeness};
use crate::engine::query::{evaluate, topics};
use crate::engine::{Action, Context, Flow};
use crate::world::words::phrase;
use crate::world::{RuleId, RuleKind, Trigger, VerbId, World};

/// In order, the rules that might match.
pub fn candidates(turn: &Turn, verb: VerbId) -> SmallVec<[RuleId; 8]> {
    let [noun, second] = turn.action.nouns;
    turn.world
        .candidates_for(turn.action.actor, verb, [noun.id, second.id])
}

pub fn first_match(
    turn: &mut Turn,
    candidates: &[RuleId],
    is_wanted: fn(&RuleKind) -> bool,
) -> Flow<Option<RuleId>> {
    for &rule in candidates {
        if is_wanted(&turn.world.rules.all[rule].kind) && matches(turn, rule)? {
            return Ok(Some(rule));
        }
    }
    Ok(None)
}

/// Whether one of the world's own rules would decide `action`. Asking changes nothing.
pub fn is_decided_by_world(turn: &mut Turn, action: &Action) -> Flow<bool> {
    let Some(verb) = action.verb else {
        return Ok(false);
    };
    let (mark, log) = (turn.store.mark(), turn.log.mark());
    let turn = &mut turn.with_action(action.clone());
    let decider = first_match(turn, &candidates(turn, verb), |kind| {
        matches!(kind, RuleKind::Instead)
    });
    turn.store.roll_back(mark);
    turn.log.roll_back(log);
    Ok(decider?.is_some_and(|rule| !turn.world.rules.all[rule].from_library))
}

pub fn matches(turn: &mut Turn, id: RuleId) -> Flow<bool> {
    let rule = &turn.world.rules.all[id];
    let actor = turn.action.actor;
    turn.spend(rule.triggers.len())?;
    let verdict = if !rule.by.includes(actor, turn.world) {
        Verdict::OtherActor
    } else if !is_about_any(turn, &rule.triggers)? {
        Verdict::OtherValues
    } else if turn.stack.running_rules.contains(&(id, actor)) {
        Verdict::Running
    } else if evaluate::has_retired(&mut turn.query(), &rule.reaction) {
        Verdict::Retired
    } else if evaluate::condition_holds(&mut turn.query(), &rule.reaction)? {
        Verdict::Fired
    } else {
        Verdict::ConditionFalse
    };
    turn.log.note(Trace::Rule(id, verdict));
    Ok(verdict == Verdict::Fired)
}

fn is_about_any(turn: &mut Turn, triggers: &[Trigger]) -> Flow<bool> {
    for trigger in triggers {
        if fits_but_for_text(trigger, &turn.action, turn.world)
            && (trigger.text.is_none() || fits_text(turn, trigger)?)
        {
            return Ok(true);
        }
    }
    Ok(false)
}

fn fits_but_for_text(trigger: &Trigger, action: &Action, world: &World) -> bool {
    // A trigger with no verb is `*`, which free verbs escape.
    action.verb.is_some_and(|verb| {
        trigger
            .verb
            .map_or(!world.verbs[verb].free, |wanted| wanted == verb)
    }) && trigger
        .noun
        .is_none_or(|noun| noun.includes(action.nouns[0].id, world))
        && trigger
            .second
            .is_none_or(|second| second.includes(action.nouns[1].id, world))
        && trigger
            .direction
            .is_none_or(|direction| Some(direction) == action.direction)
        && trigger
            .number
            .is_none_or(|number| Some(number) == action.number)
}

/// The text must be the same, unless it is a topic or a subject. It then need only match as well as any other does.
#[inline(never)]
fn fits_text(turn: &mut Turn, trigger: &Trigger) -> Flow<bool> {
    let world = turn.world;
    let (Some(verb), Some(text), Some(typed)) =
        (turn.action.verb, &trigger.text, &turn.action.typed)
    else {
        return Ok(false);
    };
    let typed = phrase(typed);
    if world.words.same(text, &typed) {
        return Ok(true);
    }
    if !world.verbs[verb].takes_topic && trigger.subject.is_none() {
        return Ok(false);
    }
    turn.spend_on_text(typed.len())?;
    match wording::of_trigger(world, trigger, &typed) {
        None => Ok(false),
        Some(Closeness::Exact) => Ok(true),
        Some(closeness) => Ok(closest_rival(turn, verb, &typed)? <= Some(closeness)),
    }
}

/// How well `typed` matches the best of the rules about this action, and of the open topics of whoever is spoken to.
fn closest_rival(turn: &mut Turn, verb: VerbId, typed: &str) -> Flow<Option<Closeness>> {
    let world = turn.world;
    let topics = world.topics_of(turn.action.nouns[0].id);
    let topic = topics::best_match(&mut turn.query(), topics, typed, Closeness::Partly)?;
    let mut closest = topic.map(|(_, closeness)| closeness);
    for trigger in candidates(turn, verb)
        .into_iter()
        .flat_map(|rule| &world.rules.all[rule].triggers)
    {
        turn.spend_on_text(typed.len())?;
        if fits_but_for_text(trigger, &turn.action, world) {
            closest = closest.max(wording::of_trigger(world, trigger, typed));
        }
    }
    Ok(closest)
}
