//! One world as it stood at the last change: its files, and what the compiler made of them.

use std::cell::OnceCell;

use rustc_hash::FxHashSet;

use super::index::Index;
use super::repair;
use super::source_file::SourceFile;
use super::workspace::Overlay;
use crate::compile::{Resolution, compile_and_resolve};
use crate::diagnostic::Finding;
use crate::game::World;
use crate::source::image_type;
use crate::tools;

pub struct Project {
    /// The main file, and then those that it includes.
    pub files: Vec<SourceFile>,
    pub findings: Vec<Finding>,
    /// Whether the world has more findings than are listed.
    pub is_truncated: bool,
    pub has_errors: bool,
    /// Whether some of the source had to be left out to get the resolution.
    pub is_repaired: bool,
    pub resolution: Resolution,
    /// Every path that the compiler asked for, including images and files that are missing.
    requested: FxHashSet<String>,
    index: OnceCell<Index>,
}

/// Reads the files that the compiler asks for, and keeps them.
struct Reader<'a> {
    overlay: &'a Overlay<'a>,
    folder: &'a str,
    files: Vec<SourceFile>,
    requested: FxHashSet<String>,
}

impl Project {
    pub fn load(main: &str, overlay: &Overlay) -> Project {
        let bytes = overlay.read(main).unwrap_or_default();
        let mut reader = Reader {
            overlay,
            folder: folder_of(main),
            files: vec![SourceFile::new(
                main.into(),
                overlay.uri(main),
                bytes.clone(),
            )],
            requested: FxHashSet::from_iter([main.into()]),
        };
        let mut resolution = Resolution::default();
        let report = tools::check_with(
            bytes.clone(),
            &mut |name| reader.read(name),
            |bytes, read| {
                let compiled;
                (compiled, resolution) = compile_and_resolve(main, bytes, read);
                World::new(compiled)
            },
        );
        // The compiler stopped before its passes, so this is still the only time that they run.
        let is_repaired = !resolution.is_complete;
        if is_repaired {
            let bytes = repair::without_broken_statements(bytes);
            resolution = compile_and_resolve(main, bytes, &mut |name| reader.read_repaired(name)).1;
        }
        Project {
            files: reader.files,
            has_errors: report.loaded.is_err(),
            findings: report.findings,
            is_truncated: report.is_truncated,
            is_repaired,
            resolution,
            requested: reader.requested,
            index: OnceCell::new(),
        }
    }

    pub fn main(&self) -> &SourceFile {
        &self.files[0]
    }

    pub fn file(&self, path: &str) -> Option<&SourceFile> {
        self.files.iter().find(|file| file.path == path)
    }

    pub fn depends_on(&self, path: &str) -> bool {
        self.requested.contains(path)
    }

    pub fn index(&self) -> &Index {
        self.index.get_or_init(|| Index::of(self))
    }

    /// The offset at which the compiler's spans in `file` start.
    pub fn base(&self, file: &SourceFile) -> u32 {
        self.resolution.bases.get(&file.path).copied().unwrap_or(0)
    }

    /// The file's path from the folder of the main file.
    pub fn short_path<'f>(&self, file: &'f SourceFile) -> &'f str {
        file.path
            .strip_prefix(folder_of(&self.main().path))
            .unwrap_or(&file.path)
    }
}

impl Reader<'_> {
    fn read(&mut self, name: &str) -> Result<Vec<u8>, String> {
        let path = format!("{}{name}", self.folder);
        let is_new = self.requested.insert(path.clone());
        let bytes = self.overlay.read_inside(self.folder, name)?;
        if is_new && image_type(&bytes).is_none() {
            let uri = self.overlay.uri(&path);
            self.files.push(SourceFile::new(path, uri, bytes.clone()));
        }
        Ok(bytes)
    }

    /// A file that is missing reads as empty, unless the compiler will go on to find it nearer the top of the folder.
    fn read_repaired(&mut self, name: &str) -> Result<Vec<u8>, String> {
        match self.read(name) {
            Ok(bytes) if image_type(&bytes).is_some() => Ok(Vec::new()),
            Ok(bytes) => Ok(repair::without_broken_statements(bytes)),
            Err(reason) => {
                let mut higher = name.match_indices('/').map(|(at, _)| &name[at + 1..]);
                if higher.any(|name| self.overlay.read_inside(self.folder, name).is_ok()) {
                    return Err(reason);
                }
                Ok(Vec::new())
            }
        }
    }
}

/// All of `path` up to its last `/`, with that.
pub fn folder_of(path: &str) -> &str {
    &path[..path.rfind('/').map_or(0, |at| at + 1)]
}
