//! Descriptions of rooms, and lists of things.

use smallvec::SmallVec;

use super::text::capitalised;
use super::{Engine, Flow, Noun, Nouns, Output, Sense};
use crate::world::{Id, Property, Quality, Stock};

impl Engine<'_> {
    /// Describes where the player is. A cell that has no description speaks only when `asked`.
    pub fn describe(&mut self, asked: bool) -> Flow {
        if self.record.quiet {
            return Ok(());
        }
        let (room, top) = (self.here()?, self.ceiling(Sense::Sight)?);
        let entity = self.world.entity(room);
        self.told_dark = self.is_dark()?;
        if !asked && entity.description.is_none() && self.world.cell(room).is_some() {
            return Ok(());
        }
        self.looking(|engine| {
            let heading = engine.heading()?;
            if !heading.is_empty() {
                engine.emit(Output::Heading(heading))?;
            }
            if engine.told_dark {
                return engine.tell(Stock::Darkness, &[]);
            }
            if let Some(description) = entity.description.as_ref().filter(|_| top == room) {
                engine.blaming(entity.span, |engine| engine.narrate(description))?;
            }
            engine.describe_contents(top)
        })
    }

    pub fn heading(&mut self) -> Flow<String> {
        let within = self.store.carrier(Id::PLAYER).unwrap_or(Id::NOWHERE);
        let heading = self.stock(Stock::Heading, &[within.into()])?;
        Ok(if heading.starts_with(char::is_lowercase) {
            capitalised(&heading)
        } else {
            heading
        })
    }

    fn describe_contents(&mut self, holder: Id) -> Flow {
        let (mut things, mut people) = (Nouns::new(), Nouns::new());
        for thing in self.contents(holder)? {
            let listed = self
                .world
                .thing(thing.id)
                .and_then(|thing| thing.listed.as_ref());
            let surrounds_player = !thing.is_pile()
                && self.world.has(thing.id, Quality::Enterable)
                && self.is_within(Noun::of(Id::PLAYER), thing.id)?;
            if listed.is_none() && !surrounds_player && !self.world.has(thing.id, Quality::Scenery)
            {
                if self.world.has(thing.id, Quality::Npc) {
                    &mut people
                } else {
                    &mut things
                }
                .push(thing);
                continue;
            }
            if let Some(listed) = listed.filter(|_| !surrounds_player) {
                let action = super::Action {
                    nouns: [thing, Noun::NONE],
                    ..Default::default()
                };
                self.about(action, |engine| engine.narrate(listed))?;
            }
            self.describe_fixture(thing.id)?;
        }
        if !things.is_empty() {
            let list = self.list_of(&things)?;
            self.tell(Stock::ThingsHere, &[list.into()])?;
        }
        if let Some(&first) = people.first() {
            let many =
                people.len() > 1 || self.property_value(first, Property::Many)?.number() != 0;
            let list = self.list_of(&people)?;
            let sentence = self.stock(Stock::PeopleHere, &[list.into(), many.into()])?;
            self.say(capitalised(&sentence))?;
        }
        Ok(())
    }

    /// Says what is in or on a thing that the room's own list leaves out.
    fn describe_fixture(&mut self, fixture: Id) -> Flow {
        if !self.lets_through(fixture, Sense::Sight) {
            return Ok(());
        }
        let list = self.list(fixture)?;
        if !list.is_empty() {
            self.tell(Stock::HeldByFixture, &[fixture.into(), list.into()])?;
        }
        let scenery = self
            .contents(fixture)?
            .into_iter()
            .filter(|inner| self.world.has(inner.id, Quality::Scenery));
        scenery
            .collect::<Vec<_>>()
            .into_iter()
            .try_for_each(|inner| self.nested(|engine| engine.describe_fixture(inner.id)))
    }

    /// What `holder` holds, as "a box (holding a key), 2 coins and a hat". Scenery is left out.
    pub(super) fn list(&mut self, holder: Id) -> Flow<String> {
        let mut things = self.contents(holder)?;
        things.retain(|thing| !self.world.has(thing.id, Quality::Scenery));
        self.list_of(&things)
    }

    fn list_of(&mut self, things: &[Noun]) -> Flow<String> {
        let mut entries = SmallVec::<[String; 4]>::with_capacity(things.len());
        for &thing in things {
            let inside = if self.lets_through(thing.id, Sense::Sight) {
                self.nested(|engine| engine.list(thing.id))?
            } else {
                String::new()
            };
            entries.push(self.stock(Stock::ListEntry, &[thing.into(), inside.into()])?);
        }
        if entries.len() == 1 {
            Ok(entries.swap_remove(0))
        } else {
            self.join(&entries, Stock::ListAnd)
        }
    }
}
