//! How the passing of time is studied apart from the command that it follows.
//!
//! A turn ends with some *ticks*: the clock's, each NPC's, each scene's and each event's. Studied apart from commands,
//! their outcomes add up, where together they would multiply. Each is a *stop* of the timetable, and says which is next.
//! A tick may still tell some verbs from others. Each of those verbs then has a *lane* of stops of its own.

use super::PlayerMove;
use super::cycles::Cycles;
use crate::engine::{Slot, Tick};
use crate::solve::timers::Timers;
use crate::world::logic::visit_with_scripts;
use crate::world::primitives::{Aspect, Effect};
use crate::world::{
    Access, Builtin, Expr, Id, Node, Numbered, Procedure, Quality, Role, StatementKind, VerbId,
    Visit, WithIds, World,
};

#[derive(Clone, Copy)]
pub enum Part {
    Tick(Tick),
    /// The player meets this thing, if it is in sight.
    Notice(Id),
    CloseQuestions,
    /// This slot of a [`Cycle`](super::cycles::Cycle) is rewound, if that is due.
    Rewind(Slot),
}

#[derive(Clone, Copy)]
pub struct Stop {
    pub part: Part,
    /// The verb of its lane.
    pub verb: Option<VerbId>,
    pub next: Option<usize>,
    /// Whether a player who is given more time may leave it out.
    pub is_timed: bool,
}

#[derive(Clone, Default)]
pub struct Timetable {
    pub stops: Vec<Stop>,
    /// The first stop after a command that takes a turn, and after one that is free.
    first: Option<usize>,
    first_if_free: Option<usize>,
    /// The first stop of each verb that has a lane.
    lanes: Vec<(VerbId, Option<usize>)>,
    /// The verbs that events, scenes and wanderers compare `verb` with.
    pub verbs: Vec<VerbId>,
    /// Whether anything happens as time passes, besides the player's noticing things.
    pub has_ticks: bool,
    /// The things that a command can only name once they have been met, though no script asks whether they have.
    pub nameable: Vec<Id>,
    pub cycles: Cycles,
    /// Whether a tick reads more of the command than its verb, so that commands and ticks must be studied together.
    pub sees_command: bool,
    /// Those of `wait` and `inventory` that the player cannot always type.
    pub shadowed: Vec<VerbId>,
}

impl Timetable {
    pub fn of(world: &World, timers: &Timers) -> Self {
        let mut timetable = Timetable {
            nameable: nameable_things(world),
            cycles: Cycles::of(world),
            ..Timetable::default()
        };
        timetable.find_verbs(world);
        timetable.add_stops(world, timers);
        timetable
    }

    fn find_verbs(&mut self, world: &World) {
        let mut verb_reads = 0;
        visit_with_scripts(timed_nodes(world), world, &mut |visit| match visit {
            Visit::Read(Expr::Builtin(Builtin::Verb)) => verb_reads += 1,
            Visit::Read(read) => {
                self.verbs.extend(named_verb(read));
                self.sees_command |= is_part_of_command(read);
            }
            // The scripts that travel runs are among the timed nodes, but those of other procedures are not.
            Visit::Statement(statement) => {
                self.sees_command |= matches!(statement.kind, StatementKind::Call(procedure, _)
                    if procedure != Procedure::Travel && procedure.primitive().has(Effect::RunsScripts));
            }
            Visit::Varying(_) => {}
        });
        self.sees_command |=
            verb_reads > self.verbs.len() || verb_hangs_on_noun(&self.verbs, world);
        visit_with_scripts(question_conditions(world), world, &mut |visit| {
            self.sees_command |= matches!(visit, Visit::Read(read) if is_part_of_command(read));
        });
        self.verbs.sort_unstable();
        self.verbs.dedup();
    }

