//! Static analysis: what can be told of a world from its scripts alone.

use rustc_hash::{FxHashMap, FxHashSet};

use super::Timetable;
use super::inputs::Comparands;
use super::logic::LogicWalk;
use super::obstacles::{Obstacles, may_fault};
use crate::diagnostic::Span;
use crate::world::primitives::{Aspect, Effect};
use crate::world::{Builtin, Expr, Node, StatementKind, Topic, VarId, Visit, World};

#[derive(Default)]
pub struct StaticFacts {
    pub comparands: Comparands,
    read_vars: FxHashSet<VarId>,
    reads_score: bool,
    pub reads_second: bool,
    /// Whether logic can tell how many turns have passed, by reading `turns` or by acting on each.
    pub counts_turns: bool,
    /// The assignments that only narration depends on, which the solver skips.
    pub dead_stores: FxHashSet<Span>,
    pub time: Timetable,
    /// Whether logic may look at how many of a counted thing a command, a loop or a list has met.
    pub reads_amounts: bool,
    /// Whether a rule about an order may look at its direction.
    pub reads_direction_of_orders: bool,
    pub obstacles: Obstacles,
}

impl StaticFacts {
    pub fn of(world: &World) -> StaticFacts {
        let time = Timetable::of(world);
        let counts_turns = !time.ticks.is_empty();
        let mut facts = StaticFacts {
            time,
            counts_turns,
            comparands: Comparands::new(world),
            ..StaticFacts::default()
        };
        let logic = logic_of(world);
        let mut walk = LogicWalk::new(world);
        for &(node, span) in &logic {
            walk.visit(node, &mut |visit| facts.note(visit, span, world));
        }
        facts.obstacles.find_open_ends(&facts.read_vars, world);
        // The parser reads names, so what they depend on must be kept up to date.
        for (id, thing) in world.things() {
            for name in thing.plural.iter().chain([&world.entity(id).name]) {
                walk.visit(Node::Text(name), &mut |visit| facts.note_state(visit));
            }
        }
        for node in world.nodes() {
            facts.find_dead_stores(node);
            facts.obstacles.find_faulty_text(node, world);
        }
        facts.obstacles.find_faulty_descriptions(world);
        facts.follow_inputs(&logic, world);
        facts.obstacles.find_unnamed_topics(world);
        facts.obstacles.find_unmodelled(&logic, world);
        facts.reads_direction_of_orders = reads_direction_of_orders(world);
        facts
    }

    fn note_state(&mut self, visit: Visit) {
        let Visit::Read(expr) = visit else { return };
        if let Expr::Var(var) = expr {
            self.read_vars.insert(*var);
        }
        self.reads_score |= expr.has(Effect::Reads(Aspect::Score));
    }

    fn note(&mut self, visit: Visit, span: Span, world: &World) {
        self.note_state(visit);
        match visit {
            Visit::Read(expr) => {
                self.reads_second |= matches!(expr, Expr::Builtin(Builtin::Second));
                self.counts_turns |= expr.has(Effect::Reads(Aspect::Turns));
                self.reads_amounts |= expr.has(Effect::ReadsAmount);
                if expr.has(Effect::Reads(Aspect::Clock)) && world.settings.time_limit.is_some() {
                    let reason =
                        "the solver plays with the clock stopped, and this reads it; count `turns`";
                    self.obstacles.add(world, span, reason);
                }
            }
            Visit::Statement(statement) => {
                if let StatementKind::For { body, .. } = &statement.kind {
                    self.reads_amounts |= Node::Block(body)
                        .has_effect(|kind| matches!(kind, StatementKind::Try { .. }));
                }
            }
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
                if let Some(input) = self.comparands.note(visit, &self.dead_stores, world) {
                    let reason = format!(
                        "`{input}` could be anything, and the solver cannot follow what is done with it here; \
                         compare `{input}` itself with a constant, a var or a prop"
                    );
                    self.obstacles.add(world, span, &reason);
                }
            });
        }
    }

    fn find_dead_stores(&mut self, node: Node) {
        node.visit_logic(&mut |visit| {
            let Visit::Statement(statement) = visit else {
                return;
            };
            let (StatementKind::Set { target, value } | StatementKind::Add { target, value, .. }) =
                &statement.kind
            else {
                return;
            };
            let is_unread_var = matches!(target, Expr::Var(var) if !self.read_vars.contains(var));
            let is_unread =
                is_unread_var || target.has(Effect::Reads(Aspect::Score)) && !self.reads_score;
            let mut has_effects = false;
            Node::Expr(value).visit(&mut |part| {
                if let Visit::Read(part) = part {
                    has_effects |= may_fault(part).is_some();
                    has_effects |= part.has(Effect::Draws);
                }
            });
            if is_unread && !has_effects {
                self.dead_stores.insert(statement.span);
            }
        });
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

/// The scripts and conditions, and the labels that `typed` is matched against, each with its location if it has one.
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
    for rule in world.rules.own_naming(world.grammar.jobs.order) {
        for node in rule.reaction.nodes() {
            node.visit_logic(&mut |visit| {
                reads |= matches!(visit, Visit::Read(Expr::Builtin(Builtin::Direction)))
            });
        }
    }
    reads
}
