//! The transitions of a model.

use smallvec::SmallVec;

use super::{PHASE, ValueIndex};

/// The values that a variable may have for a transition, in order, each with the value that it gets.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Change {
    pub variable: usize,
    pub pairs: SmallVec<[(ValueIndex, ValueIndex); 4]>,
}

impl Change {
    /// The value that `before` becomes, if the transition allows it.
    pub fn after(&self, before: ValueIndex) -> Option<ValueIndex> {
        self.pairs
            .binary_search_by_key(&before, |(from, _)| *from)
            .ok()
            .map(|at| self.pairs[at].1)
    }

    pub fn writes(&self) -> bool {
        self.pairs.iter().any(|(from, to)| from != to)
    }
}

/// Whether a player can be relied on to make a transition.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Certainty {
    Certain,
    /// No line is known that the parser reads as its command, though there may be one.
    MaybeUntypable,
    /// It is part of a list.
    InList,
    /// It leaves a timer out of a turn or sets it back, as no player can.
    Overtime,
}

impl Certainty {
    /// A key that sorts the most reliable first.
    pub fn rank(self) -> u8 {
        match self {
            Certainty::Certain => 0,
            Certainty::MaybeUntypable => 1,
            Certainty::InList => 2,
            Certainty::Overtime => 3,
        }
    }
}

/// One way that a command, or a part of time's passing, can turn out.
#[derive(Clone, Debug)]
pub struct Transition {
    /// An index into [`Model::player_moves`](super::Model::player_moves). Time's passing has none.
    pub player_move: Option<usize>,
    /// In the order of their variables, so the phase is first.
    pub changes: Vec<Change>,
    pub uses_chance: bool,
    pub certainty: Certainty,
    /// The index of its step, if it is only one of the things that the step might do to a counter beyond its window.
    pub inexact_step: Option<usize>,
}

impl Transition {
    pub fn is_certain(&self) -> bool {
        self.certainty == Certainty::Certain
    }

    pub fn change_of(&self, variable: usize) -> Option<&Change> {
        self.changes
            .iter()
            .find(|change| change.variable == variable)
    }

    pub fn is_open(&self, state: &[ValueIndex]) -> bool {
        self.changes
            .iter()
            .rev()
            .all(|change| change.after(state[change.variable]).is_some())
    }

    pub fn apply(&self, state: &mut [ValueIndex]) {
        for change in &self.changes {
            state[change.variable] = change
                .after(state[change.variable])
                .unwrap_or(state[change.variable]);
        }
    }

    /// The phase that it starts in, and the one that it leads to.
    pub fn phases(&self) -> (ValueIndex, ValueIndex) {
        self.changes[PHASE].pairs[0]
    }
}
