//! Checks the solver against plain breadth-first search over real states, with whole turns and no shortcuts.
//!
//! `ADVENT_ORACLE_WORLDS=5000 cargo test --release --lib oracle -- --nocapture` runs more than the usual share.

mod worlds;

use std::sync::Arc;

use indexmap::IndexMap;

use super::explore::{Choices, Deed, Survey, all_deeds};
use super::search::Player;
use super::{Budget, Path, Solution, solve};
use crate::engine::{Engine, Ids, Live, Outcome, Record, Slot, State, Store};
use crate::game::{Ending, World};
use crate::world::{self, Id, Quality};

const MOST_STATES: usize = 3_000;

/// A real store whose luck is chosen, so that every outcome can be tried.
struct Loaded<'a>(Live<'a>, &'a mut Choices);

macro_rules! pass_on {
    ($(fn $name:ident($($argument:ident: $kind:ty),*) $(-> $result:ty)?;)*) => {
        $(fn $name(&mut self, $($argument: $kind),*) $(-> $result)? { self.0.$name($($argument),*) })*
    };
}

impl Store for Loaded<'_> {
    pass_on! {
        fn get(slot: Slot) -> i64;
        fn set(slot: Slot, value: i64);
        fn add(slot: Slot, amount: i64);
        fn text(slot: Slot) -> Arc<str>;
        fn set_text(slot: Slot, text: Arc<str>);
        fn carrier(thing: Id) -> Option<Id>;
        fn contents(holder: Id) -> Ids;
        fn piles(thing: Id) -> Ids;
        fn nearby(holder: Id, among: &[Id]) -> Ids;
        fn mark() -> usize;
        fn roll_back(mark: usize);
    }

    fn pick(&mut self, count: u64) -> u64 {
        self.1.choose(count as usize) as u64
    }

    fn chance(&mut self, _: i64) -> bool {
        self.pick(2) == 0
    }
}

type Key = Vec<(Slot, i64)>;

struct Oracle<'w> {
    world: &'w world::World,
    reads_visits: bool,
    /// Each state, with how many commands it is from the start.
    states: IndexMap<Key, (State, usize)>,
    edges: Vec<(usize, usize)>,
    has_fault: bool,
}

impl<'w> Oracle<'w> {
    fn key(&self, state: &State) -> Key {
        let counts = |slot: &Slot| match slot {
            Slot::Turns | Slot::Generator | Slot::Previous | Slot::Quality(_, Quality::Met) => false,
            Slot::Quality(_, Quality::Visited) => self.reads_visits,
            _ => true,
        };
        state.changed().into_iter().filter(counts).map(|slot| (slot, state.get(self.world, slot))).collect()
    }

    /// Adds every way that `step` can turn out from `state`, which is number `from`.
    fn expand(&mut self, state: &mut State, from: Option<usize>, step: impl Fn(&mut Engine) -> Outcome) {
        let (mut choices, mut record) = (Choices::default(), Record::default());
        record.quiet = true;
        loop {
            let mark = state.mark();
            let outcome = step(&mut Engine::new(
                self.world,
                &mut Loaded(Live { world: self.world, state }, &mut choices),
                &mut record,
            ));
            self.has_fault |= outcome == Outcome::Fault;
            if outcome == Outcome::Done {
                let depth = from.map_or(0, |from| self.states[from].1 + 1);
                let entry = self.states.entry(self.key(state));
                self.edges.extend(from.map(|from| (from, entry.index())));
                entry.or_insert_with(|| (state.clone(), depth)).0.forget_history();
            }
            state.roll_back(self.world, mark);
            if !choices.advance() {
                return;
            }
        }
    }

    fn search(world: &'w world::World, reads_visits: bool) -> Option<Self> {
        let mut oracle = Oracle { world, reads_visits, states: IndexMap::new(), edges: Vec::new(), has_fault: false };
        // A survey that rules nothing out, so that no deed is left off the list.
        let mut survey = Survey::of(world);
        (survey.time.sees_command, survey.time.ticks) = (true, vec![crate::engine::Tick::Clock]);
        let deeds = all_deeds(world, &survey, &Default::default(), |_| 2).ok()?;
        oracle.expand(&mut State::default(), None, |engine| {
            engine.begin();
            engine.open()
        });
        for index in 0.. {
            let Some((_, (state, _))) = oracle.states.get_index(index) else { break };
            let mut state = state.clone();
            let sight =
                Engine::new(world, &mut Live { world, state: &mut state }, &mut Record::default()).in_sight().ok()?;
            let is_there = |noun: &crate::engine::Noun| {
                noun.id <= Id::PLAYER
                    || sight
                        .iter()
                        .any(|seen| seen.id == noun.id && seen.pile == noun.pile && seen.amount >= noun.amount)
            };
            let is_over = state.get(world, Slot::Ending) != 0;
            for deed in deeds
                .iter()
                .filter(|deed| !is_over && !matches!(deed, Deed::Act(action) if !action.nouns.iter().all(is_there)))
            {
                oracle.expand(&mut state, Some(index), |engine| deed.perform(engine));
            }
            (oracle.states.len() <= MOST_STATES).then_some(())?;
        }
        Some(oracle)
    }

