//! One game's state, kept as its differences from the world's start, with a journal of every change.

use super::query::routes::Routes;
use std::collections::VecDeque;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::{Ids, Slot};
use crate::diagnostic::limits;
#[cfg(feature = "cli")]
use crate::diagnostic::printable;
#[cfg(feature = "cli")]
use crate::world::Type;
use crate::world::{Id, Quality, World};

/// What a slot held before a change.
#[derive(Clone, Debug)]
enum Change {
    Number(Slot, i64),
    Text(Slot, Arc<str>),
}

impl Change {
    fn bytes(&self) -> usize {
        size_of::<Change>()
            + if let Change::Text(_, text) = self {
                text.len()
            } else {
                0
            }
    }
}

/// Sorted lists of ids, each kept only once it differs from the world's.
#[derive(Clone, Debug, Default)]
struct Lists(FxHashMap<Id, Ids>);

impl Lists {
    fn get<'a>(&'a self, key: Id, start: &'a FxHashMap<Id, Vec<Id>>) -> &'a [Id] {
        self.0.get(&key).map_or_else(
            || start.get(&key).map_or(&[][..], Vec::as_slice),
            Ids::as_slice,
        )
    }

    fn set(&mut self, key: Id, member: Id, present: bool, start: &FxHashMap<Id, Vec<Id>>) {
        let declared = start.get(&key).map_or(&[][..], Vec::as_slice);
        let list = self
            .0
            .entry(key)
            .or_insert_with(|| Ids::from_slice(declared));
        match (list.binary_search(&member), present) {
            (Err(at), true) => list.insert(at, member),
            (Ok(at), false) => drop(list.remove(at)),
            _ => {}
        }
        if list[..] == *declared {
            self.0.remove(&key);
        }
    }
}

/// The slots that every turn reads, which are kept out of the hash map. Each starts at 0.
const BUSY: [Slot; 5] = [
    Slot::Holder(Id::PLAYER),
    Slot::Turns,
    Slot::Score,
    Slot::Ending,
    Slot::Question,
];

fn busy_index(slot: Slot) -> Option<usize> {
    match slot {
        Slot::Holder(Id::PLAYER) => Some(0),
        Slot::Turns => Some(1),
        Slot::Score => Some(2),
        Slot::Ending => Some(3),
        Slot::Question => Some(4),
        _ => None,
    }
}

#[derive(Clone, Debug, Default)]
pub struct State {
    busy: [i64; BUSY.len()],
    numbers: FxHashMap<Slot, i64>,
    texts: FxHashMap<Slot, Arc<str>>,
    contents: Lists,
    piles: Lists,
    journal: VecDeque<Change>,
    journal_bytes: usize,
    /// How many changes have been dropped from the front of the journal.
    forgotten: usize,
    /// Where each turn that can be undone starts.
    turns: VecDeque<usize>,
    pub(super) routes: Routes,
}

impl State {
    #[inline]
    pub fn get(&self, world: &World, slot: Slot) -> i64 {
        busy_index(slot).map_or_else(|| self.look_up(world, slot), |index| self.busy[index])
    }

    #[inline(never)]
    fn look_up(&self, world: &World, slot: Slot) -> i64 {
        self.numbers
            .get(&slot)
            .copied()
            .unwrap_or_else(|| slot.start(world))
    }

    pub fn text(&self, world: &World, slot: Slot) -> Arc<str> {
        self.texts
            .get(&slot)
            .cloned()
            .unwrap_or_else(|| slot.start_text(world))
    }

    pub fn contents<'a>(&'a self, world: &'a World, holder: Id) -> &'a [Id] {
        self.contents.get(holder, &world.index.contents)
    }

    /// The holders that have some of a counted thing, in id order.
    pub fn piles<'a>(&'a self, world: &'a World, thing: Id) -> &'a [Id] {
        self.piles.get(thing, &world.index.piles)
    }

    /// A slot's value as `--json` shows it. A thing is given by its id.
    #[cfg(feature = "cli")]
    pub fn json_value(&self, world: &World, slot: Slot) -> serde_json::Value {
        let number = self.get(world, slot);
        match slot.kind(world) {
            Some(Type::Boolean) => (number != 0).into(),
            Some(Type::Text) => printable(&self.text(world, slot)).into(),
            Some(Type::Thing) => world.label(Id::from_number(number)).into(),
            Some(Type::Integer | Type::Direction | Type::Verb) | None => number.into(),
        }
    }

    /// The slots that differ from the world's start, in order.
    #[cfg(feature = "tools")]
    pub fn changed(&self) -> Vec<Slot> {
        self.changes().into_iter().map(|(slot, _)| slot).collect()
    }

    /// The same, each with its number. A text has 0.
    pub fn changes(&self) -> Vec<(Slot, i64)> {
        let busy = BUSY
            .into_iter()
            .zip(self.busy)
            .filter(|&(_, value)| value != 0);
        let numbers = self.numbers.iter().map(|(&slot, &value)| (slot, value));
        let mut changes: Vec<_> = numbers
            .chain(self.texts.keys().map(|&slot| (slot, 0)))
            .chain(busy)
            .collect();
        changes.sort_unstable_by_key(|&(slot, _)| slot);
        changes
    }

