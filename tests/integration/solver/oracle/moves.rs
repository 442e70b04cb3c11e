//! Types every line in one state, with every turn of luck, and gives the states that they lead to.

use std::collections::BTreeMap;

use advent::{Game, Outcome, World};
use rustc_hash::FxHashSet;

use super::key::Keys;
use super::lines::{Kind, Line, Lines, line};
use super::snapshot::Snapshot;

/// How many states of the random generator a command that uses luck is tried with.
const DRAWS: u64 = 16;
/// How many seeds are tried for an opening that uses luck.
const OPENINGS: u64 = 16;
/// A refusal takes back its draws, so the save cannot show them. Generated worlds use these words for such a refusal.
const UNLUCKY_REFUSAL: &str = "Bad luck.";

/// Every way in which the game can open.
pub fn openings(world: &World, source: &str) -> Vec<Game> {
    let seeds = if source.contains("on_start") {
        OPENINGS
    } else {
        1
    };
    (0..seeds).map(|seed| Game::new(world, seed).0).collect()
}

pub struct Successor {
    pub game: Game,
    /// The simplest kind of line that leads here.
    pub kind: Kind,
}

pub struct Moves {
    /// The states that one line can lead to, by their keys.
    pub successors: BTreeMap<String, Successor>,
    pub has_fault: bool,
}

impl Moves {
    pub fn find(game: &Game, lines: &mut Lines, keys: &Keys) -> Moves {
        let start = Snapshot::of(game);
        let mut typist = Typist {
            luck: start.luck.clone(),
            uses_luck: lines.uses_luck,
            found: BTreeMap::new(),
            has_fault: false,
            questions_deep: 0,
        };
        let mut lucky_games = Vec::new();
        let mut refused = FxHashSet::default();
        for line in lines.worth_trying(game, &start.parse()) {
            if line
                .first_alone
                .as_ref()
                .is_some_and(|text| refused.contains(text))
            {
                continue;
            }
            match typist.play(game, line) {
                Played::Refused => {
                    refused.insert(&line.text);
                }
                // The single commands that a shorthand stands for get their own luck.
                Played::WithLuck if line.kind != Kind::Shorthand => {
                    if lucky_games.is_empty() {
                        lucky_games = with_other_luck(game);
                    }
                    for lucky in &lucky_games {
                        typist.play(lucky, line);
                    }
                }
                _ => {}
            }
        }
        let mut successors = BTreeMap::new();
        for (facts, successor) in typist.found {
            let key = keys.of_facts(&successor.game, &facts);
            add(&mut successors, key, successor);
        }
        Moves {
            successors,
            has_fault: typist.has_fault,
        }
    }
}

/// Plays lines from one state, and gathers where they lead.
struct Typist {
    /// The state of the random generator before any line.
    luck: String,
    uses_luck: bool,
    /// The games that lines have led to, by the facts of their snapshots.
    found: BTreeMap<String, Successor>,
    /// How many of the parser's questions the line in hand has brought so far.
    questions_deep: usize,
    has_fault: bool,
}

/// What came of a line.
#[derive(PartialEq)]
enum Played {
    /// It was refused, and would be with any luck.
    Refused,
    /// Other luck might have made a difference.
    WithLuck,
    Otherwise,
}

impl Typist {
    /// Plays `line` in a copy of `game`.
    fn play(&mut self, game: &Game, line: &Line) -> Played {
        let mut next = game.clone();
        let reply = next.step(&line.text);
        let mut used_luck = self.uses_luck && reply.text().contains(UNLUCKY_REFUSAL);
        match reply.outcome() {
            // A line that fails changes nothing, so there is no need to look at the save.
            Outcome::NotUnderstood => {}
            Outcome::Refused if used_luck => {}
            Outcome::Refused => return Played::Refused,
            Outcome::Fault => {
                self.has_fault = true;
                used_luck = self.uses_luck;
            }
            Outcome::Question if reply.text().contains("Which do you mean") => {
                used_luck = self.clarify(&next);
            }
            _ => {
                let snapshot = Snapshot::of(&next);
                used_luck |= snapshot.luck != self.luck;
                let successor = Successor {
                    game: next,
                    kind: line.kind,
                };
                add(&mut self.found, snapshot.facts, successor);
            }
        }
        if used_luck {
            Played::WithLuck
        } else {
            Played::Otherwise
        }
    }

    /// Answers the parser's question in each way, and says whether any answer used luck. Each of a command's two nouns
    /// may bring a question.
    fn clarify(&mut self, asking: &Game) -> bool {
        if self.questions_deep == 2 {
            return false;
        }
        self.questions_deep += 1;
        let mut used_luck = false;
        for answer in ["1", "2", "3", "all"] {
            used_luck |= self.play(asking, &line(answer, Kind::List)) == Played::WithLuck;
        }
        self.questions_deep -= 1;
        used_luck
    }
}

fn add(successors: &mut BTreeMap<String, Successor>, name: String, successor: Successor) {
    let kind = successor.kind;
    let kept = successors.entry(name).or_insert(successor);
    kept.kind = kept.kind.min(kind);
}

/// Copies of the game that differ only in the luck to come.
fn with_other_luck(game: &Game) -> Vec<Game> {
    let save = game.save();
    let luck = Snapshot::of(game).luck;
    let mut games = Vec::new();
    for draw in 1..=DRAWS {
        let mut lucky = game.clone();
        lucky
            .restore(&save.replacen(&luck, &format!("{draw:016x}"), 1))
            .unwrap();
        games.push(lucky);
    }
    games
}
