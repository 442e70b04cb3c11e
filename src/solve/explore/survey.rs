//! What can be told of a world from its scripts alone.

use std::collections::BTreeSet;

use rustc_hash::FxHashSet;

use super::Timetable;
use crate::diagnostic::Span;
use crate::world::words::phrase;
use crate::world::{Builtin, Effect, Expr, Function, Node, Operator, Property, Visit, World};

#[derive(Default)]
pub struct Survey {
    /// The numbers and texts that the world's logic names.
    pub numbers: BTreeSet<i64>,
    pub texts: BTreeSet<String>,
    pub read_vars: FxHashSet<usize>,
    /// Assignments that only text depends on.
    pub idle_statements: FxHashSet<Span>,
    pub time: Timetable,
    /// Whether logic may look at the size of a pile that a loop has met.
    pub reads_amounts: bool,
    /// Something that the solver cannot follow, and what to change.
    pub obstacle: Option<String>,
}

impl Survey {
    pub fn of(world: &World) -> Survey {
        let mut survey = Survey { time: Timetable::of(world), ..Survey::default() };
        let (nodes, mut reads_score) = (world.nodes(), false);
        let mut pending = nodes.clone();
        let mut followed = FxHashSet::default();
        while let Some(node) = pending.pop() {
            node.visit_logic(&mut |visit| match visit {
                Visit::Read(Expr::Builtin(Builtin::Score)) => reads_score = true,
                Visit::Read(Expr::Message(message, _)) if followed.insert(*message) => {
                    pending.extend(world.messages[*message].text.conditions())
                }
                Visit::Read(expr) => survey.note(expr, world),
                Visit::Statement(statement) => survey.note_effect(&statement.effect),
            });
        }
        for trigger in world.rules.all.iter().filter(|rule| !rule.from_library).flat_map(|rule| &rule.triggers) {
            survey.numbers.extend(trigger.number);
        }
        for node in &nodes {
            survey.find_idle(*node, reads_score);
            survey.find_faulty_text(*node, world);
        }
        survey.find_open_ends(world);
        survey
    }

    fn block(&mut self, world: &World, span: Span, reason: &str) {
        self.obstacle.get_or_insert_with(|| format!("{}: {reason}", world.sources.place(span)));
    }

    fn note(&mut self, expr: &Expr, world: &World) {
        match expr {
            Expr::Number(number) => self.numbers.extend([*number]),
            Expr::Text(text) => self.texts.extend(text.constant().map(phrase).filter(|text| !text.is_empty())),
            Expr::Var(var) => self.read_vars.extend([*var]),
            Expr::Property(_, Property::Amount | Property::Many) => self.reads_amounts = true,
            Expr::Arithmetic(head, rest)
                if rest
                    .iter()
                    .map(|(_, operand, _)| operand)
                    .chain([&**head])
                    .any(|part| matches!(part, Expr::Builtin(Builtin::Number))) =>
            {
                self.block(world, rest[0].2, "the solver only tries the numbers that rules name, so it cannot follow a sum with `number`; compare `number` itself");
            }
            _ => {}
        }
    }

    fn note_effect(&mut self, effect: &Effect) {
        if let Effect::For { body, .. } = effect {
            self.reads_amounts |= Node::Block(body).has_effect(|effect| matches!(effect, Effect::Try { .. }));
        }
    }

    fn find_idle(&mut self, node: Node, reads_score: bool) {
        node.visit_logic(&mut |visit| {
            let Visit::Statement(statement) = visit else { return };
            let (Effect::Set { target, value } | Effect::Add { target, value, .. }) = &statement.effect else { return };
            let is_unread = matches!(target, Expr::Var(var) if !self.read_vars.contains(var)) || matches!(target, Expr::Builtin(Builtin::Score) if !reads_score);
            let mut has_effects = false;
            Node::Expr(value).visit(&mut |part| has_effects |= matches!(part, Visit::Read(part) if may_fault(part).is_some() || matches!(part, Expr::Call(Function::Chance | Function::Random, ..))));
            if is_unread && !has_effects {
                self.idle_statements.insert(statement.span);
            }
        });
    }

    /// The solver skips text, so it would miss a fault there.
    fn find_faulty_text(&mut self, node: Node, world: &World) {
        let (mut in_logic, mut anywhere) = (BTreeSet::new(), BTreeSet::new());
        node.visit_logic(&mut |visit| {
            in_logic.extend(if let Visit::Read(expr) = visit { may_fault(expr) } else { None })
        });
        node.visit(&mut |visit| anywhere.extend(if let Visit::Read(expr) = visit { may_fault(expr) } else { None }));
        if let Some(&span) = anywhere.difference(&in_logic).next() {
            self.block(
                world,
                span,
                "the solver skips text, and this part of a text could fault; work it out with `let` in a script",
            );
        }
    }

    fn find_open_ends(&mut self, world: &World) {
        for (index, var) in world.vars.iter().enumerate() {
            if var.ask.is_some() && self.read_vars.contains(&index) {
                self.block(
                    world,
                    var.variable.span,
                    "rules depend on this answer, which could be anything; ask it with [questions] instead",
                );
            }
        }
        let timeout = world.settings.on_timeout.as_ref();
        if let Some(script) = timeout
            .filter(|script| !script.statements.iter().any(|statement| matches!(statement.effect, Effect::End { .. })))
        {
            self.block(world, script.span, "the solver plays with the clock stopped, and this script lets the game go on; end it with `win` or `lose`");
        }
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
            (!matches!(bounds[..], [Expr::Number(low), Expr::Number(high)] if low <= high)).then_some(*span)
        }
        _ => None,
    }
}
