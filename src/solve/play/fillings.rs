//! Fills the open slots of a command with the piles, numbers and texts that are worth trying in a state.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::simulator::Simulator;
use crate::command::{parse, spell};
use crate::engine::query::{evaluate, questions, sight, topics};
use crate::engine::{Action, Noun, Order, Query, Slot, State};
use crate::solve::explore::{Inputs, NONSENSE, PlayerMove, StaticFacts, texts_to_try};
use crate::world::logic::{self, LogicWalk};
use crate::world::words::phrase;
use crate::world::{
    Builtin, Direction, Expr, Id, Node, Quality, RuleId, Topic, Type, Visit, WithIds, World,
};

/// Each amount up to this is tried, where logic looks at amounts.
const SMALL_AMOUNTS: i64 = 8;
/// The most numbers that are guessed.
const MOST_GUESSES: usize = 200;

pub struct Fillings<'w> {
    facts: &'w StaticFacts,
    /// What logic compares `number`, `typed` and `amount` with.
    comparands: Vec<(&'w Expr, Type)>,
    /// The numbers in the world's logic. They are guessed where it is not known what becomes of an input.
    constants: BTreeSet<i64>,
}

impl<'w> Fillings<'w> {
    pub fn new(world: &'w World, facts: &'w StaticFacts) -> Self {
        let mut fillings = Fillings {
            facts,
            comparands: Vec::new(),
            constants: BTreeSet::new(),
        };
        let mut walk = LogicWalk::new(world);
        for (node, _) in logic::roots(world) {
            walk.visit(node, &mut |visit| fillings.note(visit));
        }
        fillings
    }

    fn note(&mut self, visit: Visit<'w>) {
        use Builtin::{Amount, Number, Typed};
        match visit {
            Visit::Read(Expr::Number(number)) => drop(self.constants.insert(*number)),
            Visit::Read(Expr::Compare(sides, _, kind)) => {
                for (input, other) in [(&sides[0], &sides[1]), (&sides[1], &sides[0])] {
                    let mut reads_input = false;
                    Node::Expr(input).visit(&mut |part| {
                        reads_input |=
                            matches!(part, Visit::Read(Expr::Builtin(Amount | Number | Typed)));
                    });
                    if reads_input {
                        self.comparands.push((other, *kind));
                    }
                }
            }
            _ => {}
        }
    }

    /// The moves that `command` stands for in `state`.
    pub fn of(
        &self,
        command: &Action,
        state: &State,
        simulator: &mut Simulator,
    ) -> Vec<PlayerMove> {
        let world = simulator.world;
        let actions = if command.verb == Some(world.grammar.jobs.order) {
            self.orders(command, state, simulator)
        } else if is_another_way_to_ask(command, world) {
            Vec::new()
        } else if is_open(command, world) {
            simulator.read(state, |query| self.fill(command, query))
        } else {
            vec![command.clone()]
        };
        let topics = world.topics_of(command.nouns[0].id).len();
        let matching = command.typed.as_ref().map_or(0, |_| topics);
        simulator.work += actions.len() * (1 + matching);
        actions.into_iter().map(PlayerMove::Act).collect()
    }

    /// The answers to the open question, if there is one.
    pub fn answers(&self, state: &State, simulator: &mut Simulator) -> Vec<PlayerMove> {
        simulator.read(state, |query| {
            let Some(question) = questions::open(query) else {
                return Vec::new();
            };
            let inputs = self.inputs(&Action::NONE, query);
            let texts = self.texts(&query.world.questions[question].choices, &inputs, query);
            let answer = |typed| PlayerMove::Answer(question, typed);
            texts.into_iter().map(answer).collect()
        })
    }

    fn fill(&self, command: &Action, query: &mut Query) -> Vec<Action> {
        let inputs = self.inputs(command, query);
        let mut actions = vec![command.clone()];
        for slot in 0..2 {
            let piles = self.piles(command, slot, &inputs, query);
            actions = vary(&actions, &piles, |action, pile| action.nouns[slot] = *pile);
        }
        if command.number.is_some() {
            let near = inputs.numbers.iter().chain(&[0]);
            let near = near.flat_map(|&number| [number, number - 1, number + 1]);
            let numbers = Vec::from_iter(indexmap::IndexSet::<i64>::from_iter(near));
            actions = vary(&actions, &numbers, |action, number| {
                action.number = Some(*number)
            });
        }
        if command.typed.is_some() {
            let texts = self.texts(query.world.topics_of(command.nouns[0].id), &inputs, query);
            actions = vary(&actions, &texts, |action, text| {
                action.typed = Some(text.clone())
            });
        }
        actions
    }

    /// What the comparands come to just now.
    fn inputs(&self, command: &Action, query: &mut Query) -> Inputs {
        let world = query.world;
        let mut inputs = Inputs::default();
        for &(comparand, kind) in &self.comparands {
            match evaluate::value(&mut query.with_action(command), comparand) {
                Ok(text) if kind == Type::Text => drop(inputs.texts.insert(phrase(text.text()))),
                Ok(number) => drop(inputs.numbers.insert(number.number())),
                Err(_) => {}
            }
        }
        if self.facts.loses_track_of_inputs {
            for (id, var) in world.vars.with_ids() {
                match var.variable.kind {
                    Type::Text => drop(
                        inputs
                            .texts
                            .insert(phrase(&query.store.text(Slot::Var(id)))),
                    ),
                    Type::Integer => drop(inputs.numbers.insert(query.store.get(Slot::Var(id)))),
                    _ => {}
                }
            }
            inputs
                .numbers
                .extend(self.constants.iter().take(MOST_GUESSES));
            inputs.numbers.extend(0..10);
        }
        self.facts.comparands.with_literals(inputs, world)
    }

