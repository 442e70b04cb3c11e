//! Finds the things in a world that the solver cannot follow. Any one of them leaves its verdict undecided.

use std::collections::BTreeSet;

use rustc_hash::FxHashSet;

use super::logic::LogicWalk;
use super::logic::{may_include_itself, text_property};
use super::primitives::unmodelled;
use super::static_facts::names_of;
use crate::diagnostic::Span;
use crate::solve::Undecided;
use crate::world::primitives::Effect;
use crate::world::{
    Attribute, Expr, Function, Kind, Node, Operator, StatementKind, VarId, Visit, WithIds, World,
};

#[derive(Default)]
pub struct Obstacles {
    pub first: Option<Undecided>,
}

impl Obstacles {
    pub fn add(&mut self, world: &World, span: Span, reason: &str) {
        self.first
            .get_or_insert_with(|| Undecided::at(world, span, reason));
    }

    /// Looks in the world's `logic`, and in the library's rules, for a primitive that the solver does not model.
    pub fn find_unmodelled<'w>(&mut self, logic: &[(Node<'w>, Span)], world: &'w World) {
        let mut nodes = logic.to_vec();
        for rule in world.rules.all.iter().filter(|rule| rule.from_library) {
            let reaction = &rule.reaction;
            nodes.extend(reaction.nodes().map(|node| (node, reaction.span)));
        }
        let mut walk = LogicWalk::new(world);
        for (node, span) in nodes {
            walk.visit(node, &mut |visit| {
                if let Some(primitive) = unmodelled(visit) {
                    let reason = format!(
                        "the solver does not model `{}`; do without it here",
                        primitive.name
                    );
                    self.add(world, span, &reason);
                }
            });
        }
    }

    /// The solver skips narration, so it would miss a fault there.
    pub fn find_faulty_text(&mut self, node: Node, world: &World) {
        let mut in_logic = BTreeSet::new();
        let mut anywhere = BTreeSet::new();
        node.visit_logic(&mut |visit| in_logic.extend(fault_in(visit)));
        node.visit(&mut |visit| anywhere.extend(fault_in(visit)));
        if let Some(&span) = anywhere.difference(&in_logic).next() {
            let reason = "the solver skips narration, and this part of a text could fault; \
                          work it out with `let` in a script";
            self.add(world, span, reason);
        }
    }

    /// Describing a room can also fault in a text that includes itself, or in a condition that it consults.
    pub fn find_faulty_descriptions(&mut self, world: &World) {
        let mut conditions = Vec::new();
        for entity in world.declarations() {
            let properties = [
                Attribute::Name,
                Attribute::Plural,
                Attribute::Description,
                Attribute::Text,
            ];
            let mut texts = properties
                .into_iter()
                .filter_map(|property| text_property(entity, property));
            if texts.any(|text| text.constant().is_none() && may_include_itself(text, world)) {
                let reason = "the solver skips narration, and a text here might include itself, which is a fault; \
                              write out what it takes from other names and descriptions";
                self.add(world, entity.span, reason);
            }
            if let Kind::Room(room) = &entity.kind {
                conditions.extend(&room.dark);
                conditions.extend(room.exits.ways().filter_map(|(_, way)| way.when.as_ref()));
            }
        }
        for condition in conditions {
            Node::Expr(condition).visit(&mut |visit| {
                if let Some(span) = fault_in(visit) {
                    let reason = "the solver skips narration, which can test this condition, and it could fault; \
                                  work it out into a var";
                    self.add(world, span, reason);
                }
            });
        }
    }

    /// Logic may depend on an opening answer, which could be anything, or on what happens when real time runs out.
    pub fn find_open_ends(&mut self, read_vars: &FxHashSet<VarId>, world: &World) {
        for (index, var) in world.vars.with_ids() {
            if var.ask.is_some() && read_vars.contains(&index) {
                let reason = "rules depend on this answer, which could be anything; ask it with [questions] instead";
                self.add(world, var.variable.span, reason);
            }
        }
        let Some(script) = &world.settings.on_timeout else {
            return;
        };
        let is_ending = |effect: &StatementKind, won: bool| matches!(effect, StatementKind::End { ending, .. } if world.endings[*ending].won == won);
        let loses = script
            .statements
            .iter()
            .any(|statement| is_ending(&statement.kind, false));
        if !loses || Node::Block(script).has_effect(|effect| is_ending(effect, true)) {
            let reason = "the solver plays with the clock stopped, and this script need not lose the game; \
                          end it with `lose`";
            self.add(world, script.span, reason);
        }
    }

    /// The solver picks a topic by its words, but a player can also pick it by its number or by a label that changes.
    pub fn find_unnamed_topics(&mut self, world: &World) {
        let reason = "the solver picks a topic or a choice by its words, and this has none of its own; give it `words`";
        for topic in world.topics() {
            let has_changing_label = topic
                .label
                .as_ref()
                .is_some_and(|label| label.constant().is_none());
            if has_changing_label && topic.words.is_empty() && !topic.catches_all {
                self.add(world, topic.reaction.span, reason);
            }
        }
        for question in &world.questions {
            for (index, choice) in question
                .choices
                .iter()
                .enumerate()
                .filter(|(_, choice)| choice.label.is_some())
            {
                let earlier: Vec<String> = question.choices[..index]
                    .iter()
                    .flat_map(names_of)
                    .collect();
                let is_taken =
                    |name: &String| earlier.iter().any(|other| world.words.same(name, other));
                if !earlier.is_empty() && names_of(choice).iter().all(is_taken) {
                    self.add(world, choice.reaction.span, reason);
                }
            }
        }
    }
}

fn fault_in(visit: Visit) -> Option<Span> {
    if let Visit::Read(expr) = visit {
        may_fault(expr)
    } else {
        None
    }
}

/// Where `expr` itself, apart from its parts, could fault.
pub fn may_fault(expr: &Expr) -> Option<Span> {
    if let Expr::Arithmetic(_, rest) = expr {
        let divides = |(operator, operand, _): &&(Operator, Expr, Span)| {
            matches!(operator, Operator::Divide | Operator::Remainder)
                && !matches!(operand, Expr::Number(number) if *number != 0)
        };
        return rest.iter().find(divides).map(|(.., span)| *span);
    }
    if !expr.has(Effect::MayFault) {
        return None;
    }
    let Expr::Call(function, arguments, span) = expr else {
        return Some(Span::STAND_IN);
    };
    let is_safe_draw = *function == Function::Random
        && matches!(arguments[..], [Expr::Number(low), Expr::Number(high)] if low <= high);
    (!is_safe_draw).then_some(*span)
}
