//! The pieces that a game's state is made of.

use std::hash::{Hash, Hasher};
use std::sync::Arc;

use crate::diagnostic::limits;
use crate::world::words::is_same_text;
use crate::world::{
    AlarmId, Course, Id, MemoryId, Numbered, PropId, Quality, QuestionId, SceneId, Type, VarId,
    Variable, VariationId, VerbId, World, next_moment,
};

/// Something that the player can have learnt. `query/spoilers.rs` says what follows from each.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Fact {
    /// The story has named this unlisted thing while it was in sight.
    Thing(Id),
    /// The story has spelt out this verb.
    Verb(VerbId),
    /// This NPC has listed their topics.
    Speaker(Id),
    /// This room has been visited, but never seen.
    OnlyInTheDark(Id),
}

/// One piece of state. Each holds a number, but for vars and props of text.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Slot {
    /// The holder of a thing that is not counted.
    Holder(Id),
    Quality(Id, Quality),
    /// How many of a counted thing a holder has.
    Count(Id, Id),
    Prop(Id, PropId),
    Health(Id),
    /// The index in an NPC's route of the room that it goes to next.
    Route(Id),
    /// Where an NPC has been sent.
    Goal(Id),
    /// The index of the step that an NPC has come to in its schedule.
    Step(Id),
    /// Whether that step's `when` has been met.
    Underway(Id),
    /// The minutes by which the times of a schedule that repeats have moved on.
    Round(Id),
    /// Whether an NPC has obeyed an order earlier in this turn.
    Busy(Id),
    /// The turn in which the player last saw an NPC go, and which way. No rule can read this.
    Trail(Id),
    Var(VarId),
    /// Whether a reaction that has `once` has fired.
    Fired(MemoryId),
    /// The same, for the member of a topic's `each` that has this key.
    FiredFor(MemoryId, u32),
    /// Whether a reaction has given its `points`.
    Scored(MemoryId),
    /// Whether the player has learnt something. No rule can read this.
    Known(Fact),
    /// How far varying text has moved on. No rule can read this either.
    Shown(VariationId),
    Score,
    Turns,
    /// The moment on the story's clock.
    Time,
    /// The moment at which an alarm is next due.
    Alarm(AlarmId),
    /// A [`ScenePhase`](crate::world::ScenePhase).
    Scene(SceneId),
    SceneTurns(SceneId),
    /// Whether the `begins` of a scene that repeats was true when it was last tested.
    Cued(SceneId),
    /// In milliseconds. Kept only in a world with a time limit.
    Elapsed,
    TimedOut,
    /// Which exit table the player's room has drawn.
    Alignment,
    /// How many things count against the carrying limit. Kept only in a world that has one.
    Load,
    /// The ending that has been reached, as [`Numbered::number`] gives it.
    Ending,
    /// The open question, in the same way.
    Question,
    /// The question that is put again when this one is over.
    Beneath(QuestionId),
    /// The room that the player came from.
    Previous,
    Generator,
}

/// Every turn looks up dozens of slots, so each is hashed as a single word.
impl Hash for Slot {
    fn hash<H: Hasher>(&self, state: &mut H) {
        let pack =
            |kind: u64, one: u32, other: u32| kind << 58 ^ u64::from(other) << 29 ^ u64::from(one);
        match *self {
            Slot::Holder(id) => state.write_u64(pack(1, id.0, 0)),
            Slot::Quality(id, quality) => state.write_u64(pack(2, id.0, quality as u32)),
            Slot::Count(id, holder) => state.write_u64(pack(3, id.0, holder.0)),
            Slot::Prop(id, prop) => state.write_u64(pack(4, id.0, prop.index() as u32)),
            Slot::Health(id) | Slot::Route(id) => state.write_u64(pack(5, id.0, 0)),
            Slot::Var(index) => state.write_u64(pack(6, index.index() as u32, 0)),
            Slot::Fired(index) | Slot::Scored(index) => {
                state.write_u64(pack(7, index.index() as u32, 0))
            }
            Slot::Known(Fact::Verb(verb)) => state.write_u64(pack(8, verb.index() as u32, 0)),
            Slot::Known(Fact::Thing(id) | Fact::Speaker(id) | Fact::OnlyInTheDark(id)) => {
                state.write_u64(pack(9, id.0, 0))
            }
            Slot::Shown(index) => state.write_u64(pack(10, index.index() as u32, 0)),
            Slot::Goal(id) | Slot::Busy(id) | Slot::Trail(id) => state.write_u64(pack(11, id.0, 0)),
            Slot::Step(id) | Slot::Underway(id) | Slot::Round(id) => {
                state.write_u64(pack(12, id.0, 0))
            }
            Slot::Scene(scene) | Slot::SceneTurns(scene) | Slot::Cued(scene) => {
                state.write_u64(pack(13, scene.index() as u32, 0))
            }
            Slot::Alarm(alarm) => state.write_u64(pack(14, alarm.index() as u32, 0)),
            Slot::FiredFor(memory, key) => state.write_u64(pack(15, key, memory.index() as u32)),
            _ => std::mem::discriminant(self).hash(state),
        }
    }
}

