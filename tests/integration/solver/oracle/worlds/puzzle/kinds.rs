//! Random kinds, regions, copies, parts and details, and the logic that is about them.

use super::Generator;

impl Generator {
    /// Copies and parts take the place of the jug and the coins, to keep the states few.
    pub(super) fn choose_things(&mut self) {
        self.things = vec!["cup", "bin"];
        self.has_coins = false;
        self.has_copies = self.dice.one_in(2);
        self.has_part = !self.has_copies && !self.dice.one_in(4);
    }

    pub(super) fn region(&mut self) -> String {
        let mut text = String::from("[kinds.indoors]\nprops.swept = false\n");
        if self.dice.one_in(3) {
            text += "on_leave = 'self.swept = true'\n";
        }
        text += "[rooms.hall]\nkind = 'indoors'\n";
        if self.dice.one_in(3) {
            text += "details = { sign = 'Keep out.' }\n";
        }
        if !self.has_copies && !self.has_part {
            text += &format!(
                "exits.north = {{ to = 'vault', when = '{}' }}\n",
                self.boolean(1)
            );
        }
        text + "[rooms.vault]\nkind = 'indoors'\nexits.south = 'hall'\n"
    }

    /// It goes on from the table of verbs.
    pub(super) fn kinds(&mut self) -> String {
        let mut text = String::from("gamble = { patterns = ['gamble'], default = 'No.' }\n");
        if self.has_copies {
            text += "splice = { patterns = ['splice {thing} with {thing}'], default = 'No.' }\n";
        }
        if self.dice.one_in(4) {
            text += "examine = { free = true }\n";
        }
        let extra = self.dice.pick(&[
            "",
            "fixed = true",
            "fixed = true",
            "fixed = true\nswitchable = true\nlight = true",
            "initial = 'A {self} lies in the dust.'",
            "wearable = true",
        ]);
        text += &format!(
            "[kinds.toy]\nprops.used = false\n{extra}\n[items.{}]\nkind = 'toy'\n",
            self.toy_name()
        );
        text += &if self.has_copies {
            let place = self.dice.pick(&[
                "in = 'hall'",
                "in = 'hall'",
                "in = 'hall'",
                "part_of = 'cup'",
            ]);
            format!("copies = 2\n{place}\n")
        } else if self.has_part {
            format!("part_of = '{}'\n", self.dice.pick(&["cup", "cup", "bin"]))
        } else {
            format!(
                "scenery = true\nin = '{}'\n",
                self.dice.pick(&["indoors", "vault"])
            )
        };
        // Three things to carry about would make too many states.
        if self.has_copies && !text.contains("fixed") && !text.contains("part_of") {
            text += "[[rules]]\non = 'take cup'\nrefuse = 'No.'\n";
        }
        if self.has_copies && self.dice.one_in(2) {
            text += "[[rules]]\non = 'tweak stub'\nwhen = 'noun.used'\nrefuse = 'Not again.'\n";
        }
        if self.dice.one_in(2) {
            text += "[[rules]]\non = 'tweak toy'\ndo = 'noun.used = true'\n";
        }
        if self.dice.one_in(6) {
            self.inputs = &[];
            let verbs = self.dice.pick(&["examine", "read", "examine, wait"]);
            text += &format!(
                "[[events]]\nwhen = 'verb is [{verbs}]'\ndo = '{}'\n",
                self.statement(0)
            );
        }
        text
    }

    fn toy_name(&self) -> &'static str {
        if self.has_copies { "stub" } else { "lid" }
    }

    /// One member of the kind `toy`.
    pub(super) fn toy(&mut self) -> &'static str {
        if self.has_copies {
            self.dice.pick(&["stub_1", "stub_2"])
        } else {
            "lid"
        }
    }

    pub(super) fn trigger_on_kind(&mut self) -> &'static str {
        if self.dice.one_in(3) {
            self.dice
                .pick(&["tweak toy", "pull toy", "take toy", "examine"])
        } else if self.has_copies {
            self.dice.pick(&[
                "pull stub",
                "pull stub_1",
                "pull stub_2",
                "drop stub_2",
                "put_in stub bin",
                "splice stub stub",
                "splice stub_1 stub_2",
                "splice stub_2 stub_1",
            ])
        } else {
            self.dice.pick(&["pull lid", "tweak lid", "push lid"])
        }
    }

    pub(super) fn statement_on_things(&mut self) -> String {
        let toy = self.toy();
        match self.dice.below(7) {
            0 => format!(
                "{toy}.part_of = {}",
                self.dice.pick(&["cup", "bin", "nowhere"])
            ),
            1 => format!("swap {toy} with {}", self.dice.pick(&["cup", "cup", "bin"])),
            2 => format!(
                "move {toy} to {}",
                self.dice.pick(&["player", "bin", "nowhere"])
            ),
            3 => format!(
                "hall.dark = {}",
                self.dice.pick(&["true", "not hall.dark", "shut"])
            ),
            4 if self.inputs.contains(&"noun") => "if noun is toy { noun.used = true }".into(),
            5 => "swap lit with shut".into(),
            _ => format!("{toy}.used = {}", self.dice.pick(&["true", "lit"])),
        }
    }

    pub(super) fn condition_on_things(&mut self) -> String {
        let toy = self.toy();
        let condition = match self.dice.below(7) {
            0 => format!(
                "{toy}.part_of == {}",
                self.dice.pick(&["cup", "bin", "nowhere"])
            ),
            1 => self
                .dice
                .pick(&["has(toy)", "sees(toy)", "count(toy) == 2"])
                .into(),
            2 => self
                .dice
                .pick(&["dark", "hall.dark", "hall.swept", "cup in indoors"])
                .into(),
            3 if self.inputs.contains(&"noun") => self
                .dice
                .pick(&["noun is toy", "noun.used", "noun.name == \"sign\""])
                .into(),
            4 => format!(
                "{toy} in {}",
                self.dice.pick(&["hall", "player", "[bin, cup]"])
            ),
            5 => "list(t in toy) == \"2 stubs\"".into(),
            _ => format!("{toy}.used"),
        };
        format!("({}{condition})", self.dice.pick(&["", "not "]))
    }
}
