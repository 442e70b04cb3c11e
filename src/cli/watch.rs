//! `--watch`: reloads a world when its files change, and carries the game over.

use std::time::{Duration, SystemTime};

use super::failure::{Failure, warn};
use super::worlds::Origin;
use crate::engine::{Outcome, Output};
use crate::{Game, Reply, World};

/// How often the files are looked at while a terminal waits for input.
pub const INTERVAL: Duration = Duration::from_millis(100);

pub struct Watcher {
    origin: Origin,
    /// The files that the last load asked for, and how each looked then.
    files: Vec<(String, Option<(SystemTime, u64)>)>,
}

impl Watcher {
    pub fn start(origin: Origin) -> Result<(Watcher, World), Failure> {
        if let Origin::Bundled(_) = origin {
            return Err(Failure::File(
                "a bundled world cannot change; give --watch the path of a world's file".into(),
            ));
        }
        let mut watcher = Watcher {
            origin,
            files: Vec::new(),
        };
        watcher.load().map(|world| (watcher, world))
    }

    fn stamp(&self, name: &str) -> Option<(SystemTime, u64)> {
        let metadata = self.origin.folder().join(name).metadata().ok()?;
        Some((metadata.modified().ok()?, metadata.len()))
    }

    fn load(&mut self) -> Result<World, Failure> {
        let mut files = Vec::new();
        let world = self
            .origin
            .load_noting(|name| files.push((name.to_string(), self.stamp(name))));
        self.files = files;
        world
    }

    pub fn has_changed(&self) -> bool {
        self.files
            .iter()
            .any(|(name, stamp)| self.stamp(name) != *stamp)
    }

    /// Moves `game` to the world as it is now, and says what came of that. On an error the old world stays.
    /// The error goes to standard error, unless the reply is for a screen that this would disturb.
    /// `on_move` is called once the game has moved, before it is next autosaved.
    pub fn reload(
        &mut self,
        game: &mut Game,
        is_for_screen: bool,
        on_move: impl FnOnce(&mut Game, &World),
    ) -> Reply {
        // An editor may empty or move a file on the way to saving it.
        std::thread::sleep(INTERVAL / 2);
        let carried = self.load().and_then(|world| {
            let misfit = |error| {
                Failure::File(format!(
                    "the game in progress does not fit the new world: {error}"
                ))
            };
            let changes = game.move_to(&world).map_err(misfit)?;
            on_move(game, &world);
            Ok(changes)
        });
        game.replying(|game| match carried {
            Ok(changes) => {
                game.record.output.push(Output::Text("[Reloaded.]".into()));
                game.tell_changes(&changes).and_then(|()| game.reorient())
            }
            Err(failure) => {
                let output = &mut game.record.output;
                output.push(Output::Text(
                    "[The world has an error, so the old one is still in play.]".into(),
                ));
                match is_for_screen {
                    true => output.extend(
                        failure
                            .render_in(false)
                            .lines()
                            .map(|line| Output::Text(line.into())),
                    ),
                    false => warn(&failure.render()),
                }
                Ok(Outcome::Refused)
            }
        })
    }
}
