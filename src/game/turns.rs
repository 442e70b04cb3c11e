//! Takes a turn as one step of undo, and keeps what the pronouns stand for.

use std::time::Duration;

use super::knowledge;
use super::session::Session;
use crate::diagnostic::limits;
use crate::engine::turn::command::Steps;
use crate::engine::{Action, Flow, Outcome, Turn};
use crate::world::{Id, Pronoun, Quality};

/// Runs one turn, and makes everything since `mark` one step of undo.
pub fn take_turn(
    session: &mut Session,
    mark: usize,
    play: impl FnOnce(&mut Turn, Steps) -> Outcome,
) -> Flow<Outcome> {
    let elapsed = session.elapsed.as_millis().min(limits::INTEGER as u128) as i64;
    let outcome = session.turn(|turn| play(turn, Steps::all(elapsed)));
    if outcome != Outcome::Done {
        return Ok(outcome);
    }
    session.elapsed = session
        .elapsed
        .saturating_sub(Duration::from_millis(elapsed as u64));
    session.memory.close_menu();
    let is_the_same_view =
        session.state.only_turns_changed_since(mark) && !session.writer.is_eventful;
    let looked = if is_the_same_view {
        Ok(())
    } else {
        knowledge::look_around(session, mark)
    };
    if !session.world.settings.undo {
        session.state.forget_history();
    } else if session.state.mark() > mark {
        session.state.end_turn(mark);
    }
    looked.map(|()| outcome)
}

/// Makes the pronouns stand for the things that a command names. The first noun wins over the second.
pub fn remember_nouns(session: &mut Session, actions: &[Action]) {
    let world = &session.world;
    let pronouns = &mut session.memory.pronouns;
    let [action] = actions else {
        pronouns[Pronoun::Them as usize] =
            actions.iter().map(|action| action.nouns[0].id).collect();
        return;
    };
    for (slot, noun) in action.nouns.into_iter().enumerate().rev() {
        let Some(thing) = world.thing(noun.id).filter(|_| noun.id != Id::PLAYER) else {
            continue;
        };
        // An NPC who has no pronoun of their own answers to any, though not to "it" as the second noun.
        let fitting: &[Pronoun] = match thing.pronoun {
            Pronoun::It if world.has(noun.id, Quality::Npc) && slot == 0 => &Pronoun::ALL,
            Pronoun::It if world.has(noun.id, Quality::Npc) => {
                &[Pronoun::Them, Pronoun::Him, Pronoun::Her]
            }
            Pronoun::It if noun.is_pile() => &[Pronoun::It, Pronoun::Them],
            _ => std::slice::from_ref(&thing.pronoun),
        };
        for &pronoun in fitting {
            pronouns[pronoun as usize].clear();
            pronouns[pronoun as usize].push(noun.id);
        }
    }
}
