//! Changes of actor: an NPC's action is told only if the player sees it, and may fail without stopping the turn.

use super::{Turn, dispatch};
use crate::diagnostic::Problem;
use crate::engine::narrator::Passage;
use crate::engine::{Action, Context, Flow, Noun, Stop};
use crate::world::Id;

/// Takes `action` through the rules, whoever its actor is.
pub fn perform(turn: &mut Turn, action: Action) -> Flow {
    let deed = |turn: &mut Turn| dispatch::perform(turn, action.clone()).map(drop);
    // An NPC may go out of sight between two actions of a world's script. Those of a library rule are all one.
    let is_told_as_it_stands = action.actor == Id::PLAYER || is_in_a_library_rule(turn);
    match action.actor {
        actor if actor == turn.action.actor && is_told_as_it_stands => deed(turn),
        Id::PLAYER => as_player(turn, deed),
        npc if npc != Id::NOWHERE && !turn.world.can_act(npc) => {
            turn.fault(Problem::CannotAct(turn.world.label(npc)))
        }
        npc => as_npc(turn, npc, deed),
    }
}

/// Runs `deed` with the NPC as the actor. It is told if the player sees them before or after.
pub fn as_npc(turn: &mut Turn, npc: Id, deed: impl Fn(&mut Turn) -> Flow) -> Flow {
    let turn = &mut turn.with_action(Action::by(npc));
    if is_witnessed(turn, npc)? {
        return aloud(turn, &deed);
    }
    // Most such deeds stay unseen. The rest are taken back and done again, with the same luck, so as to be told.
    let (mark, start, log) = (turn.store.mark(), turn.narrator.bookmark(), turn.log.mark());
    let draws = turn.stack.draws;
    let result = with_muting(turn, true, &deed);
    if !matches!(result, Ok(()) | Err(Stop::Ended)) || !is_witnessed(turn, npc)? {
        return result;
    }
    turn.store.roll_back(mark);
    turn.take_back(start);
    turn.log.roll_back(log);
    turn.stack.draws = draws;
    aloud(turn, &deed)
}

/// Runs what is the player's own affair, such as an arrival or a scene, whoever has brought it about.
pub fn as_player(turn: &mut Turn, deed: impl FnOnce(&mut Turn) -> Flow) -> Flow {
    if turn.action.actor == Id::PLAYER {
        return deed(turn);
    }
    let action = Action {
        actor: Id::PLAYER,
        is_ordered: false,
        ..turn.action.clone()
    };
    aloud(&mut turn.with_action(action), deed)
}

/// Whether `deed` is done. If it is refused, it alone is rolled back, and its refusal is dropped.
/// The luck that it drew stays spent, or the next draws would repeat those that have just failed.
pub fn is_done(turn: &mut Turn, deed: impl FnOnce(&mut Turn) -> Flow) -> Flow<bool> {
    let (mark, start, conversation) = (
        turn.store.mark(),
        turn.narrator.bookmark(),
        turn.log.conversation,
    );
    let draws = turn.stack.draws;
    match deed(turn) {
        Ok(()) => Ok(true),
        Err(Stop::Refused(_)) => {
            turn.store.roll_back(mark);
            turn.take_back(start);
            turn.log.conversation = conversation;
            if let Some(luck) = turn.store.luck() {
                for _ in draws..turn.stack.draws {
                    luck.pick(1);
                }
            }
            Ok(false)
        }
        Err(stop) => Err(stop),
    }
}

/// Whether the actor is in no room, and so can do nothing.
pub fn is_out_of_play(turn: &mut Turn) -> Flow<bool> {
    let actor = turn.action.actor;
    Ok(actor != Id::PLAYER && turn.query().room_of(Noun::of(actor))? == Id::NOWHERE)
}

fn is_in_a_library_rule(turn: &Turn) -> bool {
    let innermost = turn.stack.running_rules.last();
    innermost.is_some_and(|&(rule, _)| turn.world.rules.all[rule].from_library)
}

fn is_witnessed(turn: &mut Turn, npc: Id) -> Flow<bool> {
    let (narrator, mut query) = turn.narrator_and_query();
    narrator.witnesses(&mut query, npc)
}

/// Runs `deed`, and tells all of it even if the player cannot see the actor.
pub fn aloud(turn: &mut Turn, deed: impl FnOnce(&mut Turn) -> Flow) -> Flow {
    turn.narrator.begin_passage(Passage::Script);
    let result = with_muting(turn, false, deed);
    turn.narrator.end_passage();
    result
}

fn with_muting(turn: &mut Turn, is_muted: bool, deed: impl FnOnce(&mut Turn) -> Flow) -> Flow {
    let was_muted = turn.narrator.set_muted(is_muted);
    let result = deed(turn);
    turn.narrator.set_muted(was_muted);
    result
}
