//! The features in which Bob acts: actions, orders, goals, schedules and wandering, and a door for him to open.

use super::Story;
use crate::solver::oracle::key::DAY;

impl Story {
    pub(super) fn add_npc_actions(&mut self) {
        self.need_bob();
        self.need_key();
        let mut actions = vec!["take key", "take key", "drop key", "give key player"];
        if self.draft.has("rooms.vault") {
            actions.extend(["go north", "go south"]);
        }
        let (first, second) = (self.dice.pick(&actions), self.dice.pick(&actions));
        let script = match self.dice.below(4) {
            0 => format!("if try bob, {first} {{ {} }}", self.effect()),
            1 => format!("if not try bob, {first} {{ {} }}", self.effect()),
            2 => format!("try bob, {first}; try bob, {second}"),
            _ => format!("try bob, {first}"),
        };
        if self.dice.one_in(4) {
            let condition = self.condition();
            self.draft
                .event(&format!("when = '{condition}'\ndo = '{script}'"));
        } else {
            self.command_to(&script);
        }
        if self.dice.one_in(2) {
            self.command_to("try bob, give key player");
        }
        self.add_rule_by_bob(&["take key", "take key", "drop key", "give key"]);
        self.conditions.push("has(key, bob)");
    }

    /// Adds a rule on one of these `actions` that is about Bob, and perhaps about the player too.
    fn add_rule_by_bob(&mut self, actions: &[&str]) {
        let by = self
            .dice
            .pick(&["'bob'", "'bob'", "'npcs'", "'*'", "['bob', 'player']"]);
        let rest = match self.dice.below(6) {
            0 => format!("when = '{}'\nrefuse = 'No.'", self.condition()),
            1 => format!("once = true\ndo = '{}'", self.effect()),
            2 => {
                let who = self
                    .dice
                    .pick(&["ordered", "not ordered", "actor == bob", "sees(bob)"]);
                format!("when = '{who}'\nafter = '{}'", self.effect())
            }
            _ => format!("after = '{}'", self.effect()),
        };
        self.draft
            .rule(self.dice.pick(actions), &format!("by = {by}\n{rest}"));
    }

    pub(super) fn add_orders(&mut self) {
        self.need_bob();
        match self.dice.below(3) {
            0 => self.add_orders_to_walk(),
            1 => self.add_orders_to_fetch(),
            _ => self.add_order_with_own_verb(),
        }
        if self.dice.one_in(5) {
            self.draft.set("npcs.bob", "obeys", true);
        }
        if self.dice.one_in(4) {
            let condition = self.condition();
            self.draft.rule(
                "order bob",
                &format!("when = '{condition}'\nrefuse = 'No.'"),
            );
        }
    }

    fn add_orders_to_walk(&mut self) {
        self.need_vault();
        let verbs = self
            .dice
            .pick(&["['go']", "['go', 'wait']", "['go', 'take', 'unlock']"]);
        self.draft.set("npcs.bob", "obeys", verbs);
        self.add_rule_by_bob(&["go north", "go south", "go"]);
        self.conditions.extend(["bob in vault", "bob in hall"]);
    }

    fn add_orders_to_fetch(&mut self) {
        self.need_key();
        let verbs = self.dice.pick(&[
            "['take']",
            "['take', 'drop']",
            "['take', 'give']",
            "['take', 'drop', 'give']",
        ]);
        self.draft.set("npcs.bob", "obeys", verbs);
        if self.dice.one_in(2) {
            self.draft.rule("take key", "refuse = 'Too hot.'");
        }
        if self.dice.one_in(2) {
            self.draft.rule("give key bob", "do = 'move key to bob'");
        }
        // A second thing lets an order be a list.
        if !self.draft.has("rooms.vault") && self.dice.one_in(3) {
            self.draft.set_text("items.cup", "in", "hall");
            self.conditions.push("(has(key, bob) and has(cup, bob))");
        }
        self.add_rule_by_bob(&["take key", "take", "drop key"]);
        self.conditions.push("has(key, bob)");
    }

    fn add_order_with_own_verb(&mut self) {
        let (guard, effect) = (self.guard(), self.effect());
        let verb = self.command(&format!("by = 'bob'\nwhen = '{guard}'\ndo = '{effect}'"));
        self.draft.set("npcs.bob", "obeys", format!("['{verb}']"));
    }

