//! The shape of the source: no game lives in it, and its imports run downwards.

use std::collections::{BTreeMap, BTreeSet};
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
    ("web", &["diagnostic", "world", "game", "transcript"]),
];

/// The same for the author's tools.
const TOOLS: [(&str, &[&str]); 9] = [
    (
        "studio",
        &[
            "diagnostic",
            "world",
            "source",
            "game",
            "web",
            "transcript",
            "map",
            "solve",
            "tools",
            "editor",
            "export",
            "author",
        ],
    ),
    ("export", &["diagnostic", "world", "source", "game"]),
    ("author", &["diagnostic", "world", "engine", "game"]),
    (
        "editor",
        &["diagnostic", "world", "source", "compile", "game", "tools"],
    ),
    (
        "tools",
        &[
            "diagnostic",
            "source",
            "game",
            "lint",
            "map",
            "solve",
            "transcript",
        ],
    ),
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
    let bytes = std::fs::read(&path).unwrap();
    Vec::from_iter(String::from_utf8(bytes).ok().map(|text| (path, text)))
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
    let mut files = [files("src"), files("grammar")].concat();
    // Its irregular plurals are facts of English.
    files.retain(|(path, _)| !path.ends_with("english.rs"));
    for (path, text) in files {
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
            "std::thread",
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

/// Each module, such as `cli::test::bless`, with the modules that it uses.
type Imports = BTreeMap<String, BTreeSet<String>>;

/// The modules of `src/cli/`, each with its code but for comments and tests.
fn command_line_modules() -> BTreeMap<String, String> {
    let top = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let mut modules = BTreeMap::new();
    for (path, text) in product_files("cli") {
        let path = path.strip_prefix(&top).unwrap().with_extension("");
        let parts = path.iter().map(|part| part.to_str().unwrap());
        let name: Vec<&str> = parts.filter(|part| *part != "mod").collect();
        let code: Vec<&str> = text
            .lines()
            .take_while(|line| *line != "mod tests {")
            .filter(|line| !line.trim_start().starts_with("//"))
            .collect();
        modules.insert(name.join("::"), code.join(" "));
    }
    modules
}

/// The paths that `code` spells out, with each group such as `super::{a, b::c}` expanded.
fn paths_in(code: &str) -> Vec<String> {
    let mut paths = Vec::new();
    // For each open brace, the start that the paths inside it share.
    let mut prefixes: Vec<String> = Vec::new();
    let mut word = String::new();
    for letter in code.chars() {
        if letter.is_alphanumeric() || letter == '_' || letter == ':' {
            word.push(letter);
            continue;
        }
        let path = prefixes.last().cloned().unwrap_or_default() + &word;
        if letter == '{' && word.ends_with("::") {
            prefixes.push(path);
        } else if !word.is_empty() {
            paths.push(path);
        }
        if letter == '}' {
            prefixes.pop();
        }
        word.clear();
    }
    paths
}

fn parent_of(module: &str) -> &str {
    module.rsplit_once("::").map_or("", |(parent, _)| parent)
}

/// `path` as it would be written from the crate's root, if it leads out of `module`.
fn from_root(path: &str, module: &str) -> Option<String> {
    let Some(rest) = path.strip_prefix("super::") else {
        return path.strip_prefix("crate::").map(String::from);
    };
    let parent = parent_of(module);
    from_root(rest, parent).or(Some(format!("{parent}::{rest}")))
}

/// A module uses its children, and each module that one of its paths leads into.
fn imports_among(modules: &BTreeMap<String, String>) -> Imports {
    let mut imports = Imports::new();
    for (module, code) in modules {
        let children = modules.keys().filter(|other| parent_of(other) == module);
        let mut used: BTreeSet<String> = children.cloned().collect();
        for path in paths_in(code) {
            let path = from_root(&path, module).unwrap_or_default();
            let mut owner = path.as_str();
            while !owner.is_empty() && !modules.contains_key(owner) {
                owner = parent_of(owner);
            }
            if !owner.is_empty() && owner != module {
                used.insert(owner.into());
            }
        }
        imports.insert(module.clone(), used);
    }
    imports
}

/// The modules that come to use themselves, by way of others.
fn modules_in_circles(imports: &Imports) -> Vec<String> {
    let mut in_circles = Vec::new();
    for (module, used) in imports {
        let mut reached = BTreeSet::new();
        let mut pending = Vec::from_iter(used);
        while let Some(next) = pending.pop() {
            if reached.insert(next) {
                pending.extend(&imports[next]);
            }
        }
        if reached.contains(module) {
            in_circles.push(module.clone());
        }
    }
    in_circles
}

#[test]
fn the_command_line_has_no_import_circles() {
    let in_circles = modules_in_circles(&imports_among(&command_line_modules()));
    assert!(in_circles.is_empty(), "{in_circles:?}");
}

#[test]
fn an_import_circle_is_found_however_it_is_written() {
    for (module, line) in [
        ("cli::files", "use super::worlds::Origin;"),
        ("cli::files", "use super::{console, kinds::{Toml}};"),
        ("cli::failure", "super::terminal::play();"),
        ("cli::terminal::size", "use super::play;"),
        ("cli::terminal::size", "use crate::cli::play::Options;"),
        ("cli::test::bless", "use super::super::arguments;"),
    ] {
        let mut modules = command_line_modules();
        modules.get_mut(module).unwrap().insert_str(0, line);
        let in_circles = modules_in_circles(&imports_among(&modules));
        assert!(in_circles.contains(&module.into()), "{line}");
    }
}
