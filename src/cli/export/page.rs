//! Makes the text of a page from a world and its files. It touches no file or terminal.

use std::io::Write;
use std::sync::Arc;

use base64::prelude::{BASE64_STANDARD, Engine};
use flate2::Compression;
use flate2::write::GzEncoder;
use indexmap::IndexMap;
use sha2::{Digest, Sha256};

use super::{head, theme};
use crate::cli::page_files::{MODULE, SCRIPTS, STYLES, TEMPLATE};
use crate::world::Picture;
use crate::{Image, World};

/// The name and text of each of a world's source files, the main one first.
pub type Files = Vec<(String, String)>;

pub fn page(world: &World, files: &Files) -> String {
    // The scripts become one module, so they need no imports.
    let script = compact(SCRIPTS, &["import ", "//", "/**", "*"]);
    let settings = &world.compiled.settings;
    let styles = compact(STYLES, &[]) + &theme::rule(&settings.theme);
    let language = &settings.language;
    let direction = if language.is_right_to_left {
        "rtl"
    } else {
        "ltr"
    };
    let policy = format!(
        "default-src 'none'; script-src {} 'wasm-unsafe-eval'; style-src {}; img-src data:; \
         base-uri 'none'; form-action 'none'; require-trusted-types-for 'script'",
        policy_hash(&script),
        policy_hash(&styles)
    );
    let sources = serde_json::json!(files).to_string();
    fill(&[
        ("policy", &policy),
        ("language", &language.tag),
        ("direction", direction),
        ("title", &head::escape(world.title())),
        ("head", &head::meta_elements(settings)),
        ("styles", &format!("<style>{styles}</style>")),
        (
            "script",
            &format!("<script type=\"module\">{script}</script>"),
        ),
        ("images", &image_elements(world)),
        ("module", &attribute_text(MODULE)),
        ("world", &attribute_text(&gzip(&sources))),
    ])
}

/// `code` without its indentation, its blank lines and the lines that start with one of `needless`. Its line ends are
/// plain, as they are when a browser hashes it.
fn compact(code: &str, needless: &[&str]) -> String {
    code.lines()
        .map(str::trim)
        .filter(|line| !line.is_empty() && !needless.iter().any(|start| line.starts_with(start)))
        .flat_map(|line| [line, "\n"])
        .collect()
}

/// An `img` for each image file, with the ids of the pictures that show it. No id holds a character of markup.
fn image_elements(world: &World) -> String {
    let mut by_file: IndexMap<*const [u8], Vec<&Image>> = IndexMap::new();
    for picture in &world.compiled.pictures {
        if let Picture::Image(image) = picture {
            by_file
                .entry(Arc::as_ptr(&image.bytes))
                .or_default()
                .push(image);
        }
    }
    let element = |images: &Vec<&Image>| {
        let ids: Vec<&str> = images.iter().map(|image| image.id.as_str()).collect();
        format!(
            "<img data-pictures=\"{}\" src=\"data:{};base64,{}\" alt=\"\">",
            ids.join(" "),
            images[0].media_type,
            BASE64_STANDARD.encode(&images[0].bytes)
        )
    };
    by_file.values().map(element).collect()
}

fn gzip(text: &str) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::best());
    // Writing to memory cannot fail.
    encoder
        .write_all(text.as_bytes())
        .and_then(|()| encoder.finish())
        .unwrap_or_default()
}

/// Encodes `bytes` for `web/page/unpack.js` in Z85, which adds a quarter to their size where base64 adds a third.
/// The only Z85 digit that is special in a quoted attribute is `&`, so `~` takes its place.
fn attribute_text(bytes: &[u8]) -> String {
    z85::encode(bytes).replace('&', "~")
}

/// What a content security policy lists in order to allow just this text.
fn policy_hash(text: &str) -> String {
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
