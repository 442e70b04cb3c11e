//! The values that each slot may hold, as far as is known. They only ever grow.
//!
//! A number that is added to is a *counter*, and is followed exactly within a window. Where the window
//! stops short of the slot's bounds, its edge stands for that value and everything beyond.

use std::rc::Rc;
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::StaticFacts;
use super::cycles::Cycles;
use crate::engine::{Slot, State};
use crate::world::{Id, Quality, Type, World};

/// The widest window, and the most values of any slot.
pub const WIDEST: i64 = 12_000;
/// A bounded counter with no more values than this is always followed whole.
const SMALL: i64 = 24;
/// How many of a counted thing that starts with none are followed, at the least.
const HANDFUL: i64 = 4;
/// A number this large is only ever a guard against overflow, and is taken to be out of reach.
pub const ENDLESS: i64 = 1 << 40;

#[derive(Clone, Debug, Default)]
struct Domain {
    /// Sorted. For a counter, all of its window.
    values: Rc<Vec<i64>>,
    is_counter: bool,
    /// How often it has had to grow to take in a value that was set. For a purse, in how many rounds it has grown.
    growths: usize,
}

pub struct Domains<'w> {
    world: &'w World,
    /// By [`Domains::key`].
    domains: FxHashMap<Slot, Domain>,
    observed: FxHashSet<Slot>,
    /// The texts that slots can hold. A slot's value is its text's index here.
    texts: Vec<Arc<str>>,
    /// For each holder, the things that may be in it; and for each counted thing, who may have some.
    members: FxHashMap<Id, Vec<Id>>,
    piles: FxHashMap<Id, Vec<Id>>,
    /// The things that may hold more than details, though they are not made to: wholes, for the most part.
    other_holders: FxHashSet<Id>,
    pub cycles: Cycles,
    purses: FxHashSet<Slot>,
    /// How far a counter's window reaches past the numbers that it is known to meet.
    margin: i64,
    /// The keys that have grown, or been read for the first time, since they were last taken.
    grown: FxHashSet<Slot>,
}

impl<'w> Domains<'w> {
    /// The key under which the growth of [`Domains::other_holders`] is noted.
    pub const HOLDERS_KEY: Slot = Slot::Count(Id::SPREAD, Id::NOWHERE);

    pub fn new(world: &'w World, facts: &StaticFacts, margin: i64) -> Self {
        let mut domains = Domains {
            world,
            domains: FxHashMap::default(),
            observed: FxHashSet::default(),
            texts: Vec::new(),
            members: world.index.contents.clone(),
            piles: world.index.piles.clone(),
            other_holders: FxHashSet::default(),
            cycles: facts.time.cycles.clone(),
            // If their lists are not enough, the next try has them as counters.
            purses: facts
                .purses
                .iter()
                .filter(|_| margin == 1)
                .map(|&var| Slot::Var(var))
                .collect(),
            margin,
            grown: FxHashSet::default(),
        };
        for (id, thing) in world.things() {
            let piles = thing.counts.iter().map(|(holder, _)| holder);
            for &holder in thing.places.iter().chain(piles) {
                domains.note_holder(id, holder);
            }
        }
        domains
    }

    /// Lets whatever can be carried be wherever it could be put. Finding that out would take several rounds.
    pub fn expect_carrying(&mut self) {
        let world = self.world;
        let holders: Vec<Id> = world.ids().filter(|&id| world.takes_things(id)).collect();
        let is_portable = |&id: &Id| world.is_portable(id) && !world.has(id, Quality::Counted);
        for thing in world.ids().filter(is_portable) {
            for holder in holders.iter().filter(|&&holder| holder != thing) {
                self.admit(Slot::Holder(thing), holder.number());
            }
        }
    }

    /// The piles of one counted thing share a window.
    pub fn key(slot: Slot) -> Slot {
        if let Slot::Count(thing, _) = slot {
            Slot::Count(thing, Id::NOWHERE)
        } else {
            slot
        }
    }

    /// The key under which the growth of the list of what may be in `holder` is noted.
    pub fn contents_key(holder: Id) -> Slot {
        Slot::Count(Id::NOWHERE, holder)
    }

    pub fn start(&mut self, slot: Slot) -> i64 {
        if slot.kind(self.world) == Some(Type::Text) {
            self.text_number(slot.start_text(self.world))
        } else {
            slot.start(self.world)
        }
    }

