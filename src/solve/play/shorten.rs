//! Leaves out of a path what it works without.

use super::simulator::Simulator;
use super::{Path, Player};
use crate::engine::{Outcome, State};
use crate::game::World;
use crate::solve::budget::{Attempt, Budget, SECOND};
use crate::solve::relax::room_of_player;

/// The work that goes into making one path shorter.
pub const POLISH: u64 = SECOND / 5;
/// A shorter path is given up once so many of its commands have been refused.
const MOST_REFUSALS: usize = 8;

/// A path, with the state before each of its commands and that after the last.
pub struct Trail {
    pub path: Path,
    pub states: Vec<State>,
}

impl Trail {
    pub fn of(world: &World, path: &Path) -> Trail {
        let mut player = Player::before(world, path);
        let mut states = vec![player.snapshot()];
        for command in &path.commands {
            player.input(command);
            states.push(player.snapshot());
        }
        let path = player.path;
        Trail { path, states }
    }
}

/// `path` has led to a state that `is_goal`, and so does the result. After so much `work`, it is as short as it has got.
pub fn shorten(
    world: &World,
    path: Path,
    is_goal: &mut dyn FnMut(&State) -> bool,
    work: u64,
    budget: &Budget,
) -> Path {
    let mut shortener = Shortener {
        world,
        player: Player::before(world, &path),
        trail: Trail::of(world, &path),
        turn_cost: 2 * Simulator::new(&world.compiled).turn_cost,
        is_goal,
        budget,
    };
    // Running out of time only cuts the work short.
    let _ = budget.at_most(work, |_| shortener.run());
    let shorter = shortener.trail.path;
    let works = is_goal(Player::after(world, &shorter).game.state());
    if works && shorter.commands.len() < path.commands.len() {
        shorter
    } else {
        path
    }
}

struct Shortener<'s> {
    world: &'s World,
    player: Player,
    trail: Trail,
    turn_cost: usize,
    is_goal: &'s mut dyn FnMut(&State) -> bool,
    budget: &'s Budget<'s>,
}

impl Shortener<'_> {
    fn run(&mut self) -> Attempt<()> {
        loop {
            let length = self.trail.path.commands.len();
            let mut at = 0;
            while at < self.trail.path.commands.len() {
                if !self.cut_at(at)? {
                    at += 1;
                }
            }
            if self.trail.path.commands.len() == length {
                return Ok(());
            }
        }
    }

    /// Tries the path without a run of one command, a round trip, or the one command that starts `at` this index.
    fn cut_at(&mut self, at: usize) -> Attempt<bool> {
        let Trail { path, states } = &self.trail;
        let room = |index: usize| room_of_player(&states[index], &self.world.compiled);
        let repeats = path.commands[at..]
            .iter()
            .take_while(|line| **line == path.commands[at])
            .count();
        let mut ends = Vec::new();
        if room(at + 1) == room(at) {
            let is_in_a_run = at > 0 && path.commands[at - 1] == path.commands[at];
            let halves =
                std::iter::successors(Some(repeats), |&count| (count > 1).then_some(count / 2));
            ends.extend(halves.filter(|_| !is_in_a_run).map(|count| at + count));
        } else {
            let returns = (at + 2..states.len())
                .filter(|&end| room(end) == room(at) && room(end - 1) != room(at));
            ends.extend(returns.take(2));
            ends.reverse();
        }
        for end in ends {
            if let Some((commands, states)) = self.play_from(at, end)? {
                self.trail.path.commands.splice(at.., commands);
                self.trail.states.splice(at + 1.., states);
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Plays the commands from `end` on in the state `at` an earlier index, and gives those that were needed for the goal.
    fn play_from(&mut self, at: usize, end: usize) -> Attempt<Option<(Vec<String>, Vec<State>)>> {
        self.player.jump_to(self.trail.states[at].clone());
        let mut commands = Vec::new();
        let mut refusals = 0;
        for command in &self.trail.path.commands[end..] {
            self.budget.spend(self.turn_cost)?;
            match self.player.try_again(command) {
                Outcome::Done | Outcome::Question => commands.push(command.clone()),
                _ => refusals += 1,
            }
            if refusals > MOST_REFUSALS || !self.player.is_playing() {
                break;
            }
        }
        if refusals > MOST_REFUSALS || !(self.is_goal)(self.player.game.state()) {
            return Ok(None);
        }
        self.player.jump_to(self.trail.states[at].clone());
        let mut states = Vec::new();
        for command in &commands {
            self.player.try_input(command);
            states.push(self.player.snapshot());
        }
        Ok(Some((commands, states)))
    }
}
