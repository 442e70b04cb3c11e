//! The world as variables with few values and moves between them, small enough to search and to prove things of.

mod build;
mod lists;
mod order;
mod reduce;
mod relaxed;
mod tidiness;

pub use relaxed::{Goal, Relaxed};

use smallvec::SmallVec;

use super::explore::{Domains, PlayerMove};
use crate::diagnostic::{Diagnostic, Span};
use crate::engine::{Slot, State};
use crate::world::{Id, Type, World};

/// The place of a value among its variable's.
pub type Value = u16;
pub type Point = Box<[Value]>;

/// Variable 0 says where in a turn the game is. Its values are the places in [`Model::phases`].
pub const PHASE: usize = 0;
pub const READY: Value = 0;

#[derive(Clone, Debug)]
pub enum Phase {
    /// Waiting for a command.
    Ready,
    /// In the middle of time's passing.
    Ticking,
    /// Between the actions of a list.
    Listing,
    Ended(usize),
    Fault(Box<Diagnostic>),
    Lost(Slot),
}

#[derive(Clone, Debug)]
pub struct Variable {
    pub slot: Slot,
    pub values: Vec<i64>,
}

/// The values that a variable may have for a move, in order, each with the value that it gets.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Change {
    pub variable: usize,
    pub pairs: SmallVec<[(Value, Value); 4]>,
}

impl Variable {
    /// The thing that it is about, if any.
    fn owner(&self) -> Id {
        if let Slot::Holder(id) | Slot::Quality(id, _) | Slot::Count(id, _) = self.slot {
            id
        } else {
            Id::NOWHERE
        }
    }
}

impl Change {
    pub fn after(&self, before: Value) -> Option<Value> {
        self.pairs
            .binary_search_by_key(&before, |(from, _)| *from)
            .ok()
            .map(|at| self.pairs[at].1)
    }

    pub fn writes(&self) -> bool {
        self.pairs.iter().any(|(from, to)| from != to)
    }
}

/// Whether a player can be relied on to make a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Certainty {
    Certain,
    /// No line is known that the parser reads as its deed, though there may be one.
    MaybeUntypable,
    /// It is part of a list.
    InList,
}

#[derive(Clone, Debug)]
pub struct Move {
    /// Its place in [`Model::deeds`]. Time's passing has none.
    pub deed: Option<usize>,
    /// In the order of their variables, so the phase is first.
    pub changes: Vec<Change>,
    pub is_lucky: bool,
    pub certainty: Certainty,
    /// Set if it is only one of the things that its step might do, for a counter past its window.
    pub doubt: Option<usize>,
}

impl Move {
    pub fn is_certain(&self) -> bool {
        self.certainty == Certainty::Certain
    }

    pub fn is_open(&self, point: &[Value]) -> bool {
        self.changes
            .iter()
            .rev()
            .all(|change| change.after(point[change.variable]).is_some())
    }

    pub fn apply(&self, point: &mut [Value]) {
        for change in &self.changes {
            point[change.variable] = change
                .after(point[change.variable])
                .unwrap_or(point[change.variable]);
        }
    }

    /// The phase that it starts in, and the one that it leads to.
    pub fn phases(&self) -> (Value, Value) {
        self.changes[PHASE].pairs[0]
    }
}

pub struct Model<'w> {
    pub world: &'w World,
    /// The slot of the phase is of no account.
    pub variables: Vec<Variable>,
    pub phases: Vec<Phase>,
    pub moves: Vec<Move>,
    pub deeds: Vec<PlayerMove>,
    /// Where a game can be after its opening.
    pub starts: Vec<Point>,
    /// The rooms, things and reactions that are reached wherever these changes could be made.
    pub probes: Vec<(Vec<Span>, Vec<Change>)>,
    /// The variable that holds the player's place, if that ever changes.
    pub place: Option<usize>,
    /// The moves to plan with, by phase and by the player's place. Lists are not among them.
    nearby: Vec<Vec<Vec<u32>>>,
    domains: Domains<'w>,
}

