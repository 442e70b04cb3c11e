//! Reads a rule's `on`: a verb id, and values for its slots.

use super::checker::Checker;
use super::cures;
use super::resolve::{self, Sort};
#[cfg(feature = "tools")]
use crate::diagnostic::NameKind;
use crate::diagnostic::{Problem, did_you_mean};
use crate::source::{Text, syntax};
use crate::world::words::{lower, phrase};
use crate::world::{Access, Direction, Quality, Role, Target, Trigger, Verb, VerbId, World};

const JOINING_WORDS: [&str; 12] = [
    "to", "in", "on", "with", "at", "the", "from", "about", "up", "off", "into", "onto",
];

/// The slots that a rule about any verb can give values for.
const ANY_VERBS_ROLES: [Role; 3] = [Role::Noun, Role::Second, Role::Direction];

/// The verb with the id `name`, which rules and `try` can use. So many `things` have been written after it.
pub fn verb(checker: &mut Checker, name: &Text, things: usize) -> Option<VerbId> {
    #[cfg(feature = "tools")]
    checker.report.mention(NameKind::Verb, name, name.span);
    let Some(verb) = checker.names.verbs.get(name) else {
        let hint = unknown_verb_hint(checker, name, things);
        return checker.fail(Problem::unknown("verb", name).at(name.span).hint(hint));
    };
    match checker.world.verbs[verb].game_command {
        Some(_) => checker.fail(Problem::RuleOnGameCommand(name.value.clone()).at(name.span)),
        None => Some(verb),
    }
}

fn unknown_verb_hint(checker: &Checker, name: &str, things: usize) -> String {
    if let Some(direction) = Direction::parse(name) {
        return format!("did you mean `go {}`?", direction.id());
    }
    let world = checker.world;
    if world.find(name).is_some_and(|id| world.can_act(id)) {
        return format!(
            "for an action of theirs, write `try {name}, take …` in a script, or `by = \"{name}\"` in a rule"
        );
    }
    if let Some(patterns) = world.grammar.by_first_word.get(&*lower(name)) {
        let mut fitting = Vec::new();
        for &(_, pattern) in patterns {
            fitting.push(&world.grammar.patterns[pattern]);
        }
        if things >= 2 && fitting.iter().any(|pattern| pattern.has(Role::Second)) {
            fitting.retain(|pattern| pattern.has(Role::Second));
        }
        let mut ids = Vec::new();
        for pattern in fitting {
            ids.push(format!("`{}`", world.verbs[pattern.verb].id));
        }
        ids.sort();
        ids.dedup();
        let ids = ids.join(" or ");
        return format!("did you mean {ids}? A rule names a verb by its id");
    }
    did_you_mean(name, checker.names.verbs.ids())
        .unwrap_or_else(|| format!("declare it: `[verbs.{name}]`, with its `patterns`"))
}

pub fn slots_hint(verb: &Verb) -> String {
    let slot = |role: &Role| match role {
        Role::Noun | Role::Second => " THING",
        Role::Direction => " DIRECTION",
        Role::Number => " NUMBER",
        Role::Text => " TEXT",
    };
    let slots: String = verb.roles.iter().map(slot).collect();
    format!(
        "the form is `{}{slots}`: ids only, with no words between them",
        verb.id
    )
}

pub fn trigger(checker: &mut Checker, on: &Text) -> Option<Trigger> {
    cures::with_ids(checker, on, &as_written)
}

fn as_written(checker: &mut Checker, on: &Text) -> Option<Trigger> {
    let world = checker.world;
    let located = |word: &str| {
        let start = word.as_ptr().addr() - on.as_ptr().addr();
        Text {
            value: word.into(),
            span: syntax::part_of(on, start..start + word.len(), &world.sources),
        }
    };
    let mut words = on.split_whitespace();
    let Some(name) = words.next().map(located) else {
        return checker.fail(Problem::missing("`on`", "a verb, or `*`").at(on.span));
    };
    let mut trigger = Trigger::default();
    if *name != "*" {
        let things = words.clone().filter(|word| world.find(word).is_some());
        trigger.verb = Some(verb(checker, &name, things.count())?);
    }
    let verb = trigger.verb.map(|verb| &world.verbs[verb]);
    let mut roles = verb.map_or(&ANY_VERBS_ROLES[..], |verb| &verb.roles);
    while let Some(word) = words.next().map(located) {
        let Some(index) = slot_for(&word, roles, world) else {
            let problem = Problem::NoSlot {
                verb: name.value,
                value: word.value,
            };
            return checker.fail(problem.at(word.span).hint(verb.map(slots_hint)));
        };
        let role = roles[index];
        roles = &roles[index + 1..];
        match role {
            _ if *word == "*" => {}
            Role::Noun => trigger.noun = Some(target(checker, &word, sort_of(verb, role))?),
            Role::Second => trigger.second = Some(target(checker, &word, sort_of(verb, role))?),
            Role::Direction => trigger.direction = Some(resolve::direction(&word, checker.report)?),
            Role::Number => trigger.number = Some(number(checker, &word)?),
            Role::Text => {
                let rest: Vec<&str> = words.clone().collect();
                let own = words_of_text(&rest, roles, world);
                trigger.subject = world
                    .find(&word)
                    .filter(|&id| own == 0 && world.has(id, Quality::Subject));
                #[cfg(feature = "tools")]
                if trigger.subject.is_some() {
                    checker.report.mention(NameKind::Id, &word, word.span);
                }
                trigger.text = Some(match trigger.subject {
                    Some(subject) => world.phrases(subject)[0].clone(),
                    None => text_value(&word, &mut words, own).into(),
                });
            }
        }
    }
    Some(trigger)
}

