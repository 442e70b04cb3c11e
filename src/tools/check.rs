//! Finds a world's errors, or else its warnings.

use crate::diagnostic::{Diagnostic, EncodingDoubt, Finding, Sources, limits};
use crate::game::{LoadError, World};
use crate::lint;
use crate::source::{Decoded, ReadFile, image_type, normalise};

/// What [`check`] found.
#[derive(Debug)]
#[non_exhaustive]
pub struct CheckReport {
    /// The world, unless it has errors.
    pub loaded: Result<LoadedWorld, LoadError>,
    /// The errors, or else the warnings that the world does not allow, in source order.
    pub findings: Vec<Finding>,
    /// Whether there are more findings than a report lists.
    pub is_truncated: bool,
}

/// A world that has no errors, and its size.
#[derive(Debug)]
#[non_exhaustive]
pub struct LoadedWorld {
    /// The world, ready to play or to give to the other tools.
    pub world: World,
    /// How many rooms it has. Each cell of a board counts as one.
    pub rooms: usize,
    /// How many things it has, not counting the player.
    pub things: usize,
    /// How many rules it has, not counting the library's.
    pub rules: usize,
}

/// Compiles a world, and looks for what is probably a mistake. The arguments are those of [`World::from_files`].
pub fn check(
    path: &str,
    bytes: Vec<u8>,
    mut read: impl FnMut(&str) -> Result<Vec<u8>, String>,
) -> CheckReport {
    check_with(bytes, &mut read, |bytes, read| {
        World::from_files(path, bytes, read)
    })
}

/// As [`check`], for a caller that compiles the world itself.
pub(crate) fn check_with(
    bytes: Vec<u8>,
    read: ReadFile,
    compile: impl FnOnce(Vec<u8>, ReadFile) -> Result<World, LoadError>,
) -> CheckReport {
    let mut doubts = vec![encoding_doubt(&bytes)];
    let loaded = compile(bytes, &mut |name| {
        read(name).inspect(|bytes| {
            if image_type(bytes).is_none() {
                doubts.push(encoding_doubt(bytes));
            }
        })
    });
    let (findings, is_truncated) = match &loaded {
        Ok(World { compiled }) => {
            first_findings(&lint::check(compiled, &doubts), &compiled.sources)
        }
        Err(LoadError { failure }) => first_findings(&failure.diagnostics, &failure.sources),
    };
    CheckReport {
        loaded: loaded.map(measure),
        findings,
        is_truncated,
    }
}

/// Why a file may have been misread, with an offset into its normalised text, which is what spans count in.
fn encoding_doubt(bytes: &[u8]) -> Option<(EncodingDoubt, usize)> {
    let Decoded { text, doubt } = Decoded::new(bytes.into());
    let (doubt, offset) = doubt?;
    Some((doubt, normalise(text[..offset].into()).len()))
}

/// As many findings as a report lists, and whether any were left out.
fn first_findings(diagnostics: &[Diagnostic], sources: &Sources) -> (Vec<Finding>, bool) {
    let findings = diagnostics
        .iter()
        .take(limits::DIAGNOSTICS)
        .map(|diagnostic| Finding::new(diagnostic, sources))
        .collect();
    (findings, diagnostics.len() > limits::DIAGNOSTICS)
}

fn measure(world: World) -> LoadedWorld {
    let compiled = &world.compiled;
    let rooms = compiled.ids().filter(|&id| compiled.is_room(id)).count();
    let boards = compiled.boards.iter();
    let cells: usize = boards.map(|board| board.size() as usize).sum();
    LoadedWorld {
        rooms: rooms + cells,
        things: compiled.count_of_things(),
        rules: compiled.rules.own().count(),
        world,
    }
}
