//! Compiles what rules, events, topics, beats and steps share.

use super::checker::{Checker, Context};
use crate::diagnostic::{Span, limits};
use crate::source::{self, Text, TextOrReaction};
use crate::world::words::lower;
use crate::world::{
    Block, Expr, Memory, MemoryId, Numbered, Reaction, SceneFact, Statement, StatementKind,
};

/// What saves know a reaction by, besides the keys that all reactions have. See [`Memory`].
pub struct Identity<'a> {
    kind: &'a str,
    /// It is only called for the few reactions that saves must remember.
    triggers: &'a dyn Fn() -> Vec<String>,
    pub report: Option<&'a Text>,
    pub after: Option<&'a Text>,
    pub is_for_things: bool,
}

impl<'a> Identity<'a> {
    pub fn new(kind: &'a str, triggers: &'a dyn Fn() -> Vec<String>) -> Self {
        Identity {
            kind,
            triggers,
            report: None,
            after: None,
            is_for_things: false,
        }
    }

    fn memory(&self, written: &source::Reaction, once: bool, points: i64) -> Memory {
        let triggers = (self.triggers)();
        let key = match &written.id {
            Some(id) => lower(id).into_owned(),
            None => Memory::usual_key(self.kind, &triggers),
        };
        let texts = [
            written.when.as_ref(),
            written.say.as_ref(),
            written.script.as_ref(),
            self.report,
            self.after,
        ];
        Memory {
            key,
            kind: self.kind.into(),
            triggers,
            texts: texts.map(|text| text.map(|text| text.value.clone()).unwrap_or_default()),
            once,
            points,
            is_for_things: self.is_for_things,
        }
    }
}

pub fn reaction(
    written: &source::Reaction,
    span: Span,
    identity: Identity,
    context: Context,
    checker: &mut Checker,
) -> Reaction {
    let once = written.once.as_ref().is_some_and(|once| once.value);
    let points = written.points.as_ref().map_or(0, |points| points.value);
    let findings = &mut *checker.findings;
    let memory = MemoryId::from_index(findings.memories.len());
    if once || points != 0 {
        findings
            .memories
            .push(identity.memory(written, once, points));
        findings.points = (findings.points + points.max(0)).min(limits::INTEGER);
    }
    // A topic of a kind is compiled once for each member.
    let ids = &mut checker.findings.reaction_ids;
    if let Some(id) = &written.id
        && ids
            .get(id)
            .is_none_or(|earlier| ids.declared[earlier.index()].span != id.span)
    {
        ids.declare(id, checker.report);
    }
    let said = written.say.as_ref().map(|text| Statement {
        kind: StatementKind::Say(Expr::Text(checker.text(text))),
        span: text.span,
    });
    let statements = said
        .into_iter()
        .chain(checker.optional_script(&written.script).statements)
        .collect();
    Reaction {
        at: None,
        when: condition(written, context, checker),
        once,
        points,
        memory,
        body: Block { statements, span },
        span,
    }
}

/// Its `during` and its `when`, as one condition.
fn condition(written: &source::Reaction, context: Context, checker: &mut Checker) -> Option<Expr> {
    let when = checker.condition(&written.when, context);
    if written.during.is_empty() {
        return when;
    }
    let scenes = written
        .during
        .iter()
        .filter_map(|name| checker.names.scenes.find(name, checker.report));
    let playing = scenes.map(|scene| Expr::Scene(scene, SceneFact::Playing));
    Some(both(Expr::Any(playing.collect()), when))
}

/// `first and second`, or just the first.
pub fn both(first: Expr, second: Option<Expr>) -> Expr {
    match second {
        Some(second) => Expr::All(vec![first, second]),
        None => first,
    }
}

/// Plain text is short for `{ say = text }`.
pub fn text_or_reaction(
    written: &TextOrReaction,
    identity: Identity,
    checker: &mut Checker,
) -> Reaction {
    match written {
        TextOrReaction::Text(text) => Reaction {
            body: one_statement(
                StatementKind::Say(Expr::Text(checker.text(text))),
                text.span,
            ),
            span: text.span,
            ..Reaction::default()
        },
        TextOrReaction::Table(table) => {
            reaction(table, table.span, identity, Context::Anywhere, checker)
        }
    }
}

pub fn one_statement(kind: StatementKind, span: Span) -> Block {
    Block {
        statements: Box::new([Statement { kind, span }]),
        span,
    }
}

/// `text` in lower case, with single spaces.
pub fn tidy(text: &str) -> String {
    lower(text).split_whitespace().collect::<Vec<_>>().join(" ")
}
