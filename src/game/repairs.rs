//! Acts on the parser's repairs, and corrects a sure typo where that can do no harm.

use super::sentence::{self, Typed};
use super::session::Session;
use crate::command::repair::{self, Failure, Repair};
use crate::command::{Command, Line, ParseError, Picks, Token, chain};
use crate::engine::narrator::Bookmark;
use crate::engine::turn::is_decided_by_world;
use crate::engine::{Action, Flow, Narrator, Outcome, Slot, State};
use crate::world::{Direction, GameCommand, Id, Quality, Stock, WordList, World};

/// The outcome of a sentence that was not understood, if it can be repaired.
pub fn after_failure(
    session: &mut Session,
    typed: &Typed,
    error: &ParseError,
    unknown_name: &[Token<'static>],
) -> Flow<Option<Outcome>> {
    if typed.sentence.addressee.is_empty() {
        let told = session.told.clone();
        let failure = Failure {
            line: typed.line,
            tokens: typed.tokens(),
            error,
            unknown_name,
            told: &told,
        };
        if let Some(repair) =
            session.parse(typed.picks, |parser| repair::of_failure(parser, &failure))?
        {
            return apply(session, typed, repair).map(Some);
        }
    }
    let range = typed.range();
    let Some((corrected, true)) = error.corrected(&typed.line.text[..range.end]) else {
        return Ok(None);
    };
    let corrected = &corrected[range.start..];
    if !with_sentence(session, corrected, is_harmless)?.unwrap_or(false) {
        return Ok(None);
    }
    apply(session, typed, Repair::Rewording(corrected.into())).map(Some)
}

/// The outcome of a sentence whose `action` has been refused, in words that follow `start`. A second reading takes them back.
pub fn after_refusal(
    session: &mut Session,
    typed: &Typed,
    action: &Action,
    start: Bookmark,
) -> Flow<Outcome> {
    if !session.is_live()
        || !typed.sentence.addressee.is_empty()
        || is_the_worlds_refusal(session, action)?
    {
        return Ok(Outcome::Refused);
    }
    let told = session.told.clone();
    let mut outcome = Outcome::Refused;
    if let Some(repair) = session.parse(typed.picks, |parser| {
        repair::of_refused(parser, typed.line, typed.tokens(), action, &told)
    })? {
        session.narrate(|writer, query| writer.take_back(query, start));
        outcome = apply(session, typed, repair)?;
    }
    let may_mean_quit = matches!(typed.tokens(), [only] if session.world.words.is_listed(WordList::Quitting, &only.word));
    if may_mean_quit && session.is_live() && repair::may_advise(&session.world, Stock::HowToQuit) {
        session.tell(Stock::HowToQuit, &[])?;
    }
    Ok(outcome)
}

/// Getting out of nothing is going outside, so a rule about that counts too.
fn is_the_worlds_refusal(session: &mut Session, action: &Action) -> Flow<bool> {
    let is_going_out = action.verb == Some(session.world.grammar.jobs.get_out)
        && action.nouns[0].id == Id::NOWHERE;
    let going_out = Action::going(Direction::Outside, &session.world);
    session.turn(|turn| {
        Ok(is_decided_by_world(turn, action)?
            || is_going_out && is_decided_by_world(turn, &going_out)?)
    })
}

fn apply(session: &mut Session, typed: &Typed, repair: Repair) -> Flow<Outcome> {
    match repair {
        Repair::Command(mut command) => sentence::carry_out(session, typed, &mut command, &[]),
        Repair::Advice(message, arguments, outcome) => session.answer(outcome, message, &arguments),
        Repair::Rewording(text) => {
            session.tell(Stock::TakenAs, &[text.as_str().into()])?;
            let outcome = with_sentence(session, &text, sentence::play_as_it_stands)?;
            Ok(outcome.unwrap_or(Outcome::NotUnderstood))
        }
    }
}

/// Gives `task` the sentence that `text` is, if it is just one.
fn with_sentence<T>(
    session: &mut Session,
    text: &str,
    task: fn(&mut Session, &Typed) -> Flow<T>,
) -> Flow<Option<T>> {
    let line = Line::new(text, &session.world.words);
    let [sentence] = &session.parse(&[], |parser| chain::sentences(parser, &line))?[..] else {
        return Ok(None);
    };
    let typed = Typed {
        line: &line,
        sentence,
        picks: &Picks::new(),
        earlier: None,
    };
    task(session, &typed).map(Some)
}

/// Whether the player would lose nothing if the sentence were not what they meant.
fn is_harmless(session: &mut Session, typed: &Typed) -> Flow<bool> {
    use GameCommand::{About, Exits, Help, Map, Saves, Score};
    let action = match sentence::read(session, typed)?.result {
        Ok(Command::Game(command, _)) => {
            return Ok([About, Exits, Help, Map, Saves, Score].contains(&command));
        }
        Ok(Command::Act {
            mut actions,
            is_list: false,
            ..
        }) => actions.swap_remove(0),
        _ => return Ok(false),
    };
    // A rare word that stands alone may be a magic one, which a slip must not give away.
    let is_common = action
        .verb
        .is_some_and(|verb| session.world.verbs[verb].offered.is_some());
    if action.nouns[0].id == Id::NOWHERE && !is_common {
        return Ok(false);
    }
    let (world, mark) = (session.world.clone(), session.state.mark());
    let score = session.get(Slot::Score);
    Ok(session.try_in_silence(&action, |outcome, state| {
        let mut changes = state.changed_since(mark);
        outcome != Outcome::Fault
            && state.get(&world, Slot::Score) >= score
            && changes.all(|slot| is_a_harmless_change(slot, &action, state, &world))
    }))
}

/// Looking may bring anything to light. Any other deed may only take, open, switch or put on.
fn is_a_harmless_change(slot: Slot, action: &Action, state: &State, world: &World) -> bool {
    let jobs = &world.grammar.jobs;
    let value = state.get(world, slot);
    match slot {
        Slot::Ending | Slot::Health(_) | Slot::Holder(Id::PLAYER) => false,
        Slot::Holder(_) if value == Id::NOWHERE.number() => false,
        _ if [jobs.look, jobs.examine, jobs.read]
            .map(Some)
            .contains(&action.verb) =>
        {
            true
        }
        Slot::Holder(_) => value == Id::PLAYER.number(),
        Slot::Count(..) => action.verb == Some(jobs.take),
        Slot::Quality(_, Quality::Locked) => value == 0,
        Slot::Quality(_, quality) => [
            Quality::Open,
            Quality::On,
            Quality::Worn,
            Quality::Moved,
            Quality::Met,
        ]
        .contains(&quality),
        _ => matches!(
            slot,
            Slot::Turns
                | Slot::Load
                | Slot::Score
                | Slot::Scored(_)
                | Slot::Fired(_)
                | Slot::Generator
        ),
    }
}