impl Slot {
    fn variable(self, world: &World) -> Option<&Variable> {
        match self {
            Slot::Var(var) => Some(&world.vars[var].variable),
            Slot::Prop(id, prop) => world.entity(id).prop(prop),
            _ => None,
        }
    }

    /// The type of a var or prop.
    pub fn kind(self, world: &World) -> Option<Type> {
        match self {
            Slot::Prop(_, prop) => Some(world.props[prop].kind),
            _ => self.variable(world).map(|variable| variable.kind),
        }
    }

    /// The value that the world declares.
    pub fn start(self, world: &World) -> i64 {
        match self {
            Slot::Holder(id) => world.thing(id).map_or(0, |thing| thing.start().number()),
            Slot::Quality(id, quality) => world.has(id, quality).into(),
            Slot::Count(id, holder) => world.index.counts.get(&(id, holder)).copied().unwrap_or(0),
            Slot::Var(_) | Slot::Prop(..) => {
                self.variable(world).map_or(0, |variable| variable.start)
            }
            Slot::Health(id) => world.thing(id).map_or(0, |thing| thing.health),
            Slot::Route(id) => {
                let (route, start) = (
                    route(id, world),
                    Id::from_number(Slot::Holder(id).start(world)),
                );
                route
                    .iter()
                    .position(|&room| room == start)
                    .map_or(0, |at| (at + 1) % route.len()) as i64
            }
            Slot::Load => world.index.starting_load,
            Slot::Time => world.clock.as_ref().map_or(0, |clock| clock.start),
            Slot::Alarm(alarm) => {
                next_moment(world.alarms[alarm].minute, Slot::Time.start(world) + 1)
            }
            _ => 0,
        }
    }

    /// Whether a var or a prop of text may hold `text`, by its `one_of`.
    pub fn allows(self, text: &str, world: &World) -> bool {
        let allowed: &[String] = match self {
            Slot::Var(var) => &world.vars[var].one_of,
            Slot::Prop(_, prop) => &world.props[prop].one_of,
            _ => &[],
        };
        allowed.is_empty() || allowed.iter().any(|own| is_same_text(own, text))
    }

    pub fn start_text(self, world: &World) -> Arc<str> {
        self.variable(world)
            .map(|variable| variable.text.clone())
            .unwrap_or_default()
    }

    /// The least and the most that it can hold.
    pub fn bounds(self, world: &World) -> (i64, i64) {
        let any = (-limits::INTEGER, limits::INTEGER);
        match self {
            Slot::Quality(..)
            | Slot::Fired(_)
            | Slot::FiredFor(..)
            | Slot::Underway(_)
            | Slot::Busy(_)
            | Slot::Cued(_)
            | Slot::Scored(_)
            | Slot::Known(_)
            | Slot::TimedOut => (0, 1),
            Slot::Count(id, _) => (0, world.thing(id).map_or(0, |thing| thing.max)),
            Slot::Var(_) | Slot::Prop(..) => self
                .variable(world)
                .map_or(any, |variable| (variable.min, variable.max)),
            Slot::Health(id) => (0, world.max_health(id)),
            Slot::Route(id) => (0, route(id, world).len().max(1) as i64 - 1),
            Slot::Step(id) => (
                0,
                world
                    .schedule_of(id)
                    .map_or(0, |schedule| schedule.steps.len() as i64),
            ),
            Slot::Time => (self.start(world), limits::INTEGER),
            Slot::Score => any,
            _ => (0, limits::INTEGER),
        }
    }
}

fn route(npc: Id, world: &World) -> &[Id] {
    match world
        .character(npc)
        .and_then(|character| character.wander.as_ref())
        .map(|wander| &wander.course)
    {
        Some(Course::Route(route)) => route,
        _ => &[],
    }
}
