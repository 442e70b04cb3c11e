//! The game that a page is playing.

use std::sync::Arc;

use super::mirror::StorageMirror;
use super::turn::Turn;
use crate::game::{FrontEnd, Game, Reply, World};

pub struct Page {
    pub game: Game,
    pub storage: Arc<StorageMirror>,
    has_begun: bool,
}

impl Page {
    pub fn new(world: &World) -> Page {
        let mut game = Game::unopened(world);
        let storage = Arc::new(StorageMirror::default());
        game.keep_saves_in(storage.clone(), Some(FrontEnd::Page));
        Page {
            game,
            storage,
            has_begun: false,
        }
    }

    pub fn loaded(page: &mut Option<Page>) -> Result<&mut Page, String> {
        page.as_mut().ok_or_else(|| "no world is loaded".into())
    }

    /// The page, if a game has been started or restored in it.
    pub fn playing(page: &mut Option<Page>) -> Result<&mut Page, String> {
        let page = Page::loaded(page)?;
        if page.has_begun {
            Ok(page)
        } else {
            Err("no game has begun".into())
        }
    }

    /// A reply, and all that the page shows around it.
    pub fn turn(&mut self, reply: &Reply) -> Turn {
        self.has_begun = true;
        Turn::new(&self.game, reply, self.storage.take_changes())
    }
}
