//! `--watch`: loads a world again when its files change.

use std::sync::Arc;
use std::time::{Duration, SystemTime};

use super::failure::Failure;
use super::worlds::Origin;
use crate::World;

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
        let mut world = world?;
        if let Some(compiled) = Arc::get_mut(&mut world.compiled) {
            compiled.expect_any_change();
        }
        Ok(world)
    }

    /// The world as it is now, if any of its files has changed since it was last loaded.
    pub fn load_if_changed(&mut self) -> Option<Result<World, Failure>> {
        if self
            .files
            .iter()
            .all(|(name, stamp)| self.stamp(name) == *stamp)
        {
            return None;
        }
        // An editor may empty or move a file on the way to saving it.
        std::thread::sleep(INTERVAL / 2);
        Some(self.load())
    }
}
