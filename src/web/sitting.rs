//! The game that a page is playing.

use std::sync::Arc;
use std::time::Duration;

use serde_json::{Value, json};

use super::aside::aside;
use super::noticed::Noticed;
use super::shelf::Mirror;
use super::{keypad, pieces, scene};
use crate::game::{FrontEnd, Game, Reply, SaveEvent, World};
use crate::world::GameCommand;

pub struct Sitting {
    pub game: Game,
    pub shelf: Arc<Mirror>,
    pub noticed: Noticed,
    pub has_begun: bool,
}

impl Sitting {
    pub fn load(files: &[(String, String)]) -> Result<Sitting, String> {
        let (main, text) = files.first().ok_or("the world has no files")?;
        let read = |wanted: &str| {
            let found = files.iter().find(|(name, _)| name == wanted);
            found
                .map(|(_, text)| text.clone().into_bytes())
                .ok_or_else(|| "no such file".to_string())
        };
        // `advent export` has reported any errors, so the module does without the code that draws them.
        let world = World::from_files(main, text.clone().into_bytes(), read)
            .map_err(|_| "the world has errors")?;
        let (mut game, shelf) = (Game::unopened(&world), Arc::new(Mirror::default()));
        game.keep_saves_on(shelf.clone(), Some(FrontEnd::Page));
        Ok(Sitting {
            game,
            shelf,
            noticed: Noticed::default(),
            has_begun: false,
        })
    }

    /// What stays the same all through the game.
    pub fn cover(&self) -> Value {
        let settings = &self.game.world.settings;
        json!({
            "id": settings.id,
            "title": settings.title,
            "author": settings.author,
            "hasUndo": settings.undo,
            "keys": keypad::keys(&self.game.world),
        })
    }

    pub fn start(&mut self, seed: u64) -> Value {
        self.game.forget_input();
        self.noticed = Noticed::default();
        let reply = self.game.start(seed);
        self.turn(&reply)
    }

    pub fn play(&mut self, line: &str, wait: u64) -> Value {
        self.game.pass_time(Duration::from_millis(wait));
        let reply = self.game.step(line);
        self.turn(&reply)
    }

    /// A key that stands for nothing has no turn, though its wait still passes.
    pub fn press(&mut self, key: &str, wait: u64) -> Value {
        self.game.pass_time(Duration::from_millis(wait));
        self.game
            .press(key)
            .map_or(Value::Null, |reply| self.turn(&reply))
    }

    /// Types the library's word for undo, which a game of keys may have no key for.
    pub fn undo(&mut self) -> Value {
        let verb = self
            .game
            .world
            .verbs
            .iter()
            .position(|verb| verb.game_command == Some(GameCommand::Undo));
        let command = verb.and_then(|verb| {
            self.game
                .parser(&[], |parser| parser.spell(&parser.blank(verb)))
                .ok()?
        });
        let reply = command
            .filter(|_| !self.game.is_asking())
            .map(|command| self.game.step(&command));
        reply.map_or(Value::Null, |reply| self.turn(&reply))
    }

    pub fn restore(&mut self, save: &str) -> Result<Value, String> {
        let reply = self
            .game
            .open_save(save)
            .map_err(|error| error.to_string())?;
        Ok(self.turn(&reply))
    }

    /// A reply, and all that the page shows around it.
    fn turn(&mut self, reply: &Reply) -> Value {
        self.has_begun = true;
        let text = reply.text();
        if !self.game.is_asking() && !scene::wants_keys(&self.game) {
            aside(&mut self.game, |parser| {
                self.noticed.read(parser.engine, &text)
            });
        }
        if let Some(npc) = self.game.partner() {
            self.noticed.add_speaker(&self.game.world, npc);
        }
        let (mut notices, mut confirmations) = (Vec::new(), Vec::new());
        for event in &reply.save_events {
            match event {
                SaveEvent::Notice { text, offered } => {
                    notices.push(json!({ "text": text, "offered": offered }))
                }
                SaveEvent::Saved { name, confirmation } => confirmations.push([name, confirmation]),
                SaveEvent::Restored { .. } | SaveEvent::DescribedStore => {}
            }
        }
        json!({
            "text": text,
            "pieces": reply.pieces().map(pieces::piece).collect::<Value>(),
            "prompt": reply.prompt,
            "scene": scene::scene(&mut self.game, &self.noticed, reply),
            "noticed": self.noticed,
            "saved": self.shelf.take_changes(),
            "confirmations": confirmations,
            "notices": notices,
            "hasAutosave": self.game.has_the_autosave(),
        })
    }
}
