//! Merges the world's verbs with the library's, and files their patterns for the parser.

use std::cmp::Reverse;

use super::declare_names::Namespace;
use super::{read_pattern, resolve};
use crate::diagnostic::Report;
use crate::source::{self, Documents, Text};
use crate::world::words::lower;
use crate::world::{
    Element, Job, Numbered, Pattern, PatternId, Role, Verb, VerbId, WithIds, World,
};

/// Every verb as written, the world's first, and whether it is the library's.
pub fn written(documents: &Documents) -> impl Iterator<Item = (&Text, &source::Verb, bool)> {
    documents.all().flat_map(|(document, from_library)| {
        document
            .verbs
            .iter()
            .map(move |(id, verb)| (id, verb, from_library))
    })
}

pub fn run(documents: &Documents, world: &mut World, report: &mut Report) -> Namespace<VerbId> {
    let mut names = Namespace::new("verb");
    for (id, source, from_library) in written(documents) {
        let index = names.get(id).filter(|_| from_library).unwrap_or_else(|| {
            world.verbs.push(Verb {
                id: lower(id).into(),
                declared: (!from_library).then_some(id.span),
                ..Verb::default()
            });
            names.declare(id, report)
        });
        merge_keys(&mut world.verbs[index], source, from_library, report);
        let mut read = |text: &Text, world: &World| {
            let elements = read_pattern::elements(text, world);
            Some(Pattern {
                verb: index,
                elements: elements
                    .map_err(|diagnostic| report.add(*diagnostic))
                    .ok()?,
                from_library,
                span: text.span,
            })
        };
        for text in source.patterns.iter() {
            if let Some(pattern) = read(text, world) {
                add(pattern, world);
            }
        }
        for text in source.second_readings.iter() {
            let pattern = read(text, world);
            world.grammar.second_readings.extend(pattern);
        }
    }
    assign_jobs(documents, &names, world, report);
    let mut offered: Vec<(i64, VerbId)> = world
        .verbs
        .with_ids()
        .filter_map(|(id, verb)| Some((verb.offered?, id)))
        .collect();
    offered.sort_unstable();
    world.grammar.offered = offered.into_iter().map(|(_, verb)| verb).collect();
    file_patterns(world);
    names
}

/// The world's declaration of a verb comes before the library's, and wins where both give a rank.
fn merge_keys(verb: &mut Verb, written: &source::Verb, from_library: bool, report: &mut Report) {
    verb.from_library |= from_library;
    verb.free |= written.free == Some(true);
    verb.is_core |= written.core == Some(true);
    verb.whole_pile |= written.whole_pile == Some(true);
    verb.takes_topic |= written.takes_topic == Some(true);
    verb.minutes = verb
        .minutes
        .or(resolve::at_least(&written.minutes, 0, "minutes", report));
    verb.offered = verb.offered.or(written.offered);
}

/// Goes through the library's verbs and then the world's, so that a world can give a job to another verb.
fn assign_jobs(
    documents: &Documents,
    names: &Namespace<VerbId>,
    world: &mut World,
    report: &mut Report,
) {
    let declarations: Vec<_> = written(documents).collect();
    for &(id, source, from_library) in declarations.iter().rev() {
        let (Some(verb), Some(job)) = (names.get(id), &source.job) else {
            continue;
        };
        let Some(job) = resolve::one_of(job, "job", &Job::NAMED, report) else {
            continue;
        };
        if let Some(holder) = world.grammar.jobs.verb_for(job) {
            *holder = verb;
        }
        let verb = &mut world.verbs[verb];
        if let Job::Game(command) = job
            && !(from_library && verb.declared.is_some() && is_taken_over(&verb.id, documents))
        {
            verb.game_command = Some(command);
        }
    }
}

/// Whether the world gives a command about the game a meaning of its own.
fn is_taken_over(name: &str, documents: &Documents) -> bool {
    let has_default = written(documents).any(|(id, verb, from_library)| {
        !from_library && lower(id) == name && verb.default.is_some()
    });
    let rules = documents.world.iter().flat_map(|document| &document.rules);
    let mut triggers = rules
        .filter_map(|rule| rule.on.as_ref())
        .flat_map(|on| on.iter());
    has_default
        || triggers.any(|on| {
            on.split_whitespace()
                .next()
                .is_some_and(|verb| lower(verb) == name)
        })
}

fn add(pattern: Pattern, world: &mut World) {
    let verb = &mut world.verbs[pattern.verb];
    for element in &pattern.elements {
        let &Element::Slot(role, access) = element else {
            continue;
        };
        if verb.roles.contains(&role) {
            continue;
        }
        let second = verb
            .roles
            .iter()
            .position(|&other| other == Role::Second && role == Role::Noun);
        verb.roles.insert(second.unwrap_or(verb.roles.len()), role);
        match role {
            Role::Noun => verb.access[0] = access,
            Role::Second => verb.access[1] = access,
            Role::Direction | Role::Number | Role::Text => {}
        }
    }
    // The first pattern is the one that commands are spelled in, so the library's plain ones go before a world's.
    let earlier =
        |&other: &PatternId| !pattern.from_library || world.grammar.patterns[other].from_library;
    verb.patterns.insert(
        verb.patterns.partition_point(earlier),
        PatternId::from_index(world.grammar.patterns.len()),
    );
    world.grammar.patterns.push(pattern);
}

/// Orders the patterns: the world's first, then those with more fixed words, then as written.
fn file_patterns(world: &mut World) {
    let grammar = &mut world.grammar;
    let priority = |&index: &PatternId| {
        let pattern = &grammar.patterns[index];
        let fixed = pattern.elements.iter().filter(|element| {
            matches!(
                element,
                Element::Word(_) | Element::Slot(Role::Direction, _)
            )
        });
        (
            pattern.from_library,
            Reverse(fixed.count()),
            pattern.access(Role::Text).is_some(),
            index,
        )
    };
    let mut order: Vec<PatternId> = grammar.patterns.with_ids().map(|(id, _)| id).collect();
    order.sort_by_cached_key(priority);
    for (rank, id) in order.into_iter().enumerate() {
        if let Some(Element::Word(words)) = grammar.patterns[id].elements.first() {
            for word in words {
                let patterns = grammar.by_first_word.entry(word.clone()).or_default();
                patterns.push((rank, id));
            }
        } else {
            grammar.starting_with_slot.push((rank, id));
        }
    }
}
