//! Tells what the player has learnt.

use super::Writer;
use crate::engine::query::text;
use crate::engine::{Context, Flow, Query};
use crate::world::{Quality, Stock};

pub fn list(writer: &mut Writer, query: &mut Query) -> Flow {
    let world = query.world;
    let mut notes = Vec::new();
    for &id in &world.index.subjects {
        let note = world.subject(id).and_then(|subject| subject.note.as_ref());
        if let Some(note) = note.filter(|_| query.is(id, Quality::Met)) {
            notes.push(query.with_span(world.entity(id).span, |query| text::render(query, note))?);
        }
    }
    notes.retain(|note| !note.trim().is_empty());
    writer.tell_stock(
        query,
        if notes.is_empty() {
            Stock::NoNotes
        } else {
            Stock::Notes
        },
        &[],
    )?;
    notes
        .into_iter()
        .try_for_each(|note| writer.tell_stock(query, Stock::Note, &[note.into()]))
}
