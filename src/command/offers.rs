//! The commands that are worth trying now.

use std::collections::BTreeSet;

use super::Parser;
use crate::engine::{Action, Flow, Noun, Nouns, Sense};
use crate::world::{Access, Direction, Id, Role, Trigger};

impl Parser<'_, '_> {
    /// The ways out, what the library can do with the things in sight, and what the world's rules name.
    /// It holds no number or text that the player would have to find out.
    pub fn offers(&mut self) -> Flow<Vec<Action>> {
        let world = self.engine.world;
        let things: Nouns = self
            .sight()?
            .iter()
            .map(|&noun| Noun { amount: 1, ..noun })
            .collect();
        let here = self.engine.here()?;
        let exits = self.engine.known_exits(here)?;
        let go = |(direction, _): (Direction, Option<Id>)| Action {
            direction: Some(direction),
            ..self.blank(world.grammar.jobs.go)
        };
        let mut offers: Vec<Action> = exits.into_iter().map(go).collect();
        for &verb in &world.grammar.offered {
            self.offer_named(
                &Trigger {
                    verb: Some(verb),
                    ..Trigger::default()
                },
                &things,
                &mut offers,
            )?;
        }
        for subject in things.iter().map(|noun| noun.id).chain([Id::NOWHERE]) {
            for (rule, trigger) in world.rules.about(subject) {
                if !rule.only_refuses() {
                    self.offer_named(trigger, &things, &mut offers)?;
                }
            }
        }
        for &npc in &things {
            for topic in self.engine.listed(self.engine.topics(npc.id))? {
                let typed = Some(self.topic_words(npc.id, topic)?.into());
                offers.push(Action {
                    nouns: [npc, Noun::NONE],
                    typed,
                    ..self.blank(world.grammar.jobs.ask)
                });
            }
        }
        Ok(offers)
    }

    /// The words that can start a command, and those that name what is in sight.
    pub fn vocabulary(&mut self) -> Flow<(Vec<String>, Vec<String>)> {
        let world = self.engine.world;
        let directions =
            Direction::ALL.map(|direction| world.words.direction_name(direction).to_string());
        let verbs: BTreeSet<String> = world
            .grammar
            .public_words()
            .map(String::from)
            .chain(directions.clone())
            .collect();
        let mut nouns = BTreeSet::from(directions);
        for noun in self.sight()?.to_vec() {
            nouns.extend(
                self.name_of(noun.id)?
                    .split(' ')
                    .filter(|word| !world.words.is_joint(word))
                    .map(String::from),
            );
        }
        Ok((verbs.into_iter().collect(), nouns.into_iter().collect()))
    }

    pub fn blank(&self, verb: usize) -> Action {
        Action {
            verb: Some(verb),
            access: self.engine.world.verbs[verb].access,
            ..Action::default()
        }
    }

    /// What to ask an NPC about in order to reach one of its listed topics.
    pub fn topic_words(&mut self, npc: Id, index: usize) -> Flow<String> {
        let topic = &self.engine.topics(npc)[index];
        for words in &topic.words {
            if self.engine.find_topic(npc, words)? == Some(index) {
                return Ok(words.to_string());
            }
        }
        topic.label.as_ref().map_or(Ok(String::new()), |label| {
            self.engine
                .render(label)
                .map(|label| crate::world::words::phrase(&label))
        })
    }

    /// The `things` that can fill `slot`.
    fn fitting(&mut self, action: &Action, slot: usize, things: &[Noun]) -> Flow<Nouns> {
        let mut found = Nouns::new();
        for &noun in things
            .iter()
            .filter(|noun| noun.id != action.nouns[1 - slot].id)
        {
            if self.fits(action, slot, noun)?
                && (matches!(action.access[slot], Access::Seen | Access::Npc)
                    || self.engine.perceives(noun, Sense::Touch)?)
            {
                found.push(noun);
            }
        }
        Ok(found)
    }

    /// Whether the verb's first pattern has a slot for `role`.
    fn usually_has(&self, verb: usize, role: Role) -> bool {
        let world = self.engine.world;
        world.verbs[verb]
            .patterns
            .first()
            .is_some_and(|&pattern| world.grammar.patterns[pattern].access(role).is_some())
    }

    /// Offers what `trigger` names, with whatever fits the slots that it leaves open.
    fn offer_named(
        &mut self,
        trigger: &Trigger,
        things: &[Noun],
        offers: &mut Vec<Action>,
    ) -> Flow {
        let Some(verb) = trigger.verb else {
            return Ok(());
        };
        let is_secret = trigger.number.is_some()
            || trigger.text.is_some()
            || self.usually_has(verb, Role::Number)
            || self.usually_has(verb, Role::Text);
        if is_secret || self.usually_has(verb, Role::Direction) && trigger.direction.is_none() {
            return Ok(());
        }
        let mut action = Action {
            direction: trigger.direction,
            ..self.blank(verb)
        };
        for noun in self.fillers(&action, Role::Noun, trigger.noun, things)? {
            action.nouns = [noun, Noun::NONE];
            let seconds = self.fillers(&action, Role::Second, trigger.second, things)?;
            offers.extend(seconds.into_iter().map(|second| Action {
                nouns: [noun, second],
                ..action.clone()
            }));
        }
        Ok(())
    }

    fn fillers(
        &mut self,
        action: &Action,
        role: Role,
        named: Option<Id>,
        things: &[Noun],
    ) -> Flow<Nouns> {
        match named {
            Some(id) => Ok(things
                .iter()
                .copied()
                .filter(|noun| noun.id == id)
                .take(1)
                .collect()),
            None if action.verb.is_some_and(|verb| self.usually_has(verb, role)) => {
                self.fitting(action, role as usize, things)
            }
            None => Ok(Nouns::from_slice(&[Noun::NONE])),
        }
    }
}
