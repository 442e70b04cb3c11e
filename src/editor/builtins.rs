//! What the script language has built in, by the places where it can stand.

use super::documentation::Documentation;
use super::pieces::{Piece, Slot};
use crate::world::{
    Aggregate, Attribute, Builtin, BuiltinSet, Flag, Function, Keyword, Primitive, Procedure, Type,
};

/// The words that join values, and that no id can be.
pub const RESERVED_CONNECTIVES: [&str; 6] = ["and", "or", "not", "in", "to", "from"];

/// The words that join values, and that are ids anywhere but after a value.
pub const CONNECTIVES: [&str; 3] = ["is", "where", "with"];

/// The values that have no row in the table of primitives.
pub const CONSTANTS: [&str; 3] = ["true", "false", "self"];

/// The words of each tag that has its own, with its meaning and example. A test keeps them the same as the manual's.
pub const TAGS: [(&str, &str, &str); 15] = [
    (
        "if",
        "Shows the first part whose condition is true.",
        "{if depth > 9}Deep{else if depth > 0}Shallow{else}Dry{end}.",
    ),
    (
        "else",
        "Shows the first part whose condition is true.",
        "{if depth > 9}Deep{else if depth > 0}Shallow{else}Dry{end}.",
    ),
    (
        "else if",
        "Shows the first part whose condition is true.",
        "{if depth > 9}Deep{else if depth > 0}Shallow{else}Dry{end}.",
    ),
    (
        "end",
        "Ends the tag that was opened last.",
        "{in bold}Keep out.{end}",
    ),
    (
        "the",
        "Shows a thing's name after \"the\", if it takes an article.",
        "{The noun} squeals.",
    ),
    (
        "a",
        "Shows a thing's name after its own article, such as \"a\" or \"some\".",
        "You find {a lamp}.",
    ),
    (
        "first time",
        "Shows the first part once, and after that the other, which can be left out.",
        "{first time}A cat!{else}The cat.{end}",
    ),
    (
        "in order",
        "Shows the next part each time, and stays on the last.",
        "{in order}No.{or}Still no.{end}",
    ),
    (
        "in turn",
        "Shows the next part each time, round and round.",
        "{in turn}Tick.{or}Tock.{end}",
    ),
    (
        "one of",
        "Shows a part at random, but never the same twice running.",
        "{one of}Drip.{or}Plop.{or}Splash.{end}",
    ),
    (
        "or",
        "Starts the next part of a text that varies.",
        "{one of}Drip.{or}Plop.{or}Splash.{end}",
    ),
    (
        "in bold",
        "Shows the part in bold.",
        "{in bold}Keep out.{end}",
    ),
    (
        "in italics",
        "Shows the part in italics.",
        "It is {in italics}very{end} dark.",
    ),
    (
        "in fixed width",
        "Shows the part with its spaces and line breaks kept.",
        "{in fixed width}A   B{end}",
    ),
    ("break", "Starts a new line.", "Dear Sir,{break}No."),
];

#[derive(Clone, Copy, PartialEq)]
pub enum Group {
    Keywords,
    Procedures,
    /// Those written without brackets.
    Values,
    /// Those written with brackets.
    Functions,
    Properties,
}

impl Group {
    pub fn rows(self) -> Vec<&'static Primitive> {
        macro_rules! rows {
            ($($part:ident),*) => {
                std::iter::empty()$(.chain($part::ALL.iter().map(|row| row.primitive())))*
            };
        }
        let sets = |takes_values: bool| {
            rows!(BuiltinSet).filter(move |set| set.parameters.is_empty() != takes_values)
        };
        match self {
            // An assignment has a row, and no word.
            Group::Keywords => rows!(Keyword)
                .filter(|row| row.name != Keyword::Set.primitive().name)
                .collect(),
            Group::Procedures => rows!(Procedure).collect(),
            Group::Values => rows!(Builtin).chain(sets(false)).collect(),
            Group::Functions => rows!(Function, Aggregate).chain(sets(true)).collect(),
            Group::Properties => rows!(Attribute, Flag).collect(),
        }
    }

    /// Two rows can share a name, as the function and the query `count` do.
    pub fn named(self, name: &str) -> Vec<&'static Primitive> {
        let mut rows = self.rows();
        rows.retain(|row| row.name.eq_ignore_ascii_case(name));
        rows
    }

    /// How a row is written, with its type.
    pub fn signature(self, row: &Primitive) -> String {
        let parameters = Vec::from_iter(row.parameters.iter().map(|parameter| parameter.name));
        let is_a_query = row.parameters.is_empty()
            && Aggregate::ALL
                .iter()
                .any(|query| query.primitive().example == row.example);
        let form = match self {
            Group::Functions if is_a_query => format!("{}(x in SET)", row.name),
            Group::Functions | Group::Procedures => {
                format!("{}({})", row.name, parameters.join(", "))
            }
            Group::Keywords | Group::Values | Group::Properties => row.name.into(),
        };
        match Type::NAMED
            .iter()
            .find(|(_, kind)| Some(*kind) == row.result)
        {
            Some((kind, _)) => format!("{form}: {kind}"),
            None => form,
        }
    }
}

/// The group that has a primitive for `piece`.
pub fn group_of(piece: &Piece) -> Option<Group> {
    let groups: &[Group] = match piece.slot {
        Slot::Statement => &[Group::Keywords, Group::Procedures, Group::Functions],
        Slot::Value | Slot::AfterValue | Slot::TagStart => &[Group::Values],
        Slot::Call => &[Group::Functions],
        Slot::Property => &[Group::Properties],
        _ => &[],
    };
    groups
        .iter()
        .copied()
        .find(|group| !group.named(&piece.text).is_empty())
}

/// The manual's words for a row. Its links lead to pages that an editor does not have, so only their text is kept.
pub fn document(row: &Primitive) -> Documentation {
    let mut parts = row.meaning.split("](");
    let mut meaning = parts.next().unwrap_or_default().to_string();
    for part in parts {
        if let Some(bracket) = start_of_link(&meaning) {
            meaning.remove(bracket);
        }
        meaning.push_str(part.split_once(')').map_or(part, |(_, rest)| rest));
    }
    Documentation::default().prose(&meaning).source(row.example)
}

/// The last `[` that is not closed.
fn start_of_link(text: &str) -> Option<usize> {
    let mut open = Vec::new();
    for (at, bracket) in text.match_indices(['[', ']']) {
        if bracket == "[" {
            open.push(at);
        } else {
            open.pop();
        }
    }
    open.pop()
}
