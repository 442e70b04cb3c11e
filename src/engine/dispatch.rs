//! Takes one action through the rules, in the order that the manual gives.

use super::{Action, Engine, Flow, Noun, Output, Sense, Stop, Trace, Verdict};
use crate::world::words::phrase;
use crate::world::{Access, Id, Quality, Rule, RuleKind, Stock, Trigger};

impl<'w> Engine<'w> {
    /// Steps 1 to 3 of a command. Returns the action with its nouns where they have ended up.
    pub(super) fn perform(&mut self, action: Action) -> Flow<Action> {
        self.acting(action, |engine| {
            if engine.prepare_nouns()? {
                engine.apply_rules()
            } else {
                Ok(())
            }
        })
    }

    fn apply_rules(&mut self) -> Flow {
        let (Some(verb), [noun, second]) = (self.action.verb, self.action.nouns) else {
            return Ok(());
        };
        let rules = self.world.rules.candidates(verb, noun.id, second.id);
        let Some(decider) = self.first_match(&rules, |kind| matches!(kind, RuleKind::Instead))?
        else {
            return self.refuse_by_default(verb);
        };
        if !self.rule(decider).from_library {
            return self.fire(decider);
        }
        let report = self.first_match(&rules, |kind| matches!(kind, RuleKind::Report(_)))?;
        self.carry_out(decider, report)?;
        for &index in &rules {
            if matches!(self.rule(index).kind, RuleKind::After) && self.matches(index)? {
                self.fire(index)?;
            }
        }
        Ok(())
    }

    fn acting(&mut self, action: Action, steps: impl FnOnce(&mut Self) -> Flow) -> Flow<Action> {
        self.about(action, |engine| {
            engine.scoped(steps)?;
            Ok(std::mem::take(&mut engine.action))
        })
    }

