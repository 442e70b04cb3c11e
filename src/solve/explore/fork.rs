//! A store that does not know the state. When a question has several possible answers it gives one,
//! and the command is run again for each of the others. Each run thus covers a whole set of states.

use std::sync::Arc;

use smallvec::SmallVec;

use super::domains::{Domains, ENDLESS};
use super::inputs::Comparands;
use crate::engine::{Ids, Slot, Store};
use crate::world::{Comparison, Id, Quality, World};

/// Stands for the size of a pile that is at the edge of its window.
const WHOLE_PILE: i64 = 1 << 45;
/// The most outcomes of one draw that are followed.
const MOST_OUTCOMES: u64 = 1_000;

/// What a run needs of a slot, and does to it: each value that it may have had, and what that becomes.
pub type Change = (Slot, Vec<(i64, i64)>);

#[derive(Clone, Copy)]
enum Write {
    Set(i64),
    Add(i64),
}

struct Cell {
    slot: Slot,
    /// The values that it may have had before the command.
    before: Vec<i64>,
    writes: SmallVec<[Write; 2]>,
    is_read: bool,
}

/// The answers given so far, each with how many there were to choose from.
#[derive(Default)]
pub struct Choices {
    made: Vec<(usize, usize)>,
    next: usize,
}

impl Choices {
    pub fn choose(&mut self, count: usize) -> usize {
        if count < 2 {
            return 0;
        }
        if self.next == self.made.len() {
            self.made.push((0, count));
        }
        self.next += 1;
        self.made[self.next - 1].0.min(count - 1)
    }

    /// Moves on to the next combination of answers, if there is one.
    pub fn advance(&mut self) -> bool {
        self.made.truncate(std::mem::take(&mut self.next));
        while self
            .made
            .pop_if(|(chosen, count)| *chosen + 1 == *count)
            .is_some()
        {}
        self.made
            .last_mut()
            .map(|(chosen, _)| *chosen += 1)
            .is_some()
    }
}

/// What the domains must learn from a command, once all its runs are over.
pub enum Lesson {
    Read(Slot),
    Tested(Slot, i64),
    Added(Slot),
    Set(Slot, i64),
}

pub struct SymbolicStore<'a, 'w> {
    world: &'w World,
    pub domains: &'a mut Domains<'w>,
    pub choices: Choices,
    /// Whether every slot is known to hold its declared start.
    pub from_start: bool,
    /// Whether the size of a pile may be left unknown.
    pub hides_amounts: bool,
    /// The only rooms that the player need be tried in.
    pub rooms: Option<&'a [Id]>,
    /// The number in the command, and what it may be compared with.
    pub input: Option<(i64, &'a Comparands)>,
    /// How many of a counted thing the command names.
    pub amount: i64,
    cells: Vec<Cell>,
    /// The cell of each write, in order.
    journal: Vec<usize>,
    /// The piles whose size was left unknown, and how often each had been written by then.
    hidden_piles: Vec<(Slot, usize)>,
    pub lessons: Vec<Lesson>,
    /// The keys of the domains that the answers came from.
    pub consulted: Vec<Slot>,
    /// Whether its answers put a thing inside itself, as no state does.
    pub is_impossible: bool,
    pub is_lucky: bool,
    /// Whether it took one of several things that a counter at its edge might have done.
    pub is_inexact: bool,
    /// A slot whose exact value was needed, and is not known.
    pub lost_on: Option<Slot>,
}

impl<'a, 'w> SymbolicStore<'a, 'w> {
    pub fn new(world: &'w World, domains: &'a mut Domains<'w>, hides_amounts: bool) -> Self {
        let (cells, journal, lessons, consulted) = Default::default();
        SymbolicStore {
            world,
            domains,
            choices: Choices::default(),
            from_start: false,
            hides_amounts,
            cells,
            journal,
            hidden_piles: Vec::new(),
            lessons,
            consulted,
            is_lucky: false,
            is_impossible: false,
            rooms: None,
            input: None,
            amount: 0,
            is_inexact: false,
            lost_on: None,
        }
    }

    /// Whether the run has written to a slot that something reads.
    pub fn has_written(&self) -> bool {
        self.cells.iter().any(|cell| {
            !cell.writes.is_empty()
                && (cell.slot == Slot::Ending || self.domains.is_observed(cell.slot))
        })
    }

    /// Runs `inner` on the state as it was before the run, which keeps what `inner` learns of it.
    pub fn before_the_run<T>(&mut self, inner: impl FnOnce(&mut Self) -> T) -> T {
        let writes: Vec<_> = self
            .cells
            .iter_mut()
            .map(|cell| std::mem::take(&mut cell.writes))
            .collect();
        let result = inner(self);
        for (cell, writes) in self.cells.iter_mut().zip(writes) {
            cell.writes = writes;
        }
        result
    }

