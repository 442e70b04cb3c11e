//! Cuts a string into the pieces that are not prose, and says what kind of word may stand in each.
//!
//! The compiler's grammars reject whatever is unfinished, and that is just where an editor is asked for help. So this
//! goes by the neighbouring words alone. It checks nothing, and what the compiler has resolved overrules it.

mod code;

use std::ops::Range;

use super::roles::{self, Choices, Role, Wanted, WordRole};
use super::source_file::SourceFile;
use super::toml::{Contents, Scalar};
pub use crate::compile::is_letter;
use crate::diagnostic::NameKind;

pub struct Piece {
    pub range: Range<usize>,
    pub text: String,
    pub slot: Slot,
}

/// What a piece is, as far as its neighbours show.
#[derive(Clone, Copy, PartialEq)]
pub enum Slot {
    /// The first word of a statement.
    Statement,
    /// The first word in a tag, if it is not one of the tags' own.
    TagStart,
    /// A tag's brace, or a word such as its `if` or `end`.
    Tag,
    Value,
    /// A word after a whole value: another value, or the start of a word such as `and`.
    AfterValue,
    /// A word before `(`.
    Call,
    Property,
    /// What `let`, a loop or a query declares.
    Binding,
    Parameter,
    /// What `show` draws.
    Drawing,
    /// A value in a rule's `on`.
    Argument,
    /// The one word of a string that is compared with a var or assigned to it.
    Quoted,
    Path,
    /// The id of an ending.
    Label,
    Word(WordRole),
    Keyword,
    Operator,
    Number,
    Comment,
}

pub fn role(file: &SourceFile, scalar: &Scalar) -> Option<Role> {
    roles::of_value(&file.field(scalar.node)?)
}

pub fn is_quoted(file: &SourceFile, scalar: &Scalar) -> bool {
    file.text[scalar.range.start..].starts_with(['"', '\''])
}

/// The pieces of a string, in order, with their ranges in the file.
pub fn of_string(file: &SourceFile, scalar: &Scalar) -> Vec<Piece> {
    match role(file, scalar) {
        Some(role) if is_quoted(file, scalar) => of(file, scalar, role),
        _ => Vec::new(),
    }
}

pub fn of(file: &SourceFile, scalar: &Scalar, role: Role) -> Vec<Piece> {
    let contents = Contents::of(&file.text, &scalar.range);
    let value = &contents.value;
    let cuts = match role {
        Role::Plain => Vec::new(),
        Role::Text => code::text(value),
        Role::Script => code::script(value),
        Role::Expression => code::expression(value, Slot::Value),
        Role::Selection => code::expression(value, Slot::Binding),
        Role::Trigger => trigger(value),
        Role::Pattern => pattern(value),
        Role::Parameter => pair(value, Slot::Parameter, |_| one_of(Choices::Types)),
        Role::Allowance => pair(value, one_of(Choices::Warnings), subject_of_warning),
        Role::Path => vec![(0..value.len(), Slot::Path)],
        Role::Word(role) => reference(value, role),
    };
    let piece = |(range, slot): Cut| Piece {
        range: contents.locate(&range),
        text: value[range].into(),
        slot,
    };
    cuts.into_iter().map(piece).collect()
}

/// A piece within the value of its string.
type Cut = (Range<usize>, Slot);

pub fn words(text: &str) -> impl Iterator<Item = (Range<usize>, &str)> {
    let words = text
        .split(|letter| !is_letter(letter))
        .filter(|word| !word.is_empty());
    words.map(|word| {
        let start = word.as_ptr().addr() - text.as_ptr().addr();
        (start..start + word.len(), word)
    })
}

fn is_number(word: &str) -> bool {
    word.bytes().all(|byte| byte.is_ascii_digit())
}

fn one_of(choices: Choices) -> Slot {
    Slot::Word(WordRole::OneOf(choices))
}

/// An id, or a cell as in `cell(field, 1, 2)`.
fn reference(value: &str, role: WordRole) -> Vec<Cut> {
    let cut = |(range, word): (Range<usize>, &str)| {
        let slot = if value[range.end..].starts_with('(') {
            Slot::Call
        } else if is_number(word) {
            Slot::Number
        } else {
            Slot::Word(role)
        };
        (range, slot)
    };
    words(value).map(cut).collect()
}

fn trigger(value: &str) -> Vec<Cut> {
    let stars = value
        .match_indices('*')
        .map(|(at, _)| (at..at + 1, Slot::Operator));
    let mut cuts: Vec<Cut> = words(value)
        .map(|(range, word)| {
            (
                range,
                if is_number(word) {
                    Slot::Number
                } else {
                    Slot::Argument
                },
            )
        })
        .chain(stars)
        .collect();
    cuts.sort_by_key(|(range, _)| range.start);
    if let Some((_, slot @ Slot::Argument)) = cuts.first_mut() {
        *slot = Slot::Word(WordRole::Names(NameKind::Verb));
    }
    cuts
}

fn pattern(value: &str) -> Vec<Cut> {
    let braces = value
        .match_indices(['{', '}'])
        .map(|(at, _)| (at..at + 1, Slot::Tag));
    let names =
        words(value).filter_map(
            |(range, _)| match value[..range.start].chars().next_back()? {
                '{' => Some((range, one_of(Choices::Slots))),
                ':' => Some((range, one_of(Choices::SlotOrders))),
                _ => None,
            },
        );
    let mut cuts: Vec<Cut> = braces.chain(names).collect();
    cuts.sort_by_key(|(range, _)| range.start);
    cuts
}

/// `first: second`, where the first word decides what the second is.
fn pair(value: &str, first: Slot, second: fn(&str) -> Slot) -> Vec<Cut> {
    let mut words = words(value);
    let Some((range, head)) = words.next() else {
        return Vec::new();
    };
    let rest = words.next().map(|(range, _)| (range, second(head)));
    std::iter::once((range, first)).chain(rest).collect()
}

/// What the word after the `:` in an entry of `allow` names.
fn subject_of_warning(warning: &str) -> Slot {
    Slot::Word(match &*warning.to_lowercase() {
        "unread_prop" => WordRole::Names(NameKind::Prop),
        "shadowed_pattern" | "same_pattern" | "unused_verb" => WordRole::Names(NameKind::Verb),
        "unused_scene" => WordRole::Names(NameKind::Scene),
        // It may be in any namespace, and goes on naming the built-in when what hid that is renamed.
        "hidden_builtin" => return Slot::Label,
        _ => WordRole::Id(Wanted::Anything),
    })
}
