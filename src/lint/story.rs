//! Warnings about orders, scenes and subjects.

use rustc_hash::FxHashSet;

use super::Warnings;
use super::usage::Usage;
use crate::diagnostic::Warning;
use crate::world::{
    Id, Node, Quality, Rule, StatementKind, Trigger, VerbId, Visit, WithIds, World,
};

/// Refusals that are only for the player, of an action that an NPC can be ordered to take.
pub fn got_round_by_orders(world: &World, warnings: &mut Warnings) {
    let servants: Vec<Id> = world
        .ids()
        .filter(|&id| world.character(id).is_some_and(|npc| npc.obeys.is_some()))
        .collect();
    if servants.is_empty() {
        return;
    }
    let is_refusal = |rule: &&Rule| {
        Node::Block(&rule.reaction.body)
            .has_effect(|effect| matches!(effect, StatementKind::Refuse(_)))
    };
    for rule in world
        .rules
        .own()
        .filter(|rule| !rule.by.is_stated)
        .filter(is_refusal)
    {
        for trigger in &rule.triggers {
            let Some(verb) = trigger.verb else { continue };
            let Some(&npc) = servants
                .iter()
                .find(|&&npc| world.obeys(npc, verb) && !has_own_rule(npc, verb, trigger, world))
            else {
                continue;
            };
            let warning = Warning::OrderGetsRound {
                npc: world.declared_label(npc),
                verb: world.verbs[verb].id.clone(),
            };
            let advice = "add `by = \"*\"` to refuse everyone, or `by = \"player\"` if an order is meant to get round it";
            warnings.warn(warning, rule.reaction.span, advice, None);
        }
    }
}

/// Whether the world has a rule for the NPC about the same action.
fn has_own_rule(npc: Id, verb: VerbId, trigger: &Trigger, world: &World) -> bool {
    let nouns = [trigger.noun, trigger.second].map(|target| {
        target
            .and_then(|target| target.things(world).first().copied())
            .unwrap_or(Id::NOWHERE)
    });
    world
        .candidates_for(npc, verb, nouns)
        .into_iter()
        .map(|id| &world.rules.all[id])
        .any(|rule| {
            let is_about_it = |own: &Trigger| {
                own.direction
                    .is_none_or(|way| Some(way) == trigger.direction)
            };
            !rule.from_library
                && rule.by.includes(npc, world)
                && rule.triggers.iter().any(is_about_it)
        })
}

pub fn unused_scenes(world: &World, warnings: &mut Warnings) {
    if world.scenes.is_empty() {
        return;
    }
    let mut begun = FxHashSet::default();
    for node in world.nodes() {
        node.visit(&mut |visit| {
            if let Visit::Statement(statement) = visit
                && let StatementKind::BeginScene(scene) = statement.kind
            {
                begun.insert(scene);
            }
        });
    }
    for (id, scene) in world.scenes.with_ids() {
        if scene.begins.is_none() && !begun.contains(&id) {
            let advice = format!(
                "give it a `begins`, or start it in a script with `begin {}`",
                scene.id
            );
            warnings.warn(
                Warning::UnusedScene(scene.id.clone()),
                scene.span,
                &advice,
                None,
            );
        }
    }
}

pub fn unknown_subjects(world: &World, usage: &Usage, warnings: &mut Warnings) {
    for &id in world
        .index
        .subjects
        .iter()
        .filter(|_| !usage.learns_anything)
    {
        if !world.has(id, Quality::Met) && !usage.learnt.contains(&id) {
            let label = world.label(id);
            let advice = format!("give it `known = true`, or write `learn {label}` in a script");
            warnings.warn(
                Warning::UnknownSubject(label),
                world.entity(id).span,
                &advice,
                None,
            );
        }
    }
}
