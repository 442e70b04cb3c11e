//! Reads the project's `worlds/` folder. The build script shares this file.

use std::path::Path;
use std::{fs, io};

/// Every world and transcript under `top`, sorted by its path from there, which is written with `/`.
pub fn read_all(top: &Path) -> io::Result<Vec<(String, Vec<u8>)>> {
    let mut files = Vec::new();
    let mut folders = vec![String::new()];
    while let Some(folder) = folders.pop() {
        for entry in fs::read_dir(top.join(&folder))? {
            let entry = entry?;
            let name = format!("{folder}{}", entry.file_name().to_string_lossy());
            let is_wanted = name.ends_with(".toml") || name.ends_with(".transcript");
            if entry.file_type()?.is_dir() {
                folders.push(name + "/");
            } else if is_wanted && entry.path().is_file() {
                files.push((name, fs::read(entry.path())?));
            }
        }
    }
    files.sort();
    Ok(files)
}
