//! Warnings about rules and scripts.

use super::Findings;
use crate::diagnostic::{Span, Warning};
use crate::world::{
    Block, Expr, Id, Node, Numbered, Rule, RuleId, RuleKind, StatementKind, Trigger, VerbId,
    WithIds, World,
};

pub fn hidden(world: &World, findings: &mut Findings) {
    for (index, rule) in world
        .rules
        .all
        .with_ids()
        .filter(|(_, rule)| !rule.from_library)
    {
        let hiders: Option<Vec<&Rule>> = rule
            .triggers
            .iter()
            .map(|trigger| hider(index, trigger, world))
            .collect();
        let is_instead = matches!(rule.kind, RuleKind::Instead);
        if let Some(hider) = hiders.as_ref().and_then(|hiders| hiders.first()) {
            let advice = match (is_instead, &hider.kind) {
                (false, RuleKind::Instead) => {
                    "`report`, `after` and `points` alone need the stock action; move this into the rule that replaces it"
                }
                _ => {
                    "the first matching rule decides: put this one above the other, or give that one a `when`"
                }
            };
            findings.warn(
                Warning::HiddenRule,
                rule.reaction.span,
                advice,
                Some((hider.reaction.span, "this rule always decides first")),
            );
        } else if !is_instead
            && rule
                .triggers
                .iter()
                .all(|trigger| has_no_stock_action(trigger, world))
        {
            let advice = "`report`, `after` and `points` alone need a stock action, and this verb has none: use `say` or `do`";
            findings.warn(Warning::HiddenRule, rule.reaction.span, advice, None);
        }
    }
}

fn rules_about<'w>(
    trigger: &Trigger,
    world: &'w World,
) -> impl Iterator<Item = (RuleId, &'w Rule)> {
    let [noun, second] = [trigger.noun, trigger.second].map(|id| id.unwrap_or(Id::NOWHERE));
    world
        .rules
        .candidates(
            trigger
                .verb
                .unwrap_or(VerbId::from_index(world.verbs.len())),
            noun,
            second,
        )
        .into_iter()
        .map(|index| (index, &world.rules.all[index]))
}

fn has_no_stock_action(trigger: &Trigger, world: &World) -> bool {
    trigger.verb.is_some() && !rules_about(trigger, world).any(|(_, rule)| rule.from_library)
}

/// A rule that takes every action that `trigger` of the rule at `index` is about.
fn hider<'w>(index: RuleId, trigger: &Trigger, world: &'w World) -> Option<&'w Rule> {
    /// Only so many rules about one action are compared.
    const COMPARED: usize = 256;
    let rule = &world.rules.all[index];
    let hides = |&(place, other): &(RuleId, &Rule)| {
        let comes_first = match (&other.kind, &rule.kind) {
            (RuleKind::Instead, RuleKind::Instead) | (RuleKind::Report(_), RuleKind::Report(_)) => {
                place < index
            }
            (RuleKind::Instead, _) => true,
            _ => false,
        };
        // A running rule cannot match again, so its `try` reaches the rules after it.
        let passes_on = || {
            Node::Block(&other.reaction.body).has_effect(|effect| {
                matches!(effect, StatementKind::Try { .. } | StatementKind::Run(_))
            })
        };
        let is_certain =
            !other.from_library && !other.reaction.once && other.reaction.when.is_none();
        comes_first
            && is_certain
            && other
                .triggers
                .iter()
                .any(|wide| covers(wide, trigger, world))
            && !passes_on()
    };
    rules_about(trigger, world)
        .take(COMPARED)
        .find(hides)
        .map(|(_, other)| other)
}

fn covers(wide: &Trigger, narrow: &Trigger, world: &World) -> bool {
    fn allows<T: PartialEq>(wide: &Option<T>, narrow: &Option<T>) -> bool {
        wide.is_none() || wide == narrow
    }
    let escapes = wide.verb.is_none() && narrow.verb.is_some_and(|verb| world.verbs[verb].free);
    !escapes
        && allows(&wide.verb, &narrow.verb)
        && allows(&wide.noun, &narrow.noun)
        && allows(&wide.second, &narrow.second)
        && allows(&wide.direction, &narrow.direction)
        && allows(&wide.number, &narrow.number)
        && allows(&wide.text, &narrow.text)
}

pub fn rolled_back(world: &World, findings: &mut Findings) {
    for node in world.nodes() {
        if let Node::Block(block) = node {
            check_block(block, None, findings);
        }
    }
}

/// `change` is the latest one that is sure to have been made on the way here.
fn check_block(block: &Block, mut change: Option<Span>, findings: &mut Findings) {
    for statement in &block.statements {
        match &statement.kind {
            StatementKind::Refuse(_) => {
                let advice = "a refused command changes nothing and says nothing else: use `say` in place of `refuse`, or refuse first";
                let related = Some((statement.span, "this rolls it back"));
                change
                    .into_iter()
                    .for_each(|span| findings.warn(Warning::RolledBack, span, advice, related));
            }
            StatementKind::If(branches) => branches
                .iter()
                .for_each(|(_, body)| check_block(body, change, findings)),
            StatementKind::For { body, .. } => check_block(body, change, findings),
            StatementKind::Set {
                target: Expr::Local(_),
                ..
            }
            | StatementKind::Add {
                target: Expr::Local(_),
                ..
            }
            | StatementKind::Run(_) => {}
            _ => change = Some(statement.span),
        }
    }
}
