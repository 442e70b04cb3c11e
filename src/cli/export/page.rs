//! Makes the text of a page from a world and its files. It touches no file or terminal.

use std::io::Write;
use std::sync::Arc;

use base64::prelude::{BASE64_STANDARD, Engine};
use flate2::Compression;
use flate2::write::GzEncoder;
use indexmap::IndexMap;
use sha2::{Digest, Sha256};

use super::{head, theme};
use crate::world::Picture;
use crate::{Game, Image, World};

const MODULE: &[u8] = include_bytes!("../../../web/built/page.wasm.gz");
const SCRIPT: &str = include_str!("../../../web/built/page.js");
const STYLES: &str = include_str!("../../../web/built/page.css");
const TEMPLATE: &str = include_str!("../../../web/page/page.html");

/// The name and text of each of a world's source files, the main one first.
pub type Files = Vec<(String, String)>;

pub fn page(world: &World, files: &Files) -> String {
    let settings = &world.compiled.settings;
    let styles = STYLES.to_string() + &theme::rule(&settings.theme);
    let language = &settings.language;
    let direction = if language.is_right_to_left {
        "rtl"
    } else {
        "ltr"
    };
    let policy = format!(
        "default-src 'none'; script-src {} 'wasm-unsafe-eval'; style-src {}; img-src data:; \
         base-uri 'none'; form-action 'none'; require-trusted-types-for 'script'",
        policy_hash(SCRIPT),
        policy_hash(&styles)
    );
    let sources = serde_json::json!(files).to_string();
    let labels: IndexMap<String, String> =
        Game::unopened(world).page_labels().into_iter().collect();
    let labels_json = head::escape(&serde_json::json!(labels).to_string());
    let label = |name: &str| labels.get(name).map(|words| head::escape(words));
    let parts: [(&str, &str); 11] = [
        ("labels", &labels_json),
        ("policy", &policy),
        ("language", &language.tag),
        ("direction", direction),
        ("title", &head::escape(world.title())),
        ("head", &head::meta_elements(settings)),
        ("styles", &format!("<style>{styles}</style>")),
        (
            "script",
            &format!("<script type=\"module\">{SCRIPT}</script>"),
        ),
        ("images", &image_elements(world)),
        ("module", &attribute_text(MODULE)),
        ("world", &attribute_text(&gzip(&sources))),
    ];
    let part = |name: &str| {
        parts
            .iter()
            .find(|(known, _)| *known == name)
            .map(|(_, text)| text.to_string())
    };
    fill(|name| part(name).or_else(|| label(name)))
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
fn fill(value_of: impl Fn(&str) -> Option<String>) -> String {
    let mut page = String::new();
    for part in TEMPLATE.replace('\r', "").split("{{") {
        match part.split_once("}}") {
            Some((name, rest)) => page.extend([&value_of(name).unwrap_or_default(), rest]),
            None => page.push_str(part),
        }
    }
    page
}
