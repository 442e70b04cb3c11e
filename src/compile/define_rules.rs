//! Compiles rules, events, topics, questions and the scripts of verbs.

use super::checker::{Checker, Context};
use super::{declare_verbs, read_trigger};
use crate::diagnostic::{Problem, Span, limits};
use crate::source::{self, Documents, Located, Text};
use crate::world::words::{lower, phrase};
use crate::world::{
    Block, Expr, Memory, MemoryId, Numbered, Question, Reaction, Rule, RuleKind, Rulebook,
    Statement, StatementKind, Template, Topic, VerbId,
};

/// The parts of a verb that its declaration left blank.
#[derive(Clone, Default)]
pub struct VerbParts {
    pub default: Option<Template>,
    pub fits: [Option<Expr>; 2],
}

/// The world's declaration of a verb comes before the library's, and wins where both give a key.
pub fn verbs(documents: &Documents, checker: &mut Checker) -> Vec<VerbParts> {
    let mut all = vec![VerbParts::default(); checker.world.verbs.len()];
    for (id, verb, from_library) in declare_verbs::written(documents) {
        let Some(index) = checker.names.verbs.get(id) else {
            continue;
        };
        checker.in_library = from_library;
        if verb.patterns.is_empty() && !checker.world.verbs[index].from_library {
            checker
                .report
                .add(Problem::missing("a new verb", "`patterns`").at(id.span));
        }
        let parts = &mut all[index.index()];
        if parts.default.is_none() {
            parts.default = checker.optional_text(&verb.default);
        }
        for (fits, written) in parts.fits.iter_mut().zip([&verb.fits, &verb.second_fits]) {
            if fits.is_none() {
                *fits = checker.condition(written, Context::Anywhere);
            }
        }
    }
    checker.in_library = false;
    all
}

pub fn rules(documents: &Documents, checker: &mut Checker) -> Rulebook {
    let mut rulebook = Rulebook::default();
    // A world's `default` for a verb that is not core stands in for the library's rules as well. So a verb that a
    // later library adds cannot change a world that has its own of that name.
    let answered: Vec<VerbId> = declare_verbs::written(documents)
        .filter(|(_, verb, from_library)| !from_library && verb.default.is_some())
        .filter_map(|(id, ..)| checker.names.verbs.get(id))
        .filter(|&verb| !checker.world.verbs[verb].is_core)
        .collect();
    for (document, from_library) in documents.all() {
        checker.in_library = from_library;
        for written in &document.rules {
            let mut rule = rule(written, checker);
            rule.triggers.retain(|trigger| {
                !from_library || !trigger.verb.is_some_and(|verb| answered.contains(&verb))
            });
            rulebook.add(rule);
        }
    }
    checker.in_library = false;
    rulebook
}

fn rule(written: &Located<source::Rule>, checker: &mut Checker) -> Rule {
    let on: &[Text] = written.on.as_ref().map_or(&[], |on| on);
    if on.is_empty() {
        let hint = "say which action it is about, as in `on = \"take lamp\"`; what happens every turn goes in [[events]]";
        checker.report.add(
            Problem::missing("a rule", "`on`")
                .at(written.span)
                .hint(hint.to_string()),
        );
    }
    check_kind(written, checker);
    let triggers = || on.iter().map(|on| tidy(on)).collect();
    let context = if written.refuse.is_some() {
        Context::Refusal
    } else {
        Context::Anywhere
    };
    let identity = Identity {
        report: written.report.as_ref(),
        after: written.after.as_ref(),
        ..Identity::new("rule", &triggers)
    };
    let mut reaction = reaction(&written.reaction, written.span, identity, context, checker);
    let kind = if let Some(text) = &written.refuse {
        reaction.body = one_statement(
            StatementKind::Refuse(Expr::Text(checker.text(text))),
            text.span,
        );
        RuleKind::Instead
    } else if let Some(text) = &written.report {
        RuleKind::Report(checker.text(text))
    } else if written.reaction.say.is_some() || written.reaction.script.is_some() {
        RuleKind::Instead
    } else {
        reaction.body = checker.optional_script(&written.after);
        RuleKind::After
    };
    Rule {
        triggers: on
            .iter()
            .filter_map(|on| read_trigger::trigger(checker, on))
            .collect(),
        kind,
        reaction,
        from_library: checker.in_library,
    }
}

