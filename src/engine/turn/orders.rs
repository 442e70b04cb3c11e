//! Carries out the player's orders.

use super::{Turn, acting, dispatch, errands};
use crate::engine::{Action, Flow, Narration, Noun, Order, Prose, Slot, Stop, Words};
use crate::world::{Id, Stock};

/// The NPC that the action in hand names does as they are told, and that takes up their turn. If they cannot, the order
/// is refused in the words of their own refusal.
pub fn obey(turn: &mut Turn, order: &Order) -> Flow {
    let npc = turn.action.nouns[0].id;
    let has_a_turn =
        turn.world.index.movers.binary_search(&npc).is_ok() && turn.stack.next_scene.is_some();
    if has_a_turn {
        turn.store.set(Slot::Busy(npc), 1);
    }
    acting::as_npc(turn, npc, |turn| {
        let turn = &mut turn.with_action(Action {
            is_ordered: true,
            ..Action::by(npc)
        });
        match order {
            Order::GoTo(room) => set_out(turn, *room),
            Order::Do(actions) => match &actions[..] {
                [action] => perform(turn, action),
                several => perform_each(turn, several),
            },
        }
    })
}

fn perform(turn: &mut Turn, action: &Action) -> Flow {
    let action = Action {
        actor: turn.action.actor,
        is_ordered: true,
        ..action.clone()
    };
    dispatch::perform(turn, action).map(drop)
}

/// Each refusal is told after the name of its noun. The order is refused if all of them are.
fn perform_each(turn: &mut Turn, actions: &[Action]) -> Flow {
    let mut refusals = Prose::default();
    let mut is_any_done = false;
    for action in actions {
        match perform(turn, action) {
            Ok(()) => is_any_done = true,
            Err(Stop::Refused(reason)) => {
                let mut line = turn.word(Words::Stock(Stock::Each, &[action.nouns[0].into()]))?;
                line.push(&reason);
                refusals.push(&line);
                refusals.push_str("\n");
                turn.tell(Narration::Words(Words::Rendered(&line)))?;
            }
            Err(stop) => return Err(stop),
        }
    }
    if is_any_done {
        Ok(())
    } else {
        Err(Stop::Refused(refusals.into()))
    }
}

/// Makes `room` the actor's goal, and takes the first step.
fn set_out(turn: &mut Turn, room: Id) -> Flow {
    let npc = turn.action.actor;
    if turn.query().room_of(Noun::of(npc))? == room {
        return turn.refuse_stock(Stock::AlreadyThere, &[]);
    }
    let Some(road) = errands::next_road(turn, room)? else {
        return turn.refuse_stock(Stock::NoWay, &[]);
    };
    turn.store.set(Slot::Goal(npc), room.number());
    errands::take_road(turn, &road)?;
    errands::check_arrival(turn, npc, room).map(drop)
}
