//! Tries every other command at each step of a winning path, and sees whether the game can be won again.

use rustc_hash::{FxHashMap, FxHashSet};

use super::search::Discovery;
use super::shorten::Trail;
use super::simulator::{Line, bears_on_play, digest, is_won};
use super::successors::{Arrival, Field, Visitor};
use super::{Path, Player};
use crate::engine::{Outcome, Slot, State};
use crate::game::World;
use crate::solve::budget::{Attempt, Budget};
use crate::solve::relax::{Variable, room_of_player};

/// How many states are expanded in the search for a way back to the path.
const MOST_EXPANSIONS: usize = 6;
/// How many kinds of luck a command of the path is tried with.
const LUCKS: i64 = 4;

/// What became of the commands that stray from a walkthrough. It is evidence, and no proof.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Slips {
    /// Those after which the game was won all the same.
    pub won_again: usize,
    /// Those that lost the game at once.
    pub fatal: usize,
    /// Those after which the game went on, but could not be won.
    pub soft_locks: usize,
    /// Those of which neither could be shown.
    pub open: usize,
    /// At how many steps of the walkthrough they were tried. That is all of them, unless time ran out.
    pub steps: usize,
}

impl Slips {
    /// How many there were in all.
    pub fn tried(&self) -> usize {
        self.won_again + self.fatal + self.soft_locks + self.open
    }
}

pub struct Slipper {
    trail: Trail,
    player: Player,
    /// For the deeds and the position of each state of the path, its last index.
    indices: FxHashMap<(u64, u64), usize>,
    /// The states that are known to be winnable.
    winnable: FxHashSet<u64>,
    /// The states from which the path has failed, each with the index at which it was taken up.
    failures: FxHashSet<(u64, usize)>,
    pub slips: Slips,
    pub discoveries: Vec<Discovery>,
}

impl Slipper {
    pub fn new(world: &World, field: &mut Field, walkthrough: &Path) -> Slipper {
        let trail = Trail::of(world, walkthrough);
        let mut slipper = Slipper {
            player: Player::before(world, walkthrough),
            indices: FxHashMap::default(),
            winnable: trail
                .states
                .iter()
                .map(|state| identity(field, state))
                .collect(),
            failures: FxHashSet::default(),
            slips: Slips::default(),
            discoveries: Vec::new(),
            trail,
        };
        for index in 0..walkthrough.commands.len() {
            let values = field.values(&slipper.trail.states[index]);
            slipper.indices.insert(landmark(field, &values), index);
        }
        slipper
    }

    /// Tries the slips at the next step. It gives false once there is none left.
    pub fn step(&mut self, field: &mut Field, budget: &Budget) -> Attempt<bool> {
        let at = self.slips.steps;
        if at == self.trail.path.commands.len() {
            return Ok(false);
        }
        let mut state = self.trail.states[at].clone();
        let mut moves = field.single_moves(&state);
        moves.extend(
            field
                .facts
                .counts_turns
                .then(|| field.idle_move(&mut state))
                .flatten(),
        );
        let mut outcomes = FxHashSet::from_iter([
            identity(field, &state),
            identity(field, &self.trail.states[at + 1]),
        ]);
        let mut slips = self.slips;
        for player_move in moves {
            let mut after = state.clone();
            let outcome = field.simulator.play(&mut after, &player_move);
            let is_new = outcome == Outcome::Fault
                || outcome == Outcome::Done && !outcomes.contains(&identity(field, &after));
            if let Some(line) = is_new
                .then(|| field.simulator.line(&state, &player_move))
                .flatten()
            {
                outcomes.insert(identity(field, &after));
                self.judge(field, at, &line, &mut slips);
            }
            field.spend(budget)?;
        }
        self.slips = Slips {
            steps: at + 1,
            ..slips
        };
        Ok(true)
    }

    fn judge(&mut self, field: &mut Field, at: usize, line: &str, slips: &mut Slips) {
        self.player.jump_to(self.trail.states[at].clone());
        let outcome = self.player.try_input(line);
        let state = self.player.snapshot();
        let path = || {
            let done = self.trail.path.commands[..at].iter().cloned();
            self.trail
                .path
                .with_commands(done.chain([line.into()]).collect())
        };
        match is_won(&state, field.world) {
            _ if outcome == Outcome::Fault => self.discoveries.push(Discovery::Other(path())),
            _ if !matches!(outcome, Outcome::Done | Outcome::Question) => {}
            Some(true) => {
                self.discoveries.push(Discovery::Win(path()));
                slips.won_again += 1;
            }
            Some(false) => {
                self.discoveries.push(Discovery::Other(path()));
                slips.fatal += 1;
            }
            None if !field.may_win(&state) => {
                self.discoveries.push(Discovery::DeadEnd(path()));
                slips.soft_locks += 1;
            }
            None if self.recovers(field, &state, at) => slips.won_again += 1,
            None => slips.open += 1,
        }
    }

    /// Whether the game can be won from `state`, by undoing the slip, by going on regardless, or after a short search.
    fn recovers(&mut self, field: &mut Field, state: &State, at: usize) -> bool {
        if self.rejoins(field, state) {
            return true;
        }
        for player_move in field.single_moves(state) {
            let mut after = state.clone();
            if field.simulator.play(&mut after, &player_move) == Outcome::Done
                && self.index_of(field, &after).is_some()
                && field.simulator.line(state, &player_move).is_some()
                && self.rejoins(field, &after)
            {
                return true;
            }
        }
        self.search_near(field, state, at)
    }

