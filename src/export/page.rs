//! Fills in the page's template.

use base64::prelude::{BASE64_STANDARD, Engine};
use indexmap::IndexMap;
use sha2::{Digest, Sha256};

use super::packing::{attribute_text, pack};
use super::{head, theme};
use crate::game::{Game, World};
use crate::source::{decode, image_type};
use crate::world::Picture;

const MODULE: &[u8] = include_bytes!("../../web/built/page.wasm.gz");
const SCRIPT: &str = include_str!("../../web/built/page.js");
const STYLES: &str = include_str!("../../web/built/page.css");
const TEMPLATE: &str = include_str!("../../web/page/page.html");

/// The files that a world was loaded from, each by its path within the world's folder.
#[derive(Default)]
pub struct WorldFiles {
    /// The main one comes first.
    pub texts: Vec<(String, String)>,
    pub images: IndexMap<String, Vec<u8>>,
}

impl WorldFiles {
    pub fn add(&mut self, name: &str, bytes: &[u8]) {
        if image_type(bytes).is_some() {
            self.images.insert(name.into(), bytes.into());
        } else {
            self.texts.push((name.into(), decode(bytes.into())));
        }
    }
}

/// The whole game, with its engine and its sources.
pub fn page(world: &World, files: &WorldFiles) -> String {
    let mut parts = parts(world, files, SCRIPT, STYLES);
    parts.insert("module".into(), attribute_text(MODULE));
    parts.insert(
        "world".into(),
        pack(&serde_json::json!(files.texts).to_string()),
    );
    fill(&parts)
}

/// The same page with no engine and no sources, for a script that plays through the studio's own core.
pub fn frame(world: &World, files: &WorldFiles, script: &str, styles: &str) -> String {
    fill(&parts(world, files, script, styles))
}

/// The HTML for each name in the template.
fn parts(
    world: &World,
    files: &WorldFiles,
    script: &str,
    styles: &str,
) -> IndexMap<String, String> {
    let settings = &world.compiled.settings;
    let styles = styles.to_string() + &theme::rule(&settings.theme);
    let direction = if settings.language.is_right_to_left {
        "rtl"
    } else {
        "ltr"
    };
    let policy = format!(
        "default-src 'none'; script-src {} 'wasm-unsafe-eval'; style-src {}; img-src data:; \
         base-uri 'none'; form-action 'none'; require-trusted-types-for 'script'",
        policy_hash(script),
        policy_hash(&styles)
    );
    let mut parts = IndexMap::from_iter(Game::unopened(world).page_labels());
    let labels = serde_json::json!(parts).to_string();
    for words in parts.values_mut() {
        *words = head::escape(words);
    }
    let others = [
        ("labels", head::escape(&labels)),
        ("policy", policy),
        ("language", settings.language.tag.to_string()),
        ("direction", direction.into()),
        ("title", head::escape(world.title())),
        ("head", head::meta_elements(settings)),
        ("styles", format!("<style>{styles}</style>")),
        (
            "script",
            format!("<script type=\"module\">{script}</script>"),
        ),
        ("images", image_elements(world, files)),
    ];
    parts.extend(others.map(|(name, html)| (name.to_string(), html)));
    parts
}

/// An `img` for each image file, with the ids of the pictures that show it. The studio reads its name back.
fn image_elements(world: &World, files: &WorldFiles) -> String {
    let mut elements = String::new();
    for (name, bytes) in &files.images {
        let mut ids = Vec::new();
        for picture in &world.compiled.pictures {
            if let Picture::Image(image) = picture
                && *image.bytes == **bytes
            {
                ids.push(image.id.as_str());
            }
        }
        elements += &format!(
            "<img data-file=\"{}\" data-pictures=\"{}\" src=\"data:{};base64,{}\" alt=\"\">",
            head::escape(name),
            ids.join(" "),
            image_type(bytes).unwrap_or_default(),
            BASE64_STANDARD.encode(bytes)
        );
    }
    elements
}

/// What a content security policy lists in order to allow just this text.
fn policy_hash(text: &str) -> String {
    format!("'sha256-{}'", BASE64_STANDARD.encode(Sha256::digest(text)))
}

/// Replaces each `{{name}}` of the template in one pass, so that no value is itself searched for names.
fn fill(parts: &IndexMap<String, String>) -> String {
    let mut page = String::new();
    for part in TEMPLATE.replace('\r', "").split("{{") {
        match part.split_once("}}") {
            Some((name, rest)) => page.extend([parts.get(name).map_or("", String::as_str), rest]),
            None => page.push_str(part),
        }
    }
    page
}
