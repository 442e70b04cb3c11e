//! What a page is told when a world has loaded.

use serde::Serialize;

use super::pieces::Piece;
use crate::game::view::Key;
use crate::game::{Event, View, World};

/// What stays the same all through the game.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Cover {
    id: String,
    title: String,
    author: Option<String>,
    blurb: Option<String>,
    picture: Option<Piece>,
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
            blurb: settings.blurb.clone(),
            picture: settings
                .cover
                .and_then(|cover| Piece::of(&Event::picture(&world.compiled.pictures[cover]))),
            has_undo: settings.undo,
            keys: view.keys(),
        }
    }
}
