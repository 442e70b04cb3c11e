//! What a page is told after each input.

use serde::Serialize;

use super::pieces::Piece;
use super::scene::Scene;
use crate::game::{Game, Reply, SaveEvent};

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
    pub(super) transcript: TranscriptPart,
}

/// What a turn adds to the file that `advent test` replays.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct TranscriptPart {
    /// Whether it must begin a new file. The text of a restore may either begin one or be added to the last.
    pub(super) is_new: bool,
    text: String,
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
    pub fn new(
        game: &Game,
        reply: &Reply,
        saved: Vec<(String, Option<String>)>,
        recorded: String,
    ) -> Turn {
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
            transcript: TranscriptPart {
                is_new: false,
                text: recorded,
            },
        }
    }
}
