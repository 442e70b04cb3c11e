//! Everything that a player can do with one command.

use std::collections::BTreeSet;
use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::{Survey, Whereabouts};
use crate::engine::{Action, Closeness, Engine, Flow, Noun, Outcome, Slot, Stop};
use crate::solve::budget::{Attempt, Undecided};
use crate::world::{Comparison, Direction, Id, Pattern, Quality, Role, World};

/// The text that no rule names.
pub const WRONG_TEXT: &str = "never mind";
const MOST_DEEDS: usize = 3_000_000;
const MOST_NOUNS: usize = 5_000;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Deed {
    Act(Action),
    /// Typing this at the open question.
    Answer(usize, Arc<str>),
    /// Typing anything else at it, which drops it.
    Dismiss,
}

impl Deed {
    /// Plays the deed as a game would. It is refused if a question stands in its way.
    pub fn perform(&self, engine: &mut Engine) -> Outcome {
        let is_open =
            |engine: &mut Engine, question: i64| engine.store.test(Slot::Question, Comparison::Equal, question);
        let outcome = match self {
            Deed::Act(action) if engine.world.questions.is_empty() || is_open(engine, 0) => {
                Ok(engine.act(std::slice::from_ref(action), false, 0))
            }
            Deed::Answer(question, typed) if is_open(engine, *question as i64 + 1) => answer(engine, *question, typed),
            Deed::Dismiss if !is_open(engine, 0) => dismiss(engine),
            _ => Ok(Outcome::Refused),
        };
        outcome.unwrap_or_else(|stop: Stop| engine.stopped(stop))
    }

    pub fn verb(&self) -> Option<usize> {
        if let Deed::Act(action) = self { action.verb } else { None }
    }

    pub fn takes_time(&self, world: &World) -> bool {
        match self {
            Deed::Act(action) => action.verb.is_some_and(|verb| !world.verbs[verb].free),
            Deed::Answer(..) => true,
            Deed::Dismiss => false,
        }
    }
}

fn answer(engine: &mut Engine, question: usize, typed: &str) -> Flow<Outcome> {
    let choices = &engine.world.questions[question].choices;
    let named = engine.best_topic(choices, typed, Closeness::Partly)?;
    let choice = if named.is_some() { named } else { engine.catch_all(choices)? };
    Ok(choice.map_or(Outcome::Refused, |choice| engine.answer(question, choice, typed, 0)))
}

fn dismiss(engine: &mut Engine) -> Flow<Outcome> {
    let question = &engine.world.questions[engine.store.get(Slot::Question) as usize - 1];
    for choice in question.choices.iter().filter(|choice| question.insist || choice.catches_all) {
        if engine.is_ready(&choice.reaction)? {
            return Ok(Outcome::Refused);
        }
    }
    engine.store.set(Slot::Question, 0);
    Ok(Outcome::Done)
}

/// Every deed that some rule might answer, the plainest first. A pile is taken up to `most` at a time.
pub fn all(world: &World, survey: &Survey, whereabouts: &Whereabouts, most: impl Fn(Id) -> i64) -> Attempt<Vec<Deed>> {
    let holders: Vec<Id> =
        world.ids().filter(|&id| world.is_room(id)).chain(world.index.holders.iter().copied()).collect();
    let piles = |id: Id| {
        let cells = world
            .boards
            .iter()
            .flat_map(|board| (0..board.size().min(1 << 12)).map(|offset| Id(board.first.0 + offset)));
        holders
            .iter()
            .copied()
            .chain(cells)
            .flat_map(|pile| (1..=most(id)).map(move |amount| Noun { id, pile, amount }))
            .collect()
    };
    let nouns: Vec<Noun> = world
        .things()
        .flat_map(|(id, _)| if world.has(id, Quality::Counted) { piles(id) } else { vec![Noun::of(id)] })
        .collect();
    let can_meet = |nouns: [Noun; 2]| whereabouts.shared(nouns, world).is_none_or(|rooms| !rooms.is_empty());
    let nouns: Vec<Noun> = nouns.into_iter().filter(|&noun| can_meet([noun, Noun::NONE])).collect();
    if nouns.len() > MOST_NOUNS {
        return Err(too_many());
    }
    let companions =
        nouns.iter().map(|&noun| nouns.iter().copied().filter(|&other| can_meet([noun, other])).collect()).collect();
    let mut lister = Lister { world, survey, nouns, companions, deeds: Vec::new() };
    let mut patterns: Vec<&Pattern> =
        world.grammar.patterns.iter().filter(|pattern| world.verbs[pattern.verb].game_command.is_none()).collect();
    let known = &world.grammar.known;
    patterns.sort_by_key(|pattern| {
        (pattern.verb != known.wait, pattern.verb != known.go && !world.grammar.offered.contains(&pattern.verb))
    });
    let mut shapes = FxHashSet::default();
    for pattern in patterns {
        if shapes.insert((
            pattern.verb,
            [Role::Noun, Role::Second, Role::Direction, Role::Number, Role::Text].map(|role| pattern.access(role)),
        )) {
            lister.add_pattern(pattern)?;
        }
    }
    for (index, question) in world.questions.iter().enumerate() {
        lister.deeds.extend(lister.texts(&question.choices, []).into_iter().map(|typed| Deed::Answer(index, typed)));
    }
    lister.deeds.extend((!world.questions.is_empty()).then_some(Deed::Dismiss));
    Ok(lister.deeds)
}

