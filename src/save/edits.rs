//! Compares a save with the world as it is now, to tell what the author has edited since.
//!
//! The save's edition says how things were declared. A legacy save has none, so an edit is assumed only where play could
//! not have led to the saved state. Either way, a save of an unedited world is restored as it is.

use std::cell::OnceCell;

use rustc_hash::{FxHashMap, FxHashSet};

use super::changes::quoted;
use super::edition;
use super::format::{Note, Save, SavedEntity, Trait};
use super::renames::Renames;
use super::script_effects::ScriptEffects;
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
    script_effects: OnceCell<ScriptEffects>,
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
            script_effects: OnceCell::new(),
            notes,
            renames,
        }
    }

    pub fn has_edition(&self) -> bool {
        self.save.edition.is_some()
    }

    pub fn script_effects(&self) -> &ScriptEffects {
        self.script_effects
            .get_or_init(|| ScriptEffects::of(self.world))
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

    /// The state that the save holds for `id`.
    pub fn saved(&self, id: Id) -> Option<&'a SavedEntity> {
        self.entities.get(&id).copied()
    }

    /// Whether play had moved the thing from its start.
    pub fn was_moved(&self, id: Id) -> bool {
        self.saved(id).is_some_and(|saved| saved.place.is_some())
    }

    /// How `id` was declared when the save was made.
    pub fn note(&self, id: Id) -> Option<&'a Note> {
        self.notes.get(&id).copied()
    }

    /// The note for a label in the save. There may be one even if the world no longer has that entity.
    pub fn note_for_label(&self, label: &str) -> Option<&'a Note> {
        self.save.edition.as_ref()?.notes.get(label)
    }

    /// Whether the saved world had this entry of the roster, if the save can tell.
    pub fn roster_has(&self, entry: u32) -> Option<bool> {
        self.roster.as_ref().map(|roster| roster.contains(&entry))
    }

    /// Whether an edit has taken a trait from `id`. A legacy save cannot say what traits there were, so a missing one
    /// counts as lost unless `is_scripted` finds a script that explains the saved state.
    pub fn has_lost(
        &self,
        id: Id,
        lost: Trait,
        is_scripted: impl Fn(&ScriptEffects) -> bool,
    ) -> bool {
        if edition::traits(self.world, id).contains(&lost) {
            return false;
        }
        if self.has_edition() {
            return self
                .note(id)
                .is_some_and(|note| note.traits.contains(&lost));
        }
        !is_scripted(self.script_effects())
    }

    /// Whether the notes show a change to the walls or pieces of the board that `cell` is on.
    pub fn board_has_changed(&self, cell: Id) -> bool {
        self.changed_boards.contains(&self.world.area_of(cell))
    }

    /// The name of a room or thing that the world no longer has. A cell goes by the name of its board.
    pub fn name_of_missing(&self, label: &str) -> Option<String> {
        let label = parse_cell(label).map_or(label, |(board, ..)| board);
        if self.entity(label).is_some() {
            return None;
        }
        let name = self
            .note_for_label(label)
            .and_then(|note| note.name.clone());
        Some(quoted(&name.unwrap_or_else(|| label.replace('_', " "))))
    }
}
