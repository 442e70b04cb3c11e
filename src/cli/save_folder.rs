//! Keeps a world's saves as files in a folder, which other worlds and other programs may share.
//!
//! A save is `NAME.json`. Where that file is not this world's to replace, it is `NAME.TAG.json`.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::SystemTime;

use super::failure::reason;
use super::files::{is_reserved_on_windows, read_bounded, write_atomically, write_without_tidying};
use super::kinds::has_ending;
use super::save_owner::{Claim, SaveOwner, without_stamp};
use crate::World;
use crate::game::{SaveStore, StoreError, save_name};
use crate::world::words::{fingerprint, phrase};

/// How much of a file's name is used for its save's, which leaves room for a number.
const NAME_LETTERS: usize = 60;

pub struct SaveFolder {
    /// There is none if the system has no data folder.
    path: Option<PathBuf>,
    owner: SaveOwner,
    /// An autosave asks for a name's occupant just before it writes, so the write need not search the folder again.
    last_occupant: Mutex<Option<OwnFile>>,
    /// Whether a write has cleared the folder of what killed writes left. Once for a game is enough.
    is_tidied: AtomicBool,
}

/// A file that was found to hold this world's own save called `name`, as long as it is not modified again.
struct OwnFile {
    name: String,
    path: PathBuf,
    modified: SystemTime,
}

struct SaveFile {
    path: PathBuf,
    modified: Option<SystemTime>,
    claim: Claim,
    /// Its text, or the reason why it cannot be read.
    json: Result<String, StoreError>,
}

impl SaveFolder {
    /// The `chosen` folder, or else one for this world in the platform's data folder.
    pub fn new(chosen: Option<&Path>, world: &World, world_file: &Path) -> Self {
        let usual = || {
            let saves = dirs::data_dir()?.join("advent").join("saves");
            Some(saves.join(folder_name(&world.compiled.settings.id)))
        };
        SaveFolder {
            path: chosen.map(Path::to_path_buf).or_else(usual),
            owner: SaveOwner::new(world, world_file),
            last_occupant: Mutex::default(),
            is_tidied: AtomicBool::new(false),
        }
    }

    /// Copies in the saves of the same world from before its title or id was changed, where their names are free.
    pub fn adopt(
        &self,
        earlier: &SaveFolder,
        is_wanted: impl Fn(&str) -> bool,
    ) -> Result<(), StoreError> {
        let taken = self.names()?;
        for name in earlier.names()? {
            if is_wanted(&name)
                && !taken.contains(&name)
                && let Some(json) = earlier.get(&name)?
                && let Some(json) = self.owner.with_own_id(&json)
            {
                self.put(&name, &json)?;
            }
        }
        Ok(())
    }

    fn path(&self) -> Result<&Path, StoreError> {
        self.path.as_deref().ok_or(StoreError::NoFolder)
    }

    /// The JSON files, by the name that a player would type for them.
    fn index(&self) -> BTreeMap<String, Vec<PathBuf>> {
        let mut by_stem: BTreeMap<String, Vec<PathBuf>> = BTreeMap::new();
        for entry in self.path.iter().flat_map(fs::read_dir).flatten().flatten() {
            let path = entry.path();
            if has_ending(&path, "json") && path.is_file() {
                let stem = path.file_stem().unwrap_or_default().to_string_lossy();
                by_stem
                    .entry(without_tag(&stem).into())
                    .or_default()
                    .push(path);
            }
        }
        // A file that is named just as it is typed has the first right to that name.
        let (mut index, others): (BTreeMap<_, _>, BTreeMap<_, _>) = by_stem
            .into_iter()
            .partition(|(stem, _)| save_name(stem).as_ref() == Some(stem));
        for (stem, paths) in others {
            let wanted = typable_name(&stem);
            let mut name = wanted.clone();
            let mut number = 1;
            while index.contains_key(&name) {
                number += 1;
                name = format!("{wanted}-{number}");
            }
            index.insert(name, paths);
        }
        index
    }

    /// The file among `paths` that is most surely this world's, and of equals the newest.
    fn best_of(&self, paths: &[PathBuf]) -> Option<SaveFile> {
        let files = paths.iter().map(|path| self.read(path));
        files.max_by_key(|file| (file.claim, file.modified))
    }

    fn read(&self, path: &Path) -> SaveFile {
        // The time is taken first, so that a write during the reading shows as a later change.
        let modified = modified(path);
        let (claim, json) = match read_bounded(path).map(crate::source::decode) {
            Ok(text) => (self.owner.claim_to(&text), Ok(without_stamp(&text))),
            Err(error) => {
                let reason = reason(&error);
                (
                    Claim::NotASave,
                    Err(StoreError::System {
                        reason,
                        folder: None,
                    }),
                )
            }
        };
        SaveFile {
            path: path.into(),
            modified,
            claim,
            json,
        }
    }

