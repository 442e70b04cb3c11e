//! The numbers and texts that are tried in a command's slots.
//!
//! A player can type any number or text, so a few must stand for all. That is sound only while logic does nothing
//! with `number` and `typed` but compare them with values that are known. Any other use leaves the verdict undecided.

use std::collections::BTreeSet;
use std::sync::Arc;

use indexmap::IndexSet;
use rustc_hash::FxHashSet;

use super::choices::{self, Member};
use super::static_facts::names_of;
use super::{Domains, WRONG_TEXT};
use crate::diagnostic::Span;
use crate::engine::Slot;
use crate::world::Topic;
use crate::world::logic::texts_read_by;
use crate::world::words::{FunctionWord, mentions, phrase};
use crate::world::{
    Attribute, Builtin, Expr, Function, Node, Procedure, PropId, Property, Statement,
    StatementKind, Type, VarId, Visit, World,
};

/// Stands in for [`WRONG_TEXT`] in a world that names one of its words.
pub const NONSENSE: &str = "qzxv";

/// What a world's logic compares `number` and `typed` with.
#[derive(Default)]
pub struct Comparands {
    literals: Inputs,
    trigger_texts: BTreeSet<String>,
    vars: FxHashSet<VarId>,
    props: FxHashSet<PropId>,
    /// Whether a script hands `typed` on, so that it can meet any NPC's topics.
    pub passes_text_on: bool,
    /// The reads of `number` and `typed` that the comparands account for.
    followed: FxHashSet<*const Expr>,
}

/// The values to try. A number is also tried one higher and one lower.
#[derive(Clone, Default, PartialEq)]
pub struct Inputs {
    pub numbers: BTreeSet<i64>,
    pub texts: BTreeSet<String>,
    /// A rule's `on` ignores articles and `==` does not, so a text that meets both is also tried with one.
    pub with_articles: BTreeSet<String>,
}

impl Comparands {
    /// Starts with the numbers and texts in the `on` of rules.
    pub fn new(world: &World) -> Self {
        let mut comparands = Comparands::default();
        for trigger in world.rules.own().flat_map(|rule| &rule.triggers) {
            comparands.literals.numbers.extend(trigger.number);
            comparands
                .trigger_texts
                .extend(trigger.text.as_deref().map(String::from));
            let subject = trigger
                .subject
                .map_or(&[][..], |subject| world.phrases(subject));
            comparands
                .trigger_texts
                .extend(subject.iter().map(|name| name.to_string()));
        }
        comparands
    }

