//! `advent new`: a small world to start from, with a transcript and a schema.

use std::fs;
use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use super::failure::Failure;
use super::files::{create, is_reserved_on_windows};
use super::worlds::bundled_text;
use crate::World;
use crate::source::schema;
use crate::transcript::{self, Transcript};
use crate::world::words::capitalised;

const STARTER_WORLD: &str = "starter/world.toml";
const STARTER_TRANSCRIPT: &str = "starter/world.transcript";
/// The starter's own title and id, which each new world replaces.
const STARTER_TITLE: &str = "\"My First World\"";
const STARTER_ID: &str = "00000000-0000-0000-0000-000000000000";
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
    check_name(name, &given)?;
    let path = PathBuf::from(format!("{stem}.toml"));
    let transcript_path = PathBuf::from(format!("{stem}.transcript"));
    for wanted in [&path, &transcript_path] {
        if wanted.symlink_metadata().is_ok() {
            return Err(Failure::File(format!(
                "`{}` exists already, and nothing was written; choose another name",
                wanted.display()
            )));
        }
    }
    let text = starter_world(name)?;
    let world = World::from_text(&given, &text).map_err(Failure::World)?;
    let played = starter_transcript(&world)?;

    let schema_path = path.with_file_name(SCHEMA_FILE);
    let mut files = vec![(path.clone(), text), (transcript_path, played)];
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

/// Fails unless `name`, which is the last part of the path that was `given`, suits a world's file.
fn check_name(name: &str, given: &str) -> Result<(), Failure> {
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
    Ok(())
}

/// The starter world's text, with a fresh id and a title made from `name`.
fn starter_world(name: &str) -> Result<String, Failure> {
    // The Treaty of Babel writes a game's identifier, its IFID, as a UUID in upper case.
    let id = uuid::Uuid::new_v4().to_string().to_uppercase();
    let quoted_title = serde_json::Value::from(title(name)).to_string();
    Ok(bundled_text(STARTER_WORLD)?
        .replace(STARTER_ID, &id)
        .replace(STARTER_TITLE, &quoted_title))
}

/// The starter's transcript, played again so that its replies have the new world's title.
fn starter_transcript(world: &World) -> Result<String, Failure> {
    let starter = Transcript::parse(&bundled_text(STARTER_TRANSCRIPT)?)
        .map_err(|error| Failure::File(error.to_string()))?;
    Ok(transcript::replay(world, &starter).actual.to_string())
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

/// A title made from a file's name, such as "Haunted House" from `haunted_house`.
fn title(name: &str) -> String {
    name.split(['_', '-', ' '])
        .filter(|word| !word.is_empty())
        .map(capitalised)
        .collect::<Vec<_>>()
        .join(" ")
}