    pub fn text_number(&mut self, text: Arc<str>) -> i64 {
        self.texts
            .iter()
            .position(|known| *known == text)
            .unwrap_or_else(|| {
                self.texts.push(text);
                self.texts.len() - 1
            }) as i64
    }

    pub fn text(&self, number: i64) -> Arc<str> {
        self.texts[number as usize].clone()
    }

    pub fn is_observed(&self, slot: Slot) -> bool {
        let is_always = matches!(slot, Slot::Holder(_) | Slot::Fired(_) | Slot::Load)
            || matches!(slot, Slot::Quality(_, quality) if quality.is_assignable());
        is_always || self.observed.contains(&Self::key(slot))
    }

    /// Notes that something reads `slot`. Until then its changes are ignored.
    pub fn observe(&mut self, slot: Slot) {
        if self.observed.insert(Self::key(slot)) {
            self.grown.insert(Self::key(slot));
        }
    }

    pub fn take_grown(&mut self) -> FxHashSet<Slot> {
        for purse in self.purses.intersection(&self.grown) {
            self.domains
                .entry(*purse)
                .and_modify(|domain| domain.growths += 1);
        }
        std::mem::take(&mut self.grown)
    }

    /// The values of `slot`, if it is a purse whose list may grow no more.
    pub fn closed_list(&self, slot: Slot) -> Option<Rc<Vec<i64>>> {
        const MOST_ROUNDS: usize = 16;
        const MOST_SUMS: usize = 3_000;
        let domain = self.domains.get(self.purses.get(&slot)?)?;
        let is_closed = domain.growths >= MOST_ROUNDS || domain.values.len() >= MOST_SUMS;
        is_closed.then(|| domain.values.clone())
    }

    pub fn members(&self, holder: Id) -> &[Id] {
        self.members.get(&holder).map_or(&[], Vec::as_slice)
    }

    pub fn other_holders(&self) -> impl ExactSizeIterator<Item = Id> {
        self.other_holders.iter().copied()
    }

    pub fn piles(&self, thing: Id) -> &[Id] {
        self.piles.get(&thing).map_or(&[], Vec::as_slice)
    }

    pub fn values(&mut self, slot: Slot) -> &[i64] {
        match slot {
            Slot::Count(thing, holder) if self.piles(thing).binary_search(&holder).is_err() => &[0],
            _ => &self.domain(slot).values,
        }
    }

    /// The same as [`Domains::values`], without copying them.
    pub fn shared_values(&mut self, slot: Slot) -> Rc<Vec<i64>> {
        match slot {
            Slot::Count(thing, holder) if self.piles(thing).binary_search(&holder).is_err() => {
                vec![0].into()
            }
            _ => self.domain(slot).values.clone(),
        }
    }

    /// The top of a slot's domain.
    pub fn most(&mut self, slot: Slot) -> i64 {
        self.domain(slot).values.last().copied().unwrap_or(0)
    }

    /// Each slot that has been looked at, with its values.
    pub fn all(&self) -> impl Iterator<Item = (Slot, &[i64])> {
        self.domains
            .iter()
            .map(|(slot, domain)| (*slot, &domain.values[..]))
    }

    fn domain(&mut self, slot: Slot) -> &mut Domain {
        let key = Self::key(slot);
        if !self.domains.contains_key(&key) {
            let first = self.first_guess(key);
            self.domains.insert(key, first);
        }
        self.domains.entry(key).or_default()
    }

    /// What a slot will plainly come to hold. Guessing it spares a round for each value.
    fn first_guess(&mut self, key: Slot) -> Domain {
        let world = self.world;
        if let Some(top) = self.first_window(key) {
            return Domain {
                values: Rc::new((0..=top.min(key.bounds(world).1).min(WIDEST)).collect()),
                is_counter: true,
                growths: 0,
            };
        }
        let mut values = Vec::new();
        if let (Some(top), Some(cycle)) = (self.top_of_cycle(key), self.cycles.having(key)) {
            values.extend((key.start(world)..=top).step_by(cycle.step as usize));
        } else if let (Slot::Var(_), Some(cycle)) = (key, self.cycles.having(key)) {
            values.extend((-cycle.reach).max(key.bounds(world).0)..=cycle.top + cycle.reach);
        } else if let Slot::Step(_) = key {
            values.extend(0..=key.bounds(world).1);
        } else if matches!(key, Slot::Holder(npc) if keeps_errands(npc, world)) {
            values.extend(world.ids().filter(|&id| world.is_room(id)).map(Id::number));
            values.push(key.start(world));
        } else if key == Slot::Holder(Id::PLAYER) {
            values.extend(world.ids().filter(|&id| world.is_room(id)).map(Id::number));
            for board in &world.boards {
                let offsets = 0..board.size().min(WIDEST as u32);
                values.extend(offsets.map(|offset| i64::from(board.first.0 + offset)));
            }
        } else if is_likely_to_toggle(key, world) {
            values.extend([0, 1]);
        } else {
            values.push(self.start(key));
        }
        values.sort_unstable();
        values.dedup();
        Domain {
            values: values.into(),
            ..Domain::default()
        }
    }

