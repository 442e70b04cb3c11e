//! One world as it stood at the last change: its files, and what the compiler made of them.

use super::source_file::SourceFile;
use super::workspace::Overlay;
use crate::diagnostic::Finding;
use crate::source::image_type;
use crate::tools;

pub struct Project {
    /// The main file, and then those that it includes.
    pub files: Vec<SourceFile>,
    pub findings: Vec<Finding>,
    /// Whether the world has more findings than are listed.
    pub is_truncated: bool,
    /// Every path that the compiler asked for, including images and files that are missing.
    requested: Vec<String>,
}

impl Project {
    pub fn load(main: &str, overlay: &Overlay) -> Project {
        let bytes = overlay.read(main).unwrap_or_default();
        let mut files = vec![SourceFile::new(
            main.into(),
            overlay.uri(main),
            bytes.clone(),
        )];
        let mut requested = vec![main.to_string()];
        let report = tools::check(main, bytes, |name| {
            let path = format!("{}{name}", folder_of(main));
            requested.push(path.clone());
            let bytes = overlay.read(&path)?;
            if image_type(&bytes).is_none() {
                files.push(SourceFile::new(
                    path.clone(),
                    overlay.uri(&path),
                    bytes.clone(),
                ));
            }
            Ok(bytes)
        });
        Project {
            files,
            findings: report.findings,
            is_truncated: report.is_truncated,
            requested,
        }
    }

    pub fn main(&self) -> &SourceFile {
        &self.files[0]
    }

    pub fn file(&self, path: &str) -> Option<&SourceFile> {
        self.files.iter().find(|file| file.path == path)
    }

    pub fn depends_on(&self, path: &str) -> bool {
        self.requested.iter().any(|requested| requested == path)
    }
}

/// All of `path` up to its last `/`, with that.
pub fn folder_of(path: &str) -> &str {
    &path[..path.rfind('/').map_or(0, |at| at + 1)]
}