    /// Whether the run has asked anything of the state.
    pub fn has_read(&self) -> bool {
        !self.cells.is_empty()
    }

    /// What the run needed and did. It readies the store for the next run.
    pub fn take_changes(&mut self) -> Vec<Change> {
        let change = |cell: &Cell| {
            (
                cell.slot,
                cell.before
                    .iter()
                    .map(|&value| (value, self.now(cell, value)))
                    .collect(),
            )
        };
        let changes = self.cells.iter().map(change).collect();
        self.clear();
        changes
    }

    pub fn clear(&mut self) {
        self.cells.clear();
        self.journal.clear();
        self.hidden_piles.clear();
        self.is_impossible = false;
        (self.is_lucky, self.is_inexact, self.lost_on) = (false, false, None);
    }

    fn cell(&mut self, slot: Slot) -> usize {
        self.cells
            .iter()
            .position(|cell| cell.slot == slot)
            .unwrap_or_else(|| {
                let mut before = if self.from_start {
                    vec![self.domains.start(slot)]
                } else {
                    self.domains.values(slot).to_vec()
                };
                if let (Slot::Holder(Id::PLAYER), Some(rooms)) = (slot, self.rooms) {
                    before.retain(|&place| {
                        !self.world.is_room(Id::from_number(place))
                            || rooms.binary_search(&Id::from_number(place)).is_ok()
                    });
                    self.is_impossible |= before.is_empty();
                }
                self.consult(Domains::key(slot));
                self.cells.push(Cell {
                    slot,
                    before,
                    writes: SmallVec::new(),
                    is_read: false,
                });
                self.cells.len() - 1
            })
    }

    fn consult(&mut self, key: Slot) {
        if !self.consulted.contains(&key) {
            self.consulted.push(key);
        }
    }

    /// What a cell holds now, if it held `before`.
    fn now(&self, cell: &Cell, before: i64) -> i64 {
        cell.writes.iter().fold(before, |value, write| {
            let (least, most) = cell.slot.bounds(self.world);
            let exact = match *write {
                Write::Set(value) => value,
                Write::Add(amount) => value.saturating_add(amount).clamp(least, most),
            };
            if self.from_start {
                exact
            } else {
                self.domains.fit(cell.slot, exact)
            }
        })
    }

    fn read(&mut self, slot: Slot) -> usize {
        let index = self.cell(slot);
        if !std::mem::replace(&mut self.cells[index].is_read, true)
            && !self.domains.is_observed(slot)
        {
            self.lessons.push(Lesson::Read(slot));
        }
        index
    }

    /// Sorts the values that `slot` may hold into classes, picks one, and rules out the others.
    fn decide(&mut self, slot: Slot, class: impl Fn(i64) -> i64) -> i64 {
        let index = self.read(slot);
        let mut before = std::mem::take(&mut self.cells[index].before);
        let is_written = !self.cells[index].writes.is_empty();
        let class_of = |fork: &Self, value: i64| {
            class(if is_written {
                fork.now(&fork.cells[index], value)
            } else {
                value
            })
        };
        let mut classes: SmallVec<[i64; 8]> = SmallVec::new();
        for class in before.iter().map(|&value| class_of(self, value)) {
            if classes.last() != Some(&class) {
                classes.push(class);
            }
        }
        classes.sort_unstable();
        classes.dedup();
        let chosen = classes
            .get(self.choices.choose(classes.len()))
            .copied()
            .unwrap_or(0);
        if classes.len() > 1 {
            before.retain(|&value| class_of(self, value) == chosen);
        }
        self.cells[index].before = before;
        chosen
    }

    /// As [`SymbolicStore::decide`], with each value in a class of its own.
    fn decide_value(&mut self, slot: Slot) -> i64 {
        let index = self.read(slot);
        let cell = &mut self.cells[index];
        if !cell.writes.is_empty() || cell.before.is_empty() {
            return self.decide(slot, |value| value);
        }
        let value = cell.before[self.choices.choose(cell.before.len())];
        cell.before.clear();
        cell.before.push(value);
        value
    }

    /// Whether `thing` being in `holder` puts it inside itself, by the answers given so far.
    fn closes_a_ring(&mut self, thing: Id, holder: i64) -> bool {
        let known = |inner: &i64| {
            let cell = self
                .cells
                .iter()
                .find(|cell| cell.slot == Slot::Holder(Id::from_number(*inner)))?;
            if let [only] = cell.before[..] {
                Some(self.now(cell, only))
            } else {
                None
            }
        };
        let is_ring = std::iter::successors(Some(holder), known)
            .take(self.cells.len() + 1)
            .any(|outer| outer == thing.number());
        self.is_impossible |= is_ring;
        is_ring
    }

