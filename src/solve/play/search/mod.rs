//! Greedy best-first search over real states, under one seed.
//!
//! Several queues take turns. One goes by the length of the relaxed plan, and one has only the *helpful* successors, which
//! bring about something that the plan needs. The others have the *novel* ones, which give some variable a value that it
//! has not had among states that are as far along.

mod children;

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;
use rustc_hash::{FxHashMap, FxHashSet};

use super::features::Atoms;
use super::shorten::Trail;
use super::simulator::{Line, mix};
use super::successors::Field;
use super::{Path, Player};
use crate::engine::{Outcome, Slot, State};
use crate::game::World;
use crate::solve::budget::{Attempt, Budget};
use children::Children;

/// What a search is after.
#[derive(Clone, PartialEq)]
pub enum Aim {
    Win,
    /// A win in fewer commands than these.
    WinWithin(usize),
    /// A state from which even the relaxation cannot win. It searches breadth first, and tries the novel states first.
    DeadEnd,
    /// A state in which the variables with these indices have these values.
    Values(Vec<(usize, i64)>),
}

/// What a search has come upon.
pub enum Discovery {
    Win(Path),
    DeadEnd(Path),
    /// A state that has the values that were aimed at.
    Arrival(Path),
    /// A loss that has a name, or a fault.
    Other(Path),
}

struct Node {
    parent: usize,
    /// What is typed after the parent's path.
    lines: Box<[Line]>,
    length: usize,
    /// It is set once the node has been expanded.
    visit: Option<Box<Visit>>,
    is_closed: bool,
}

struct Visit {
    state: State,
    /// The progress that has been made on the way here.
    progress: Atoms,
}

/// Ranks, each with the index of a node.
type Queue = BinaryHeap<Reverse<([u32; 3], usize)>>;

const QUEUES: usize = 4;
/// The last attempt of each round does not walk, but goes one command at a time, since walks can miss a win.
const ATTEMPTS_PER_ROUND: u64 = 5;

pub struct Search {
    aim: Aim,
    walks: bool,
    player: Player,
    opening: Path,
    start: State,
    nodes: Vec<Node>,
    /// For each key, the fewest commands in which it has been reached.
    lengths: FxHashMap<u64, usize>,
    queues: [Queue; QUEUES],
    /// The atoms that have been seen, for each estimate and for each amount of progress.
    by_estimate: FxHashMap<usize, Atoms>,
    by_progress: FxHashMap<usize, Atoms>,
    /// The endings and faults that have been met.
    endings: FxHashSet<i64>,
    /// It breaks ties. Without it, the shorter path goes first.
    random: Option<Xoshiro256PlusPlus>,
    turn: usize,
    bytes: usize,
    pub expansions: usize,
    /// The least estimate so far, and its node.
    best: (usize, usize),
    /// The most progress so far, and its node.
    furthest: (usize, usize),
    /// The progress that the opening has made.
    opening_progress: Atoms,
    pub has_drawn: bool,
    pub discoveries: Vec<Discovery>,
}

impl Search {
    /// Searches on from where `player` is. Each `attempt` at one game goes about it otherwise.
    pub fn new(player: Player, aim: Aim, attempt: u64) -> Search {
        let root = Node {
            parent: 0,
            lines: Box::default(),
            length: 0,
            visit: None,
            is_closed: false,
        };
        let mut queues: [Queue; QUEUES] = Default::default();
        queues[0].push(Reverse(([0; 3], 0)));
        let seed = mix(attempt, [player.path.seed].into_iter());
        Search {
            walks: aim != Aim::DeadEnd && !(attempt + 1).is_multiple_of(ATTEMPTS_PER_ROUND),
            aim,
            opening: player.path.clone(),
            start: player.snapshot(),
            player,
            nodes: vec![root],
            lengths: FxHashMap::default(),
            queues,
            by_estimate: FxHashMap::default(),
            by_progress: FxHashMap::default(),
            endings: FxHashSet::default(),
            random: (attempt > 0).then(|| Xoshiro256PlusPlus::seed_from_u64(seed)),
            turn: 0,
            bytes: 0,
            expansions: 0,
            best: (usize::MAX, 0),
            furthest: (0, 0),
            opening_progress: Atoms::default(),
            has_drawn: false,
            discoveries: Vec::new(),
        }
    }

    /// Searches on from the end of `path`, and always walks.
    pub fn after(world: &World, field: &mut Field, path: &Path, aim: Aim, attempt: u64) -> Search {
        let player = Player::after(world, path);
        let mut search = Search::new(player, aim, attempt * ATTEMPTS_PER_ROUND);
        for state in Trail::of(world, path).states {
            let values = field.values(&state);
            add_progress(field, &values, &mut search.opening_progress);
        }
        search
    }

