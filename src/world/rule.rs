//! Rules, and the reactions that they share with events and topics.

use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;

use super::words::fingerprint;
use super::{
    Actors, AlarmId, Block, Direction, Expr, Id, MemoryId, Numbered, RuleId, StatementKind, Target,
    Template, VerbId, World,
};
use crate::diagnostic::Span;

/// What rules, events, topics and choices share: a condition, and what happens when it holds.
#[derive(Debug, Default)]
pub struct Reaction {
    /// The time that an event waits for.
    pub at: Option<AlarmId>,
    pub when: Option<Expr>,
    pub once: bool,
    pub points: i64,
    /// It means nothing unless the reaction has `once` or `points`.
    pub memory: MemoryId,
    pub body: Block,
    pub span: Span,
}

/// What saves know a reaction by, if it can retire or score.
#[derive(Debug)]
pub struct Memory {
    /// Its `id`, or else [`Memory::usual_key`].
    pub key: String,
    /// `rule`, `event`, `talk`, `topic of NPC` or `choice of QUESTION`.
    pub kind: String,
    /// What sets it off: a rule's `on`, an event's `when`, a topic's words and label, or the NPC that talks.
    pub triggers: Vec<String>,
    /// Its `when`, `say`, `do`, `report` and `after`, as written.
    pub texts: [String; 5],
    pub once: bool,
    pub points: i64,
    /// Whether it is a topic with `each` whose members are things.
    pub is_for_things: bool,
}

impl Memory {
    /// The key of a reaction that has no `id`. Saves hold its results, so it must never change.
    pub fn usual_key(kind: &str, triggers: &[String]) -> String {
        let named = if kind == "rule" {
            triggers.len()
        } else {
            triggers.len().min(1)
        };
        format!("{kind}: {}", triggers[..named].join(", "))
    }

    /// A hash of `texts`, which tells apart reactions with one key. Saves hold its results, so it must never change.
    pub fn fingerprint(texts: &[String]) -> u32 {
        fingerprint(
            texts
                .iter()
                .flat_map(|text| text.bytes())
                .filter(|byte| !byte.is_ascii_whitespace()),
        )
    }
}

#[derive(Debug)]
pub enum RuleKind {
    Instead,
    Report(Template),
    After,
}

#[derive(Debug)]
pub struct Rule {
    pub triggers: Vec<Trigger>,
    pub by: Actors,
    pub kind: RuleKind,
    pub reaction: Reaction,
    pub from_library: bool,
}

impl Rule {
    pub fn only_refuses(&self) -> bool {
        matches!(&self.reaction.body.statements[..], [only] if matches!(only.kind, StatementKind::Refuse(_)))
    }
}

/// One string of a rule's `on`. What is absent matches anything.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Trigger {
    pub verb: Option<VerbId>,
    pub noun: Option<Target>,
    pub second: Option<Target>,
    pub direction: Option<Direction>,
    pub number: Option<i64>,
    /// A folded phrase.
    pub text: Option<Box<str>>,
    /// The subject that `text` is the name of. Its other words match too.
    pub subject: Option<Id>,
}

/// The rules in the order that they are tried, filed so that an action meets only those about it.
#[derive(Debug, Default)]
pub struct Rulebook {
    pub all: Vec<Rule>,
    for_player: Filing,
    for_npcs: Filing,
    /// The verbs that a rule for NPCs names.
    npc_verbs: FxHashSet<VerbId>,
    /// The world's own rules for the player, and which of their triggers, by the thing that it is about.
    by_subject: FxHashMap<Target, Vec<(RuleId, usize)>>,
}

/// Rules by their verb, and by the first thing that they name.
type Filing = FxHashMap<(Option<VerbId>, Target), Vec<RuleId>>;

impl Rulebook {
    /// The rules that are the world's own, and not the library's.
    pub fn own(&self) -> impl Iterator<Item = &Rule> {
        self.all.iter().filter(|rule| !rule.from_library)
    }

    /// Those of them whose `on` names `verb`.
    pub fn own_naming(&self, verb: VerbId) -> impl Iterator<Item = &Rule> {
        self.own().filter(move |rule| {
            rule.triggers
                .iter()
                .any(|trigger| trigger.verb == Some(verb))
        })
    }

