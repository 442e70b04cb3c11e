//! Reads a world's rules into a circuit, by abstract interpretation.
//!
//! Each part of a script is read under a *guard*: the gate that is on if play may come there. A condition gives one gate
//! for its being true and one for its being false. Where the reader is unsure, it allows both, so that the circuit
//! allows all that the engine does. These modules mirror those of `engine/`.

mod actions;
mod chains;
mod conditions;
mod holding;
mod places;
mod sets;
mod sight;
mod statements;
mod talk;
mod time;
mod travel;
mod values;

pub use actions::{Reading, command, is_always_refused};
pub use time::all_but_commands;

use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::{SmallVec, smallvec};

use super::circuit::{Circuit, Consequence, Gate};
use super::ranges::Ranges;
use super::variable::{Change, Fact, Variable};
use crate::diagnostic::limits;
use crate::engine::{Action, Sense, Slot};
use crate::solve::timers::Timers;
use crate::world::{Comparison, Id, Quality, RuleId, SceneId, World};

/// The most work and the most gates for one reading.
const MOST_STEPS: u64 = 40_000_000;
const MOST_GATES: usize = 3_000_000;

/// One thing that an expression may come to.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Term {
    Known(i64),
    /// Some of a counted thing, from one of its piles.
    Pile(Id),
    Stored(Variable),
    Unknown,
}

/// All that an expression may come to, each with the gate that is on if it may.
type Value = SmallVec<[(Gate, Term); 2]>;

fn only(term: Term) -> Value {
    smallvec![(Gate::ALWAYS, term)]
}

/// When a condition may hold, and when it may not.
#[derive(Clone, Copy, Debug)]
struct Truth {
    yes: Gate,
    no: Gate,
}

impl Truth {
    const EITHER: Truth = Truth {
        yes: Gate::ALWAYS,
        no: Gate::ALWAYS,
    };

    fn of(is_so: bool) -> Truth {
        Truth {
            yes: Gate::when(is_so),
            no: Gate::when(!is_so),
        }
    }

    /// A condition that may fail at any time.
    fn only_if(yes: Gate) -> Truth {
        Truth {
            yes,
            no: Gate::ALWAYS,
        }
    }

    fn negated(self) -> Truth {
        Truth {
            yes: self.no,
            no: self.yes,
        }
    }
}

/// Something that many places can set off. What follows from it is read once for all of them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Signal {
    Opening,
    Win,
    Loss,
    Arrives(Id),
    /// The room's `on_enter` has run to its end.
    HasEntered(Id),
    Leaves(Id),
    HasLeft(Id),
    Talk(Id),
    Topic(Id),
    Defeat(Id),
    /// The first thing is moved to wherever the second is.
    Join(Id, Id),
    Begin(SceneId),
    End(SceneId),
}

/// A question whose gate is worked out once.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Lemma {
    Within(Id, Id),
    /// Nothing shuts the thing off from a player who is in the room.
    Near(Id, Id, Sense),
    Lit(Id),
    /// The player perceives it, in whichever room.
    Perceived(Id, Sense),
    Together(Id, Id),
    /// No event is sure to end the game, or to move the player on, in this room.
    Safe(Id),
}

/// How closely a world is read.
#[derive(Clone, Copy, PartialEq)]
pub enum Care {
    /// Anything may be so. It shows quickly which commands are refused whatever the state.
    Blind,
    Quick,
    /// A script is read once for each room, and what a refusal takes back is forgotten.
    Thorough,
}

/// What is known of the moment at which a script runs.
#[derive(Clone, Default)]
struct Context {
    /// There is none in a script that any command may set off.
    action: Option<Action>,
    here: Option<Id>,
    locals: Vec<Value>,
    running: Vec<(RuleId, Id)>,
    /// Whether other rules may be running too, so that none is sure to match.
    is_detached: bool,
    /// Whether events have their chance between this script and the player's next action.
    is_followed_by_events: bool,
    is_setting_up: bool,
    /// If it is set, a script is taken to stop when it moves the player out of this room.
    must_stay_in: Option<Id>,
}

