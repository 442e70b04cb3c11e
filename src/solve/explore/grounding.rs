//! Grounding: lists every command that could do anything, by filling each slot of each verb in every way.

use std::collections::BTreeSet;
use std::sync::Arc;

use indexmap::IndexSet;

use super::PlayerMove;
use super::amounts::Amounts;
use super::inputs::Inputs;
use super::inputs::texts_to_try;
use super::typing::Names;
use super::{StaticFacts, Whereabouts, choices, orders};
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
        grounder.add_shape(shape, Id::PLAYER)?;
    }
    for npc in orders::obedient_npcs(world) {
        grounder.add_obeyed_orders(npc)?;
    }
    for (id, question) in world.questions.with_ids() {
        if choices::are_picked_by_number(question, world) {
            grounder.player_moves.extend(choices::moves(id, world));
            continue;
        }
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
pub fn shapes(world: &World) -> IndexSet<Shape> {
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
pub struct Shape {
    pub verb: VerbId,
    /// By [`Role`].
    slots: [Option<Access>; 5],
}

impl Shape {
    pub fn has(&self, role: Role) -> bool {
        self.access(role).is_some()
    }

    pub fn access(&self, role: Role) -> Option<Access> {
        self.slots[role as usize]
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
    fn add_shape(&mut self, shape: &Shape, actor: Id) -> Attempt<()> {
        let fillers = |role: Role| -> Vec<Noun> {
            match shape.access(role) {
                None => vec![Noun::NONE],
                Some(Access::Known) => {
                    let ids = self
                        .world
                        .ids()
                        .filter(|&id| id != Id::NOWHERE && id != Id::SPREAD);
                    let is_counted = |noun: &Noun| noun.is_pile();
                    let piles = self
                        .companions
                        .iter()
                        .map(|(noun, _)| *noun)
                        .filter(is_counted);
                    ids.map(Noun::of).chain(piles).collect()
                }
                Some(_) => self.companions.iter().map(|(noun, _)| *noun).collect(),
            }
        };
        let is_at_hand = |role| {
            shape
                .access(role)
                .is_some_and(|access| access != Access::Known)
        };
        let mut pairs: Vec<[Noun; 2]> = Vec::new();
        if is_at_hand(Role::Noun) && is_at_hand(Role::Second) {
            for (noun, others) in &self.companions {
                pairs.extend(others.iter().map(|&second| [*noun, second]));
            }
        } else {
            let seconds = fillers(Role::Second);
            for noun in fillers(Role::Noun) {
                pairs.extend(seconds.iter().map(|&second| [noun, second]));
            }
        }
        pairs
            .into_iter()
            .try_for_each(|nouns| self.add_nouns(shape, actor, nouns))
    }

    fn add_obeyed_orders(&mut self, npc: Id) -> Attempt<()> {
        let world = self.world;
        let first = self.player_moves.len();
        for shape in shapes(world)
            .iter()
            .filter(|shape| world.obeys(npc, shape.verb))
        {
            self.add_shape(shape, npc)?;
        }
        let mut plain = orders::to_go(npc, world);
        for player_move in self.player_moves.split_off(first) {
            if let PlayerMove::Act(deed) = player_move {
                plain.push(orders::to_do(&deed, world));
            }
        }
        let texts = self.texts(&[]);
        let orders = plain
            .iter()
            .flat_map(|order| orders::wordings(order, &texts, world));
        self.player_moves.extend(orders.map(PlayerMove::Act));
        Ok(())
    }

    fn add_nouns(&mut self, shape: &Shape, actor: Id, [noun, second]: [Noun; 2]) -> Attempt<()> {
        let world = self.world;
        let verb = shape.verb;
        self.budget.spend(1)?;
        let has_detail = [noun, second]
            .iter()
            .any(|noun| world.has(noun.id, Quality::Detail));
        let jobs = &world.grammar.jobs;
        if has_detail && verb != jobs.examine && (verb, second.id) != (jobs.read, Id::NOWHERE) {
            return Ok(());
        }
        let rules = world.candidates_for(actor, verb, [noun.id, second.id]);
        let is_ruled = rules
            .iter()
            .any(|&rule| !world.rules.all[rule].from_library);
        // `take X from Y` is `take X`, unless a rule can tell or it picks out a pile.
        let adds_nothing = verb == jobs.take
            && second.id != Id::NOWHERE
            && !self.facts.redundancy.heeds_second(&rules, verb, self.world);
        if rules.is_empty() || adds_nothing && noun.pile != second.id {
            return Ok(());
        }
        let most_first = self.most(shape, [noun.id, second.id], 0);
        let most_second = self.most(shape, [noun.id, second.id], 1);
        let access = [0, 1].map(|slot| shape.slots[slot].unwrap_or_default());
        let mut action = Action {
            actor,
            is_ordered: actor != Id::PLAYER,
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
                    let action = Action {
                        direction,
                        number,
                        typed: typed.clone(),
                        ..action.clone()
                    };
                    if !self.facts.redundancy.is_redundant(&action, world) {
                        self.player_moves.push(PlayerMove::Act(action));
                    }
                }
            }
        }
        let is_order = shape.verb == world.grammar.jobs.order && !shape.has(Role::Second);
        if is_order
            && is_ruled
            && action.actor == Id::PLAYER
            && world.has(action.nouns[0].id, Quality::Npc)
        {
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