    /// Expands one node. It gives false once there is none left, or no memory for more.
    pub fn step(&mut self, field: &mut Field, budget: &Budget) -> Attempt<bool> {
        let Some(index) = self.pop() else {
            return Ok(false);
        };
        if let Some(state) = self.replay(index, field) {
            self.expand(index, state, field);
        }
        field.spend(budget)?;
        Ok(self.bytes < budget.memory)
    }

    /// The least estimate that a search for a win has met, and the path to that state.
    pub fn nearest_to_a_win(&self) -> Option<(usize, Path)> {
        self.lead(self.best)
    }

    /// The most progress that a search for a win has made on one path, and that path.
    pub fn furthest(&self) -> Option<(usize, Path)> {
        self.lead(self.furthest)
    }

    fn lead(&self, (rank, index): (usize, usize)) -> Option<(usize, Path)> {
        (self.aim == Aim::Win && self.expansions > 0).then(|| (rank, self.path(index, &[])))
    }

    fn pop(&mut self) -> Option<usize> {
        for _ in 0..QUEUES {
            self.turn += 1;
            while let Some(Reverse((_, index))) = self.queues[self.turn % QUEUES].pop() {
                if !std::mem::replace(&mut self.nodes[index].is_closed, true) {
                    return Some(index);
                }
            }
        }
        None
    }

    /// The state of a node, as the real game gives it.
    fn replay(&mut self, index: usize, field: &mut Field) -> Option<State> {
        let node = &self.nodes[index];
        let parent = self.nodes[node.parent].visit.as_ref();
        let state = parent.map_or(&self.start, |visit| &visit.state);
        self.player.jump_to(state.clone());
        for line in &node.lines {
            field.simulator.work += 2 * field.simulator.turn_cost;
            if !matches!(
                self.player.try_input(line),
                Outcome::Done | Outcome::Question
            ) {
                return None;
            }
        }
        self.player.is_playing().then(|| self.player.snapshot())
    }

    fn path(&self, index: usize, then: &[Line]) -> Path {
        let back = std::iter::successors(Some(index), |&index| {
            (index != 0).then(|| self.nodes[index].parent)
        });
        let mut parts: Vec<&[Line]> = back.map(|index| &*self.nodes[index].lines).collect();
        parts.reverse();
        let lines = parts
            .into_iter()
            .chain([then])
            .flatten()
            .map(|line| line.to_string());
        let commands = self.opening.commands.iter().cloned().chain(lines);
        self.opening.with_commands(commands.collect())
    }

    fn expand(&mut self, index: usize, state: State, field: &mut Field) {
        let world = field.world;
        self.has_drawn |= state.get(world, Slot::Generator) != self.opening.seed as i64;
        let values = field.values(&state);
        field.simulator.work += field.relaxation.cost();
        let Some(estimate) = field.relaxation.estimate(&values) else {
            self.discoveries
                .push(Discovery::DeadEnd(self.path(index, &[])));
            return;
        };
        let estimate = match &self.aim {
            Aim::Values(goal) if goal.iter().all(|&(at, value)| values[at] == value) => {
                return self
                    .discoveries
                    .push(Discovery::Arrival(self.path(index, &[])));
            }
            Aim::Values(goal) => field.relaxation.estimate_to(&values, goal),
            _ => Some(estimate),
        };
        let Some(estimate) = estimate else { return };
        self.expansions += 1;
        self.best = self.best.min((estimate.steps, index));
        let parent = self.nodes[self.nodes[index].parent].visit.as_ref();
        let mut progress = parent
            .map_or(&self.opening_progress, |visit| &visit.progress)
            .clone();
        add_progress(field, &values, &mut progress);
        self.furthest = self.furthest.max((progress.count(), index));
        self.lengths.entry(field.features.key(&values)).or_insert(0);
        let walks = self.walks;
        let mut children = Children {
            search: self,
            parent: index,
            values: &values,
            estimate: &estimate,
            progress: &mut progress,
        };
        field.expand(&state, Some(&estimate), walks, &mut children);
        self.bytes += 512 + 96 * state.changes().len();
        self.nodes[index].visit = Some(Box::new(Visit { state, progress }));
    }
}

/// Adds to `progress` what a state with these `values` shows.
fn add_progress(field: &mut Field, values: &[i64], progress: &mut Atoms) {
    for (at, &value) in values.iter().enumerate() {
        if let Some((atom, true)) = field
            .features
            .atom(at, value, &field.relaxation, field.world)
        {
            progress.insert(atom);
        }
    }
}
