//! What the relaxation keeps track of: variables, the facts about them, and the ways that they change.

use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;

use crate::diagnostic::limits;
use crate::engine::{Slot, State};
use crate::world::words::phrase;
use crate::world::{Comparison, DAY, Id, Numbered, QuestionId, Type, World};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Variable {
    Slot(Slot),
    /// How many of a counted thing there are in all. When it falls, any of the piles may.
    Total(Id),
    TimeOfDay,
    /// Whether a question is open, even beneath another.
    Asked(QuestionId),
    /// The room that the player is in while time passes.
    Room,
    /// The room in which the player gives a command. No room counts that some event is sure to throw them out of.
    Standing,
}

impl Variable {
    pub fn holder(thing: Id) -> Variable {
        Variable::Slot(Slot::Holder(thing))
    }

    /// Whether it says where the player is.
    pub fn is_position(self) -> bool {
        matches!(
            self,
            Variable::Room | Variable::Standing | Variable::Slot(Slot::Holder(Id::PLAYER))
        )
    }

    pub fn bounds(self, world: &World) -> (i64, i64) {
        match self {
            Variable::Slot(slot) => slot.bounds(world),
            Variable::TimeOfDay => (0, DAY - 1),
            _ => (0, limits::INTEGER),
        }
    }

    pub fn value_in(self, state: &State, world: &World) -> i64 {
        match self {
            Variable::Slot(slot) if slot.kind(world) == Some(Type::Text) => {
                text_number(&state.text(world, slot))
            }
            Variable::Slot(slot) => state.get(world, slot),
            Variable::Total(thing) => {
                let piles = state.piles(world, thing).iter();
                let counts = piles.map(|&pile| state.get(world, Slot::Count(thing, pile)));
                counts.fold(0, i64::saturating_add)
            }
            Variable::TimeOfDay => state.get(world, Slot::Time) % DAY,
            Variable::Asked(question) => {
                let read = |slot| QuestionId::from_number(state.get(world, slot));
                let stack =
                    std::iter::successors(read(Slot::Question), |&top| read(Slot::Beneath(top)));
                let mut stack = stack.take(world.questions.len());
                stack.any(|open| open == question).into()
            }
            Variable::Room | Variable::Standing => room_of_player(state, world).number(),
        }
    }
}

pub fn room_of_player(state: &State, world: &World) -> Id {
    let mut outer = Id::PLAYER;
    for _ in 0..=limits::DEPTH {
        if world.thing(outer).is_none() {
            break;
        }
        outer = Id::from_number(state.get(world, Slot::Holder(outer)));
    }
    outer
}

/// A number for `text`, which is shared by the texts that scripts take to be the same.
pub fn text_number(text: &str) -> i64 {
    let folded = phrase(text);
    let hash = FxBuildHasher.hash_one(if folded.is_empty() { text } else { &folded });
    (hash >> 12) as i64
}

/// That a variable compares so with a number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Fact {
    pub variable: Variable,
    pub comparison: Comparison,
    pub value: i64,
}

impl Fact {
    pub fn holds_for(self, value: i64) -> bool {
        self.comparison.holds(value, self.value)
    }
}

/// A rise or a fall has its size, or 0 if that is not known.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Change {
    To(i64),
    Up(i64),
    Down(i64),
}
