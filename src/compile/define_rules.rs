//! Compiles rules, events and the scripts of verbs.

use super::checker::{Checker, Context, Owner};
use super::define_reactions::{Identity, one_statement, reaction, tidy};
use super::{declare_verbs, define_time, read_actors, read_trigger};
use crate::diagnostic::Problem;
use crate::source::{self, Documents, Located, Text};
use crate::world::{
    Expr, Numbered, Reaction, Rule, RuleKind, Rulebook, StatementKind, Template, VerbId,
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
        checker.owner = Owner::Named(id.span);
        if verb.patterns.is_empty() && !checker.world.verbs[index].from_library {
            checker
                .report
                .add(Problem::missing("a new verb", "`patterns`").at(id.span));
        }
        if let Some(minutes) = &verb.minutes {
            define_time::require_clock(minutes.span, checker);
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
    checker.owner = name_of(&written.reaction, on.first());
    let triggers = || on.iter().map(|on| tidy(on)).collect();
    let context = if written.refuse.is_some() {
        Context::Refusal
    } else {
        Context::Anywhere
    };
    let mut identity = Identity::new("rule", &triggers);
    identity.report = written.report.as_ref();
    identity.after = written.after.as_ref();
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
        by: read_actors::by(&written.by, checker),
        kind,
        reaction,
        from_library: checker.in_library,
    }
}

/// A rule or an event is known by its `id`, or else by its first `on`.
fn name_of(reaction: &source::Reaction, on: Option<&Text>) -> Owner {
    reaction
        .id
        .as_ref()
        .or(on)
        .map_or(Owner::None, |name| Owner::Named(name.span))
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
        let written = &event.reaction;
        checker.owner = name_of(written, None);
        let cue = written.when.as_ref().or(event.at.as_deref());
        let triggers = || vec![tidy(cue.map_or("", |cue| cue))];
        let identity = Identity::new("event", &triggers);
        events.push(Reaction {
            at: event
                .at
                .as_ref()
                .and_then(|at| define_time::alarm(at, checker)),
            ..reaction(written, event.span, identity, Context::Anywhere, checker)
        });
    }
    events
}
