//! The JSON of a save, format 1. Everything but `format`, `game` and `chance` is there only if it
//! differs from the world's start.

use std::collections::BTreeMap;

use indexmap::IndexMap;
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use super::clues::Hashes;
use crate::world::Pronoun;
use crate::world::Quality::{self, Fixed, Locked, Met, On, Open, Visited, Worn};

pub const FORMAT: u64 = 1;

fn is_blank<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

/// Declares a struct whose blank fields are left out.
macro_rules! sparse {
    ($(#[$about:meta])* $name:ident { $($(#[$note:meta])* $field:ident: $kind:ty,)* }) => {
        $(#[$about])*
        #[derive(Debug, Default, PartialEq, Serialize, Deserialize)]
        pub struct $name {
            $($(#[$note])* #[serde(default, skip_serializing_if = "is_blank")] pub $field: $kind,)*
        }
    };
}

sparse! {
    Save {
        format: u64,
        game: String,
        /// The generator, in hexadecimal, because JavaScript would round it as a number.
        chance: String,
        turns: i64,
        score: i64,
        elapsed_ms: i64,
        timed_out: bool,
        alignment: i64,
        came_from: Option<String>,
        question: Option<String>,
        ending: Option<SavedEnding>,
        vars: BTreeMap<String, Scalar>,
        /// Rooms, cells and things, the player among them.
        entities: IndexMap<String, SavedEntity>,
        fired: Vec<Fired>,
        parser: SavedParser,
        /// Saves from the first release have none.
        edition: Option<Edition>,
    }
}

sparse! {
    /// What the world was like when the save was made, so that a restore can tell what has been edited.
    Edition {
        world: WorldNote,
        /// The rooms, boards, things and vars that the save names, by id.
        notes: FxHashMap<String, Note>,
        /// One for each entry of [`Save::fired`].
        fired: Vec<FiredNote>,
        /// For each count in the save, the count that the world started with there, unless that was 0.
        piles: BTreeMap<String, BTreeMap<String, i64>>,
    }
}

sparse! {
    WorldNote {
        /// A hash of the exits, the locks, the walls and where things start.
        layout: u32,
        max_score: i64,
        /// A hash of each id and each reaction, which tells what is new. A large world has none.
        roster: Option<Hashes>,
    }
}

sparse! {
    /// How a room, board, thing or var was declared.
    Note {
        /// Unless it is the id with spaces for `_`.
        name: Option<String>,
        /// Where a thing started, unless out of play.
        start: Option<String>,
        key: Option<String>,
        is: Vec<Trait>,
        /// A hash of a board's walls and pieces.
        layout: u32,
        clues: Hashes,
    }
}

/// A fact of a declaration on which some saved state depends.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Trait {
    Holder,
    Enterable,
    Openable,
    Lockable,
    Locked,
    Switchable,
    Wearable,
    HasExits,
    /// One that a later release writes.
    #[serde(other)]
    Unknown,
}

sparse! {
    FiredNote {
        points: i64,
        clues: Hashes,
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(untagged)]
pub enum Scalar {
    Boolean(bool),
    Number(i64),
    Text(String),
    Thing { thing: String },
}

sparse! {
    SavedEnding {
        won: bool,
        id: Option<String>,
    }
}

sparse! {
    SavedEntity {
        #[serde(rename = "in")]
        place: Option<String>,
        open: Option<bool>,
        locked: Option<bool>,
        on: Option<bool>,
        worn: Option<bool>,
        fixed: Option<bool>,
        visited: Option<bool>,
        met: Option<bool>,
        health: Option<i64>,
        route: Option<i64>,
        counts: BTreeMap<String, i64>,
        props: BTreeMap<String, Scalar>,
    }
}

impl SavedEntity {
    pub fn qualities(&self) -> [(Quality, Option<bool>); 7] {
        let &Self {
            open,
            locked,
            on,
            worn,
            fixed,
            visited,
            met,
            ..
        } = self;
        [
            (Open, open),
            (Locked, locked),
            (On, on),
            (Worn, worn),
            (Fixed, fixed),
            (Visited, visited),
            (Met, met),
        ]
    }

    pub fn flags(&mut self) -> [(Quality, &mut Option<bool>); 7] {
        let Self {
            open,
            locked,
            on,
            worn,
            fixed,
            visited,
            met,
            ..
        } = self;
        [
            (Open, open),
            (Locked, locked),
            (On, on),
            (Worn, worn),
            (Fixed, fixed),
            (Visited, visited),
            (Met, met),
        ]
    }
}

sparse! {
    /// A rule, event, topic or choice that has retired or scored.
    Fired {
        key: String,
        /// A hash of its text.
        print: u32,
        /// Its place among those with the same key, and how many those were.
        nth: usize,
        of: usize,
        retired: bool,
        scored: bool,
    }
}

sparse! {
    SavedParser {
        pronouns: BTreeMap<Pronoun, Vec<String>>,
        last: String,
        picks: Vec<(usize, String)>,
        menu: Option<(String, Vec<String>)>,
        menu_is_open: bool,
        asking: Option<String>,
        known: SavedKnowledge,
    }
}

sparse! {
    /// The ids of what the player has learnt.
    SavedKnowledge {
        things: Vec<String>,
        verbs: Vec<String>,
        speakers: Vec<String>,
        unseen_rooms: Vec<String>,
    }
}