    /// False if `carrier` is none of `goals`, and only ever stands in rooms that are none of them either.
    fn may_lead_to(&mut self, carrier: Id, goals: [Id; 2]) -> bool {
        let (world, slot) = (self.world, Slot::Holder(carrier));
        if goals.contains(&carrier)
            || carrier == Id::PLAYER
            || self
                .cells
                .iter()
                .any(|cell| cell.slot == slot && !cell.writes.is_empty())
        {
            return true;
        }
        self.consult(slot);
        let is_apart = |room: Id| {
            world.is_room(room)
                && !goals.contains(&room)
                && goals.iter().all(|&goal| world.board(goal).is_none())
        };
        !self
            .domains
            .values(slot)
            .iter()
            .all(|&place| is_apart(Id::from_number(place)))
    }

    fn is_edge(&self, slot: Slot, value: i64) -> bool {
        let (low, high) = self.domains.edges(slot);
        !self.from_start && (Some(value) == low || Some(value) == high)
    }

    fn write(&mut self, slot: Slot, write: Write) {
        let index = self.cell(slot);
        self.cells[index].writes.push(write);
        self.journal.push(index);
    }

    fn has_some(&mut self, thing: Id, holder: Id) -> bool {
        if self.world.has(thing, Quality::Counted) {
            return self.test(Slot::Count(thing, holder), Comparison::Greater, 0);
        }
        let is_spread_here = self
            .world
            .thing(thing)
            .is_some_and(|thing| thing.places.len() > 1 && thing.places.contains(&holder));
        self.decide(Slot::Holder(thing), |place| {
            (place == holder.number() || is_spread_here && place == Id::SPREAD.number()).into()
        }) == 1
    }

    /// The `known` ids, and those that this run has added.
    fn with_written(&self, known: &[Id], added: impl Fn(Slot) -> Option<Id>) -> Ids {
        let mut ids: Ids = known
            .iter()
            .copied()
            .chain(
                self.cells
                    .iter()
                    .filter(|cell| !cell.writes.is_empty())
                    .filter_map(|cell| added(cell.slot)),
            )
            .collect();
        ids.sort_unstable();
        ids.dedup();
        ids
    }
}

impl Store for SymbolicStore<'_, '_> {
    fn get(&mut self, slot: Slot) -> i64 {
        let value = self.decide_value(slot);
        if matches!(slot, Slot::Holder(thing) if self.closes_a_ring(thing, value)) {
            return Id::NOWHERE.number();
        }
        if self.is_edge(slot, value) || slot == Slot::Generator {
            self.lost_on.get_or_insert(slot);
        }
        value
    }

    fn test(&mut self, slot: Slot, comparison: Comparison, value: i64) -> bool {
        if value == WHOLE_PILE {
            let index = self.cell(slot);
            if !self
                .hidden_piles
                .contains(&(slot, self.cells[index].writes.len()))
            {
                self.lost_on.get_or_insert(slot);
            }
            return comparison.holds(value, value);
        }
        let (low, high) = self.domains.edges(slot);
        if self
            .input
            .is_some_and(|(number, comparands)| number == value && comparands.includes(slot))
        {
            // The numbers that are tried follow this window, so it must not grow to take them in.
            if self.decide(slot, |now| (Some(now) == low || Some(now) == high).into()) == 1 {
                self.lost_on.get_or_insert(slot);
            }
            return self.decide(slot, |now| comparison.holds(now, value).into()) == 1;
        }
        // The same goes for amounts, but a pile at the edge is known to have as many as the edge.
        let asks_for_amount = matches!(slot, Slot::Count(..))
            && (value, Some(value), comparison) == (self.amount, high, Comparison::Less);
        let is_outside =
            low.is_some_and(|low| value <= low) || high.is_some_and(|high| value >= high);
        if !self.from_start && value.abs() < ENDLESS && is_outside && !asks_for_amount {
            self.lessons.push(Lesson::Tested(slot, value));
            if self.decide(slot, |now| {
                (Some(now) == low && value <= now || Some(now) == high && value >= now).into()
            }) == 1
            {
                self.lost_on.get_or_insert(slot);
            }
        }
        self.decide(slot, |now| comparison.holds(now, value).into()) == 1
    }

