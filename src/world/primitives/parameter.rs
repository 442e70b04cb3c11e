//! The types that the table of primitives can name. `engine/arguments.rs` gives each its type in Rust.

use crate::world::Type;

#[derive(Debug)]
pub struct Parameter {
    pub name: &'static str,
    pub kind: Type,
    /// What an argument must be, which the checker can tell when it is plainly named.
    pub restriction: Option<Restriction>,
    pub is_optional: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Restriction {
    Room,
    Board,
    NotARoom,
}

const fn plain(name: &'static str, kind: Type) -> Parameter {
    Parameter {
        name,
        kind,
        restriction: None,
        is_optional: false,
    }
}

const fn restricted(name: &'static str, restriction: Restriction) -> Parameter {
    Parameter {
        restriction: Some(restriction),
        ..plain(name, Type::Thing)
    }
}

pub const fn boolean(name: &'static str) -> Parameter {
    plain(name, Type::Boolean)
}

pub const fn number(name: &'static str) -> Parameter {
    plain(name, Type::Integer)
}

pub const fn text(name: &'static str) -> Parameter {
    plain(name, Type::Text)
}

/// Text that keeps its styles.
pub const fn prose(name: &'static str) -> Parameter {
    text(name)
}

pub const fn direction(name: &'static str) -> Parameter {
    plain(name, Type::Direction)
}

pub const fn verb(name: &'static str) -> Parameter {
    plain(name, Type::Verb)
}

/// Any thing, room or board, or `nowhere`.
pub const fn thing(name: &'static str) -> Parameter {
    plain(name, Type::Thing)
}

/// A thing that may be left out. It comes last.
pub const fn optional_thing(name: &'static str) -> Parameter {
    Parameter {
        is_optional: true,
        ..thing(name)
    }
}

pub const fn room(name: &'static str) -> Parameter {
    restricted(name, Restriction::Room)
}

pub const fn board(name: &'static str) -> Parameter {
    restricted(name, Restriction::Board)
}

pub const fn not_a_room(name: &'static str) -> Parameter {
    restricted(name, Restriction::NotARoom)
}
