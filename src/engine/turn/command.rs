//! The ways into a turn: the opening, a command and an answer. Each is all or nothing.

use super::{Turn, dispatch, noticing, questions, statements, time, travel};
use crate::engine::query::topics::Choice;
use crate::engine::{Action, Flow, Narration, Prose, Slot, Stop, Words};
use crate::world::{Id, QuestionId, Stock};

/// What became of a line of input.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Outcome {
    /// It was carried out.
    Done,
    /// It was understood and turned down. Nothing changed.
    Refused,
    /// The game has asked something, and the next line may answer it.
    Question,
    /// It fits no pattern, or names nothing at hand.
    NotUnderstood,
    /// The world has a mistake. The command was rolled back.
    Fault,
}

/// Which steps of a turn to take. A game takes them all, and the solver studies them one at a time.
#[derive(Clone, Copy, Debug)]
pub struct Steps {
    /// The real milliseconds since the last turn.
    pub elapsed: i64,
    /// Whether to check that the nouns are at hand, and to pick up those that must be held.
    pub checks_nouns: bool,
    /// Whether NPCs and events have their turn afterwards, and the player takes in what is in sight.
    pub passes_time: bool,
}

impl Steps {
    pub fn all(elapsed: i64) -> Steps {
        Steps {
            elapsed,
            checks_nouns: true,
            passes_time: true,
        }
    }
}

/// Puts the player in the starting room, so that there is a `here` even during the opening questions.
pub fn place_player(turn: &mut Turn) {
    let rooms = &turn.world.settings.start;
    let drawn = turn.query().pick(rooms.len() as u64) as usize;
    turn.store.set(
        Slot::Holder(Id::PLAYER),
        rooms.get(drawn).map_or(0, |room| room.number()),
    );
}

/// The opening, after any questions: `on_start`, the intro and the first arrival.
pub fn open(turn: &mut Turn) -> Outcome {
    let settings = &turn.world.settings;
    let outcome = transaction(turn, |turn| {
        let mut setting_up = Turn {
            is_setting_up: true,
            ..turn.with_action(Action::NONE)
        };
        statements::run(&mut setting_up, &settings.on_start)?;
        if let Some(intro) = &settings.intro {
            turn.tell(Narration::Words(Words::Template(intro)))?;
        }
        turn.tell(Narration::Pause)?;
        travel::enter(turn)?;
        time::check_health(turn)?;
        time::settle(turn)?;
        Ok(true)
    });
    if outcome != Outcome::Done
        && let Ok(room) = turn.query().here()
    {
        travel::settle_in(turn, room);
    }
    outcome
}

/// A command that is one action.
pub fn act(turn: &mut Turn, action: &Action, steps: Steps) -> Outcome {
    take_turn(turn, is_free(turn, action), steps, |turn| {
        let perform = if steps.checks_nouns {
            dispatch::perform
        } else {
            dispatch::perform_unchecked
        };
        perform(turn, action.clone()).map(Some)
    })
}

/// A command that names a list. An action that is refused is rolled back alone, and the rest go on. One that puts a
/// question ends the list.
pub fn act_on_each(turn: &mut Turn, actions: &[Action], steps: Steps) -> Outcome {
    let is_free = actions.first().is_some_and(|action| is_free(turn, action));
    take_turn(turn, is_free, steps, |turn| {
        let mut last_done = None;
        for action in actions {
            let question = turn.store.get(Slot::Question);
            last_done = list_item(turn, action)?.or(last_done);
            if ![0, question].contains(&turn.store.get(Slot::Question)) {
                break;
            }
        }
        Ok(last_done)
    })
}

/// Answers the open question with one of its choices.
pub fn answer(
    turn: &mut Turn,
    question: QuestionId,
    choice: &Choice,
    typed: &str,
    steps: Steps,
) -> Outcome {
    let action = Action {
        typed: Some(typed.into()),
        ..Action::NONE
    };
    take_turn(turn, turn.world.questions[question].free, steps, |turn| {
        questions::answer(&mut turn.with_action(action.clone()), question, choice)?;
        Ok(Some(action))
    })
}

