//! The game beside the editor, which is played again from its start after each edit.

use std::sync::Arc;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::origins::Renderings;
use super::place::Place;
use super::project::Compiled;
use crate::author::{self, TraceLine};
use crate::game::view::InputMode;
use crate::game::{Game, Outcome, Reply};
use crate::transcript::Recorder;
use crate::web::mirror::StorageMirror;
use crate::web::pieces::Piece;
use crate::web::turn::Turn;
use crate::world::Id;

/// A runaway turn's trace is too long to read, or to draw.
const TRACE_LINES: usize = 300;

/// A game as the moves that were made in it.
#[derive(Deserialize, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Recording {
    /// In decimal, because JavaScript would round it as a number.
    pub seed: String,
    pub moves: Vec<Move>,
}

#[derive(Deserialize, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Move {
    pub kind: MoveKind,
    pub input: String,
    /// The milliseconds that passed before it.
    pub wait: u64,
}

#[derive(Clone, Copy, Deserialize, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum MoveKind {
    Line,
    Key,
    Undo,
}

/// The reply to one move, or the opening.
#[derive(Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Exchange {
    pieces: Vec<Piece>,
    /// For each piece, where its words are written.
    origins: Vec<Option<Place>>,
    /// Whether the move was carried out.
    worked: bool,
}

/// The last exchange, and all that the studio shows around it.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Latest {
    exchange: Exchange,
    turn: Turn,
    trace: Vec<Tried>,
    state: String,
    /// The index of the player's room on the map.
    room: Option<usize>,
}

/// A rule or an event that a move tried.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Tried {
    place: Place,
    what: String,
    result: &'static str,
}

pub struct Player {
    pub compiled: Compiled,
    pub game: Game,
    recorder: Recorder,
    /// The last reply, and what it tried.
    last: (Reply, Vec<TraceLine>),
}

impl Player {
    /// Plays a whole recording. It gives an exchange for the opening, and one for each move.
    pub fn replay(compiled: Compiled, recording: &Recording) -> (Player, Vec<Exchange>) {
        let seed = recording.seed.parse().unwrap_or_default();
        let mut game = Game::unopened(&compiled.world);
        game.keep_saves_in(Arc::new(StorageMirror::default()), None);
        game.inspector().set_tracing(true);
        game.inspector().take_renderings();
        let opening = game.start(seed);
        let recorder = Recorder::from_opening(seed, &opening);
        let last = (opening.clone(), Vec::new());
        let mut player = Player {
            compiled,
            game,
            recorder,
            last,
        };
        let mut exchanges = vec![player.take_in(opening)];
        for each in &recording.moves {
            exchanges.push(player.play(each).unwrap_or_default());
        }
        (player, exchanges)
    }

    /// There is no exchange for a key that stands for nothing.
    pub fn play(&mut self, Move { kind, input, wait }: &Move) -> Option<Exchange> {
        let Player {
            game,
            recorder,
            compiled,
            ..
        } = self;
        recorder.pass_time(game, Duration::from_millis(*wait));
        let is_asking = game.view().input_mode() == InputMode::OpeningQuestion;
        let reply = match kind {
            MoveKind::Line if author::is_command(input) => {
                author::run(game, &compiled.world.compiled, input)
            }
            MoveKind::Line => recorder.step(game, input),
            MoveKind::Key => recorder.press(game, input)?,
            MoveKind::Undo if is_asking => return None,
            MoveKind::Undo => recorder.undo(game),
        };
        Some(self.take_in(reply))
    }

    pub fn into_transcript(mut self) -> String {
        self.recorder.take_text()
    }

    fn here(&mut self) -> Id {
        self.game
            .inspector()
            .read(|query| query.here())
            .unwrap_or_default()
    }

    fn take_in(&mut self, reply: Reply) -> Exchange {
        let here = self.here();
        let world = &self.compiled.world.compiled;
        let mut renderings = Renderings::new(world, self.game.inspector().take_renderings());
        let mut exchange = Exchange {
            worked: matches!(reply.outcome(), Outcome::Done | Outcome::Question),
            ..Exchange::default()
        };
        for event in reply.events() {
            if let Some(piece) = Piece::of(event) {
                let fault = reply.fault.as_ref().map(|fault| fault.span);
                let origin = fault.or_else(|| renderings.origin(event, here));
                exchange.pieces.push(piece);
                exchange
                    .origins
                    .push(origin.and_then(|span| Place::of(span, &world.sources)));
            }
        }
        self.last = (reply, author::take_trace(&mut self.game, world));
        exchange
    }

    pub fn latest(&mut self, exchange: Exchange) -> Latest {
        let here = self.here();
        let world = &self.compiled.world.compiled;
        let (reply, trace) = &self.last;
        let tried = |line: &TraceLine| {
            Some(Tried {
                place: Place::of(line.span, &world.sources)?,
                what: line.what.clone(),
                result: line.result,
            })
        };
        Latest {
            exchange,
            turn: Turn::new(&self.game, reply, Vec::new(), String::new()),
            trace: trace.iter().filter_map(tried).take(TRACE_LINES).collect(),
            state: self.game.inspector().read(author::whole_state),
            room: world.areas().position(|area| area == world.area_of(here)),
        }
    }
}
