//! The features that are common ways of using `turns`, luck and health.

use super::Story;

impl Story {
    /// Adds something that can happen only every second or third turn.
    pub(super) fn add_rhythm(&mut self) {
        self.has_timer = true;
        let (period, condition) = self.dice.pick(&[
            (2, "turns % 2 == 0"),
            (2, "turns % 2 == 1"),
            (3, "turns % 3 == 0"),
            (3, "turns % 3 != 1"),
        ]);
        self.horizon.turn_period = period;
        if self.dice.one_in(3) {
            let (guard, effect) = (self.guard(), self.effect());
            self.draft.event(&format!(
                "when = '{condition} and {guard}'\ndo = '{effect}'"
            ));
            self.conditions.push(condition);
        } else {
            self.command_when(&[condition]);
        }
    }

    /// Adds a var that holds the turn in which something is due.
    pub(super) fn add_due_turn(&mut self) {
        self.has_timer = true;
        self.draft.set("vars", "due", 0);
        let script = self
            .dice
            .pick(&["due = turns + 2", "due = turns + 2", "due = turns + 1"]);
        self.command_to(script);
        if self.dice.one_in(2) {
            let (guard, effect) = (self.guard(), self.effect());
            self.draft.event(&format!(
                "when = 'turns == due and {guard}'\ndo = '{effect}'"
            ));
            self.conditions.push("turns < due");
        } else {
            self.command_when(&["turns == due", "turns <= due", "(due > 0 and turns >= due)"]);
        }
        self.statements.push(script);
    }

    /// Adds a code that is drawn as the game opens.
    pub(super) fn add_code(&mut self) {
        self.draft.set("vars", "code", 0);
        let draw = self.dice.pick(&[
            "code = random(1, 2)",
            "code = random(1, 3)",
            "code = random(7, 9)",
        ]);
        self.draft.set_text("world", "on_start", draw);
        self.declare_verb("tapcode", "tapcode {number}");
        let right = self.effect();
        self.draft.rule(
            "tapcode",
            &format!("when = 'number == code'\ndo = '{right}'"),
        );
        if self.dice.one_in(2) {
            let wrong = self.effect();
            self.draft.rule("tapcode", &format!("do = '{wrong}'"));
        }
        // With this, some openings may be lost from the start.
        if self.dice.one_in(3) {
            self.conditions.push("code % 2 == 1");
        }
    }

    pub(super) fn add_chance(&mut self) {
        let (lucky, unlucky) = (self.effect(), self.effect());
        match self.dice.below(4) {
            0 => {
                let guard = self.guard();
                self.draft
                    .event(&format!("when = '{guard} and chance(50)'\ndo = '{lucky}'"));
            }
            1 => self.command_to(&format!("if chance(50) {{ {lucky} }}")),
            2 => self.command_to(&format!(
                "if random(1, 3) == 2 {{ {lucky} }} else {{ {unlucky} }}"
            )),
            _ => self.command_to(&format!("if chance(50) {{ {lucky} }} else {{ {unlucky} }}")),
        }
    }

    pub(super) fn add_health(&mut self) {
        // An event that takes health in each turn is a count of turns.
        self.has_timer = true;
        self.draft.set("player", "health", 2 + self.dice.below(2));
        let effect = self.effect();
        match self.dice.below(3) {
            0 => {
                self.need_bob();
                self.draft.set("npcs.bob", "health", 2 + self.dice.below(2));
                self.draft.set("npcs.bob", "damage", 1);
                self.draft.set_text("npcs.bob", "on_defeat", effect);
            }
            1 => {
                let condition = self.condition();
                self.draft
                    .event(&format!("when = '{condition}'\ndo = 'health -= 1'"));
                self.command_to(effect);
            }
            _ => self.command_to(&format!("health -= 1; {effect}")),
        }
        match self.dice.below(4) {
            0 => self.command_to("health += 1"),
            1 if !self.draft.has("rooms.vault") => {
                self.draft.set_text("items.bun", "in", "hall");
                self.draft.set("items.bun", "edible", true);
                self.draft.set("items.bun", "heals", 2);
            }
            _ => {}
        }
        self.conditions.push(self.dice.pick(&[
            "health >= 2",
            "health == 1",
            "health == max_health",
        ]));
        self.statements.push("health -= 1");
    }
}
