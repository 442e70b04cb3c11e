//! Reads the project's `worlds/` folder. The build script shares this file.

use std::path::Path;
use std::{fs, io};

const ENDINGS: [&str; 7] = [
    ".toml",
    ".transcript",
    ".png",
    ".jpg",
    ".jpeg",
    ".gif",
    ".webp",
];

/// Every world, transcript and image under `top`, sorted by its path from there, which is written with `/`.
pub fn read_all(top: &Path) -> io::Result<Vec<(String, Vec<u8>)>> {
    let mut files = Vec::new();
    let mut folders = vec![String::new()];
    while let Some(folder) = folders.pop() {
        for entry in fs::read_dir(top.join(&folder))? {
            let entry = entry?;
            let name = format!("{folder}{}", entry.file_name().to_string_lossy());
            let is_wanted = ENDINGS
                .iter()
                .any(|ending| name.to_lowercase().ends_with(ending));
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn images_are_bundled_byte_for_byte_and_other_files_are_not() {
        let top = tempfile::tempdir().unwrap();
        let bytes = b"\x89\r\n\0".to_vec();
        fs::create_dir(top.path().join("art")).unwrap();
        for name in ["art/a.png", "art/b.JPG", "art/notes.txt"] {
            fs::write(top.path().join(name), &bytes).unwrap();
        }
        let wanted = ["art/a.png", "art/b.JPG"].map(|name| (name.to_string(), bytes.clone()));
        assert_eq!(read_all(top.path()).unwrap(), wanted);
    }
}