pub struct Reader<'r, 'w> {
    world: &'w World,
    rooms: Rc<[Id]>,
    /// Whether any of them has an `on_leave`.
    has_farewells: bool,
    timers: &'r Timers,
    ranges: &'r mut Ranges<'w>,
    pub circuit: Circuit,
    care: Care,
    context: Context,
    /// Whether the script in hand has asked where the player is.
    has_read_here: bool,
    facts: FxHashMap<Fact, Gate>,
    signals: FxHashMap<Signal, Gate>,
    /// A lemma that is being worked out has no gate, unless it has met itself.
    lemmas: FxHashMap<Lemma, Option<Gate>>,
    /// The things of which logic asks whether the player knows them.
    watched: FxHashSet<Id>,
    /// The variables that logic reads in ways that no fact stands for.
    pub vague: FxHashSet<Variable>,
    /// The same, for the conditions that go into a sum or a text.
    pub vague_gates: Vec<Gate>,
    pub steps: u64,
    depth: usize,
}

impl<'r, 'w> Reader<'r, 'w> {
    pub fn new(
        world: &'w World,
        timers: &'r Timers,
        ranges: &'r mut Ranges<'w>,
        care: Care,
    ) -> Self {
        let has_farewell = |id| {
            world
                .room(id)
                .is_some_and(|room| !room.on_leave.statements.is_empty())
        };
        Reader {
            world,
            rooms: world.ids().filter(|&id| world.is_room(id)).collect(),
            has_farewells: world.ids().any(has_farewell),
            timers,
            ranges,
            circuit: Circuit::new(),
            care,
            context: Context::default(),
            has_read_here: false,
            facts: FxHashMap::default(),
            signals: FxHashMap::default(),
            lemmas: FxHashMap::default(),
            watched: FxHashSet::default(),
            vague: FxHashSet::default(),
            vague_gates: Vec::new(),
            steps: 0,
            depth: 0,
        }
    }

    /// Whether the world has proved too much, so that the circuit is worthless.
    pub fn has_given_up(&self) -> bool {
        self.steps > MOST_STEPS || self.circuit.nodes.len() > MOST_GATES
    }

    fn give_up(&mut self) {
        self.steps += MOST_STEPS + 1;
    }

    pub fn signal(&mut self, signal: Signal) -> Gate {
        let gate = self.signals.entry(signal);
        *gate.or_insert_with(|| self.circuit.open_gate())
    }

    /// Sets off a script that is read apart. It may move the player.
    fn send(&mut self, guard: Gate, signal: Signal) {
        let gate = self.signal(signal);
        self.circuit.feed(guard, gate);
        self.context.here = None;
    }

    fn and(&mut self, one: Gate, other: Gate) -> Gate {
        self.circuit.and(one, other)
    }

    fn or(&mut self, one: Gate, other: Gate) -> Gate {
        self.circuit.or(one, other)
    }

    fn fact(&mut self, variable: Variable, comparison: Comparison, value: i64) -> Gate {
        self.steps += 1;
        if self.care == Care::Blind {
            return Gate::ALWAYS;
        }
        let fact = Fact {
            variable,
            comparison,
            value,
        };
        if let Some(&gate) = self.facts.get(&fact) {
            return gate;
        }
        let opposite = Fact {
            comparison: comparison.negated(),
            ..fact
        };
        let mut gate = match (self.ranges.allow(fact), self.ranges.allow(opposite)) {
            (true, true) => self.circuit.new_fact(fact),
            (may_hold, _) => Gate::when(may_hold),
        };
        // Moving a counted thing about makes no more of it.
        if let Variable::Slot(Slot::Count(thing, _)) = variable
            && !fact.holds_for(0)
            && gate != Gate::NEVER
        {
            let least = match comparison {
                Comparison::Greater => value + 1,
                Comparison::NotEqual => 1,
                _ => value,
            };
            let enough = self.fact(Variable::Total(thing), Comparison::GreaterOrEqual, least);
            gate = self.and(gate, enough);
        }
        self.facts.insert(fact, gate);
        gate
    }

    fn test(&mut self, variable: Variable, comparison: Comparison, value: i64) -> Truth {
        Truth {
            yes: self.fact(variable, comparison, value),
            no: self.fact(variable, comparison.negated(), value),
        }
    }

    fn is(&mut self, id: Id, quality: Quality) -> Truth {
        if !quality.can_change() {
            return Truth::of(self.world.has(id, quality));
        }
        let variable = Variable::Slot(Slot::Quality(id, quality));
        self.test(variable, Comparison::NotEqual, 0)
    }

