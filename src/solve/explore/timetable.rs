//! How the passing of time is studied apart from the command that it follows.
//!
//! A turn ends with some *ticks*: each event, and each wanderer's step. Studied apart from commands, their outcomes add
//! up, where together they would multiply. A tick may still compare `verb` with some verbs. All the ticks are then
//! studied once for each of those verbs, and once for all other verbs. Each such series is a *lane*.

use rustc_hash::FxHashSet;

use super::PlayerMove;
use super::logic::LogicWalk;
use crate::engine::Tick;
use crate::world::primitives::{Aspect, Effect};
use crate::world::{
    Builtin, Expr, Id, Kind, Node, Numbered, Procedure, StatementKind, VerbId, Visit, World,
};

#[derive(Clone, Default)]
pub struct Timetable {
    /// The parts of a turn that follow the action.
    pub ticks: Vec<Tick>,
    /// The verb of each lane but the first.
    verbs: Vec<VerbId>,
    /// Whether a tick reads more of the command than its verb, so that commands and ticks must be studied together.
    pub sees_command: bool,
    /// Those of `wait` and `inventory` that the player cannot always type.
    pub shadowed: Vec<VerbId>,
}

impl Timetable {
    pub fn of(world: &World) -> Self {
        let ticks = Tick::all(world)
            .filter(|tick| *tick != Tick::Clock)
            .collect();
        let mut timetable = Timetable {
            ticks,
            ..Timetable::default()
        };
        let mut pending = timed_nodes(world);
        let mut followed = FxHashSet::default();
        let mut verb_reads = 0;
        let mut walk = LogicWalk::new(world);
        while let Some(node) = pending.pop() {
            walk.visit(node, &mut |visit| match visit {
                Visit::Read(Expr::Builtin(Builtin::Verb)) => verb_reads += 1,
                Visit::Read(read) => {
                    timetable.verbs.extend(named_verb(read));
                    timetable.sees_command |= is_part_of_command(read);
                }
                Visit::Statement(statement) => match statement.kind {
                    StatementKind::Run(script) if followed.insert(script) => {
                        pending.push(Node::Block(&world.scripts[script]))
                    }
                    // The scripts that travel runs are among the timed nodes, but those of other procedures are not.
                    StatementKind::Call(procedure, _) if procedure != Procedure::Travel => {
                        timetable.sees_command |= procedure.primitive().has(Effect::RunsScripts);
                    }
                    _ => {}
                },
            });
        }
        timetable.sees_command |= verb_reads > timetable.verbs.len();
        timetable.verbs.sort_unstable();
        timetable.verbs.dedup();
        timetable
    }

    /// How many ticks the lanes have in all. A *stop* is an index among those.
    pub fn stops(&self) -> usize {
        self.ticks.len() * (1 + self.verbs.len())
    }

    /// What happens at `stop`, and the verb that it follows.
    pub fn at(&self, stop: usize) -> (Tick, Option<VerbId>) {
        let lane = stop / self.ticks.len();
        let tick = stop % self.ticks.len();
        (
            self.ticks[tick],
            lane.checked_sub(1).map(|lane| self.verbs[lane]),
        )
    }

    pub fn stop_after(&self, stop: usize) -> Option<usize> {
        Some(stop + 1).filter(|next| next % self.ticks.len() != 0)
    }

    pub fn first_stop(&self, player_move: &PlayerMove, world: &World) -> Option<usize> {
        (!self.ticks.is_empty() && player_move.takes_time(world))
            .then(|| self.lane(player_move.verb()) * self.ticks.len())
    }

    /// Whether the player can always let time pass as it would after `player_move`, and do nothing else.
    pub fn can_idle_like(&self, player_move: &PlayerMove, world: &World) -> bool {
        let is_plain = |verb: VerbId| {
            let rules = world.rules.candidates(verb, Id::NOWHERE, Id::NOWHERE);
            let is_shadowed = self.shadowed.contains(&verb);
            !world.verbs[verb].free
                && !is_shadowed
                && rules.iter().all(|&rule| world.rules.all[rule].from_library)
        };
        let known = &world.grammar.jobs;
        let does_as_well =
            |verb: VerbId| self.lane(Some(verb)) == self.lane(player_move.verb()) && is_plain(verb);
        self.ticks.is_empty() || [known.wait, known.inventory].into_iter().any(does_as_well)
    }

    fn lane(&self, verb: Option<VerbId>) -> usize {
        verb.and_then(|verb| self.verbs.binary_search(&verb).ok())
            .map_or(0, |index| index + 1)
    }
}

/// The conditions and scripts of events and wanderers, and those that they can set off.
fn timed_nodes(world: &World) -> Vec<Node<'_>> {
    let wanders = world
        .index
        .wanderers
        .iter()
        .filter_map(|&npc| world.character(npc)?.wander.as_ref());
    let rooms = || {
        world.declarations().filter_map(|entity| {
            if let Kind::Room(room) = &entity.kind {
                Some(room)
            } else {
                None
            }
        })
    };
    let tables = rooms()
        .map(|room| &room.exits)
        .chain(world.alignments.iter().flatten());
    let exits = tables
        .flat_map(|exits| &exits.0)
        .flat_map(|(_, ways)| ways)
        .flat_map(|way| &way.when);
    let conditions = world
        .events
        .iter()
        .flat_map(|event| &event.when)
        .chain(wanders.flat_map(|wander| &wander.when))
        .chain(exits);
    let scripts = world
        .events
        .iter()
        .map(|event| &event.body)
        .chain(rooms().flat_map(|room| [&room.on_enter, &room.on_leave]));
    let edges = world.boards.iter().flat_map(|board| &board.on_edge);
    conditions
        .map(Node::Expr)
        .chain(scripts.chain(edges).map(Node::Block))
        .collect()
}

/// The verb that `expr` compares `verb` with.
fn named_verb(expr: &Expr) -> Option<VerbId> {
    let Expr::Compare(sides, ..) = expr else {
        return None;
    };
    match &**sides {
        [Expr::Builtin(Builtin::Verb), Expr::Number(verb)]
        | [Expr::Number(verb), Expr::Builtin(Builtin::Verb)] => VerbId::from_number(*verb),
        _ => None,
    }
}

/// A topic's `when` can read the command too.
fn is_part_of_command(expr: &Expr) -> bool {
    expr.has(Effect::ReadsCommand) || expr.has(Effect::Reads(Aspect::Topics))
}
