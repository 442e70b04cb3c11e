//! JSON to state: drops what the world no longer has, clamps values, and rejects what cannot be a state.

use std::collections::{BTreeMap, BTreeSet};

use super::Recollection;
use super::format::{FORMAT, Fired, Save, SavedEntity, SavedParser, Scalar};
use crate::diagnostic::{limits, printable};
use crate::engine::{Slot, State};
use crate::world::words::lower;
use crate::world::{Ending, Id, Pronoun, Quality, Symbol, Type, World};

/// Why a save could not be restored.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum SaveError {
    /// It is not a save, or not a whole one.
    #[error("the file is damaged ({0})")]
    Damaged(String),
    /// It belongs to the game with this name.
    #[error("it is a save of another game, \"{0}\"")]
    Foreign(String),
    /// It has this later format.
    #[error("it was made by a newer advent (save format {0})")]
    Newer(u64),
}

pub struct Restored {
    pub state: State,
    pub recollection: Recollection,
    /// The names in the save that mean nothing in this world.
    pub dropped: Vec<String>,
}

/// As much of a save's own `text` as is fit to show.
fn quoted(text: &str) -> String {
    printable(&text[..text.floor_char_boundary(200)]).into()
}

fn damaged<T>(reason: impl ToString) -> Result<T, SaveError> {
    Err(SaveError::Damaged(quoted(&reason.to_string())))
}

pub fn read(world: &World, json: &str) -> Result<Restored, SaveError> {
    let save = parse(json.trim_start_matches('\u{feff}'))?;
    if save.game != world.settings.id {
        return Err(SaveError::Foreign(quoted(&save.game)));
    }
    let Ok(generator) = u64::from_str_radix(&save.chance, 16) else { return damaged("it has no state of chance") };
    if save.entities.get("player").is_none_or(|player| player.place.is_none()) {
        return damaged("it does not say where the player is");
    }
    let mut reader = Reader { world, state: State::default(), dropped: BTreeSet::new() };
    reader.state.set(world, Slot::Generator, generator as i64);
    reader.progress(&save);
    save.vars.iter().for_each(|(id, value)| reader.var(id, value));
    save.entities.into_iter().for_each(|(id, entity)| reader.entity(&id, entity));
    reader.fired(&save.fired);
    let recollection = reader.parser(save.parser);
    reader.settle(save.alignment)?;
    reader.state.forget_history();
    Ok(Restored { state: reader.state, recollection, dropped: reader.dropped.into_iter().collect() })
}

fn parse(json: &str) -> Result<Save, SaveError> {
    #[derive(serde::Deserialize)]
    struct Version {
        format: u64,
    }
    if json.len() > limits::SOURCE_BYTES {
        return damaged("it is over the limit of 64 MiB");
    }
    match serde_json::from_str(json).or_else(damaged)? {
        Version { format: FORMAT } => serde_json::from_str(json).or_else(damaged),
        Version { format: 0 } => damaged("it has no format"),
        Version { format } => Err(SaveError::Newer(format)),
    }
}

/// The world's memories, grouped by key.
pub(super) fn namesakes(world: &World) -> BTreeMap<&str, Vec<u32>> {
    let mut groups: BTreeMap<&str, Vec<u32>> = BTreeMap::new();
    (0..).zip(&world.memories).for_each(|(index, memory)| groups.entry(&memory.key).or_default().push(index));
    groups
}

struct Reader<'w> {
    world: &'w World,
    state: State,
    dropped: BTreeSet<String>,
}

