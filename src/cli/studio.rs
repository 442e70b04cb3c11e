//! `advent studio`: writes the studio, with a world inside if one is named.

use std::io::IsTerminal;
use std::path::PathBuf;
use std::process::ExitCode;

use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::json;
use sha2::{Digest, Sha256};

use super::export::page_file;
use super::failure::{Failure, warn};
use super::kinds::Product;
use super::output::deliver;
use super::test::transcript_names;
use super::worlds::Origin;
use crate::export::{WorldFiles, pack};
use crate::studio::FileChange;

const STUDIO: &str = include_str!("../../studio.html");
/// The element in which the studio looks for a project.
const EMPTY_PROJECT: &str = r#"<div id="project" data-z85="""#;

#[derive(clap::Args)]
pub struct Options {
    /// A world's file, or the name of a bundled world, for the studio to open on
    world: Option<PathBuf>,
    /// The file to write, ending in .html. Unless given, the studio goes to standard output, if that is no terminal
    #[arg(short, long, value_name = "FILE", value_parser = page_file)]
    output: Option<PathBuf>,
}

pub fn run(options: &Options) -> Result<ExitCode, Failure> {
    if options.output.is_none() && std::io::stdout().is_terminal() {
        let advice = "say which file to write the studio to, as in `advent studio -o studio.html`";
        return Err(Failure::File(advice.into()));
    }
    let project = match &options.world {
        Some(world) => pack(&project(&Origin::find(world)?)?),
        None => String::new(),
    };
    let studio = STUDIO.replacen(
        EMPTY_PROJECT,
        &format!(r#"<div id="project" data-z85="{project}""#),
        1,
    );
    deliver(
        Product::Studio,
        studio.as_bytes(),
        options.output.as_deref(),
    )
}

/// The world's files and its transcripts, as JSON. A world with errors is taken too, since the studio can mend it.
fn project(origin: &Origin) -> Result<String, Failure> {
    let mut found = WorldFiles::default();
    match origin.load_showing(|name, bytes| found.add(name, bytes)) {
        Ok(_) => {}
        Err(Failure::World(_)) => {
            warn("note: the world has errors, so some of the files that it names may be left out")
        }
        Err(other) => return Err(other),
    }
    for name in transcript_names(origin) {
        let bytes = origin
            .read_beside(&name)
            .map_err(|reason| Failure::File(format!("cannot read `{name}`: {reason}")))?;
        found.add(&name, &bytes);
    }
    let main = found.texts.first().map(|(name, _)| name.clone());
    let texts = found.texts.into_iter().map(|(name, text)| FileChange {
        name,
        text: Some(text),
        base64: None,
    });
    let images = found.images.into_iter().map(|(name, bytes)| FileChange {
        name,
        text: None,
        base64: Some(BASE64_STANDARD.encode(bytes)),
    });
    let files = json!(texts.chain(images).collect::<Vec<_>>());
    // By this key a browser knows that it has an edited copy of this very project.
    let key = BASE64_STANDARD.encode(Sha256::digest(files.to_string()));
    Ok(json!({ "key": key, "main": main, "files": files }).to_string())
}