    /// Takes in one step of a walk over logic, which must go from the outside in. It gives the name of an input
    /// that is used there in a way that cannot be followed.
    pub fn note(
        &mut self,
        visit: Visit,
        idle: &FxHashSet<Span>,
        world: &World,
    ) -> Option<&'static str> {
        match visit {
            Visit::Statement(statement) => self.note_statement(statement, idle),
            Visit::Read(Expr::Compare(sides, ..)) => {
                for (input, other) in [(&sides[0], &sides[1]), (&sides[1], &sides[0])] {
                    if input_name(input).is_some() && self.add(other, world) {
                        self.followed.insert(input);
                    }
                }
            }
            Visit::Read(Expr::Call(Function::HasTopic, arguments, _)) => {
                self.pass_on(&arguments[1])
            }
            Visit::Read(expr) if !self.followed.contains(&std::ptr::from_ref(expr)) => {
                return input_name(expr);
            }
            Visit::Read(_) | Visit::Varying(_) => {}
        }
        None
    }

    fn note_statement(&mut self, statement: &Statement, idle: &FxHashSet<Span>) {
        match &statement.kind {
            StatementKind::Set { value, .. } | StatementKind::Add { value, .. }
                if idle.contains(&statement.span) =>
            {
                Node::Expr(value).visit(&mut |visit| {
                    if let Visit::Read(expr) = visit {
                        self.followed.insert(expr);
                    }
                });
            }
            StatementKind::Try { values, .. } => {
                for (_, value) in values {
                    self.pass_on(value);
                }
            }
            StatementKind::Call(Procedure::Discuss, arguments) => self.pass_on(&arguments[1]),
            _ => {}
        }
    }

    /// An input that is handed on as it is meets only the rules and topics, which are all taken into account.
    fn pass_on(&mut self, value: &Expr) {
        self.passes_text_on |= matches!(value, Expr::Builtin(Builtin::Typed));
        self.followed.insert(value);
    }

    /// Adds the values that `comparand` can have, and says whether they can all be known.
    fn add(&mut self, comparand: &Expr, world: &World) -> bool {
        match comparand {
            Expr::Number(number) => self.literals.numbers.extend([*number]),
            Expr::Var(var) => self.vars.extend([*var]),
            Expr::Property(_, Property::Own(prop)) => self.props.extend([*prop]),
            Expr::Text(template) => return self.add_text(template.constant()),
            Expr::Message(..)
            | Expr::Property(
                _,
                Property::Attribute(Attribute::Name | Attribute::Description | Attribute::Text),
            ) => {
                return texts_read_by(comparand, world)
                    .into_iter()
                    .all(|text| self.add_text(text.constant()));
            }
            _ => return false,
        }
        true
    }

    fn add_text(&mut self, text: Option<&str>) -> bool {
        self.literals
            .texts
            .extend(text.map(phrase).filter(|text| !text.is_empty()));
        text.is_some()
    }

    /// Whether an input is compared with what `slot` holds.
    pub fn includes(&self, slot: Slot) -> bool {
        match slot {
            Slot::Var(var) => self.vars.contains(&var),
            Slot::Prop(_, prop) => self.props.contains(&prop),
            _ => false,
        }
    }

    /// The numbers that `number` is compared with, if it meets no prop, and no var that is among the `changed`.
    pub fn fixed_numbers(&self, changed: &FxHashSet<VarId>, world: &World) -> Option<Vec<i64>> {
        let slots = self.vars.iter().map(|&var| Slot::Var(var));
        let numeric = slots.filter(|slot| slot.kind(world) == Some(Type::Integer));
        let starts = numeric.map(|slot| slot.start(world));
        let is_fixed = self.props.is_empty() && self.vars.is_disjoint(changed);
        is_fixed.then(|| {
            starts
                .chain(self.literals.numbers.iter().copied())
                .collect()
        })
    }

    /// The literals, and all that the compared vars and props are known to hold.
    pub fn inputs(&self, world: &World, domains: &Domains) -> Inputs {
        let mut inputs = Inputs::default();
        for (slot, values) in domains.all().filter(|(slot, _)| self.includes(*slot)) {
            if slot.kind(world) == Some(Type::Text) {
                let texts = values.iter().map(|&text| phrase(&domains.text(text)));
                inputs.texts.extend(texts);
            } else {
                inputs.numbers.extend(values);
            }
        }
        self.with_literals(inputs, world)
    }

    /// `inputs`, and what the world's logic and its rules' `on` name.
    pub fn with_literals(&self, mut inputs: Inputs, world: &World) -> Inputs {
        inputs.numbers.extend(&self.literals.numbers);
        inputs.texts.extend(self.literals.texts.iter().cloned());
        inputs.texts.remove("");
        let articles = world
            .words
            .meanings
            .iter()
            .filter(|(_, meaning)| **meaning == FunctionWord::Article);
        let article = articles.map(|(word, _)| word).max();
        for text in &self.trigger_texts {
            if inputs
                .texts
                .iter()
                .any(|compared| world.words.same(compared, text))
            {
                inputs
                    .with_articles
                    .extend(article.map(|article| format!("{article} {text}")));
            }
        }
        inputs.texts.extend(self.trigger_texts.iter().cloned());
        inputs
    }
}

fn input_name(expr: &Expr) -> Option<&'static str> {
    match expr {
        Expr::Builtin(Builtin::Number) => Some("number"),
        Expr::Builtin(Builtin::Typed) => Some("typed"),
        _ => None,
    }
}

/// One text for each way that logic can tell texts apart, given the `topics` that are being spoken of.
pub fn texts_to_try(
    topics: &[Topic],
    comparands: &Comparands,
    inputs: &Inputs,
    world: &World,
) -> Vec<Arc<str>> {
    let names_of = |topic: &Topic| {
        let mut names = names_of(topic);
        for member in choices::members(topic, world).unwrap_or_default() {
            if let Member::Thing(id) = member {
                let phrases = world.phrases(id).iter().filter(|name| !name.is_empty());
                names.extend(phrases.map(|name| name.to_string()));
            }
        }
        names
    };
    let mut names: Vec<String> = topics.iter().flat_map(names_of).collect();
    if comparands.passes_text_on {
        names.extend(world.topics().flat_map(names_of));
    }
    let mut texts: IndexSet<String> = names.iter().chain(&inputs.texts).cloned().collect();
    let is_named = |word: &str| texts.iter().any(|text| mentions(text, word));
    let wrong = if WRONG_TEXT.split(' ').any(is_named) {
        NONSENSE
    } else {
        WRONG_TEXT
    };
    // A topic also answers to a text that only mentions it, which gets past a rule about the topic's own words.
    for name in names {
        if inputs
            .texts
            .iter()
            .any(|text| world.words.same(text, &name))
        {
            texts.insert(format!("{name} {NONSENSE}"));
        }
    }
    texts.extend(inputs.with_articles.iter().cloned());
    texts.insert(wrong.into());
    texts.into_iter().map(Arc::from).collect()
}