/// Refuses at once a world in which even listing each thing's places would be too much.
pub fn check_size(world: &World) -> Attempt<()> {
    let things = world.things().count();
    if things > MOST_NOUNS || things * world.entities.len() > MOST_DEEDS { Err(too_many()) } else { Ok(()) }
}

fn too_many() -> Undecided {
    Undecided("the world has too many things, or piles of counted things, for the solver to try every command".into())
}

struct Lister<'w> {
    world: &'w World,
    survey: &'w Survey,
    nouns: Vec<Noun>,
    /// For each of `nouns`, those that can be at hand together with it.
    companions: Vec<Vec<Noun>>,
    deeds: Vec<Deed>,
}

impl<'w> Lister<'w> {
    fn add_pattern(&mut self, pattern: &Pattern) -> Attempt<()> {
        let (world, verb) = (self.world, pattern.verb);
        let access = [Role::Noun, Role::Second].map(|role| pattern.access(role).unwrap_or_default());
        let firsts = if pattern.access(Role::Noun).is_some() { self.nouns.clone() } else { vec![Noun::NONE] };
        for (index, &noun) in firsts.iter().enumerate() {
            if self.deeds.len() > MOST_DEEDS {
                return Err(too_many());
            }
            let seconds =
                if pattern.access(Role::Second).is_some() { self.companions[index].clone() } else { vec![Noun::NONE] };
            for second in seconds {
                let rules = world.rules.candidates(verb, noun.id, second.id);
                let is_ruled = rules.iter().map(|&rule| &world.rules.all[rule as usize]).any(|rule| !rule.from_library);
                // Unless a rule or the passing of time can tell, several at once is the same as one after another.
                let could_tell = rules.iter().map(|&rule| &world.rules.all[rule as usize]).any(|rule| {
                    if rule.from_library { !self.survey.time.ticks.is_empty() } else { !rule.only_refuses() }
                });
                let is_repeat = (noun.amount > 1 || second.amount > 1) && !could_tell;
                if !rules.is_empty() && !is_repeat && !self.adds_nothing(pattern, second, is_ruled) {
                    self.add_action(
                        pattern,
                        Action { verb: Some(verb), nouns: [noun, second], access, ..Action::default() },
                        &rules,
                    );
                }
            }
        }
        Ok(())
    }

    /// `take X from Y` is `take X`, unless a rule can tell.
    fn adds_nothing(&self, pattern: &Pattern, second: Noun, is_ruled: bool) -> bool {
        pattern.verb == self.world.grammar.known.take
            && second.id != Id::NOWHERE
            && !is_ruled
            && !self.survey.time.sees_command
    }

    fn add_action(&mut self, pattern: &Pattern, action: Action, rules: &[u32]) {
        let world = self.world;
        let has = |role| pattern.access(role).is_some();
        let triggers = rules.iter().flat_map(|&rule| &world.rules.all[rule as usize].triggers);
        let topics = world.character(action.nouns[0].id).map_or(&[][..], |character| &character.topics);
        let texts = if has(Role::Text) {
            self.texts(topics, triggers.filter_map(|trigger| trigger.text.as_deref())).into_iter().map(Some).collect()
        } else {
            vec![None]
        };
        let near = self.survey.numbers.iter().chain(&[0]).flat_map(|&number| [number, number - 1, number + 1]);
        let numbers = if has(Role::Number) { near.map(Some).collect() } else { BTreeSet::from([None]) };
        for direction in Direction::ALL
            .map(Some)
            .into_iter()
            .chain([None])
            .filter(|direction| direction.is_some() == has(Role::Direction))
        {
            for &number in &numbers {
                self.deeds.extend(
                    texts
                        .iter()
                        .map(|typed| Deed::Act(Action { direction, number, typed: typed.clone(), ..action.clone() })),
                );
            }
        }
        if action.verb == Some(world.grammar.known.order)
            && !has(Role::Second)
            && world.has(action.nouns[0].id, Quality::Npc)
        {
            self.add_orders(&action, rules);
        }
    }

    /// An order that is itself a command brings its direction or its noun, which only the world's rules look at.
    fn add_orders(&mut self, order: &Action, rules: &[u32]) {
        let world = self.world;
        if rules.iter().all(|&rule| world.rules.all[rule as usize].from_library) {
            return;
        }
        let go = |direction| Action {
            direction: Some(direction),
            typed: Some(world.words.direction_name(direction).into()),
            ..order.clone()
        };
        let about = |noun: &Noun| {
            let typed = format!("examine {}", world.thing(noun.id)?.phrases.last()?);
            Some(Action {
                nouns: [order.nouns[0], *noun],
                access: [order.access[0], crate::world::Access::Seen],
                typed: Some(typed.into()),
                ..order.clone()
            })
        };
        self.deeds.extend(Direction::ALL.into_iter().map(go).chain(self.nouns.iter().filter_map(about)).map(Deed::Act));
    }

    /// A way to pick each of `topics`, each text that rules name, and one wrong text.
    fn texts(&self, topics: &'w [crate::world::Topic], named: impl IntoIterator<Item = &'w str>) -> Vec<Arc<str>> {
        let own = topics.iter().flat_map(|topic| {
            topic.words.iter().map(|words| &**words).chain(topic.label.as_ref().and_then(|label| label.constant()))
        });
        let mut seen = FxHashSet::default();
        own.chain(named)
            .chain(self.survey.texts.iter().map(String::as_str))
            .chain([WRONG_TEXT])
            .filter(|text| seen.insert(*text))
            .map(Arc::from)
            .collect()
    }
}