    fn pile_size(&mut self, slot: Slot) -> i64 {
        let edge = self.domains.edges(slot).1.filter(|_| {
            self.hides_amounts && !self.from_start && slot.bounds(self.world).1 > ENDLESS
        });
        if edge.is_none() || self.decide(slot, |now| (Some(now) == edge).into()) == 0 {
            return self.get(slot);
        }
        let index = self.cell(slot);
        self.hidden_piles
            .push((slot, self.cells[index].writes.len()));
        WHOLE_PILE
    }

    fn set(&mut self, slot: Slot, value: i64) {
        if self.is_edge(slot, self.domains.fit(slot, value)) {
            self.lessons.push(Lesson::Set(slot, value));
        }
        self.write(slot, Write::Set(value));
    }

    fn add(&mut self, slot: Slot, amount: i64) {
        if amount == -WHOLE_PILE {
            return self.write(slot, Write::Set(0));
        }
        self.lessons.push(Lesson::Added(slot));
        let (low, high) = self.domains.edges(slot);
        let left = if amount < 0 { high } else { low }
            .filter(|_| amount != 0 && !self.from_start && self.domains.is_observed(slot));
        match left.filter(|&edge| self.decide(slot, |now| (now == edge).into()) == 1) {
            // From "this or beyond", it may have stayed beyond, or landed on any value within `amount`.
            Some(edge) => {
                let (steps, (least, most)) = (
                    self.choices
                        .choose(amount.abs().min(super::domains::WIDEST) as usize + 1)
                        as i64,
                    slot.bounds(self.world),
                );
                self.is_inexact = true;
                self.write(
                    slot,
                    Write::Set((edge + steps * amount.signum()).clamp(least, most)),
                );
            }
            None => self.write(slot, Write::Add(amount)),
        }
    }

    fn text(&mut self, slot: Slot) -> Arc<str> {
        let number = self.get(slot);
        self.domains.text(number)
    }

    fn set_text(&mut self, slot: Slot, text: Arc<str>) {
        let number = self.domains.text_number(text);
        self.write(slot, Write::Set(number));
    }

    fn carrier(&mut self, thing: Id) -> Option<Id> {
        let world = self.world;
        let holder = self.decide(Slot::Holder(thing), |place| {
            if world.thing(Id::from_number(place)).is_some() {
                place
            } else {
                0
            }
        });
        (holder != 0 && !self.closes_a_ring(thing, holder)).then(|| Id::from_number(holder))
    }

    fn carrier_towards(&mut self, thing: Id, goals: [Id; 2]) -> Option<Id> {
        let (world, index) = (self.world, self.cell(Slot::Holder(thing)));
        let places = self.cells[index]
            .before
            .iter()
            .map(|&place| Id::from_number(self.now(&self.cells[index], place)));
        let mut carriers: Ids = places
            .filter(|&place| world.thing(place).is_some())
            .collect();
        carriers.retain(|carrier| self.may_lead_to(*carrier, goals));
        let holder = self.decide(Slot::Holder(thing), |place| {
            if carriers.contains(&Id::from_number(place)) {
                place
            } else {
                0
            }
        });
        (holder != 0 && !self.closes_a_ring(thing, holder)).then(|| Id::from_number(holder))
    }

    fn contents(&mut self, holder: Id) -> Ids {
        self.consult(Domains::contents_key(holder));
        let added = |slot| {
            if let Slot::Holder(thing) | Slot::Count(thing, _) = slot {
                Some(thing)
            } else {
                None
            }
        };
        self.with_written(self.domains.members(holder), added)
            .into_iter()
            .filter(|&thing| self.has_some(thing, holder))
            .collect()
    }

    fn piles(&mut self, thing: Id) -> Ids {
        self.consult(Slot::Count(thing, Id::NOWHERE));
        let added = |slot| {
            if let Slot::Count(counted, holder) = slot {
                (counted == thing).then_some(holder)
            } else {
                None
            }
        };
        self.with_written(self.domains.piles(thing), added)
            .into_iter()
            .filter(|&holder| self.has_some(thing, holder))
            .collect()
    }

    fn nearby(&mut self, _: Id, among: &[Id]) -> Ids {
        Ids::from_slice(among)
    }

    fn pick(&mut self, count: u64) -> u64 {
        self.is_lucky = true;
        if count > MOST_OUTCOMES {
            self.lost_on.get_or_insert(Slot::Generator);
            return 0;
        }
        self.choices.choose(count as usize) as u64
    }

    fn chance(&mut self, _: i64) -> bool {
        self.pick(2) == 0
    }

    fn mark(&mut self) -> usize {
        self.journal.len()
    }

    fn roll_back(&mut self, mark: usize) {
        for index in self.journal.drain(mark..) {
            self.cells[index].writes.pop();
        }
    }
}
