//! The statements that are written like calls. `world/primitives/table.rs` says what each means.

use super::{Turn, acting, boards, holding, questions, statements};
use crate::engine::arguments::argument;
use crate::engine::query::{evaluate, topics};
use crate::engine::{Flow, Narration, Noun, Slot, Value, Words};
use crate::world::primitives::table;
use crate::world::{Comparison, Direction, Id, Procedure, Quality, Stock};

macro_rules! call_procedure {
    (
        $(#[$about:meta])* $enum:ident:
        $($variant:ident $name:ident($($parameter:ident: $kind:ident),*) $effects:tt $meaning:tt $example:tt;)*
    ) => {
        pub fn call(turn: &mut Turn, procedure: Procedure, arguments: &[Value]) -> Flow {
            let mut arguments = arguments.iter();
            match procedure {
                $(Procedure::$variant => $name(turn $(, argument::$kind(arguments.next()))*),)*
            }
        }
    };
}

table::procedures!(call_procedure);

fn travel(turn: &mut Turn, way: Option<Direction>) -> Flow {
    match way {
        Some(way) => super::travel::go(turn, way),
        None => turn.refuse_stock(Stock::NoWay, &[]),
    }
}

fn describe(turn: &mut Turn) -> Flow {
    turn.tell(Narration::Look)
}

fn recall(turn: &mut Turn) -> Flow {
    turn.tell(Narration::Notes)
}

fn place(turn: &mut Turn, thing: Noun, holder: Noun) -> Flow {
    // Whoever gets off a part is beside its whole, unless that can be entered too.
    let mut query = turn.query();
    if query.world.index.has_parts
        && thing.id == Id::PLAYER
        && !query.world.has(holder.id, Quality::Enterable)
    {
        let seat = query.holder(thing);
        if query.is_part(seat) && query.is_in(seat, holder.id) {
            let beside = query.holder_of_whole(seat);
            return holding::move_without_arrival(turn, thing, beside);
        }
    }
    holding::move_without_arrival(turn, thing, holder.id)
}

fn converse(turn: &mut Turn, npc: Noun) -> Flow {
    turn.log.conversation = Some(npc.id);
    match turn
        .world
        .character(npc.id)
        .and_then(|character| character.talk.as_ref())
    {
        Some(talk) if evaluate::is_ready(&mut turn.query(), talk)? => statements::react(turn, talk),
        _ => Ok(()),
    }
}

fn discuss(turn: &mut Turn, npc: Noun, words: &str) -> Flow {
    match topics::about(&mut turn.query(), npc.id, words)? {
        Some(topic) => questions::discuss(turn, &topic),
        None => Ok(()),
    }
}

/// A defeated NPC leaves play. Of a counted one, the next steps up at full health.
fn hurt(turn: &mut Turn, npc: Noun, damage: i64) -> Flow {
    let world = turn.world;
    let health = Slot::Health(npc.id);
    turn.store.add(health, -damage);
    let Some(character) = world
        .character(npc.id)
        .filter(|_| world.max_health(npc.id) > 0)
    else {
        return Ok(());
    };
    if turn.store.test(health, Comparison::Greater, 0) {
        return Ok(());
    }
    let mut fallen = npc.one();
    turn.tell(Narration::Account(Words::Stock(
        Stock::Defeated,
        &[fallen.into()],
    )))?;
    if world.has(npc.id, Quality::Counted) {
        fallen.pile = turn.actor_query().holder(npc);
        turn.store.set(health, world.max_health(npc.id));
    }
    holding::move_thing(turn, fallen, Id::NOWHERE)?;
    acting::as_player(turn, |turn| statements::run(turn, &character.on_defeat))
}

fn scatter(turn: &mut Turn, count: i64, thing: Noun, board: Id) -> Flow {
    boards::scatter(turn, count, thing.id, board)
}

fn clear(turn: &mut Turn, thing: Noun, board: Id) -> Flow {
    boards::clear(turn, thing.id, board)
}

fn reset(turn: &mut Turn, board: Id) -> Flow {
    boards::reset(turn, board)
}
