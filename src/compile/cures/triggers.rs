//! A rule's `on` that is written as a player would type it.

use super::{mistakes_in, names};
use crate::compile::checker::Checker;
use crate::diagnostic::{Fix, GIVES_ADVICE};
use crate::source::Text;
use crate::world::words::phrase;
use crate::world::{Element, Role, Trigger};

/// A longer `on` is not looked into.
const MOST_WORDS: usize = 10;

/// Gives what `compile` makes of `on`. If that fails, and a verb's pattern fits it, the error gets the ids as its cure.
pub fn with_ids(
    checker: &mut Checker,
    on: &Text,
    compile: &dyn Fn(&mut Checker, &Text) -> Option<Trigger>,
) -> Option<Trigger> {
    let before = checker.report.len();
    let trigger = compile(checker, on);
    if !GIVES_ADVICE || checker.report.len() != before + 1 {
        return trigger;
    }
    let meant = in_ids(on, checker).filter(|meant| mistakes_in(checker, meant, compile).is_empty());
    for mut mistake in checker.report.split_off(before) {
        if let Some((one, other)) = on.split_once(" or ") {
            mistake.hint = Some(format!(
                "for several actions, write a list: `[\"{one}\", \"{other}\"]`"
            ));
        } else if let Some(meant) = &meant {
            // A hint that lists several verbs says less than the cure does.
            let plain = mistake.hint.filter(|hint| !hint.contains("` or `"));
            mistake.hint = plain.or(Some(format!(
                "a rule names a verb and things by their ids: write `{meant}`"
            )));
            mistake.fix = Some(
                Fix {
                    span: on.span,
                    text: format!("\"{meant}\""),
                }
                .into(),
            );
        } else if on.split_whitespace().skip(1).any(|word| {
            checker
                .world
                .find(word)
                .is_some_and(|id| checker.world.is_room(id))
        }) {
            let hint = "for an arrival, give the room an `on_enter`; for a rule that holds in a room, write `when = \"here == …\"`";
            mistake.hint = mistake.hint.or(Some(hint.into()));
        }
        checker.report.add(mistake);
    }
    trigger
}

/// `on` as a verb's id and its things' ids, by the first pattern that fits it.
fn in_ids(on: &str, checker: &Checker) -> Option<String> {
    let world = checker.world;
    let folded = phrase(on);
    let words: Vec<&str> = world.words.significant(&folded).collect();
    let first = words.first().filter(|_| words.len() <= MOST_WORDS)?;
    world.grammar.candidates(first).find_map(|pattern| {
        let mut values = values(&pattern.elements, &words, checker)?;
        let verb = &world.verbs[pattern.verb];
        values.sort_by_key(|(role, _)| verb.roles.iter().position(|own| own == role));
        let ids = values.into_iter().map(|(_, id)| format!(" {id}"));
        Some(verb.id.clone() + &ids.collect::<String>())
    })
}

/// The id of the thing in each slot, if `elements` take all of `words`.
fn values(elements: &[Element], words: &[&str], checker: &Checker) -> Option<Vec<(Role, String)>> {
    match (elements, words) {
        ([], []) => Some(Vec::new()),
        ([Element::Word(synonyms), rest @ ..], [word, others @ ..])
            if synonyms.iter().any(|own| **own == **word) =>
        {
            values(rest, others, checker)
        }
        (
            [
                Element::Slot(role @ (Role::Noun | Role::Second), _),
                rest @ ..,
            ],
            _,
        ) => (1..=words.len()).find_map(|length| {
            let mut values = values(rest, &words[length..], checker)?;
            values.push((*role, id_of(&words[..length].join(" "), checker)?));
            Some(values)
        }),
        _ => None,
    }
}

/// The id of the thing that has `name` as its id, its name or one of its `words`.
fn id_of(name: &str, checker: &Checker) -> Option<String> {
    match checker.world.find(&name.replace(' ', "_")) {
        Some(id) => Some(checker.world.label(id)),
        None => names::id_of_name(name, checker.documents).map(String::from),
    }
}