    /// The rules on `*`.
    #[cfg(feature = "tools")]
    pub fn on_any_verb(&self) -> Vec<RuleId> {
        let is_on_any = |rule: &Rule| rule.triggers.iter().any(|trigger| trigger.verb.is_none());
        let indices = (0..self.all.len()).map(RuleId::from_index);
        indices.filter(|&id| is_on_any(&self.all[id])).collect()
    }

    pub fn add(&mut self, rule: Rule) {
        let id = RuleId::from_index(self.all.len());
        for (index, trigger) in rule.triggers.iter().enumerate() {
            let subject = trigger.noun.or(trigger.second).unwrap_or(Target::NONE);
            let key = (trigger.verb, subject);
            if rule.by.has_npcs() {
                self.for_npcs.entry(key).or_default().push(id);
                self.npc_verbs
                    .extend(trigger.verb.filter(|_| !rule.only_refuses()));
            }
            if rule.by.player {
                self.for_player.entry(key).or_default().push(id);
            }
            if rule.by.player && !rule.from_library {
                self.by_subject
                    .entry(subject)
                    .or_default()
                    .push((id, index));
            }
        }
        self.all.push(rule);
    }

    /// The world's rules whose first named thing or kind is `subject`. For [`Target::NONE`], those that name none.
    pub fn about(&self, subject: Target) -> impl Iterator<Item = (&Rule, &Trigger)> {
        let found = self
            .by_subject
            .get(&subject)
            .into_iter()
            .flatten()
            .map(|&(rule, trigger)| (&self.all[rule], trigger));
        found.map(|(rule, trigger)| (rule, &rule.triggers[trigger]))
    }

    /// Whether some rule lets an NPC use `verb`.
    pub fn lets_npcs(&self, verb: VerbId) -> bool {
        self.npc_verbs.contains(&verb)
    }

    /// In order, the rules on `verb` or on `*` that are filed under one of `subjects`, or under no thing.
    #[inline]
    fn filed_under(
        filing: &Filing,
        verb: VerbId,
        subjects: impl Iterator<Item = Target>,
    ) -> SmallVec<[RuleId; 8]> {
        let mut found = SmallVec::new();
        subjects.chain([Target::NONE]).for_each(|subject| {
            for verb in [Some(verb), None] {
                if let Some(rules) = filing.get(&(verb, subject)) {
                    found.extend_from_slice(rules);
                }
            }
        });
        found.sort_unstable();
        found.dedup();
        found
    }
}

impl World {
    /// In order, the rules that might match the player's use of `verb` with these nouns.
    #[cfg(feature = "tools")]
    pub fn candidates(&self, verb: VerbId, noun: Id, second: Id) -> SmallVec<[RuleId; 8]> {
        self.candidates_for(Id::PLAYER, verb, [noun, second])
    }

    /// The triggers by which one of the world's own rules for the player names `thing`, or a kind of it, first.
    pub fn triggers_about(&self, thing: Id) -> impl Iterator<Item = (&Rule, &Trigger)> {
        self.targets_of(thing)
            .flat_map(|target| self.rules.about(target))
    }

    /// Whether one of the world's own rules is about doing `verb` to `thing` in particular.
    pub fn has_rule_about(&self, verb: VerbId, thing: Id) -> bool {
        thing != Id::NOWHERE
            && self
                .triggers_about(thing)
                .any(|(_, trigger)| trigger.verb == Some(verb))
    }

    /// Whether a rule, the library's or the world's, might match the player's use of `verb` with no noun.
    pub fn has_rule_for_bare(&self, verb: VerbId) -> bool {
        !self
            .candidates_for(Id::PLAYER, verb, [Id::NOWHERE; 2])
            .is_empty()
    }

    /// In order, the rules that might match the actor's use of `verb` with these nouns.
    pub fn candidates_for(&self, actor: Id, verb: VerbId, nouns: [Id; 2]) -> SmallVec<[RuleId; 8]> {
        let filing = if actor == Id::PLAYER {
            &self.rules.for_player
        } else {
            &self.rules.for_npcs
        };
        let named = nouns.into_iter().filter(|&id| id != Id::NOWHERE);
        Rulebook::filed_under(filing, verb, named.flat_map(|id| self.targets_of(id)))
    }
}
