//! Everything that a player can do with one command.

use std::collections::BTreeSet;
use std::sync::Arc;

use indexmap::IndexSet;

use super::amounts::{self, Amounts};
use super::inputs::Inputs;
use super::survey::names_of;
use super::typing::Names;
use super::{StaticFacts, Whereabouts};
use crate::engine::{Action, Closeness, Engine, Flow, Noun, Outcome, Slot, Stop};
use crate::solve::budget::{Attempt, Budget, Undecided};
use crate::world::words::mentions;
use crate::world::{
    Access, Comparison, Direction, Element, Id, Pattern, Quality, Role, Topic, World,
};

/// The text that no rule names.
pub const WRONG_TEXT: &str = "never mind";
/// Stands in for it in a world that names one of its words.
const NONSENSE: &str = "qzxv";
const MOST_DEEDS: usize = 3_000_000;
const MOST_NOUNS: usize = 5_000;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum PlayerMove {
    Act(Action),
    /// Typing this at the open question.
    Answer(usize, Arc<str>),
    /// Typing anything else at it, which drops it.
    Dismiss,
}

impl PlayerMove {
    /// Plays the deed as a game would. It is refused if a question stands in its way.
    pub fn perform(&self, engine: &mut Engine) -> Outcome {
        let is_open = |engine: &mut Engine, question: i64| {
            engine
                .store
                .test(Slot::Question, Comparison::Equal, question)
        };
        let outcome = match self {
            PlayerMove::Act(action) if engine.world.questions.is_empty() || is_open(engine, 0) => {
                let is_possible = amounts::are_there(action, engine);
                Ok(if is_possible {
                    engine.act(std::slice::from_ref(action), false, 0)
                } else {
                    Outcome::Refused
                })
            }
            PlayerMove::Answer(question, typed) if is_open(engine, *question as i64 + 1) => {
                answer(engine, *question, typed)
            }
            PlayerMove::Dismiss if !is_open(engine, 0) => dismiss(engine),
            _ => Ok(Outcome::Refused),
        };
        outcome.unwrap_or_else(|stop: Stop| engine.stopped(stop))
    }

    /// Whether the open question might take the line for something else than this answer or dismissal.
    pub fn may_be_misread(&self, engine: &mut Engine) -> bool {
        let world = engine.world;
        match self {
            PlayerMove::Act(_) => false,
            PlayerMove::Answer(question, typed) => {
                let choices = &world.questions[*question].choices;
                let is_exact = choices
                    .iter()
                    .flat_map(names_of)
                    .any(|name| world.words.same(&name, typed));
                let first = typed.split(' ').next().unwrap_or_default();
                let is_command = world.grammar.candidates(first).any(|pattern| {
                    let is_bare = pattern.elements.len() == 1
                        && matches!(pattern.elements[0], Element::Word(_));
                    is_bare && world.verbs[pattern.verb].game_command.is_some()
                });
                let is_number = first.parse::<i64>().is_ok()
                    && choices.iter().any(|choice| choice.label.is_some());
                !is_exact && (is_command || is_number)
            }
            // A choice that takes any text lets only `go back` and `again` through, and those may do more.
            PlayerMove::Dismiss => {
                let open = (engine.store.get(Slot::Question) as usize).checked_sub(1);
                open.is_some_and(|open| {
                    !matches!(engine.catch_all(&world.questions[open].choices), Ok(None))
                })
            }
        }
    }

    pub fn verb(&self) -> Option<usize> {
        if let PlayerMove::Act(action) = self {
            action.verb
        } else {
            None
        }
    }

    pub fn takes_time(&self, world: &World) -> bool {
        match self {
            PlayerMove::Act(action) => action.verb.is_some_and(|verb| !world.verbs[verb].free),
            PlayerMove::Answer(..) => true,
            PlayerMove::Dismiss => false,
        }
    }
}

