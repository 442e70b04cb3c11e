//! What the checker learns of a world as it compiles it.

use rustc_hash::{FxHashMap, FxHashSet};

use super::declare_names::Namespace;
use crate::diagnostic::Span;
use crate::world::{
    Alarm, Ending, Expr, FunctionId, Id, Memory, MessageId, Quality, Question, RuleId, ScriptId,
    Variation, World,
};

/// What can be called by name.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Callable {
    Message(MessageId),
    Script(ScriptId),
    Function(FunctionId),
}

/// The things that scripts may mean in one kind of place.
#[derive(Default)]
pub struct Meant {
    ids: FxHashSet<Id>,
    /// Whether some script works out which it means.
    pub is_any: bool,
}

impl Meant {
    pub fn insert(&mut self, id: Id) {
        self.ids.insert(id);
    }

    pub fn note(&mut self, thing: &Expr) {
        match thing {
            Expr::Thing(id) => self.insert(*id),
            _ => self.is_any = true,
        }
    }

    fn includes(&self, id: Id) -> bool {
        self.is_any || self.ids.contains(&id)
    }
}

pub struct Findings {
    pub endings: Vec<Ending>,
    pub memories: Vec<Memory>,
    pub reaction_ids: Namespace<RuleId>,
    /// The sum of all `points` that can be gained.
    pub points: i64,
    /// For each message, script and function, the ones that it calls, and where.
    pub calls: FxHashMap<Callable, Vec<(Callable, Span)>>,
    /// Those that anything calls.
    pub called: FxHashSet<Callable>,
    /// The messages that the world names with `@`, other than in rewording one of the library's.
    pub messages_of_the_story: FxHashSet<MessageId>,
    /// See [`Vocabulary::bonds`](crate::world::words::Vocabulary::bonds).
    pub bonds: FxHashSet<String>,
    pub variations: Vec<Variation>,
    /// How many variations have each owner and text.
    pub alike_variations: FxHashMap<String, usize>,
    pub alarms: Vec<Alarm>,
    /// The questions that are written in a `then`, and how many would have each id.
    pub questions_in_place: Vec<Question>,
    pub alike_questions: FxHashMap<String, usize>,
    pub has_actors: bool,
    /// The NPCs that a script gives a goal, and the things that logic asks whether the player knows.
    pub sent: Meant,
    pub watched: Meant,
    pub attaches_parts: bool,
    pub swaps_places: bool,
    pub sets_darkness: bool,
}

impl Default for Findings {
    fn default() -> Self {
        let endings = vec![
            Ending {
                id: None,
                won: true,
            },
            Ending {
                id: None,
                won: false,
            },
        ];
        Findings {
            endings,
            memories: Vec::new(),
            bonds: Default::default(),
            reaction_ids: Namespace::new("rule"),
            points: 0,
            variations: Vec::new(),
            alike_variations: FxHashMap::default(),
            alarms: Vec::new(),
            questions_in_place: Vec::new(),
            alike_questions: FxHashMap::default(),
            has_actors: false,
            sent: Meant::default(),
            watched: Meant::default(),
            attaches_parts: false,
            swaps_places: false,
            sets_darkness: false,
            calls: FxHashMap::default(),
            called: FxHashSet::default(),
            messages_of_the_story: FxHashSet::default(),
        }
    }
}

impl Findings {
    pub fn complete(self, world: &mut World) {
        if world.settings.max_score == 0 {
            world.settings.max_score = self.points;
        }
        world.memories = self.memories;
        world.endings = self.endings;
        world.variations = self.variations;
        // A thing that changes places with a part becomes one.
        let is_a_part = |id| world.has(id, Quality::Part) && !world.has(id, Quality::Detail);
        world.index.attaches_parts =
            self.attaches_parts || self.swaps_places && world.ids().any(is_a_part);
        world.index.sets_darkness = self.sets_darkness;
        world.words.bonds = self.bonds;
        world.alarms = self.alarms;
        world.questions.extend(self.questions_in_place);
        world.index.has_actors = self.has_actors;
        let things = || {
            world
                .things()
                .map(|(id, _)| id)
                .filter(|&id| id != Id::PLAYER)
        };
        let movers = things()
            .filter(|&id| may_move(id, &self.sent, world))
            .collect();
        let watched = things().filter(|&id| self.watched.includes(id)).collect();
        world.index.movers = movers;
        world.index.watched = watched;
    }
}

fn may_move(id: Id, sent: &Meant, world: &World) -> bool {
    world.character(id).is_some_and(|character| {
        let may_have_a_goal =
            world.can_act(id) && sent.includes(id) || world.obeys(id, world.grammar.jobs.go);
        may_have_a_goal || character.wander.is_some() || character.schedule.is_some()
    })
}
