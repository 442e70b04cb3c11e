//! What can be told of a world from its scripts alone.

use std::collections::BTreeSet;

use rustc_hash::{FxHashMap, FxHashSet};

use super::Timetable;
use super::inputs::Comparands;
use super::logic::{LogicWalk, may_include_itself, text_property};
use crate::diagnostic::Span;
use crate::world::{
    Builtin, Expr, Function, Kind, Node, Operator, Property, StatementKind, Topic, Visit, World,
};

#[derive(Default)]
pub struct StaticFacts {
    pub comparands: Comparands,
    read_vars: FxHashSet<usize>,
    reads_score: bool,
    pub reads_second: bool,
    /// Whether logic can tell how many turns have passed, by reading `turns` or by acting on each.
    pub counts_turns: bool,
    /// Assignments that only narration depends on.
    pub idle_statements: FxHashSet<Span>,
    pub time: Timetable,
    /// Whether logic may look at how many of a counted thing a command, a loop or a list has met.
    pub reads_amounts: bool,
    /// Whether a rule about an order may look at its direction.
    pub reads_direction_of_orders: bool,
    /// Something that the solver cannot follow, and what to change.
    pub obstacle: Option<String>,
}

impl StaticFacts {
    pub fn of(world: &World) -> StaticFacts {
        let time = Timetable::of(world);
        let counts_turns = !time.ticks.is_empty();
        let mut survey = StaticFacts {
            time,
            counts_turns,
            comparands: Comparands::new(world),
            ..StaticFacts::default()
        };
        let logic = logic_of(world);
        let mut walk = LogicWalk::new(world);
        for &(node, span) in &logic {
            walk.visit(node, &mut |visit| survey.note(visit, span, world));
        }
        survey.find_open_ends(world);
        // The parser reads names, so what they depend on must be kept up to date.
        for (id, thing) in world.things() {
            for name in thing.plural.iter().chain([&world.entity(id).name]) {
                walk.visit(Node::Text(name), &mut |visit| survey.note_state(visit));
            }
        }
        for node in world.nodes() {
            survey.find_idle(node);
            survey.find_faulty_text(node, world);
        }
        survey.find_faulty_descriptions(world);
        survey.follow_inputs(&logic, world);
        survey.find_unnamed_topics(world);
        survey.reads_direction_of_orders = reads_direction_of_orders(world);
        survey
    }

    fn block(&mut self, world: &World, span: Span, reason: &str) {
        let place = world.sources.location(span);
        self.obstacle.get_or_insert_with(|| {
            if place.is_empty() {
                reason.into()
            } else {
                format!("{place}: {reason}")
            }
        });
    }

    fn note_state(&mut self, visit: Visit) {
        match visit {
            Visit::Read(Expr::Var(var)) => self.read_vars.extend([*var]),
            Visit::Read(Expr::Builtin(Builtin::Score)) => self.reads_score = true,
            _ => {}
        }
    }

    fn note(&mut self, visit: Visit, span: Span, world: &World) {
        self.note_state(visit);
        match visit {
            Visit::Read(Expr::Builtin(Builtin::Second)) => self.reads_second = true,
            Visit::Read(Expr::Builtin(Builtin::Turns)) => self.counts_turns = true,
            Visit::Read(Expr::Builtin(Builtin::SecondsLeft))
                if world.settings.time_limit.is_some() =>
            {
                self.block(
                    world,
                    span,
                    "the solver plays with the clock stopped, and this reads it; count `turns`",
                );
            }
            Visit::Read(
                Expr::Builtin(Builtin::Amount)
                | Expr::Property(_, Property::Amount | Property::Many),
            ) => {
                self.reads_amounts = true;
            }
            Visit::Statement(statement) => {
                if let StatementKind::For { body, .. } = &statement.kind {
                    self.reads_amounts |= Node::Block(body)
                        .has_effect(|effect| matches!(effect, StatementKind::Try { .. }));
                }
            }
            Visit::Read(_) => {}
        }
    }

    fn follow_inputs(&mut self, logic: &[(Node, Span)], world: &World) {
        let mut walk = LogicWalk::new(world);
        for &(node, mut span) in logic {
            walk.visit(node, &mut |visit| {
                match visit {
                    Visit::Statement(statement) => span = statement.span,
                    Visit::Read(Expr::Arithmetic(_, rest)) => span = rest[0].2,
                    Visit::Read(_) => {}
                }
                if let Some(input) = self.comparands.note(visit, &self.idle_statements, world) {
                    let reason = format!(
                        "`{input}` could be anything, and the solver cannot follow what is done with it here; \
                         compare `{input}` itself with a constant, a var or a prop"
                    );
                    self.block(world, span, &reason);
                }
            });
        }
    }

    fn find_idle(&mut self, node: Node) {
        node.visit_logic(&mut |visit| {
            let Visit::Statement(statement) = visit else {
                return;
            };
            let (StatementKind::Set { target, value } | StatementKind::Add { target, value, .. }) =
                &statement.kind
            else {
                return;
            };
            let is_unread = match target {
                Expr::Var(var) => !self.read_vars.contains(var),
                Expr::Builtin(Builtin::Score) => !self.reads_score,
                _ => false,
            };
            let mut has_effects = false;
            Node::Expr(value).visit(&mut |part| {
                if let Visit::Read(part) = part {
                    has_effects |= may_fault(part).is_some();
                    has_effects |=
                        matches!(part, Expr::Call(Function::Chance | Function::Random, ..));
                }
            });
            if is_unread && !has_effects {
                self.idle_statements.insert(statement.span);
            }
        });
    }

