//! Takes a turn as one step of undo.

use std::time::Duration;

use super::session::Session;
use super::trails::{self, Moment};
use super::{knowledge, pronouns};
use crate::command::SpareCopies;
use crate::diagnostic::limits;
use crate::engine::query::copies;
use crate::engine::turn::command::Steps;
use crate::engine::{Action, Flow, Outcome, Slot, Turn};
use crate::world::Id;

/// Runs one turn, and makes everything since `mark` one step of undo. If it is not done, all of that is rolled back.
pub fn take_turn(
    session: &mut Session,
    mark: usize,
    play: impl FnOnce(&mut Turn, Steps) -> Outcome,
) -> Flow<Outcome> {
    take_turn_about(session, mark, Id::NOWHERE, play)
}

/// As [`take_turn`], for a command that has named this `noun`.
pub fn take_turn_about(
    session: &mut Session,
    mark: usize,
    noun: Id,
    play: impl FnOnce(&mut Turn, Steps) -> Outcome,
) -> Flow<Outcome> {
    let (start, rooms_shown) = (
        session.writer.events.len(),
        session.writer.rooms_shown.len(),
    );
    let elapsed = session.elapsed.as_millis().min(limits::INTEGER as u128) as i64;
    let before = session.world.index.has_actors.then(|| Moment::of(session));
    let outcome = session.turn(|turn| play(turn, Steps::all(elapsed)));
    if outcome != Outcome::Done {
        session.roll_back(mark);
        pronouns::follow_refusal(session, start, noun);
        return Ok(outcome);
    }
    if let Some(before) = before {
        trails::keep(session, before);
    }
    session.elapsed = session
        .elapsed
        .saturating_sub(Duration::from_millis(elapsed as u64));
    session.memory.close_menu();
    let is_the_same_view = !session.writer.is_eventful
        && session
            .state
            .changed_since(mark)
            .all(|slot| slot == Slot::Turns);
    if session.writer.rooms_shown.len() > rooms_shown {
        pronouns::follow_listing(session);
    } else {
        pronouns::follow_account(session, start, noun, mark);
    }
    let looked = if is_the_same_view {
        Ok(())
    } else {
        knowledge::look_around(session, mark)
    };
    session.keep_showings();
    if !session.world.settings.undo {
        session.state.forget_history();
    } else if session.state.mark() > mark {
        session.state.end_turn(mark);
    }
    looked.map(|()| outcome)
}

/// If `action` would be refused, and its noun is a copy that the parser chose freely, this looks among the `spares` for
/// one that would do. So "light stub" lights one that is not yet lit.
pub fn choose_copy(session: &mut Session, action: &mut Action, spares: &[SpareCopies]) -> Flow {
    for slot in 0..2 {
        let Some(spare) = spares
            .iter()
            .rfind(|spare| spare.chosen == action.nouns[slot].id)
        else {
            continue;
        };
        let unlike = session.read(|query| copies::grouped(query, &spare.all))?;
        if unlike.len() < 2 || !session.would_refuse(action) {
            continue;
        }
        for other in &unlike[1..] {
            let mut instead = action.clone();
            instead.nouns[slot] = other.one();
            if !session.would_refuse(&instead) {
                *action = instead;
                return Ok(());
            }
        }
    }
    Ok(())
}
