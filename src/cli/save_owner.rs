//! Tells a world's save files from those of other worlds, even ones with the same title.
//!
//! A file is stamped with hashes of its world's path and of its world's text. A world that is edited in place keeps
//! the first, and one that is moved or copied keeps the second.

use std::path::Path;

use crate::World;
use crate::save::Summary;
use crate::world::words::fingerprint;

/// The stamp is a save's first field, on a line of its own.
const STAMP_START: &str = "{\n  \"origin\": \"";
const STAMP_END: &str = "\",";

/// How surely a file is a world's own, from least to most.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Claim {
    NotASave,
    /// It is from a world with another id, or is in a later format.
    OtherGame,
    /// It is from a world with the same id, but mostly other rooms and things.
    Namesake,
    /// It may be from another edition of the world, so it can be restored, but is never written over.
    Readable,
    Own,
}

pub struct SaveOwner {
    world: World,
    path_hash: String,
    text_hash: String,
}

impl SaveOwner {
    pub fn new(world: &World, world_file: &Path) -> SaveOwner {
        let path = world_file
            .canonicalize()
            .unwrap_or_else(|_| world_file.into());
        let compiled = &world.compiled;
        let own_files = compiled
            .sources
            .files()
            .filter(|file| file.base < compiled.library_start);
        SaveOwner {
            world: world.clone(),
            path_hash: format!("{:08x}", fingerprint(path.to_string_lossy().bytes())),
            text_hash: format!(
                "{:08x}",
                fingerprint(own_files.flat_map(|file| file.text.bytes()))
            ),
        }
    }

    fn id(&self) -> &str {
        &self.world.compiled.settings.id
    }

    /// A number that tells this world's files from those of others in the same folder.
    pub fn tag(&self) -> u32 {
        fingerprint(self.id().bytes().chain(self.path_hash.bytes()))
    }

    pub fn stamped(&self, json: &str) -> String {
        match json.strip_prefix('{') {
            Some(fields) => format!(
                "{STAMP_START}{} {}{STAMP_END}{fields}",
                self.path_hash, self.text_hash
            ),
            None => json.into(),
        }
    }

    pub fn claim_to(&self, text: &str) -> Claim {
        let Some(summary) = Summary::of(text) else {
            return Claim::NotASave;
        };
        if summary.game != self.id() || !summary.is_readable() {
            return Claim::OtherGame;
        }
        let known = summary.share_known_to(&self.world.compiled);
        match split_stamp(text).and_then(|(stamp, _)| stamp.split_once(' ')) {
            Some((path, text)) if path == self.path_hash || text == self.text_hash => Claim::Own,
            Some(_) if known <= 0.5 => Claim::Namesake,
            // A page's saves have no stamp, nor have those of version 0.1.0.
            None if known == 1.0 => Claim::Own,
            _ => Claim::Readable,
        }
    }

    /// The save `json`, with this world's id in place of the one that it has.
    pub fn with_own_id(&self, json: &str) -> Option<String> {
        let mut save: serde_json::Map<String, serde_json::Value> =
            serde_json::from_str(json).ok()?;
        save.insert("game".into(), self.id().into());
        Some(serde_json::to_string_pretty(&save).ok()? + "\n")
    }
}

/// The stamp of a file's text, and the fields after it.
fn split_stamp(text: &str) -> Option<(&str, &str)> {
    text.strip_prefix(STAMP_START)?.split_once(STAMP_END)
}

/// The save as it was before it was stamped.
pub fn without_stamp(text: &str) -> String {
    split_stamp(text).map_or_else(|| text.into(), |(_, fields)| format!("{{{fields}"))
}
