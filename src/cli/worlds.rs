//! Finds a world on disk or among the bundled ones, and reads its files.

mod bundle;
#[cfg(feature = "checkout")]
mod folder;

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use self::bundle::BundledFile;
use super::failure::{Failure, reason, warn};
use super::files::folder_of;
use super::kinds::Toml;
use crate::World;
use crate::diagnostic::{did_you_mean, limits};

/// Where a world's main file is.
#[derive(Clone, Debug)]
pub enum Origin {
    Disk(PathBuf),
    Bundled(&'static BundledFile),
}

fn bundled() -> impl Iterator<Item = (&'static str, &'static BundledFile)> {
    bundle::top_files().filter_map(|file| Some((file.name.strip_suffix(".toml")?, file)))
}

/// The bundled worlds, each with the comment that it starts with.
pub fn catalogue() -> String {
    let entry = |(name, file): (&str, &BundledFile)| {
        let about = str::from_utf8(&file.bytes)
            .ok()
            .and_then(|text| text.lines().next()?.strip_prefix("# "))
            .unwrap_or_default();
        format!("\n  {name:<10} {about}")
    };
    format!(
        "Bundled worlds, each played by `advent NAME`:{}",
        bundled().map(entry).collect::<String>()
    )
}

impl Origin {
    /// A world's file on disk, named with or without `.toml`, wins over a bundled world, which wins over a folder.
    pub fn find(world: &Path) -> Result<Origin, Failure> {
        let completed = PathBuf::from(format!("{}.toml", world.display()));
        if world.exists() && !world.is_dir() {
            return Ok(Origin::Disk(world.into()));
        }
        if let Some((_, file)) =
            bundled().find(|(name, _)| world.as_os_str().eq_ignore_ascii_case(name))
        {
            let Some(local) = local_namesake(&completed) else {
                return Ok(Origin::Bundled(file));
            };
            if Toml::of_file(&local) != Toml::Other {
                return Ok(Origin::Disk(local));
            }
            let (local, world) = (local.display(), world.display());
            warn(&format!(
                "note: `{local}` is not a world's main file, so this is the bundled `{world}`"
            ));
            return Ok(Origin::Bundled(file));
        }
        if completed.is_file() {
            return Ok(Origin::Disk(completed));
        }
        Err(Failure::File(not_found(world)))
    }

    pub fn path(&self) -> &Path {
        match self {
            Origin::Disk(path) => path,
            Origin::Bundled(file) => Path::new(&file.name),
        }
    }

    pub fn load(&self) -> Result<World, Failure> {
        self.load_noting(|_| {})
    }

    /// Loads the world, and tells `note` of each file just before it is read, by its path in the world's folder.
    pub fn load_noting(&self, note: impl FnMut(&str)) -> Result<World, Failure> {
        self.load_observed(note, |_, _| {})
    }

    /// Loads the world, and gives `show` the name and the bytes of each of its files, in the order of loading.
    pub fn load_showing(&self, show: impl FnMut(&str, &[u8])) -> Result<World, Failure> {
        self.load_observed(|_| {}, show)
    }

    fn load_observed(
        &self,
        mut before: impl FnMut(&str),
        mut after: impl FnMut(&str, &[u8]),
    ) -> Result<World, Failure> {
        let path = self.path();
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        before(&name);
        let main = match self {
            Origin::Disk(path) => {
                read_bounded(path).map_err(|error| Failure::file("read", path, &error))?
            }
            Origin::Bundled(file) => file.bytes.to_vec(),
        };
        after(&name, &main);
        let read = |name: &str| {
            before(name);
            self.read_beside(name).inspect(|bytes| after(name, bytes))
        };
        World::from_files(&path.to_string_lossy(), main, read).map_err(Failure::World)
    }

    /// The names of the files in the world's folder.
    pub fn names_beside(&self) -> Vec<String> {
        match self {
            Origin::Disk(_) => fs::read_dir(self.folder())
                .into_iter()
                .flatten()
                .flatten()
                .filter_map(|entry| entry.file_name().into_string().ok())
                .collect(),
            Origin::Bundled(_) => bundle::top_files().map(|file| file.name.clone()).collect(),
        }
    }

    /// The folder of a world on disk.
    pub fn folder(&self) -> &Path {
        folder_of(self.path())
    }

    /// Reads a regular file inside the world's folder. A link that leads out of it is refused.
    pub fn read_beside(&self, name: &str) -> Result<Vec<u8>, String> {
        if let Origin::Bundled(_) = self {
            return bundle::file(name)
                .map(|file| file.bytes.to_vec())
                .ok_or_else(|| "no such file".into());
        }
        let real = |path: &Path| path.canonicalize().map_err(|error| reason(&error));
        let (folder, file) = (real(self.folder())?, real(&self.folder().join(name))?);
        if !file.starts_with(folder) {
            return Err("it is a link that leads outside the world's folder".into());
        }
        if !file.is_file() {
            return Err("it is not a regular file".into());
        }
        read_bounded(&file).map_err(|error| reason(&error))
    }
}

/// The file in the current folder that has this name, in any letter case as for a bundled world.
fn local_namesake(name: &Path) -> Option<PathBuf> {
    if name.is_file() {
        return Some(name.into());
    }
    let names = fs::read_dir(".")
        .ok()?
        .flatten()
        .map(|entry| PathBuf::from(entry.file_name()));
    names
        .filter(|other| other.as_os_str().eq_ignore_ascii_case(name) && other.is_file())
        .min()
}

/// Reads a file, but only so far past the limit on source as shows that it is over.
pub fn read_bounded(path: &Path) -> io::Result<Vec<u8>> {
    let file = File::open(path)?;
    let most = limits::SOURCE_BYTES as u64 + 1;
    let mut bytes = Vec::with_capacity(file.metadata()?.len().min(most) as usize);
    file.take(most).read_to_end(&mut bytes)?;
    Ok(bytes)
}

fn not_found(world: &Path) -> String {
    let worlds_in = |folder: &Path| -> Vec<String> {
        let entries = fs::read_dir(if folder.as_os_str().is_empty() {
            Path::new(".")
        } else {
            folder
        })
        .into_iter()
        .flatten()
        .flatten();
        let paths = entries
            .map(|entry| folder.join(entry.file_name()))
            .filter(|path| path.extension().is_some_and(|ending| ending == "toml"));
        paths.map(|path| path.display().to_string()).collect()
    };
    let shown = world.display().to_string();
    if world.is_dir() {
        let example = worlds_in(world)
            .into_iter()
            .min()
            .map(|file| format!(", such as `{file}`"))
            .unwrap_or_default();
        return format!("`{shown}` is a folder; name a world's file{example}");
    }
    let (beside, commands) = (
        worlds_in(world.parent().unwrap_or(world)),
        super::arguments::definition(),
    );
    let known = beside
        .iter()
        .map(String::as_str)
        .chain(bundled().map(|(name, _)| name))
        .chain(commands.get_subcommands().map(clap::Command::get_name));
    let names = || {
        format!(
            "the bundled worlds are {}",
            bundled()
                .map(|(name, _)| name)
                .collect::<Vec<_>>()
                .join(", ")
        )
    };
    format!(
        "there is no file or bundled world called `{shown}`; {}",
        did_you_mean(&shown, known).unwrap_or_else(names)
    )
}
