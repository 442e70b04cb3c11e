//! Rules, events, topics and questions.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::words::fingerprint;
use super::{
    Block, Direction, Expr, Id, MemoryId, Numbered, RuleId, StatementKind, Template, VerbId,
};
use crate::diagnostic::Span;

/// What rules, events, topics and choices share: a condition, and what happens when it holds.
#[derive(Debug, Default)]
pub struct Reaction {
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
    pub noun: Option<Id>,
    pub second: Option<Id>,
    pub direction: Option<Direction>,
    pub number: Option<i64>,
    /// A folded phrase.
    pub text: Option<Box<str>>,
}

/// The rules in the order that they are tried, filed so that an action meets only those about it.
#[derive(Debug, Default)]
pub struct Rulebook {
    pub all: Vec<Rule>,
    filed: FxHashMap<(Option<VerbId>, Id), Vec<RuleId>>,
    /// The world's own rules, and which of their triggers, by the thing that it is about.
    by_subject: FxHashMap<Id, Vec<(RuleId, usize)>>,
}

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

    pub fn add(&mut self, rule: Rule) {
        let id = RuleId::from_index(self.all.len());
        for (index, trigger) in rule.triggers.iter().enumerate() {
            let subject = trigger.noun.or(trigger.second).unwrap_or(Id::NOWHERE);
            self.filed
                .entry((trigger.verb, subject))
                .or_default()
                .push(id);
            if !rule.from_library {
                self.by_subject
                    .entry(subject)
                    .or_default()
                    .push((id, index));
            }
        }
        self.all.push(rule);
    }

    /// The world's rules whose first named thing is `subject`. For `nowhere`, those that name none.
    pub fn about(&self, subject: Id) -> impl Iterator<Item = (&Rule, &Trigger)> {
        let found = self
            .by_subject
            .get(&subject)
            .into_iter()
            .flatten()
            .map(|&(rule, trigger)| (&self.all[rule], trigger));
        found.map(|(rule, trigger)| (rule, &rule.triggers[trigger]))
    }

    /// In order, the rules that might match `verb` with these nouns.
    pub fn candidates(&self, verb: VerbId, noun: Id, second: Id) -> SmallVec<[RuleId; 8]> {
        let mut found = SmallVec::new();
        let named = [noun, second].into_iter().filter(|&id| id != Id::NOWHERE);
        for subject in named.chain([Id::NOWHERE]) {
            for verb in [Some(verb), None] {
                if let Some(rules) = self.filed.get(&(verb, subject)) {
                    found.extend(rules.iter().copied());
                }
            }
        }
        found.sort_unstable();
        found.dedup();
        found
    }
}

/// A subject of conversation, or an answer to a question.
#[derive(Debug)]
pub struct Topic {
    /// Folded phrases, any of which picks it.
    pub words: Vec<Box<str>>,
    /// Whether it takes whatever no other one does.
    pub catches_all: bool,
    /// How it is listed. Without a label it is a secret.
    pub label: Option<Template>,
    pub reaction: Reaction,
}

#[derive(Debug)]
pub struct Question {
    pub id: String,
    pub say: Option<Template>,
    pub choices: Vec<Topic>,
    pub insist: bool,
}