    /// The most that `slot` is followed to, if it is the count of a cycle. At first the clock is followed only to its horizon.
    pub fn top_of_cycle(&self, slot: Slot) -> Option<i64> {
        let cycle = self.cycles.all.iter().find(|cycle| cycle.count == slot)?;
        let top = cycle
            .top
            .min(slot.start(self.world) + WIDEST * cycle.step - 1);
        let is_first_try = slot == Slot::Time && self.margin == 1;
        Some(if is_first_try {
            top.min(self.cycles.horizon)
        } else {
            top
        })
    }

    /// The value that stands for that of `slot` in a real game.
    pub fn locate(&self, slot: Slot, state: &State) -> i64 {
        let value = state.get(self.world, slot);
        match self.cycles.having(slot) {
            Some(cycle) => cycle.fold(slot, value, state.get(self.world, cycle.count)),
            None => self.fit(slot, value),
        }
    }

    /// The top of the first window of a slot that is a counter from the start.
    fn first_window(&self, key: Slot) -> Option<i64> {
        let world = self.world;
        match key {
            Slot::Count(thing, _) => {
                let counts = world
                    .thing(thing)
                    .into_iter()
                    .flat_map(|thing| &thing.counts);
                let declared = counts.fold(0, |sum, (_, count)| count.saturating_add(sum));
                Some(
                    self.margin
                        .saturating_add(if declared == 0 { HANDFUL } else { declared }),
                )
            }
            Slot::Load => {
                let limit = world.settings.carry_limit.unwrap_or(0);
                Some(limit.max(key.start(world)) + self.margin + 1)
            }
            _ => None,
        }
    }

    /// The edges of a counter's window that stand for more than themselves.
    pub fn edges(&self, slot: Slot) -> (Option<i64>, Option<i64>) {
        if matches!(slot, Slot::Holder(_) | Slot::Quality(..)) {
            return (None, None);
        }
        let Some(domain) = self
            .domains
            .get(&Self::key(slot))
            .filter(|domain| domain.is_counter)
        else {
            return (None, None);
        };
        let (least, most) = slot.bounds(self.world);
        (
            domain.values.first().copied().filter(|&low| low > least),
            domain.values.last().copied().filter(|&high| high < most),
        )
    }

    /// `value`, or the edge that stands for it.
    pub fn fit(&self, slot: Slot, value: i64) -> i64 {
        let (low, high) = self.edges(slot);
        value
            .max(low.unwrap_or(value))
            .min(high.unwrap_or(i64::MAX))
    }

    pub fn make_counter(&mut self, slot: Slot) {
        if !self.purses.contains(&slot)
            && !std::mem::replace(&mut self.domain(slot).is_counter, true)
        {
            let values = &self.domain(slot).values;
            let low = values[0];
            let high = values[values.len() - 1];
            let (least, most) = slot.bounds(self.world);
            let (low, high) = if most - least <= SMALL.max(self.margin) {
                (least, most)
            } else {
                (low - self.margin, high + self.margin)
            };
            self.domain(slot).values =
                Rc::new((low.max(least)..=high.min(most).min(low + WIDEST)).collect());
            self.grown.insert(Self::key(slot));
        }
    }

