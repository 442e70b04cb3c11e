//! `advent new`: a small world to start from, with a transcript and a schema.

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use super::failure::Failure;
use super::schema;
use crate::World;
use crate::engine::capitalised;
use crate::transcript::{self, Coverage, Transcript};

const WORLD: &str = include_str!("../../worlds/starter/world.toml");
const TRANSCRIPT: &str = include_str!("../../worlds/starter/world.transcript");
const TITLE: &str = "My First World";
const SCHEMA_FILE: &str = "advent.schema.json";

#[derive(clap::Args)]
pub struct Options {
    /// The world's name. NAME.toml and NAME.transcript are written
    name: PathBuf,
}

pub fn run(options: &Options) -> Result<ExitCode, Failure> {
    let given = options.name.display().to_string();
    let stem = given.strip_suffix(".toml").unwrap_or(&given);
    let name = stem.rsplit(['/', std::path::MAIN_SEPARATOR]).next().unwrap_or_default();
    if !name.contains(char::is_alphanumeric) {
        return Err(Failure::File(format!("`{given}` is no name for a world; try `advent new my_game`")));
    }
    let [path, transcript_path] = ["toml", "transcript"].map(|ending| PathBuf::from(format!("{stem}.{ending}")));
    if let Some(taken) = [&path, &transcript_path].into_iter().find(|path| path.symlink_metadata().is_ok()) {
        return Err(Failure::File(format!(
            "`{}` exists already, and nothing was written; choose another name",
            taken.display()
        )));
    }
    let text = WORLD.replace(&format!("\"{TITLE}\""), &serde_json::Value::from(title(name)).to_string());
    let world = World::from_text(&given, &text).map_err(Failure::World)?;
    let script = Transcript::parse(TRANSCRIPT).map_err(|error| Failure::File(error.to_string()))?;
    let played = transcript::replay(&world, &script, &mut Coverage::default()).actual;

    let schema_path = path.with_file_name(SCHEMA_FILE);
    let schema = schema_path.symlink_metadata().is_err().then(|| (&schema_path, schema::text()));
    for (path, contents) in [(&path, text), (&transcript_path, played.to_string())].into_iter().chain(schema) {
        create(path, &contents).map_err(|error| Failure::file("write", path, &error))?;
        writeln!(io::stdout(), "Wrote {}", path.display())?;
    }
    let shown = if stem.contains(' ') { format!("\"{}\"", path.display()) } else { path.display().to_string() };
    writeln!(
        io::stdout(),
        "\nPlay it:  advent {shown} --watch\nCheck it: advent check {shown}\nTest it:  advent test {shown}"
    )?;
    Ok(ExitCode::SUCCESS)
}

/// Writes a file that must not exist yet.
pub fn create(path: &std::path::Path, contents: &str) -> io::Result<std::fs::File> {
    path.parent().map_or(Ok(()), std::fs::create_dir_all)?;
    let mut file = std::fs::File::create_new(path)?;
    file.write_all(contents.as_bytes()).map(|()| file)
}

/// "haunted_house" as "Haunted House".
fn title(name: &str) -> String {
    name.split(['_', '-', ' ']).filter(|word| !word.is_empty()).map(capitalised).collect::<Vec<_>>().join(" ")
}
