//! Keeps what the pronouns stand for: the things that the player has named, and those that the reply then has.
//!
//! "them" stands for all of its things. Each other pronoun stands for the first of its things, or for a later one if
//! that suits the verb better. So after "You open the box, revealing a note", `read it` and `close it` both work.

use super::knowledge::Story;
use super::session::Session;
use crate::command::Token;
use crate::engine::query::sight;
use crate::engine::{Action, Flow, Noun, Nouns, Query, Slot};
use crate::world::words::mentions;
use crate::world::{Id, Pronoun, Quality, World, english};

/// Makes the pronouns stand for the things that a command names in `tokens`. The first noun wins over the second.
pub fn remember_nouns(session: &mut Session, actions: &[Action], tokens: &[Token]) {
    let world = &session.world;
    let pronouns = &mut session.memory.pronouns;
    let [action] = actions else {
        pronouns[Pronoun::Them as usize] =
            actions.iter().map(|action| action.nouns[0].id).collect();
        return;
    };
    for (slot, noun) in action.nouns.into_iter().enumerate().rev() {
        if noun.id == Id::PLAYER || world.thing(noun.id).is_none() {
            continue;
        }
        let is_a_person = world.has(noun.id, Quality::Npc);
        let as_typed = number_as_typed(noun.id, tokens, world).filter(|_| !is_a_person);
        for pronoun in Pronoun::ALL {
            // A person who is the second noun is not "it".
            let is_unfit = is_a_person && slot == 1 && pronoun == Pronoun::It;
            if takes(noun, pronoun, world) && !is_unfit || as_typed == Some(pronoun) {
                pronouns[pronoun as usize].clear();
                pronouns[pronoun as usize].push(noun.id);
            }
        }
    }
}

/// An NPC who has no pronoun of their own answers to any, and a pile to "it" and "them".
fn takes(noun: Noun, pronoun: Pronoun, world: &World) -> bool {
    let own = world
        .thing(noun.id)
        .map_or(Pronoun::It, |thing| thing.pronoun);
    let answers_to_more =
        world.has(noun.id, Quality::Npc) || noun.is_pile() && pronoun == Pronoun::Them;
    own == pronoun || own == Pronoun::It && answers_to_more
}

/// "them" if the player has called the thing by a plural, such as "stairs", and "it" if by a singular, such as "pair".
fn number_as_typed(thing: Id, tokens: &[Token], world: &World) -> Option<Pronoun> {
    let is_plural = world.thing(thing)?.pronoun == Pronoun::Them;
    // Most commands can change nothing, and this spares them the search.
    if !is_plural && !tokens.iter().any(|token| token.word.ends_with('s')) {
        return None;
    }
    let is_its_word = |word: &str| world.phrases(thing).iter().any(|own| mentions(own, word));
    let last = tokens.iter().rfind(|token| is_its_word(&token.word))?;
    Some(if english::looks_plural(&last.word) {
        Pronoun::Them
    } else {
        Pronoun::It
    })
}

/// After a room's description, a pronoun may also stand for the one thing there that takes it. But "it" still means a
/// thing that the player has only just walked away from.
pub fn follow_listing(session: &mut Session) {
    let is_left_behind = |&thing: &Id| {
        let room = session.peek(|query| query.room_of(Noun::of(thing)));
        room.is_ok_and(|room| room.number() == session.get(Slot::Previous))
    };
    let keeps_it = session.memory.pronouns[Pronoun::It as usize]
        .first()
        .is_some_and(is_left_behind);
    for pronoun in [Pronoun::It, Pronoun::Him, Pronoun::Her] {
        let mut takers = session
            .writer
            .things_listed
            .iter()
            .filter(|&&noun| takes(noun, pronoun, &session.world));
        let things = &mut session.memory.pronouns[pronoun as usize];
        things.truncate(1);
        if let (Some(only), None) = (takers.next(), takers.next())
            && !things.contains(&only.id)
            && !(keeps_it && pronoun == Pronoun::It)
        {
            things.push(only.id);
        }
    }
}

/// After the events from `start` on have refused a command, a pronoun may stand for what they say is in the way.
pub fn follow_refusal(session: &mut Session, start: usize, noun: Id) {
    let mut named = named_things(session, start, noun);
    named.retain(|thing| {
        session
            .peek(|query| query.is_within(*thing, Id::PLAYER))
            .is_ok_and(|is_held| !is_held)
    });
    add(session, &named, noun == Id::NOWHERE);
}

/// After the events from `start` on have told of a turn that began at `mark`, a pronoun stands for what they reveal, and
/// may stand for what they say is in or on the `noun`.
pub fn follow_account(session: &mut Session, start: usize, noun: Id, mark: usize) {
    let is_a_holder = [Quality::Container, Quality::Supporter]
        .iter()
        .any(|&quality| session.world.has(noun, quality));
    if !is_a_holder && !session.writer.is_eventful {
        return;
    }
    let was_opened = session
        .state
        .changed_since(mark)
        .any(|slot| slot == Slot::Quality(noun, Quality::Open));
    let (mut revealed, mut inside) = (Nouns::new(), Nouns::new());
    for thing in named_things(session, start, noun) {
        let is_inside = noun != Id::NOWHERE
            && session
                .peek(|query| query.is_within(thing, noun))
                .unwrap_or(false);
        let is_new = session.get(Slot::Quality(thing.id, Quality::Met)) == 0
            || session
                .state
                .changed_since(mark)
                .any(|slot| slot == Slot::Quality(thing.id, Quality::Met));
        if is_new || is_inside && was_opened {
            revealed.push(thing);
        } else if is_inside {
            inside.push(thing);
        }
    }
    add(session, &inside, false);
    add(session, &revealed, true);
    if revealed.len() > 1 {
        session.memory.pronouns[Pronoun::Them as usize] =
            revealed.iter().map(|thing| thing.id).collect();
    }
}

/// The things in sight that the events from `start` on name, but for `noun`. A fault only leaves them out.
fn named_things(session: &Session, start: usize, noun: Id) -> Nouns {
    let story = Story::new(session.writer.events.get(start..).unwrap_or_default());
    let find = |query: &mut Query| -> Flow<Nouns> {
        Ok(story.things_named(query.world, &sight::in_sight(query)?))
    };
    let mut named = session.peek(find).unwrap_or_default();
    named.retain(|thing| thing.id != noun);
    named
}

/// Adds each of `things` to the pronouns that it takes. If it is the only such thing, it may be put `first`.
fn add(session: &mut Session, things: &[Noun], first: bool) {
    for pronoun in Pronoun::ALL {
        let takers = things
            .iter()
            .filter(|&&thing| takes(thing, pronoun, &session.world));
        let takers: Vec<Id> = takers.map(|thing| thing.id).collect();
        let known = &mut session.memory.pronouns[pronoun as usize];
        let goes_first = first && takers.len() == 1;
        if pronoun == Pronoun::Them {
            if goes_first && !session.world.has(takers[0], Quality::Npc) {
                *known = takers;
            }
        } else if !takers.is_empty() {
            known.truncate(1);
            let at = if goes_first { 0 } else { known.len() };
            known.splice(at..at, takers);
            known.dedup();
        }
    }
}
