//! Finds the part of a world's source by which a command has lost the game.

use super::play::Player;
use super::reasons::Stranding;
use super::relax::room_of_player;
use super::solution::Culprit;
use crate::diagnostic::Span;
use crate::engine::{Slot, Trace};
use crate::world::logic::visit_with_scripts;
use crate::world::{
    Block, Builtin, Expr, Function, Id, Node, Procedure, Property, StatementKind, Visit, World,
};

/// Of what the last command ran, the script that writes a slot which is to blame. Failing that, it is the exit that was
/// taken, or else the first rule.
pub fn of(world: &crate::game::World, stranding: &Stranding) -> Option<Culprit> {
    let (last, earlier) = stranding
        .path
        .commands
        .split_last()
        .filter(|_| !stranding.is_deadline)?;
    let mut player = Player::after(world, &stranding.path.with_commands(earlier.to_vec()));
    let world = &*world.compiled;
    let from = room_of_player(player.game.state(), world);
    player.game.inspector().set_tracing(true);
    player.input(last);
    let to = room_of_player(player.game.state(), world);
    let scripts = scripts_in(&player.game.inspector().take_trace(), from, world);
    let writing = |slots: &[Slot]| {
        let writes = |script: &Block| slots.iter().any(|&slot| may_write(script, slot, world));
        let found = scripts.iter().find(|(_, _, script)| writes(script));
        found.map(|&(kind, span, _)| (kind, span))
    };
    let ways = world
        .room(from)
        .into_iter()
        .flat_map(|room| room.exits.ways());
    let exit = ways
        .filter(|(_, way)| from != to && way.to == to)
        .map(|(_, way)| ("exit", way.span))
        .next();
    let has_moved = || writing(&[Slot::Holder(Id::PLAYER)]).filter(|_| from != to);
    let first = scripts
        .iter()
        .find(|(kind, ..)| *kind != "event")
        .map(|&(kind, span, _)| (kind, span));
    let (kind, span) = writing(stranding.blamed)
        .or_else(has_moved)
        .or(exit)
        .or(first)?;
    let place = world.sources.location(span);
    (!place.is_empty()).then_some(Culprit { kind, place })
}

/// The world's own scripts that ran, in order, each with what it is and where.
fn scripts_in<'w>(
    trace: &[Trace],
    from: Id,
    world: &'w World,
) -> Vec<(&'static str, Span, &'w Block)> {
    let mut scripts = Vec::new();
    for entry in trace {
        let mut add = |kind, script: &'w Block| {
            scripts.extend((!script.statements.is_empty()).then_some((kind, script.span, script)));
        };
        match *entry {
            Trace::Reached(span) => {
                let fired = world
                    .reactions()
                    .find(|(_, reaction)| reaction.span == span);
                scripts.extend(fired.map(|(kind, reaction)| (kind, span, &reaction.body)));
            }
            Trace::Entered(to) => {
                world
                    .room(from)
                    .inspect(|room| add("script", &room.on_leave));
                world.room(to).inspect(|room| add("script", &room.on_enter));
            }
            Trace::Scene(scene, true) => add("scene", &world.scenes[scene].on_begin),
            Trace::Scene(scene, false) => add("scene", &world.scenes[scene].on_end),
            _ => {}
        }
    }
    scripts
}

fn may_write(script: &Block, slot: Slot, world: &World) -> bool {
    let mut writes = false;
    visit_with_scripts([Node::Block(script)], world, &mut |visit| {
        writes |= matches!(visit, Visit::Statement(statement) if writes_to(&statement.kind, slot));
    });
    writes
}

fn writes_to(statement: &StatementKind, slot: Slot) -> bool {
    let may_be = |expr: &Expr, id: Id| match expr {
        Expr::Thing(named) => *named == id,
        _ => id != Id::PLAYER,
    };
    match (statement, slot) {
        (StatementKind::Set { target, .. } | StatementKind::Add { target, .. }, _) => {
            match (target, slot) {
                (Expr::Var(own), Slot::Var(var)) => *own == var,
                (Expr::Property(owner, Property::Own(own)), Slot::Prop(id, prop)) => {
                    *own == prop && may_be(owner, id)
                }
                (Expr::Property(owner, Property::Quality(own)), Slot::Quality(id, quality)) => {
                    *own == quality && may_be(owner, id)
                }
                (Expr::Call(Function::Count, arguments, _), Slot::Count(id, _)) => {
                    may_be(&arguments[0], id)
                }
                (Expr::Builtin(Builtin::Health), Slot::Health(Id::PLAYER)) => true,
                _ => false,
            }
        }
        (StatementKind::Move(movement), Slot::Holder(id) | Slot::Count(id, _)) => {
            may_be(&movement.thing, id)
        }
        (StatementKind::Swap(things), Slot::Holder(id)) => {
            things.iter().any(|thing| may_be(thing, id))
        }
        (StatementKind::Call(Procedure::Place, arguments), Slot::Holder(id)) => {
            may_be(&arguments[0], id)
        }
        _ => false,
    }
}
