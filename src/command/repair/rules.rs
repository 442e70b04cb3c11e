//! Finds the one rule of the world's that names two things, for a player who has both but not the verb.

use crate::command::{Parser, parse, reading, spell};
use crate::engine::{Action, Flow, Noun};
use crate::world::{Expr, Node, Role, Rule, Trigger, VerbId, Visit, World};

/// A line for the only action that a rule names both `things` in, by its `on` or else by its `on` and its `when`. With
/// a `verb`, only the rules about that count.
pub fn naming_both(
    parser: &mut Parser,
    things: [Noun; 2],
    verb: Option<VerbId>,
) -> Flow<Option<String>> {
    let world = parser.query.world;
    let mut actions = actions_where(world, things, verb, |_, trigger, second| {
        trigger
            .second
            .is_some_and(|target| target.includes(second.id, world))
    });
    if actions.is_empty() {
        actions = actions_where(world, things, verb, |rule, trigger, second| {
            trigger.second.is_none() && is_in_condition(rule, second)
        });
    }
    let [action] = &actions[..] else {
        return Ok(None);
    };
    let gist = |action: &Action| (action.verb, action.nouns[0].id);
    for line in spell::every_way(action, world) {
        let is_meant =
            |read: Action| gist(&read) == gist(action) && !reading::is_implausible(&read, world);
        if parse::sole_action(parser, &line)?.is_some_and(is_meant) {
            return Ok(Some(line));
        }
    }
    Ok(None)
}

/// The actions of the rules that are about one of `things`, and that name the other in the way that `names_other` tests.
fn actions_where(
    world: &World,
    [one, other]: [Noun; 2],
    wanted: Option<VerbId>,
    names_other: impl Fn(&Rule, &Trigger, Noun) -> bool,
) -> Vec<Action> {
    let mut actions = Vec::new();
    for [noun, second] in [[one, other], [other, one]] {
        for (rule, trigger) in world.triggers_about(noun.id) {
            let Some(verb) = trigger
                .verb
                .filter(|&verb| wanted.is_none_or(|wanted| wanted == verb))
            else {
                continue;
            };
            let takes_two = world.verbs[verb].roles.contains(&Role::Second);
            let action = Action {
                nouns: [noun, if takes_two { second } else { Noun::NONE }],
                ..Action::of_verb(verb, world)
            };
            let is_about_noun = trigger.noun.is_some() && !rule.only_refuses();
            if is_about_noun && names_other(rule, trigger, second) && !actions.contains(&action) {
                actions.push(action);
            }
        }
    }
    actions
}

fn is_in_condition(rule: &Rule, thing: Noun) -> bool {
    let mut is_named = false;
    if let Some(condition) = &rule.reaction.when {
        Node::Expr(condition).visit(&mut |visit| {
            is_named |= matches!(visit, Visit::Read(Expr::Thing(id)) if *id == thing.id);
        });
    }
    is_named
}
