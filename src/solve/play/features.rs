//! What a search tells states apart by.

use rustc_hash::FxHashMap;

use super::simulator::mix;
use crate::engine::Slot;
use crate::solve::relax::{Fact, Relaxation, Variable};
use crate::solve::timers::Timers;
use crate::world::{Id, World};

#[derive(Clone, Copy, PartialEq)]
enum Sort {
    /// Where the player is.
    Position,
    /// Where something is that can be left anywhere.
    Luggage,
    /// A number that time's passing counts. Only how it compares with the numbers in the rules matters.
    Timer,
    Counter,
    Other,
}

/// A variable with a value. Those that a path has had show how far it has come.
pub type Atom = u32;

pub struct Features {
    sorts: Vec<Sort>,
    /// The timers whose exact value matters all the same.
    exact_timers: Vec<usize>,
    timer_facts: Vec<(usize, Fact)>,
    atoms: FxHashMap<(usize, i64), Atom>,
}

impl Features {
    pub fn new(world: &World, relaxation: &Relaxation, timers: &Timers) -> Features {
        let sort = |(variable, &is_counter): (&Variable, &bool)| match *variable {
            _ if variable.is_position() => Sort::Position,
            Variable::TimeOfDay => Sort::Timer,
            Variable::Slot(slot) if timers.is_timer(slot) => Sort::Timer,
            Variable::Slot(Slot::Holder(thing)) if world.is_portable(thing) => Sort::Luggage,
            _ if is_counter => Sort::Counter,
            _ => Sort::Other,
        };
        let variables = relaxation.variables.iter();
        let sorts: Vec<Sort> = variables.zip(&relaxation.is_counter).map(sort).collect();
        let clocks = [Variable::Slot(Slot::Turns), Variable::TimeOfDay];
        let exact = clocks
            .into_iter()
            .filter(|clock| relaxation.vague.contains(clock));
        let facts = relaxation.facts.iter().copied();
        Features {
            exact_timers: exact
                .filter_map(|clock| relaxation.index_of(clock))
                .collect(),
            timer_facts: facts
                .filter(|&(index, _)| sorts[index] == Sort::Timer)
                .collect(),
            sorts,
            atoms: FxHashMap::default(),
        }
    }

    pub fn is_timer(&self, index: usize) -> bool {
        self.sorts[index] == Sort::Timer
    }

    pub fn has_timers(&self) -> bool {
        self.sorts.contains(&Sort::Timer)
    }

    /// A hash of all that has been done, wherever the player stands and whatever the time.
    pub fn deeds(&self, values: &[i64]) -> u64 {
        let is_a_deed = |(_, sort): &(&i64, &Sort)| !matches!(sort, Sort::Position | Sort::Timer);
        let deeds = values.iter().zip(&self.sorts).filter(is_a_deed);
        mix(0, deeds.map(|(&value, _)| value as u64))
    }

    /// A hash of the time, as far as the rules can tell it.
    pub fn moment(&self, values: &[i64]) -> u64 {
        let truths = self.timer_facts.iter();
        let truths = truths.map(|&(index, fact)| fact.holds_for(values[index]).into());
        let exact = self.exact_timers.iter().map(|&index| values[index] as u64);
        mix(0, truths.chain(exact))
    }

    pub fn position(&self, values: &[i64]) -> u64 {
        let places = values.iter().zip(&self.sorts);
        let places = places.filter(|&(_, &sort)| sort == Sort::Position);
        mix(0, places.map(|(&value, _)| value as u64))
    }

    /// A hash that two states share if a search need look at only one.
    pub fn key(&self, values: &[i64]) -> u64 {
        let parts = [
            self.deeds(values),
            self.moment(values),
            self.position(values),
        ];
        mix(0, parts.into_iter())
    }

    /// The atom for the value of one variable, and whether coming to it is progress. A thing that is merely put down has none.
    pub fn atom(
        &mut self,
        index: usize,
        value: i64,
        relaxation: &Relaxation,
        world: &World,
    ) -> Option<(Atom, bool)> {
        let variable = relaxation.variables[index];
        let is_progress = match self.sorts[index] {
            Sort::Timer => return None,
            Sort::Position if variable != Variable::Standing => return None,
            Sort::Luggage if world.is_room(Id::from_number(value)) => relaxation
                .offers
                .is_target(variable, value)
                .then_some(true)?,
            Sort::Luggage => value == Id::PLAYER.number(),
            Sort::Counter => false,
            Sort::Position | Sort::Other => true,
        };
        let next = self.atoms.len() as Atom;
        Some((
            *self.atoms.entry((index, value)).or_insert(next),
            is_progress,
        ))
    }
}

/// A set of atoms.
#[derive(Clone, Default)]
pub struct Atoms(Vec<u64>);

impl Atoms {
    pub fn contains(&self, atom: Atom) -> bool {
        let word = self.0.get(atom as usize / 64);
        word.is_some_and(|word| word >> (atom % 64) & 1 == 1)
    }

    /// Says whether it is new.
    pub fn insert(&mut self, atom: Atom) -> bool {
        let is_new = !self.contains(atom);
        let index = atom as usize / 64;
        self.0.resize(self.0.len().max(index + 1), 0);
        self.0[index] |= 1 << (atom % 64);
        is_new
    }

    pub fn count(&self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }
}
