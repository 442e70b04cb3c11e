//! `advent export`: writes a world, the engine and the page around them as one file.

use std::path::PathBuf;
use std::process::ExitCode;

use base64::prelude::{BASE64_STANDARD, Engine};
use sha2::{Digest, Sha256};

use super::failure::Failure;
use super::kinds::Product;
use super::worlds::Origin;
use crate::World;
use crate::diagnostic::printable;
use crate::source::decode;

macro_rules! page_files {
    ($($name:literal),*) => {
        concat!($(include_str!(concat!("../../web/page/", $name))),*)
    };
}

const MODULE: &[u8] = include_bytes!("../../web/advent.wasm.gz");
const TEMPLATE: &str = page_files!("page.html");
const STYLES: &str = page_files!(
    "theme.css",
    "page.css",
    "prose.css",
    "controls.css",
    "figures.css"
);
/// Each script comes after those that it imports.
const SCRIPTS: &str = page_files!(
    "dom.js",
    "engine.js",
    "notice.js",
    "storage.js",
    "appearance.js",
    "board.js",
    "story.js",
    "status.js",
    "chart.js",
    "words.js",
    "prompt.js",
    "menu.js",
    "controls.js",
    "keypad.js",
    "files.js",
    "memory.js",
    "saves.js",
    "saved-games.js",
    "session.js",
    "main.js"
);

/// The name and text of each of a world's files, the main one first.
type Files = Vec<(String, String)>;

#[derive(clap::Args)]
pub struct Options {
    /// A world's file, or the name of a bundled world
    world: PathBuf,
    /// The file to write, ending in .html. Unless given, the page goes to standard output
    #[arg(short, long, value_name = "FILE", value_parser = page_file)]
    output: Option<PathBuf>,
}

fn page_file(path: &str) -> Result<PathBuf, &'static str> {
    let is_known = [".html", ".htm"]
        .iter()
        .any(|ending| path.to_lowercase().ends_with(ending));
    is_known
        .then(|| path.into())
        .ok_or("its name must end in .html")
}

pub fn run(options: &Options) -> Result<ExitCode, Failure> {
    let (world, files) = gather(&Origin::find(&options.world)?)?;
    super::deliver(
        Product::Page,
        page(world.title(), &files).as_bytes(),
        options.output.as_deref(),
    )
}

/// Loads the world, and keeps the very text that was checked. No name says where the world's folder is.
fn gather(origin: &Origin) -> Result<(World, Files), Failure> {
    let mut files = Files::new();
    let world =
        origin.load_showing(|name, bytes| files.push((name.into(), decode(bytes.into()))))?;
    Ok((world, files))
}

fn page(title: &str, files: &Files) -> String {
    // The scripts become one module, so they need no imports. A browser hashes text with plain line ends.
    let script: String = SCRIPTS
        .lines()
        .filter(|line| !line.starts_with("import "))
        .flat_map(|line| [line, "\n"])
        .collect();
    let styles = STYLES.replace('\r', "");
    let policy = format!(
        "default-src 'none'; script-src {} 'wasm-unsafe-eval'; style-src {}; img-src data:; \
         base-uri 'none'; form-action 'none'; require-trusted-types-for 'script'",
        allowance(&script),
        allowance(&styles)
    );
    fill(&[
        ("policy", &policy),
        (
            "title",
            &printable(title).replace('&', "&amp;").replace('<', "&lt;"),
        ),
        ("styles", &format!("<style>{styles}</style>")),
        (
            "script",
            &format!("<script type=\"module\">{script}</script>"),
        ),
        ("module", &BASE64_STANDARD.encode(MODULE)),
        (
            "world",
            &BASE64_STANDARD.encode(serde_json::json!(files).to_string()),
        ),
    ])
}

/// What a content security policy lists in order to allow just this text.
fn allowance(text: &str) -> String {
    format!("'sha256-{}'", BASE64_STANDARD.encode(Sha256::digest(text)))
}

/// Replaces each `{{name}}` of the template in one pass, so that no value is itself searched for names.
fn fill(values: &[(&str, &str)]) -> String {
    let template = TEMPLATE.replace('\r', "");
    let parts = template
        .split("{{")
        .flat_map(|part| match part.split_once("}}") {
            Some((name, rest)) => [
                values
                    .iter()
                    .find(|(known, _)| *known == name)
                    .map_or("", |(_, value)| value),
                rest,
            ],
            None => ["", part],
        });
    parts.collect()
}
