//! The order in which transitions are let into a reachability analysis.
//!
//! It changes no result. But the sets stay regular, and so their diagrams small, if the states of a player who drops
//! nothing come first and the others grow out of those, one thing at a time.

use indexmap::IndexSet;

use super::diagram::{Diagram, Node};
use super::relations::Direction;
use super::saturate::{Saturation, UNCONSTRAINED};
use crate::solve::budget::{Attempt, Budget};
use crate::solve::model::{Change, Model, drops};
use crate::world::Id;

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

/// A transition, with what decides when it is let in.
struct Entry {
    /// The least repertoire that has it.
    repertoire: Repertoire,
    changes: Vec<Change>,
    /// The portable things that it moves, unless they move because the player does or because time passes.
    handles: Vec<Id>,
}

pub struct Stages<'a> {
    budget: &'a Budget<'a>,
    entries: Vec<Entry>,
    /// The portable things, from the top of the diagram down.
    luggage: IndexSet<Id>,
}

impl<'a> Stages<'a> {
    pub fn new(model: &Model, budget: &'a Budget<'a>) -> Self {
        let variables = (1..model.variables.len()).rev();
        let luggage = variables.filter_map(|variable| drops::luggage_of(model, variable));
        let mut stages = Stages {
            budget,
            entries: Vec::new(),
            luggage: luggage.collect(),
        };
        for transition in &model.transitions {
            let mut add = |repertoire, changes| stages.add(model, repertoire, changes);
            if !transition.is_certain() {
                add(Repertoire::All, transition.changes.clone());
                continue;
            }
            let plain = drops::without_taking(model, transition);
            if plain.as_ref() != Some(&transition.changes) {
                add(Repertoire::Certain, transition.changes.clone());
            }
            match plain {
                Some(plain) if drops::only_puts_down(model, transition) => {
                    add(Repertoire::WithDrops, plain)
                }
                Some(plain) => add(Repertoire::Tidy, plain),
                None => {}
            }
        }
        stages
    }

    /// The same, for a player who is given more time.
    pub fn with_overtime(mut self, model: &Model) -> Self {
        for transition in &model.overtime {
            self.add(model, Repertoire::Tidy, transition.changes.clone());
        }
        self
    }

    fn add(&mut self, model: &Model, repertoire: Repertoire, changes: Vec<Change>) {
        self.entries.push(Entry {
            repertoire,
            handles: drops::handled_by(model, &changes),
            changes,
        });
    }

    /// All that `set` leads to.
    pub fn forwards(
        &self,
        diagram: &mut Diagram,
        repertoire: Repertoire,
        set: Node,
    ) -> Attempt<Node> {
        self.saturation(diagram, Direction::Forwards, repertoire, None)?
            .close(diagram, set, UNCONSTRAINED)
    }

    /// All of `within` that leads to `set`.
    pub fn backwards(
        &self,
        diagram: &mut Diagram,
        repertoire: Repertoire,
        set: Node,
        within: Node,
    ) -> Attempt<Node> {
        self.saturation(diagram, Direction::Backwards, repertoire, None)?
            .close(diagram, set, within)
    }

    /// What `set` leads to if the things are left about one after another. That is most of what dropping adds.
    pub fn scatter(&self, diagram: &mut Diagram, mut set: Node) -> Attempt<Node> {
        for &thing in &self.luggage {
            set = self
                .saturation(
                    diagram,
                    Direction::Forwards,
                    Repertoire::WithDrops,
                    Some(thing),
                )?
                .close(diagram, set, UNCONSTRAINED)?;
        }
        Ok(set)
    }

    /// What of `within` leads to `set` if the things are fetched one after another.
    pub fn gather(&self, diagram: &mut Diagram, mut set: Node, within: Node) -> Attempt<Node> {
        for &thing in &self.luggage {
            set = self
                .saturation(diagram, Direction::Backwards, Repertoire::Tidy, Some(thing))?
                .close(diagram, set, within)?;
        }
        Ok(set)
    }

    /// With `only`, the player handles no other thing.
    fn saturation(
        &self,
        diagram: &Diagram,
        direction: Direction,
        repertoire: Repertoire,
        only: Option<Id>,
    ) -> Attempt<Saturation<'a>> {
        let is_let_in = |entry: &&Entry| {
            repertoire.contains(entry.repertoire)
                && only.is_none_or(|only| entry.handles.iter().all(|&thing| thing == only))
        };
        let entries = self.entries.iter().filter(is_let_in);
        let transitions = entries.map(|entry| &entry.changes[..]);
        Saturation::new(transitions, direction, diagram, self.budget)
    }
}
