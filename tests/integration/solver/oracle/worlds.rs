//! Tiny random worlds.

mod scripts;

use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};

struct Generator {
    random: Xoshiro256PlusPlus,
    /// The things that are not counted. The last is a fixed container.
    things: Vec<&'static str>,
    has_coins: bool,
    has_troll: bool,
    has_question: bool,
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

pub fn generate(seed: u64) -> String {
    let mut generator = Generator {
        random: Xoshiro256PlusPlus::seed_from_u64(seed),
        things: vec!["cup", "bin"],
        has_coins: false,
        has_troll: false,
        has_question: false,
        may_draw: false,
        inputs: &[],
    };
    generator.world()
}

impl Generator {
    fn below(&mut self, count: usize) -> usize {
        (self.random.next_u64() % count as u64) as usize
    }

    fn one_in(&mut self, count: usize) -> bool {
        self.below(count) == 0
    }

    fn pick(&mut self, options: &[&'static str]) -> &'static str {
        options[self.below(options.len())]
    }

    fn brings(&mut self, input: &str) -> bool {
        self.inputs.contains(&input) && !self.one_in(3)
    }

    fn world(&mut self) -> String {
        self.has_coins = self.one_in(4);
        self.has_troll = self.has_coins || self.one_in(4);
        self.has_question = self.one_in(6);
        if !self.has_coins && self.one_in(2) {
            self.things.insert(1, "jug");
        }
        let mut text = String::from("[world]\ntitle = 'Tiny'\nstart = 'hall'\n");
        if self.one_in(8) {
            text += "carry_limit = 1\n";
        }
        text += "[vars]\nlit = false\nshut = false\nlevel = { start = 1, min = 0, max = 3 }\ncode = 417\nword = 'tuna'\n";
        text += &self.rooms();
        text += &self.things();
        text += &self.verbs();
        for _ in 0..1 + self.below(2) {
            text += &self.rule(Purpose::Any);
        }
        text += &self.rule(Purpose::Light);
        if self.one_in(4) {
            self.inputs = &[];
            text += &format!("[[events]]\nwhen = 'lit and {}'\ndo = 'win'\n", self.goal());
        } else {
            text += &self.rule(Purpose::Win);
        }
        text + &self.event()
    }

    fn event(&mut self) -> String {
        self.inputs = &[];
        let deadline = format!("turns >= {}", 2 + self.below(2));
        let (condition, script) = match self.below(8) {
            0 => (self.boolean(1), self.script()),
            1 => (deadline, self.statement(0)),
            2 => (deadline, "lose".into()),
            _ => return String::new(),
        };
        format!("[[events]]\nwhen = '{condition}'\ndo = '{script}'\n")
    }

    /// A condition for winning. One that is wholly random can seldom be met, or is met at once.
    fn goal(&mut self) -> String {
        match self.below(5) {
            0 => self.boolean(1),
            1 | 2 => format!("not shut and {}", self.boolean(0)),
            3 => format!("not shut and (lit or {})", self.boolean(0)),
            _ => format!("lit and (not shut or {})", self.boolean(0)),
        }
    }

    fn rooms(&mut self) -> String {
        // A second room multiplies the states by the places of each thing.
        if self.has_coins || self.things.contains(&"jug") || self.one_in(3) {
            return "[rooms.hall]\n[rooms.vault]\n".into();
        }
        let back = if self.one_in(4) {
            ""
        } else {
            "exits.south = 'hall'\n"
        };
        let dark = if self.one_in(6) {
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
        let name = self.pick(&[
            "cup",
            "cup",
            "{if lit}hot{else}cold{end} cup",
            "jug",
            "red jug",
        ]);
        let mut text =
            format!("[items]\ncup = {{ in = 'hall', name = '{name}', props = {{ mark = 2 }} }}\n");
        let lid = if self.one_in(6) {
            ", openable = true"
        } else {
            ""
        };
        text += &format!("bin = {{ in = 'hall', fixed = true, container = true{lid} }}\n");
        if self.things.contains(&"jug") {
            let extra = self.pick(&[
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
            let count = self.pick(&["2", "2", "16"]);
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
            let (insists, other) = (self.one_in(2), self.pick(&["no", "*"]));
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
        let (first, second) = (self.pick(&plain), self.pick(&plain));
        let tweak = self.pick(&[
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
        let thing = self.pick(&self.things.clone());
        match self.below(11) {
            0..=3 if self.has_coins => (
                self.pick(&["give coin troll", "give coin troll", "drop coin"])
                    .into(),
                &["amount"],
            ),
            0 | 1 => (self.pick(&["zap", "fizz", "pray"]).into(), &[]),
            2 | 3 => (
                self.pick(&["tweak", "pull", "take", "drop"]).into(),
                &["noun"],
            ),
            4 | 5 => (
                format!("{} {thing}", self.pick(&["tweak", "pull", "take"])),
                &["noun"],
            ),
            6 | 7 => ("set bin".into(), &["number"]),
            8 if self.has_troll => (
                self.pick(&["ask troll \"bridge\"", "order troll"]).into(),
                &["typed"],
            ),
            _ => (
                self.pick(&["say", "say", "say \"pike\""]).into(),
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
        if self.one_in(2) {
            text += &format!("when = '{}'\n", self.boolean(1));
        }
        if purpose == Purpose::Light {
            return text + "do = 'lit = true'\n";
        }
        self.may_draw = true;
        text += &match self.below(8) {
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