    fn last_occupant(&self) -> MutexGuard<'_, Option<OwnFile>> {
        self.last_occupant
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
    }

    fn find(&self, name: &str) -> Option<SaveFile> {
        self.best_of(self.index().get(name)?)
    }

    /// Where to write the save called `name`: over this world's own, or else in a new file.
    fn place_for(&self, name: &str) -> Result<PathBuf, StoreError> {
        if let Some(own) = self.last_occupant().take()
            && own.name == name
            && modified(&own.path) == Some(own.modified)
        {
            return Ok(own.path);
        }
        let found = self.find(name);
        if let Some(file) = found.as_ref().filter(|file| file.claim == Claim::Own) {
            return Ok(file.path.clone());
        }
        let stem = match &found {
            Some(file) => {
                without_tag(&file.path.file_stem().unwrap_or_default().to_string_lossy()).into()
            }
            None if is_reserved_on_windows(name) => format!("{name}_"),
            None => name.to_string(),
        };
        let folder = self.path()?;
        let mut path = folder.join(format!("{stem}.json"));
        let mut tag = self.owner.tag();
        while path.is_file() {
            path = folder.join(format!("{stem}.{tag:08x}.json"));
            tag = tag.wrapping_add(1);
        }
        Ok(path)
    }
}

fn modified(path: &Path) -> Option<SystemTime> {
    path.metadata().ok()?.modified().ok()
}

/// A few plain letters of the world's id, for people to know it by, and a hash that tells it from others.
fn folder_name(id: &str) -> String {
    let plain: String = id
        .replace(' ', "-")
        .chars()
        .filter(|letter| letter.is_ascii_alphanumeric() || *letter == '-')
        .take(40)
        .collect();
    format!("{plain}-{:08x}", fingerprint(id.bytes()))
        .trim_start_matches('-')
        .into()
}

fn without_tag(stem: &str) -> &str {
    match stem.rsplit_once('.') {
        Some((name, tag)) if tag.len() == 8 && tag.bytes().all(|byte| byte.is_ascii_hexdigit()) => {
            name
        }
        _ => stem,
    }
}

/// The name for a file that another program or the player named, such as `my-game-1` for `My_Game (1)`.
fn typable_name(stem: &str) -> String {
    let plain = |letter: char| {
        if letter.is_alphanumeric() {
            letter
        } else {
            ' '
        }
    };
    let words: String = phrase(stem).chars().map(plain).take(NAME_LETTERS).collect();
    save_name(&words).unwrap_or_else(|| "unnamed".into())
}

impl SaveStore for SaveFolder {
    fn put(&self, name: &str, json: &str) -> Result<(), StoreError> {
        let folder = self.path()?;
        let path = self.place_for(name)?;
        let stamped = self.owner.stamped(json);
        let write = if self.is_tidied.swap(true, Ordering::Relaxed) {
            write_without_tidying
        } else {
            write_atomically
        };
        let written = fs::create_dir_all(folder).and_then(|()| write(&path, stamped.as_bytes()));
        written.map_err(|error| StoreError::System {
            reason: reason(&error),
            folder: Some(folder.display().to_string()),
        })
    }

    fn get(&self, name: &str) -> Result<Option<String>, StoreError> {
        self.path()?;
        self.find(name)
            .filter(|file| file.claim != Claim::Namesake)
            .map(|file| file.json)
            .transpose()
    }

    fn occupant(&self, name: &str) -> Result<Option<String>, StoreError> {
        let Some(file) = self.find(name).filter(|file| file.claim >= Claim::Readable) else {
            return Ok(None);
        };
        if let (Claim::Own, Some(modified)) = (file.claim, file.modified) {
            *self.last_occupant() = Some(OwnFile {
                name: name.into(),
                path: file.path,
                modified,
            });
        }
        file.json.map(Some)
    }

    fn names(&self) -> Result<Vec<String>, StoreError> {
        let mut index = self.index();
        index.retain(|_, paths| {
            self.best_of(paths)
                .is_some_and(|file| file.claim >= Claim::Readable)
        });
        Ok(index.into_keys().collect())
    }

    fn remove(&self, name: &str) {
        if let Some(file) = self.find(name).filter(|file| file.claim == Claim::Own) {
            // A copy that stays does no harm.
            fs::remove_file(file.path).ok();
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_that_changes_between_the_look_and_the_write_is_not_written_over() {
        let source = "world = { title = 'Hall', start = 'hall' }\nrooms.hall = {}";
        let world = World::from_text("hall.toml", source).unwrap();
        let save = crate::Game::new(&world, 0).0.save();
        let folder = tempfile::tempdir().unwrap();
        let saves = SaveFolder::new(Some(folder.path()), &world, Path::new("hall.toml"));
        let count_files = || fs::read_dir(&folder).unwrap().count();

        saves.put("game", &save).unwrap();
        assert_eq!(saves.occupant("game"), Ok(Some(save.clone())));
        saves.put("game", &save).unwrap();
        assert_eq!(count_files(), 1);

        assert_eq!(saves.occupant("game"), Ok(Some(save.clone())));
        let path = folder.path().join("game.json");
        fs::write(&path, "another program's").unwrap();
        let file = fs::File::options().write(true).open(&path).unwrap();
        file.set_modified(SystemTime::UNIX_EPOCH).unwrap();
        saves.put("game", &save).unwrap();
        assert_eq!(fs::read_to_string(path).unwrap(), "another program's");
        assert_eq!(count_files(), 2);
    }
}
