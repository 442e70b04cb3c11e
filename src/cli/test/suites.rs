//! Sorts the arguments of `advent test` into worlds, each with its transcripts.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use crate::cli::failure::Failure;
use crate::cli::files::read_bounded;
use crate::cli::kinds::{Toml, existing_text, has_ending};
use crate::cli::worlds::Origin;
use crate::transcript;

/// A world to test.
pub struct Suite {
    /// The world as the command line named it.
    pub argument: PathBuf,
    pub origin: Origin,
    /// The transcripts that the command line gave it.
    given: Vec<PathBuf>,
}

/// The worlds among `arguments`. A transcript goes to the world that it is named after, or else to the one before it.
pub fn sort(arguments: &[PathBuf]) -> Result<Vec<Suite>, Failure> {
    let mut suites: Vec<Suite> = Vec::new();
    let mut transcripts = Vec::new();
    for argument in expand_wildcards(arguments)? {
        if is_transcript(&argument, suites.is_empty()) {
            transcripts.push((argument, suites.len().saturating_sub(1)));
            continue;
        }
        let origin = Origin::find(&argument)?;
        if !suites
            .iter()
            .any(|suite| suite.origin.path() == origin.path())
        {
            suites.push(Suite {
                argument,
                origin,
                given: Vec::new(),
            });
        }
    }
    for (path, previous) in transcripts {
        let owner = owner_of(&path);
        let named = suites
            .iter()
            .position(|suite| Some(suite.origin.path()) == owner.as_deref());
        let Some(suite) = suites.get_mut(named.unwrap_or(previous)) else {
            let (world, path) = (owner.unwrap_or("WORLD".into()), path.display());
            let example = format!("advent test {} {path}", world.display());
            return Err(Failure::File(format!(
                "`{path}` is a transcript; name its world too, as in `{example}`"
            )));
        };
        suite.given.push(path);
    }
    Ok(suites)
}

/// Expands `*` and `?`, as the shells of Windows do not.
fn expand_wildcards(arguments: &[PathBuf]) -> Result<Vec<PathBuf>, Failure> {
    let options = glob::MatchOptions {
        case_sensitive: !cfg!(windows),
        require_literal_separator: true,
        require_literal_leading_dot: true,
    };
    let mut expanded = Vec::new();
    for argument in arguments {
        let Some(pattern) = argument
            .to_str()
            .filter(|text| text.contains(['*', '?']) && !argument.exists())
        else {
            expanded.push(argument.clone());
            continue;
        };
        // A bracket is an ordinary letter of a folder's name.
        let matches = glob::glob_with(&pattern.replace('[', "[[]"), options)
            .into_iter()
            .flatten()
            .flatten();
        let files: Vec<PathBuf> = matches.filter(|path| path.is_file()).collect();
        if files.is_empty() {
            return Err(Failure::File(format!("no file matches `{pattern}`")));
        }
        expanded.extend(files);
    }
    Ok(expanded)
}

/// Whether an argument is to be replayed rather than loaded. Either kind of file may have any name.
fn is_transcript(argument: &Path, has_no_world_yet: bool) -> bool {
    if has_ending(argument, "transcript") {
        return true;
    }
    if has_no_world_yet {
        return false;
    }
    if has_ending(argument, "toml") {
        return existing_text(argument)
            .ok()
            .flatten()
            .is_some_and(|text| transcript::starts_with_seed(&text));
    }
    if argument.exists() && !argument.is_dir() {
        return Toml::of_file(argument) != Toml::Main;
    }
    Origin::find(argument).is_err()
}

/// The world that a transcript is named after: `a.b.toml` beside `a.b.transcript`, or else `a.toml`.
pub fn owner_of(transcript: &Path) -> Option<PathBuf> {
    let mut stem = Path::new(transcript.file_name()?);
    if !has_ending(stem, "transcript") {
        return None;
    }
    while stem.extension().is_some() {
        let world = transcript.with_file_name(stem.with_extension("toml"));
        if world.is_file() && Toml::of_file(&world) != Toml::Other {
            return Some(world);
        }
        stem = Path::new(stem.file_stem()?);
    }
    None
}