impl Reader<'_> {
    fn set(&mut self, slot: Slot, value: i64) {
        let (least, most) = slot.bounds(self.world);
        self.state.set(self.world, slot, value.clamp(least, most));
    }

    fn get(&self, slot: Slot) -> i64 {
        self.state.get(self.world, slot)
    }

    /// Passes `found` on, and notes `name` as dropped if there is none.
    fn or_drop<T>(&mut self, found: Option<T>, name: &str) -> Option<T> {
        if found.is_none() {
            self.dropped.insert(quoted(name));
        }
        found
    }

    fn find(&mut self, label: &str) -> Option<Id> {
        self.or_drop(self.world.find(label), label)
    }

    fn holder(&mut self, label: &str) -> Option<Id> {
        let world = self.world;
        let can_hold = |&id: &Id| {
            id == Id::NOWHERE || world.is_room(id) || world.thing(id).is_some() && !world.has(id, Quality::Counted)
        };
        self.or_drop(world.find(label).filter(can_hold), label)
    }

    fn progress(&mut self, save: &Save) {
        let world = self.world;
        for (slot, value) in [
            (Slot::Turns, save.turns),
            (Slot::Score, save.score),
            (Slot::Elapsed, save.elapsed_ms),
            (Slot::TimedOut, save.timed_out.into()),
        ] {
            self.set(slot, value);
        }
        if let Some(room) =
            save.came_from.as_ref().and_then(|room| world.find(room)).filter(|&room| world.is_room(room))
        {
            self.set(Slot::Previous, room.number());
        }
        if let Some(id) = &save.question
            && let Some(question) =
                self.or_drop(world.questions.iter().position(|question| lower(&question.id) == lower(id)), id)
        {
            self.set(Slot::Question, question as i64 + 1);
        }
        if let Some(saved) = &save.ending {
            let named = world.endings.iter().position(|ending| ending.won == saved.won && ending.id == saved.id);
            self.set(Slot::Ending, named.unwrap_or(if saved.won { Ending::WIN } else { Ending::LOSE }) as i64 + 1);
        }
    }

    fn var(&mut self, id: &str, value: &Scalar) {
        let slot = match self.world.symbols.get(&*lower(id)) {
            Some(&Symbol::Var(var)) => Some(Slot::Var(var as u32)),
            _ => None,
        };
        self.scalar(slot, value, id);
    }

    fn scalar(&mut self, slot: Option<Slot>, value: &Scalar, name: &str) {
        match (slot.and_then(|slot| Some((slot, slot.kind(self.world)?))), value) {
            (Some((slot, Type::Boolean)), Scalar::Boolean(flag)) => self.set(slot, (*flag).into()),
            (Some((slot, Type::Integer)), Scalar::Number(number)) => self.set(slot, *number),
            (Some((slot, Type::Text)), Scalar::Text(text)) => {
                self.state.set_text(self.world, slot, text[..text.floor_char_boundary(limits::TEXT_BYTES)].into())
            }
            (Some((slot, Type::Thing)), Scalar::Thing { thing }) => {
                self.find(thing).into_iter().for_each(|id| self.set(slot, id.number()))
            }
            _ => drop(self.or_drop(None::<()>, name)),
        }
    }

    fn entity(&mut self, label: &str, mut saved: SavedEntity) {
        let world = self.world;
        let Some(id) = self.find(label) else { return };
        let is_counted = world.has(id, Quality::Counted);
        if let Some(holder) = saved.place.as_ref().and_then(|place| self.holder(place))
            && self.or_drop(world.thing(id).filter(|_| !is_counted), &format!("the place of {label}")).is_some()
        {
            self.set(Slot::Place(id), holder.number());
            // Only a script wears a thing that is not held, and then the save says so below.
            self.set(Slot::Quality(id, Quality::Worn), (holder == Id::PLAYER && world.has(id, Quality::Worn)).into());
        }
        for (quality, flag) in saved.flags() {
            flag.iter().for_each(|&flag| self.set(Slot::Quality(id, quality), flag.into()));
        }
        saved.health.into_iter().for_each(|health| self.set(Slot::Health(id), health));
        saved.route.into_iter().for_each(|step| self.set(Slot::Route(id), step));
        for (holder, &count) in &saved.counts {
            if self.or_drop(is_counted.then_some(()), &format!("the count of {label}")).is_some() {
                self.holder(holder)
                    .into_iter()
                    .filter(|&holder| holder != Id::NOWHERE)
                    .for_each(|holder| self.set(Slot::Count(id, holder), count));
            }
        }
        for (prop, value) in &saved.props {
            self.scalar(
                world.prop_ids.get(&*lower(prop)).map(|&prop| Slot::Prop(id, prop as u32)),
                value,
                &format!("{label}.{prop}"),
            );
        }
    }

    /// Finds each by its text; or, if that was edited and it has as many namesakes as before, by its place.
    fn fired(&mut self, all: &[Fired]) {
        let world = self.world;
        let groups = namesakes(world);
        let mut used = BTreeSet::new();
        let mut edited = Vec::new();
        for saved in all {
            let group = groups.get(saved.key.as_str()).map_or(&[][..], Vec::as_slice);
            let is_same =
                |memory: &&u32| world.memories[**memory as usize].fingerprint == saved.print && !used.contains(*memory);
            match group.get(saved.nth).filter(is_same).or_else(|| group.iter().take(10_000).find(is_same)) {
                Some(&memory) => self.remember(memory, saved, &mut used),
                None => edited.push((saved, group.get(saved.nth).filter(|_| group.len() == saved.of).copied())),
            }
        }
        for (saved, memory) in edited {
            if let Some(memory) = self.or_drop(memory.filter(|memory| !used.contains(memory)), &saved.key) {
                self.remember(memory, saved, &mut used);
            }
        }
    }

    fn remember(&mut self, index: u32, saved: &Fired, used: &mut BTreeSet<u32>) {
        let memory = &self.world.memories[index as usize];
        self.set(Slot::Fired(index), (memory.once && (saved.retired || saved.scored)).into());
        self.set(Slot::Scored(index), (memory.points && saved.scored).into());
        used.insert(index);
    }

    fn parser(&mut self, mut saved: SavedParser) -> Recollection {
        let world = self.world;
        let thing = |label: &String| world.find(label).filter(|&id| world.thing(id).is_some());
        let asks = |id: &String| world.vars.iter().position(|var| lower(&var.id) == lower(id) && var.ask.is_some());
        Recollection {
            pronouns: Pronoun::ALL
                .map(|pronoun| saved.pronouns.remove(&pronoun).iter().flatten().filter_map(thing).collect()),
            last: (saved.last, saved.picks.iter().filter_map(|(at, label)| Some((*at, world.find(label)?))).collect()),
            menu: saved.menu.and_then(|(npc, topics)| Some((thing(&npc)?, topics))),
            // If that question is gone, the opening goes on from the first.
            asking: saved.asking.map(|id| asks(&id).unwrap_or(0)),
        }
    }

    /// The room, or `nowhere`, that a thing is in at any depth.
    fn outermost(&self, thing: Id) -> Result<Id, SaveError> {
        let holders = std::iter::successors(Some(thing), |&inner| Some(Id::from_number(self.get(Slot::Place(inner)))));
        let outer = holders.take(limits::DEPTH + 2).find(|&holder| self.world.thing(holder).is_none());
        outer.map_or_else(|| damaged(format!("{} is inside itself, or nested too deep", self.world.label(thing))), Ok)
    }

    /// Checks the state as a whole, and works out what follows from it.
    fn settle(&mut self, alignment: i64) -> Result<(), SaveError> {
        let world = self.world;
        for slot in self.state.changed() {
            if let Slot::Place(thing) = slot {
                self.outermost(thing)?;
            }
        }
        let mut room = self.outermost(Id::PLAYER)?;
        if !world.is_room(room) {
            if self.dropped.is_empty() {
                return damaged("the player is in no room");
            }
            room = world.settings.start[0];
            self.set(Slot::Place(Id::PLAYER), room.number());
            self.set(Slot::Quality(room, Quality::Visited), 1);
        }
        if world.max_health(Id::PLAYER) > 0 && self.get(Slot::Health(Id::PLAYER)) == 0 && self.get(Slot::Ending) == 0 {
            return damaged("the player has no health, yet the game goes on");
        }
        let tables = world.exit_tables(room).len().max(1);
        self.set(Slot::Alignment, alignment.min(tables as i64 - 1));
        if world.settings.carry_limit.is_some() {
            let carried = self
                .state
                .contents(world, Id::PLAYER)
                .iter()
                .filter(|&&id| self.get(Slot::Quality(id, Quality::Worn)) == 0)
                .count();
            self.set(Slot::Load, carried as i64);
        }
        Ok(())
    }
}
