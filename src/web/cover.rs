//! What a page is told when a world has loaded.

use serde::Serialize;

use crate::game::view::Key;
use crate::game::{View, World};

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