    /// A best-first search for the states that are most like that `at` this index of the path.
    fn search_near(&mut self, field: &mut Field, state: &State, at: usize) -> bool {
        let room = room_of_player(&self.trail.states[at], field.world);
        let mut nearby = Nearby {
            goal: field.values(&self.trail.states[at]),
            seen: FxHashSet::default(),
            found: Vec::new(),
        };
        let mut next = Some(state.clone());
        for _ in 0..MOST_EXPANSIONS {
            let Some(state) = next.take() else { break };
            if room_of_player(&state, field.world) == room && self.wins_from(field, &state, at) {
                return true;
            }
            let known = nearby.found.len();
            field.expand(&state, None, true, &mut nearby);
            if nearby.found[known..]
                .iter()
                .any(|(_, state)| self.rejoins(field, state))
            {
                return true;
            }
            let nearest = (0..nearby.found.len()).min_by_key(|&index| nearby.found[index].0);
            next = nearest.map(|index| nearby.found.swap_remove(index).1);
        }
        false
    }

    fn index_of(&self, field: &mut Field, state: &State) -> Option<usize> {
        let values = field.values(state);
        self.indices.get(&landmark(field, &values)).copied()
    }

    /// Whether `state` is won, or is like one on the path and is won by the rest of it.
    fn rejoins(&mut self, field: &mut Field, state: &State) -> bool {
        is_won(state, field.world).unwrap_or_else(|| {
            let index = self.index_of(field, state);
            index.is_some_and(|index| self.wins_from(field, state, index))
        })
    }

    /// Plays the path from `start` on. Any luck will do, so each command has the luck that it had on the path, or else other.
    fn wins_from(&mut self, field: &mut Field, state: &State, start: usize) -> bool {
        let world = field.world;
        let mut state = state.clone();
        let mut passed = Vec::new();
        let mut is_winnable = false;
        for at in start..self.trail.path.commands.len() {
            let id = identity(field, &state);
            is_winnable = self.winnable.contains(&id);
            if is_winnable || self.failures.contains(&(id, at)) {
                break;
            }
            passed.push((id, at));
            let Some(next) = self.follow(field, &state, at) else {
                break;
            };
            state = next;
            is_winnable = is_won(&state, world) == Some(true);
            if is_winnable {
                break;
            }
        }
        if is_winnable {
            self.winnable.extend(passed.into_iter().map(|(id, _)| id));
        } else {
            self.failures.extend(passed);
        }
        is_winnable
    }

    /// The state after the command `at` this index, if that wins or leaves the player where the path has them.
    fn follow(&mut self, field: &mut Field, state: &State, at: usize) -> Option<State> {
        let world = field.world;
        let luck = self.trail.states[at].get(world, Slot::Generator);
        for other in 0..LUCKS {
            let mut lucky = state.clone();
            lucky.set(world, Slot::Generator, luck.wrapping_add(other));
            self.player.jump_to(lucky);
            self.player.try_again(&self.trail.path.commands[at]);
            field.simulator.work += 3 * field.simulator.turn_cost;
            let after = self.player.game.state();
            let is_on_course =
                room_of_player(after, world) == room_of_player(&self.trail.states[at + 1], world);
            if is_won(after, world).unwrap_or(is_on_course) {
                return Some(self.player.snapshot());
            }
            if after.get(world, Slot::Generator) == luck.wrapping_add(other) {
                break;
            }
        }
        None
    }
}

/// A hash of all that a rule can tell of `state`.
fn identity(field: &mut Field, state: &State) -> u64 {
    let is_read = |slot| field.relaxation.index_of(Variable::Slot(slot)).is_some();
    let counts = |slot| match slot {
        Slot::Turns
        | Slot::Quality(_, crate::world::Quality::Met | crate::world::Quality::Visited) => {
            is_read(slot)
        }
        _ => bears_on_play(slot),
    };
    let identity = digest(state, field.world, counts);
    field.simulator.work += field.simulator.turn_cost;
    identity
}

fn landmark(field: &Field, values: &[i64]) -> (u64, u64) {
    (
        field.features.deeds(values),
        field.features.position(values),
    )
}

/// Gathers successors, each with in how many values it differs from the goal.
struct Nearby {
    goal: Vec<i64>,
    seen: FxHashSet<u64>,
    found: Vec<(usize, State)>,
}

impl Visitor for Nearby {
    fn wants(
        &mut self,
        field: &mut Field,
        arrival: Arrival,
        _: &State,
        values: &[i64],
        _: usize,
    ) -> bool {
        arrival != Arrival::Faulted && !self.seen.contains(&field.features.key(values))
    }

    fn visit(
        &mut self,
        field: &mut Field,
        _: Arrival,
        state: &State,
        values: &[i64],
        _: Vec<Line>,
    ) {
        self.seen.insert(field.features.key(values));
        if is_won(state, field.world) != Some(false) {
            let differs = |&index: &usize| {
                values[index] != self.goal[index] && !field.features.is_timer(index)
            };
            self.found
                .push(((0..values.len()).filter(differs).count(), state.clone()));
        }
    }
}
