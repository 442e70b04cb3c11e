//! Finds the text in the source that each piece of a reply came from.

use crate::diagnostic::Span;
use crate::game::Event;
use crate::world::{Id, World};

/// The texts that one reply rendered, each with its source. Inner ones come before those that hold them.
pub struct Renderings<'w> {
    world: &'w World,
    all: Vec<(Span, String)>,
    /// The indexes of those that earlier pieces came from.
    used: Vec<usize>,
}

impl<'w> Renderings<'w> {
    pub fn new(world: &'w World, mut all: Vec<(Span, String)>) -> Self {
        all.retain(|(span, text)| *span != Span::STAND_IN && !text.trim().is_empty());
        Renderings {
            world,
            all,
            used: Vec::new(),
        }
    }

    /// `here` is the player's room after the reply.
    pub fn origin(&mut self, event: &Event, here: Id) -> Option<Span> {
        match event {
            Event::Heading(name) => self
                .room_called(name, here)
                .or_else(|| self.source_of(name)),
            Event::Text { text, .. } | Event::Choice { text, .. } => self.source_of(text),
            _ => None,
        }
    }

    /// A room's name may be only its id, which is no text. Of several rooms with one name, the player's is meant.
    fn room_called(&self, heading: &str, here: Id) -> Option<Span> {
        let rooms = [here].into_iter().chain(self.world.areas());
        let mut entities = rooms
            .filter(|&id| self.world.is_room(id))
            .map(|id| self.world.entity(id));
        let found = entities.find(|room| {
            room.name
                .constant()
                .is_some_and(|name| name.eq_ignore_ascii_case(heading))
        })?;
        Some(found.span)
    }

    /// The longest text that is in `words`. The world's own count double, since the library often only wraps them.
    fn source_of(&mut self, words: &str) -> Option<Span> {
        let words = words.to_lowercase();
        let candidates = self.all.iter().enumerate().rev();
        let (index, (span, _)) = candidates
            .filter(|(_, (_, text))| words.contains(&text.trim().to_lowercase()))
            .max_by_key(|(index, (span, text))| {
                let weight = if span.start < self.world.library_start {
                    2
                } else {
                    1
                };
                (weight * text.trim().len(), !self.used.contains(index))
            })?;
        self.used.push(index);
        Some(*span)
    }
}
