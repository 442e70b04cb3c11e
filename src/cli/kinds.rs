//! Tells what kind a file is from what it holds, so that no command overwrites a file of another kind.

use std::path::Path;

use toml::de::DeTable;

use super::failure::Failure;
use super::files::read_bounded;
use crate::source::decode;
use crate::source::header::is_main_file;

/// Something that a command writes to the file given by `-o`.
#[derive(Clone, Copy)]
pub enum Product {
    Map,
    Page,
    Schema,
    Studio,
}

impl Product {
    /// Fails if writing to `path` would destroy anything but an earlier product of this kind.
    pub fn check_replaceable(self, path: &Path) -> Result<(), Failure> {
        let Some(text) = existing_text(path)? else {
            return Ok(());
        };
        let (is_same_kind, kind) = match self {
            Product::Map => (
                is_svg_map(&text) || is_dot_map(&text),
                "a map that `advent map` drew",
            ),
            Product::Page => (is_page(&text), "a page that `advent export` wrote"),
            Product::Studio => (is_studio(&text), "a studio that `advent studio` wrote"),
            Product::Schema => (is_schema(&text), "a schema that `advent schema` wrote"),
        };
        if is_same_kind {
            return Ok(());
        }
        Err(Failure::File(format!(
            "`{}` is not {kind}, so it was left as it is; choose another name, or delete it first",
            path.display()
        )))
    }
}

/// The text that writing to `path` would replace. There is none unless a regular file with something in it is there.
pub fn existing_text(path: &Path) -> Result<Option<String>, Failure> {
    if !path.is_file() {
        return Ok(None);
    }
    let bytes = read_bounded(path).map_err(|error| Failure::file("read", path, &error))?;
    Ok(if bytes.is_empty() {
        None
    } else {
        Some(decode(bytes))
    })
}

fn is_svg_map(text: &str) -> bool {
    text.starts_with("<svg xmlns=\"http://www.w3.org/2000/svg\" width=")
        && text.contains("\nrect.alignment{")
}

fn is_dot_map(text: &str) -> bool {
    let is_node_or_edge = |line: &&str| {
        line.strip_prefix("  n")
            .is_some_and(|rest| rest.starts_with(|first: char| first.is_ascii_digit()))
            && line.ends_with("];")
    };
    match &text.lines().collect::<Vec<_>>()[..] {
        [first, "  node [shape=box];", body @ .., "}"] => {
            first.starts_with("digraph \"") && body.iter().all(is_node_or_edge)
        }
        _ => false,
    }
}

fn is_page(text: &str) -> bool {
    ["<div id=\"module\" data-", "<div id=\"world\" data-"]
        .iter()
        .all(|mark| text.contains(mark))
}

fn is_studio(text: &str) -> bool {
    text.contains("<title>advent studio</title>") && text.contains("<div id=\"project\" data-")
}

fn is_schema(text: &str) -> bool {
    serde_json::from_str::<serde_json::Value>(text)
        .is_ok_and(|schema| schema["title"] == "advent world")
}

/// What a text is when it is read as TOML.
#[derive(Clone, Copy, PartialEq)]
pub enum Toml {
    /// A world's main file, which alone gives a `title` or a `start`.
    Main,
    /// A file that a world includes, or another program's.
    Other,
    Empty,
    Invalid,
}

impl Toml {
    pub fn of_text(text: &str) -> Toml {
        let (table, errors) = DeTable::parse_recoverable(text);
        let table = table.into_inner();
        let kind = if !errors.is_empty() {
            Toml::Invalid
        } else if is_main_file(text) {
            Toml::Main
        } else if table.is_empty() {
            Toml::Empty
        } else {
            Toml::Other
        };
        crate::source::dismantle(table);
        kind
    }

    pub fn of_file(path: &Path) -> Toml {
        match existing_text(path) {
            Ok(text) => Toml::of_text(&text.unwrap_or_default()),
            Err(_) => Toml::Invalid,
        }
    }
}

/// Whether a file's name ends in `.ending`, in any letter case.
pub fn has_ending(path: &Path, ending: &str) -> bool {
    path.extension()
        .is_some_and(|own| own.eq_ignore_ascii_case(ending))
}
