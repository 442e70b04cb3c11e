//! Tiny random worlds with people, time and conversation.
//!
//! A world is one room and up to three *features*, such as a schedule or a scene. Each feature adds the things that it
//! needs, and offers conditions and statements that the later features may use. The first thing that any of them does
//! is to set `lit`, which winning needs. Setting `shut` stands in the way of winning.

mod conversation;
mod deadlines;
mod draft;
mod idioms;
mod people;
mod time;

use super::dice::Dice;
use super::{Horizon, Sample, Timers};
use draft::Draft;

struct Feature {
    add: fn(&mut Story),
    /// Each point stands for about twice as many states.
    size: usize,
    /// A world has at most one feature of each group.
    group: &'static str,
}

const fn feature(add: fn(&mut Story), size: usize, group: &'static str) -> Feature {
    Feature { add, size, group }
}

const FEATURES: &[Feature] = &[
    feature(Story::add_npc_actions, 2, "actions"),
    feature(Story::add_orders, 3, "orders"),
    feature(Story::add_orders, 3, "orders"),
    feature(Story::add_goal, 3, "goal"),
    feature(Story::add_schedule, 3, "schedule"),
    feature(Story::add_timetable, 4, "schedule"),
    feature(Story::add_wandering, 2, "wandering"),
    feature(Story::add_door, 2, "door"),
    feature(Story::add_hours, 2, "hours"),
    feature(Story::add_alarm, 2, "alarm"),
    feature(Story::add_scene, 2, "scene"),
    feature(Story::add_scene, 2, "scene"),
    feature(Story::add_subject, 2, "subject"),
    feature(Story::add_known_slot, 2, "known"),
    feature(Story::add_topic_for_each, 3, "each"),
    feature(Story::add_questions, 2, "questions"),
    feature(Story::add_questions, 2, "questions"),
    feature(Story::add_rhythm, 1, "rhythm"),
    feature(Story::add_due_turn, 2, "due"),
    feature(Story::add_code, 2, "luck"),
    feature(Story::add_chance, 2, "luck"),
    feature(Story::add_health, 2, "health"),
];

/// The groups whose features are timers themselves.
const TIMER_GROUPS: &[&str] = &["hours", "alarm", "scene", "rhythm", "due", "health"];

const MOST_FEATURES: usize = 3;
const LARGEST_SIZE: usize = 5;
const DEADLINE_SIZE: usize = 1;

struct Story {
    dice: Dice,
    draft: Draft,
    horizon: Horizon,
    /// Whether any feature so far might count as a timer.
    has_timer: bool,
    /// Whether anything sets `lit` yet.
    can_light: bool,
    /// Whether to leave out the effects that can seldom be undone, so that a deadline may be the only soft-lock.
    is_forgiving: bool,
    /// The conditions that the features so far have offered.
    conditions: Vec<&'static str>,
    /// The statements that the features so far have offered.
    statements: Vec<&'static str>,
    /// The words that are left for verbs of the world's own.
    unused_verbs: Vec<&'static str>,
}

pub fn generate(dice: Dice) -> Sample {
    let mut story = Story::new(dice);
    let has_deadline = story.dice.one_in(3);
    if has_deadline {
        story.is_forgiving = story.dice.one_in(2);
        // The oracle can tell what more time would allow only where the deadline is the one timer.
        let banned = if story.dice.one_in(3) {
            &[]
        } else {
            TIMER_GROUPS
        };
        story.add_features(LARGEST_SIZE - DEADLINE_SIZE, banned);
    } else {
        story.add_features(LARGEST_SIZE, &[]);
    }
    if !story.is_forgiving && story.dice.one_in(4) {
        story.add_trap();
    }
    story.add_win();
    if has_deadline {
        story.finish_with_deadline()
    } else {
        story.finish()
    }
}

impl Story {
    fn new(dice: Dice) -> Story {
        let mut draft = Draft::default();
        draft.set_text("world", "title", "Tiny");
        draft.set_text("world", "start", "hall");
        draft.set_text("rooms.hall", "name", "hall");
        draft.set("vars", "lit", false);
        draft.set("vars", "shut", false);
        Story {
            dice,
            draft,
            horizon: Horizon::default(),
            has_timer: false,
            can_light: false,
            is_forgiving: false,
            conditions: Vec::new(),
            statements: Vec::new(),
            unused_verbs: vec![
                "boing", "splat", "crunk", "vroom", "twang", "clonk", "thrum", "plink", "whirr",
                "buzz", "fizz", "zap",
            ],
        }
    }

    fn add_features(&mut self, mut room_left: usize, banned_groups: &[&str]) {
        let mut groups = banned_groups.to_vec();
        for _ in 0..MOST_FEATURES {
            let feature = &FEATURES[self.dice.below(FEATURES.len())];
            if feature.size <= room_left && !groups.contains(&feature.group) {
                room_left -= feature.size;
                groups.push(feature.group);
                (feature.add)(self);
            }
        }
    }

    /// Adds a command that shuts the way to winning, most likely for good.
    fn add_trap(&mut self) {
        let guard = self.guard();
        self.command(&format!("when = '{guard}'\ndo = 'shut = true'"));
    }

