//! The files that worlds and saves come in.

mod editors;
mod includes;
mod strangers;

use std::fs;
use std::path::Path;

use crate::common::{Run, advent_in};
use tempfile::TempDir;
use unicode_normalization::UnicodeNormalization;

const HALL: &str = "[world]\ntitle = 'Test'\nstart = 'hall'\n";

fn folder_with(files: &[(&str, &str)]) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in files {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
    folder
}

fn play_file(folder: &Path, name: &str, input: &str) -> Run {
    advent_in(folder, &["play", name, "--seed", "1"], input.as_bytes())
}
