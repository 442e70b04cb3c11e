//! What scripts compute with, and what an actor does.

use std::sync::Arc;

use smallvec::SmallVec;

use super::{Prose, Slot};
use crate::world::{Access, Direction, Id, Pronoun, Quality, VerbId, World};

/// A thing. For a counted one it may be a particular pile, and so many of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Noun {
    pub id: Id,
    /// The holder of the pile, or `nowhere` if no pile is meant.
    pub pile: Id,
    pub amount: i64,
}

pub type Nouns = SmallVec<[Noun; 8]>;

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

    /// Whether it takes "are".
    pub fn is_many(self, world: &World) -> bool {
        self.amount != 1
            || world
                .thing(self.id)
                .is_some_and(|thing| thing.pronoun == Pronoun::Them)
    }

    /// A single one from the same pile.
    pub fn one(self) -> Noun {
        Noun { amount: 1, ..self }
    }
}

impl Default for Noun {
    fn default() -> Self {
        Noun::NONE
    }
}

impl From<Id> for Noun {
    fn from(id: Id) -> Noun {
        Noun::of(id)
    }
}

/// A script's value. Scripts are type-checked, so each is only ever asked for as what it is.
#[derive(Clone, Debug)]
pub enum Value {
    /// An integer, boolean, direction or verb.
    Number(i64),
    Thing(Noun),
    Text(Arc<str>),
    /// Text that has styles or varying tags in it. A var keeps only its words.
    Prose(Arc<Prose>),
}

impl Value {
    pub fn number(&self) -> i64 {
        match self {
            Value::Number(number) => *number,
            Value::Thing(noun) => noun.id.number(),
            Value::Text(_) | Value::Prose(_) => 0,
        }
    }

    pub fn noun(&self) -> Noun {
        match self {
            Value::Thing(noun) => *noun,
            other => Noun::of(Id::from_number(other.number())),
        }
    }

    pub fn text(&self) -> &str {
        match self {
            Value::Text(text) => text,
            Value::Prose(prose) => prose,
            Value::Number(_) | Value::Thing(_) => "",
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
    String => |text| Value::Text(shared(&text)),
    Arc<str> => |text| Value::Text(text),
    Prose => |prose| if prose.has_marks() { Value::Prose(Arc::new(prose)) } else { Value::Text(shared(&prose)) },
}

/// `text` as scripts hold it. An empty one needs no allocation.
fn shared(text: &str) -> Arc<str> {
    if text.is_empty() {
        Arc::default()
    } else {
        text.into()
    }
}

/// The slot in which an expression's value is kept, or else the value itself. A slot can be assigned to, and can be
/// compared without being read.
pub enum Operand {
    Slot(Slot),
    Value(Value),
}

/// An [`Operand`] that is a number or a boolean.
pub enum Quantity {
    Known(i64),
    Stored(Slot),
}

impl From<i64> for Quantity {
    fn from(number: i64) -> Quantity {
        Quantity::Known(number)
    }
}

impl From<bool> for Quantity {
    fn from(truth: bool) -> Quantity {
        Quantity::Known(truth.into())
    }
}

impl From<Slot> for Quantity {
    fn from(slot: Slot) -> Quantity {
        Quantity::Stored(slot)
    }
}

/// Something that somebody does: a verb, with what fills its slots.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Action {
    pub actor: Id,
    /// There is none in the answer to a question, and outside any command.
    pub verb: Option<VerbId>,
    /// The noun and the second noun.
    pub nouns: [Noun; 2],
    /// What each noun must be to the actor for the action to go ahead.
    pub access: [Access; 2],
    pub direction: Option<Direction>,
    pub number: Option<i64>,
    pub typed: Option<Arc<str>>,
    /// In an order to an NPC who obeys it, what they are to do.
    pub order: Option<Arc<Order>>,
    /// Whether the actor is obeying the player.
    pub is_ordered: bool,
}

/// What an NPC has been told to do.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Order {
    /// One action, or one for each thing of a list.
    Do(Vec<Action>),
    GoTo(Id),
}

/// What scripts see of the command when there is none.
pub static NO_ACTION: Action = Action::NONE;

impl Action {
    pub const NONE: Action = Action {
        actor: Id::PLAYER,
        verb: None,
        nouns: [Noun::NONE; 2],
        access: [Access::Reach; 2],
        direction: None,
        number: None,
        typed: None,
        order: None,
        is_ordered: false,
    };

    /// The player's use of `verb` on `noun`, which must be within reach.
    pub fn new(verb: VerbId, noun: Noun) -> Action {
        Action {
            verb: Some(verb),
            ..Action::about(noun)
        }
    }

    /// The player's use of `verb`, with no slot filled yet.
    pub fn of_verb(verb: VerbId, world: &World) -> Action {
        Action {
            verb: Some(verb),
            access: world.verbs[verb].access,
            ..Action::NONE
        }
    }

    /// The player's asking `npc` about `topic`.
    pub fn asking(npc: Noun, topic: &str, world: &World) -> Action {
        Action {
            nouns: [npc, Noun::NONE],
            typed: Some(topic.into()),
            ..Action::of_verb(world.grammar.jobs.ask, world)
        }
    }

    /// The player's going in `direction`.
    pub fn going(direction: Direction, world: &World) -> Action {
        Action {
            direction: Some(direction),
            ..Action::of_verb(world.grammar.jobs.go, world)
        }
    }

    /// Whether `id` can fill the slot `{npc}`. For an NPC, the player can.
    pub fn is_other_person(&self, id: Id, world: &World) -> bool {
        world.has(id, Quality::Npc) || id == Id::PLAYER && self.actor != Id::PLAYER
    }

    /// If this is an order to do one thing, that thing.
    #[cfg(feature = "tools")]
    pub fn ordered_deed(&self) -> Option<&Action> {
        match self.order.as_deref()? {
            Order::Do(deeds) => deeds.first().filter(|_| deeds.len() == 1),
            Order::GoTo(_) => None,
        }
    }

    /// No command yet, but someone whose actions follow.
    pub fn by(actor: Id) -> Action {
        Action {
            actor,
            ..Action::NONE
        }
    }

    /// No command, but a `noun` for a text to speak of.
    pub fn about(noun: Noun) -> Action {
        Action {
            nouns: [noun, Noun::NONE],
            ..Action::NONE
        }
    }
}

impl Default for Action {
    fn default() -> Self {
        Action::NONE
    }
}
