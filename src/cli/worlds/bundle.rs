//! The files of the bundled worlds.

use std::borrow::Cow;
use std::sync::LazyLock;

/// The copy of `worlds/` that the build script made: each file's name and bytes.
const BUILT_IN: &[(&str, &[u8])] = include!(concat!(env!("OUT_DIR"), "/worlds.rs"));

static FILES: LazyLock<Vec<BundledFile>> =
    LazyLock::new(|| from_checkout().unwrap_or_else(built_in));

#[derive(Debug)]
pub struct BundledFile {
    /// Its path within `worlds/`.
    pub name: String,
    pub bytes: Cow<'static, [u8]>,
}

pub fn file(name: &str) -> Option<&'static BundledFile> {
    FILES.iter().find(|file| file.name == name)
}

/// The files that are in `worlds/` itself, and not in a folder of it.
pub fn top_files() -> impl Iterator<Item = &'static BundledFile> {
    FILES.iter().filter(|file| !file.name.contains('/'))
}

fn built_in() -> Vec<BundledFile> {
    let file = |&(name, bytes): &(&str, &'static [u8])| BundledFile {
        name: name.into(),
        bytes: bytes.into(),
    };
    BUILT_IN.iter().map(file).collect()
}

/// The worlds as they stand in the checkout that this binary was built in, if it is still there.
#[cfg(feature = "checkout")]
fn from_checkout() -> Option<Vec<BundledFile>> {
    let top = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("worlds");
    let file = |(name, bytes): (String, Vec<u8>)| BundledFile {
        name,
        bytes: bytes.into(),
    };
    let files = super::folder::read_all(&top).ok()?;
    Some(files.into_iter().map(file).collect())
}

#[cfg(not(feature = "checkout"))]
fn from_checkout() -> Option<Vec<BundledFile>> {
    None
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A binary from a checkout plays from the folder, so no other test reads the built-in copy.
    #[test]
    fn the_built_in_copy_has_worlds_their_transcripts_and_their_folders() {
        let files = built_in();
        for name in [
            "doors.toml",
            "doors.transcript",
            "thursday/town.toml",
            "starter/world.toml",
            "starter/world.transcript",
        ] {
            let file = files.iter().find(|file| file.name == name).unwrap();
            let text = std::str::from_utf8(&file.bytes).unwrap();
            assert!(text.lines().count() > 5, "{name}");
        }
    }

    #[test]
    fn a_world_loads_from_the_built_in_copy_with_its_picture() {
        let files = built_in();
        let mut names = Vec::new();
        let mut read = |name: &str| {
            names.push(name.to_string());
            let file = files.iter().find(|file| file.name == name);
            Ok(file.ok_or("no such file")?.bytes.to_vec())
        };
        let main = read("topwater.toml").unwrap();
        crate::World::from_files("topwater.toml", main, read).unwrap();
        assert!(names.contains(&"topwater/valley.png".to_string()));
    }
}
