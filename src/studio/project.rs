//! A worker's copy of the project's files, and the world that they make.

use std::collections::BTreeMap;
use std::sync::Arc;

use base64::prelude::{BASE64_STANDARD, Engine};
use serde::{Deserialize, Serialize};

use crate::editor::Files;
use crate::export::WorldFiles;
use crate::game::World;

/// The folder in which the language server is told that the project is.
const ROOT: &str = "/project/";

/// A file's text, or the bytes of an image. A file with neither has been removed.
#[derive(Deserialize, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
pub struct FileChange {
    pub name: String,
    pub text: Option<String>,
    pub base64: Option<String>,
}

#[derive(Default)]
pub struct Project {
    pub main: String,
    /// By path within the project's folder.
    files: BTreeMap<String, Vec<u8>>,
}

pub struct Compiled {
    pub world: World,
    pub files: WorldFiles,
}

pub fn from_base64(text: &str) -> Result<Vec<u8>, String> {
    BASE64_STANDARD
        .decode(text)
        .map_err(|error| error.to_string())
}

impl Project {
    pub fn change(&mut self, FileChange { name, text, base64 }: FileChange) -> Result<(), String> {
        match (text, base64) {
            (Some(text), _) => self.files.insert(name, text.into()),
            (None, Some(encoded)) => self.files.insert(name, from_base64(&encoded)?),
            (None, None) => self.files.remove(&name),
        };
        Ok(())
    }

    pub fn bytes(&self, name: &str) -> Result<Vec<u8>, String> {
        self.files
            .get(name)
            .cloned()
            .ok_or_else(|| "the project has no such file".into())
    }

    /// The name and bytes of each transcript.
    pub fn transcripts(&self) -> impl Iterator<Item = (&String, &Vec<u8>)> {
        self.files
            .iter()
            .filter(|(name, _)| name.ends_with(".transcript"))
    }

    /// The language server lists the errors, so this only says that there are some.
    pub fn compile(&self) -> Result<Compiled, String> {
        let mut files = WorldFiles::default();
        let mut read = |name: &str| self.bytes(name).inspect(|bytes| files.add(name, bytes));
        let main = read(&self.main)?;
        let world = World::from_files(&self.main, main, read)
            .map_err(|_| "the world has errors, which are listed under Problems")?;
        Ok(Compiled { world, files })
    }

    /// The same, for a game in which the author's `/` commands may change anything.
    pub fn compile_for_play(&self) -> Result<Compiled, String> {
        let mut compiled = self.compile()?;
        if let Some(world) = Arc::get_mut(&mut compiled.world.compiled) {
            world.expect_any_change();
        }
        Ok(compiled)
    }
}

impl Files for Project {
    fn read(&self, path: &str) -> Result<Vec<u8>, String> {
        self.bytes(path.strip_prefix(ROOT).unwrap_or(path))
    }

    fn list(&self, folder: &str) -> Vec<String> {
        let start = format!("{}/", folder.trim_end_matches('/'));
        let paths = self.files.keys().map(|name| format!("{ROOT}{name}"));
        paths
            .filter(|path| {
                path.strip_prefix(&start)
                    .is_some_and(|rest| !rest.contains('/'))
            })
            .collect()
    }
}
