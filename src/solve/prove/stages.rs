//! The order in which a census lets moves in. It changes no result, but the sets stay regular, and so small, if the
//! states of a player who drops nothing come first and the others grow out of those.

use super::diagram::{Diagram, Node};
use super::saturate::{ANYWHERE, Saturation};
use crate::solve::budget::{Attempt, Budget};
use crate::solve::model::{Change, Model};

/// Each has the moves of the one before.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub enum Habit {
    Tidy,
    /// Also puts things down.
    Untidy,
    /// Also takes things in passing, which is every certain move.
    Any,
    /// Also makes the moves that are not certain.
    Uncertain,
}

pub struct Stages<'a> {
    budget: &'a Budget<'a>,
    moves: Vec<(Habit, Vec<Change>)>,
}

impl<'a> Stages<'a> {
    pub fn new(model: &Model, budget: &'a Budget<'a>) -> Self {
        let mut moves = Vec::new();
        for next in &model.moves {
            if !next.is_certain() {
                moves.push((Habit::Uncertain, next.changes.clone()));
                continue;
            }
            let plain = model.without_taking(next);
            if plain.as_ref() != Some(&next.changes) {
                moves.push((Habit::Any, next.changes.clone()));
            }
            moves.extend(plain.map(|plain| {
                (
                    if model.only_puts_down(next) {
                        Habit::Untidy
                    } else {
                        Habit::Tidy
                    },
                    plain,
                )
            }));
        }
        Stages { budget, moves }
    }

    fn moves(&self, habit: Habit) -> impl Iterator<Item = &[Change]> {
        self.moves
            .iter()
            .filter(move |(own, _)| *own <= habit)
            .map(|(_, changes)| &changes[..])
    }

    /// All that `set` leads to.
    pub fn forwards(&self, diagram: &mut Diagram, habit: Habit, set: Node) -> Attempt<Node> {
        Saturation::new(self.moves(habit), false, diagram, self.budget)
            .close(diagram, set, ANYWHERE)
    }

    /// All of `within` that leads to `set`.
    pub fn backwards(
        &self,
        diagram: &mut Diagram,
        habit: Habit,
        set: Node,
        within: Node,
    ) -> Attempt<Node> {
        Saturation::new(self.moves(habit), true, diagram, self.budget).close(diagram, set, within)
    }
}