fn answer(engine: &mut Engine, question: usize, typed: &str) -> Flow<Outcome> {
    let choices = &engine.world.questions[question].choices;
    let named = engine.best_topic(choices, typed, Closeness::Partly)?;
    let choice = if named.is_some() {
        named
    } else {
        engine.catch_all(choices)?
    };
    Ok(choice.map_or(Outcome::Refused, |choice| {
        engine.answer(question, choice, typed, 0)
    }))
}

fn dismiss(engine: &mut Engine) -> Flow<Outcome> {
    let question = &engine.world.questions[engine.store.get(Slot::Question) as usize - 1];
    for choice in question.choices.iter().filter(|_| question.insist) {
        if engine.is_ready(&choice.reaction)? {
            return Ok(Outcome::Refused);
        }
    }
    engine.store.set(Slot::Question, 0);
    Ok(Outcome::Done)
}

/// What fills the slots of commands. It grows as more is learnt of the world.
#[derive(Default, PartialEq)]
pub struct Fillers {
    pub whereabouts: Whereabouts,
    pub inputs: Inputs,
    /// For each entity, how many of it are tried at once.
    pub limits: Vec<i64>,
}

/// Every deed that some rule might answer, the plainest first.
pub fn all(
    world: &World,
    survey: &StaticFacts,
    fillers: &Fillers,
    names: &Names,
    budget: &Budget,
) -> Attempt<Vec<PlayerMove>> {
    let Fillers {
        whereabouts,
        inputs,
        limits,
    } = fillers;
    let holders: Vec<Id> = world
        .ids()
        .filter(|&id| world.is_room(id))
        .chain(world.index.holders.iter().copied())
        .collect();
    let piles = |id: Id| {
        let cells = world.boards.iter().flat_map(|board| {
            (0..board.size().min(1 << 12)).map(|offset| Id(board.first.0 + offset))
        });
        holders
            .iter()
            .copied()
            .chain(cells)
            .map(|pile| Noun {
                id,
                pile,
                amount: 1,
            })
            .collect()
    };
    let nouns: Vec<Noun> = world
        .things()
        .flat_map(|(id, _)| {
            if world.has(id, Quality::Counted) {
                piles(id)
            } else {
                vec![Noun::of(id)]
            }
        })
        .collect();
    let can_meet = |nouns: [Noun; 2]| {
        whereabouts
            .shared(nouns, world)
            .is_none_or(|rooms| !rooms.is_empty())
    };
    let nouns: Vec<Noun> = nouns
        .into_iter()
        .filter(|&noun| can_meet([noun, Noun::NONE]))
        .collect();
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
    let amounts = Amounts::new(world, survey);
    let mut lister = Lister {
        world,
        survey,
        inputs,
        limits,
        names,
        budget,
        amounts,
        companions,
        deeds: Vec::new(),
    };
    let mut patterns: Vec<&Pattern> = world
        .grammar
        .patterns
        .iter()
        .filter(|pattern| world.verbs[pattern.verb].game_command.is_none())
        .collect();
    let known = &world.grammar.jobs;
    patterns.sort_by_key(|pattern| {
        (
            pattern.verb != known.wait,
            pattern.verb != known.go && !world.grammar.offered.contains(&pattern.verb),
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
    for shape in &shapes {
        lister.add_shape(shape)?;
    }
    for (index, question) in world.questions.iter().enumerate() {
        lister.deeds.extend(
            lister
                .texts(&question.choices)
                .into_iter()
                .map(|typed| PlayerMove::Answer(index, typed)),
        );
    }
    lister
        .deeds
        .extend((!world.questions.is_empty()).then_some(PlayerMove::Dismiss));
    Ok(lister.deeds)
}

/// Refuses at once a world in which even listing each thing's places would be too much.
pub fn check_size(world: &World) -> Attempt<()> {
    let things = world.things().count();
    if things > MOST_NOUNS || things * world.entities.len() > MOST_DEEDS {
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
    verb: usize,
    /// By [`Role`].
    slots: [Option<Access>; 5],
}

impl Shape {
    fn has(&self, role: Role) -> bool {
        self.slots[role as usize].is_some()
    }
}

struct Lister<'w> {
    world: &'w World,
    survey: &'w StaticFacts,
    inputs: &'w Inputs,
    limits: &'w [i64],
    names: &'w Names,
    budget: &'w Budget<'w>,
    amounts: Amounts<'w>,
    /// Each thing or pile, with those that can be at hand together with it.
    companions: Vec<(Noun, Vec<Noun>)>,
    deeds: Vec<PlayerMove>,
}

impl Lister<'_> {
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
        let (world, verb) = (self.world, shape.verb);
        self.budget.spend(1)?;
        let rules = world.rules.candidates(verb, noun.id, second.id);
        let is_ruled = rules
            .iter()
            .any(|&rule| !world.rules.all[rule as usize].from_library);
        // `take X from Y` is `take X`, unless a rule can tell or it picks out a pile.
        let adds_nothing = verb == world.grammar.jobs.take
            && second.id != Id::NOWHERE
            && !is_ruled
            && !self.survey.time.sees_command;
        if rules.is_empty() || adds_nothing && noun.pile != second.id {
            return Ok(());
        }
        let most = |slot: usize| {
            let ids = [noun.id, second.id];
            let limit = self.limits[ids[slot].index()];
            if limit > 1
                && self
                    .amounts
                    .matter(verb, ids, slot, shape.slots[slot] == Some(Access::Held))
            {
                limit
            } else {
                1
            }
        };
        let (most_first, most_second) = (most(0), most(1));
        let access = [0, 1].map(|slot| shape.slots[slot].unwrap_or_default());
        for first_amount in 1..=most_first {
            for second_amount in 1..=most_second {
                let nouns = [
                    Noun {
                        amount: first_amount,
                        ..noun
                    },
                    Noun {
                        amount: second_amount,
                        ..second
                    },
                ];
                self.add_action(
                    shape,
                    &Action {
                        verb: Some(verb),
                        nouns,
                        access,
                        ..Action::default()
                    },
                    is_ruled,
                );
                self.budget.spend(1)?;
                if self.deeds.len() > MOST_DEEDS {
                    return Err(too_many());
                }
            }
        }
        Ok(())
    }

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
                    self.deeds.push(PlayerMove::Act(Action {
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
            let (nouns, access) = ([order.nouns[0], second], [order.access[0], Access::Seen]);
            self.deeds.push(PlayerMove::Act(Action {
                nouns,
                access,
                direction,
                typed: Some(typed),
                ..order.clone()
            }));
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
                .filter(|_| self.survey.reads_direction_of_orders)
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

    /// One text for each way that logic can tell texts apart, given the `topics` that are being spoken of.
    fn texts(&self, topics: &[Topic]) -> Vec<Arc<str>> {
        let mut names: Vec<String> = topics.iter().flat_map(names_of).collect();
        if self.survey.comparands.passes_text_on {
            names.extend(self.world.topics().flat_map(names_of));
        }
        let mut texts: IndexSet<String> = names.iter().chain(&self.inputs.texts).cloned().collect();
        let is_named = |word: &str| texts.iter().any(|text| mentions(text, word));
        let wrong = if WRONG_TEXT.split(' ').any(is_named) {
            NONSENSE
        } else {
            WRONG_TEXT
        };
        // A topic also answers to a text that only mentions it, which gets past a rule about the topic's own words.
        for name in names {
            if self
                .inputs
                .texts
                .iter()
                .any(|text| self.world.words.same(text, &name))
            {
                texts.insert(format!("{name} {NONSENSE}"));
            }
        }
        texts.extend(self.inputs.with_articles.iter().cloned());
        texts.insert(wrong.into());
        texts.into_iter().map(Arc::from).collect()
    }
}