    pub fn set(&mut self, world: &World, slot: Slot, value: i64) {
        let old = self.write(world, slot, value);
        if old != value {
            self.note(Change::Number(slot, old));
        }
    }

    pub fn set_text(&mut self, world: &World, slot: Slot, text: Arc<str>) {
        let old = self.write_text(world, slot, text);
        self.note(Change::Text(slot, old));
    }

    fn note(&mut self, change: Change) {
        self.journal_bytes += change.bytes();
        self.journal.push_back(change);
    }

    /// Returns the value that was there.
    fn write(&mut self, world: &World, slot: Slot, value: i64) -> i64 {
        let start = slot.start(world);
        let old = match busy_index(slot) {
            Some(index) => Some(std::mem::replace(&mut self.busy[index], value)),
            None if value == start => self.numbers.remove(&slot),
            None => self.numbers.insert(slot, value),
        };
        let old = old.unwrap_or(start);
        match slot {
            Slot::Holder(thing) if old != value => {
                self.index_contents(world, thing, Id::from_number(old), false);
                self.index_contents(world, thing, Id::from_number(value), true);
            }
            Slot::Count(thing, holder) if (old > 0) != (value > 0) => {
                self.index_contents(world, thing, holder, value > 0);
                self.piles.set(thing, holder, value > 0, &world.index.piles);
            }
            _ => {}
        }
        old
    }

    fn index_contents(&mut self, world: &World, thing: Id, holder: Id, present: bool) {
        let holders = match holder {
            Id::NOWHERE => &[][..],
            Id::SPREAD => world.thing(thing).map_or(&[][..], |thing| &thing.places),
            _ => std::slice::from_ref(&holder),
        };
        for &holder in holders {
            self.contents
                .set(holder, thing, present, &world.index.contents);
        }
    }

    fn write_text(&mut self, world: &World, slot: Slot, text: Arc<str>) -> Arc<str> {
        let start = slot.start_text(world);
        if text == start {
            self.texts.remove(&slot)
        } else {
            self.texts.insert(slot, text)
        }
        .unwrap_or(start)
    }

    pub fn mark(&self) -> usize {
        self.forgotten + self.journal.len()
    }

    /// The slots that have been changed since `mark`, the latest first.
    pub fn changed_since(&self, mark: usize) -> impl Iterator<Item = Slot> {
        let changes = self.journal.iter().rev();
        changes
            .take(self.mark().saturating_sub(mark))
            .map(|(Change::Number(slot, _) | Change::Text(slot, _))| *slot)
    }

    /// The rooms that have been visited for the first time since `mark`.
    pub fn first_visited_since(&self, mark: usize) -> Ids {
        let mut rooms = Ids::new();
        for change in self
            .journal
            .iter()
            .rev()
            .take(self.mark().saturating_sub(mark))
        {
            if let Change::Number(Slot::Quality(room, Quality::Visited), 0) = change {
                rooms.push(*room);
            }
        }
        rooms
    }

    pub fn roll_back(&mut self, world: &World, mark: usize) {
        while self.mark() > mark
            && let Some(change) = self.journal.pop_back()
        {
            self.journal_bytes -= change.bytes();
            match change {
                Change::Number(slot, old) => drop(self.write(world, slot, old)),
                Change::Text(slot, old) => drop(self.write_text(world, slot, old)),
            }
        }
    }

    /// Makes the changes since `mark` one step for [`State::undo`], and forgets steps past the limits.
    pub fn end_turn(&mut self, mark: usize) {
        self.turns.push_back(mark);
        self.trim_history();
    }

    /// Makes all the turns since `mark` one step for [`State::undo`].
    pub fn join_turns_since(&mut self, mark: usize) {
        let first = self.turns.partition_point(|&start| start < mark);
        self.turns.truncate(first + 1);
    }

    /// Forgets the oldest changes, if there are more than undo is allowed.
    pub fn trim_history(&mut self) {
        while self.turns.len() > limits::UNDO_TURNS || self.journal_bytes > limits::UNDO_BYTES {
            self.turns.pop_front();
            self.forget_until(self.turns.front().copied().unwrap_or(self.mark()));
        }
    }

    /// A copy that has nothing to undo.
    #[cfg(feature = "tools")]
    pub fn without_history(&self) -> State {
        State {
            busy: self.busy,
            numbers: self.numbers.clone(),
            texts: self.texts.clone(),
            contents: self.contents.clone(),
            piles: self.piles.clone(),
            ..State::default()
        }
    }

    pub fn forget_history(&mut self) {
        self.turns.clear();
        self.forget_until(self.mark());
    }

    fn forget_until(&mut self, mark: usize) {
        self.journal_bytes -= self
            .journal
            .drain(..mark - self.forgotten)
            .map(|change| change.bytes())
            .sum::<usize>();
        self.forgotten = mark;
    }

    /// Whether there is a turn to take back.
    pub fn can_undo(&self) -> bool {
        !self.turns.is_empty()
    }

    /// Takes back the latest turn, if there is one.
    pub fn undo(&mut self, world: &World) -> bool {
        self.turns
            .pop_back()
            .map(|mark| self.roll_back(world, mark))
            .is_some()
    }
}
