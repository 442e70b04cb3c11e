//! Reads one of a verb's `patterns` into its words and slots.

use crate::diagnostic::{Diagnostic, Problem, did_you_mean, limits};
use crate::source::{Text, syntax};
use crate::world::words::{FunctionWord, phrase};
use crate::world::{Access, Element, Role, World};

pub const SLOTS: [(&str, Role, Access); 8] = [
    ("thing", Role::Noun, Access::Reach),
    ("seen", Role::Noun, Access::Seen),
    ("held", Role::Noun, Access::Held),
    ("npc", Role::Noun, Access::Npc),
    ("known", Role::Noun, Access::Known),
    ("direction", Role::Direction, Access::Reach),
    ("number", Role::Number, Access::Reach),
    ("text", Role::Text, Access::Reach),
];

pub fn elements(text: &Text, world: &World) -> Result<Vec<Element>, Box<Diagnostic>> {
    let is_article = |word: &str| world.words.meaning(word) == Some(FunctionWord::Article);
    let is_one_word = |word: &String| !word.is_empty() && !word.contains(' ');
    let mut elements = Vec::new();
    for piece in text.split_whitespace() {
        let start = piece.as_ptr().addr() - text.as_ptr().addr();
        let range = start..start + piece.len();
        let at =
            |problem: Problem| problem.at(syntax::part_of(text, range.clone(), &world.sources));
        if piece.contains(['{', '}']) {
            elements.push(slot(piece, &elements, at)?);
            continue;
        }
        let choices: Vec<String> = piece.split('/').map(phrase).collect();
        match &choices[..] {
            [word] if word.is_empty() || is_article(word) && !elements.is_empty() => {}
            [words] => {
                for word in words.split(' ') {
                    elements.push(Element::Word(vec![word.into()]));
                }
            }
            _ if choices.iter().all(is_one_word) => {
                elements.push(Element::Word(choices.into_iter().map(Box::from).collect()))
            }
            _ => return Err(at(Problem::BadPattern("each side of a `/` must be one word")).into()),
        }
    }
    let problem = if elements.is_empty() {
        "a pattern needs a word or a slot"
    } else if elements.len() > limits::DEPTH {
        "a pattern has at most 64 words"
    } else if has_slot(&elements, Role::Second) && !has_slot(&elements, Role::Noun) {
        "a pattern with a second noun needs a first"
    } else {
        return Ok(elements);
    };
    Err(Problem::BadPattern(problem).at(text.span).into())
}

fn has_slot(elements: &[Element], wanted: Role) -> bool {
    elements
        .iter()
        .any(|element| matches!(element, Element::Slot(role, _) if *role == wanted))
}

/// Reads `{thing}`, or `{npc:second}` for a noun that is typed out of order.
fn slot(
    piece: &str,
    before: &[Element],
    at: impl Fn(Problem) -> Diagnostic,
) -> Result<Element, Box<Diagnostic>> {
    let bad = |reason| Err(Box::new(at(Problem::BadPattern(reason))));
    let Some(inside) = piece
        .strip_prefix('{')
        .and_then(|rest| rest.strip_suffix('}'))
    else {
        return bad("a slot stands alone between spaces, as in `{thing}`");
    };
    let (name, suffix) = inside.split_once(':').unwrap_or((inside, ""));
    let Some(&(_, role, access)) = SLOTS
        .iter()
        .find(|(slot, ..)| slot.eq_ignore_ascii_case(name))
    else {
        let names = SLOTS.map(|(slot, ..)| slot);
        let all = names.map(|slot| format!("{{{slot}}}")).join(", ");
        let hint = did_you_mean(name, names).unwrap_or(format!("the slots are {all}"));
        return Err(at(Problem::unknown("slot", name)).hint(hint).into());
    };
    let role = match (role, suffix) {
        (Role::Noun, "second") => Role::Second,
        (Role::Noun, "") if has_slot(before, Role::Noun) => Role::Second,
        (Role::Noun, "noun") | (_, "") => role,
        _ => return bad("only `:noun` or `:second` can follow a thing's slot"),
    };
    if has_slot(before, role) {
        return bad("a pattern has at most two things, one direction, one number and one text");
    }
    Ok(Element::Slot(role, access))
}
