//! `advent new`: a small world to start from, with a transcript and a schema.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use super::failure::Failure;
use super::files::{folder_of, is_reserved_on_windows};
use super::schema;
use crate::World;
use crate::source::normalise;
use crate::transcript::{self, Coverage, Transcript};
use crate::world::words::capitalised;

const WORLD: &str = include_str!("../../worlds/starter/world.toml");
const TRANSCRIPT: &str = include_str!("../../worlds/starter/world.transcript");
const TITLE: &str = "\"My First World\"";
const ID: &str = "00000000-0000-0000-0000-000000000000";
const SCHEMA_FILE: &str = "advent.schema.json";

#[derive(clap::Args)]
pub struct Options {
    /// The world's name. NAME.toml and NAME.transcript are written
    name: PathBuf,
}

pub fn run(options: &Options) -> Result<ExitCode, Failure> {
    let given = options.name.display().to_string();
    let stem = given.strip_suffix(".toml").unwrap_or(&given);
    let name = stem
        .rsplit(['/', std::path::MAIN_SEPARATOR])
        .next()
        .unwrap_or_default();
    if !name.contains(char::is_alphanumeric) {
        return Err(Failure::File(format!(
            "`{given}` is no name for a world; try `advent new my_game`"
        )));
    }
    // A world is made to be shared, so a device's name is refused on every system.
    let has_forbidden_letter = cfg!(windows) && name.contains(['<', '>', ':', '"', '|', '?', '*']);
    if is_reserved_on_windows(name) || has_forbidden_letter {
        return Err(Failure::File(format!(
            "Windows cannot have a file called `{name}.toml`; choose another name"
        )));
    }
    let [path, transcript_path] =
        ["toml", "transcript"].map(|ending| PathBuf::from(format!("{stem}.{ending}")));
    if let Some(taken) = [&path, &transcript_path]
        .into_iter()
        .find(|path| path.symlink_metadata().is_ok())
    {
        return Err(Failure::File(format!(
            "`{}` exists already, and nothing was written; choose another name",
            taken.display()
        )));
    }
    // The Treaty of Babel writes a game's identifier, its IFID, as a UUID in upper case.
    let id = uuid::Uuid::new_v4().to_string().to_uppercase();
    let quoted_title = serde_json::Value::from(title(name)).to_string();
    let text = normalise(WORLD.into())
        .replace(ID, &id)
        .replace(TITLE, &quoted_title);
    let world = World::from_text(&given, &text).map_err(Failure::World)?;
    let script = Transcript::parse(TRANSCRIPT).map_err(|error| Failure::File(error.to_string()))?;
    let played = transcript::replay(&world, &script, &mut Coverage::default()).actual;

    let schema_path = path.with_file_name(SCHEMA_FILE);
    let mut files = vec![(path.clone(), text), (transcript_path, played.to_string())];
    if schema_path.symlink_metadata().is_err() {
        files.push((schema_path, schema::text()));
    }
    create_all(&files)?;
    for (path, _) in &files {
        writeln!(io::stdout(), "Wrote {}", path.display())?;
    }
    let shown = if stem.contains(' ') {
        format!("\"{}\"", path.display())
    } else {
        path.display().to_string()
    };
    writeln!(
        io::stdout(),
        "\nPlay it:  advent {shown} --watch\nCheck it: advent check {shown}\nTest it:  advent test {shown}"
    )?;
    Ok(ExitCode::SUCCESS)
}

/// Writes all of the files or none, so that nothing is in the way of another try.
fn create_all(files: &[(PathBuf, String)]) -> Result<(), Failure> {
    for (done, (path, contents)) in files.iter().enumerate() {
        if let Err(error) = create(path, contents) {
            for (written, _) in &files[..done] {
                fs::remove_file(written).ok();
            }
            return Err(Failure::file("write", path, &error));
        }
    }
    Ok(())
}

/// Writes a file that must not exist yet. If it cannot be written whole, it is removed again.
pub fn create(path: &Path, contents: &str) -> io::Result<File> {
    fs::create_dir_all(folder_of(path))?;
    let mut file = File::create_new(path)?;
    if let Err(error) = file.write_all(contents.as_bytes()) {
        drop(file);
        fs::remove_file(path).ok();
        return Err(error);
    }
    Ok(file)
}

/// "haunted_house" as "Haunted House".
fn title(name: &str) -> String {
    name.split(['_', '-', ' '])
        .filter(|word| !word.is_empty())
        .map(capitalised)
        .collect::<Vec<_>>()
        .join(" ")
}
