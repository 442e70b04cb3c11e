//! `advent solve --transcripts`: writes the solver's paths as transcripts, but never over the author's work.

use std::io;
use std::path::{Path as FilePath, PathBuf};

use super::failure::{Failure, warn};
use super::files::{folder_of, write_atomically};
use super::kinds::existing_text;
use crate::World;
use crate::diagnostic::{count, printable};
use crate::tools::{Path, Solution, transcript_of};
use crate::transcript::{Exchange, Transcript, stamp};

/// Writes `NAME.solved-WHAT.transcript` for each path, where `world_file` is `NAME.toml`.
pub fn write_transcripts(
    solution: &Solution,
    world: &World,
    world_file: &FilePath,
) -> Result<(), Failure> {
    let mut unwritten = 0;
    for (name, path) in named_paths(solution) {
        let file = world_file.with_extension(format!("solved-{name}.transcript"));
        if let Err(failure) = write(&file, &transcript_of(world, path)) {
            warn(&failure.render());
            unwritten += 1;
        }
    }
    if unwritten > 0 {
        return Err(Failure::File(format!(
            "{} could not be written",
            count(unwritten, "transcript")
        )));
    }
    Ok(())
}

/// Each of the solution's paths, with the part of its file's name that says where it leads.
fn named_paths(solution: &Solution) -> Vec<(String, &Path)> {
    let mut paths = Vec::new();
    if let Some(path) = &solution.walkthrough {
        paths.push(("win".into(), path));
    }
    for ending in &solution.endings {
        paths.push((format!("ending-{}", ending.id), &ending.path));
    }
    for (lock, number) in solution.soft_locks.iter().zip(1..) {
        paths.push((format!("soft-lock-{number}"), &lock.path));
    }
    for (fault, number) in solution.faults.iter().zip(1..) {
        if let Some(path) = &fault.path {
            paths.push((format!("fault-{number}"), path));
        }
    }
    paths
}

fn write(file: &FilePath, text: &str) -> Result<(), Failure> {
    let failed = |error| Failure::file("write", file, &error);
    let mut remark = String::new();
    if let Some(earlier) =
        existing_text(file)?.filter(|earlier| earlier != text && !stamp::is_intact(earlier))
    {
        if !is_bare_record(&earlier) {
            return Err(Failure::File(format!(
                "`{}` is not as the solver wrote it, so it was left as it is; rename or delete it to get the new path",
                file.display()
            )));
        }
        let copy = keep_copy(file, &earlier).map_err(failed)?;
        remark = format!(", and kept the earlier one as {}", copy.display());
    }
    std::fs::create_dir_all(folder_of(file)).map_err(failed)?;
    write_atomically(file, stamp::apply(text).as_bytes()).map_err(failed)?;
    warn(&printable(&format!("Wrote {}{remark}", file.display())));
    Ok(())
}

/// Whether `text` is laid out as version 0.1.0 wrote a path. That has no stamp, so nothing shows whether it was edited.
fn is_bare_record(text: &str) -> bool {
    let Ok(transcript) = Transcript::parse(text) else {
        return false;
    };
    let is_bare =
        |one: &Exchange| one.comments.is_empty() && one.wait.is_zero() && !one.takes_any_reply();
    transcript.exchanges.iter().all(is_bare) && transcript.to_string() == text
}

/// Writes `text` to `FILE.bak`, or to `FILE.2.bak` and so on if that is taken.
fn keep_copy(file: &FilePath, text: &str) -> io::Result<PathBuf> {
    let mut copy = file.with_added_extension("bak");
    let mut number = 1;
    while copy.symlink_metadata().is_ok() {
        number += 1;
        copy = file.with_added_extension(format!("{number}.bak"));
    }
    write_atomically(&copy, text.as_bytes())?;
    Ok(copy)
}