    fn texts<'q>(
        &self,
        about: &'q [Topic],
        inputs: &Inputs,
        query: &mut Query<'_, 'q>,
    ) -> Vec<Arc<str>> {
        let open = topics::phrases_of_open(query, about).unwrap_or_default();
        let others = if about.is_empty() {
            texts_to_try(about, &self.facts.comparands, inputs, query.world)
        } else {
            let named = inputs.texts.iter().map(String::as_str);
            named.chain([NONSENSE]).map(Arc::from).collect()
        };
        let texts = open
            .into_iter()
            .map(|(phrase, _)| Arc::from(phrase))
            .chain(others);
        Vec::from_iter(indexmap::IndexSet::<Arc<str>>::from_iter(texts))
    }

    /// Each pile of a counted noun that is in sight, whole and in part. Any other noun stands for itself.
    fn piles(
        &self,
        command: &Action,
        slot: usize,
        inputs: &Inputs,
        query: &mut Query,
    ) -> Vec<Noun> {
        let noun = command.nouns[slot];
        if !query.world.has(noun.id, Quality::Counted) {
            return vec![noun];
        }
        let in_sight = sight::in_sight(&mut query.with_viewer(command.actor)).unwrap_or_default();
        let mut piles = Vec::new();
        for pile in in_sight.into_iter().filter(|pile| pile.id == noun.id) {
            let mut amounts = BTreeSet::from([1, pile.amount]);
            if self.facts.reads_amounts {
                amounts.extend(1..=SMALL_AMOUNTS);
                amounts.extend(
                    inputs
                        .numbers
                        .iter()
                        .flat_map(|&number| [number, number + 1]),
                );
            }
            let amounts = amounts.range(1..=pile.amount.max(1));
            piles.extend(amounts.map(|&amount| Noun { amount, ..pile }));
        }
        piles
    }

    /// The parser makes much of an order's words, so each is spelt out and then read.
    fn orders(&self, command: &Action, state: &State, simulator: &mut Simulator) -> Vec<Action> {
        let world = simulator.world;
        let texts = simulator.read(state, |query| {
            let is_here = sight::perceives(query, command.nouns[0], crate::engine::Sense::Sight);
            if is_here.unwrap_or(false) {
                self.words_of_orders(command, query)
            } else {
                Vec::new()
            }
        });
        let mut read = |typed: Arc<str>| {
            let order = Action {
                typed: Some(typed),
                direction: None,
                ..command.clone()
            };
            let line = spell::addressed(&order, world);
            let read = simulator.parse(state, |parser| parse::sole_action(parser, &line));
            read.ok()?.filter(|read| read.verb == command.verb)
        };
        texts.into_iter().filter_map(&mut read).collect()
    }

    /// Whether an event, or a rule of the world's own, may look at `order`.
    fn is_heeded(&self, order: &Action, world: &World) -> bool {
        let nouns = order.nouns.map(|noun| noun.id);
        let rules = world.candidates_for(order.actor, world.grammar.jobs.order, nouns);
        let is_own = |&rule: &RuleId| !world.rules.all[rule].from_library;
        self.facts.time.sees_command || rules.iter().any(is_own)
    }

    fn words_of_orders(&self, command: &Action, query: &mut Query) -> Vec<Arc<str>> {
        let world = query.world;
        let mut deeds = Vec::new();
        let mut texts = Vec::new();
        match command.order.as_deref() {
            Some(Order::GoTo(_)) => texts.extend(command.typed.clone()),
            Some(Order::Do(actions)) => {
                deeds.extend(actions.iter().flat_map(|deed| self.fill(deed, query)));
            }
            // The library makes no more of it than of `ask`.
            None if !self.is_heeded(command, world) => {}
            None if command.nouns[1].id != Id::NOWHERE => {
                let verbs = world
                    .grammar
                    .offered
                    .iter()
                    .chain([&world.grammar.jobs.examine]);
                deeds.extend(verbs.map(|&verb| Action::new(verb, command.nouns[1])));
            }
            None => {
                let inputs = self.inputs(command, query);
                texts.extend(inputs.texts.iter().map(|text| Arc::from(&**text)));
                deeds.extend(Direction::ALL.map(|direction| Action::going(direction, world)));
            }
        }
        let spelt = deeds.iter().filter_map(|deed| spell::plainest(deed, world));
        texts.extend(spelt.map(Arc::from));
        texts
    }
}

/// The library's `tell` and `say` come to `ask`, unless the world has a rule for them.
fn is_another_way_to_ask(command: &Action, world: &World) -> bool {
    let has_no_rule =
        |verb| verb != world.grammar.jobs.ask && world.rules.own_naming(verb).next().is_none();
    command.typed.is_some()
        && !world.topics_of(command.nouns[0].id).is_empty()
        && command.verb.is_some_and(has_no_rule)
}

fn is_open(command: &Action, world: &World) -> bool {
    let is_counted = |id: Id| world.has(id, Quality::Counted);
    command.number.is_some()
        || command.typed.is_some()
        || command.nouns.iter().any(|noun| is_counted(noun.id))
}

/// Each of `actions` with each of `cases` put in.
fn vary<T>(actions: &[Action], cases: &[T], put: impl Fn(&mut Action, &T)) -> Vec<Action> {
    let mut varied = Vec::new();
    for action in actions {
        for case in cases {
            let mut action = action.clone();
            put(&mut action, case);
            varied.push(action);
        }
    }
    varied
}
