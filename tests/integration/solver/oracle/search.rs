//! Finds the truth about a tiny world, by a breadth-first search of all its states.

use std::collections::{BTreeSet, HashMap, VecDeque};

use advent::{Ending, Game, World};

use super::key::Keys;
use super::lines::{Kind, Lines};
use super::moves::{self, Moves};
use super::worlds::Sample;

pub struct Truth {
    pub has_fault: bool,
    keys: Keys,
    /// The index of each state, by its key.
    indices: HashMap<String, usize>,
    /// The states in which the game can open come first.
    states: Vec<State>,
    openings: usize,
}

struct State {
    /// The first game that was found in this state.
    game: Game,
    /// The index of each state that a line leads to, with the simplest kind of line that does.
    moves: Vec<(usize, Kind)>,
    can_win: bool,
}

impl Truth {
    /// Gives none if the world has more than `most_states`.
    pub fn of(world: &World, sample: &Sample, most_states: usize) -> Option<Truth> {
        let mut truth = Truth {
            has_fault: false,
            keys: Keys::new(sample),
            indices: HashMap::new(),
            states: Vec::new(),
            openings: 0,
        };
        for game in moves::openings(world, &sample.source) {
            truth.add(truth.keys.of(&game), game);
        }
        truth.openings = truth.states.len();
        let mut lines = Lines::new(&sample.source);
        let mut index = 0;
        while index < truth.states.len() {
            if truth.states.len() > most_states {
                return None;
            }
            truth.expand(index, &mut lines);
            index += 1;
        }
        truth.mark_winnable_states();
        Some(truth)
    }

    pub fn state_count(&self) -> usize {
        self.states.len()
    }

    /// Whether some commands win with some luck, which includes the luck of the opening.
    pub fn is_winnable(&self) -> bool {
        self.states[..self.openings]
            .iter()
            .any(|state| state.can_win)
    }

    /// A game in each state that has not ended and cannot be won.
    pub fn soft_locks(&self) -> impl Iterator<Item = &Game> {
        let lost = self.states.iter().filter(|state| !state.can_win);
        lost.map(|state| &state.game)
            .filter(|game| game.ending().is_none())
    }

    pub fn has_soft_lock(&self) -> bool {
        self.soft_locks().next().is_some()
    }

    pub fn can_win_from(&self, game: &Game) -> bool {
        self.state_of(game).can_win
    }

    pub fn can_reach(&self, room: &str) -> bool {
        self.states.iter().any(|state| state.game.room() == room)
    }

    /// The fewest single commands that win, with the best of luck.
    pub fn shortest_win(&self) -> Option<usize> {
        let mut queue: VecDeque<_> = (0..self.openings).map(|index| (index, 0)).collect();
        let mut seen: BTreeSet<usize> = (0..self.openings).collect();
        while let Some((index, length)) = queue.pop_front() {
            let state = &self.states[index];
            if state.game.ending() == Some(Ending::Win) {
                return Some(length);
            }
            for &(next, kind) in &state.moves {
                if kind == Kind::Single && seen.insert(next) {
                    queue.push_back((next, length + 1));
                }
            }
        }
        None
    }

    /// The game that the search used for the state that `game` is in.
    pub fn stand_in_for(&self, game: &Game) -> &Game {
        &self.state_of(game).game
    }

    fn state_of(&self, game: &Game) -> &State {
        let key = self.keys.of(game);
        match self.indices.get(&key) {
            Some(&index) => &self.states[index],
            None => panic!("the oracle's search never came to this state: {key}"),
        }
    }

    fn add(&mut self, key: String, game: Game) -> usize {
        *self.indices.entry(key).or_insert_with(|| {
            let can_win = game.ending() == Some(Ending::Win);
            self.states.push(State {
                game,
                moves: Vec::new(),
                can_win,
            });
            self.states.len() - 1
        })
    }

    fn expand(&mut self, index: usize, lines: &mut Lines) {
        let game = &self.states[index].game;
        if game.ending().is_some() {
            return;
        }
        let moves = Moves::find(game, lines, &self.keys);
        self.has_fault |= moves.has_fault;
        for (key, successor) in moves.successors {
            let next = self.add(key, successor.game);
            self.states[index].moves.push((next, successor.kind));
        }
    }

    /// Marks each state that leads to a winnable one, until there are no more.
    fn mark_winnable_states(&mut self) {
        let mut has_changed = true;
        while has_changed {
            has_changed = false;
            for index in (0..self.states.len()).rev() {
                let state = &self.states[index];
                if !state.can_win
                    && state
                        .moves
                        .iter()
                        .any(|&(next, _)| self.states[next].can_win)
                {
                    self.states[index].can_win = true;
                    has_changed = true;
                }
            }
        }
    }
}
