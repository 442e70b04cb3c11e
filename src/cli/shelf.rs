//! Keeps saves as files.

use std::path::{Path, PathBuf};

use super::failure::reason;
use super::files::write_atomically;
use super::worlds::read_bounded;
use crate::World;
use crate::game::Shelf;

/// One world's saves: `NAME.json` in a folder.
pub struct Folder(Option<PathBuf>);

impl Folder {
    /// The `chosen` folder, or else one for this world in the platform's data folder.
    pub fn new(chosen: Option<&Path>, world: &World) -> Self {
        let usual =
            || Some(dirs::data_dir()?.join("advent").join("saves").join(folder_name(&world.compiled.settings.id)));
        Folder(chosen.map(Path::to_path_buf).or_else(usual))
    }

    fn file(&self, name: &str) -> Result<PathBuf, String> {
        Ok(self.0.as_ref().ok_or("there is no data folder; give --save-dir")?.join(name).with_extension("json"))
    }
}

/// A few plain letters of the world's id, for people to know it by, and a hash that tells it from others.
fn folder_name(id: &str) -> String {
    let plain: String = id
        .replace(' ', "-")
        .chars()
        .filter(|letter| letter.is_ascii_alphanumeric() || *letter == '-')
        .take(40)
        .collect();
    format!("{plain}-{:08x}", crate::world::words::fingerprint(id.bytes())).trim_start_matches('-').into()
}

impl Shelf for Folder {
    fn put(&self, name: &str, json: &str) -> Result<(), String> {
        let path = self.file(name)?;
        let folder = path.parent().unwrap_or(&path);
        let written = std::fs::create_dir_all(folder).and_then(|()| write_atomically(&path, json.as_bytes()));
        written.map_err(|error| format!("{} in {}", reason(&error), folder.display()))
    }

    fn get(&self, name: &str) -> Result<Option<String>, String> {
        let path = self.file(name)?;
        if !path.is_file() {
            return Ok(None);
        }
        read_bounded(&path).map(|bytes| Some(crate::source::decode(bytes))).map_err(|error| reason(&error))
    }

    fn names(&self) -> Result<Vec<String>, String> {
        let entries = self.0.iter().flat_map(std::fs::read_dir).flatten().flatten();
        let mut names: Vec<String> =
            entries.filter_map(|entry| Some(entry.file_name().to_str()?.strip_suffix(".json")?.into())).collect();
        names.sort();
        Ok(names)
    }
}