    /// Widens a counter's window until `value` is inside it, if that can be done.
    pub fn cover(&mut self, slot: Slot, value: i64) {
        let margin = self.margin;
        let (least, most) = slot.bounds(self.world);
        let domain = self.domain(slot);
        let low = domain.values[0];
        let high = domain.values[domain.values.len() - 1];
        let new_low = if value <= low {
            (value - margin).max(least)
        } else {
            low
        };
        let new_high = if value >= high {
            (value + margin).min(most)
        } else {
            high
        };
        if domain.is_counter && (new_low, new_high) != (low, high) && new_high - new_low <= WIDEST {
            domain.values = Rc::new((new_low.min(low)..=new_high.max(high)).collect());
            self.grown.insert(Self::key(slot));
        }
    }

    /// Notes that a script has set `slot` to `value`, which may be past a counter's window.
    pub fn note_set(&mut self, slot: Slot, value: i64) {
        /// A counter that is set ever higher must not widen its window for ever.
        const MOST_GROWTHS: usize = 6;
        let domain = self.domain(slot);
        if domain.is_counter
            && domain.growths < MOST_GROWTHS
            && !(domain.values[0] + 1..domain.values[domain.values.len() - 1]).contains(&value)
        {
            let before = domain.values.len();
            self.cover(slot, value);
            let domain = self.domain(slot);
            domain.growths += usize::from(domain.values.len() > before);
        }
    }

    /// Notes that `slot` can come to hold `value`.
    pub fn admit(&mut self, slot: Slot, value: i64) {
        /// A number that is set to more values than this is treated as a counter.
        const MOST_LISTED: usize = 64;
        match slot {
            Slot::Count(thing, holder) if value > 0 => self.add_member(thing, holder),
            Slot::Holder(thing) => self.add_member(thing, Id::from_number(value)),
            _ => {}
        }
        // Beyond its cycle, a slot has only values that no real state goes with.
        let cycle = self.cycles.having(slot);
        if cycle.is_some_and(|cycle| value > cycle.top + cycle.reach || slot == cycle.count) {
            return;
        }
        if self.closed_list(slot).is_some() {
            return;
        }
        let is_number =
            cycle.is_none() && slot.kind(self.world) == Some(Type::Integer) || slot == Slot::Score;
        let domain = self.domain(slot);
        let Err(at) = domain.values.binary_search(&value) else {
            return;
        };
        if !domain.is_counter {
            Rc::make_mut(&mut domain.values).insert(at, value);
            if is_number && domain.values.len() > MOST_LISTED {
                self.make_counter(slot);
            }
        }
        self.grown.insert(Self::key(slot));
    }

    fn note_holder(&mut self, thing: Id, holder: Id) {
        let world = self.world;
        if world.thing(holder).is_some()
            && !world.has(thing, Quality::Detail)
            && world.index.holders.binary_search(&holder).is_err()
            && self.other_holders.insert(holder)
        {
            self.grown.insert(Self::HOLDERS_KEY);
        }
    }

    fn add_member(&mut self, thing: Id, holder: Id) {
        self.note_holder(thing, holder);
        let members = self.members.entry(holder).or_default();
        let Err(at) = members.binary_search(&thing) else {
            return;
        };
        members.insert(at, thing);
        self.grown.insert(Self::contents_key(holder));
        if self.world.has(thing, Quality::Counted) {
            let piles = self.piles.entry(thing).or_default();
            piles.insert(piles.partition_point(|&other| other < holder), holder);
            self.grown.insert(Slot::Count(thing, Id::NOWHERE));
        }
    }
}

/// Whether `npc` may walk anywhere, by a schedule or to a goal.
fn keeps_errands(npc: Id, world: &World) -> bool {
    let has_own_course = world
        .character(npc)
        .is_some_and(|own| own.wander.is_some() && own.schedule.is_none());
    world.index.movers.contains(&npc) && !has_own_course
}

fn is_likely_to_toggle(slot: Slot, world: &World) -> bool {
    match slot {
        Slot::Quality(id, Quality::Open) => world.has(id, Quality::Openable),
        Slot::Quality(id, Quality::Locked) => world
            .thing(id)
            .is_some_and(|thing| thing.key != Id::NOWHERE),
        Slot::Quality(id, Quality::On) => world.has(id, Quality::Switchable),
        Slot::Quality(id, Quality::Worn) => world.has(id, Quality::Wearable),
        Slot::Quality(id, Quality::Met) => !world.has(id, Quality::Met),
        Slot::Fired(_) | Slot::FiredFor(..) => true,
        Slot::Var(_) => slot.kind(world) == Some(Type::Boolean),
        _ => false,
    }
}