    pub(super) fn add_goal(&mut self) {
        self.need_bob();
        self.need_vault();
        let mut goals = vec!["bob.goal = hall", "bob.goal = player", "bob.goal = nowhere"];
        if self.draft.has("items.key") {
            goals.push("bob.goal = key");
        } else if self.dice.one_in(4) {
            // A third room makes a walk last for two turns.
            self.add_exit("vault", "north", "attic", "true");
            self.add_exit("attic", "south", "vault", "true");
            goals = vec!["bob.goal = attic"];
        }
        self.command_to("bob.goal = vault");
        let other_goal = self.dice.pick(&goals);
        if !self.dice.one_in(3) {
            self.command_to(other_goal);
        }
        self.statements.push(other_goal);
        if self.dice.one_in(2) {
            self.add_rule_by_bob(&["go north", "go south"]);
        }
        self.command_when(&["bob in vault", "not sees(bob)", "bob.goal == nowhere"]);
    }

    /// Adds a schedule with no times.
    pub(super) fn add_schedule(&mut self) {
        self.need_bob();
        for _ in 0..2 + self.dice.below(2) {
            let wait = if self.dice.one_in(3) {
                format!("when = '{}', ", self.condition())
            } else {
                self.during().map_or(String::new(), |during| during + ", ")
            };
            self.add_step(&wait);
        }
        self.draft
            .set("npcs.bob", "schedule_repeats", self.dice.one_in(2));
    }

    /// Adds a schedule with times, which all fall within a day of the start.
    pub(super) fn add_timetable(&mut self) {
        self.need_bob();
        self.need_clock();
        let first = self.dice.pick(&["12:00", "13:00", "18:00"]);
        self.add_step(&format!("at = '{first}', "));
        if self.dice.one_in(2) {
            let guard = self.guard();
            self.add_step(&format!("when = '{guard}', "));
        }
        if !self.dice.one_in(3) {
            let second = self.dice.pick(&["19:00", "0:00", "1:00"]);
            self.add_step(&format!("at = '{second}', "));
        }
        if self.dice.one_in(2) {
            self.draft.set("npcs.bob", "schedule_repeats", true);
            self.horizon.has_daily_schedule = true;
        } else {
            self.tell_minutes_apart_until(DAY + 60);
        }
    }

    /// `wait` has the fields that say what the step waits for.
    fn add_step(&mut self, wait: &str) {
        let mut fields = String::from(wait);
        if self.dice.one_in(2) {
            self.need_vault();
            let goal = self.dice.pick(&["vault", "vault", "hall"]);
            fields += &format!("go = '{goal}', ");
            self.conditions
                .push(self.dice.pick(&["bob in vault", "sees(bob)"]));
        }
        if self.dice.one_in(8) {
            fields += "once = true, ";
        }
        let script = if self.dice.one_in(4) {
            self.need_key();
            self.dice.pick(&[
                "try take key",
                "try take key",
                "try drop key",
                "try give key player",
            ])
        } else {
            self.effect()
        };
        self.draft
            .push("npcs.bob", "schedule", &format!("{fields}do = '{script}'"));
    }

    pub(super) fn add_wandering(&mut self) {
        self.need_bob();
        self.need_vault();
        let way = self.dice.pick(&[
            "route = ['hall', 'vault']",
            "route = ['hall', 'vault']",
            "follow = true",
            "rooms = [], chance = 50",
        ]);
        let guard = self.guard();
        self.draft.set(
            "npcs.bob",
            "wander",
            format!("{{ {way}, when = '{guard}' }}"),
        );
        self.command_when(&["bob in vault", "sees(bob)", "not sees(bob)"]);
    }

    pub(super) fn add_door(&mut self) {
        self.need_vault();
        self.need_key();
        self.draft.set("doors.gate", "between", "['hall', 'vault']");
        self.draft.set("doors.gate", "locked", !self.dice.one_in(4));
        self.draft.set_text("doors.gate", "key", "key");
        if self.dice.one_in(5) {
            self.draft.set("world", "implicit_actions", false);
        }
        // Bob takes the key and goes through, and may lock the gate behind him.
        if self.dice.one_in(3) {
            self.need_bob();
            self.command_to("try bob, take key; bob.goal = vault");
            if self.dice.one_in(2) {
                self.draft.rule(
                    "go north",
                    "by = 'bob'\nafter = 'try close gate; try lock gate key'",
                );
            }
        }
        self.command_when(&["here == vault", "here == vault", "gate.open"]);
        self.statements
            .push("gate.open = false; gate.locked = true");
    }
}
