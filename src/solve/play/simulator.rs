//! Runs moves through the engine alone, with no parsing and no words, which is quicker than a game.

use std::hash::BuildHasher;
use std::rc::Rc;

use rustc_hash::{FxBuildHasher, FxHashMap};

use super::player;
use crate::command::{Parser, spell};
use crate::engine::turn::command::{self, Steps};
use crate::engine::turn::questions;
use crate::engine::{
    CallStack, LiveStore, Outcome, Query, Silent, Slot, State, StateReader, Tick, Turn, TurnLog,
};
use crate::solve::explore::PlayerMove;
use crate::world::{EndingId, Id, Numbered, World};

pub type Line = Rc<str>;

/// A turn in which no time passes after the action.
pub const TIMELESS: Steps = Steps {
    elapsed: 0,
    checks_nouns: true,
    passes_time: false,
};

pub struct Simulator<'w> {
    pub world: &'w World,
    stack: CallStack,
    log: TurnLog,
    /// The line by which each move was last typed.
    lines: FxHashMap<PlayerMove, Option<Line>>,
    /// What a turn costs, as work.
    pub turn_cost: usize,
    /// The work that has been done since it was last taken.
    pub work: usize,
}

impl<'w> Simulator<'w> {
    pub fn new(world: &'w World) -> Self {
        Simulator {
            world,
            stack: CallStack::default(),
            log: TurnLog::default(),
            lines: FxHashMap::default(),
            turn_cost: 8 + Tick::all(world).count() / 2,
            work: 0,
        }
    }

    /// Unless the move is done, `state` is left as it was.
    pub fn play(&mut self, state: &mut State, player_move: &PlayerMove) -> Outcome {
        self.play_steps(state, player_move, Steps::all(0))
    }

    pub fn play_steps(
        &mut self,
        state: &mut State,
        player_move: &PlayerMove,
        steps: Steps,
    ) -> Outcome {
        self.stack.renew_limits();
        self.log.reset();
        let (mark, mut narrator) = (state.mark(), Silent);
        let mut store = LiveStore::new(self.world, &mut *state);
        let turn = &mut Turn::new(
            self.world,
            &mut store,
            &mut narrator,
            &mut self.stack,
            &mut self.log,
        );
        let outcome = match player_move {
            PlayerMove::Act(action) if questions::drop_open(turn) => {
                command::act(turn, action, steps)
            }
            PlayerMove::Act(_) => Outcome::Refused,
            other => other.perform(steps, turn),
        };
        if outcome == Outcome::Done {
            self.work += self.turn_cost;
        } else {
            self.work += 2;
            state.roll_back(self.world, mark);
        }
        outcome
    }

    /// Whether the move itself uses chance, apart from the events that follow it.
    pub fn draws(&mut self, state: &mut State, player_move: &PlayerMove) -> bool {
        let (mark, luck) = (state.mark(), state.get(self.world, Slot::Generator));
        self.play_steps(state, player_move, TIMELESS);
        let has_drawn = state.get(self.world, Slot::Generator) != luck;
        state.roll_back(self.world, mark);
        has_drawn
    }

    pub fn read<T>(&mut self, state: &State, task: impl FnOnce(&mut Query<'_, 'w>) -> T) -> T {
        self.stack.renew_limits();
        let mut reader = StateReader::new(self.world, state);
        task(&mut Query::new(self.world, &mut reader, &mut self.stack))
    }

    pub fn parse<T>(&mut self, state: &State, task: impl FnOnce(&mut Parser) -> T) -> T {
        self.work += 12;
        let pronouns = Default::default();
        self.read(state, |query| {
            task(&mut Parser::new(query.reborrow(), &pronouns, &[]))
        })
    }

    /// A line that is read as `player_move` in `state`. A move that names nothing is read alike in all states.
    pub fn line(&mut self, state: &State, player_move: &PlayerMove) -> Option<Line> {
        match (self.lines.get(player_move).cloned(), player_move) {
            (Some(Some(line)), PlayerMove::Act(action))
                if action.nouns.iter().all(|noun| noun.id == Id::NOWHERE)
                    || self.parse(state, |parser| spell::reads_as(parser, &line, action)) =>
            {
                return Some(line);
            }
            (Some(None), _) => self.work += 100,
            _ => {}
        }
        let line = self.parse(state, |parser| player::spell(parser, player_move));
        let line = line.map(Line::from);
        self.lines.insert(player_move.clone(), line.clone());
        line
    }
}

/// Whether the game has been won or lost, if it has ended.
pub fn is_won(state: &State, world: &World) -> Option<bool> {
    let ending = EndingId::from_number(state.get(world, Slot::Ending))?;
    Some(world.endings[ending].won)
}

/// A hash of the slots that `count`.
pub fn digest(state: &State, world: &World, counts: impl Fn(Slot) -> bool) -> u64 {
    let mut changes = state.changes();
    changes.retain(|&(slot, _)| counts(slot));
    let texts = changes.iter().filter(|&&(_, number)| number == 0);
    let texts: Vec<_> = texts.map(|&(slot, _)| state.text(world, slot)).collect();
    mix(
        FxBuildHasher.hash_one(texts),
        changes.iter().flat_map(|(slot, value)| {
            [
                FxBuildHasher.hash_one((std::mem::discriminant(slot), slot)),
                *value as u64,
            ]
        }),
    )
}

/// A hash in which every bit of each of `words` counts for all of its own.
pub fn mix(start: u64, words: impl Iterator<Item = u64>) -> u64 {
    words.fold(start, |hash, word| {
        let product = u128::from(hash ^ word ^ 0x2545_f491_4f6c_dd1d) * 0x9e37_79b9_7f4a_7c15;
        product as u64 ^ (product >> 64) as u64
    })
}

/// Whether a rule could tell two states apart by `slot`, luck and the count of turns aside.
pub fn bears_on_play(slot: Slot) -> bool {
    !matches!(
        slot,
        Slot::Generator
            | Slot::Turns
            | Slot::Previous
            | Slot::Shown(_)
            | Slot::Known(_)
            | Slot::Trail(_)
    )
}
