//! Tiny random worlds. Their conditions, texts and scripts are derived from the script grammar, type by type.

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
            text += &self.rule(false);
        }
        let wins_by_event = self.one_in(3);
        if !wins_by_event {
            text += &self.rule(true);
        }
        self.inputs = &[];
        if wins_by_event {
            text += &format!(
                "[[events]]\nwhen = '{} and {}'\ndo = 'win'\n",
                self.boolean(1),
                self.boolean(0)
            );
        }
        match self.below(6) {
            0 => {
                text += &format!(
                    "[[events]]\nwhen = '{}'\ndo = '{}'\n",
                    self.boolean(1),
                    self.script()
                )
            }
            1 => {
                text += &format!(
                    "[[events]]\nwhen = 'turns >= {}'\ndo = '{}'\n",
                    2 + self.below(2),
                    self.statement(0)
                )
            }
            2 => {
                text += &format!(
                    "[[events]]\nwhen = 'turns >= {}'\ndo = 'lose'\n",
                    2 + self.below(2)
                )
            }
            _ => {}
        }
        text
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

    fn rule(&mut self, wins: bool) -> String {
        let thing = self.pick(&self.things.clone());
        let (on, inputs): (String, &[&str]) = match self.below(11) {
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
        };
        self.inputs = inputs;
        let mut text = format!("[[rules]]\non = '{on}'\n");
        if wins || !self.one_in(3) {
            text += &format!("when = '{}'\n", self.boolean(1));
        }
        self.may_draw = true;
        text += &match self.below(8) {
            _ if wins => "do = 'win'\n".into(),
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

    fn script(&mut self) -> String {
        let first = self.statement(1);
        if self.one_in(3) {
            format!("if true {{ {first} }}; {}", self.statement(0))
        } else {
            first
        }
    }

    fn statement(&mut self, depth: usize) -> String {
        match self.below(15) {
            0 | 1 => format!("{} = {}", self.pick(&["lit", "shut"]), self.boolean(0)),
            2 => format!(
                "level {} {}",
                self.pick(&["=", "+=", "-="]),
                self.integer(depth)
            ),
            3 => format!(
                "word = {}",
                self.pick(&["\"pike\"", "cup.name", "\"{if lit}eel{else}cod{end}\""])
            ),
            4 => format!("code = {}", self.pick(&["9", "level + 20"])),
            5 => format!(
                "move cup to {}",
                self.pick(&["bin", "vault", "player", "nowhere"])
            ),
            6 if depth > 0 => {
                format!(
                    "if {} {{ {} }} else {{ {} }}",
                    self.boolean(1),
                    self.statement(0),
                    self.statement(0)
                )
            }
            7 if depth > 0 && self.may_draw => format!("if chance(50) {{ {} }}", self.statement(0)),
            8 | 9 if self.has_question => "ask riddle".into(),
            8 if self.inputs.contains(&"amount") => "remove noun".into(),
            10 if depth > 0 && self.one_in(2) => {
                "for it in contents(player) { move it to bin }".into()
            }
            11 if self.one_in(2) => "lose".into(),
            12 if self.one_in(3) => "level = 2 / level".into(),
            _ => format!("{} = true", self.pick(&["lit", "shut"])),
        }
    }

    fn boolean(&mut self, depth: usize) -> String {
        let comparison = self.pick(&["==", "==", "!=", "<", ">="]);
        if depth > 0 && self.one_in(3) {
            return format!(
                "({} {} {})",
                self.boolean(depth - 1),
                self.pick(&["and", "and", "or"]),
                self.boolean(0)
            );
        }
        if self.brings("number") {
            let input = self.pick(&["number", "number", "number", "number + 1"]);
            return format!(
                "{input} {comparison} {}",
                if self.one_in(2) {
                    "code".into()
                } else {
                    self.integer(1)
                }
            );
        }
        if self.brings("amount") {
            return format!(
                "amount {comparison} {}",
                if self.one_in(2) {
                    "15".into()
                } else {
                    self.integer(1)
                }
            );
        }
        if self.brings("typed") {
            return format!("typed {} {}", self.pick(&["==", "==", "!="]), self.text());
        }
        match self.below(9) {
            0 | 1 => self.pick(&["lit", "shut", "not lit", "not shut"]).into(),
            2 => format!(
                "{} {comparison} {}",
                self.pick(&["level", "level", "cup.mark"]),
                self.integer(depth)
            ),
            3 => format!("{}has({})", self.pick(&["", "", "not "]), self.thing()),
            4 => format!(
                "{} in {}",
                self.thing(),
                self.pick(&["bin", "hall", "player"])
            ),
            5 if self.things.contains(&"jug") => "(has(cup) and has(jug))".into(),
            6 => format!(
                "{} {} \"\"",
                self.pick(&["list(bin)", "list(player)"]),
                self.pick(&["==", "!="])
            ),
            7 => format!(
                "{} {} {}",
                self.text(),
                self.pick(&["==", "!="]),
                self.text()
            ),
            _ => self
                .pick(&["lit", "not shut", "cup.name == \"hot cup\""])
                .into(),
        }
    }

    fn integer(&mut self, depth: usize) -> String {
        match self.below(7) {
            0 if depth > 0 => format!(
                "({} {} {})",
                self.integer(0),
                self.pick(&["+", "-"]),
                self.integer(0)
            ),
            1 => "level".into(),
            2 => "cup.mark".into(),
            3 if self.has_coins => "count(coin)".into(),
            _ => self.below(4).to_string(),
        }
    }

    fn text(&mut self) -> String {
        self.pick(&[
            "word",
            "word",
            "\"pike\"",
            "\"tuna\"",
            "\"bridge\"",
            "cup.name",
            "bin.name",
            "\"{word}\"",
        ])
        .into()
    }

    fn thing(&mut self) -> &'static str {
        if self.inputs.contains(&"noun") && self.one_in(2) {
            "noun"
        } else {
            self.pick(&self.things.clone())
        }
    }
}
