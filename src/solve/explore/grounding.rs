//! Grounding: lists every command that could do anything, by filling each slot of each verb in every way.

use std::collections::BTreeSet;
use std::sync::Arc;

use indexmap::IndexSet;

use super::PlayerMove;
use super::amounts::Amounts;
use super::inputs::Inputs;
use super::inputs::texts_to_try;
use super::typing::Names;
use super::{StaticFacts, Whereabouts};
use crate::engine::{Action, Noun};
use crate::solve::budget::{Attempt, Budget, Undecided};
use crate::world::{Access, Direction, Id, Pattern, Quality, Role, Topic, VerbId, WithIds, World};

const MOST_MOVES: usize = 3_000_000;
const MOST_NOUNS: usize = 5_000;
/// The most cells of one board that a pile is tried on.
const MOST_CELLS: u32 = 4_096;

/// What fills the slots of commands. It grows as more is learnt of the world.
#[derive(Default, PartialEq)]
pub struct Arguments {
    pub whereabouts: Whereabouts,
    pub inputs: Inputs,
    /// For each entity, how many of it are tried at once.
    pub limits: Vec<i64>,
}

/// Every move that some rule might answer, the plainest first.
pub fn all(
    world: &World,
    facts: &StaticFacts,
    arguments: &Arguments,
    names: &Names,
    budget: &Budget,
) -> Attempt<Vec<PlayerMove>> {
    let mut grounder = Grounder {
        world,
        facts,
        inputs: &arguments.inputs,
        limits: &arguments.limits,
        names,
        budget,
        amounts: Amounts::new(world, facts),
        companions: companions(world, &arguments.whereabouts, budget)?,
        player_moves: Vec::new(),
    };
    for shape in &shapes(world) {
        grounder.add_shape(shape)?;
    }
    for (id, question) in world.questions.with_ids() {
        for typed in grounder.texts(&question.choices) {
            grounder.player_moves.push(PlayerMove::Answer(id, typed));
        }
    }
    if !world.questions.is_empty() {
        grounder.player_moves.push(PlayerMove::Dismiss);
    }
    Ok(grounder.player_moves)
}

/// Each thing or pile that can be at hand, with those that can be at hand together with it.
fn companions(
    world: &World,
    whereabouts: &Whereabouts,
    budget: &Budget,
) -> Attempt<Vec<(Noun, Vec<Noun>)>> {
    let mut holders: Vec<Id> = world.ids().filter(|&id| world.is_room(id)).collect();
    holders.extend(&world.index.holders);
    for board in &world.boards {
        holders.extend((0..board.size().min(MOST_CELLS)).map(|offset| Id(board.first.0 + offset)));
    }
    let mut nouns = Vec::new();
    for (id, _) in world.things() {
        if world.has(id, Quality::Counted) {
            nouns.extend(holders.iter().map(|&pile| Noun {
                id,
                pile,
                amount: 1,
            }));
        } else {
            nouns.push(Noun::of(id));
        }
    }
    let can_meet = |nouns: [Noun; 2]| {
        whereabouts
            .shared(nouns, world)
            .is_none_or(|rooms| !rooms.is_empty())
    };
    nouns.retain(|&noun| can_meet([noun, Noun::NONE]));
    if nouns.len() > MOST_NOUNS {
        return Err(too_many());
    }
    let mut companions = Vec::new();
    for &noun in &nouns {
        budget.spend(nouns.len())?;
        let others = nouns
            .iter()
            .copied()
            .filter(|&other| can_meet([noun, other]));
        companions.push((noun, others.collect()));
    }
    Ok(companions)
}

