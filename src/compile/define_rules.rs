//! Compiles rules, events, topics, questions and the scripts of verbs.

use super::checker::{Checker, Setting};
use super::declare_verbs;
use crate::diagnostic::{Problem, Span, limits};
use crate::source::{self, Documents, Located, Text};
use crate::world::words::{lower, phrase};
use crate::world::{
    Block, Expr, Memory, MemoryId, Numbered, Question, Reaction, Rule, RuleKind, Rulebook,
    Statement, StatementKind, Template, Topic, VerbId,
};

/// Each verb's `default`, and what `fits` it.
pub fn verbs(
    documents: &Documents,
    checker: &mut Checker,
) -> Vec<(Option<Template>, [Option<Expr>; 2])> {
    let mut parts = vec![(None, [None, None]); checker.world.verbs.len()];
    for (id, verb, from_library) in declare_verbs::written(documents) {
        let Some(index) = checker.names.verbs.get(id) else {
            continue;
        };
        checker.in_library = from_library;
        if verb.patterns.is_empty() && !checker.world.verbs[index].from_library {
            checker.report.add(
                Problem::Missing {
                    owner: "a new verb",
                    key: "`patterns`",
                }
                .at(id.span),
            );
        }
        let (default, fits) = &mut parts[index.index()];
        *default = default
            .take()
            .or_else(|| checker.optional_text(&verb.default));
        for (fits, written) in fits.iter_mut().zip([&verb.fits, &verb.second_fits]) {
            *fits = fits
                .take()
                .or_else(|| checker.condition(written, Setting::Anywhere));
        }
    }
    checker.in_library = false;
    parts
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
            Problem::Missing {
                owner: "a rule",
                key: "`on`",
            }
            .at(written.span)
            .hint(hint.to_string()),
        );
    }
    check_kind(written, checker);
    let triggers = || on.iter().map(|on| tidy(on)).collect();
    let setting = if written.refuse.is_some() {
        Setting::Refusal
    } else {
        Setting::Anywhere
    };
    let extra = [&written.report, &written.after];
    let mut reaction = reaction(
        &written.reaction,
        written.span,
        ("rule", &triggers),
        setting,
        extra,
        checker,
    );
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
        triggers: on.iter().filter_map(|on| checker.trigger(on)).collect(),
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
                Problem::Missing {
                    owner: "a rule",
                    key: "`refuse`, `say`, `do`, `report`, `after` or `points`",
                }
                .at(rule.span),
            );
        }
        _ => {}
    }
    let once = shared
        .once
        .as_ref()
        .filter(|once| once.value)
        .map(|once| ("once", once.span));
    let points = shared.points.as_ref().map(|points| ("points", points.span));
    for (key, span) in once
        .into_iter()
        .chain(points)
        .filter(|_| rule.refuse.is_some())
    {
        checker.report.add(Problem::RolledBack(key).at(span));
    }
}

pub fn events(documents: &Documents, checker: &mut Checker) -> Vec<Reaction> {
    let event = |event: &Located<source::Reaction>| {
        let triggers = || {
            vec![
                event
                    .when
                    .as_ref()
                    .map(|when| tidy(when))
                    .unwrap_or_default(),
            ]
        };
        reaction(
            event,
            event.span,
            ("event", &triggers),
            Setting::Anywhere,
            [&None; 2],
            checker,
        )
    };
    documents
        .world
        .iter()
        .flat_map(|document| &document.events)
        .map(event)
        .collect()
}

pub fn questions(documents: &Documents, checker: &mut Checker) -> Vec<Question> {
    let question = |(id, question): &(Text, source::Question)| {
        if question.choices.is_empty() {
            checker.report.add(
                Problem::Missing {
                    owner: "a question",
                    key: "`choices`",
                }
                .at(id.span),
            );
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
        checker.report.add(
            Problem::Missing {
                owner: "this",
                key: "`words` or a `label`",
            }
            .at(written.span),
        );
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
            (kind, &triggers),
            Setting::Anywhere,
            [&None; 2],
            checker,
        ),
    }
}

/// Saves know it by `(kind, triggers)` and by its text, which includes `extra`: a rule's `report` and `after`.
pub fn reaction(
    written: &source::Reaction,
    span: Span,
    (kind, triggers): (&str, &dyn Fn() -> Vec<String>),
    setting: Setting,
    extra: [&Option<Text>; 2],
    checker: &mut Checker,
) -> Reaction {
    let once = written.once.as_ref().is_some_and(|once| once.value);
    let points = written.points.as_ref().map_or(0, |points| points.value);
    let memory = MemoryId::from_index(checker.findings.memories.len());
    if once || points != 0 {
        let triggers = triggers();
        let key = written.id.as_ref().map_or_else(
            || Memory::usual_key(kind, &triggers),
            |id| lower(id).into_owned(),
        );
        let texts = [
            &written.when,
            &written.say,
            &written.script,
            extra[0],
            extra[1],
        ]
        .map(|text| {
            text.as_ref()
                .map(|text| text.value.clone())
                .unwrap_or_default()
        });
        checker.findings.memories.push(Memory {
            key,
            kind: kind.into(),
            triggers,
            texts,
            once,
            points,
        });
        checker.findings.points = (checker.findings.points + points.max(0)).min(limits::INTEGER);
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
        when: checker.condition(&written.when, setting),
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

fn tidy(text: &str) -> String {
    lower(text).split_whitespace().collect::<Vec<_>>().join(" ")
}
