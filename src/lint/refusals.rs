//! Warnings about refusals that undo more than the author meant.

use rustc_hash::FxHashSet;

use super::Warnings;
use crate::diagnostic::{Span, Warning};
use crate::world::{
    Block, Effect, Expr, Id, Node, Role, StatementKind, Test, VerbId, Visit, World,
};

/// Statements whose work a later `refuse` is sure to undo.
pub fn rolled_back(world: &World, warnings: &mut Warnings) {
    for node in world.nodes() {
        if let Node::Block(block) = node {
            check_block(block, None, warnings);
        }
    }
}

/// `change` is the latest statement with an effect that is sure to have run on the way to `block`.
fn check_block(block: &Block, mut change: Option<Span>, warnings: &mut Warnings) {
    for statement in &block.statements {
        match &statement.kind {
            StatementKind::Refuse(_) => {
                let advice = "a refused command changes nothing and says nothing else: use `say` in place of `refuse`, or refuse first";
                let related = Some((statement.span, "this rolls it back"));
                if let Some(span) = change {
                    warnings.warn(Warning::RolledBack, span, advice, related);
                }
            }
            StatementKind::If(branches) => {
                for (_, body) in branches {
                    check_block(body, change, warnings);
                }
            }
            StatementKind::For { body, .. } => check_block(body, change, warnings),
            StatementKind::Set {
                target: Expr::Local(_),
                ..
            }
            | StatementKind::Add {
                target: Expr::Local(_),
                ..
            }
            | StatementKind::Run(..) => {}
            _ => change = Some(statement.span),
        }
    }
}

/// A `try` that may be refused as time passes, in an event, a scene or `on_timeout`, or in a script that one of those runs.
/// That refuses whatever the player typed, and as nothing has then changed, it does so on every later turn too.
pub fn try_in_events(world: &World, warnings: &mut Warnings) {
    let refusable = RefusableVerbs::of(world);
    let events = world.events.iter().map(|event| &event.body);
    let mut pending: Vec<&Block> = events.chain(&world.settings.on_timeout).collect();
    for scene in &world.scenes {
        pending.extend([&scene.on_begin, &scene.on_end]);
        pending.extend(scene.beats.iter().map(|beat| &beat.body));
    }
    let mut scripts = FxHashSet::default();
    // The `if` of an `if try` is visited before its `try`.
    let mut tested = FxHashSet::default();
    while let Some(block) = pending.pop() {
        Node::Block(block).visit(&mut |visit| {
            let Visit::Statement(statement) = visit else {
                return;
            };
            match &statement.kind {
                StatementKind::Run(script, _) if scripts.insert(*script) => {
                    pending.push(&world.scripts[*script])
                }
                StatementKind::If(branches) => {
                    for (test, _) in branches {
                        if let Test::Tries { attempt, .. } = test {
                            tested.insert(attempt.span);
                        }
                    }
                }
                StatementKind::Try {
                    actor: None | Some(Expr::Thing(Id::PLAYER)),
                    verb,
                    values,
                } if !tested.contains(&statement.span) && refusable.includes(*verb, values) => {
                    let advice =
                        "write `if try … { }`, which rolls back only the action that it tries";
                    warnings.warn(Warning::TryInEvent, statement.span, advice, None);
                }
                _ => {}
            }
        });
    }
}

/// The verbs of the rules, where none stands for `*`.
#[derive(Default)]
struct RefusableVerbs {
    with_stock_action: FxHashSet<Option<VerbId>>,
    with_refusal: FxHashSet<Option<VerbId>>,
}

impl RefusableVerbs {
    fn of(world: &World) -> Self {
        let may_refuse = |statement: &StatementKind| {
            statement.primitive().has(Effect::MayRefuse)
                || matches!(statement, StatementKind::Run(..))
        };
        let mut verbs = RefusableVerbs::default();
        for rule in &world.rules.all {
            let named = rule.triggers.iter().map(|trigger| trigger.verb);
            if rule.from_library && rule.by.player && rule.reaction.when.is_none() {
                verbs.with_stock_action.extend(named.clone());
            }
            if Node::Block(&rule.reaction.body).has_effect(may_refuse) {
                verbs.with_refusal.extend(named);
            }
        }
        verbs
    }

    /// Whether the action may be refused. One that names a thing is, whenever that is not at hand.
    fn includes(&self, verb: VerbId, values: &[(Role, Expr)]) -> bool {
        !values.is_empty()
            || !self.with_stock_action.contains(&Some(verb))
            || self.with_refusal.contains(&Some(verb))
            || self.with_refusal.contains(&None)
    }
}