/// Makes `changes` all or nothing. They give whether anything was done.
pub fn transaction(turn: &mut Turn, changes: impl FnOnce(&mut Turn) -> Flow<bool>) -> Outcome {
    let mark = turn.store.mark();
    let (narrator, mut query) = turn.narrator_and_query();
    let start = narrator.bookmark();
    narrator.begin_transaction(&mut query);
    let result = match changes(turn) {
        Ok(true) | Err(Stop::Ended) => {
            let (narrator, mut query) = turn.narrator_and_query();
            narrator.conclude(&mut query, start).map(|()| Outcome::Done)
        }
        Ok(false) => Ok(Outcome::Refused),
        Err(stop) => Err(stop),
    };
    turn.stack.next_scene = None;
    if !matches!(result, Ok(Outcome::Done)) {
        turn.store.roll_back(mark);
        turn.log.conversation = None;
    }
    result.unwrap_or_else(|stop| {
        turn.take_back(start);
        stopped(turn, stop)
    })
}

/// The outcome of something that stopped early. A refusal is told, and a fault is logged.
pub fn stopped(turn: &mut Turn, stop: Stop) -> Outcome {
    match stop {
        Stop::Ended => Outcome::Done,
        Stop::Refused(text) => match tell_refusal(turn, *text) {
            Ok(()) => Outcome::Refused,
            Err(stop) => stopped(turn, stop),
        },
        Stop::Fault(fault) => {
            turn.log.fault.get_or_insert(fault);
            Outcome::Fault
        }
    }
}

fn tell_refusal(turn: &mut Turn, text: Prose) -> Flow {
    let (narrator, mut query) = turn.narrator_and_query();
    narrator.say(&mut query, text)
}

fn is_free(turn: &Turn, action: &Action) -> bool {
    action.verb.is_some_and(|verb| turn.world.verbs[verb].free)
}

/// One turn. `deed` gives the action that events should see, or none if nothing was done.
fn take_turn(
    turn: &mut Turn,
    is_free: bool,
    steps: Steps,
    deed: impl FnOnce(&mut Turn) -> Flow<Option<Action>>,
) -> Outcome {
    transaction(turn, |turn| {
        turn.tell(Narration::TurnBegins)?;
        if turn.world.settings.time_limit.is_some() && steps.elapsed > 0 {
            turn.store.add(Slot::Elapsed, steps.elapsed);
        }
        if !is_free {
            turn.store.add(Slot::Turns, 1);
            turn.stack.next_scene = Some(0);
        }
        let Some(action) = deed(turn)? else {
            return Ok(false);
        };
        time::check_health(turn)?;
        turn.tell(Narration::LightMayHaveChanged)?;
        if !steps.passes_time {
            return Ok(true);
        }
        if is_free {
            time::settle(turn)?;
            return Ok(true);
        }
        noticing::look_around(turn)?;
        let before = turn.store.mark();
        time::pass(&mut turn.with_action(action))?;
        if turn.store.mark() != before {
            turn.tell(Narration::LightMayHaveChanged)?;
        }
        Ok(true)
    })
}

/// One action of a list, told after the name of its noun. It gives the action if it was done.
fn list_item(turn: &mut Turn, action: &Action) -> Flow<Option<Action>> {
    let start = turn.narrator.bookmark();
    let label = turn.word(Words::Stock(Stock::Each, &[action.nouns[0].into()]))?;
    let result = match dispatch::perform(turn, action.clone()) {
        Ok(done) => time::check_health(turn).map(|()| Some(done)),
        Err(Stop::Refused(text)) => tell_refusal(turn, *text).map(|()| None),
        Err(stop) => Err(stop),
    };
    turn.narrator.label(start, &label);
    result
}
