//! Which of a world's rules make a verb worth a place in the longer menus.

use crate::world::words::fingerprint;
use crate::world::{Access, Builtin, Expr, Node, Numbered, Rule, Trigger, Verb, Visit, World};

/// One in so many of the library's gestures is a decoy.
const DECOY_ODDS: u32 = 6;

/// For each verb, the triggers of the world's own rules that a player who only clicks may need.
///
/// A library verb is not needed for a rule that only refuses. Nor is a rare one where it is a mere synonym.
pub fn triggers_by_verb(world: &World) -> Vec<Vec<&Trigger>> {
    let mut by_verb = vec![Vec::new(); world.verbs.len()];
    for rule in world.rules.own().filter(|rule| rule.by.player) {
        for (index, trigger) in rule.triggers.iter().enumerate() {
            let Some(id) = trigger.verb else {
                continue;
            };
            let verb = &world.verbs[id];
            let is_needless = verb.from_library
                && (rule.only_refuses()
                    || verb.offered.is_none() && is_synonym(world, rule, index));
            if !is_needless {
                by_verb[id.index()].push(trigger);
            }
        }
    }
    by_verb
}

/// Whether an earlier trigger of `rule` sets it off with the same things, wherever the one at `index` could.
fn is_synonym(world: &World, rule: &Rule, index: usize) -> bool {
    let trigger = &rule.triggers[index];
    let demands = |trigger: &Trigger| {
        let access = trigger.verb.map(|verb| world.verbs[verb].access);
        access.unwrap_or_default().map(|access| match access {
            Access::Seen | Access::Npc | Access::Known => 0,
            Access::Reach => 1,
            Access::Held => 2,
        })
    };
    let stands_in = |earlier: &Trigger| {
        let reworded = Trigger {
            verb: trigger.verb,
            ..earlier.clone()
        };
        let ([noun, second], [most_noun, most_second]) = (demands(earlier), demands(trigger));
        earlier.verb.is_some()
            && reworded == *trigger
            && noun <= most_noun
            && (trigger.second.is_none() || second <= most_second)
    };
    trigger.noun.is_some() && rule.triggers[..index].iter().any(stands_in) && !reads_verb(rule)
}

/// Whether the rule's own condition or script asks which verb was used.
fn reads_verb(rule: &Rule) -> bool {
    let mut is_read = false;
    let mut note = |visit: Visit| {
        is_read |= matches!(visit, Visit::Read(Expr::Builtin(Builtin::Verb)));
    };
    if let Some(condition) = &rule.reaction.when {
        Node::Expr(condition).visit(&mut note);
    }
    Node::Block(&rule.reaction.body).visit(&mut note);
    is_read
}

/// Whether a gesture that needs no thing is offered though no rule is about it.
///
/// That `pray` has a rule may be the whole of a puzzle, so such verbs stand among decoys. Each world has its own
/// decoys, so that a player of other games cannot tell them from the rest.
pub fn is_decoy(world: &World, verb: &Verb) -> bool {
    let hash = fingerprint(verb.id.bytes().chain(world.settings.id.bytes()));
    // The low bits of this hash are poorly mixed.
    !verb.free && (hash >> 16).is_multiple_of(DECOY_ODDS)
}
