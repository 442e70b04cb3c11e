//! The store for symbolic execution, which does not know the state.
//!
//! When a question has several possible answers it gives one, and the command is run again for each of the others.
//! Each run thus covers a whole set of states.

mod operations;

use std::rc::Rc;

use rustc_hash::FxHashSet;
use smallvec::SmallVec;

use super::branches::Branches;
use super::codes::Samples;
use super::domains::Domains;
use super::inputs::Comparands;
use crate::diagnostic::Span;
use crate::engine::{Ids, ReadStore, Slot};
use crate::world::{Comparison, Id, Quality, World};

/// What a run needs of a slot, and does to it: each value that it may have had, and what that becomes.
pub type Change = (Slot, Vec<(i64, i64)>);

#[derive(Clone, Copy)]
enum Write {
    Set(i64),
    Add(i64),
}

/// What a run knows of one slot.
struct Cell {
    slot: Slot,
    /// The values that it may have had before the command.
    before: Rc<Vec<i64>>,
    writes: SmallVec<[Write; 2]>,
    is_read: bool,
}

/// What the domains must learn from a command, once all its runs are over.
pub enum DomainUpdate {
    Read(Slot),
    Tested(Slot, i64),
    Added(Slot),
    Set(Slot, i64),
}

pub struct SymbolicStore<'a, 'w> {
    world: &'w World,
    pub domains: &'a mut Domains<'w>,
    pub branches: Branches,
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
    /// The assignments that only narration reads, which are left out.
    pub dead_stores: Option<&'a FxHashSet<Span>>,
    /// The outcomes that are tried of the draws that have too many.
    pub samples: Option<&'a Samples>,
    /// How many values have been sorted into classes since this was last taken.
    pub values_sorted: usize,
    cells: Vec<Cell>,
    /// The cell of each write, in order.
    journal: Vec<usize>,
    /// The piles whose size was left unknown, and how often each had been written by then.
    hidden_piles: Vec<(Slot, usize)>,
    pub updates: Vec<DomainUpdate>,
    /// The keys of the domains that the answers came from.
    pub consulted: Vec<Slot>,
    /// Whether its answers put a thing inside itself, as no state does.
    pub is_impossible: bool,
    pub uses_chance: bool,
    /// Whether it took one of several things that a counter at its edge might have done.
    pub is_inexact: bool,
    /// A slot whose exact value was needed, and is not known.
    pub imprecise_slot: Option<Slot>,
}

impl<'a, 'w> SymbolicStore<'a, 'w> {
    pub fn new(world: &'w World, domains: &'a mut Domains<'w>, hides_amounts: bool) -> Self {
        SymbolicStore {
            world,
            domains,
            branches: Branches::default(),
            from_start: false,
            hides_amounts,
            cells: Vec::new(),
            journal: Vec::new(),
            hidden_piles: Vec::new(),
            updates: Vec::new(),
            consulted: Vec::new(),
            uses_chance: false,
            is_impossible: false,
            rooms: None,
            input: None,
            amount: 0,
            dead_stores: None,
            samples: None,
            values_sorted: 0,
            is_inexact: false,
            imprecise_slot: None,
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
                    .map(|&value| (value, self.current_value(cell, value)))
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
        self.uses_chance = false;
        self.is_inexact = false;
        self.imprecise_slot = None;
    }

    /// The index of the cell of `slot`, which is made when it is first asked for.
    fn cell(&mut self, slot: Slot) -> usize {
        if let Some(index) = self.cells.iter().position(|cell| cell.slot == slot) {
            return index;
        }
        let mut before = if self.from_start {
            Rc::new(vec![self.domains.start(slot)])
        } else {
            self.domains.shared_values(slot)
        };
        if let (Slot::Holder(Id::PLAYER), Some(rooms)) = (slot, self.rooms) {
            Rc::make_mut(&mut before).retain(|&number| {
                let holder = Id::from_number(number);
                !self.world.is_room(holder) || rooms.binary_search(&holder).is_ok()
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
    }

    fn consult(&mut self, key: Slot) {
        if !self.consulted.contains(&key) {
            self.consulted.push(key);
        }
    }

    /// What a cell holds now, if it held `before`.
    fn current_value(&self, cell: &Cell, before: i64) -> i64 {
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
            self.updates.push(DomainUpdate::Read(slot));
        }
        index
    }

    /// Sorts the values that `slot` may hold into classes, picks one, and rules out the others.
    fn decide(&mut self, slot: Slot, class: impl Fn(i64) -> i64) -> i64 {
        let index = self.read(slot);
        self.values_sorted += self.cells[index].before.len();
        let before = &self.cells[index].before;
        let is_written = !self.cells[index].writes.is_empty();
        let class_of = |store: &Self, value: i64| {
            class(if is_written {
                store.current_value(&store.cells[index], value)
            } else {
                value
            })
        };
        let class_by_value: SmallVec<[i64; 64]> =
            before.iter().map(|&value| class_of(self, value)).collect();
        let mut classes: SmallVec<[i64; 8]> =
            class_by_value.chunk_by(i64::eq).map(|run| run[0]).collect();
        classes.sort_unstable();
        classes.dedup();
        let chosen = classes
            .get(self.branches.choose(classes.len()))
            .copied()
            .unwrap_or(0);
        if classes.len() > 1 {
            let kept = before
                .iter()
                .zip(class_by_value)
                .filter(|&(_, class)| class == chosen);
            self.cells[index].before = Rc::new(kept.map(|(&value, _)| value).collect());
        }
        chosen
    }

    /// As [`SymbolicStore::decide`], with each value in a class of its own.
    fn decide_value(&mut self, slot: Slot) -> i64 {
        let index = self.read(slot);
        let cell = &mut self.cells[index];
        if !cell.writes.is_empty() || cell.before.is_empty() {
            return self.decide(slot, |value| value);
        }
        let value = cell.before[self.branches.choose(cell.before.len())];
        if cell.before.len() > 1 {
            cell.before = Rc::new(vec![value]);
        }
        value
    }

    /// Whether `thing` being in `holder` puts it inside itself, by the answers given so far.
    fn closes_a_cycle(&mut self, thing: Id, holder: i64) -> bool {
        let known = |inner: &i64| {
            let cell = self
                .cells
                .iter()
                .find(|cell| cell.slot == Slot::Holder(Id::from_number(*inner)))?;
            if let [only] = cell.before[..] {
                Some(self.current_value(cell, only))
            } else {
                None
            }
        };
        let is_cycle = std::iter::successors(Some(holder), known)
            .take(self.cells.len() + 1)
            .any(|outer| outer == thing.number());
        self.is_impossible |= is_cycle;
        is_cycle
    }

    /// False if `carrier` is none of `goals`, and only ever stands in rooms that are none of them either.
    fn may_lead_to(&mut self, carrier: Id, goals: [Id; 2]) -> bool {
        let world = self.world;
        let slot = Slot::Holder(carrier);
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
            .all(|&number| is_apart(Id::from_number(number)))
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
        self.decide(Slot::Holder(thing), |number| {
            (number == holder.number() || is_spread_here && number == Id::SPREAD.number()).into()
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