/// A rule is of exactly one kind, and a refusal can keep nothing.
fn check_kind(rule: &Located<source::Rule>, checker: &mut Checker) {
    let shared = &rule.reaction;
    let instead = if shared.say.is_some() {
        ("say", &shared.say)
    } else {
        ("do", &shared.script)
    };
    let kinds = [
        ("refuse", &rule.refuse),
        instead,
        ("report", &rule.report),
        ("after", &rule.after),
    ];
    let mut given = kinds
        .into_iter()
        .filter_map(|(key, text)| Some((key, text.as_ref()?.span)));
    match (given.next(), given.next()) {
        (Some((one, _)), Some((other, span))) => {
            let hint = "a rule is of one kind; write a second rule with the same `on`".to_string();
            checker
                .report
                .add(Problem::Conflict(one, other).at(span).hint(hint));
        }
        (None, _) if shared.points.is_none() => {
            checker.report.add(
                Problem::missing(
                    "a rule",
                    "`refuse`, `say`, `do`, `report`, `after` or `points`",
                )
                .at(rule.span),
            );
        }
        _ => {}
    }
    if rule.refuse.is_some() {
        if let Some(once) = shared.once.as_ref().filter(|once| once.value) {
            checker
                .report
                .add(Problem::RolledBack("once").at(once.span));
        }
        if let Some(points) = &shared.points {
            checker
                .report
                .add(Problem::RolledBack("points").at(points.span));
        }
    }
}

pub fn events(documents: &Documents, checker: &mut Checker) -> Vec<Reaction> {
    let mut events = Vec::new();
    for event in documents.world.iter().flat_map(|document| &document.events) {
        let triggers = || vec![tidy(event.when.as_ref().map_or("", |when| when))];
        let identity = Identity::new("event", &triggers);
        events.push(reaction(
            event,
            event.span,
            identity,
            Context::Anywhere,
            checker,
        ));
    }
    events
}

pub fn questions(documents: &Documents, checker: &mut Checker) -> Vec<Question> {
    let question = |(id, question): &(Text, source::Question)| {
        if question.choices.is_empty() {
            checker
                .report
                .add(Problem::missing("a question", "`choices`").at(id.span));
        }
        let kind = format!("choice of {}", lower(id));
        let choices = question
            .choices
            .iter()
            .map(|choice| topic(choice, &kind, false, checker))
            .collect();
        Question {
            id: id.value.clone(),
            say: checker.optional_text(&question.say),
            choices,
            insist: question.insist,
        }
    };
    documents
        .world
        .iter()
        .flat_map(|document| document.questions.iter())
        .map(question)
        .collect()
}

/// Without a label, a topic that is `listed` goes by its first word.
pub fn topic(
    written: &Located<source::Topic>,
    kind: &str,
    listed: bool,
    checker: &mut Checker,
) -> Topic {
    if written.words.is_empty() && written.label.is_none() {
        checker
            .report
            .add(Problem::missing("this", "`words` or a `label`").at(written.span));
    }
    let is_star = |word: &&Text| word.as_str() == "*";
    let own = || written.words.iter().filter(|word| !is_star(word));
    let label = written
        .label
        .as_ref()
        .or_else(|| own().next().filter(|_| listed))
        .filter(|label| !label.is_empty());
    let triggers = || {
        written
            .words
            .iter()
            .chain(&written.label)
            .map(|word| tidy(word))
            .collect()
    };
    Topic {
        words: own().map(|word| phrase(word).into()).collect(),
        catches_all: written.words.iter().any(|word| is_star(&word)),
        label: label.map(|label| checker.text(label)),
        reaction: reaction(
            &written.reaction,
            written.span,
            Identity::new(kind, &triggers),
            Context::Anywhere,
            checker,
        ),
    }
}

/// What saves know a reaction by, besides the keys that all reactions have. See [`Memory`].
pub struct Identity<'a> {
    kind: &'a str,
    /// It is only called for the few reactions that saves must remember.
    triggers: &'a dyn Fn() -> Vec<String>,
    report: Option<&'a Text>,
    after: Option<&'a Text>,
}

impl<'a> Identity<'a> {
    pub fn new(kind: &'a str, triggers: &'a dyn Fn() -> Vec<String>) -> Self {
        Identity {
            kind,
            triggers,
            report: None,
            after: None,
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
    if let Some(id) = &written.id {
        checker.findings.reaction_ids.declare(id, checker.report);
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
        when: checker.condition(&written.when, context),
        once,
        points,
        memory,
        body: Block { statements, span },
        span,
    }
}

pub fn one_statement(kind: StatementKind, span: Span) -> Block {
    Block {
        statements: Box::new([Statement { kind, span }]),
        span,
    }
}

/// `text` in lower case, with single spaces.
fn tidy(text: &str) -> String {
    lower(text).split_whitespace().collect::<Vec<_>>().join(" ")
}
