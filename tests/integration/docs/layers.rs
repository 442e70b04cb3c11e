//! The shape of the source: no game lives in it, and its imports run downwards.

use std::path::{Path, PathBuf};

/// Each part, with the parts that it may import.
const LAYERS: [(&str, &[&str]); 9] = [
    ("diagnostic", &[]),
    ("world", &["diagnostic"]),
    ("source", &["diagnostic", "world"]),
    ("compile", &["diagnostic", "world", "source"]),
    ("engine", &["diagnostic", "world"]),
    ("command", &["diagnostic", "world", "engine"]),
    ("save", &["diagnostic", "world", "engine"]),
    (
        "game",
        &[
            "diagnostic",
            "world",
            "source",
            "compile",
            "engine",
            "command",
            "save",
        ],
    ),
    ("web", &["diagnostic", "world", "game"]),
];

/// The same for the author's tools.
const TOOLS: [(&str, &[&str]); 4] = [
    ("lint", &["diagnostic", "world"]),
    ("map", &["diagnostic", "world"]),
    (
        "solve",
        &[
            "diagnostic",
            "world",
            "engine",
            "command",
            "game",
            "transcript",
        ],
    ),
    ("transcript", &["diagnostic", "world", "engine", "game"]),
];

fn files(path: impl AsRef<Path>) -> Vec<(PathBuf, String)> {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(path);
    if path.is_dir() {
        return path
            .read_dir()
            .unwrap()
            .flat_map(|entry| files(entry.unwrap().path()))
            .collect();
    }
    let text = std::fs::read_to_string(&path).unwrap();
    vec![(path, text)]
}

/// A layer's files, without those that only tests compile.
fn product_files(layer: &str) -> Vec<(PathBuf, String)> {
    let mut files = files(format!("src/{layer}"));
    files.retain(|(path, _)| !path.ends_with("tests.rs") && !path.ends_with("typescript.rs"));
    files
}

#[test]
fn the_source_and_the_grammars_name_nothing_from_a_game() {
    let names = "banana orange genie monster baker bakery bread loaf troll sword miller flour frodo rider cloak lighthouse";
    for (path, text) in files("src").into_iter().chain(files("grammar")) {
        for word in text
            .to_lowercase()
            .split(|letter: char| !letter.is_alphabetic())
        {
            assert!(
                !names
                    .split(' ')
                    .any(|name| name == word.trim_end_matches('s')),
                "{path:?} names {word}"
            );
        }
    }
}

#[test]
fn imports_run_downwards() {
    for (layer, below) in LAYERS.into_iter().chain(TOOLS) {
        for (path, text) in product_files(layer) {
            let code = text
                .lines()
                .filter(|line| !line.trim_start().starts_with("//"));
            for import in code.flat_map(|line| line.split("crate::").skip(1)) {
                let part = import
                    .split(|letter: char| !letter.is_alphabetic())
                    .next()
                    .unwrap();
                assert!(
                    part == layer || below.contains(&part),
                    "{path:?} imports crate::{import}"
                );
            }
        }
    }
}

#[test]
fn cargo_install_finds_only_one_package_with_a_binary() {
    let folders = Path::new(env!("CARGO_MANIFEST_DIR"))
        .read_dir()
        .unwrap()
        .map(|entry| entry.unwrap());
    for folder in folders.filter(|folder| !folder.file_name().to_string_lossy().starts_with('.')) {
        assert!(
            !folder.path().join("Cargo.toml").exists(),
            "{folder:?} should be hidden, as .fuzz is"
        );
    }
}

#[test]
fn nothing_imports_the_command_line() {
    for (path, text) in files("src") {
        assert!(
            path.iter().any(|part| part == "cli") || !text.contains("crate::cli"),
            "{path:?}"
        );
    }
}

#[test]
fn only_the_command_line_touches_files_the_clock_or_the_terminal() {
    let sources = LAYERS
        .iter()
        .chain(&TOOLS)
        .flat_map(|(layer, _)| product_files(layer));
    for (path, text) in sources {
        for call in [
            "std::fs",
            "std::env",
            "std::process",
            "Instant",
            "SystemTime",
            "println!",
            "stdout",
            "stdin",
        ] {
            assert!(!text.contains(call), "{path:?} uses {call}");
        }
    }
}