    fn set(&mut self, guard: Gate, slot: Slot, value: i64) {
        let change = Change::To(value);
        self.circuit.write(guard, Variable::Slot(slot), change);
    }

    /// Lets `variable` take any value.
    fn scramble(&mut self, guard: Gate, variable: Variable) {
        self.circuit.write(guard, variable, Change::Up(0));
        self.circuit.write(guard, variable, Change::Down(0));
    }

    fn lemma(&mut self, lemma: Lemma, work_out: impl FnOnce(&mut Self) -> Gate) -> Gate {
        if self.care == Care::Blind {
            return Gate::ALWAYS;
        }
        if let Some(known) = self.lemmas.get_mut(&lemma) {
            return *known.get_or_insert_with(|| self.circuit.open_gate());
        }
        self.lemmas.insert(lemma, None);
        let gate = self.nested(Gate::NEVER, work_out);
        if let Some(Some(stand_in)) = self.lemmas.insert(lemma, Some(gate)) {
            self.circuit.connect(gate, stand_in);
        }
        gate
    }

    /// Runs `inner`, unless that would go too deep or the reader has given up.
    fn nested<T>(&mut self, otherwise: T, inner: impl FnOnce(&mut Self) -> T) -> T {
        self.steps += 1;
        if self.depth > 4 * limits::DEPTH {
            self.give_up();
        }
        if self.has_given_up() {
            return otherwise;
        }
        self.depth += 1;
        let result = inner(self);
        self.depth -= 1;
        result
    }

    fn with_context<T>(&mut self, context: Context, inner: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.context, context);
        let has_read_here = self.has_read_here;
        let result = inner(self);
        self.context = outer;
        self.has_read_here = has_read_here;
        result
    }

    fn with_locals<T>(&mut self, locals: Vec<Value>, inner: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.context.locals, locals);
        let result = inner(self);
        self.context.locals = outer;
        result
    }

    fn actor(&self) -> Id {
        let action = self.context.action.as_ref();
        action.map_or(Id::PLAYER, |action| action.actor)
    }

    fn rooms(&self) -> impl Iterator<Item = Id> + use<> {
        let rooms = self.rooms.clone();
        (0..rooms.len()).map(move |index| rooms[index])
    }

    /// Runs `inner`, which gives the guard after it. If play never comes out of it, and it has set nothing off, its
    /// changes are forgotten: they are taken back, or the game is lost.
    fn forgetting_if_stopped(&mut self, inner: impl FnOnce(&mut Self) -> Gate) -> Gate {
        let mark = self.circuit.effects.len();
        let after = inner(self);
        let loss = Consequence::Feed(self.signal(Signal::Loss));
        let effects = &mut self.circuit.effects;
        let is_inert = |consequence: Consequence| {
            matches!(consequence, Consequence::Write(..)) || consequence == loss
        };
        if self.care == Care::Thorough
            && after == Gate::NEVER
            && effects[mark..].iter().all(|one| is_inert(one.consequence))
        {
            let forgotten = effects.split_off(mark);
            effects.extend(forgotten.iter().filter(|one| one.consequence == loss));
        }
        after
    }

    /// Reads `script` in `context`. If it asks where the player is, it is read again for each room in which `presence`
    /// may have them, and is told which.
    fn wherever(
        &mut self,
        context: &Context,
        presence: Variable,
        mut script: impl FnMut(&mut Self, Gate, Option<Id>) -> Gate,
    ) {
        let mark = self.circuit.effects.len();
        let (after, has_read_here) = self.with_context(context.clone(), |reader| {
            reader.has_read_here = false;
            (script(reader, Gate::ALWAYS, None), reader.has_read_here)
        });
        let is_idle = after == Gate::NEVER && self.circuit.effects.len() == mark;
        if self.care != Care::Thorough || !has_read_here || is_idle {
            return;
        }
        self.circuit.effects.truncate(mark);
        for room in self.rooms() {
            let guard = self.fact(presence, Comparison::Equal, room.number());
            if guard != Gate::NEVER {
                let here = Some(room);
                let context = Context {
                    here,
                    ..context.clone()
                };
                self.with_context(context, |reader| script(reader, guard, here));
            }
        }
    }
}
