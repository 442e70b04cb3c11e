//! What each string of a world file holds, and what each of the author's own keys stands for.

use super::schema::Field;
use crate::compile::{FONTS, IdFacts, PRONOUNS, SLOTS, Sort};
use crate::diagnostic::{NameKind, Warning};
use crate::world::{Colour, Direction, Job, KEY_NAMES, Type, WordList};

#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    /// Words with no meaning to the compiler, such as a title.
    Plain,
    /// Prose with tags.
    Text,
    Script,
    Expression,
    /// A topic's `each`.
    Selection,
    /// A rule's `on`.
    Trigger,
    Pattern,
    /// One of a `takes`.
    Parameter,
    /// One of an `allow`.
    Allowance,
    Path,
    Word(WordRole),
}

/// What a single word does, in a key or in a string.
#[derive(Clone, Copy, PartialEq)]
pub enum WordRole {
    Declares(NameKind),
    /// It names a script, a scene or anything else with a namespace of its own.
    Names(NameKind),
    Id(Wanted),
    OneOf(Choices),
}

/// Which of the ids in the shared namespace suit a place.
#[derive(Clone, Copy, PartialEq)]
pub enum Wanted {
    One(Sort),
    /// The same, or a kind of rooms.
    OneOrRegion(Sort),
    /// The same, or a kind of those.
    OneOrKind(Sort),
    Kind,
    Actor,
    Board,
    Subject,
    Anything,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Choices {
    Colours,
    Directions,
    Fonts,
    Jobs,
    Keys,
    Pronouns,
    Slots,
    /// What may follow the `:` in a slot.
    SlotOrders,
    Types,
    Warnings,
    WordLists,
}

/// The table at the top of a file in which the names of each namespace but the shared one are declared.
pub const TABLES: [(&str, NameKind); 8] = [
    ("verbs", NameKind::Verb),
    ("scripts", NameKind::Script),
    ("functions", NameKind::Function),
    ("messages", NameKind::Message),
    ("pictures", NameKind::Picture),
    ("questions", NameKind::Question),
    ("scenes", NameKind::Scene),
    ("alignments", NameKind::Alignment),
];

pub fn declared_in(table: &str) -> Option<NameKind> {
    TABLES
        .iter()
        .find(|(name, _)| *name == table)
        .map(|&(_, kind)| kind)
}

/// The role of a string that stands in `field`.
pub fn of_value(field: &Field) -> Option<Role> {
    use {NameKind as Name, Wanted::*, WordRole::*};
    let id = |wanted| Role::Word(Id(wanted));
    if !field.takes_text {
        return None;
    }
    Some(match (field.table, field.key) {
        ("Document", "scripts") => Role::Script,
        ("Document", "messages") | ("Verb", "default") => Role::Text,
        ("Header", "start") | ("Wander", "rooms" | "route") => id(OneOrRegion(Sort::Room)),
        ("Rule", "on") => Role::Trigger,
        ("Tile", "id") => Role::Word(Declares(Name::Id)),
        (
            _,
            "description" | "name" | "intro" | "prompt" | "status" | "ask" | "say" | "refuse"
            | "report",
        ) => Role::Text,
        (_, "otherwise" | "listed" | "initial" | "absent" | "plural" | "details" | "text") => {
            Role::Text
        }
        (_, "talk" | "note" | "label" | "beats") => Role::Text,
        (_, "do" | "after" | "on_start" | "on_timeout" | "on_enter" | "on_leave") => Role::Script,
        (_, "on_edge" | "on_defeat" | "on_begin" | "on_end") => Role::Script,
        (_, "when" | "while" | "dark" | "fits" | "second_fits" | "value" | "begins" | "ends") => {
            Role::Expression
        }
        (_, "each") => Role::Selection,
        (_, "patterns" | "second_readings") => Role::Pattern,
        (_, "takes") => Role::Parameter,
        (_, "allow") => Role::Allowance,
        (_, "include" | "file") => Role::Path,
        (_, "exits" | "alignments" | "to" | "between") => id(One(Sort::Room)),
        (_, "in") => id(OneOrRegion(Sort::Holder)),
        (_, "key" | "part_of" | "follow" | "things") => id(One(Sort::Thing)),
        (_, "go") => id(One(Sort::Destination)),
        (_, "thing" | "about") => id(One(Sort::Any)),
        (_, "kind") => id(Kind),
        (_, "by") => id(Actor),
        (_, "picture" | "cover") => Role::Word(Names(Name::Picture)),
        (_, "alignment") => Role::Word(Names(Name::Alignment)),
        (_, "during") => Role::Word(Names(Name::Scene)),
        (_, "then") => Role::Word(Names(Name::Question)),
        (_, "obeys") => Role::Word(Names(Name::Verb)),
        (_, "colour") => Role::Word(OneOf(Choices::Colours)),
        (_, "font") => Role::Word(OneOf(Choices::Fonts)),
        (_, "job") => Role::Word(OneOf(Choices::Jobs)),
        (_, "pronoun") => Role::Word(OneOf(Choices::Pronouns)),
        (_, "title" | "id" | "author" | "blurb" | "language" | "paper" | "ink" | "accent") => {
            Role::Plain
        }
        (_, "vars" | "props" | "start" | "default" | "one_of" | "words" | "article" | "at") => {
            Role::Plain
        }
        (_, "glyph" | "glyphs" | "map" | "keys" | "pictures" | "alt") => Role::Plain,
        _ => return None,
    })
}

/// The role of the author's key whose value stands in `field`.
pub fn of_key(field: &Field) -> Option<WordRole> {
    use WordRole::*;
    Some(match (field.table, field.key, field.depth) {
        (
            "Document",
            "rooms" | "boards" | "items" | "doors" | "npcs" | "subjects" | "kinds" | "vars",
            1,
        ) => Declares(NameKind::Id),
        ("Document", "keys", 1) => OneOf(Choices::Keys),
        ("Document", "words", 1) => OneOf(Choices::WordLists),
        ("Document", table, 1) => Declares(declared_in(table)?),
        (_, "exits", 1) | (_, "alignments", 2) => OneOf(Choices::Directions),
        (_, "props", 1) => Declares(NameKind::Prop),
        (_, "counts", 1) => Id(Wanted::OneOrRegion(Sort::Holder)),
        (_, "glyphs", 1) => Id(Wanted::One(Sort::Thing)),
        _ => return None,
    })
}

impl Wanted {
    pub fn admits(self, facts: &IdFacts) -> bool {
        let is = |sort| facts.sorts.contains(&sort);
        match self {
            Wanted::One(sort) => is(sort) && !facts.is_kind,
            Wanted::OneOrRegion(sort) => is(if facts.is_kind { Sort::Room } else { sort }),
            Wanted::OneOrKind(sort) => is(sort),
            Wanted::Kind => facts.is_kind,
            Wanted::Actor => facts.can_act || facts.id == "player",
            Wanted::Board => facts.is_board,
            Wanted::Subject => facts.is_subject && !facts.is_kind,
            Wanted::Anything => true,
        }
    }
}

impl Choices {
    /// What one of them is called, and all of them.
    pub fn list(self) -> (&'static str, Vec<&'static str>) {
        fn names<T>(named: &[(&'static str, T)]) -> Vec<&'static str> {
            named.iter().map(|(name, _)| *name).collect()
        }
        match self {
            Choices::Colours => ("a colour", names(&Colour::NAMED)),
            Choices::Directions => ("a direction", Direction::ALL.map(Direction::id).into()),
            Choices::Fonts => ("a font", names(&FONTS)),
            Choices::Jobs => ("a job", names(&Job::NAMED)),
            Choices::Keys => ("a key", KEY_NAMES.into()),
            Choices::Pronouns => ("a pronoun", names(&PRONOUNS)),
            Choices::Slots => ("a slot", SLOTS.map(|(name, ..)| name).into()),
            Choices::SlotOrders => ("the value that it fills", vec!["noun", "second"]),
            Choices::Types => ("a type", names(&Type::NAMED)),
            Choices::Warnings => ("a warning", Warning::NAMES.into()),
            Choices::WordLists => ("a list of words", names(&WordList::NAMED)),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_key_that_takes_a_string_has_a_role() {
        let mut pending = vec![Field::root()];
        let mut seen = std::collections::BTreeSet::new();
        while let Some(field) = pending.pop() {
            let Field { table, key, .. } = field;
            assert!(
                !field.takes_text || of_value(&field).is_some(),
                "{table}.{key} has no role"
            );
            pending.extend(
                field
                    .children()
                    .filter(|child| seen.insert((child.table, child.key))),
            );
            pending.extend(field.entry().into_iter().chain(field.element()));
        }
        assert!(seen.contains(&("WayTable", "otherwise")));
    }
}
