//! How many of a counted thing are tried in one command.

use rustc_hash::FxHashSet;

use super::{Domains, StaticFacts};
use crate::engine::query::sight;
use crate::engine::{Action, Noun, Query, Sense, Slot};
use crate::world::primitives::Effect;
use crate::world::{
    Comparison, Expr, Id, Node, Quality, Rule, RuleId, StatementKind, VerbId, Visit, WithIds, World,
};

/// The most of a counted thing that one command is tried with.
const MOST_AT_ONCE: i64 = 64;

/// For each entity, the largest amount to try: all that its piles are known to hold, up to [`MOST_AT_ONCE`].
pub fn limits(world: &World, domains: &mut Domains) -> Vec<i64> {
    let mut limit = |id: Id| domains.most(Slot::Count(id, Id::NOWHERE));
    world
        .ids()
        .map(|id| {
            if world.has(id, Quality::Counted) {
                limit(id).clamp(1, MOST_AT_ONCE)
            } else {
                1
            }
        })
        .collect()
}

/// Tells the commands for which several at once may differ from one after another.
pub struct Amounts<'w> {
    world: &'w World,
    facts: &'w StaticFacts,
    /// The world's rules, but for those that refuse a command whatever the state.
    own_rules: FxHashSet<RuleId>,
    /// The verbs that the library's rules may run on the way to another.
    relayed: FxHashSet<VerbId>,
}

impl<'w> Amounts<'w> {
    pub fn new(world: &'w World, facts: &'w StaticFacts) -> Self {
        let mut relayed = FxHashSet::from_iter([world.grammar.jobs.take]);
        for rule in world.rules.all.iter().filter(|rule| rule.from_library) {
            Node::Block(&rule.reaction.body).visit(&mut |visit| {
                if let Visit::Statement(statement) = visit
                    && let StatementKind::Try { verb, .. } = statement.kind
                {
                    relayed.insert(verb);
                }
            });
        }
        let own = world
            .rules
            .all
            .with_ids()
            .filter(|(_, rule)| !rule.from_library && !always_refuses(rule));
        let own_rules = own.map(|(index, _)| index).collect();
        Amounts {
            world,
            facts,
            own_rules,
            relayed,
        }
    }

    /// Whether a rule of the world's, or the passing of time, could tell how many the noun in `slot` stands for.
    /// `is_held` says that the noun is taken first if need be.
    pub fn matter(&self, verb: VerbId, nouns: [Id; 2], slot: usize, is_held: bool) -> bool {
        let rules = self.world.candidates(verb, nouns[0], nouns[1]);
        if slot == 1 && !is_held && !self.facts.redundancy.heeds_second(&rules, verb, self.world) {
            return false;
        }
        let is_ruled = |verb: VerbId, [noun, second]: [Id; 2]| {
            self.world
                .candidates(verb, noun, second)
                .iter()
                .any(|&rule| self.own_rules.contains(&rule))
        };
        is_ruled(verb, nouns)
            || (slot == 0 || is_held) && self.facts.counts_turns
            || self
                .relayed
                .iter()
                .any(|&relayed| is_ruled(relayed, [nouns[slot], Id::NOWHERE]))
    }
}

/// Whether `rule` only refuses, and decides by the words of the command alone.
fn always_refuses(rule: &Rule) -> bool {
    let mut reads_state = false;
    for condition in rule.reaction.when.iter().map(Node::Expr) {
        condition.visit(&mut |visit| {
            use Expr::{All, Any, Compare, Not, Number, Thing};
            let Visit::Read(expr) = visit else { return };
            let is_command = expr.has(Effect::ReadsCommand) && !expr.has(Effect::ReadsAmount);
            reads_state |= !is_command
                && !matches!(
                    expr,
                    Number(_) | Thing(_) | Not(_) | All(_) | Any(_) | Compare(..)
                );
        });
    }
    rule.only_refuses() && !reads_state
}

/// Whether each pile that `action` names has as many as it asks for. The parser refuses it otherwise.
pub fn are_there(action: &Action, query: &mut Query) -> bool {
    let deed = action.ordered_deed().unwrap_or(action);
    let mut several = deed.nouns.iter().filter(|noun| noun.amount > 1);
    several.all(|noun| {
        query.store.test(
            Slot::Count(noun.id, noun.pile),
            Comparison::Greater,
            noun.amount - 1,
        )
    })
}

/// A pile in sight of which a player could name more than is ever tried.
pub struct Overflow {
    pub slot: Slot,
    /// Whether the amount tried is the edge of the pile's window. It then moves things as any larger amount would.
    pub is_at_edge: bool,
}

/// The noun of `action` that has the largest amount tried, if the thing can come in larger piles.
pub fn largest(action: &Action, limits: &[i64], world: &World) -> Option<Noun> {
    let is_largest = |noun: &Noun| {
        let limit = limits[noun.id.index()];
        noun.is_pile()
            && noun.amount == limit
            && world.thing(noun.id).is_some_and(|thing| thing.max > limit)
    };
    action.nouns.into_iter().find(is_largest)
}

/// `edge` is the top of the window in which the pile of `noun` is followed.
pub fn overflow(noun: Noun, edge: Option<i64>, query: &mut Query) -> Option<Overflow> {
    let slot = Slot::Count(noun.id, noun.pile);
    let is_at_edge = edge == Some(noun.amount);
    let has_more = query.store.test(
        slot,
        Comparison::Greater,
        noun.amount - i64::from(is_at_edge),
    );
    let heals = query
        .world
        .thing(noun.id)
        .map_or(0, |thing| thing.heals.abs());
    let could_heal_more =
        heals > 0 && heals.saturating_mul(noun.amount) < query.world.max_health(Id::PLAYER);
    (has_more && sight::perceives(query, noun, Sense::Sight).unwrap_or(true)).then_some(Overflow {
        slot,
        is_at_edge: is_at_edge && !could_heal_more,
    })
}
