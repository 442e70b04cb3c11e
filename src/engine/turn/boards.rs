//! What scripts can do to a whole board.

use super::{Turn, holding};
use crate::diagnostic::{Problem, limits};
use crate::engine::query::boards;
use crate::engine::{Context, Flow, Noun};
use crate::world::{Board, Id, Quality};

/// The cells of a board that are neither a wall nor the player's. A plain board may be huge, so its are not listed.
enum FreeCells<'w> {
    Listed(Vec<Id>),
    AllBut { board: &'w Board, taken: Option<Id> },
}

impl<'w> FreeCells<'w> {
    fn of(board: &'w Board, player: Id) -> Self {
        if board.layout.is_empty() {
            return FreeCells::AllBut {
                board,
                taken: board.contains(player).then_some(player),
            };
        }
        let cells = (0..board.size()).map(|offset| Id(board.first.0 + offset));
        FreeCells::Listed(
            cells
                .filter(|&cell| cell != player && !board.is_wall(cell))
                .collect(),
        )
    }

    fn count(&self) -> u32 {
        match self {
            FreeCells::Listed(cells) => cells.len() as u32,
            FreeCells::AllBut { board, taken } => board.size() - u32::from(taken.is_some()),
        }
    }

    fn nth(&self, index: u32) -> Id {
        match self {
            FreeCells::Listed(cells) => cells[index as usize],
            FreeCells::AllBut { board, taken } => {
                let cell = Id(board.first.0 + index);
                if taken.is_some_and(|taken| cell >= taken) {
                    Id(cell.0 + 1)
                } else {
                    cell
                }
            }
        }
    }
}

/// Puts `count` of a thing on free cells, drawn at random.
pub fn scatter(turn: &mut Turn, count: i64, thing: Id, board: Id) -> Flow {
    let board = boards::board(&mut turn.query(), board)?;
    let player = turn.query().here()?;
    turn.spend(board.layout.len() / 8)?;
    let free = FreeCells::of(board, player);
    if count > 0 && free.count() == 0 {
        return turn.fault(Problem::BoardFull(turn.world.label(board.id)));
    }
    turn.spend(count.clamp(0, limits::STEPS as i64 + 1) as usize)?;
    for _ in 0..count {
        let drawn = turn.query().pick(free.count().into()) as u32;
        holding::move_thing(turn, Noun::of(thing), free.nth(drawn))?;
    }
    Ok(())
}

pub fn clear(turn: &mut Turn, thing: Id, board: Id) -> Flow {
    let board = boards::board(&mut turn.query(), board)?;
    for piece in boards::pieces(&mut turn.query(), thing, board)? {
        holding::move_thing(turn, piece, Id::NOWHERE)?;
    }
    Ok(())
}

/// Puts back what a board started with: its own things, and exactly its piles.
pub fn reset(turn: &mut Turn, board: Id) -> Flow {
    let world = turn.world;
    let board = boards::board(&mut turn.query(), board)?;
    turn.spend(world.entities.len())?;
    for (id, thing) in world.things() {
        if world.has(id, Quality::Counted) {
            clear(turn, id, board.id)?;
        } else if board.contains(thing.start()) {
            holding::move_thing(turn, Noun::of(id), thing.start())?;
        }
        turn.spend(thing.counts.len())?;
        for &(cell, amount) in thing
            .counts
            .iter()
            .filter(|(cell, _)| board.contains(*cell))
        {
            holding::put(
                turn,
                Noun {
                    amount,
                    ..Noun::of(id)
                },
                cell,
            )?;
        }
    }
    Ok(())
}
