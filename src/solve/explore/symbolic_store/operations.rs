//! How the symbolic store answers each of the engine's questions, and takes each of its changes.

use std::sync::Arc;

use super::{DomainUpdate, SymbolicStore, Write};
use crate::diagnostic::Span;
use crate::engine::{FEW, Ids, Luck, ReadStore, Slot, Store};
use crate::solve::explore::codes::MOST_OUTCOMES;
use crate::solve::explore::domains::{Domains, ENDLESS, WIDEST};
use crate::world::{Comparison, Id};

/// Stands for the size of a pile that is at the edge of its window.
const WHOLE_PILE: i64 = 1 << 45;

impl ReadStore for SymbolicStore<'_, '_> {
    fn get(&mut self, slot: Slot) -> i64 {
        let value = self.decide_value(slot);
        if matches!(slot, Slot::Holder(thing) if self.closes_a_cycle(thing, value)) {
            return Id::NOWHERE.number();
        }
        if self.is_edge(slot, value) || slot == Slot::Generator {
            self.imprecise_slot.get_or_insert(slot);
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
                self.imprecise_slot.get_or_insert(slot);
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
                self.imprecise_slot.get_or_insert(slot);
            }
            return self.decide(slot, |now| comparison.holds(now, value).into()) == 1;
        }
        // The same goes for amounts, but a pile at the edge is known to have as many as the edge.
        let asks_for_amount = matches!(slot, Slot::Count(..))
            && (value, Some(value), comparison) == (self.amount, high, Comparison::Less);
        let is_outside =
            low.is_some_and(|low| value <= low) || high.is_some_and(|high| value >= high);
        if !self.from_start && value.abs() < ENDLESS && is_outside && !asks_for_amount {
            self.updates.push(DomainUpdate::Tested(slot, value));
            if self.decide(slot, |now| {
                (Some(now) == low && value <= now || Some(now) == high && value >= now).into()
            }) == 1
            {
                self.imprecise_slot.get_or_insert(slot);
            }
        }
        self.decide(slot, |now| comparison.holds(now, value).into()) == 1
    }

    fn classify(&mut self, slot: Slot, class: &dyn Fn(i64) -> i64) -> i64 {
        self.decide(slot, class)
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

    fn text(&mut self, slot: Slot) -> Arc<str> {
        let number = self.get(slot);
        self.domains.text(number)
    }

    fn carrier(&mut self, thing: Id) -> Option<Id> {
        let world = self.world;
        let holder = self.decide(Slot::Holder(thing), |outer| {
            if world.thing(Id::from_number(outer)).is_some() {
                outer
            } else {
                0
            }
        });
        (holder != 0 && !self.closes_a_cycle(thing, holder)).then(|| Id::from_number(holder))
    }

    fn carrier_towards(&mut self, thing: Id, goals: [Id; 2]) -> Option<Id> {
        let world = self.world;
        let index = self.cell(Slot::Holder(thing));
        let holders = self.cells[index]
            .before
            .iter()
            .map(|&outer| Id::from_number(self.current_value(&self.cells[index], outer)));
        let mut carriers: Ids = holders
            .filter(|&outer| world.thing(outer).is_some())
            .collect();
        carriers.retain(|carrier| self.may_lead_to(*carrier, goals));
        let holder = self.decide(Slot::Holder(thing), |outer| {
            if carriers.contains(&Id::from_number(outer)) {
                outer
            } else {
                0
            }
        });
        (holder != 0 && !self.closes_a_cycle(thing, holder)).then(|| Id::from_number(holder))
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

    /// With many candidates a game lists the holder, and so also finds a pile in a thing that is not made to hold any.
    fn nearby(&mut self, _: Id, among: &[Id]) -> Ids {
        if among.len() <= FEW {
            return Ids::from_slice(among);
        }
        self.consult(Domains::HOLDERS_KEY);
        let world = self.world;
        let known: Ids = among
            .iter()
            .copied()
            .chain(self.domains.other_holders())
            .collect();
        self.with_written(&known, |slot| match slot {
            Slot::Count(_, holder) => world.thing(holder).map(|_| holder),
            _ => None,
        })
    }

    /// Only a chain of things that could be inside one another can go that deep. Each move in this run may have
    /// made one more thing a holder.
    fn may_hold_deeper_than(&mut self, _: Id, levels: usize) -> bool {
        self.consult(Domains::HOLDERS_KEY);
        let moved = self
            .cells
            .iter()
            .filter(|cell| matches!(cell.slot, Slot::Holder(_)) && !cell.writes.is_empty());
        levels
            <= self.world.index.holders.len() + self.domains.other_holders().len() + moved.count()
    }

    fn luck(&mut self) -> Option<&mut dyn Luck> {
        Some(self)
    }
}

impl SymbolicStore<'_, '_> {
    /// A purse is not followed once it has a value that is not on its list.
    fn check_purse(&mut self, slot: Slot) {
        if let Some(values) = self.domains.closed_list(slot)
            && self.decide(slot, |now| values.binary_search(&now).is_err().into()) == 1
        {
            self.imprecise_slot.get_or_insert(slot);
        }
    }
}

impl Luck for SymbolicStore<'_, '_> {
    fn pick(&mut self, count: u64) -> u64 {
        self.uses_chance = true;
        if let Some(outcomes) = self.samples.and_then(|samples| samples.get(&count)) {
            return outcomes[self.branches.choose(outcomes.len())];
        }
        if count > MOST_OUTCOMES {
            self.imprecise_slot.get_or_insert(Slot::Generator);
            return 0;
        }
        self.branches.choose(count as usize) as u64
    }

    fn chance(&mut self, _: i64) -> bool {
        self.pick(2) == 0
    }
}

impl Store for SymbolicStore<'_, '_> {
    fn set(&mut self, slot: Slot, value: i64) {
        if self.is_edge(slot, self.domains.fit(slot, value)) {
            self.updates.push(DomainUpdate::Set(slot, value));
        }
        self.write(slot, Write::Set(value));
        self.check_purse(slot);
    }

    fn add(&mut self, slot: Slot, amount: i64) {
        if amount == -WHOLE_PILE {
            return self.write(slot, Write::Set(0));
        }
        if let Some(top) = self.domains.top_of_cycle(slot) {
            if self.decide(slot, |now| (now.saturating_add(amount) > top).into()) == 1 {
                self.imprecise_slot.get_or_insert(slot);
            }
            return self.write(slot, Write::Add(amount));
        }
        self.updates.push(DomainUpdate::Added(slot));
        let (low, high) = self.domains.edges(slot);
        let left = if amount < 0 { high } else { low }
            .filter(|_| amount != 0 && !self.from_start && self.domains.is_observed(slot));
        match left.filter(|&edge| self.decide(slot, |now| (now == edge).into()) == 1) {
            // From "this or beyond", it may have stayed beyond, or landed on any value within `amount`.
            Some(edge) => {
                let steps = self.branches.choose(amount.abs().min(WIDEST) as usize + 1) as i64;
                let (least, most) = slot.bounds(self.world);
                self.is_inexact = true;
                self.write(
                    slot,
                    Write::Set((edge + steps * amount.signum()).clamp(least, most)),
                );
            }
            None => self.write(slot, Write::Add(amount)),
        }
        self.check_purse(slot);
    }

    fn set_text(&mut self, slot: Slot, text: Arc<str>) {
        let number = self.domains.text_number(text);
        self.write(slot, Write::Set(number));
    }

    fn mark(&mut self) -> usize {
        self.journal.len()
    }

    fn roll_back(&mut self, mark: usize) {
        for index in self.journal.drain(mark..) {
            self.cells[index].writes.pop();
        }
    }

    fn needs_assignment(&self, statement: Span) -> bool {
        !self
            .dead_stores
            .is_some_and(|dead| dead.contains(&statement))
    }
}
