//! Deadlines: by `turns`, by a var that an event counts, or by the clock.

use super::time::TIMES;
use super::{Sample, Story};

impl Story {
    /// Most deadlines lose the game. The others set `shut`, and leave the player to play on.
    pub(super) fn finish_with_deadline(&mut self) -> Sample {
        let is_fatal = !self.dice.one_in(5);
        let script = if is_fatal { "lose" } else { "shut = true" };
        let turns = 3 + self.dice.below(3) as i64;
        let mut horizon = self.horizon;
        let events = match self.dice.below(5) {
            0 | 1 => {
                horizon.last_turn = turns;
                let unless = self.dice.pick(&["", "", "", " and not lit"]);
                format!("[[events]]\nwhen = 'turns >= {turns}{unless}'\ndo = '{script}'\n")
            }
            2 | 3 => {
                horizon.reads_fuse = true;
                self.fuse(turns, script)
            }
            _ => {
                horizon.reads_clock = true;
                self.declare_clock();
                format!(
                    "[[events]]\nat = '{}'\ndo = '{script}'\n",
                    self.dice.pick(&TIMES[2..])
                )
            }
        };
        if is_fatal {
            self.finish().with_deadline(&events, horizon)
        } else {
            self.finish().with_timer(&events, horizon)
        }
    }

    /// Declares the var `fuse`, and gives the events that count it and run `script` after so many `turns`.
    fn fuse(&mut self, turns: i64, script: &str) -> String {
        let (start, count, is_spent) = if self.dice.one_in(2) {
            (0, "fuse += 1", format!("fuse >= {turns}"))
        } else {
            (turns, "fuse -= 1", "fuse <= 0".into())
        };
        // Only the end of the game can stop a var that has no bounds.
        if script == "lose" && self.dice.one_in(2) {
            self.draft.set("vars", "fuse", start);
        } else {
            self.draft.set(
                "vars",
                "fuse",
                format!("{{ start = {start}, min = 0, max = {turns} }}"),
            );
        }
        let burns = self.dice.pick(&["true", "true", "lit", "not lit"]);
        let counter = format!("[[events]]\nwhen = '{burns}'\n");
        if self.dice.one_in(2) {
            format!("{counter}do = '{count}; if {is_spent} {{ {script} }}'\n")
        } else {
            format!("{counter}do = '{count}'\n[[events]]\nwhen = '{is_spent}'\ndo = '{script}'\n")
        }
    }
}
