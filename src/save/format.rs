//! The JSON of a save, format 1. Everything but `format`, `game` and `chance` is there only if it
//! differs from the world's start.

use std::collections::BTreeMap;

use indexmap::IndexMap;
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use super::clues::Hashes;
use crate::world::{Pronoun, Quality};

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
        /// The questions that stay beneath it, the outermost first.
        beneath: Vec<String>,
        /// The moment on the story's clock.
        time: Option<i64>,
        /// The alarms whose time has come and that have not rung yet: each one's time, and its index among those at that time.
        overdue: Vec<(String, usize)>,
        scenes: BTreeMap<String, SavedScene>,
        ending: Option<SavedEnding>,
        vars: BTreeMap<String, Scalar>,
        /// Rooms, cells and things, the player among them.
        entities: IndexMap<String, SavedEntity>,
        fired: Vec<Fired>,
        /// How far each varying text has moved on, by its key.
        shown: BTreeMap<String, i64>,
        parser: SavedParser,
        /// A legacy save has no edition.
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
        piles: PileStarts,
    }
}

/// Starting counts, by the label of the counted thing and then of its holder.
pub type PileStarts = BTreeMap<String, BTreeMap<String, i64>>;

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
        /// The name, unless it is just the id with spaces for `_`.
        name: Option<String>,
        /// Where a thing started, unless out of play.
        start: Option<String>,
        key: Option<String>,
        #[serde(rename = "is")]
        traits: Vec<Trait>,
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
    /// A trait that only a later release knows.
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
        /// What was said as the game ended.
        text: String,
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
        part: Option<bool>,
        moved: Option<bool>,
        dark: Option<bool>,
        health: Option<i64>,
        route: Option<i64>,
        goal: Option<String>,
        step: Option<SavedStep>,
        /// The turn in which the player saw it go, and which way.
        left: Option<(i64, String)>,
        counts: BTreeMap<String, i64>,
        props: BTreeMap<String, Scalar>,
    }
}

sparse! {
    /// How far an NPC has come in its schedule.
    SavedStep {
        index: usize,
        /// A hash of that step. There is none once the schedule is over.
        #[serde(rename = "print")]
        fingerprint: Option<u32>,
        underway: bool,
        round: i64,
    }
}

sparse! {
    SavedScene {
        playing: bool,
        ended: bool,
        turns: i64,
        cued: bool,
    }
}

impl SavedEntity {
    /// The qualities that differ from the start, with their saved values.
    pub fn qualities(&self) -> impl Iterator<Item = (Quality, bool)> {
        let fields = [
            (Quality::Open, self.open),
            (Quality::Locked, self.locked),
            (Quality::On, self.on),
            (Quality::Worn, self.worn),
            (Quality::Fixed, self.fixed),
            (Quality::Visited, self.visited),
            (Quality::Met, self.met),
            (Quality::Part, self.part),
            (Quality::Moved, self.moved),
            (Quality::Dark, self.dark),
        ];
        fields
            .into_iter()
            .filter_map(|(quality, value)| Some((quality, value?)))
    }

    /// Records a quality, if it is one that play can change.
    pub fn set_quality(&mut self, quality: Quality, value: bool) {
        match quality {
            Quality::Open => self.open = Some(value),
            Quality::Locked => self.locked = Some(value),
            Quality::On => self.on = Some(value),
            Quality::Worn => self.worn = Some(value),
            Quality::Fixed => self.fixed = Some(value),
            Quality::Visited => self.visited = Some(value),
            Quality::Met => self.met = Some(value),
            Quality::Part => self.part = Some(value),
            Quality::Moved => self.moved = Some(value),
            Quality::Dark => self.dark = Some(value),
            _ => {}
        }
    }
}

sparse! {
    /// A rule, event, topic or choice that has retired or scored.
    Fired {
        key: String,
        /// A hash of its text.
        #[serde(rename = "print")]
        fingerprint: u32,
        /// Its index among the reactions with the same key.
        nth: usize,
        /// How many reactions had that key.
        of: usize,
        retired: bool,
        /// For a topic with `each`, the members that it has retired for: things by their labels, and others by a number.
        retired_for: Vec<String>,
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
