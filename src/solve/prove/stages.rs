//! The order in which transitions are let into a reachability analysis.
//!
//! It changes no result. But the sets stay regular, and so their diagrams small, if the states of a player who drops
//! nothing come first and the others grow out of those.

use super::diagram::{Diagram, Node};
use super::saturate::{Saturation, UNCONSTRAINED};
use crate::solve::budget::{Attempt, Budget};
use crate::solve::model::{Change, Model, drops};

/// A set of transitions. Each contains the one before.
#[derive(Clone, Copy, PartialEq)]
pub enum Repertoire {
    /// The certain ones that put nothing down and take nothing implicitly.
    Tidy,
    WithDrops,
    /// Every certain one, which adds those that take a thing implicitly.
    Certain,
    All,
}

impl Repertoire {
    fn contains(self, other: Repertoire) -> bool {
        match self {
            Repertoire::Tidy => other == Repertoire::Tidy,
            Repertoire::WithDrops => matches!(other, Repertoire::Tidy | Repertoire::WithDrops),
            Repertoire::Certain => other != Repertoire::All,
            Repertoire::All => true,
        }
    }
}

pub struct Stages<'a> {
    budget: &'a Budget<'a>,
    /// Each with the least repertoire that has it.
    transitions: Vec<(Repertoire, Vec<Change>)>,
}

impl<'a> Stages<'a> {
    pub fn new(model: &Model, budget: &'a Budget<'a>) -> Self {
        let mut transitions = Vec::new();
        for transition in &model.transitions {
            if !transition.is_certain() {
                transitions.push((Repertoire::All, transition.changes.clone()));
                continue;
            }
            let plain = drops::without_taking(model, transition);
            if plain.as_ref() != Some(&transition.changes) {
                transitions.push((Repertoire::Certain, transition.changes.clone()));
            }
            match plain {
                Some(plain) if drops::only_puts_down(model, transition) => {
                    transitions.push((Repertoire::WithDrops, plain))
                }
                Some(plain) => transitions.push((Repertoire::Tidy, plain)),
                None => {}
            }
        }
        Stages {
            budget,
            transitions,
        }
    }

    /// The same, for a player who is given more time.
    pub fn with_overtime(mut self, model: &Model) -> Self {
        let overtime = model.overtime.iter();
        self.transitions
            .extend(overtime.map(|transition| (Repertoire::Tidy, transition.changes.clone())));
        self
    }

    fn transitions(&self, repertoire: Repertoire) -> impl Iterator<Item = &[Change]> {
        self.transitions
            .iter()
            .filter(move |(least, _)| repertoire.contains(*least))
            .map(|(_, changes)| &changes[..])
    }

    /// All that `set` leads to.
    pub fn forwards(
        &self,
        diagram: &mut Diagram,
        repertoire: Repertoire,
        set: Node,
    ) -> Attempt<Node> {
        Saturation::forwards(self.transitions(repertoire), diagram, self.budget).close(
            diagram,
            set,
            UNCONSTRAINED,
        )
    }

    /// All of `within` that leads to `set`.
    pub fn backwards(
        &self,
        diagram: &mut Diagram,
        repertoire: Repertoire,
        set: Node,
        within: Node,
    ) -> Attempt<Node> {
        Saturation::backwards(self.transitions(repertoire), diagram, self.budget)
            .close(diagram, set, within)
    }
}
