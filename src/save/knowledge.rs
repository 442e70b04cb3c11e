//! Saves and restores what the player has learnt. Facts about what the world no longer has are dropped silently.

use super::edits::Edits;
use super::format::SavedKnowledge;
use super::read::Draft;
use crate::engine::{Fact, Slot};
use crate::world::{WithIds, World};

pub fn write(world: &World, changes: &[(Slot, i64)]) -> SavedKnowledge {
    let mut saved = SavedKnowledge::default();
    for (slot, _) in changes {
        let &Slot::Known(fact) = slot else { continue };
        match fact {
            Fact::Thing(thing) => saved.things.push(world.label(thing)),
            Fact::Verb(verb) => saved.verbs.push(world.verbs[verb].id.clone()),
            Fact::Speaker(npc) => saved.speakers.push(world.label(npc)),
            Fact::OnlyInTheDark(room) => saved.unseen_rooms.push(world.label(room)),
        }
    }
    saved
}

pub fn restore(edits: &Edits, draft: &mut Draft) {
    let saved = &edits.save.parser.known;
    let entity = |label: &String| edits.entity(label);
    let things = saved.things.iter().filter_map(entity).map(Fact::Thing);
    let speakers = saved.speakers.iter().filter_map(entity).map(Fact::Speaker);
    let rooms = saved
        .unseen_rooms
        .iter()
        .filter_map(entity)
        .map(Fact::OnlyInTheDark);
    let verbs = edits
        .world
        .verbs
        .with_ids()
        .filter(|(_, verb)| saved.verbs.contains(&verb.id))
        .map(|(id, _)| Fact::Verb(id));
    for fact in things.chain(speakers).chain(rooms).chain(verbs) {
        draft.set(Slot::Known(fact), 1);
    }
}
