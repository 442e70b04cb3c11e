//! Random sets, queries, loops, functions and scripts with parameters.

use super::Generator;

impl Generator {
    pub(super) fn callables(&mut self) -> String {
        let (test, condition, statement) =
            (self.test_of_member(), self.boolean(0), self.statement(0));
        let joint = self.dice.pick(&["and", "or"]);
        self.may_call = true;
        format!(
            "[functions]\nsuits = {{ takes = ['x: thing'], value = '{test} {joint} {condition}' }}\n\
             [scripts]\nvisit = {{ takes = ['x: thing', 'n: number'], do = 'if {test} {{ level = n }} else {{ {statement} }}' }}\n"
        )
    }

    fn set(&mut self) -> &'static str {
        self.dice.pick(&[
            "toy",
            "toy",
            "[cup, bin]",
            "contents(bin)",
            "contents(hall)",
            "all_in(player)",
            "parts(cup)",
        ])
    }

    /// A condition on `x`.
    fn test_of_member(&mut self) -> &'static str {
        self.dice.pick(&[
            "x.used",
            "not x.used",
            "has(x)",
            "x is toy",
            "x in hall",
            "not x.fixed",
        ])
    }

    fn selection(&mut self) -> String {
        format!("x in {} where {}", self.set(), self.test_of_member())
    }

    pub(super) fn statement_on_sets(&mut self, depth: usize) -> String {
        match self.dice.below(8) {
            0 => format!(
                "for x in toy where {} {{ {} }}",
                self.test_of_member(),
                self.dice.pick(&[
                    "x.used = true",
                    "move x to bin",
                    "if try take x { lit = true }"
                ])
            ),
            1 if self.may_call => format!("run visit({}, {})", self.toy(), self.dice.below(4)),
            2 if self.may_draw => self
                .dice
                .pick(&[
                    "level = pick(n in 0 to 2)",
                    "move pick(x in toy) to bin",
                    "shut = pick(x in toy).used",
                ])
                .into(),
            3 if self.may_draw => format!(
                "if not try gamble {{ if not chance(50) {{ {} }} }}",
                self.dice.pick(&["lit = true", "shut = true", "win"])
            ),
            4 | 5 if depth > 0 => format!(
                "if {}try {} {} {{ {} }}",
                self.dice.pick(&["", "not "]),
                self.dice.pick(&["take", "drop", "tweak"]),
                if self.dice.one_in(2) {
                    self.toy()
                } else {
                    "cup"
                },
                self.statement(0)
            ),
            6 => format!("level = count({})", self.selection()),
            _ => format!("mood = \"{}\"", self.dice.pick(&["calm", "wild", "wild"])),
        }
    }

    pub(super) fn condition_on_sets(&mut self) -> String {
        match self.dice.below(7) {
            0 => format!("{}any({})", self.dice.pick(&["", "not "]), self.selection()),
            1 => format!("count({}) == {}", self.selection(), self.dice.below(3)),
            2 => format!("first({}) == {}", self.selection(), self.toy()),
            3 => format!("sum(x in {}, x.mark) >= 2", self.set()),
            4 if self.may_call => format!("suits({})", self.thing()),
            5 => "(level is [1, 3])".into(),
            _ => format!("mood == \"{}\"", self.dice.pick(&["calm", "wild"])),
        }
    }
}
