//! What a page keeps in view between turns.

use serde::Serialize;

use super::pieces::Board;
use crate::game::view::{InputMode, Map, Offer, ThingInView};
use crate::game::{Ending, Reply, View, Window};

/// What the page keeps in view between turns.
#[derive(Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Scene {
    wants_keys: bool,
    ended: Option<Ending>,
    can_undo: bool,
    /// There is none during the opening questions.
    status: Option<Status>,
    choices: Vec<Offer>,
    exits: Vec<Offer>,
    things: Vec<ThingInView>,
    chart: Option<Map>,
    board: Option<Board>,
}

impl Scene {
    pub fn new(view: View, reply: &Reply) -> Scene {
        let always = || Scene {
            ended: view.ending(),
            can_undo: view.can_undo(),
            status: Some(Status::of(view)),
            choices: view.choices(),
            ..Scene::default()
        };
        match view.input_mode() {
            InputMode::OpeningQuestion => Scene::default(),
            InputMode::Key => Scene {
                wants_keys: true,
                board: board(view, reply),
                ..always()
            },
            InputMode::Line => Scene {
                exits: view.exits(),
                things: view.things(),
                chart: view.map(),
                ..always()
            },
        }
    }
}

/// The board that the reply shows, or else the player's.
fn board(view: View, reply: &Reply) -> Option<Board> {
    match reply.last_board() {
        Some(shown) => Some(Board::of(shown)),
        None => view.board(Window::default()).as_ref().map(Board::of),
    }
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Status {
    place: String,
    /// The world's own status line.
    own: Option<String>,
    /// What it is, and the most that it can be.
    health: Option<(i64, i64)>,
    /// What it is, and the best.
    score: Option<(i64, i64)>,
    turns: i64,
    /// The time in the story, if it has a clock.
    time: Option<String>,
}

impl Status {
    fn of(view: View) -> Status {
        let keeps_score = view.max_score() > 0 || view.score() != 0;
        Status {
            place: view.heading(),
            own: view.own_status(),
            health: view.health().map(|health| (health.now, health.max)),
            score: keeps_score.then(|| (view.score(), view.max_score())),
            turns: view.turns(),
            time: view.clock().map(|clock| clock.text),
        }
    }
}