/// The shapes of all commands but the game's own, such as `save`. Those that make the plainest paths come first.
fn shapes(world: &World) -> IndexSet<Shape> {
    let mut patterns: Vec<&Pattern> = world
        .grammar
        .patterns
        .iter()
        .filter(|pattern| world.verbs[pattern.verb].game_command.is_none())
        .collect();
    let jobs = &world.grammar.jobs;
    patterns.sort_by_key(|pattern| {
        (
            pattern.verb != jobs.wait,
            pattern.verb != jobs.go && !world.grammar.offered.contains(&pattern.verb),
        )
    });
    let mut shapes = IndexSet::new();
    for pattern in patterns {
        let roles = [
            Role::Noun,
            Role::Second,
            Role::Direction,
            Role::Number,
            Role::Text,
        ];
        shapes.insert(Shape {
            verb: pattern.verb,
            slots: roles.map(|role| pattern.access(role)),
        });
    }
    // The parser fills a slot that a pattern lacks, if the verb says what fits there.
    for slot in 0..2 {
        for mut shape in shapes.clone() {
            let verb = &world.verbs[shape.verb];
            if verb.fits[slot].is_some() && shape.slots[slot].is_none() {
                shape.slots[slot] = Some(verb.access[slot]);
                shapes.insert(shape);
            }
        }
    }
    shapes
}

/// Refuses at once a world in which even listing each thing's places would be too much.
pub fn check_size(world: &World) -> Attempt<()> {
    let things = world.things().count();
    if things > MOST_NOUNS || things * world.entities.len() > MOST_MOVES {
        Err(too_many())
    } else {
        Ok(())
    }
}

fn too_many() -> Undecided {
    Undecided("the world has too many things, or piles of counted things, for the solver to try every command".into())
}

/// A verb, and which slots a command of it has.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Shape {
    verb: VerbId,
    /// By [`Role`].
    slots: [Option<Access>; 5],
}

impl Shape {
    fn has(&self, role: Role) -> bool {
        self.slots[role as usize].is_some()
    }
}

struct Grounder<'w> {
    world: &'w World,
    facts: &'w StaticFacts,
    inputs: &'w Inputs,
    limits: &'w [i64],
    names: &'w Names,
    budget: &'w Budget<'w>,
    amounts: Amounts<'w>,
    /// Each thing or pile, with those that can be at hand together with it.
    companions: Vec<(Noun, Vec<Noun>)>,
    player_moves: Vec<PlayerMove>,
}