/// Takes out of `suites` the files that a wildcard catches though they are no worlds, and gives each with the reason.
pub fn set_aside_parts(suites: &mut Vec<Suite>) -> Vec<(PathBuf, String)> {
    let included = included_files(suites);
    let mut skipped = Vec::new();
    suites.retain(|suite| match suite.reason_to_skip(&included) {
        Some(reason) => {
            skipped.push((suite.origin.path().to_path_buf(), reason));
            false
        }
        None => true,
    });
    skipped
}

/// The real path of each file that the worlds load, with the first world that loads it.
fn included_files(suites: &[Suite]) -> BTreeMap<PathBuf, PathBuf> {
    let mut included = BTreeMap::new();
    for Suite { origin, .. } in suites {
        if let Origin::Disk(world) = origin
            && Toml::of_file(world) == Toml::Main
        {
            let note = |name: &str| {
                if let Ok(file) = origin.folder().join(name).canonicalize() {
                    included.entry(file).or_insert_with(|| world.clone());
                }
            };
            // A world's errors are reported when its turn comes.
            origin.load_noting(note).ok();
        }
    }
    included
}

impl Suite {
    /// Why this is no world to test, if it is not.
    fn reason_to_skip(&self, included: &BTreeMap<PathBuf, PathBuf>) -> Option<String> {
        let Origin::Disk(path) = &self.origin else {
            return None;
        };
        let kind = Toml::of_file(path);
        if kind == Toml::Main {
            return None;
        }
        if let Ok(real) = path.canonicalize()
            && let Some(world) = included.get(&real)
        {
            return Some(format!("it is part of {}", world.display()));
        }
        let has_transcripts = !self.given.is_empty() || !transcript_names(&self.origin).is_empty();
        let may_be_broken_world = kind == Toml::Invalid && has_ending(path, "toml");
        if has_transcripts || may_be_broken_world {
            return None;
        }
        Some("it is not a world's main file".into())
    }

    /// Reads the transcripts that were given, or else those beside the world.
    pub fn read_transcripts(&self, is_to_bless: bool) -> Result<Vec<(PathBuf, Vec<u8>)>, Failure> {
        let mut files = Vec::new();
        for path in &self.given {
            let bytes = read_bounded(path).map_err(|error| Failure::file("read", path, &error))?;
            files.push((path.clone(), bytes));
        }
        if !files.is_empty() {
            return Ok(files);
        }
        if is_to_bless && matches!(self.origin, Origin::Bundled(_)) {
            return Err(Failure::File(
                "a bundled world's transcripts cannot be rewritten; give the path of the world's file".into(),
            ));
        }
        for name in transcript_names(&self.origin) {
            let read = self.origin.read_beside(&name);
            let bytes =
                read.map_err(|reason| Failure::File(format!("cannot read `{name}`: {reason}")))?;
            files.push((self.origin.path().with_file_name(name), bytes));
        }
        if files.is_empty() {
            return Err(Failure::File(format!(
                "there is no transcript to replay; make one with `advent {} --record {}`",
                self.argument.display(),
                self.origin.path().with_extension("transcript").display()
            )));
        }
        Ok(files)
    }
}

/// `NAME.transcript` and each `NAME.WHAT.transcript` in the world's folder.
pub fn transcript_names(origin: &Origin) -> Vec<String> {
    let world = origin.path();
    let prefix = format!(
        "{}.",
        world.file_stem().unwrap_or_default().to_string_lossy()
    );
    // `game.old.transcript` is not for `game.toml` if there is a world `game.old.toml`.
    let is_anothers = |name: &str| match origin {
        Origin::Disk(_) => owner_of(&world.with_file_name(name))
            .is_some_and(|owner| owner.file_stem().map(|stem| stem.len()) >= Some(prefix.len())),
        Origin::Bundled(_) => false,
    };
    let mut names = origin.names_beside();
    names.retain(|name| {
        name.starts_with(&prefix) && name.ends_with(".transcript") && !is_anothers(name)
    });
    names.sort();
    names
}