    fn ending(&self, index: usize) -> Option<bool> {
        (self.states[index].0.get(self.world, Slot::Ending) as usize)
            .checked_sub(1)
            .map(|ending| self.world.endings[ending].won)
    }

    fn stuck(&self) -> Vec<bool> {
        let mut winnable: Vec<bool> = (0..self.states.len()).map(|index| self.ending(index) == Some(true)).collect();
        while self
            .edges
            .iter()
            .rev()
            .fold(false, |grew, &(from, to)| (winnable[to] && !std::mem::replace(&mut winnable[from], true)) || grew)
        {
        }
        (0..self.states.len()).map(|index| !winnable[index] && self.ending(index).is_none()).collect()
    }
}

fn play(world: &World, path: &Path, commands: usize) -> Player {
    let mut player = Player::start(world, path.seed);
    for command in &path.commands[..commands] {
        player.input(command);
    }
    player
}

/// Checks everything that `solution` claims, and gives the oracle's verdict.
fn compare(world: &World, solution: &Solution, oracle: &Oracle) -> &'static str {
    let (stuck, all) = (oracle.stuck(), 0..oracle.states.len());
    let fewest =
        all.clone().filter(|&index| oracle.ending(index) == Some(true)).map(|index| oracle.states[index].1).min();
    assert_eq!(solution.undecided, None);
    assert_eq!((solution.winnable, solution.soft_lock_free), (Some(fewest.is_some()), Some(!stuck.contains(&true))));
    assert_eq!(!solution.faults.is_empty(), oracle.has_fault, "faults");
    assert_eq!(
        (solution.walkthrough.is_some(), !solution.soft_locks.is_empty()),
        (fewest.is_some(), stuck.contains(&true)),
        "paths"
    );
    if let Some(path) = &solution.walkthrough {
        assert_eq!(play(world, path, path.commands.len()).game.ending(), Some(Ending::Win));
        assert!(!path.is_shortest || Some(path.commands.len()) == fewest, "{path:?} is not the shortest");
    }
    for path in solution.soft_locks.iter().map(|lock| &lock.path) {
        let is_stuck = |commands| {
            stuck[oracle
                .states
                .get_index_of(&oracle.key(&play(world, path, commands).game.state))
                .expect("a state that the oracle lacks")]
        };
        assert!(is_stuck(path.commands.len()), "{path:?} ends in no soft-lock");
        assert!(path.commands.len().checked_sub(1).is_none_or(|before| !is_stuck(before)), "{path:?} was lost earlier");
    }
    for entry in solution.unreachable.iter().filter(|entry| entry.description.starts_with("room ")) {
        let room = oracle.world.find(&entry.name).unwrap();
        assert!(
            oracle
                .states
                .values()
                .all(|(state, _)| state.get(oracle.world, Slot::Quality(room, Quality::Visited)) == 0),
            "{} is reached",
            entry.name
        );
    }
    match (fewest, stuck.contains(&true)) {
        (None, _) => "unwinnable",
        (_, true) => "soft-locks",
        _ => "free",
    }
}

/// The proof by moves, which large worlds rely on, must never pass a world that has a soft-lock.
fn proves_by_moves(world: &World, budget: &Budget) -> bool {
    let found = super::explore::explore(&world.compiled, &Survey::of(&world.compiled), 1, budget).unwrap();
    super::prove::is_never_worse_off(&super::Model::new(&world.compiled, found, budget).unwrap(), budget).unwrap()
}

#[test]
fn the_solver_agrees_with_breadth_first_search() {
    let setting = |name| std::env::var(name).ok().and_then(|number| number.parse::<u64>().ok());
    let (first, wanted) = (setting("ADVENT_ORACLE_FIRST").unwrap_or(0), setting("ADVENT_ORACLE_WORLDS").unwrap_or(25));
    let budget = Budget::new(1 << 30, &|_| None);
    let (mut tally, mut compared) = (std::collections::BTreeMap::new(), 0);
    for seed in first.. {
        let text = worlds::random(seed);
        let world = World::from_text("random.toml", &text).unwrap_or_else(|error| panic!("{error}\n{text}"));
        let Some(oracle) = Oracle::search(&world.compiled, text.contains("visited(") || text.contains("follow")) else {
            *tally.entry("too large for the oracle").or_insert(0) += 1;
            continue;
        };
        let check = std::panic::AssertUnwindSafe(|| {
            let verdict = compare(&world, &solve(&world, 0, &budget), &oracle);
            let by_moves = verdict != "unwinnable" && !text.contains("start = [") && proves_by_moves(&world, &budget);
            assert!(!by_moves || verdict == "free", "the proof by moves is wrong");
            if by_moves { "free, by moves too" } else { verdict }
        });
        *tally
            .entry(std::panic::catch_unwind(check).unwrap_or_else(|_| panic!("in world {seed}:\n{text}")))
            .or_insert(0) += 1;
        compared += 1;
        if compared == wanted {
            break;
        }
    }
    println!("{compared} worlds agree: {tally:?}");
}
