//! Kinds, and what a rule's `on` can name.

use super::{Id, KindId, World};
use crate::diagnostic::Span;

/// One of `[kinds]`, or the copies of one thing. Its keys have been written into each of its members.
#[derive(Debug, Default)]
pub struct Kind {
    pub id: Box<str>,
    pub span: Span,
    /// In the order of their declarations. A board is there as its cells.
    pub members: Vec<Id>,
}

/// A thing, or any thing of a kind.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Target {
    Thing(Id),
    Kind(KindId),
}

impl Target {
    /// What a rule that names no thing is filed under.
    pub const NONE: Target = Target::Thing(Id::NOWHERE);

    pub fn includes(self, id: Id, world: &World) -> bool {
        match self {
            Target::Thing(own) => own == id,
            Target::Kind(kind) => world.is_of_kind(id, kind),
        }
    }

    /// The things that it stands for.
    pub fn things<'a>(&'a self, world: &'a World) -> &'a [Id] {
        match self {
            Target::Thing(id) => std::slice::from_ref(id),
            Target::Kind(kind) => &world.kinds[*kind].members,
        }
    }
}

impl World {
    pub fn is_of_kind(&self, id: Id, kind: KindId) -> bool {
        self.entity(id).kinds.binary_search(&kind).is_ok()
    }

    /// Each target that includes `id`: itself, and then its kinds.
    pub fn targets_of(&self, id: Id) -> impl Iterator<Item = Target> {
        let kinds = self.entity(id).kinds.iter().copied().map(Target::Kind);
        std::iter::once(Target::Thing(id)).chain(kinds)
    }

    /// The first of the copies of a thing, which stands for them all. Any other thing stands for itself.
    pub fn original(&self, id: Id) -> Id {
        let copies = self.thing(id).and_then(|thing| thing.copy_of);
        copies.map_or(id, |kind| self.kinds[kind].members[0])
    }

    /// A thing and all the other copies of it.
    #[cfg(feature = "tools")]
    pub fn copies_of(&self, id: Id) -> impl ExactSizeIterator<Item = Id> + use<> {
        let copies = self.thing(id).and_then(|thing| thing.copy_of);
        let count = copies.map_or(1, |kind| self.kinds[kind].members.len());
        let first = self.original(id).index();
        (first..first + count).map(Id::from_index)
    }

    /// The id that a room or a thing is declared under, which copies share.
    #[cfg(feature = "tools")]
    pub fn declared_label(&self, id: Id) -> String {
        match self.thing(id).and_then(|thing| thing.copy_of) {
            Some(kind) => self.kinds[kind].id.to_string(),
            None => self.label(id),
        }
    }

    /// Whether `id` is a part in any state of the game.
    pub fn may_be_a_part(&self, id: Id) -> bool {
        self.has(id, super::Quality::Part) || self.index.attaches_parts
    }
}