/// The slot `{known}` can take a room or a subject too.
fn sort_of(verb: Option<&Verb>, role: Role) -> Sort {
    match verb.map(|verb| verb.access[role as usize]) {
        Some(Access::Known) => Sort::Any,
        _ => Sort::Thing,
    }
}

fn target(checker: &mut Checker, word: &Text, sort: Sort) -> Option<Target> {
    let world = checker.world;
    let Some(kind) = resolve::kind(word, world) else {
        return checker.entity(word, sort).map(Target::Thing);
    };
    #[cfg(feature = "tools")]
    checker.report.mention(NameKind::Id, word, word.span);
    let members = &world.kinds[kind].members;
    if sort == Sort::Thing && !members.is_empty() && members.iter().all(|&id| world.is_room(id)) {
        let hint = format!(
            "for a rule that holds there, write `when = \"here is {}\"`",
            word.value
        );
        return checker.fail(
            Problem::wrong_kind(word, "a kind of rooms", "a thing")
                .at(word.span)
                .hint(hint),
        );
    }
    Some(Target::Kind(kind))
}

fn number(checker: &mut Checker, word: &Text) -> Option<i64> {
    if let Ok(number) = word.parse() {
        return Some(number);
    }
    let problem = Problem::Mismatch {
        expected: "a number".into(),
        found: format!("`{}`", word.value),
    };
    checker.fail(problem.at(word.span))
}

fn is_thing(word: &str, world: &World) -> bool {
    let is_placed = |id| !world.is_room(id) && !world.has(id, Quality::Subject);
    world.find(word).is_some_and(is_placed) || resolve::kind(word, world).is_some()
}

/// How many of the `rest` of the words unquoted text takes: all, unless the last is a thing for a `later` slot.
fn words_of_text(rest: &[&str], later: &[Role], world: &World) -> usize {
    let wants_a_thing = later.contains(&Role::Noun) || later.contains(&Role::Second);
    match rest {
        [text @ .., last] if wants_a_thing && (*last == "*" || is_thing(last, world)) => {
            // The "to" of "say hello to guard" is left to be reported.
            let joining = text
                .iter()
                .rev()
                .take_while(|word| ["to", "the"].contains(word));
            text.len() - joining.count()
        }
        _ => rest.len(),
    }
}

/// The index in `roles` of the slot that the word is for. That is the next one, unless the word plainly suits a later.
fn slot_for(word: &str, roles: &[Role], world: &World) -> Option<usize> {
    let suits = |(index, role): (usize, &Role)| match role {
        _ if word == "*" => true,
        Role::Noun | Role::Second => is_thing(word, world),
        Role::Direction => Direction::parse(word).is_some(),
        Role::Number => word.parse::<i64>().is_ok(),
        Role::Text => {
            let skipped = &roles[..index];
            let is_quoted = word.starts_with(['"', '\'']);
            !skipped.contains(&Role::Noun) && (is_quoted || !skipped.contains(&Role::Second))
        }
    };
    let can_take_next = !roles.is_empty() && !JOINING_WORDS.contains(&word);
    roles
        .iter()
        .enumerate()
        .position(suits)
        .or(can_take_next.then_some(0))
}

/// The value for a text slot that starts with `first`: up to the closing quote, or else `own` more words.
fn text_value<'a>(first: &str, rest: &mut impl Iterator<Item = &'a str>, mut own: usize) -> String {
    let quote = first
        .chars()
        .next()
        .filter(|quote| ['"', '\''].contains(quote));
    let mut text = first.to_string();
    while quote.map_or(own > 0, |quote| text.len() == 1 || !text.ends_with(quote))
        && let Some(word) = rest.next()
    {
        text.extend([" ", word]);
        own = own.saturating_sub(1);
    }
    phrase(&text)
}
