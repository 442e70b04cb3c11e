//! The world as a finite transition system: variables with few values, and transitions that test and set them.

mod build;
pub mod drops;
mod lists;
mod merge;
mod order;
mod reduce;
mod relaxation;
mod relevance;
mod transition;

pub use relaxation::{DeleteRelaxation, Goal};
pub use transition::{Certainty, Change, Transition};

use smallvec::SmallVec;

use super::explore::{Domains, PlayerMove};
use crate::diagnostic::{Diagnostic, Span};
use crate::engine::{Slot, State};
use crate::world::{Id, Type, World};

/// An index into a variable's [`Variable::values`].
pub type ValueIndex = u16;
/// A value for each variable.
pub type ModelState = Box<[ValueIndex]>;

/// Variable 0 says where in a turn the game is. Its values are indices into [`Model::phases`].
pub const PHASE: usize = 0;
pub const READY: ValueIndex = 0;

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
    /// The exact value of this slot was needed, and is not followed so far.
    Imprecise(Slot),
}

#[derive(Clone, Debug)]
pub struct Variable {
    pub slot: Slot,
    pub values: Vec<i64>,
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

pub struct Model<'w> {
    pub world: &'w World,
    /// The first is the phase, whose slot means nothing.
    pub variables: Vec<Variable>,
    pub phases: Vec<Phase>,
    pub transitions: Vec<Transition>,
    /// Those that leave a timer out of a turn or set it back, for a player who is given more time.
    pub overtime: Vec<Transition>,
    pub player_moves: Vec<PlayerMove>,
    /// Where a game can be after its opening.
    pub starts: Vec<ModelState>,
    /// Rooms, things and reactions, each group with preconditions under which play reaches it.
    pub probes: Vec<(Vec<Span>, Vec<Change>)>,
    /// The variable for where the player is, if that ever changes.
    pub player_holder: Option<usize>,
    /// The transitions to plan with, by phase and by the player's holder. Lists are not among them.
    nearby: Vec<Vec<Vec<u32>>>,
    domains: Domains<'w>,
}