    fn add_win(&mut self) {
        if !self.can_light {
            self.command("do = 'lit = true'");
        }
        let mut condition = String::from("lit and not shut");
        if !self.dice.one_in(3) {
            condition += &format!(" and {}", self.condition());
        }
        let lines = format!("when = '{condition}'\ndo = 'win'");
        if self.dice.one_in(4) {
            self.draft.event(&lines);
        } else {
            self.command(&lines);
        }
    }

    fn finish(&self) -> Sample {
        Sample {
            source: self.draft.to_toml(),
            horizon: self.horizon,
            timers: if self.has_timer {
                Timers::Other
            } else {
                Timers::None
            },
        }
    }

    /// Declares a verb of one word, and gives its id.
    fn new_verb(&mut self) -> &'static str {
        let verb = self.unused_verbs.pop().unwrap();
        self.declare_verb(verb, verb);
        verb
    }

    fn declare_verb(&mut self, id: &str, pattern: &str) {
        let table = format!("verbs.{id}");
        self.draft.set(&table, "patterns", format!("['{pattern}']"));
        self.draft.set_text(&table, "default", "No.");
    }

    /// Adds a new verb with one rule, and gives its id.
    fn command(&mut self, lines: &str) -> &'static str {
        let verb = self.new_verb();
        self.draft.rule(verb, lines);
        verb
    }

    /// Adds a new verb that runs `script`, perhaps only once or only on some condition.
    fn command_to(&mut self, script: &str) {
        let limit = match self.dice.below(4) {
            0 => "once = true\n".into(),
            1 => format!("when = '{}'\n", self.condition()),
            _ => String::new(),
        };
        self.command(&format!("{limit}do = '{script}'"));
    }

    /// Adds a new verb that does something while one of these `conditions` holds. They are then offered.
    fn command_when(&mut self, conditions: &[&'static str]) {
        let (condition, effect) = (self.dice.pick(conditions), self.effect());
        self.command(&format!("when = '{condition}'\ndo = '{effect}'"));
        self.conditions.extend(conditions);
    }

    fn condition(&mut self) -> &'static str {
        if self.conditions.is_empty() || self.dice.one_in(6) {
            self.dice.pick(&["lit", "not lit", "not shut", "not shut"])
        } else {
            self.dice.pick(&self.conditions)
        }
    }

    /// A condition that is often just `true`.
    fn guard(&mut self) -> &'static str {
        if self.dice.one_in(2) {
            "true"
        } else {
            self.condition()
        }
    }

    /// A statement that may bear on winning. The first in each world sets `lit`.
    fn effect(&mut self) -> &'static str {
        if !self.can_light {
            self.can_light = true;
            return "lit = true";
        }
        if self.is_forgiving {
            return self
                .dice
                .pick(&["lit = true", "lit = true", "lit = not lit"]);
        }
        if !self.statements.is_empty() && self.dice.one_in(2) {
            return self.dice.pick(&self.statements);
        }
        self.dice.pick(&[
            "lit = true",
            "lit = true",
            "lit = false",
            "lit = not lit",
            "shut = true",
            "shut = not shut",
            "shut = false",
            "lose",
        ])
    }

    fn need_bob(&mut self) {
        if !self.draft.has("npcs.bob") {
            self.draft.set_text("npcs.bob", "in", "hall");
            self.draft
                .set("npcs.bob", "shows_held", !self.dice.one_in(3));
        }
    }

    fn need_key(&mut self) {
        if self.draft.has("items.key") {
            return;
        }
        let mut places = vec!["hall", "hall", "player"];
        if self.draft.has("npcs.bob") {
            places.push("bob");
        }
        if self.draft.has("rooms.vault") {
            places.push("vault");
        }
        self.draft
            .set_text("items.key", "in", self.dice.pick(&places));
        self.conditions.extend(["has(key)", "not has(key)"]);
        self.statements
            .push(self.dice.pick(&["give key", "give key", "remove key"]));
    }

    /// Adds a second room, which may be dark, or have an exit that is not always open.
    fn need_vault(&mut self) {
        if self.draft.has("rooms.vault") {
            return;
        }
        let way_in = self.dice.pick(&[
            "true",
            "true",
            "true",
            "true",
            "actor != player",
            "not shut",
        ]);
        let way_out =
            self.dice
                .pick(&["true", "true", "true", "true", "actor == player", "not lit"]);
        self.add_exit("hall", "north", "vault", way_in);
        self.add_exit("vault", "south", "hall", way_out);
        if self.dice.one_in(10) {
            self.draft.set_text("rooms.vault", "dark", "not lit");
        }
        self.conditions
            .push(self.dice.pick(&["here == vault", "here == hall"]));
    }

    fn add_exit(&mut self, from: &str, direction: &str, to: &str, condition: &str) {
        let exit = if condition == "true" {
            format!("'{to}'")
        } else {
            format!("{{ to = '{to}', when = '{condition}' }}")
        };
        self.draft.set(
            &format!("rooms.{from}"),
            &format!("exits.{direction}"),
            exit,
        );
    }
}
