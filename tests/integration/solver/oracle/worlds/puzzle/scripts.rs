//! Random conditions, texts and scripts, derived from the script grammar type by type.

use super::Generator;

impl Generator {
    pub(super) fn script(&mut self) -> String {
        let first = self.statement(1);
        if self.dice.one_in(3) {
            format!("if true {{ {first} }}; {}", self.statement(0))
        } else {
            first
        }
    }

    pub(super) fn statement(&mut self, depth: usize) -> String {
        if self.has_kinds && self.dice.one_in(2) {
            return if self.dice.one_in(2) {
                self.statement_on_things()
            } else {
                self.statement_on_sets(depth)
            };
        }
        match self.dice.below(15) {
            0 | 1 => format!("{} = {}", self.dice.pick(&["lit", "shut"]), self.boolean(0)),
            2 => format!(
                "level {} {}",
                self.dice.pick(&["=", "+=", "-="]),
                self.integer(depth)
            ),
            3 => format!(
                "word = {}",
                self.dice
                    .pick(&["\"pike\"", "cup.name", "\"{if lit}eel{else}cod{end}\""])
            ),
            4 => format!("code = {}", self.dice.pick(&["9", "level + 20"])),
            5 => format!(
                "move cup to {}",
                self.dice.pick(&["bin", "vault", "player", "nowhere"])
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
            10 if depth > 0 && self.dice.one_in(2) => {
                "for it in contents(player) { move it to bin }".into()
            }
            11 if self.dice.one_in(2) => "lose".into(),
            12 if self.dice.one_in(3) => "level = 2 / level".into(),
            _ => "shut = true".into(),
        }
    }

    pub(super) fn boolean(&mut self, depth: usize) -> String {
        let comparison = self.dice.pick(&["==", "==", "!=", "<", ">="]);
        if depth > 0 && self.dice.one_in(3) {
            return format!(
                "({} {} {})",
                self.boolean(depth - 1),
                self.dice.pick(&["and", "and", "or"]),
                self.boolean(0)
            );
        }
        if self.brings("number") {
            let input = self.dice.pick(&[
                "number",
                "number",
                "number",
                "number",
                "number",
                "number + 1",
            ]);
            return format!(
                "{input} {comparison} {}",
                if self.dice.one_in(2) {
                    "code".into()
                } else {
                    self.integer(1)
                }
            );
        }
        if self.brings("amount") {
            return format!(
                "amount {comparison} {}",
                if self.dice.one_in(2) {
                    "15".into()
                } else {
                    self.integer(1)
                }
            );
        }
        if self.brings("typed") {
            return format!(
                "typed {} {}",
                self.dice.pick(&["==", "==", "!="]),
                self.text()
            );
        }
        if self.has_kinds && self.dice.one_in(2) {
            return if self.dice.one_in(2) {
                self.condition_on_things()
            } else {
                self.condition_on_sets()
            };
        }
        match self.dice.below(9) {
            0 | 1 => self
                .dice
                .pick(&["lit", "shut", "not lit", "not shut"])
                .into(),
            2 => format!(
                "{} {comparison} {}",
                self.dice.pick(&["level", "level", "cup.mark"]),
                self.integer(depth)
            ),
            3 => format!("{}has({})", self.dice.pick(&["", "", "not "]), self.thing()),
            4 => format!(
                "{} in {}",
                self.thing(),
                self.dice.pick(&["bin", "hall", "player"])
            ),
            5 if self.things.contains(&"jug") => "(has(cup) and has(jug))".into(),
            6 => format!(
                "{} {} \"\"",
                self.dice.pick(&["list(bin)", "list(player)"]),
                self.dice.pick(&["==", "!="])
            ),
            7 => format!(
                "{} {} {}",
                self.text(),
                self.dice.pick(&["==", "!="]),
                self.text()
            ),
            _ => self
                .dice
                .pick(&["lit", "not shut", "cup.name == \"hot cup\""])
                .into(),
        }
    }

    fn integer(&mut self, depth: usize) -> String {
        match self.dice.below(7) {
            0 if depth > 0 => format!(
                "({} {} {})",
                self.integer(0),
                self.dice.pick(&["+", "-"]),
                self.integer(0)
            ),
            1 => "level".into(),
            2 => "cup.mark".into(),
            3 if self.has_coins => "count(coin)".into(),
            _ => self.dice.below(4).to_string(),
        }
    }

    fn text(&mut self) -> String {
        self.dice
            .pick(&[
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

    pub(super) fn thing(&mut self) -> &'static str {
        if self.inputs.contains(&"noun") && self.dice.one_in(2) {
            "noun"
        } else {
            self.dice.pick(&self.things.clone())
        }
    }
}
