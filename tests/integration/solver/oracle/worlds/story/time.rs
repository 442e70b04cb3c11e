//! The features with a clock or a scene.

use super::Story;
use crate::solver::oracle::key::DAY;

/// Times that a turn ends on, and times that a turn passes over.
pub const TIMES: &[&str] = &["12:00", "13:00", "18:00", "23:00", "0:00", "6:00"];

impl Story {
    /// Declares a clock on which a day is two or four turns.
    pub(super) fn declare_clock(&mut self) {
        if !self.draft.has("clock") {
            self.draft.set_text("clock", "start", "6:00");
            self.draft
                .set("clock", "minutes", self.dice.pick(&[360, 360, 360, 720]));
        }
    }

    pub(super) fn need_clock(&mut self) {
        self.declare_clock();
        self.horizon.reads_clock = true;
        self.has_timer = true;
    }

    pub(super) fn tell_minutes_apart_until(&mut self, minute: i64) {
        self.horizon.last_minute = self.horizon.last_minute.max(minute);
    }

    pub(super) fn add_hours(&mut self) {
        self.need_clock();
        let hours = self.dice.pick(&[
            "between(11:00, 13:00)",
            "between(22:00, 1:00)",
            "between(12:00, 0:00)",
            "not between(6:00, 18:00)",
            "time >= 18:00",
            "time == 12:00",
        ]);
        if self.dice.one_in(3) {
            let days = self.dice.pick(&["day == 1", "day >= 2"]);
            self.tell_minutes_apart_until(DAY);
            self.command_when(&[hours, days]);
        } else {
            self.command_when(&[hours]);
        }
        match self.dice.below(4) {
            0 => {
                let script = self
                    .dice
                    .pick(&["time += 360", "time += 1080", "time = 12:00"]);
                self.command_to(script);
                self.statements.push(script);
            }
            1 => {
                let effect = self.effect();
                let verb = self.command(&format!("do = '{effect}'"));
                let minutes = self.dice.pick(&[0, 720, 1080]);
                self.draft.set(&format!("verbs.{verb}"), "minutes", minutes);
            }
            _ => {}
        }
    }

    /// Adds one or two events with `at`.
    pub(super) fn add_alarm(&mut self) {
        self.need_clock();
        for _ in 0..1 + self.dice.below(2) {
            let (time, guard, effect) = (self.dice.pick(TIMES), self.guard(), self.effect());
            let (once, during) = (self.dice.one_in(3), self.during().unwrap_or_default());
            self.draft.event(&format!(
                "at = '{time}'\nwhen = '{guard}'\nonce = {once}\ndo = '{effect}'\n{during}"
            ));
        }
    }

    pub(super) fn add_scene(&mut self) {
        self.has_timer = true;
        self.add_scene_beginning();
        self.add_scene_end();
        for _ in 0..self.dice.below(3) {
            let fields = if self.dice.one_in(3) {
                "say = 'Rain.'".into()
            } else {
                format!("when = '{}', do = '{}'", self.guard(), self.effect())
            };
            self.draft.push("scenes.storm", "beats", &fields);
        }
        for key in ["on_begin", "on_end"] {
            if self.dice.one_in(3) {
                let effect = self.effect();
                self.draft.set_text("scenes.storm", key, effect);
            }
        }
        let lines = format!("during = 'storm'\ndo = '{}'", self.effect());
        if self.dice.one_in(4) {
            self.draft.event(&lines);
        } else {
            self.command(&lines);
        }
        self.conditions.extend([
            "storm.playing",
            "not storm.playing",
            "storm.ended",
            "storm.turns == 1",
        ]);
        self.statements
            .push(self.dice.pick(&["begin storm", "end storm"]));
    }

    fn add_scene_beginning(&mut self) {
        let cue = match self.dice.below(4) {
            0 => {
                self.need_clock();
                self.dice.pick(TIMES)
            }
            1 => self.condition(),
            _ => return self.command_to("begin storm"),
        };
        self.draft.set_text("scenes.storm", "begins", cue);
        self.draft
            .set("scenes.storm", "repeats", self.dice.one_in(2));
    }

    fn add_scene_end(&mut self) {
        match self.dice.below(5) {
            0 => {
                let condition = self.condition();
                self.draft.set_text("scenes.storm", "ends", condition);
            }
            1 if self.draft.has("clock") => {
                self.draft
                    .set_text("scenes.storm", "ends", self.dice.pick(TIMES));
            }
            // It ends after its last beat, if it has any.
            2 => self
                .draft
                .set_text("scenes.storm", "on_end", "say \"Calm.\""),
            _ => self
                .draft
                .set("scenes.storm", "lasts", 1 + self.dice.below(3)),
        }
    }

    /// Sometimes gives the field that ties a reaction to the scene, if the world has one.
    pub(super) fn during(&mut self) -> Option<String> {
        (self.draft.has("scenes.storm") && self.dice.one_in(2)).then(|| "during = 'storm'".into())
    }
}
