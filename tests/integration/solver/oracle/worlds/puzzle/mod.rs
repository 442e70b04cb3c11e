//! Tiny random worlds of things, rules and scripts, in which only the player acts.

mod kinds;
mod scripts;
mod sets;

use super::dice::Dice;
use super::{Horizon, Sample, Timers};

struct Generator {
    dice: Dice,
    /// The things that are not counted. The last is a fixed container.
    things: Vec<&'static str>,
    has_coins: bool,
    has_troll: bool,
    has_question: bool,
    has_kinds: bool,
    has_copies: bool,
    has_part: bool,
    /// Whether the script in hand may use the world's functions and scripts, which must not lead back to themselves.
    may_call: bool,
    /// Whether the script in hand may use `chance`.
    may_draw: bool,
    /// What the command in hand brings, such as `number`.
    inputs: &'static [&'static str],
}

#[derive(Clone, Copy, PartialEq)]
enum Purpose {
    Any,
    /// It sets `lit`, which winning often needs.
    Light,
    Win,
}

/// A world that `has_kinds` also has copies, parts, details, sets, functions and scripts.
pub fn generate(dice: Dice, has_kinds: bool) -> Sample {
    let mut generator = Generator {
        dice,
        things: vec!["cup", "bin"],
        has_coins: false,
        has_troll: false,
        has_question: false,
        has_kinds,
        has_copies: false,
        has_part: false,
        may_call: false,
        may_draw: false,
        inputs: &[],
    };
    let mut source = generator.world();
    if source.contains("try gamble") {
        source += "[[rules]]\non = 'gamble'\ndo = 'if chance(50) { refuse \"Bad luck.\" }'\n";
    }
    generator.add_last_event(source)
}

impl Generator {
    fn brings(&mut self, input: &str) -> bool {
        self.inputs.contains(&input) && !self.dice.one_in(3)
    }

    fn world(&mut self) -> String {
        self.has_coins = self.dice.one_in(4);
        self.has_troll = self.has_coins || self.dice.one_in(4);
        self.has_question = self.dice.one_in(6);
        if !self.has_coins && self.dice.one_in(2) {
            self.things.insert(1, "jug");
        }
        if self.has_kinds {
            self.choose_things();
        }
        let mut text = String::from("[world]\ntitle = 'Tiny'\nstart = 'hall'\n");
        if self.dice.one_in(8) {
            text += "carry_limit = 1\n";
        }
        text += "[vars]\nlit = false\nshut = false\nlevel = { start = 1, min = 0, max = 3 }\ncode = 417\nword = 'tuna'\n";
        if self.has_kinds {
            text += "mood = { start = 'calm', one_of = ['calm', 'wild'] }\n";
            text += &self.callables();
        }
        text += &self.rooms();
        text += &self.things();
        text += &self.verbs();
        if self.has_kinds {
            text += &self.kinds();
        }
        for _ in 0..1 + self.dice.below(2) {
            text += &self.rule(Purpose::Any);
        }
        text += &self.rule(Purpose::Light);
        if self.dice.one_in(4) {
            self.inputs = &[];
            text += &format!("[[events]]\nwhen = 'lit and {}'\ndo = 'win'\n", self.goal());
        } else {
            text += &self.rule(Purpose::Win);
        }
        text
    }

    fn add_last_event(&mut self, source: String) -> Sample {
        self.inputs = &[];
        // An event on a verb may add to `level`, which makes that a count of turns.
        let may_count_turns = source.contains("'verb is [");
        let plain = Sample {
            source,
            horizon: Horizon::default(),
            timers: if may_count_turns {
                Timers::Other
            } else {
                Timers::None
            },
        };
        let last_turn = 2 + self.dice.below(2) as i64;
        let is_late = format!("turns >= {last_turn}");
        let horizon = Horizon {
            last_turn,
            ..Horizon::default()
        };
        let event = |condition: &str, script: &str| {
            format!("[[events]]\nwhen = '{condition}'\ndo = '{script}'\n")
        };
        match self.dice.below(8) {
            0 => plain.with_timer(&event(&self.boolean(1), &self.script()), Horizon::default()),
            1 => plain.with_timer(&event(&is_late, &self.statement(0)), horizon),
            2 => plain.with_deadline(&event(&is_late, "lose"), horizon),
            _ => plain,
        }
    }

    /// A condition for winning. One that is wholly random can seldom be met, or is met at once.
    fn goal(&mut self) -> String {
        match self.dice.below(5) {
            0 => self.boolean(1),
            1 | 2 => format!("not shut and {}", self.boolean(0)),
            3 => format!("not shut and (lit or {})", self.boolean(0)),
            _ => format!("lit and (not shut or {})", self.boolean(0)),
        }
    }

    fn rooms(&mut self) -> String {
        if self.has_kinds {
            return self.region();
        }
        // A second room multiplies the states by the places of each thing.
        if self.has_coins || self.things.contains(&"jug") || self.dice.one_in(3) {
            return "[rooms.hall]\n[rooms.vault]\n".into();
        }
        let back = if self.dice.one_in(4) {
            ""
        } else {
            "exits.south = 'hall'\n"
        };
        let dark = if self.dice.one_in(6) {
            "dark = 'not lit'\n"
        } else {
            ""
        };
        let condition = self.boolean(1);
        format!(
            "[rooms.hall]\nexits.north = {{ to = 'vault', when = '{condition}' }}\n[rooms.vault]\n{back}{dark}"
        )
    }

