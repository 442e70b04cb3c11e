//! A game at a terminal or in a pipe, with its clock, its saves, and any watching or recording.

use std::io;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::{Duration, Instant};

use super::console::wants_colour;
use super::failure::{Failure, warn};
use super::record::Transcripts;
use super::save_folder::SaveFolder;
use super::watch::Watcher;
use crate::author::{self, TraceLine};
use crate::game::{AUTOSAVE, FrontEnd, SaveEvent};
use crate::world::Stock;
use crate::{Event, Game, InputMode, Outcome, Reply, World};

#[derive(Clone, Copy)]
pub enum Input<'a> {
    Line(&'a str),
    Key(&'a str),
}

/// Where a world's saves go.
pub struct SaveLocation {
    /// The folder that `--save-dir` gives.
    pub chosen: Option<PathBuf>,
    pub world_file: PathBuf,
}

impl SaveLocation {
    fn folder_for(&self, world: &World) -> Arc<SaveFolder> {
        Arc::new(SaveFolder::new(
            self.chosen.as_deref(),
            world,
            &self.world_file,
        ))
    }
}

pub struct Session {
    pub world: World,
    pub game: Game,
    pub saves: Arc<SaveFolder>,
    pub watcher: Option<Watcher>,
    pub transcripts: Transcripts,
    save_location: SaveLocation,
    /// When the clock was last read, in a world that has one.
    clock: Option<Instant>,
    at_terminal: bool,
}

impl Session {
    /// Only a game `at_terminal` is autosaved.
    pub fn new(
        world: World,
        mut game: Game,
        save_location: SaveLocation,
        at_terminal: bool,
    ) -> Session {
        let saves = save_location.folder_for(&world);
        game.keep_saves_in(saves.clone(), at_terminal.then_some(FrontEnd::Terminal));
        let clock = start_clock(&world);
        Session {
            world,
            game,
            saves,
            watcher: None,
            transcripts: Transcripts::default(),
            save_location,
            clock,
            at_terminal,
        }
    }

    /// Plays one input. There is no reply to a key that stands for nothing.
    pub fn play(&mut self, input: Input) -> Option<Reply> {
        let reloaded = self.reload();
        let mut reply = match input {
            Input::Line(line) if self.is_watching() && author::is_command(line) => {
                let mut reply = author::run(&mut self.game, &self.world.compiled, line);
                self.transcripts.interrupt(&self.game, &mut reply);
                reply
            }
            Input::Line(line) if reloaded.is_some() && line.trim().is_empty() => return reloaded,
            Input::Key(key) if !self.takes_key(key) => return reloaded,
            _ => self.play_in_game(input)?,
        };
        if self.is_watching() {
            let reloaded = reloaded.iter().flat_map(Reply::events);
            let mut notices: Vec<Event> = reloaded
                .take_while(|event| matches!(event, Event::Text { .. }))
                .cloned()
                .collect();
            let world = &self.world.compiled;
            for TraceLine { span, what, result } in author::take_trace(&mut self.game, world) {
                let location = world.sources.location(span);
                notices.push(Event::text(format!("[{location} {what}: {result}]")));
            }
            reply.prepend(notices);
        }
        Some(self.finish(reply))
    }

    fn play_in_game(&mut self, input: Input) -> Option<Reply> {
        if let Input::Line(line) = input
            && let Some(command) = self.game.script_command(line)
        {
            let world_file = &self.save_location.world_file;
            return Some(self.transcripts.obey(command, &mut self.game, world_file));
        }
        let wait = self.read_clock();
        let (recorder, game) = (&mut self.transcripts.recorder, &mut self.game);
        recorder.pass_time(game, wait);
        let mut reply = match input {
            Input::Line(line) => recorder.step(game, line),
            Input::Key(key) => recorder.press(game, key)?,
        };
        self.transcripts.write_turn(game, &mut reply);
        Some(reply)
    }

    /// The time since it was last read, in whole milliseconds, as a transcript keeps it.
    fn read_clock(&mut self) -> Duration {
        let Some(last) = &mut self.clock else {
            return Duration::ZERO;
        };
        let wait = Duration::from_millis(last.elapsed().as_millis() as u64);
        *last += wait;
        wait
    }

    /// Reports any fault, and puts the notices about saves at the head of the reply.
    pub fn finish(&self, mut reply: Reply) -> Reply {
        if let Some(fault) = reply.fault.as_ref().filter(|_| !self.at_terminal) {
            warn(&crate::diagnostic::render(
                fault,
                &self.world.compiled.sources,
                wants_colour(&io::stderr()),
            ));
        }
        let mut notices = Vec::new();
        for event in std::mem::take(&mut reply.save_events) {
            if let SaveEvent::Notice { text, .. } = event {
                notices.extend([Event::text(format!("[{text}]")), Event::Gap]);
            }
        }
        reply.prepend(notices);
        reply
    }

    /// Takes up the world afresh, if it is being watched and has changed. On an error the old world stays.
    pub fn reload(&mut self) -> Option<Reply> {
        let loaded = self.watcher.as_mut()?.load_if_changed()?;
        let mut reply = match loaded.and_then(|world| self.move_to(world)) {
            Ok(reply) => reply,
            Err(failure) => self.report_failed_reload(&failure),
        };
        self.transcripts.interrupt(&self.game, &mut reply);
        self.clock = start_clock(&self.world);
        Some(self.finish(reply))
    }

    fn report_failed_reload(&mut self, failure: &Failure) -> Reply {
        let mut text = self.message(Stock::ReloadFailed);
        // Standard error would disturb a terminal's screen.
        if self.at_terminal {
            text.extend(["\n", &failure.render_in(false)]);
        } else {
            warn(&failure.render());
        }
        self.game.remark(&text, Outcome::Refused)
    }

    fn move_to(&mut self, world: World) -> Result<Reply, Failure> {
        let has_new_id = world.compiled.settings.id != self.world.compiled.settings.id;
        let reply = self.game.reload(&world, |game| {
            if has_new_id {
                let saves = self.save_location.folder_for(&world);
                move_saves(game, &self.saves, &saves, self.at_terminal);
                self.saves = saves;
            }
        });
        let reply = reply.map_err(Failure::File)?;
        self.world = world;
        Ok(reply)
    }

    pub fn is_watching(&self) -> bool {
        self.watcher.is_some()
    }

    pub fn takes_key(&self, key: &str) -> bool {
        self.game.view().command_for_key(key).is_some()
    }

    /// Whether the world is played by single keys, and is past its opening questions.
    pub fn wants_keys(&self) -> bool {
        self.game.view().input_mode() == InputMode::Key
    }

    /// Whether play is over. A game of typed commands goes on after its ending, for `undo` and the like.
    pub fn is_over(&self) -> bool {
        self.game.view().has_quit() || self.wants_keys() && self.game.ending().is_some()
    }

    /// Whether an empty line goes between the player's command and its reply.
    pub fn wants_blank_line(&self) -> bool {
        self.world.compiled.settings.blank_line
    }

    /// One of the library's messages that has no parameters.
    pub fn message(&self, message: Stock) -> String {
        self.game.view().message(message, &[])
    }
}

fn start_clock(world: &World) -> Option<Instant> {
    world.compiled.settings.time_limit.map(|_| Instant::now())
}

/// Takes the saves along when a watched world's title or id has changed, and with it the place of its saves.
fn move_saves(game: &mut Game, from: &SaveFolder, to: &Arc<SaveFolder>, at_terminal: bool) {
    let writes_autosave = at_terminal && game.view().turns() > 0;
    // Whatever cannot be copied is still under the old title, and the next save will report the trouble.
    to.adopt(from, |name| name != AUTOSAVE || !writes_autosave)
        .ok();
    game.keep_saves_in(to.clone(), at_terminal.then_some(FrontEnd::Terminal));
}
