//! Warnings about rules that can never fire.

use rustc_hash::{FxHashMap, FxHashSet};

use super::Warnings;
use crate::diagnostic::Warning;
use crate::world::{
    Actors, Node, Rule, RuleId, RuleKind, StatementKind, Target, Trigger, VerbId, WithIds, World,
};

/// The most rules on one verb and the same things that a rule is compared with, which keeps the check fast in a huge
/// world.
const MOST_COMPARED: usize = 256;

pub fn hidden(world: &World, warnings: &mut Warnings) {
    let mut deciders = Deciders::of(world);
    let mut stock_actions = FxHashSet::default();
    for rule in world.rules.all.iter().filter(|rule| rule.from_library) {
        for verb in rule.triggers.iter().filter_map(|trigger| trigger.verb) {
            stock_actions.extend(rule.by.player.then_some((verb, true)));
            stock_actions.extend(rule.by.has_npcs().then_some((verb, false)));
        }
    }
    let lacks_stock_action = |rule: &Rule, verb: VerbId| {
        let has_one = rule.by.player && stock_actions.contains(&(verb, true))
            || rule.by.has_npcs() && stock_actions.contains(&(verb, false));
        !has_one
    };
    for (id, rule) in world.rules.all.with_ids() {
        if rule.from_library {
            continue;
        }
        let span = rule.reaction.span;
        let needs_stock_action = !matches!(rule.kind, RuleKind::Instead);
        if let Some(kind) = empty_kind(rule, world) {
            let advice =
                format!("nothing is of the kind `{kind}`: give a thing `kind = \"{kind}\"`");
            warnings.warn(Warning::HiddenRule, span, &advice, None);
        } else if let Some(winner) = deciders.overriding_rule(id) {
            let advice = if needs_stock_action && matches!(winner.kind, RuleKind::Instead) {
                "`report`, `after` and `points` alone need the stock action; move this into the rule that replaces it"
            } else {
                "the first matching rule decides: put this one above the other, or give that one a `when`"
            };
            let related = Some((winner.reaction.span, "this rule always decides first"));
            warnings.warn(Warning::HiddenRule, span, advice, related);
        } else if needs_stock_action
            && rule.triggers.iter().all(|trigger| {
                trigger
                    .verb
                    .is_some_and(|verb| lacks_stock_action(rule, verb))
            })
        {
            let advice = "`report`, `after` and `points` alone need a stock action, and this verb has none: use `say` or `do`";
            warnings.warn(Warning::HiddenRule, span, advice, None);
        }
    }
}

/// If each of the rule's triggers names a kind that has no members, the first such kind.
fn empty_kind<'w>(rule: &Rule, world: &'w World) -> Option<&'w str> {
    let mut first = None;
    for trigger in &rule.triggers {
        let mut named = trigger.noun.into_iter().chain(trigger.second);
        let kind = named.find_map(|target| match target {
            Target::Kind(kind) => Some(&world.kinds[kind]).filter(|kind| kind.members.is_empty()),
            Target::Thing(_) => None,
        })?;
        first.get_or_insert(&*kind.id);
    }
    first
}

/// A trigger's verb, noun and second noun.
type Heading = (Option<VerbId>, Option<Target>, Option<Target>);

/// The rules that fire for every action that they match, and never hand it on.
struct Deciders<'w> {
    world: &'w World,
    filed: FxHashMap<Heading, Vec<(RuleId, &'w Trigger)>>,
    /// The things and kinds that they name.
    named: FxHashSet<Target>,
    /// For a thing or a kind, those of `named` that include all of it.
    wider: FxHashMap<Target, Vec<Target>>,
}

impl<'w> Deciders<'w> {
    fn of(world: &'w World) -> Self {
        let mut filed: FxHashMap<_, Vec<_>> = FxHashMap::default();
        let mut named = FxHashSet::default();
        for (id, rule) in world.rules.all.with_ids() {
            if always_decides(rule) {
                for trigger in &rule.triggers {
                    let heading = (trigger.verb, trigger.noun, trigger.second);
                    filed.entry(heading).or_default().push((id, trigger));
                    named.extend(trigger.noun.into_iter().chain(trigger.second));
                }
            }
        }
        Deciders {
            world,
            filed,
            named,
            wider: FxHashMap::default(),
        }
    }

