//! What scripts compute with, and what the player does.

use std::sync::Arc;

use crate::world::{Access, Direction, Id};

/// A thing. For a counted one it may be a particular pile, and so many of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Noun {
    pub id: Id,
    /// The holder of the pile, or `nowhere` if no pile is meant.
    pub pile: Id,
    pub amount: i64,
}

impl Noun {
    pub const NONE: Noun = Noun::of(Id::NOWHERE);

    pub const fn of(id: Id) -> Noun {
        Noun {
            id,
            pile: Id::NOWHERE,
            amount: 1,
        }
    }

    pub fn is_pile(self) -> bool {
        self.pile != Id::NOWHERE
    }
}

impl Default for Noun {
    fn default() -> Self {
        Noun::NONE
    }
}

/// Scripts are type-checked, so each value is only ever asked for as what it is.
#[derive(Clone, Debug)]
pub enum Value {
    Number(i64),
    Thing(Noun),
    Text(Arc<str>),
}

impl Value {
    pub fn number(&self) -> i64 {
        match self {
            Value::Number(number) => *number,
            Value::Thing(noun) => noun.id.number(),
            Value::Text(_) => 0,
        }
    }

    pub fn noun(&self) -> Noun {
        match self {
            Value::Thing(noun) => *noun,
            other => Noun::of(Id::from_number(other.number())),
        }
    }

    pub fn id(&self) -> Id {
        self.noun().id
    }

    pub fn text(&self) -> &str {
        match self {
            Value::Text(text) => text,
            _ => "",
        }
    }
}

macro_rules! value_from {
    ($($source:ty => |$it:ident| $value:expr,)*) => {
        $(impl From<$source> for Value {
            fn from($it: $source) -> Value {
                $value
            }
        })*
    };
}

value_from! {
    i64 => |number| Value::Number(number),
    bool => |flag| Value::Number(flag.into()),
    Option<Direction> => |direction| Value::Number(direction.map_or(0, Direction::number)),
    Direction => |direction| Value::Number(direction.number()),
    Noun => |noun| Value::Thing(noun),
    Id => |id| Value::Thing(Noun::of(id)),
    &str => |text| Value::Text(text.into()),
    // An empty one needs no allocation.
    String => |text| Value::Text(if text.is_empty() { Arc::default() } else { text.into() }),
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Action {
    pub verb: Option<usize>,
    /// The noun and the second noun.
    pub nouns: [Noun; 2],
    /// What each noun must be for the action to go ahead.
    pub access: [Access; 2],
    pub direction: Option<Direction>,
    pub number: Option<i64>,
    pub typed: Option<Arc<str>>,
}

impl Action {
    pub fn new(verb: usize, noun: Noun) -> Self {
        Action {
            verb: Some(verb),
            nouns: [noun, Noun::NONE],
            ..Action::default()
        }
    }
}