    /// The solver skips narration, so it would miss a fault there.
    fn find_faulty_text(&mut self, node: Node, world: &World) {
        let (mut in_logic, mut anywhere) = (BTreeSet::new(), BTreeSet::new());
        node.visit_logic(&mut |visit| in_logic.extend(fault_in(visit)));
        node.visit(&mut |visit| anywhere.extend(fault_in(visit)));
        if let Some(&span) = anywhere.difference(&in_logic).next() {
            let reason = "the solver skips narration, and this part of a text could fault; \
                          work it out with `let` in a script";
            self.block(world, span, reason);
        }
    }

    /// Describing a room can also fault in a text that includes itself, or in a condition that it consults.
    fn find_faulty_descriptions(&mut self, world: &World) {
        let mut conditions = Vec::new();
        for entity in world.declarations() {
            let properties = [
                Property::Name,
                Property::Plural,
                Property::Description,
                Property::Text,
            ];
            let mut texts = properties
                .into_iter()
                .filter_map(|property| text_property(entity, property));
            if texts.any(|text| text.constant().is_none() && may_include_itself(text, world)) {
                let reason = "the solver skips narration, and a text here might include itself, which is a fault; \
                              write out what it takes from other names and descriptions";
                self.block(world, entity.span, reason);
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
                    self.block(world, span, reason);
                }
            });
        }
    }

    fn find_open_ends(&mut self, world: &World) {
        for (index, var) in world.vars.iter().enumerate() {
            if var.ask.is_some() && self.read_vars.contains(&index) {
                let reason = "rules depend on this answer, which could be anything; ask it with [questions] instead";
                self.block(world, var.variable.span, reason);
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
            self.block(world, script.span, reason);
        }
    }

    /// The solver picks a topic by its words, but a player can also pick it by its number or by a label that changes.
    fn find_unnamed_topics(&mut self, world: &World) {
        let reason = "the solver picks a topic or a choice by its words, and this has none of its own; give it `words`";
        for topic in world.topics() {
            let has_changing_label = topic
                .label
                .as_ref()
                .is_some_and(|label| label.constant().is_none());
            if has_changing_label && topic.words.is_empty() && !topic.catches_all {
                self.block(world, topic.reaction.span, reason);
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
                    self.block(world, choice.reaction.span, reason);
                }
            }
        }
    }
}

/// The folded phrases that always pick `topic`.
pub fn names_of(topic: &Topic) -> Vec<String> {
    let label = topic
        .label
        .as_ref()
        .and_then(|label| label.constant())
        .map(crate::world::words::phrase);
    topic
        .words
        .iter()
        .map(|words| words.to_string())
        .chain(label)
        .filter(|name| !name.is_empty())
        .collect()
}

/// The scripts and conditions, and the labels that `typed` is matched against, each with its place if it has one.
fn logic_of(world: &World) -> Vec<(Node<'_>, Span)> {
    let conditions: FxHashMap<*const Expr, Span> = world
        .reactions()
        .filter_map(|(_, reaction)| {
            Some((std::ptr::from_ref(reaction.when.as_ref()?), reaction.span))
        })
        .collect();
    let mut logic = Vec::new();
    for node in world.nodes() {
        match node {
            Node::Block(block) => logic.push((node, block.span)),
            Node::Expr(expr) => {
                logic.push((
                    node,
                    conditions
                        .get(&std::ptr::from_ref(expr))
                        .copied()
                        .unwrap_or(Span::STAND_IN),
                ));
            }
            Node::Text(_) => {}
        }
    }
    logic.extend(
        world
            .topics()
            .filter_map(|topic| Some((Node::Text(topic.label.as_ref()?), topic.reaction.span))),
    );
    logic
}

fn reads_direction_of_orders(world: &World) -> bool {
    let mut reads = false;
    for rule in world.rules.all.iter().filter(|rule| !rule.from_library) {
        if rule
            .triggers
            .iter()
            .any(|trigger| trigger.verb == Some(world.grammar.jobs.order))
        {
            for node in rule
                .reaction
                .when
                .iter()
                .map(Node::Expr)
                .chain([Node::Block(&rule.reaction.body)])
            {
                node.visit_logic(&mut |visit| {
                    reads |= matches!(visit, Visit::Read(Expr::Builtin(Builtin::Direction)))
                });
            }
        }
    }
    reads
}

fn fault_in(visit: Visit) -> Option<Span> {
    if let Visit::Read(expr) = visit {
        may_fault(expr)
    } else {
        None
    }
}

/// The place in `expr` itself that could fault.
fn may_fault(expr: &Expr) -> Option<Span> {
    match expr {
        Expr::Arithmetic(_, rest) => {
            let divides = |(operator, operand, _): &&(Operator, Expr, Span)| {
                matches!(operator, Operator::Divide | Operator::Remainder)
                    && !matches!(operand, Expr::Number(number) if *number != 0)
            };
            rest.iter().find(divides).map(|(.., span)| *span)
        }
        Expr::Call(Function::Random, bounds, span) => {
            (!matches!(bounds[..], [Expr::Number(low), Expr::Number(high)] if low <= high))
                .then_some(*span)
        }
        _ => None,
    }
}