    /// If other rules take every action that the rule `id` is about, the one that does so for its first trigger.
    fn overriding_rule(&mut self, id: RuleId) -> Option<&'w Rule> {
        let rules = &self.world.rules.all;
        let mut first = None;
        for trigger in &rules[id].triggers {
            let headings = self.headings_that_cover(trigger);
            let winners = headings.iter().filter_map(|heading| {
                let mut rivals = self.filed.get(heading)?.iter().take(MOST_COMPARED);
                rivals.find(|&&(other, wide)| {
                    is_tried_before(other, id, self.world)
                        && covers_actors(&rules[other].by, &rules[id].by)
                        && covers_values(wide, trigger)
                })
            });
            first.get_or_insert(winners.map(|&(winner, _)| winner).min()?);
        }
        first.map(|winner| &rules[winner])
    }

    fn headings_that_cover(&mut self, trigger: &Trigger) -> Vec<Heading> {
        // A rule on every verb does not see the free ones.
        let mut verbs = vec![trigger.verb];
        if trigger
            .verb
            .is_some_and(|verb| !self.world.verbs[verb].free)
        {
            verbs.push(None);
        }
        let nouns = self.targets_that_cover(trigger.noun);
        let seconds = self.targets_that_cover(trigger.second);
        let mut headings = Vec::new();
        for verb in verbs {
            for &noun in &nouns {
                headings.extend(seconds.iter().map(|&second| (verb, noun, second)));
            }
        }
        headings
    }

    /// A slot that is left open covers anything.
    fn targets_that_cover(&mut self, narrow: Option<Target>) -> Vec<Option<Target>> {
        let Some(narrow) = narrow else {
            return vec![None];
        };
        let world = self.world;
        let wider = self.wider.entry(narrow).or_insert_with(|| {
            let members = narrow.things(world);
            let of_first = members.iter().take(1).flat_map(|&id| world.targets_of(id));
            of_first
                .filter(|wide| self.named.contains(wide))
                .filter(|wide| members.iter().all(|&id| wide.includes(id, world)))
                .collect()
        });
        wider.iter().copied().map(Some).chain([None]).collect()
    }
}

fn always_decides(rule: &Rule) -> bool {
    // A running rule cannot match again, so its `try` reaches the rules after it.
    let may_hand_on = |statement: &StatementKind| {
        matches!(
            statement,
            StatementKind::Try { .. } | StatementKind::Run(..)
        )
    };
    !rule.from_library
        && !matches!(rule.kind, RuleKind::After)
        && !rule.reaction.once
        && rule.reaction.when.is_none()
        && !Node::Block(&rule.reaction.body).has_effect(may_hand_on)
}

/// Whether `rule` gets an action before `other` does, in such a way that it can keep the action from it.
fn is_tried_before(rule: RuleId, other: RuleId, world: &World) -> bool {
    match (&world.rules.all[rule].kind, &world.rules.all[other].kind) {
        (RuleKind::Instead, RuleKind::Instead) | (RuleKind::Report(_), RuleKind::Report(_)) => {
            rule < other
        }
        (RuleKind::Instead, _) => true,
        _ => false,
    }
}

fn covers_actors(wide: &Actors, narrow: &Actors) -> bool {
    let covers_npcs =
        wide.any_npc || !narrow.any_npc && narrow.npcs.iter().all(|npc| wide.npcs.contains(npc));
    covers_npcs && (wide.player || !narrow.player)
}

/// Whether `wide` matches every direction, number and text that `narrow` does.
fn covers_values(wide: &Trigger, narrow: &Trigger) -> bool {
    fn allows<T: PartialEq>(wide: &Option<T>, narrow: &Option<T>) -> bool {
        wide.is_none() || wide == narrow
    }
    allows(&wide.direction, &narrow.direction)
        && allows(&wide.number, &narrow.number)
        && allows(&wide.text, &narrow.text)
        && (wide.text.is_none() || narrow.subject.is_none() || wide.subject == narrow.subject)
}
