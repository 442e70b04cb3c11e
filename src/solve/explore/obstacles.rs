//! Finds the things in a world that the solver cannot follow. Any one of them leaves its verdict undecided.

use std::collections::BTreeSet;

use rustc_hash::{FxHashMap, FxHashSet};

use super::choices::{self, Member};
use super::primitives::unmodelled;
use crate::diagnostic::Span;
use crate::solve::Undecided;
use crate::world::logic::LogicWalk;
use crate::world::logic::{may_include_itself, text_property, visit_with_scripts};
use crate::world::primitives::Effect;
use crate::world::{
    Attribute, Body, Builtin, BuiltinSet, Expr, Function, FunctionId, Node, Operator, Selection,
    Set, StatementKind, Topic, VarId, Visit, WithIds, World,
};

#[derive(Default)]
pub struct Obstacles {
    pub first: Option<Undecided>,
    /// For each function that has been looked into, whether it could fault.
    faulty_functions: FxHashMap<FunctionId, bool>,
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

    /// Where one step of a walk could fault. A call could if anything in its function could.
    fn fault_in(&mut self, visit: Visit, world: &World) -> Option<Span> {
        let Visit::Read(expr) = visit else {
            return None;
        };
        let &Expr::Apply(function, _, span) = expr else {
            return may_fault(expr);
        };
        let is_faulty = self.faulty_functions.entry(function).or_insert_with(|| {
            let mut is_faulty = false;
            LogicWalk::new(world).visit(Node::Expr(&world.functions[function]), &mut |inner| {
                is_faulty |= matches!(inner, Visit::Read(expr) if may_fault(expr).is_some());
            });
            is_faulty
        });
        is_faulty.then_some(span)
    }

    /// The solver skips narration, so it would miss a fault there.
    pub fn find_faulty_text(&mut self, node: Node, world: &World) {
        let mut in_logic = BTreeSet::new();
        let mut anywhere = BTreeSet::new();
        node.visit_logic(&mut |visit| in_logic.extend(self.fault_in(visit, world)));
        node.visit(&mut |visit| anywhere.extend(self.fault_in(visit, world)));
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
            if let Body::Room(room) = &entity.body {
                conditions.extend(&room.dark);
                conditions.extend(room.exits.ways().filter_map(|(_, way)| way.when.as_ref()));
            }
        }
        for condition in conditions {
            Node::Expr(condition).visit(&mut |visit| {
                if let Some(span) = self.fault_in(visit, world) {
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

    /// The solver picks an NPC's topic by its words, but a player can also pick it by a label that changes. A choice that
    /// it picks by number must not depend on what was typed.
    pub fn find_unnamed_topics(&mut self, events_see_command: bool, world: &World) {
        let reason = "the solver picks a topic or a choice by its words, and this has none of its own; give it `words`";
        let is_named = |member: &Member| matches!(*member, Member::Thing(id) if !world.phrases(id).is_empty() && world.copies_of(id).len() == 1);
        for topic in world.ids().flat_map(|npc| world.topics_of(npc)) {
            let has_words = match topic.each {
                Some(_) => choices::members(topic, world).is_some_and(|members| {
                    members
                        .iter()
                        .all(|member| is_named(member) || is_unlisted(*member, topic, world))
                }),
                None => !choices::has_only_a_changing_label(topic),
            };
            if !has_words {
                self.add(world, topic.reaction.span, reason);
            }
        }
        let numbered = world
            .questions
            .iter()
            .filter(|question| choices::are_picked_by_number(question, world));
        for choice in numbered.flat_map(|question| &question.choices) {
            let mut reads_typed = events_see_command;
            visit_with_scripts(choice.reaction.nodes(), world, &mut |visit| {
                reads_typed |= matches!(visit, Visit::Read(Expr::Builtin(Builtin::Typed)));
            });
            if reads_typed || choice.each.is_some() && choices::members(choice, world).is_none() {
                self.add(world, choice.reaction.span, reason);
            }
        }
    }
}

/// Whether `member` is a room, where the topic's set is one that has none.
fn is_unlisted(member: Member, topic: &Topic, world: &World) -> bool {
    let has_no_rooms = |each: &Selection| matches!(each.set, Set::Builtin(set, _) if set != BuiltinSet::Rooms && set != BuiltinSet::Sides);
    matches!(member, Member::Thing(id) if world.is_area(id))
        && topic.each.as_ref().is_some_and(has_no_rooms)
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
    if let Expr::Aggregate(query) = expr
        && let Set::Range(ends, span) = &query.selection.set
    {
        return (!matches!(**ends, [Expr::Number(_), Expr::Number(_)])).then_some(*span);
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
