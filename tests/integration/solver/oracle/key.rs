//! Decides when two games are in the same state.
//!
//! A state's *key* is its save, less what the world cannot read. A field that this file does not name stays in the key.
//! Counts that grow for ever are folded into the few cases that the world can tell apart. `audit.rs` checks the result.

use advent::Game;
use serde_json::{Value, json};

use super::snapshot::Snapshot;
use super::worlds::Sample;

/// The minutes in a day.
pub const DAY: i64 = 24 * 60;
/// No generated scene has more beats than this, lasts longer, or has its turns compared with a larger number.
const LAST_SCENE_TURN: i64 = 3;

/// How much of the passing of time a world can read. Its generator fills this in.
#[derive(Clone, Copy, Default)]
pub struct Horizon {
    /// No comparison of `turns` with a number can tell later turns from this one.
    pub last_turn: i64,
    /// The number that `turns` is divided by with `%`, or 0.
    pub turn_period: i64,
    /// Whether an event counts the var `fuse`.
    pub reads_fuse: bool,
    pub reads_clock: bool,
    /// From this minute of the story on, only the time of day matters.
    pub last_minute: i64,
    /// Whether Bob has a schedule with times, which starts again each day.
    pub has_daily_schedule: bool,
}

pub struct Keys {
    horizon: Horizon,
    /// The fields of a room or a thing that this world cannot read.
    unread_fields: Vec<&'static str>,
    /// A number from the menu of topics is the same as asking, unless a question would take the asking for its answer.
    needs_menu: bool,
}

impl Keys {
    pub fn new(sample: &Sample) -> Keys {
        let mentions = |words: &[&str]| words.iter().any(|word| sample.source.contains(word));
        let mut unread_fields = Vec::new();
        if !mentions(&[
            "knows(", "visited(", "{known}", "about =", "obeys", "follow",
        ]) {
            unread_fields.extend(["met", "visited"]);
        }
        if !mentions(&["initial"]) {
            unread_fields.push("moved");
        }
        Keys {
            horizon: sample.horizon,
            unread_fields,
            needs_menu: mentions(&["topics"]) && mentions(&["[questions"]),
        }
    }

    pub fn of(&self, game: &Game) -> String {
        self.of_facts(game, &Snapshot::of(game).facts)
    }

    /// The same, given the `facts` of the game's snapshot.
    pub fn of_facts(&self, game: &Game, facts: &str) -> String {
        if let Some(ending) = game.ending() {
            return format!("{ending:?} in {}", game.room());
        }
        let mut save: Value = serde_json::from_str(facts).unwrap();
        self.fold_turns(&mut save);
        self.fold_clock(&mut save);
        self.drop_unread(&mut save);
        drop_blanks(&mut save);
        save.sort_all_objects();
        save.to_string()
    }

    fn fold_turns(&self, save: &mut Value) {
        let turns = save["turns"].as_i64().unwrap_or(0);
        let phase = turns % self.horizon.turn_period.max(1);
        save["turns"] = json!([turns.min(self.horizon.last_turn), phase]);
        // The var `due` is only compared with `turns`, so all the turns that have gone by are alike.
        if let Some(due) = save["vars"]["due"].as_i64() {
            save["vars"]["due"] = (due - turns).max(-1).into();
        }
        for scene in members(&mut save["scenes"]) {
            scene["turns"] = scene["turns"]
                .as_i64()
                .unwrap_or(0)
                .min(LAST_SCENE_TURN)
                .into();
        }
        // The player can follow only someone who has left in the latest turn.
        for entity in members(&mut save["entities"]) {
            let is_fresh = entity["left"][0] == turns;
            entity["left"] = if is_fresh {
                entity["left"][1].take()
            } else {
                Value::Null
            };
        }
    }

    /// A save has no `time` while the clock stands at its start, which is 6:00 in every generated world.
    fn fold_clock(&self, save: &mut Value) {
        let time = save["time"].take().as_i64().unwrap_or(6 * 60);
        if self.horizon.reads_clock {
            save["time"] = json!([time.min(self.horizon.last_minute), time % DAY]);
        }
        // `round` is the minute at which the schedule's present day began. One that is two days behind starts afresh.
        if self.horizon.has_daily_schedule {
            let step = &mut save["entities"]["bob"]["step"];
            let round = step["round"].as_i64().unwrap_or(0);
            step["round"] = (time - round).min(2 * DAY).into();
        }
    }

    fn drop_unread(&self, save: &mut Value) {
        // `go back` reads this, but does only what `go` can.
        save["came_from"] = Value::Null;
        if !self.needs_menu {
            save["menu"] = Value::Null;
        }
        if !self.horizon.reads_fuse {
            save["vars"]["fuse"] = Value::Null;
        }
        for entity in members(&mut save["entities"]) {
            for field in &self.unread_fields {
                entity[field] = Value::Null;
            }
            // This hash only helps to restore a save after the world has been edited.
            entity["step"]["print"] = Value::Null;
        }
    }
}

fn members(table: &mut Value) -> impl Iterator<Item = &mut Value> {
    table
        .as_object_mut()
        .into_iter()
        .flat_map(|table| table.values_mut())
}

/// Removes the fields that are null, and the tables that this leaves empty.
fn drop_blanks(value: &mut Value) {
    let Some(fields) = value.as_object_mut() else {
        return;
    };
    fields.retain(|_, field| {
        drop_blanks(field);
        !field.is_null()
    });
    if fields.is_empty() {
        *value = Value::Null;
    }
}
