//! `advent solve --transcripts`: writes the solver's paths as transcripts.

use std::path::Path as FilePath;
use std::time::Duration;

use super::failure::{Failure, warn};
use super::files::write_atomically;
use crate::World;
use crate::solve::{Path, Solution};
use crate::transcript::{self, Coverage, Exchange, Transcript};

/// Writes `NAME.solved-WHAT.transcript` for each path, where `world_file` is `NAME.toml`.
pub fn write_transcripts(solution: &Solution, world: &World, world_file: &FilePath) -> Result<(), Failure> {
    let win = solution.walkthrough.iter().map(|path| ("win".to_string(), path));
    let endings = solution.endings.iter().map(|ending| (format!("ending-{}", ending.id), &ending.path));
    let locks = solution.soft_locks.iter().zip(1..).map(|(lock, number)| (format!("soft-lock-{number}"), &lock.path));
    let faults = solution
        .faults
        .iter()
        .zip(1..)
        .filter_map(|((_, path), number)| Some((format!("fault-{number}"), path.as_ref()?)));
    for (name, path) in win.chain(endings).chain(locks).chain(faults) {
        let file = world_file.with_extension(format!("solved-{name}.transcript"));
        let written = file
            .parent()
            .map_or(Ok(()), std::fs::create_dir_all)
            .and_then(|()| write_atomically(&file, transcript_of(path, world).as_bytes()));
        written.map_err(|error| Failure::file("write", &file, &error))?;
        warn(&format!("Wrote {}", file.display()));
    }
    Ok(())
}

fn transcript_of(path: &Path, world: &World) -> String {
    let inputs =
        std::iter::once(None).chain(path.answers.iter().chain(&path.commands).map(|input| Some(input.as_str())));
    let script = Transcript {
        seed: path.seed,
        exchanges: inputs.map(|input| Exchange::new(input, Duration::ZERO, "")).collect(),
    };
    transcript::replay(world, &script, &mut Coverage::default()).actual.to_string()
}
