//! The names of a world's that stand in the way of a built-in.

use crate::diagnostic::Span;

#[derive(Debug)]
pub struct HidingName {
    /// In lower case.
    pub name: String,
    pub span: Span,
    pub hides: Hidden,
}

/// What sort of built-in a name hides.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hidden {
    Value,
    Set,
    Property,
    Function,
    /// A command about the game, to which the world's verb gives a meaning of its own.
    GameCommand,
    /// The library's rules for a verb, which give way to the world's `default`.
    StockAction,
    /// One of the library's messages, which the world can no longer use.
    Message,
    /// The wording of one of the library's messages, replaced by one that the world uses as its own.
    Wording,
}