impl Grounder<'_> {
    fn add_shape(&mut self, shape: &Shape) -> Attempt<()> {
        let everything = || self.companions.iter().map(|(noun, _)| *noun);
        let pairs: Vec<[Noun; 2]> = match (shape.has(Role::Noun), shape.has(Role::Second)) {
            (false, false) => vec![[Noun::NONE; 2]],
            (false, true) => everything().map(|second| [Noun::NONE, second]).collect(),
            (true, false) => everything().map(|noun| [noun, Noun::NONE]).collect(),
            (true, true) => {
                let pairs = self.companions.iter();
                pairs
                    .flat_map(|(noun, others)| others.iter().map(|&second| [*noun, second]))
                    .collect()
            }
        };
        for nouns in pairs {
            self.add_nouns(shape, nouns)?;
        }
        Ok(())
    }

    fn add_nouns(&mut self, shape: &Shape, [noun, second]: [Noun; 2]) -> Attempt<()> {
        let world = self.world;
        let verb = shape.verb;
        self.budget.spend(1)?;
        let rules = world.rules.candidates(verb, noun.id, second.id);
        let is_ruled = rules
            .iter()
            .any(|&rule| !world.rules.all[rule].from_library);
        // `take X from Y` is `take X`, unless a rule can tell or it picks out a pile.
        let adds_nothing = verb == world.grammar.jobs.take
            && second.id != Id::NOWHERE
            && !is_ruled
            && !self.facts.time.sees_command;
        if rules.is_empty() || adds_nothing && noun.pile != second.id {
            return Ok(());
        }
        let most_first = self.most(shape, [noun.id, second.id], 0);
        let most_second = self.most(shape, [noun.id, second.id], 1);
        let access = [0, 1].map(|slot| shape.slots[slot].unwrap_or_default());
        let mut action = Action {
            nouns: [noun, second],
            access,
            ..Action::new(verb, noun)
        };
        for first_amount in 1..=most_first {
            for second_amount in 1..=most_second {
                action.nouns[0].amount = first_amount;
                action.nouns[1].amount = second_amount;
                self.add_action(shape, &action, is_ruled);
                self.budget.spend(1)?;
                if self.player_moves.len() > MOST_MOVES {
                    return Err(too_many());
                }
            }
        }
        Ok(())
    }

    /// The largest amount to try in `slot`.
    fn most(&self, shape: &Shape, ids: [Id; 2], slot: usize) -> i64 {
        let limit = self.limits[ids[slot].index()];
        let is_held = shape.slots[slot] == Some(Access::Held);
        if limit > 1 && self.amounts.matter(shape.verb, ids, slot, is_held) {
            limit
        } else {
            1
        }
    }

    fn texts(&self, topics: &[Topic]) -> Vec<Arc<str>> {
        texts_to_try(topics, &self.facts.comparands, self.inputs, self.world)
    }

    /// Adds `action` with each direction, number and text that its shape takes.
    fn add_action(&mut self, shape: &Shape, action: &Action, is_ruled: bool) {
        let world = self.world;
        let topics = world
            .character(action.nouns[0].id)
            .map_or(&[][..], |character| &character.topics);
        let texts = if shape.has(Role::Text) {
            self.texts(topics).into_iter().map(Some).collect()
        } else {
            vec![None]
        };
        let near = self
            .inputs
            .numbers
            .iter()
            .chain(&[0])
            .flat_map(|&number| [number, number - 1, number + 1]);
        let numbers = if shape.has(Role::Number) {
            near.map(Some).collect()
        } else {
            BTreeSet::from([None])
        };
        let directions = if shape.has(Role::Direction) {
            Direction::ALL.map(Some).into()
        } else {
            vec![None]
        };
        for direction in directions {
            for &number in &numbers {
                for typed in &texts {
                    self.player_moves.push(PlayerMove::Act(Action {
                        direction,
                        number,
                        typed: typed.clone(),
                        ..action.clone()
                    }));
                }
            }
        }
        let is_order = shape.verb == world.grammar.jobs.order && !shape.has(Role::Second);
        if is_order && is_ruled && world.has(action.nouns[0].id, Quality::Npc) {
            self.add_orders(action, texts.into_iter().flatten());
        }
    }

    /// An order that is itself a command brings its direction and its noun, which only the world's rules look at.
    fn add_orders(&mut self, order: &Action, named: impl Iterator<Item = Arc<str>>) {
        let world = self.world;
        let mut add = |typed: Arc<str>, second: Noun, direction: Option<Direction>| {
            let mut action = Action {
                direction,
                typed: Some(typed),
                ..order.clone()
            };
            action.nouns[1] = second;
            action.access[1] = Access::Seen;
            self.player_moves.push(PlayerMove::Act(action));
        };
        let others = self
            .companions
            .iter()
            .find(|(noun, _)| noun.id == order.nouns[0].id);
        let others = others.map_or(&[][..], |(_, others)| others);
        for direction in Direction::ALL {
            add(
                world.words.direction_name(direction).into(),
                Noun::NONE,
                Some(direction),
            );
        }
        for &noun in others {
            let name = world
                .thing(noun.id)
                .and_then(|thing| thing.phrases.iter().find(|name| !name.is_empty()));
            let name = name
                .filter(|_| noun.id != Id::PLAYER)
                .unwrap_or(&world.words.me);
            add(format!("examine {name}").into(), noun, None);
            for direction in Direction::ALL
                .into_iter()
                .filter(|_| self.facts.reads_direction_of_orders)
            {
                add(
                    format!("push {name} {}", world.words.direction_name(direction)).into(),
                    noun,
                    Some(direction),
                );
            }
        }
        for typed in named {
            let direction = typed
                .split(' ')
                .find_map(|word| world.words.directions.get(word).copied());
            let mentioned = self.names.mentioned_in(&typed, world);
            let seconds = others
                .iter()
                .copied()
                .filter(|noun| mentioned.contains(&noun.id));
            for second in seconds.chain(direction.map(|_| Noun::NONE)) {
                add(typed.clone(), second, direction);
            }
        }
    }
}
