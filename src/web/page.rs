//! The game that a page is playing.

use std::sync::Arc;
use std::time::Duration;

use super::mirror::StorageMirror;
use super::turn::Turn;
use crate::game::{FrontEnd, Game, Remembered, Reply, World};
use crate::transcript::Recorder;
use crate::world::Stock;

pub struct Page {
    pub game: Game,
    pub storage: Arc<StorageMirror>,
    recorder: Recorder,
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
            recorder: Recorder::default(),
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

    pub fn start(&mut self, seed: u64) -> Turn {
        let reply = self.game.start(seed);
        self.recorder = Recorder::from_opening(seed, &reply);
        let mut turn = self.turn(&reply);
        turn.transcript.is_new = true;
        turn
    }

    pub fn play(&mut self, line: &str, wait: Duration) -> Turn {
        self.recorder.pass_time(&mut self.game, wait);
        let reply = match self.game.script_command(line) {
            Some(_) => self.game.aside(Stock::ScriptInPage, &[]),
            None => self.recorder.step(&mut self.game, line),
        };
        self.turn(&reply)
    }

    pub fn press(&mut self, key: &str, wait: Duration) -> Option<Turn> {
        self.recorder.pass_time(&mut self.game, wait);
        let reply = self.recorder.press(&mut self.game, key)?;
        Some(self.turn(&reply))
    }

    pub fn undo(&mut self) -> Turn {
        let reply = self.recorder.undo(&mut self.game);
        self.turn(&reply)
    }

    pub fn restore(&mut self, save: &str) -> Result<Turn, String> {
        let reply = self.recorder.open_save(&mut self.game, save)?;
        Ok(self.turn(&reply))
    }

    /// The game then goes on from a save of itself, which is how its transcript comes to hold what was remembered.
    pub fn remind(&mut self, remembered: &Remembered) -> Result<Turn, String> {
        let save_events = self.game.remember(remembered).save_events;
        let save = self.game.save();
        let mut reply = self.recorder.open_save(&mut self.game, &save)?;
        reply.save_events.extend(save_events);
        Ok(self.turn(&reply))
    }

    /// A reply, and all that the page shows around it.
    fn turn(&mut self, reply: &Reply) -> Turn {
        self.has_begun = true;
        let (saved, recorded) = (self.storage.take_changes(), self.recorder.take_text());
        Turn::new(&self.game, reply, saved, recorded)
    }
}
