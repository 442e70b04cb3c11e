//! The types of the table of primitives, as Rust types. The checker has made sure that every call fits its row.

/// What a row's code is given for a parameter of each type.
pub mod argument {
    use crate::engine::{Noun, Prose, Value};
    use crate::world::{Direction, Id};

    pub fn number(value: Option<&Value>) -> i64 {
        value.map_or(0, Value::number)
    }

    pub fn text(value: Option<&Value>) -> &str {
        value.map_or("", Value::text)
    }

    pub fn prose(value: Option<&Value>) -> Prose {
        match value {
            Some(Value::Prose(prose)) => Prose::clone(prose),
            plain => text(plain).into(),
        }
    }

    pub fn direction(value: Option<&Value>) -> Option<Direction> {
        Direction::from_number(number(value))
    }

    pub fn thing(value: Option<&Value>) -> Noun {
        value.map_or(Noun::NONE, Value::noun)
    }

    pub fn optional_thing(value: Option<&Value>) -> Option<Noun> {
        value.map(Value::noun)
    }

    pub fn not_a_room(value: Option<&Value>) -> Noun {
        thing(value)
    }

    pub fn room(value: Option<&Value>) -> Id {
        thing(value).id
    }

    pub fn board(value: Option<&Value>) -> Id {
        thing(value).id
    }
}

/// What a row's code must give for a result of each type.
pub mod result {

    use crate::engine::value::{Operand, Quantity};
    use crate::engine::{Noun, Value};
    use crate::world::{Direction, Numbered, VerbId};

    /// A `bool`, or the `Slot` that holds it.
    pub fn boolean(truth: impl Into<Quantity>) -> Operand {
        number(truth)
    }

    /// An `i64`, or the `Slot` that holds the number.
    pub fn number(number: impl Into<Quantity>) -> Operand {
        match number.into() {
            Quantity::Known(number) => Operand::Value(number.into()),
            Quantity::Stored(slot) => Operand::Slot(slot),
        }
    }

    /// A `String`, or `Prose` if it may have styles.
    pub fn text(text: impl Into<Value>) -> Operand {
        Operand::Value(text.into())
    }

    pub fn direction(direction: Option<Direction>) -> Operand {
        Operand::Value(direction.into())
    }

    pub fn verb(verb: Option<VerbId>) -> Operand {
        Operand::Value(verb.map_or(0, VerbId::number).into())
    }

    /// An `Id`, or a `Noun` for a particular pile.
    pub fn thing(thing: impl Into<Noun>) -> Operand {
        Operand::Value(Value::Thing(thing.into()))
    }
}