    fn add_stops(&mut self, world: &World, timers: &Timers) {
        let watched = || {
            world
                .index
                .watched
                .iter()
                .copied()
                .filter(|&id| !world.has(id, Quality::Met))
        };
        let noticed = watched().chain(self.nameable.clone()).map(Part::Notice);
        let closing = world
            .index
            .has_lasting_questions
            .then_some(Part::CloseQuestions);
        let settling: Vec<Part> = noticed.chain(closing).chain(self.rewinds()).collect();
        self.first_if_free = self.add_series(&settling, None, None, timers);

        let ticks = Tick::all(world).filter(|tick| !matches!(tick, Tick::TimeLimit | Tick::Settle));
        let mut parts: Vec<Part> = ticks.map(Part::Tick).collect();
        self.has_ticks = !parts.is_empty();
        // The clock moves nothing, so what is noticed before its tick can as well be noticed after.
        let clocks = usize::from(world.clock.is_some());
        if parts.len() > clocks {
            parts.splice(clocks..clocks, watched().map(Part::Notice));
        }
        let after_clock = self.add_series(&parts[clocks..], None, self.first_if_free, timers);
        self.first = self.add_series(&parts[..clocks], None, after_clock, timers);
        for (id, verb) in world.verbs.with_ids() {
            let first = if self.verbs.contains(&id) {
                self.add_series(&parts, Some(id), self.first_if_free, timers)
            } else if clocks > 0 && verb.minutes.is_some() {
                self.add_series(&parts[..clocks], Some(id), after_clock, timers)
            } else {
                continue;
            };
            self.lanes.push((id, first));
        }
    }

    fn rewinds(&self) -> impl Iterator<Item = Part> {
        let cycles = self.cycles.all.iter();
        cycles
            .flat_map(|cycle| cycle.stamps.iter().copied().chain([cycle.count]))
            .map(Part::Rewind)
    }

    /// What the solver adds to the engine's own passing of time.
    pub fn afterthoughts(&self) -> impl Iterator<Item = Part> {
        self.nameable
            .iter()
            .copied()
            .map(Part::Notice)
            .chain(self.rewinds())
    }

    /// The timetable for studying each command together with all that follows it.
    pub fn without_stops(&self) -> Timetable {
        Timetable {
            nameable: self.nameable.clone(),
            cycles: self.cycles.clone(),
            ..Timetable::default()
        }
    }

    /// Adds a stop for each of `parts`, of which the last leads to `next`. It gives the first.
    fn add_series(
        &mut self,
        parts: &[Part],
        verb: Option<VerbId>,
        mut next: Option<usize>,
        timers: &Timers,
    ) -> Option<usize> {
        for &part in parts.iter().rev() {
            self.stops.push(Stop {
                part,
                verb,
                next,
                is_timed: matches!(part, Part::Tick(tick) if timers.is_timed(tick)),
            });
            next = Some(self.stops.len() - 1);
        }
        next
    }

    pub fn first_stop(&self, player_move: &PlayerMove, world: &World) -> Option<usize> {
        match player_move {
            PlayerMove::Dismiss => None,
            _ if player_move.takes_time(world) => self.lane(player_move.verb()),
            _ => self.first_if_free,
        }
    }

    /// Whether the player can always let time pass as it would after `player_move`, and do nothing else.
    pub fn can_idle_like(&self, player_move: &PlayerMove, world: &World) -> bool {
        let is_plain = |verb: VerbId| {
            let rules = world.candidates(verb, Id::NOWHERE, Id::NOWHERE);
            let is_shadowed = self.shadowed.contains(&verb);
            !world.verbs[verb].free
                && !is_shadowed
                && rules.iter().all(|&rule| world.rules.all[rule].from_library)
        };
        let minutes = |verb: Option<VerbId>| verb.and_then(|verb| world.verbs[verb].minutes);
        let watched = |verb: Option<VerbId>| verb.filter(|verb| self.verbs.contains(verb));
        let (known, own) = (&world.grammar.jobs, player_move.verb());
        let does_as_well = |verb: VerbId| {
            (minutes(Some(verb)), watched(Some(verb))) == (minutes(own), watched(own))
                && is_plain(verb)
        };
        !self.has_ticks
            || !player_move.takes_time(world)
            || [known.wait, known.inventory].into_iter().any(does_as_well)
    }

    fn lane(&self, verb: Option<VerbId>) -> Option<usize> {
        let lane = self.lanes.iter().find(|(own, _)| Some(*own) == verb);
        lane.map_or(self.first, |&(_, first)| first)
    }
}

