//! A type of its own for each kind of thing that a world numbers, so that one number cannot be taken for another.

use std::ops::{Index, IndexMut};

use super::{
    Alarm, Block, Ending, Exits, Expr, Kind, Memory, Message, Pattern, Picture, Prop, Question,
    Reaction, Rule, Scene, Var, Variation, Verb,
};

/// Declares an id, and lets it index the `Vec` in which the world keeps what it stands for.
macro_rules! ids {
    ($($(#[$about:meta])* $id:ident => $item:ty,)*) => {$(
        $(#[$about])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
        pub struct $id(u32);

        impl Numbered for $id {
            fn from_index(index: usize) -> Self {
                $id(index as u32)
            }

            fn index(self) -> usize {
                self.0 as usize
            }
        }

        impl Index<$id> for Vec<$item> {
            type Output = $item;

            fn index(&self, id: $id) -> &$item {
                &self[id.0 as usize]
            }
        }

        impl IndexMut<$id> for Vec<$item> {
            fn index_mut(&mut self, id: $id) -> &mut $item {
                &mut self[id.0 as usize]
            }
        }

        impl WithIds for Vec<$item> {
            type Id = $id;
            type Item = $item;

            fn with_ids(&self) -> impl Iterator<Item = ($id, &$item)> {
                (0..).map($id).zip(self)
            }
        }
    )*};
}

ids! {
    VerbId => Verb,
    PatternId => Pattern,
    RuleId => Rule,
    EventId => Reaction,
    VarId => Var,
    PropId => Prop,
    /// A reaction that has `once` or `points`, whose firing the game must remember.
    MemoryId => Memory,
    QuestionId => Question,
    SceneId => Scene,
    AlarmId => Alarm,
    EndingId => Ending,
    MessageId => Message,
    ScriptId => Block,
    /// One of the world's own functions.
    FunctionId => Expr,
    KindId => Kind,
    VariationId => Variation,
    PictureId => Picture,
    /// A set of exit tables, from which a room draws one on each visit.
    AlignmentId => Vec<Exits>,
}

impl EndingId {
    pub(super) const fn at(index: u32) -> EndingId {
        EndingId(index)
    }
}

/// An id that is an index into one of the world's lists.
pub trait Numbered: Copy {
    fn from_index(index: usize) -> Self;

    fn index(self) -> usize;

    /// The id as a number in a script or a slot, where 0 stands for none.
    fn number(self) -> i64 {
        self.index() as i64 + 1
    }

    /// The reverse of [`Numbered::number`].
    fn from_number(number: i64) -> Option<Self> {
        let index = usize::try_from(number).ok()?.checked_sub(1)?;
        Some(Self::from_index(index))
    }
}

/// One of the world's lists.
pub trait WithIds {
    type Id;
    type Item;

    /// Each item in order, with its id.
    fn with_ids(&self) -> impl Iterator<Item = (Self::Id, &Self::Item)>;
}
