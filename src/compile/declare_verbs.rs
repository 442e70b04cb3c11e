//! Merges the world's verbs with the library's, and files their patterns for the parser.

use std::cmp::Reverse;

use super::declare_names::Namespace;
use crate::diagnostic::{Diagnostic, Problem, Report, did_you_mean};
use crate::source::{self, Documents, Text, syntax};
use crate::world::words::{FunctionWord, lower, phrase};
use crate::world::{Access, Element, GameCommand, Pattern, Role, Verb, VerbJobs, World};

const SLOTS: [(&str, Role, Access); 7] = [
    ("thing", Role::Noun, Access::Reach),
    ("seen", Role::Noun, Access::Seen),
    ("held", Role::Noun, Access::Held),
    ("npc", Role::Noun, Access::Npc),
    ("direction", Role::Direction, Access::Reach),
    ("number", Role::Number, Access::Reach),
    ("text", Role::Text, Access::Reach),
];

/// The library's verbs that do something of their own to the things that fit them.
const OFFERED: [&str; 25] = [
    "look",
    "inventory",
    "wait",
    "examine",
    "take",
    "drop",
    "put_in",
    "put_on",
    "open",
    "close",
    "lock",
    "unlock",
    "eat",
    "drink",
    "read",
    "wear",
    "take_off",
    "switch_on",
    "switch_off",
    "enter",
    "get_out",
    "talk",
    "attack",
    "search",
    "give",
];

/// Every verb as written, the world's first, and whether it is the library's.
pub fn written(documents: &Documents) -> impl Iterator<Item = (&Text, &source::Verb, bool)> {
    documents.all().flat_map(|(document, from_library)| {
        document
            .verbs
            .iter()
            .map(move |(id, verb)| (id, verb, from_library))
    })
}

pub fn run(documents: &Documents, world: &mut World, report: &mut Report) -> Namespace {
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
        world.verbs[index].from_library |= from_library;
        world.verbs[index].free |= source.free == Some(true);
        for text in source.patterns.iter() {
            match elements(text, world) {
                Ok(elements) => add(
                    Pattern {
                        verb: index,
                        elements,
                        from_library,
                        span: text.span,
                    },
                    world,
                ),
                Err(diagnostic) => report.add(*diagnostic),
            }
        }
    }
    for (name, command) in GameCommand::NAMED {
        let Some(verb) = names.get(name).map(|index| &mut world.verbs[index]) else {
            continue;
        };
        verb.game_command =
            (verb.declared.is_none() || !is_taken_over(name, documents)).then_some(command);
    }
    let known = |name| names.get(name).unwrap_or_default();
    world.grammar.jobs = VerbJobs {
        go: known("go"),
        wait: known("wait"),
        look: known("look"),
        examine: known("examine"),
        inventory: known("inventory"),
        take: known("take"),
        open: known("open"),
        get_out: known("get_out"),
        ask: known("ask"),
        order: known("order"),
    };
    world.grammar.offered = OFFERED
        .into_iter()
        .filter_map(|name| names.get(name))
        .collect();
    file_patterns(world);
    names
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
        if let Some(slot) = verb.access.get_mut(role as usize) {
            *slot = access;
        }
    }
    // The first pattern is the one that commands are spelled in, so the library's plain ones go before a world's.
    let earlier =
        |&other: &usize| !pattern.from_library || world.grammar.patterns[other].from_library;
    verb.patterns.insert(
        verb.patterns.partition_point(earlier),
        world.grammar.patterns.len(),
    );
    world.grammar.patterns.push(pattern);
}