    fn rule(&self, index: u32) -> &'w Rule {
        &self.world.rules.all[index as usize]
    }

    fn refuse_by_default(&mut self, verb: usize) -> Flow {
        match &self.world.verbs[verb].default {
            Some(refusal) => self.refuse_with(refusal),
            None => self.refuse(Stock::NothingHappens, &[]),
        }
    }

    /// Step 1. It is false if a rule did something else in place of taking a thing that must be held.
    fn prepare_nouns(&mut self) -> Flow<bool> {
        if std::mem::take(&mut self.record.shortcuts.assumes_access) {
            return Ok(true);
        }
        for slot in 0..2 {
            self.check_access(self.action.nouns[slot], self.action.access[slot])?;
        }
        for slot in 0..2 {
            let noun = self.action.nouns[slot];
            if self.action.access[slot] != Access::Held
                || noun.id == Id::NOWHERE
                || self.is_held_by(noun, Id::PLAYER)
            {
                continue;
            }
            if !self.world.settings.implicit_actions {
                return self.refuse(Stock::NotHeld, &[noun.into()]);
            }
            self.implicitly(
                Stock::FirstTaking,
                Action::new(self.world.grammar.jobs.take, noun),
                true,
            )?;
            if !self.is_in(noun.id, Id::PLAYER) {
                return Ok(false);
            }
            self.action.nouns[slot].pile = if noun.is_pile() {
                Id::PLAYER
            } else {
                Id::NOWHERE
            };
        }
        Ok(true)
    }

    fn check_access(&mut self, noun: Noun, access: Access) -> Flow {
        let sense = if matches!(access, Access::Seen | Access::Npc) {
            Sense::Sight
        } else {
            Sense::Touch
        };
        if noun.id == Id::NOWHERE {
            return Ok(());
        }
        if self.world.thing(noun.id).is_none() || !self.perceives(noun, sense)? {
            let is_seen = !self.record.quiet
                && sense == Sense::Touch
                && self.perceives(noun, Sense::Sight)?;
            return self.refuse(
                if is_seen {
                    Stock::CannotReach
                } else {
                    Stock::CannotSee
                },
                &[noun.into()],
            );
        }
        if access == Access::Npc && !self.world.has(noun.id, Quality::Npc) {
            return self.refuse(Stock::NotAPerson, &[noun.into()]);
        }
        Ok(())
    }

    /// Does `action` on the way to another, saying `notice` in place of the library's words.
    pub(super) fn implicitly(&mut self, notice: Stock, action: Action, checks_reach: bool) -> Flow {
        self.tell(notice, &[action.nouns[0].into()])?;
        let outer = (std::mem::replace(&mut self.hushed, true), self.hushed_at);
        let result = if checks_reach {
            self.perform(action)
        } else {
            self.acting(action, Self::apply_rules)
        };
        (self.hushed, self.hushed_at) = outer;
        result.map(drop)
    }

    fn first_match(&mut self, rules: &[u32], wanted: fn(&RuleKind) -> bool) -> Flow<Option<u32>> {
        for &index in rules {
            if wanted(&self.rule(index).kind) && self.matches(index)? {
                return Ok(Some(index));
            }
        }
        Ok(None)
    }

    fn matches(&mut self, index: u32) -> Flow<bool> {
        let rule = self.rule(index);
        self.spend(rule.triggers.len())?;
        let verdict = match () {
            () if !rule.triggers.iter().any(|trigger| self.is_about(trigger)) => {
                Verdict::OtherValues
            }
            () if self.running.contains(&index) => Verdict::Running,
            () if self.has_retired(&rule.reaction) => Verdict::Retired,
            () if !self.condition_holds(&rule.reaction)? => Verdict::ConditionFalse,
            () => Verdict::Fired,
        };
        self.record.note(Trace::Rule(index, verdict));
        Ok(verdict == Verdict::Fired)
    }

    fn is_about(&self, trigger: &Trigger) -> bool {
        let (action, world) = (&self.action, self.world);
        let is_typed = |text: &str| {
            action
                .typed
                .as_ref()
                .is_some_and(|typed| world.words.same(text, &phrase(typed)))
        };
        action.verb.is_some_and(|verb| {
            trigger
                .verb
                .map_or(!world.verbs[verb].free, |wanted| wanted == verb)
        }) && trigger.noun.is_none_or(|noun| noun == action.nouns[0].id)
            && trigger
                .second
                .is_none_or(|second| second == action.nouns[1].id)
            && trigger
                .direction
                .is_none_or(|direction| Some(direction) == action.direction)
            && trigger
                .number
                .is_none_or(|number| Some(number) == action.number)
            && trigger.text.as_deref().is_none_or(is_typed)
    }

    fn fire(&mut self, index: u32) -> Flow {
        let rule = self.rule(index);
        self.running.push(index);
        self.remember(&rule.reaction);
        let result = if rule.from_library {
            self.block(&rule.reaction.body)
        } else {
            self.run(&rule.reaction.body)
        };
        self.running.pop();
        result
    }

    /// Runs the library's rule, in the words of the `report` rule if there is one.
    fn carry_out(&mut self, stock: u32, report: Option<u32>) -> Flow {
        let Some((rule, RuleKind::Report(words))) =
            report.map(|index| (self.rule(index), &self.rule(index).kind))
        else {
            return self.fire(stock);
        };
        let start = self.record.output.len();
        let outer = (
            std::mem::replace(&mut self.hushed, true),
            self.hushed_at.take(),
        );
        let result = self.fire(stock);
        let at = self.hushed_at.unwrap_or(start);
        (self.hushed, self.hushed_at) = outer;
        if let Ok(()) | Err(Stop::Ended) = result {
            self.remember(&rule.reaction);
            let later: Vec<Output> = self.record.output.split_off(at);
            self.blaming(rule.reaction.span, |engine| engine.narrate(words))?;
            self.record.output.extend(later);
        }
        result
    }

    /// Whether a noun is one that the verb `fits`, and that its slot can take.
    pub fn fits(&mut self, action: &Action, slot: usize) -> Flow<bool> {
        let Some(verb) = action.verb.map(|verb| &self.world.verbs[verb]) else {
            return Ok(true);
        };
        let noun = action.nouns[slot];
        if action.access[slot] == Access::Npc && !self.world.has(noun.id, Quality::Npc) {
            return Ok(false);
        }
        match &verb.fits[slot] {
            None if action.access[slot] == Access::Held => Ok(self.is_held_by(noun, Id::PLAYER)),
            None => Ok(true),
            fits => {
                self.looking(|engine| engine.about(action.clone(), |engine| engine.holds(fits)))
            }
        }
    }

    /// The pile within reach that `try` means by the counted thing in `slot`.
    pub(super) fn likeliest_pile(&mut self, action: &Action, slot: usize) -> Flow<Option<Id>> {
        let (top, mut action) = (self.ceiling(Sense::Sight)?, action.clone());
        let mut found = None;
        for pile in self.piles_near(action.nouns[slot].id, top)? {
            action.nouns[slot] = pile;
            if self.perceives(pile, Sense::Sight)? {
                if self.fits(&action, slot)? {
                    return Ok(Some(pile.pile));
                }
                found = found.or(Some(pile.pile));
            }
        }
        Ok(found)
    }
}
