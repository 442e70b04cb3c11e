//! Static analysis: what can be told of a world from its scripts alone.

use rustc_hash::FxHashSet;

use super::codes::{self, Samples};
use super::inputs::Comparands;
use super::obstacles::{Obstacles, may_fault};
use super::purses::purses;
use super::redundancy::Redundancy;
use super::{Timetable, orders};
use crate::diagnostic::Span;
use crate::solve::timers::Timers;
use crate::world::logic::{self, LogicWalk};
use crate::world::primitives::{Aspect, Effect};
use crate::world::{Builtin, Expr, Node, StatementKind, Topic, VarId, Visit, World};

#[derive(Default)]
pub struct StaticFacts {
    pub comparands: Comparands,
    pub samples: Samples,
    pub purses: FxHashSet<VarId>,
    read_vars: FxHashSet<VarId>,
    reads_score: bool,
    pub redundancy: Redundancy,
    /// Whether logic can tell how many turns have passed, by reading `turns` or by acting on each.
    pub counts_turns: bool,
    /// The assignments that only narration depends on, which the solver skips.
    pub dead_stores: FxHashSet<Span>,
    pub time: Timetable,
    pub timers: Timers,
    /// Whether logic may look at how many of a counted thing a command, a loop or a list has met.
    pub reads_amounts: bool,
    /// Whether a rule about an order may look at its direction.
    pub reads_direction_of_orders: bool,
    /// Whether logic does more with `number` or `typed` than compare it with values that can be listed.
    pub loses_track_of_inputs: bool,
    pub obstacles: Obstacles,
}

impl StaticFacts {
    pub fn of(world: &World) -> StaticFacts {
        let timers = Timers::of(world);
        let time = Timetable::of(world, &timers);
        let mut facts = StaticFacts {
            counts_turns: time.has_ticks,
            time,
            timers,
            comparands: Comparands::new(world),
            ..StaticFacts::default()
        };
        let logic = logic::roots(world);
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
        facts.purses = purses(&logic, &facts.timers, world);
        facts.samples = codes::samples(&logic, &facts.comparands, world);
        facts.redundancy = Redundancy::of(world, facts.time.sees_command, facts.counts_turns);
        facts.find_tangles(world);
        facts
            .obstacles
            .find_unnamed_topics(facts.time.sees_command, world);
        facts.obstacles.find_unmodelled(&logic, world);
        facts.reads_direction_of_orders = reads_direction_of_orders(world);
        facts
    }

    /// Finds the uses of people and time that the solver cannot follow.
    fn find_tangles(&mut self, world: &World) {
        if let Some(&npc) = orders::obedient_npcs(world).first()
            && self.redundancy.heeds_second(
                &world.rules.on_any_verb(),
                world.grammar.jobs.order,
                world,
            )
        {
            let reason = "this NPC obeys orders, and an event or a rule on `*` reads what a command names; \
                          read it in a rule on that verb";
            self.obstacles.add(world, world.entity(npc).span, reason);
        }
        if let Some(span) = self.time.cycles.unfollowed_day {
            let reason = "the solver cannot follow what is done with `day` here; compare it with a small number";
            self.obstacles.add(world, span, reason);
        }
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
                self.counts_turns |= expr.has(Effect::Reads(Aspect::Turns));
                self.reads_amounts |= expr.has(Effect::ReadsAmount);
                if expr.has(Effect::Reads(Aspect::Clock)) && world.settings.time_limit.is_some() {
                    let reason =
                        "the solver plays with the clock stopped, and this reads it; count `turns`";
                    self.obstacles.add(world, span, reason);
                }
            }
            Visit::Varying(_) => {}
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
                    Visit::Read(_) | Visit::Varying(_) => {}
                }
                if let Some(input) = self.comparands.note(visit, &self.dead_stores, world) {
                    self.loses_track_of_inputs = true;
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
                    has_effects |= part.has(Effect::Draws) || matches!(part, Expr::Apply(..));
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

/// Whether a rule about an order reads `direction`, itself or in a function, a text or a script that it uses.
fn reads_direction_of_orders(world: &World) -> bool {
    let rules = world.rules.own_naming(world.grammar.jobs.order);
    let mut reads = false;
    let nodes = rules.flat_map(|rule| rule.reaction.nodes());
    logic::visit_with_scripts(nodes, world, &mut |visit| {
        reads |= matches!(visit, Visit::Read(Expr::Builtin(Builtin::Direction)));
    });
    reads
}
