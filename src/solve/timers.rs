//! Which parts of a world count the turns. A soft-lock is a *deadline* if holding those still, or setting them back, would cure it.

use rustc_hash::FxHashSet;

use crate::engine::{Slot, Tick};
use crate::world::logic::visit_with_scripts;
use crate::world::primitives::{Aspect, Effect};
use crate::world::{
    Builtin, Cue, Expr, Id, Node, Operator, PropId, Property, SceneFact, StatementKind, VarId,
    Visit, World,
};

/// Something that a script can count in.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Counter {
    Var(VarId),
    Prop(PropId),
    Health,
}

impl Counter {
    fn of(expr: &Expr) -> Option<Counter> {
        match expr {
            Expr::Var(var) => Some(Counter::Var(*var)),
            Expr::Property(_, Property::Own(prop)) => Some(Counter::Prop(*prop)),
            Expr::Builtin(Builtin::Health) => Some(Counter::Health),
            _ => None,
        }
    }

    /// What one step of a walk counts in: by adding to it, or by setting it to a sum that it is in.
    fn advanced_by(visit: Visit) -> Option<Counter> {
        let Visit::Statement(statement) = visit else {
            return None;
        };
        match &statement.kind {
            StatementKind::Add { target, .. } => Counter::of(target),
            StatementKind::Set {
                target,
                value: sum @ Expr::Arithmetic(..),
            } => {
                let counter = Counter::of(target)?;
                let mut is_in_sum = false;
                Node::Expr(sum).visit(&mut |part| {
                    is_in_sum |=
                        matches!(part, Visit::Read(read) if Counter::of(read) == Some(counter));
                });
                is_in_sum.then_some(counter)
            }
            _ => None,
        }
    }
}

#[derive(Clone, Default)]
pub struct Timers {
    /// What events count in, turn after turn.
    counters: FxHashSet<Counter>,
    /// The clock, and the events and scenes that read or advance a count of turns. Those that go by the clock are not
    /// among them, since it is enough that the clock can stand still.
    ticks: Vec<Tick>,
}

impl Timers {
    pub fn of(world: &World) -> Timers {
        let mut timers = Timers::default();
        for event in world.events.iter().filter(|event| !event.once) {
            visit_with_scripts(event.nodes(), world, &mut |visit| {
                timers.counters.extend(Counter::advanced_by(visit));
            });
        }
        let ticks = Tick::all(world).filter(|&tick| timers.counts_turns(tick, world));
        timers.ticks = ticks.collect();
        timers
    }

    fn counts_turns(&self, tick: Tick, world: &World) -> bool {
        let mut counts = false;
        let mut goes_by_clock;
        let nodes: Vec<Node> = match tick {
            Tick::Clock => return true,
            Tick::Event(event) => {
                goes_by_clock = world.events[event].at.is_some();
                world.events[event].nodes().collect()
            }
            Tick::Scene(scene) => {
                let scene = &world.scenes[scene];
                counts = scene.length().is_some();
                goes_by_clock = !counts && matches!(scene.ends, Some(Cue::At(_)));
                scene.conditions().map(Node::Expr).collect()
            }
            Tick::Npc(_) | Tick::TimeLimit | Tick::Settle => return false,
        };
        // What comes round again, by `turns % N`, does not run out.
        let mut repeating = FxHashSet::default();
        visit_with_scripts(nodes, world, &mut |visit| {
            let mut counter = Counter::advanced_by(visit);
            if let Visit::Read(expr) = visit {
                if let Expr::Arithmetic(first, rest) = expr
                    && matches!(rest[0].0, Operator::Remainder)
                {
                    repeating.insert(std::ptr::from_ref(&**first));
                }
                counter = Counter::of(expr);
                counts |= expr.has(Effect::Reads(Aspect::Turns))
                    && !repeating.contains(&std::ptr::from_ref(expr))
                    || matches!(expr, Expr::Scene(_, SceneFact::Turns));
                goes_by_clock |= expr.has(Effect::Reads(Aspect::Time));
            }
            counts |= counter.is_some_and(|counter| self.counters.contains(&counter));
        });
        counts && !goes_by_clock
    }

    /// Whether a player who is given more time may leave `tick` out of a turn.
    pub fn is_timed(&self, tick: Tick) -> bool {
        self.ticks.contains(&tick)
    }

    pub fn exist(&self) -> bool {
        !self.ticks.is_empty()
    }

    /// Whether `slot` is a number that the passing of time counts up or down.
    pub fn is_timer(&self, slot: Slot) -> bool {
        match slot {
            Slot::Turns | Slot::Time | Slot::SceneTurns(_) => true,
            Slot::Var(var) => self.counters.contains(&Counter::Var(var)),
            Slot::Prop(_, prop) => self.counters.contains(&Counter::Prop(prop)),
            Slot::Health(Id::PLAYER) => self.counters.contains(&Counter::Health),
            _ => false,
        }
    }
}
