//! Looks at a game between turns.

use crate::command::Parser;
use crate::engine::Flow;
use crate::game::Game;

/// Looks at the game without changing it. A fault leaves that part of the page empty.
pub fn aside<T: Default>(game: &mut Game, look: impl FnOnce(&mut Parser) -> Flow<T>) -> T {
    game.record.renew_limits();
    let mark = game.state.mark();
    let seen = game.parser(&[], look).unwrap_or_default();
    game.state.roll_back(&game.world, mark);
    game.record.output.clear();
    seen
}
