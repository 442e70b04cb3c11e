//! The values that each variable can come to have. They spare the relaxation the cases that cannot arise.

use std::collections::BTreeSet;

use rustc_hash::FxHashMap;

use super::variable::{Change, Fact, Variable};
use crate::engine::{Slot, State};
use crate::world::{Comparison, Id, Quality, Type, World};

#[derive(Clone, Debug, Default)]
pub struct Range {
    /// Its start, and what it can be set to.
    pub values: BTreeSet<i64>,
    rises: bool,
    falls: bool,
}

impl Range {
    /// Whether [`Range::values`] are all that it can have.
    pub fn is_listed(&self) -> bool {
        !self.rises && !self.falls
    }

    fn allows(&self, fact: Fact, (least, most): (i64, i64)) -> bool {
        if self.is_listed() && fact.comparison == Comparison::Equal {
            return self.values.contains(&fact.value);
        }
        if self.is_listed() {
            return self.values.iter().any(|&value| fact.holds_for(value));
        }
        let low = self.values.first().filter(|_| !self.falls);
        let high = self.values.last().filter(|_| !self.rises);
        let (low, high) = (*low.unwrap_or(&least), *high.unwrap_or(&most));
        let between = fact.value.max(low).min(high);
        [low, between, high]
            .into_iter()
            .any(|value| fact.holds_for(value))
    }
}

pub struct Ranges<'w> {
    world: &'w World,
    declared: State,
    ranges: FxHashMap<Variable, Range>,
    /// For each counted thing, the holders that can have some.
    piles: FxHashMap<Id, Vec<Id>>,
    /// Until all changes are known, only the ranges of places are trusted. The others would grow one puzzle at a time.
    is_complete: bool,
}

impl<'w> Ranges<'w> {
    /// A first guess: the player, and whatever can be carried, can be anywhere.
    pub fn guess(world: &'w World) -> Self {
        let mut ranges = Ranges::new(world, false);
        for room in world.ids().filter(|&id| world.is_room(id)) {
            ranges.admit(Variable::holder(Id::PLAYER), Change::To(room.number()));
        }
        let holders: Vec<Id> = world.ids().filter(|&id| world.takes_things(id)).collect();
        for thing in world.ids().filter(|&id| world.is_portable(id)) {
            for &holder in holders.iter().filter(|&&holder| holder != thing) {
                if world.has(thing, Quality::Counted) {
                    ranges.admit(Variable::Slot(Slot::Count(thing, holder)), Change::Up(0));
                } else {
                    ranges.admit(Variable::holder(thing), Change::To(holder.number()));
                }
            }
        }
        ranges
    }

    /// The ranges that follow from `changes`, which are all that play can make.
    pub fn of(world: &'w World, changes: impl Iterator<Item = (Variable, Change)>) -> Self {
        let mut ranges = Ranges::new(world, true);
        for (variable, change) in changes {
            ranges.admit(variable, change);
        }
        ranges
    }

    fn new(world: &'w World, is_complete: bool) -> Self {
        Ranges {
            world,
            declared: State::default(),
            ranges: FxHashMap::default(),
            piles: world.index.piles.clone(),
            is_complete,
        }
    }

    pub fn get(&mut self, variable: Variable) -> &mut Range {
        self.ranges.entry(variable).or_insert_with(|| Range {
            values: [variable.value_in(&self.declared, self.world)].into(),
            rises: false,
            falls: matches!(variable, Variable::Slot(Slot::Count(..))),
        })
    }

    pub fn piles(&self, thing: Id) -> Vec<Id> {
        self.piles.get(&thing).cloned().unwrap_or_default()
    }

    /// Notes that `change` can happen, and says whether that is news.
    pub fn admit(&mut self, variable: Variable, change: Change) -> bool {
        if let Variable::Slot(Slot::Count(thing, holder)) = variable {
            let piles = self.piles.entry(thing).or_default();
            if let Err(at) = piles.binary_search(&holder) {
                piles.insert(at, holder);
            }
        }
        let range = self.get(variable);
        match change {
            Change::To(value) => range.values.insert(value) && range.is_listed(),
            Change::Up(_) => !std::mem::replace(&mut range.rises, true),
            Change::Down(_) => !std::mem::replace(&mut range.falls, true),
        }
    }

    /// Lets a number take any value, as one must that is set to ever new ones.
    pub fn widen(&mut self, variable: Variable) {
        let is_a_number = match variable {
            Variable::Slot(Slot::Score | Slot::Health(_) | Slot::Count(..)) => true,
            Variable::Slot(slot) => slot.kind(self.world) == Some(Type::Integer),
            _ => false,
        };
        if is_a_number {
            self.admit(variable, Change::Up(0));
            self.admit(variable, Change::Down(0));
        }
    }

    /// False only if `fact` never holds.
    pub fn allow(&mut self, fact: Fact) -> bool {
        let is_a_place = matches!(
            fact.variable,
            Variable::Slot(Slot::Holder(_) | Slot::Count(..))
        );
        let bounds = fact.variable.bounds(self.world);
        !(self.is_complete || is_a_place) || self.get(fact.variable).allows(fact, bounds)
    }
}
