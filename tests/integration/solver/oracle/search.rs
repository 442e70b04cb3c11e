//! Finds the truth about a tiny world by typing every line in every state.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use advent::{Ending, Game, Outcome, World};
use serde_json::Value;

use super::lines::Lines;

/// How many states of the generator a command that uses chance is tried with.
const DRAWS: u64 = 16;
/// No generated world can tell later turns from this one.
const LAST_TURN: u64 = 3;

pub struct Truth {
    pub is_winnable: bool,
    pub has_fault: bool,
    pub rooms: BTreeSet<String>,
    reads_turns: bool,
    /// The index in `games` of each state, by its key.
    indices: HashMap<String, usize>,
    games: Vec<Game>,
    can_win: Vec<bool>,
}

impl Truth {
    /// Gives none if the world has more than `most_states`.
    pub fn of(world: &World, source: &str, most_states: usize) -> Option<Truth> {
        let lines = Lines::new(source);
        let mut truth = Truth {
            is_winnable: false,
            has_fault: false,
            rooms: BTreeSet::new(),
            reads_turns: source.contains("turns"),
            indices: HashMap::new(),
            games: Vec::new(),
            can_win: Vec::new(),
        };
        truth.add(Game::new(world, 0).0);
        let mut moves = BTreeSet::new();
        let mut from = 0;
        while let Some(game) = truth.games.get(from).cloned() {
            if truth.games.len() > most_states {
                return None;
            }
            if game.ending().is_none() {
                for next in truth.successors(&game, &lines) {
                    moves.insert((from, truth.add(next)));
                }
            }
            from += 1;
        }
        while let Some(&(from, _)) = moves
            .iter()
            .find(|&&(from, to)| truth.can_win[to] && !truth.can_win[from])
        {
            truth.can_win[from] = true;
        }
        truth.is_winnable = truth.can_win[0];
        Some(truth)
    }

    pub fn has_soft_lock(&self) -> bool {
        self.games
            .iter()
            .zip(&self.can_win)
            .any(|(game, can_win)| game.ending().is_none() && !can_win)
    }

    pub fn is_stuck(&self, game: &Game) -> bool {
        game.ending().is_none()
            && self
                .indices
                .get(&self.key(game))
                .is_some_and(|&index| !self.can_win[index])
    }

    fn add(&mut self, game: Game) -> usize {
        *self.indices.entry(self.key(&game)).or_insert_with(|| {
            self.rooms.insert(game.room());
            self.can_win.push(game.ending() == Some(Ending::Win));
            self.games.push(game);
            self.games.len() - 1
        })
    }

    /// The save, without what no generated world can read.
    fn key(&self, game: &Game) -> String {
        if let Some(ending) = game.ending() {
            return format!("{ending:?} in {}", game.room());
        }
        let mut save = parse(game);
        let turns = if self.reads_turns {
            save["turns"].as_u64().unwrap_or(0).min(LAST_TURN)
        } else {
            0
        };
        let mut entities = save["entities"].as_object().cloned().unwrap_or_default();
        entities.retain(|_, entity| {
            let fields = entity.as_object_mut().unwrap();
            fields.retain(|field, _| field != "met" && field != "visited");
            !fields.is_empty()
        });
        entities.sort_keys();
        let rest = ["vars", "fired", "question", "score"].map(|field| save[field].take());
        format!(
            "{turns} {} {}",
            Value::from(entities),
            Value::from(rest.to_vec())
        )
    }

    /// The games that one line leads to, without repeats.
    fn successors(&mut self, game: &Game, lines: &Lines) -> Vec<Game> {
        let save = parse(game);
        let mut successors = BTreeMap::new();
        let mut lucky: Vec<Game> = Vec::new();
        for line in lines.to_try(game, &save) {
            let mut found = Vec::new();
            let has_faulted = self.play(game, &line, &save, &mut found);
            let has_drawn = |next: &Game| parse(next)["chance"] != save["chance"];
            if lines.has_chance && (has_faulted || found.iter().any(has_drawn)) {
                if lucky.is_empty() {
                    lucky = (1..=DRAWS).map(|draw| with_generator(game, draw)).collect();
                }
                for game in &lucky {
                    self.play(game, &line, &save, &mut found);
                }
            }
            successors.extend(found.into_iter().map(|next| (next.save(), next)));
        }
        successors.into_values().collect()
    }

    /// Adds the games that `line` may have changed to `found`, and says whether it met a fault.
    fn play(&mut self, game: &Game, line: &str, save: &Value, found: &mut Vec<Game>) -> bool {
        let mut next = game.clone();
        let outcome = next.step(line).outcome();
        self.has_fault |= outcome == Outcome::Fault;
        if outcome == Outcome::Question && parse(&next)["question"].is_null() {
            // The parser may have asked which thing is meant.
            for answer in ["1", "2", "3"] {
                let mut answered = next.clone();
                self.has_fault |= answered.step(answer).outcome() == Outcome::Fault;
                found.push(answered);
            }
        }
        // Even a line that fails can drop a question.
        if matches!(outcome, Outcome::Done | Outcome::Question) || !save["question"].is_null() {
            found.push(next);
        }
        outcome == Outcome::Fault
    }
}

fn parse(game: &Game) -> Value {
    serde_json::from_str(&game.save()).unwrap()
}

/// The same game with other luck to come.
fn with_generator(game: &Game, generator: u64) -> Game {
    let mut save = parse(game);
    save["chance"] = format!("{generator:016x}").into();
    let mut game = game.clone();
    game.restore(&save.to_string()).unwrap();
    game
}
