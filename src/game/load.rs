//! Loads a world for games to share.

use std::fmt;
use std::sync::Arc;

use crate::compile::{self, Failure};
use crate::diagnostic::{self, limits};
use crate::world;

/// A compiled world. It never changes, so any number of games can share it, across threads too.
/// Cloning it is cheap.
#[derive(Clone)]
pub struct World {
    pub(crate) compiled: Arc<world::World>,
}

impl World {
    /// Compiles a world that is all in one text. `name` stands for the file in error messages.
    pub fn from_text(name: &str, text: &str) -> Result<World, LoadError> {
        World::from_files(name, text.into(), |_| {
            Err("this world was loaded from one text".into())
        })
    }

    /// Compiles a world whose main file is at `path` and holds `bytes`. `read` is asked for each file that
    /// it includes and each image, by a path within the world's folder, and gives its bytes or the reason that it cannot.
    pub fn from_files(
        path: &str,
        bytes: Vec<u8>,
        mut read: impl FnMut(&str) -> Result<Vec<u8>, String>,
    ) -> Result<World, LoadError> {
        World::new(compile::compile(path, bytes, &mut read))
    }

    /// As [`World::from_files`], but it reads no images, and leaves them empty.
    pub(crate) fn without_images(
        path: &str,
        bytes: Vec<u8>,
        mut read: impl FnMut(&str) -> Result<Vec<u8>, String>,
    ) -> Result<World, LoadError> {
        World::new(compile::compile_without_images(path, bytes, &mut read))
    }

    pub(crate) fn new(compiled: Result<world::World, Failure>) -> Result<World, LoadError> {
        match compiled {
            Ok(world) => Ok(World {
                compiled: Arc::new(world),
            }),
            Err(failure) => Err(LoadError { failure }),
        }
    }

    /// The world's title.
    pub fn title(&self) -> &str {
        &self.compiled.settings.title
    }
}

impl fmt::Debug for World {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter
            .debug_struct("World")
            .field("title", &self.title())
            .finish_non_exhaustive()
    }
}

/// The mistakes in a world. It displays each with its place, its source line and a hint.
pub struct LoadError {
    pub(crate) failure: Failure,
}

impl LoadError {
    pub(crate) fn render(&self, colour: bool) -> String {
        let Failure {
            sources,
            diagnostics,
        } = &self.failure;
        let shown = diagnostics
            .iter()
            .take(limits::DIAGNOSTICS)
            .map(|found| diagnostic::render(found, sources, colour));
        let total = match diagnostics.len() {
            1 => None,
            count if count > limits::DIAGNOSTICS => Some(format!(
                "There are more errors than the limit of {} shown.",
                limits::DIAGNOSTICS
            )),
            count => Some(format!("{count} errors.")),
        };
        shown.chain(total).collect::<Vec<_>>().join("\n\n")
    }
}

impl fmt::Display for LoadError {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&self.render(false))
    }
}

impl fmt::Debug for LoadError {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, formatter)
    }
}

impl std::error::Error for LoadError {}
