//! The features with knowledge, topics and questions.

use super::Story;

impl Story {
    /// Declares the debt, and some way to learn of it.
    fn need_subject(&mut self) {
        if self.draft.has("subjects.debt") {
            return;
        }
        self.draft.set_text("subjects.debt", "name", "the debt");
        self.draft.set_text("subjects.debt", "words", "loan");
        if self.dice.one_in(2) {
            self.command_to("learn debt");
        } else {
            let fields = self.reaction("learn debt");
            self.add_topic(&format!("words = 'weather', {fields}"));
        }
        self.conditions.extend(["knows(debt)", "not knows(debt)"]);
        self.statements.push("learn debt");
    }

    fn add_topic(&mut self, fields: &str) {
        self.need_bob();
        self.draft.push("npcs.bob", "topics", fields);
    }

    /// The fields of a topic or a choice that runs `script`, perhaps only once or only at some times.
    fn reaction(&mut self, script: &str) -> String {
        let limit = match self.dice.below(5) {
            0 => "once = true, ".into(),
            1 => format!("when = '{}', ", self.condition()),
            _ => self.during().map_or(String::new(), |during| during + ", "),
        };
        format!("{limit}do = '{script}'")
    }

    fn reaction_with_effect(&mut self) -> String {
        let effect = self.effect();
        self.reaction(effect)
    }

    pub(super) fn add_subject(&mut self) {
        self.need_subject();
        let fields = self.reaction_with_effect();
        self.add_topic(&format!("about = 'debt', {fields}"));
        match self.dice.below(5) {
            0 => {
                self.need_vault();
                self.need_key();
                let (about, fields) = (
                    self.dice.pick(&["key", "vault"]),
                    self.reaction_with_effect(),
                );
                self.add_topic(&format!("about = '{about}', {fields}"));
                self.conditions.push("knows(key)");
            }
            1 => {
                let fields = self.reaction_with_effect();
                self.add_topic(&format!("words = '*', {fields}"));
            }
            2 => {
                let (condition, effect) = (self.condition(), self.effect());
                self.draft.rule(
                    "ask bob debt",
                    &format!("when = '{condition}'\ndo = '{effect}'"),
                );
            }
            _ => {}
        }
    }

    pub(super) fn add_known_slot(&mut self) {
        self.declare_verb("ponder", "ponder {known}");
        let on = match self.dice.below(3) {
            0 => {
                self.need_vault();
                self.conditions.push("knows(vault)");
                "ponder vault"
            }
            1 => {
                self.need_vault();
                self.need_key();
                self.statements.push("learn key");
                "ponder key"
            }
            _ => {
                self.need_subject();
                "ponder debt"
            }
        };
        let (guard, effect) = (self.guard(), self.effect());
        self.draft
            .rule(on, &format!("when = '{guard}'\ndo = '{effect}'"));
        if self.dice.one_in(3) {
            let effect = self.effect();
            self.draft
                .rule("ponder", &format!("when = 'noun.room'\ndo = '{effect}'"));
        }
    }

    pub(super) fn add_topic_for_each(&mut self) {
        let fields = self.fields_for_each();
        self.add_topic(&fields);
    }

    /// The fields of a topic or a choice that stands for each member of a set.
    fn fields_for_each(&mut self) -> String {
        self.need_key();
        if !self.draft.has("items.cup") {
            self.draft.set_text("items.cup", "in", "hall");
            self.draft.set("items.cup", "fixed", true);
        }
        let set = self.dice.pick(&[
            "contents(player)",
            "[key, cup]",
            "[key, cup] where x in hall",
        ]);
        let script = format!(
            "if x == key {{ {} }} else {{ {} }}",
            self.effect(),
            self.effect()
        );
        let once = self.dice.one_in(2);
        format!("each = 'x in {set}', label = 'Mention {{the x}}', once = {once}, do = '{script}'")
    }

    pub(super) fn add_questions(&mut self) {
        self.add_way_to_be_asked();
        let has_follow_up = self.dice.one_in(2);
        let then = if has_follow_up { ", then = 'sure'" } else { "" };
        let fields = self.reaction_with_effect();
        self.add_choice(
            "riddle",
            &format!("label = 'Agree', words = 'yes', {fields}{then}"),
        );
        let other = match self.dice.below(6) {
            0 => self.fields_for_each(),
            1 => format!("words = '*', {}", self.reaction_with_effect()),
            2 => format!("words = 'pike', {}", self.reaction_with_effect()),
            _ => format!("label = 'Demur', {}", self.reaction_with_effect()),
        };
        self.add_choice("riddle", &other);
        if self.dice.one_in(2) {
            self.draft.set("questions.riddle", "stays", true);
            if !self.dice.one_in(4) {
                self.add_choice("riddle", "label = 'Enough', leaves = true, say = 'Good.'");
            }
        }
        self.add_manners("riddle");
        if has_follow_up {
            let fields = self.reaction_with_effect();
            self.add_choice("sure", &format!("label = 'Quite', {fields}"));
            let then = self.dice.pick(&["", ", then = 'riddle'"]);
            self.add_choice("sure", &format!("label = 'Hardly', say = 'Oh.'{then}"));
            self.add_manners("sure");
        }
        self.statements.push("ask riddle");
    }

    fn add_way_to_be_asked(&mut self) {
        match self.dice.below(4) {
            0 => {
                let fields = self.reaction("say \"Hm.\"");
                self.add_topic(&format!("words = 'bridge', {fields}, then = 'riddle'"));
            }
            1 => {
                let (condition, once) = (self.condition(), !self.dice.one_in(3));
                self.draft.event(&format!(
                    "when = '{condition}'\nonce = {once}\ndo = 'ask riddle'"
                ));
            }
            _ => self.command_to("ask riddle"),
        }
    }

    fn add_choice(&mut self, question: &str, fields: &str) {
        self.draft
            .push(&format!("questions.{question}"), "choices", fields);
    }

    /// Decides whether a question takes a turn, and what other commands do to it.
    fn add_manners(&mut self, question: &str) {
        let table = format!("questions.{question}");
        self.draft.set_text(&table, "say", "Well?");
        self.draft.set(&table, "free", self.dice.one_in(3));
        match self.dice.below(4) {
            0 => self.draft.set(&table, "insist", true),
            1 => {
                let guard = self.guard();
                self.draft.set_text(&table, "while", guard);
            }
            _ => {}
        }
    }
}