fn elements(text: &Text, world: &World) -> Result<Vec<Element>, Box<Diagnostic>> {
    let mut elements = Vec::new();
    for piece in text.split_whitespace() {
        let start = piece.as_ptr().addr() - text.as_ptr().addr();
        let at = |problem: Problem| {
            problem.at(syntax::part_of(
                text,
                start..start + piece.len(),
                &world.sources,
            ))
        };
        if piece.contains(['{', '}']) {
            elements.push(slot(piece, &elements, at)?);
            continue;
        }
        let choices: Vec<String> = piece.split('/').map(phrase).collect();
        let is_article = |word: &str| world.words.meaning(word) == Some(FunctionWord::Article);
        match &choices[..] {
            [word] if word.is_empty() || is_article(word) && !elements.is_empty() => {}
            [words] => elements.extend(
                words
                    .split(' ')
                    .map(|word| Element::Word(vec![word.into()])),
            ),
            _ if choices
                .iter()
                .any(|word| word.is_empty() || word.contains(' ')) =>
            {
                return Err(at(Problem::BadPattern("each side of a `/` must be one word")).into());
            }
            _ => elements.push(Element::Word(choices.into_iter().map(Box::from).collect())),
        }
    }
    let fills = |wanted| {
        elements
            .iter()
            .any(|element| matches!(element, Element::Slot(role, _) if *role == wanted))
    };
    let problem = match () {
        () if elements.is_empty() => "a pattern needs a word or a slot",
        () if elements.len() > crate::diagnostic::limits::DEPTH => "a pattern has at most 64 words",
        () if fills(Role::Second) && !fills(Role::Noun) => {
            "a pattern with a second noun needs a first"
        }
        () => return Ok(elements),
    };
    Err(Problem::BadPattern(problem).at(text.span).into())
}

/// Reads `{thing}`, or `{npc:second}` for a noun that is typed out of order.
fn slot(
    piece: &str,
    before: &[Element],
    at: impl Fn(Problem) -> Diagnostic,
) -> Result<Element, Box<Diagnostic>> {
    let inside = piece
        .strip_prefix('{')
        .and_then(|rest| rest.strip_suffix('}'));
    let inside = inside.ok_or_else(|| {
        at(Problem::BadPattern(
            "a slot stands alone between spaces, as in `{thing}`",
        ))
    })?;
    let (name, place) = inside.split_once(':').unwrap_or((inside, ""));
    let Some(&(_, role, access)) = SLOTS
        .iter()
        .find(|(slot, ..)| slot.eq_ignore_ascii_case(name))
    else {
        let hint = did_you_mean(name, SLOTS.map(|(slot, ..)| slot));
        let hint = hint.unwrap_or_else(|| {
            format!(
                "the slots are {}",
                SLOTS.map(|(slot, ..)| format!("{{{slot}}}")).join(", ")
            )
        });
        return Err(at(Problem::Unknown {
            kind: "slot",
            name: name.into(),
        })
        .hint(hint)
        .into());
    };
    let taken = |wanted| {
        before
            .iter()
            .any(|element| matches!(element, Element::Slot(role, _) if *role == wanted))
    };
    let role = match (role, place) {
        (Role::Noun, "second") => Role::Second,
        (Role::Noun, "") if taken(Role::Noun) => Role::Second,
        (Role::Noun, "noun") | (_, "") => role,
        _ => {
            return Err(at(Problem::BadPattern(
                "only `:noun` or `:second` can follow a thing's slot",
            ))
            .into());
        }
    };
    if taken(role) {
        return Err(at(Problem::BadPattern(
            "a pattern has at most two things, one direction, one number and one text",
        ))
        .into());
    }
    Ok(Element::Slot(role, access))
}

/// Orders the patterns: the world's first, then those with more fixed words, then as written.
fn file_patterns(world: &mut World) {
    let grammar = &mut world.grammar;
    let rank = |&index: &usize| {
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
    let mut order: Vec<usize> = (0..grammar.patterns.len()).collect();
    order.sort_by_cached_key(rank);
    for (place, index) in order.into_iter().enumerate() {
        match grammar.patterns[index].elements.first() {
            Some(Element::Word(words)) => words.iter().for_each(|word| {
                grammar
                    .by_first_word
                    .entry(word.clone())
                    .or_default()
                    .push((place, index))
            }),
            _ => grammar.starting_with_slot.push((place, index)),
        }
    }
}
