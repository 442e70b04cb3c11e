//! Remembers which reactions have fired, and scores their points.

use super::{Trace, Turn};
use crate::engine::Slot;
use crate::world::Reaction;

/// Notes that a reaction has fired, and scores its points the first time.
pub fn remember(turn: &mut Turn, reaction: &Reaction) {
    retire(turn, reaction);
    score(turn, reaction);
}

/// As [`remember`], with the slot that says it has fired, if there is one.
pub fn remember_in(turn: &mut Turn, reaction: &Reaction, fired: Option<Slot>) {
    note_firing(turn, reaction, fired);
    score(turn, reaction);
}

/// As [`remember`], without the points.
pub fn retire(turn: &mut Turn, reaction: &Reaction) {
    note_firing(
        turn,
        reaction,
        reaction.once.then_some(Slot::Fired(reaction.memory)),
    );
}

fn note_firing(turn: &mut Turn, reaction: &Reaction, fired: Option<Slot>) {
    turn.log.note(Trace::Reached(reaction.span));
    if let Some(slot) = fired {
        turn.store.set(slot, 1);
    }
}

fn score(turn: &mut Turn, reaction: &Reaction) {
    if reaction.points != 0 && turn.store.get(Slot::Scored(reaction.memory)) == 0 {
        turn.store.set(Slot::Scored(reaction.memory), 1);
        turn.store.add(Slot::Score, reaction.points);
    }
}
