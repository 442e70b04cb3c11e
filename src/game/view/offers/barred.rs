//! Finds the verbs that a world has no use for at all.
//!
//! A rule on `*` that only refuses bars a verb if its condition asks about nothing but the verb and the direction.
//! Such a refusal holds for every thing and at every moment, so leaving the verb out gives away neither. One that asks
//! about the state, as being tied up does, bars nothing: trying things is then the point.

use crate::engine::query::evaluate;
use crate::engine::{Action, Flow, Query};
use crate::world::{Builtin, Direction, Expr, Rule, RuleKind, Target, Trigger, VerbId};

/// Whether every use of `verb` is sure to meet such a refusal before any rule that could do something else.
pub fn is_barred(query: &mut Query, verb: VerbId) -> Flow<bool> {
    let world = query.world;
    let mut general = world.rules.about(Target::NONE);
    if world.verbs[verb].free || !general.any(|(rule, _)| is_standing_refusal(rule)) {
        return Ok(false);
    }
    for rule in world.rules.own() {
        if !rule.by.player || !matches!(rule.kind, RuleKind::Instead) {
            continue;
        }
        let may_decide = |trigger: &Trigger| match trigger.verb {
            Some(named) => named == verb,
            None => !rule.only_refuses(),
        };
        if rule.triggers.iter().any(may_decide) {
            return Ok(false);
        }
        if is_standing_refusal(rule) && holds_in_every_direction(query, rule, verb)? {
            return Ok(true);
        }
    }
    Ok(false)
}

fn is_standing_refusal(rule: &Rule) -> bool {
    rule.only_refuses()
        && rule.triggers.contains(&Trigger::default())
        && rule.reaction.when.as_ref().is_none_or(is_about_wording)
}

/// Whether `condition` asks about nothing but the verb and the direction.
fn is_about_wording(condition: &Expr) -> bool {
    match condition {
        Expr::Number(_) | Expr::Builtin(Builtin::Verb | Builtin::Direction) => true,
        Expr::Not(part) => is_about_wording(part),
        Expr::All(parts) | Expr::Any(parts) => parts.iter().all(is_about_wording),
        Expr::Compare(sides, ..) => sides.iter().all(is_about_wording),
        _ => false,
    }
}

fn holds_in_every_direction(query: &mut Query, rule: &Rule, verb: VerbId) -> Flow<bool> {
    let mut action = Action::of_verb(verb, query.world);
    for index in 0..=Direction::ALL.len() {
        // The index past the last stands for no direction.
        action.direction = Direction::ALL.get(index).copied();
        if !evaluate::condition_holds(&mut query.with_action(&action), &rule.reaction)? {
            return Ok(false);
        }
    }
    Ok(true)
}
