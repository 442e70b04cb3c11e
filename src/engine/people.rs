//! What NPCs do: talk, fight and wander.

use super::{Engine, Flow, Ids, Noun, Slot, Value};
use crate::world::words::phrase;
use crate::world::{Comparison, Course, Direction, Id, Quality, Stock, Topic, Wander};

impl<'w> Engine<'w> {
    pub fn topics(&self, npc: Id) -> &'w [Topic] {
        self.world
            .character(npc)
            .map_or(&[], |character| &character.topics)
    }

    /// The places of the `topics` that can be listed now.
    pub fn listed(&mut self, topics: &[Topic]) -> Flow<Vec<usize>> {
        let mut found = Vec::new();
        for (index, topic) in topics.iter().enumerate() {
            if topic.label.is_some() && self.looking(|engine| engine.is_ready(&topic.reaction))? {
                found.push(index);
            }
        }
        Ok(found)
    }

    /// The open topic that `typed` is most plainly about.
    pub fn find_topic(&mut self, npc: Id, typed: &str) -> Flow<Option<usize>> {
        self.best_topic(self.topics(npc), typed, Closeness::Anything)
    }

    /// The open one of `topics` that matches `typed` best, and at least as well as `least`.
    pub fn best_topic(
        &mut self,
        topics: &[Topic],
        typed: &str,
        least: Closeness,
    ) -> Flow<Option<usize>> {
        self.spend(topics.len() * (1 + typed.len()))?;
        let typed = phrase(typed);
        let mut ranked = Vec::new();
        for (index, topic) in topics.iter().enumerate() {
            let label = topic
                .label
                .as_ref()
                .map(|label| self.render(label))
                .transpose()?
                .map(|label| phrase(&label));
            // Each word of the topic is compared with each that was typed.
            let bytes: usize = topic
                .words
                .iter()
                .map(|words| words.len())
                .chain(label.iter().map(String::len))
                .sum();
            self.spend_on_text(bytes.saturating_mul(typed.split(' ').count()))?;
            self.spend_on_text(typed.len().saturating_mul(topic.words.len()))?;
            let by_words = topic
                .words
                .iter()
                .filter_map(|words| self.closeness(words, &typed));
            let by_label = label.and_then(|label| self.closeness(&label, &typed));
            let best = by_words
                .chain(by_label)
                .chain(topic.catches_all.then_some(Closeness::Anything))
                .max();
            ranked.extend(
                best.filter(|&best| best >= least)
                    .map(|best| (std::cmp::Reverse(best), index)),
            );
        }
        ranked.sort_unstable();
        for (_, index) in ranked {
            if self.looking(|engine| engine.is_ready(&topics[index].reaction))? {
                return Ok(Some(index));
            }
        }
        Ok(None)
    }

    /// The open one of `topics` that takes whatever no other does.
    pub fn catch_all(&mut self, topics: &[Topic]) -> Flow<Option<usize>> {
        self.best_topic(topics, "", Closeness::Anything)
    }

    fn closeness(&self, words: &str, typed: &str) -> Option<Closeness> {
        let small = &self.world.words;
        let covers = |whole: &str, part: &str| {
            small.significant(part).all(|word| {
                small
                    .significant(whole)
                    .any(|other| small.same_word(word, other))
            })
        };
        let says_something = |text: &str| small.significant(text).any(|word| !small.is_joint(word));
        match () {
            () if !typed.is_empty() && small.same(words, typed) => Some(Closeness::Exact),
            () if says_something(words) && covers(typed, words) => {
                Some(Closeness::Mentioned(small.significant(words).count()))
            }
            () if says_something(typed) && covers(words, typed) => Some(Closeness::Partly),
            () => None,
        }
    }

    pub(super) fn has_conversation(&mut self, npc: Id) -> Flow<bool> {
        let talk = self
            .world
            .character(npc)
            .and_then(|character| character.talk.as_ref());
        Ok(talk.map_or(Ok(false), |talk| {
            self.looking(|engine| engine.is_ready(talk))
        })? || !self.listed(self.topics(npc))?.is_empty())
    }

    /// Runs the NPC's `talk`, and has its topics listed when the turn is over.
    pub(super) fn converse(&mut self, npc: Id) -> Flow {
        self.record.conversation = Some(npc);
        match self
            .world
            .character(npc)
            .and_then(|character| character.talk.as_ref())
        {
            Some(talk) if self.is_ready(talk)? => self.react(talk),
            _ => Ok(()),
        }
    }

    pub(super) fn discuss(&mut self, npc: Id, typed: &str) -> Flow {
        self.find_topic(npc, typed)?.map_or(Ok(()), |topic| {
            self.react(&self.topics(npc)[topic].reaction)
        })
    }

    /// Lowers an NPC's health. At 0 it leaves play; of a counted one, the next steps up at full health.
    pub(super) fn hurt(&mut self, npc: Noun, damage: i64) -> Flow {
        let health = Slot::Health(npc.id);
        self.store.add(health, -damage);
        let Some(character) = self
            .world
            .character(npc.id)
            .filter(|_| self.world.max_health(npc.id) > 0)
        else {
            return Ok(());
        };
        if self.store.test(health, Comparison::Greater, 0) {
            return Ok(());
        }
        let mut fallen = Noun { amount: 1, ..npc };
        if self.library_speaks() {
            self.tell(Stock::Defeated, &[fallen.into()])?;
        }
        if self.world.has(npc.id, Quality::Counted) {
            fallen.pile = self.holder(npc);
            self.store.set(health, self.world.max_health(npc.id));
        }
        self.move_thing(fallen, Id::NOWHERE)?;
        self.run(&character.on_defeat)
    }

    pub(super) fn wander(&mut self, npc: Id) -> Flow {
        let Some(wander) = self
            .world
            .character(npc)
            .and_then(|character| character.wander.as_ref())
        else {
            return Ok(());
        };
        if !self.blaming(self.world.entity(npc).span, |engine| {
            engine.holds(&wander.when)
        })? {
            return Ok(());
        }
        if !self.world.has(npc, Quality::Counted) {
            let from = self.holder(Noun::of(npc));
            return self.wander_one(Noun::of(npc), from, wander);
        }
        let piles: Vec<(Id, i64)> = self
            .store
            .piles(npc)
            .into_iter()
            .map(|pile| (pile, self.store.get(Slot::Count(npc, pile))))
            .collect();
        for (pile, count) in piles {
            (0..count).try_for_each(|_| {
                self.wander_one(
                    Noun {
                        id: npc,
                        pile,
                        amount: 1,
                    },
                    pile,
                    wander,
                )
            })?;
        }
        Ok(())
    }

    fn wander_one(&mut self, npc: Noun, from: Id, wander: &Wander) -> Flow {
        self.spend(1)?;
        if !self.world.is_room(from) || !self.chance(wander.chance) {
            return Ok(());
        }
        let to = match &wander.course {
            Course::Rooms(allowed) => {
                let options = self.ways_open_to(from, allowed)?;
                options
                    .get(self.pick(options.len() as u64) as usize)
                    .copied()
                    .unwrap_or(from)
            }
            Course::Route(route) => {
                let step = self.store.get(Slot::Route(npc.id)) as usize;
                self.store
                    .set(Slot::Route(npc.id), ((step + 1) % route.len()) as i64);
                route[step % route.len()]
            }
            Course::Follow(Id::PLAYER) if self.waits_to_be_found(npc, from) => from,
            Course::Follow(leader) => self.room_of(Noun::of(*leader))?,
        };
        if to == from || to == Id::NOWHERE {
            return Ok(());
        }
        self.announce(
            npc,
            from,
            to,
            matches!(wander.course, Course::Follow(Id::PLAYER)),
        )?;
        self.move_thing(npc, to)
    }

    /// Whether a follower is still in the room where it starts, and the player has not been there.
    fn waits_to_be_found(&mut self, npc: Noun, room: Id) -> bool {
        let start = if npc.is_pile() {
            Slot::Count(npc.id, room).start(self.world) > 0
        } else {
            Slot::Holder(npc.id).start(self.world) == room.number()
        };
        start && !self.is(room, Quality::Visited)
    }

    fn ways_open_to(&mut self, from: Id, allowed: &[Id]) -> Flow<Ids> {
        let world = self.world;
        let is_allowed = |room: Id| {
            let listed = |id: Id| allowed.binary_search(&id).is_ok();
            allowed.is_empty()
                || listed(room)
                || world.cell(room).is_some_and(|cell| listed(cell.board.id))
        };
        let mut options = Ids::new();
        for direction in Direction::ALL {
            let to = self.next_room(from, direction)?;
            if to != Id::NOWHERE
                && is_allowed(to)
                && !options.contains(&to)
                && !self.is_shut(from, to)
            {
                options.push(to);
            }
        }
        Ok(options)
    }

    /// Tells of an NPC that comes or goes in the player's sight. On a board the picture does that.
    fn announce(&mut self, npc: Noun, from: Id, to: Id, follows: bool) -> Flow {
        if self.record.quiet || self.world.cell(from).is_some() && self.world.cell(to).is_some() {
            return Ok(());
        }
        let top = self.ceiling(super::Sense::Sight)?;
        if top != from && top != to || self.is_dark()? {
            return Ok(());
        }
        let (message, other) = if top == from {
            (Stock::Leaves, to)
        } else {
            (Stock::Arrives, from)
        };
        let direction = Value::from(self.direction_between(top, |_, room| room == other)?);
        self.record.eventful |= !follows;
        if follows {
            self.tell(Stock::Follows, &[npc.into()])
        } else {
            self.tell(message, &[npc.into(), direction])
        }
    }
}

/// How well a player's words match a topic's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Closeness {
    Anything,
    /// All that was typed is among the topic's words.
    Partly,
    /// So many words of the topic's, and all of them, are among those typed.
    Mentioned(usize),
    Exact,
}
