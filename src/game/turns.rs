//! Takes a turn, and keeps what the player has met and named in it.

use super::Game;
use crate::diagnostic::limits;
use crate::engine::{Action, Engine, Flow, Outcome, Slot};
use crate::world::{Id, Pronoun, Quality};

impl Game {
    /// Runs one turn, and makes everything since `mark` one step of undo.
    pub(crate) fn take_turn(
        &mut self,
        mark: usize,
        turn: impl FnOnce(&mut Engine, i64) -> Outcome,
    ) -> Flow<Outcome> {
        let elapsed = self.elapsed.as_millis().min(limits::INTEGER as u128) as i64;
        let outcome = self.engine(|engine| turn(engine, elapsed));
        if outcome != Outcome::Done {
            return Ok(outcome);
        }
        self.elapsed = self
            .elapsed
            .saturating_sub(std::time::Duration::from_millis(elapsed as u64));
        let is_the_same_view = self.state.is_still_since(mark) && !self.record.eventful;
        let met = if is_the_same_view {
            Ok(())
        } else {
            self.meet_what_is_in_sight()
        };
        if !self.world.settings.undo {
            self.state.forget_history();
        } else if self.state.mark() > mark {
            self.state.end_turn(mark);
        }
        met.map(|()| outcome)
    }

    /// From now on the parser may speak of these things when they are not at hand.
    pub(super) fn meet_what_is_in_sight(&mut self) -> Flow {
        for thing in self.engine(|engine| engine.looking(Engine::in_sight))? {
            self.state
                .set(&self.world, Slot::Quality(thing.id, Quality::Met), 1);
        }
        Ok(())
    }

    pub(super) fn remember_nouns(&mut self, actions: &[Action]) {
        let mut refer = |pronoun: Pronoun, things: &mut dyn Iterator<Item = Id>| {
            let named = &mut self.recollection.pronouns[pronoun as usize];
            named.clear();
            named.extend(things);
        };
        let [action] = actions else {
            return refer(
                Pronoun::Them,
                &mut actions.iter().map(|action| action.nouns[0].id),
            );
        };
        for (slot, noun) in action.nouns.into_iter().enumerate().rev() {
            let Some(thing) = self.world.thing(noun.id).filter(|_| noun.id != Id::PLAYER) else {
                continue;
            };
            let pronouns: &[Pronoun] = match thing.pronoun {
                Pronoun::It if self.world.has(noun.id, Quality::Npc) => &Pronoun::ALL[slot..],
                Pronoun::It if noun.is_pile() => &Pronoun::ALL[..2],
                _ => std::slice::from_ref(&thing.pronoun),
            };
            pronouns
                .iter()
                .for_each(|&pronoun| refer(pronoun, &mut std::iter::once(noun.id)));
        }
    }
}