/// The things that can fill a slot `{known}` in a rule that does more than talk, and that the engine does not watch.
fn nameable_things(world: &World) -> Vec<Id> {
    let takes_known = |verb: VerbId| {
        let mut patterns = world.verbs[verb]
            .patterns
            .iter()
            .map(|&id| &world.grammar.patterns[id]);
        patterns.any(|pattern| {
            Role::ALL
                .iter()
                .any(|&role| pattern.access(role) == Some(Access::Known))
        })
    };
    let does_something = |kind: &StatementKind| {
        !matches!(
            kind,
            StatementKind::Say(_) | StatementKind::Refuse(_) | StatementKind::If(_)
        )
    };
    let has_known_slots = world.verbs.with_ids().any(|(verb, _)| takes_known(verb));
    let matters = world.rules.own().any(|rule| {
        let reaction = &rule.reaction;
        let mut verbs = rule.triggers.iter().map(|trigger| trigger.verb);
        verbs.any(|verb| verb.map_or(has_known_slots, takes_known))
            && (reaction.once
                || reaction.points != 0
                || Node::Block(&reaction.body).has_effect(does_something))
    });
    let is_unwatched = |id: &Id| !world.has(*id, Quality::Met) && !world.index.watched.contains(id);
    let things = world
        .things()
        .map(|(id, _)| id)
        .filter(|&id| matters && id != Id::PLAYER);
    things.filter(is_unwatched).collect()
}

/// The conditions and scripts of events, scenes and wanderers, and those that they can set off.
fn timed_nodes(world: &World) -> Vec<Node<'_>> {
    let mut nodes: Vec<Node> = world
        .events
        .iter()
        .flat_map(|event| event.nodes())
        .collect();
    for scene in &world.scenes {
        nodes.extend(scene.conditions().map(Node::Expr));
        nodes.extend([&scene.on_begin, &scene.on_end].map(Node::Block));
        nodes.extend(scene.beats.iter().flat_map(|beat| beat.nodes()));
    }
    let wanders = world
        .index
        .movers
        .iter()
        .filter_map(|&npc| world.character(npc)?.wander.as_ref());
    nodes.extend(wanders.flat_map(|wander| &wander.when).map(Node::Expr));
    let rooms = || world.declarations().filter_map(|entity| entity.room());
    for exits in rooms()
        .map(|room| &room.exits)
        .chain(world.alignments.iter().flatten())
    {
        nodes.extend(exits.ways().flat_map(|(_, way)| &way.when).map(Node::Expr));
    }
    nodes.extend(
        rooms()
            .flat_map(|room| [&room.on_enter, &room.on_leave])
            .map(Node::Block),
    );
    nodes.extend(
        world
            .boards
            .iter()
            .flat_map(|board| &board.on_edge)
            .map(Node::Block),
    );
    nodes
}

/// The conditions that close a lasting question.
fn question_conditions(world: &World) -> impl Iterator<Item = Node<'_>> {
    let staying = world.questions.iter().filter(|question| question.stays);
    let choices = staying.flat_map(|question| &question.choices);
    let whiles = world
        .questions
        .iter()
        .flat_map(|question| &question.open_while);
    let filters = choices
        .clone()
        .flat_map(|choice| &choice.each)
        .flat_map(|each| &each.filter);
    whiles
        .chain(choices.flat_map(|choice| &choice.reaction.when))
        .chain(filters)
        .map(Node::Expr)
}

/// Whether a command's noun decides how time passes after it. To read a detail is to examine it.
fn verb_hangs_on_noun(verbs: &[VerbId], world: &World) -> bool {
    let [read, examine] = [world.grammar.jobs.read, world.grammar.jobs.examine];
    let differ = verbs.contains(&read)
        || verbs.contains(&examine)
        || world.verbs[read].minutes != world.verbs[examine].minutes;
    differ && world.ids().any(|id| world.has(id, Quality::Detail))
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
    let is_the_same_for_all = matches!(expr, Expr::Builtin(Builtin::Actor | Builtin::Ordered));
    expr.has(Effect::ReadsCommand) && !is_the_same_for_all
        || expr.has(Effect::Reads(Aspect::Topics))
}
