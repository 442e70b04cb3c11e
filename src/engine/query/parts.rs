//! Parts and their wholes. A part is held by its whole, and has [`Quality::Part`].

use super::Query;
use crate::diagnostic::limits;
use crate::engine::{Flow, Noun, Nouns};
use crate::world::{Id, Quality};

impl Query<'_, '_> {
    /// A detail of a thing is a part of it too. The store is asked only about a thing for which that can change.
    #[inline]
    pub fn is_part(&mut self, id: Id) -> bool {
        if !self.world.index.has_parts {
            return false;
        }
        if self.world.has(id, Quality::Detail) {
            return self.world.has(id, Quality::Part);
        }
        self.world.may_be_a_part(id) && self.is(id, Quality::Part)
    }

    /// The parts of `whole`, but for its details.
    pub fn parts(&mut self, whole: Id) -> Flow<Nouns> {
        let world = self.world;
        let mut parts = Nouns::new();
        if world.index.has_parts && world.thing(whole).is_some() {
            parts = self.contents_and_parts(whole)?;
            parts.retain(|thing| !world.has(thing.id, Quality::Detail) && self.is_part(thing.id));
        }
        Ok(parts)
    }

    /// What holds the outermost whole that `thing` is a part of.
    pub fn holder_of_whole(&mut self, mut thing: Id) -> Id {
        for _ in 0..limits::DEPTH {
            if !self.is_part(thing) {
                break;
            }
            thing = self.holder(Noun::of(thing));
        }
        self.holder(Noun::of(thing))
    }
}
