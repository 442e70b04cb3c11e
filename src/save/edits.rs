//! What can be told about the edits to a world since a save was made.
//!
//! A save's notes say how things were declared. For a save with none, an edit is assumed only where play could not have
//! led to the saved state. Either way a save of an unedited world is restored as it is.

use std::cell::OnceCell;

use rustc_hash::{FxHashMap, FxHashSet};

use super::changes::quoted;
use super::edition;
use super::format::{Note, Save, SavedEntity, Trait};
use super::renames::Renames;
use super::scripted::Scripted;
use crate::world::{Id, Quality, World, parse_cell};

pub struct Edits<'a> {
    pub world: &'a World,
    pub save: &'a Save,
    pub renames: Renames,
    entities: FxHashMap<Id, &'a SavedEntity>,
    notes: FxHashMap<Id, &'a Note>,
    roster: Option<FxHashSet<u32>>,
    changed_boards: FxHashSet<Id>,
    /// Whether exits, locks, walls or the starts of things differ. It is true if the save cannot tell.
    pub layout_may_differ: bool,
    scripted: OnceCell<Scripted>,
}

impl<'a> Edits<'a> {
    pub fn new(world: &'a World, save: &'a Save) -> Self {
        let renames = Renames::find(world, save);
        let edition = save.edition.as_ref();
        let entities = save
            .entities
            .iter()
            .filter_map(|(label, saved)| Some((renames.entity(world, label)?, saved)));
        let notes = edition.iter().flat_map(|edition| &edition.notes);
        let notes: FxHashMap<Id, &Note> = notes
            .filter_map(|(label, note)| Some((renames.entity(world, label)?, note)))
            .collect();
        let has_changed = |id: &Id| {
            world
                .board(*id)
                .is_some_and(|board| edition::board_layout(world, board) != notes[id].layout)
        };
        Edits {
            world,
            save,
            entities: entities.collect(),
            roster: edition.and_then(|edition| {
                Some(edition.world.roster.as_ref()?.0.iter().copied().collect())
            }),
            changed_boards: notes.keys().copied().filter(has_changed).collect(),
            layout_may_differ: edition
                .is_none_or(|edition| edition.world.layout != edition::layout(world)),
            scripted: OnceCell::new(),
            notes,
            renames,
        }
    }

    pub fn has_notes(&self) -> bool {
        self.save.edition.is_some()
    }

    pub fn scripted(&self) -> &Scripted {
        self.scripted.get_or_init(|| Scripted::of(self.world))
    }

    /// What a label in the save stands for.
    pub fn entity(&self, label: &str) -> Option<Id> {
        self.renames.entity(self.world, label)
    }

    /// What a label in the save stands for, if things can be put there at all.
    pub fn holder(&self, label: &str) -> Option<Id> {
        let world = self.world;
        let can_hold = |&id: &Id| {
            id == Id::NOWHERE
                || world.is_room(id)
                || world.thing(id).is_some() && !world.has(id, Quality::Counted)
        };
        self.entity(label).filter(can_hold)
    }

    pub fn saved(&self, id: Id) -> Option<&'a SavedEntity> {
        self.entities.get(&id).copied()
    }

    /// Whether play had moved the thing from its start.
    pub fn was_moved(&self, id: Id) -> bool {
        self.saved(id).is_some_and(|saved| saved.place.is_some())
    }

    pub fn note(&self, id: Id) -> Option<&'a Note> {
        self.notes.get(&id).copied()
    }

    pub fn note_on(&self, label: &str) -> Option<&'a Note> {
        self.save.edition.as_ref()?.notes.get(label)
    }

    /// Whether the saved world had this entry of the roster, if the save can tell.
    pub fn roster_has(&self, entry: u32) -> Option<bool> {
        self.roster.as_ref().map(|roster| roster.contains(&entry))
    }

    /// Whether `id` lacks a trait that it had. Without notes, it had it unless `is_scripted` explains the save.
    pub fn has_lost(&self, id: Id, lost: Trait, is_scripted: impl Fn(&Scripted) -> bool) -> bool {
        if edition::traits(self.world, id).contains(&lost) {
            return false;
        }
        if self.has_notes() {
            return self.note(id).is_some_and(|note| note.is.contains(&lost));
        }
        !is_scripted(self.scripted())
    }

    /// Whether the notes show a change to the walls or pieces of the board that `cell` is on.
    pub fn board_has_changed(&self, cell: Id) -> bool {
        self.changed_boards.contains(&self.world.area_of(cell))
    }

    /// What the player knew a room or thing as. A cell has no name of its own, and goes by its board if that is gone.
    pub fn name_of_missing(&self, label: &str) -> Option<String> {
        let label = parse_cell(label).map_or(label, |(board, ..)| board);
        if self.entity(label).is_some() {
            return None;
        }
        let name = self.note_on(label).and_then(|note| note.name.clone());
        Some(quoted(&name.unwrap_or_else(|| label.replace('_', " "))))
    }
}