impl Model<'_> {
    pub fn size(&self, variable: usize) -> usize {
        self.variables[variable].values.len()
    }

    pub fn phase(&self, point: &[Value]) -> &Phase {
        &self.phases[usize::from(point[PHASE])]
    }

    pub fn phases_where(&self, test: impl Fn(&Phase) -> bool) -> Vec<Value> {
        (0..)
            .zip(&self.phases)
            .filter(|(_, phase)| test(phase))
            .map(|(value, _)| value)
            .collect()
    }

    pub fn wins(&self) -> Vec<Value> {
        self.phases_where(
            |phase| matches!(phase, Phase::Ended(ending) if self.world.endings[*ending].won),
        )
    }

    /// The moves that might be open at `point`.
    pub fn moves_near(&self, point: &[Value]) -> impl Iterator<Item = &Move> + use<'_> {
        let by_place = &self.nearby[usize::from(point[PHASE])];
        by_place
            .get(self.place.map_or(0, |place| point[place].into()))
            .into_iter()
            .flatten()
            .map(|&index| &self.moves[index as usize])
    }

    /// Shows `visit` each deed that `is_wanted` and can be done at `point`, with each point where its turn can end.
    pub fn successors(
        &self,
        point: &[Value],
        is_wanted: impl Fn(usize) -> bool,
        visit: &mut impl FnMut(usize, &[Value]),
    ) {
        for first in self.moves_near(point) {
            if let Some(deed) = first
                .deed
                .filter(|&deed| is_wanted(deed) && first.is_open(point))
            {
                self.follow(first, point, &mut |end| visit(deed, end));
            }
        }
    }

    fn follow(&self, first: &Move, point: &[Value], visit: &mut impl FnMut(&[Value])) {
        /// The most ways that one turn is followed.
        const MOST: usize = 512;
        let made = |next: &Move, from: &[Value]| {
            let mut to = SmallVec::<[Value; 64]>::from_slice(from);
            next.apply(&mut to);
            to
        };
        let mut pending: SmallVec<[_; 2]> = smallvec::smallvec![made(first, point)];
        let mut ends = 0;
        while let Some(now) = pending.pop().filter(|_| ends < MOST) {
            if matches!(self.phase(&now), Phase::Ticking) {
                pending.extend(
                    self.moves_near(&now)
                        .filter(|next| next.is_open(&now))
                        .map(|next| made(next, &now)),
                );
            } else {
                ends += 1;
                visit(&now);
            }
        }
    }

    /// Whether [`Model::successors`] is sure to give every way that a turn can end.
    pub fn is_followed_whole(&self) -> bool {
        self.moves
            .iter()
            .all(|next| next.deed.is_some() || !next.is_lucky && next.doubt.is_none())
    }

    /// The point that stands for a real game's state.
    pub fn locate(&self, state: &State) -> Option<Point> {
        let ending = (state.get(self.world, Slot::Ending) as usize).checked_sub(1);
        let phase = self.phases.iter().position(|phase| match phase {
            Phase::Ended(index) => ending == Some(*index),
            _ => ending.is_none() && matches!(phase, Phase::Ready),
        })?;
        let value = |Variable { slot, values }: &Variable| {
            let place = match slot.kind(self.world) {
                Some(Type::Text) => values
                    .iter()
                    .position(|&text| self.domains.text(text) == state.text(self.world, *slot)),
                _ => values.iter().position(|&value| {
                    value == self.domains.fit(*slot, state.get(self.world, *slot))
                }),
            };
            // An ending leaves the other variables as they were, whatever it did to them.
            place.or(ending.map(|_| 0)).map(|place| place as Value)
        };
        std::iter::once(Some(phase as Value))
            .chain(self.variables[1..].iter().map(value))
            .collect()
    }

    /// Whether `variable` is a number that the passing of time counts up or down.
    pub fn is_timer(&self, variable: usize) -> bool {
        let slot = self.variables[variable].slot;
        let is_counted_by = |tick: &Move| {
            let counts = |change: &Change| {
                change
                    .pairs
                    .iter()
                    .filter(|(from, to)| from.abs_diff(*to) == 1)
                    .count()
                    > 1
            };
            tick.changes
                .iter()
                .any(|change| change.variable == variable && counts(change))
        };
        slot == Slot::Turns
            || slot.kind(self.world) == Some(Type::Integer)
                && self
                    .moves
                    .iter()
                    .filter(|next| next.deed.is_none())
                    .any(is_counted_by)
    }

    /// Whether `slot` is a counter that can go past its window.
    pub fn is_open_ended(&self, slot: Slot) -> bool {
        self.domains.edges(slot) != (None, None)
    }

    /// A variable's value as a script would write it.
    pub fn show(&self, variable: usize, value: Value) -> String {
        let Variable { slot, values } = &self.variables[variable];
        let (value, (low, high)) = (values[usize::from(value)], self.domains.edges(*slot));
        match slot.kind(self.world) {
            Some(Type::Boolean) => (value != 0).to_string(),
            Some(Type::Text) => format!("\"{}\"", self.domains.text(value)),
            Some(Type::Thing) => self.world.label(Id::from_number(value)),
            _ if Some(value) == low => format!("{value} or less"),
            _ if Some(value) == high => format!("{value} or more"),
            _ => value.to_string(),
        }
    }

    /// Files the moves for [`Model::moves_near`].
    fn index(&mut self) {
        self.place = (1..self.variables.len())
            .find(|&variable| self.variables[variable].slot == Slot::Holder(Id::PLAYER));
        let places = self.place.map_or(1, |place| self.size(place));
        self.nearby = vec![Vec::new(); self.phases.len()];
        for (index, next) in (0..)
            .zip(&self.moves)
            .filter(|(_, next)| next.certainty != Certainty::InList)
        {
            let by_place = &mut self.nearby[usize::from(next.phases().0)];
            by_place.resize(places, Vec::new());
            match next
                .changes
                .iter()
                .find(|change| Some(change.variable) == self.place)
            {
                Some(change) => change
                    .pairs
                    .iter()
                    .for_each(|&(place, _)| by_place[usize::from(place)].push(index)),
                None => by_place.iter_mut().for_each(|moves| moves.push(index)),
            }
        }
    }
}