    fn things(&mut self) -> String {
        let name = self.dice.pick(&[
            "cup",
            "cup",
            "{if lit}hot{else}cold{end} cup",
            "jug",
            "red jug",
        ]);
        let mut text =
            format!("[items]\ncup = {{ in = 'hall', name = '{name}', props = {{ mark = 2 }} }}\n");
        let lid = if self.dice.one_in(6) {
            ", openable = true"
        } else {
            ""
        };
        text += &format!("bin = {{ in = 'hall', fixed = true, container = true{lid} }}\n");
        if self.things.contains(&"jug") {
            let extra = self.dice.pick(&[
                "",
                "",
                ", fixed = true",
                ", edible = true",
                ", wearable = true",
            ]);
            text += &format!("jug = {{ in = 'hall'{extra} }}\n");
        }
        if self.has_coins {
            // A large pile may not be put down, or its states would be too many.
            let count = self.dice.pick(&["2", "2", "16"]);
            text += &format!("coin = {{ counts = {{ player = {count} }} }}\n");
            let banned = if count == "16" {
                "'drop coin', 'put_in coin', 'take cup'"
            } else {
                "'take cup'"
            };
            text += &format!("[[rules]]\non = [{banned}]\nrefuse = 'No.'\n");
        }
        self.inputs = &["typed"];
        if self.has_troll {
            let (condition, script) = (self.boolean(0), self.script());
            text += "[npcs.troll]\nin = 'hall'\n";
            text += &format!(
                "topics = [{{ words = 'bridge', when = '{condition}', do = '{script}' }}]\n"
            );
        }
        if self.has_question {
            let (insists, other) = (self.dice.one_in(2), self.dice.pick(&["no", "*"]));
            let scripts = [self.script(), self.script()];
            text +=
                &format!("[questions.riddle]\nsay = 'Well?'\ninsist = {insists}\nchoices = [\n");
            text += &format!(
                "{{ words = 'yes', do = '{}' }},\n{{ words = '{other}', do = '{}' }}]\n",
                scripts[0], scripts[1]
            );
        }
        text
    }

    /// Two verbs of the world's own, whose patterns may shadow each other or the library's.
    fn verbs(&mut self) -> String {
        let plain = ["zap", "zap", "zap/fizz", "fizz", "pull cup", "wait"];
        let (first, second) = (self.dice.pick(&plain), self.dice.pick(&plain));
        let tweak = self.dice.pick(&[
            "tweak {thing}",
            "tweak {held}",
            "pull {thing}",
            "zap {seen}",
        ]);
        format!(
            "[verbs]\nzap = {{ patterns = ['{first}'], default = 'No.' }}\n\
             fizz = {{ patterns = ['{second}'], default = 'No.' }}\n\
             tweak = {{ patterns = ['{tweak}'], default = 'No.' }}\n"
        )
    }

    /// What a rule is on, and the inputs that such a command brings.
    fn trigger(&mut self) -> (String, &'static [&'static str]) {
        if self.has_kinds && self.dice.one_in(2) {
            return (self.trigger_on_kind().into(), &["noun"]);
        }
        let thing = self.dice.pick(&self.things.clone());
        match self.dice.below(11) {
            0..=3 if self.has_coins => (
                self.dice
                    .pick(&["give coin troll", "give coin troll", "drop coin"])
                    .into(),
                &["amount"],
            ),
            0 | 1 => (self.dice.pick(&["zap", "fizz", "pray"]).into(), &[]),
            2 | 3 => (
                self.dice.pick(&["tweak", "pull", "take", "drop"]).into(),
                &["noun"],
            ),
            4 | 5 => (
                format!("{} {thing}", self.dice.pick(&["tweak", "pull", "take"])),
                &["noun"],
            ),
            6 | 7 => ("set bin".into(), &["number"]),
            8 if self.has_troll => (
                self.dice
                    .pick(&["ask troll \"bridge\"", "order troll"])
                    .into(),
                &["typed"],
            ),
            _ => (
                self.dice.pick(&["say", "say", "say \"pike\""]).into(),
                &["typed"],
            ),
        }
    }

    fn rule(&mut self, purpose: Purpose) -> String {
        let (on, inputs) = self.trigger();
        self.inputs = inputs;
        let mut text = format!("[[rules]]\non = '{on}'\n");
        if purpose == Purpose::Win {
            return text + &format!("when = '{}'\ndo = 'win'\n", self.goal());
        }
        if self.dice.one_in(2) {
            text += &format!("when = '{}'\n", self.boolean(1));
        }
        if purpose == Purpose::Light {
            return text + "do = 'lit = true'\n";
        }
        self.may_draw = true;
        text += &match self.dice.below(8) {
            0 => "refuse = 'No.'\n".into(),
            1 => format!("once = true\ndo = '{}'\n", self.script()),
            2 if on.starts_with("take") || on.starts_with("drop") => {
                format!("after = '{}'\n", self.script())
            }
            _ => format!("do = '{}'\n", self.script()),
        };
        self.may_draw = false;
        text
    }
}