impl Model<'_> {
    pub fn is_certain(&self) -> bool {
        self.transitions.iter().all(Transition::is_certain)
    }

    /// Whether no transition is a guess at what a counter does beyond its window.
    pub fn is_exact(&self) -> bool {
        self.transitions
            .iter()
            .all(|transition| transition.inexact_step.is_none())
    }

    /// How many values `variable` has.
    pub fn size(&self, variable: usize) -> usize {
        self.variables[variable].values.len()
    }

    pub fn phase(&self, state: &[ValueIndex]) -> &Phase {
        &self.phases[usize::from(state[PHASE])]
    }

    pub fn phases_where(&self, test: impl Fn(&Phase) -> bool) -> Vec<ValueIndex> {
        (0..)
            .zip(&self.phases)
            .filter(|(_, phase)| test(phase))
            .map(|(value, _)| value)
            .collect()
    }

    pub fn wins(&self) -> Vec<ValueIndex> {
        self.phases_where(
            |phase| matches!(phase, Phase::Ended(ending) if self.world.endings[*ending].won),
        )
    }

    /// The transitions that might be open at `state`.
    pub fn transitions_near(
        &self,
        state: &[ValueIndex],
    ) -> impl Iterator<Item = &Transition> + use<'_> {
        let by_holder = &self.nearby[usize::from(state[PHASE])];
        by_holder
            .get(
                self.player_holder
                    .map_or(0, |variable| state[variable].into()),
            )
            .into_iter()
            .flatten()
            .map(|&index| &self.transitions[index as usize])
    }

    /// Shows `visit` each player's move that `is_wanted` and can be done at `state`, with each state where its turn can
    /// end.
    pub fn successors(
        &self,
        state: &[ValueIndex],
        is_wanted: impl Fn(usize) -> bool,
        visit: &mut impl FnMut(usize, &[ValueIndex]),
    ) {
        for first in self.transitions_near(state) {
            if let Some(player_move) = first
                .player_move
                .filter(|&player_move| is_wanted(player_move) && first.is_open(state))
            {
                self.follow(first, state, &mut |end| visit(player_move, end));
            }
        }
    }

    /// Shows `visit` each state at which the turn that starts with `first` can end.
    fn follow(
        &self,
        first: &Transition,
        state: &[ValueIndex],
        visit: &mut impl FnMut(&[ValueIndex]),
    ) {
        /// The most ways that one turn is followed.
        const MOST: usize = 512;
        let made = |transition: &Transition, from: &[ValueIndex]| {
            let mut to = SmallVec::<[ValueIndex; 64]>::from_slice(from);
            transition.apply(&mut to);
            to
        };
        let mut pending: SmallVec<[_; 2]> = smallvec::smallvec![made(first, state)];
        let mut ends = 0;
        while let Some(now) = pending.pop().filter(|_| ends < MOST) {
            if matches!(self.phase(&now), Phase::Ticking) {
                pending.extend(
                    self.transitions_near(&now)
                        .filter(|transition| transition.is_open(&now))
                        .map(|transition| made(transition, &now)),
                );
            } else {
                ends += 1;
                visit(&now);
            }
        }
    }

    /// Whether [`Model::successors`] is sure to give every way that a turn can end.
    pub fn lists_every_successor(&self) -> bool {
        self.transitions.iter().all(|transition| {
            transition.player_move.is_some()
                || !transition.uses_chance && transition.inexact_step.is_none()
        })
    }

    /// The state that stands for a real game's state.
    pub fn locate(&self, state: &State) -> Option<ModelState> {
        let ending = (state.get(self.world, Slot::Ending) as usize).checked_sub(1);
        let phase = self.phases.iter().position(|phase| match phase {
            Phase::Ended(index) => ending == Some(*index),
            _ => ending.is_none() && matches!(phase, Phase::Ready),
        })?;
        let value = |Variable { slot, values }: &Variable| {
            let index = match slot.kind(self.world) {
                Some(Type::Text) => values
                    .iter()
                    .position(|&text| self.domains.text(text) == state.text(self.world, *slot)),
                _ => values
                    .iter()
                    .position(|&value| value == self.domains.locate(*slot, state)),
            };
            // An ending leaves the other variables as they were, whatever it did to them.
            index.or(ending.map(|_| 0)).map(|index| index as ValueIndex)
        };
        std::iter::once(Some(phase as ValueIndex))
            .chain(self.variables[1..].iter().map(value))
            .collect()
    }

    /// Whether `slot` is a counter that can go past its window.
    pub fn is_open_ended(&self, slot: Slot) -> bool {
        self.domains.edges(slot) != (None, None)
    }

    /// Indexes the transitions for [`Model::transitions_near`].
    fn index(&mut self) {
        self.player_holder = self.variable_of(Slot::Holder(Id::PLAYER));
        let holders = self.player_holder.map_or(1, |variable| self.size(variable));
        self.nearby = vec![Vec::new(); self.phases.len()];
        for (index, transition) in (0..).zip(&self.transitions) {
            if transition.certainty == Certainty::InList {
                continue;
            }
            let by_holder = &mut self.nearby[usize::from(transition.phases().0)];
            by_holder.resize(holders, Vec::new());
            if let Some(change) = self
                .player_holder
                .and_then(|variable| transition.change_of(variable))
            {
                for &(holder, _) in &change.pairs {
                    by_holder[usize::from(holder)].push(index);
                }
            } else {
                for transitions in by_holder {
                    transitions.push(index);
                }
            }
        }
    }

    fn variable_of(&self, slot: Slot) -> Option<usize> {
        (1..self.variables.len()).find(|&variable| self.variables[variable].slot == slot)
    }
}
