//! What a page is told.

use serde::Serialize;

use crate::game::view::{Completions, InputMode, Key, Map, Offer, ThingInView};
use crate::game::{BoardView, Ending, Event, Game, Reply, Run, SaveEvent, View, Window, World};
use crate::world::Colour;

/// What stays the same all through the game.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Cover {
    id: String,
    title: String,
    author: Option<String>,
    has_undo: bool,
    keys: Vec<Key>,
}

impl Cover {
    pub fn new(world: &World, view: View) -> Cover {
        let settings = &world.compiled.settings;
        Cover {
            id: settings.id.clone(),
            title: settings.title.clone(),
            author: settings.author.clone(),
            has_undo: settings.undo,
            keys: view.keys(),
        }
    }
}

/// A reply, and all that the page shows around it.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Turn {
    text: String,
    pieces: Vec<Piece>,
    prompt: String,
    scene: Scene,
    /// The saves to write, in order: each a name and a text. One with no text is to be removed.
    saved: Vec<(String, Option<String>)>,
    /// The saves that the player has just made: each a name, and the piece of text that confirms it.
    confirmations: Vec<(String, String)>,
    notices: Vec<SaveNotice>,
    /// Whether a reload would bring back this game, and not another tab's.
    has_autosave: bool,
}

/// What the player must be told of their saves.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct SaveNotice {
    text: String,
    /// The name of the save that it offers.
    offered: Option<String>,
}

impl Turn {
    pub fn new(game: &Game, reply: &Reply, saved: Vec<(String, Option<String>)>) -> Turn {
        let mut notices = Vec::new();
        let mut confirmations = Vec::new();
        for event in reply.save_events.iter().cloned() {
            match event {
                SaveEvent::Notice { text, offered } => notices.push(SaveNotice { text, offered }),
                SaveEvent::Saved { name, confirmation } => confirmations.push((name, confirmation)),
                SaveEvent::Restored { .. } | SaveEvent::DescribedStore => {}
            }
        }
        Turn {
            text: reply.text(),
            pieces: reply.events().iter().filter_map(Piece::of).collect(),
            prompt: reply.prompt().into(),
            scene: Scene::new(game.view(), reply),
            saved,
            confirmations,
            notices,
            has_autosave: game.has_the_autosave(),
        }
    }
}

/// An [`Event`] that shows.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "kind", rename_all = "lowercase")]
pub enum Piece {
    Text {
        text: String,
        #[serde(skip_serializing_if = "Option::is_none")]
        #[cfg_attr(test, ts(optional))]
        runs: Option<Vec<StyledText>>,
    },
    Heading {
        text: String,
    },
    Picture {
        text: String,
    },
    Image {
        id: String,
        alt: String,
    },
    Board(Board),
    Gap,
}

impl Piece {
    fn of(event: &Event) -> Option<Piece> {
        Some(match event {
            Event::Text { text, runs } => Piece::Text {
                text: text.clone(),
                runs: (!runs.is_empty()).then(|| runs.iter().map(StyledText::of).collect()),
            },
            Event::Choice { text, .. } => Piece::Text {
                text: text.clone(),
                runs: None,
            },
            Event::Heading(text) => Piece::Heading { text: text.clone() },
            Event::Picture(text) => Piece::Picture { text: text.clone() },
            Event::Image(image) => Piece::Image {
                id: image.id.clone(),
                alt: image.alt.clone(),
            },
            Event::Board(view) => Piece::Board(Board::of(view)),
            Event::Gap => Piece::Gap,
            Event::Mention { .. } => return None,
        })
    }
}

/// A [`Run`]. Text that is all plain has none.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct StyledText {
    text: String,
    bold: bool,
    italic: bool,
    fixed: bool,
}

impl StyledText {
    fn of(run: &Run) -> StyledText {
        StyledText {
            text: run.text.clone(),
            bold: run.bold,
            italic: run.italic,
            fixed: run.fixed_width,
        }
    }
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Board {
    /// Each square's glyph and colour.
    rows: Vec<Vec<(char, Option<Colour>)>>,
    grid: bool,
    player: Option<(usize, usize)>,
    caption: String,
}

impl Board {
    fn of(view: &BoardView) -> Board {
        let rows = view.squares.chunks(view.columns.max(1));
        Board {
            rows: rows
                .map(|row| {
                    row.iter()
                        .map(|square| (square.glyph, square.colour))
                        .collect()
                })
                .collect(),
            grid: view.grid,
            player: view.player,
            caption: view.caption.clone(),
        }
    }
}

/// What the page keeps in view between turns.
#[derive(Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Scene {
    wants_keys: bool,
    ended: Option<Ending>,
    /// There is none during the opening questions.
    status: Option<Status>,
    choices: Vec<Offer>,
    exits: Vec<Offer>,
    things: Vec<ThingInView>,
    #[serde(flatten)]
    completions: Completions,
    chart: Option<Map>,
    board: Option<Board>,
}

impl Scene {
    fn new(view: View, reply: &Reply) -> Scene {
        let always = || Scene {
            ended: view.ending(),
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
                completions: view.completions(),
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
