//! Finds a world on disk or among the bundled ones, and reads its files.

mod bundle;
#[cfg(feature = "checkout")]
mod folder;

use std::fs;
use std::path::{Path, PathBuf};

use self::bundle::BundledFile;
use super::failure::{Failure, reason, warn};
use super::files::{folder_of, read_bounded};
use super::kinds::Toml;
use crate::World;
use crate::diagnostic::did_you_mean;
use crate::source::decode;

/// A mistyped command is taken for a world's name, so the hint for an unknown world draws on these too.
pub const COMMAND_NAMES: [&str; 11] = [
    "play",
    "new",
    "check",
    "test",
    "solve",
    "map",
    "export",
    "studio",
    "lsp",
    "schema",
    "completions",
];

/// Where a world's main file is.
#[derive(Clone, Debug)]
pub enum Origin {
    Disk(PathBuf),
    Bundled(&'static BundledFile),
}

fn bundled() -> impl Iterator<Item = (&'static str, &'static BundledFile)> {
    bundle::top_files().filter_map(|file| Some((file.name.strip_suffix(".toml")?, file)))
}

/// The text of a bundled file, by its path within `worlds/`.
pub fn bundled_text(name: &str) -> Result<String, Failure> {
    match bundle::file(name) {
        Some(file) => Ok(decode(file.bytes.to_vec())),
        None => Err(Failure::File(format!(
            "`worlds/{name}` is missing from the checkout"
        ))),
    }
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
        let main = self.read_main()?;
        after(&name, &main);
        let read = |name: &str| {
            before(name);
            self.read_beside(name).inspect(|bytes| after(name, bytes))
        };
        World::from_files(&path.to_string_lossy(), main, read).map_err(Failure::World)
    }

    pub fn read_main(&self) -> Result<Vec<u8>, Failure> {
        match self {
            Origin::Disk(path) => {
                read_bounded(path).map_err(|error| Failure::file("read", path, &error))
            }
            Origin::Bundled(file) => Ok(file.bytes.to_vec()),
        }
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
        read_inside(self.folder(), name)
    }
}

/// Reads a regular file inside `folder`. A link that leads out of it is refused.
pub fn read_inside(folder: &Path, name: &str) -> Result<Vec<u8>, String> {
    let real = |path: &Path| path.canonicalize().map_err(|error| reason(&error));
    let path = folder.join(name);
    let with_advice = |reason| match hidden_ending(&path) {
        Some(advice) => format!("{reason}; {advice}"),
        None => reason,
    };
    let (folder, file) = (real(folder)?, real(&path).map_err(with_advice)?);
    if !file.starts_with(folder) {
        return Err("it is a link that leads outside the world's folder".into());
    }
    if !file.is_file() {
        return Err("it is not a regular file".into());
    }
    read_bounded(&file).map_err(|error| reason(&error))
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

/// Says that there is no such world, and what may have been meant.
fn not_found(world: &Path) -> String {
    let shown = world.display().to_string();
    if world.is_dir() {
        let example = match toml_files_in(world).into_iter().min() {
            Some(file) => format!(", such as `{file}`"),
            None => String::new(),
        };
        return format!("`{shown}` is a folder; name a world's file{example}");
    }
    if let Some(advice) = hidden_ending(world) {
        return format!("there is no file called `{shown}`; {advice}");
    }
    let beside = toml_files_in(world.parent().unwrap_or(world));
    let bundled: Vec<&str> = bundled().map(|(name, _)| name).collect();
    let known = beside
        .iter()
        .map(String::as_str)
        .chain(bundled.iter().copied())
        .chain(COMMAND_NAMES);
    let hint = did_you_mean(&shown, known)
        .unwrap_or_else(|| format!("the bundled worlds are {}", bundled.join(", ")));
    format!("there is no file or bundled world called `{shown}`; {hint}")
}

/// Advice for a missing file that an editor has saved with a second ending, which the system may not show.
fn hidden_ending(missing: &Path) -> Option<String> {
    let stem = missing.display().to_string();
    let stem = stem.strip_suffix(".toml").unwrap_or(&stem);
    let endings = [".toml.txt", ".toml.toml", ".toml.rtf", ".txt"];
    let found = endings
        .iter()
        .map(|ending| format!("{stem}{ending}"))
        .find(|path| Path::new(path).is_file())?;
    Some(format!(
        "there is a `{found}`, whose last ending your system may hide: rename it to `{stem}.toml`"
    ))
}

/// The paths of the `.toml` files in `folder`. An empty path stands for the current folder.
fn toml_files_in(folder: &Path) -> Vec<String> {
    let Ok(entries) = fs::read_dir(Path::new(".").join(folder)) else {
        return Vec::new();
    };
    entries
        .flatten()
        .map(|entry| folder.join(entry.file_name()))
        .filter(|path| path.extension().is_some_and(|ending| ending == "toml"))
        .map(|path| path.display().to_string())
        .collect()
}
