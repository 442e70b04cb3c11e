//! The one narrow way to state and chance.
//!
//! The engine asks questions where it can, such as "is this more than 3?" in place of "what is this?". A store that
//! does not know the state, as the solver's does not, then has only a few answers to try.

use std::sync::Arc;

use super::Slot;
use super::query::routes::Routes;
use crate::diagnostic::Span;
use crate::world::{Comparison, Id};

pub type Ids = smallvec::SmallVec<[Id; 8]>;

/// Up to so many candidates, it is quicker for [`ReadStore::nearby`] to give them all than to list a holder.
pub const FEW: usize = 8;

/// The half of a store that changes nothing. Its methods take `&mut self` so that the solver can note each question.
pub trait ReadStore {
    fn get(&mut self, slot: Slot) -> i64;

    fn test(&mut self, slot: Slot, comparison: Comparison, value: i64) -> bool {
        comparison.holds(self.get(slot), value)
    }

    /// Which of a few classes the value of `slot` falls in.
    fn classify(&mut self, slot: Slot, class: &dyn Fn(i64) -> i64) -> i64 {
        class(self.get(slot))
    }

    /// A count that is wanted only so that the whole pile can be moved.
    fn pile_size(&mut self, slot: Slot) -> i64 {
        self.get(slot)
    }

    fn text(&mut self, slot: Slot) -> Arc<str>;

    /// The thing that directly holds `thing`. There is none if it lies in a room or is out of play.
    fn carrier(&mut self, thing: Id) -> Option<Id>;

    /// As [`ReadStore::carrier`], on the way up to one of `goals`. A carrier that is sure to be in neither may be
    /// given as none.
    fn carrier_towards(&mut self, thing: Id, _goals: [Id; 2]) -> Option<Id> {
        self.carrier(thing)
    }

    /// What `holder` directly holds, in id order.
    fn contents(&mut self, holder: Id) -> Ids;

    /// False if `holder` is sure to hold nothing more than so many `levels` down.
    fn may_hold_deeper_than(&mut self, _holder: Id, _levels: usize) -> bool {
        true
    }

    /// The holders that have some of a counted thing, in id order.
    fn piles(&mut self, thing: Id) -> Ids;

    /// Things to look at in a search of `holder` for those `among`: at least all of them that are in it.
    fn nearby(&mut self, holder: Id, among: &[Id]) -> Ids;

    /// The game's luck. A store that may only be looked at has none.
    fn luck(&mut self) -> Option<&mut dyn Luck>;
}

pub trait Luck {
    /// One of `0..count`, each as likely.
    fn pick(&mut self, count: u64) -> u64;

    /// `percent` is from 1 to 99.
    fn chance(&mut self, percent: i64) -> bool {
        (self.pick(100) as i64) < percent
    }
}

pub trait Store: ReadStore {
    fn set(&mut self, slot: Slot, value: i64);

    /// Adds `amount`, stopping at the slot's bounds.
    fn add(&mut self, slot: Slot, amount: i64);

    fn set_text(&mut self, slot: Slot, text: Arc<str>);

    /// Whether the assignment at this span must be made. The solver does without those that only narration reads.
    fn needs_assignment(&self, _statement: Span) -> bool {
        true
    }

    /// The routes that have been found so far, if this store keeps them. They only save work, and are no part of the state.
    fn routes(&mut self) -> Option<&mut Routes> {
        None
    }

    /// A point that [`Store::roll_back`] can return to.
    fn mark(&mut self) -> usize;

    fn roll_back(&mut self, mark: usize);
}
